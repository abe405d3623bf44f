# Takes the steps on its input, and reports each result. The harness appends the call of `main`.
# Its job is to run code whose types it cannot know, and to report whatever that raises.
# ruff: noqa: ANN401, S102, BLE001
from __future__ import annotations

import json
import os
import sys

# Importing `typing` would slow every run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# In LeetCode's order, which lets `pow` be the built-in one again.
MODULES = """string re datetime collections heapq bisect copy math random statistics
itertools functools operator io sys json builtins typing"""
# It is slow to import, and seldom wanted.
STATISTICS = ("statistics", "mean", "median", "mode", "stdev", "variance")
# The site turns any other collection into a list.
NOT_LISTS = ("dict", "dict_keys", "dict_values", "dict_items", "str", "int")


def supply(names: dict[str, Any], source: bytes) -> None:
    modules = [
        it for it in MODULES.split() if it != "statistics" or any(word.encode() in source for word in STATISTICS)
    ]
    exec("".join(f"from {it} import *\n" for it in modules) + "import array, " + ", ".join(modules), names)
    if b"Sorted" in source:
        exec("try:\n from sortedcontainers import *\nexcept ImportError:\n pass", names)
    sys.setrecursionlimit(550000)


class Driver:
    def __init__(self, call: Any, names: dict[str, Any]) -> None:
        self.call = call
        self.names = names
        self.nodes: list[Any] = []
        self.object: Any = None

    def read(self, value: Any, kind: Any) -> Any:
        if kind is None:
            return value
        if isinstance(kind, list):
            return [self.read(item, kind[0]) for item in value]
        values, links, passed = value
        made = [self.names[kind](it) for it in values]
        self.nodes += made
        shape = self.call["nodes"][kind]
        for at, node in enumerate(made):
            targets = [None if it < 0 else self.nodes[it] for it in links[at]]
            for place, field in enumerate(shape["fields"]):
                setattr(node, field, targets if shape["listed"] else targets[place])
        return None if passed < 0 else self.nodes[passed]

    def plain(self, value: Any) -> Any:
        """What JSON has no form for."""
        shape = self.call["nodes"].get(type(value).__name__)
        if shape is None:
            if hasattr(value, "tolist"):
                return value.tolist()
            return list(value) if hasattr(value, "__iter__") else repr(value)
        reached, places, links = [value], {id(None): -1, id(value): 0}, []
        for node in reached:
            targets = [getattr(node, field) for field in shape["fields"]]
            if shape["listed"]:
                targets = targets[0] or []
            for target in targets:
                if id(target) not in places:
                    places[id(target)] = len(reached)
                    reached.append(target)
            links.append([places[id(target)] for target in targets])
        given = {id(node): at for at, node in enumerate(self.nodes)}
        origins = [given.get(id(node), -1) for node in reached]
        return ["\0" + type(value).__name__, [node.val for node in reached], links, origins]

    def take(self, number: int, values: list[Any]) -> list[Any]:
        step = self.call["steps"][str(number)]
        if number == 0:
            self.nodes = []
        arguments = [self.read(value, step["parameters"][at]) for at, value in enumerate(values)]
        if number == 0:
            self.object = self.names[step["name"]](*arguments) if step["name"] else sys.modules["solution"]
            return [None]
        function = getattr(self.object, step["name"])
        result = function(*arguments)
        if step["undone_by"]:
            result = getattr(self.object, step["undone_by"])(result)
        self.check_type(result, step["expects"], function)
        return [result, arguments[0]] if step["shows_first"] else [result]

    def check_type(self, result: Any, expected: Any, function: Any) -> None:
        """Fails as the site does, at the line that declares the type."""
        found = type(result).__name__
        if (expected == "list" and found in NOT_LISTS) or (
            expected == "int" and found in ("NoneType", "float", "str", "list")
        ):
            line = getattr(getattr(function, "__wrapped__", function), "__code__", None)
            place = f'  File "{self.call["shown"]}", line {line.co_firstlineno if line else 1}'
            said = f"TypeError: {result!r:.60} is not valid value for the expected return type {expected}"
            sys.exit(f"Traceback (most recent call last):\n{place}\n{said}")


def encoded(value: Any, encode: Any) -> str:
    """The limit on the digits of a number holds for the solution, and not for its result."""
    if not hasattr(sys, "set_int_max_str_digits"):
        return str(encode(value))
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    text: str = encode(value)
    sys.set_int_max_str_digits(limit)
    return text


def run(call: Any, results: Any) -> None:
    with open(os.path.join(os.path.dirname(__file__), call["file"]), "rb") as file:
        source = file.read()
    module = sys.modules["solution"] = type(sys)("solution")
    names = vars(module)
    steps = [json.loads(line) for line in sys.stdin.buffer]
    if call["imports"]:
        supply(names, source)
    exec(call["definitions"], names)
    exec(compile(source, call["shown"], "exec", dont_inherit=True), names)

    driver = Driver(call, names)
    encode = json.JSONEncoder(default=driver.plain, ensure_ascii=False).encode
    for number, *values in steps:
        for value in driver.take(number, values):
            results.write(encoded(value, encode) + "\n")
        if number == 0:
            results.flush()


def main(call: Any) -> None:
    os.dup2(2, 1)  # What the function prints goes to standard error.
    if os.path.isabs(call["shown"]):
        sys.path[0] = os.path.dirname(call["shown"])
    try:
        with open(call["results"], "w", encoding="utf-8", errors="replace") as results:
            run(call, results)
    except Exception as error:
        import traceback

        frames = error.__traceback__
        while frames and frames.tb_next and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        sys.stdout.flush()
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)
