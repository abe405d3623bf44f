# Imported by a solution that `rewrite.py` has rewritten. `mod.rs` has the form of the file that it writes.
import atexit

TYPE_CHECKING = False  # Importing `typing` would slow every run.
if TYPE_CHECKING:
    from typing import Any

LONGEST_TEXT = 32
# Looking through a list twice would double a slow solution's time.
MOST_SEARCHES = 8

counts: "list[int]" = []
lefts: "dict[int, Any]" = {}
# For each comparison, the last operands that were less, equal and greater.
operands: "dict[tuple[int, bool, bool], tuple[object, object]]" = {}


def start(sites: int) -> None:
    counts.extend([0] * sites)
    atexit.register(write)


def left(site: int, value: object) -> object:
    lefts[site] = value
    return value


def right(site: int, value: "Any") -> object:  # noqa: ANN401
    counts[site] += 1
    other = lefts[site]
    if type(other) is type(value) and type(value) in (int, str):
        operands[site, other < value, other > value] = other, value
    return value


def among(site: int, items: object) -> object:
    """`x in items` compares with `x` itself, or else with the first of them."""
    wanted = lefts[site]
    if counts[site] < MOST_SEARCHES and type(wanted) in (int, str) and isinstance(items, (list, tuple, set, dict)):
        right(site, wanted if wanted in items else next(iter(items), None))
    return items


def write() -> None:
    lines = [f"block {site} {count}\n" for site, count in enumerate(counts) if count]
    for (site, _, _), (a, b) in operands.items():
        if isinstance(a, str) and isinstance(b, str):
            lines.append(f"texts {site} {a[:LONGEST_TEXT]} {b[:LONGEST_TEXT]}\n")
        elif isinstance(a, int) and isinstance(b, int) and max(a.bit_length(), b.bit_length()) < 64:
            lines.append(f"numbers {site} {a} {b}\n")
    with open("harness.trace", "wb") as file:
        file.write("".join(lines).encode(errors="replace"))
