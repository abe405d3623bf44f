"""The speed of the hunt: comparisons, shrinking and generating."""

import json

from judging import ADDS
from lab import Lab, show

SEES = """#include <stdio.h>
int main() {
    int n, x, seen = 0;
    for (scanf("%%d", &n); n-- && scanf("%%d", &x);) seen |= (x == 11) | (x == 404) << 1 | (x == 987) << 2;
    printf("%%d\\n", seen == %d);
}"""
SHAPES = {
    "an array": "n: 1..=10^6\na: [-10^9..=10^9; n]",
    "queries": "n: 1..=10^6, q: 1..=10^6\nrepeat q { l: 1..=n, r: l..=n }",
    "a grid of letters": 'h: 1..=4000, w: 1..=4000\nrepeat h { string(".#", w) }',
    "a weighted tree": "n: 2..=10^6\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n, w: 1..=10^9 }",
}


def stress(lab: Lab) -> None:
    lab.write("judge.toml", "")
    for name, spec, reference, solution in [
        ("adds", "a: 1..=10^6, b: 1..=10^6", ADDS, ADDS),
        ("three", "n: 1..=1000\na: [0..=1000; n]", SEES % 8, SEES % 7),
    ]:
        lab.write(f"cases/{name}/input.spec", spec)
        lab.write(f"cases/{name}/programs/reference.c", reference)
        lab.write(f"solutions/{name}.c", solution)
    # The harness links statically, as the judge does, so the loop gets the same kind of binary.
    lab.run(["cc", "-O2", "-w", "-static", "solutions/adds.c", "-o", "adds"])
    loop = [lab.compile("loop"), "2000", "1", lab.write("input", "1 2\n"), "./adds", "./adds"]
    ours, bare = lab.seconds([lab.harness, "stress", "adds", "--runs", "2000", "--jobs", "1"], loop, rounds=5)
    lab.row(
        "`stress --jobs 1`",
        f"{2000 / ours:.0f} a second",
        f"bare loop {2000 / bare:.0f} a second",
        bare / ours,
        "×",
        least=0.5,
    )

    slowest = 0.0
    for seed in range(5):
        hunt = [lab.harness, "stress", "three", "--seed", str(seed), "--no-save", "--json"]
        slowest = max(slowest, *lab.seconds(hunt, rounds=1, status=1))
        found = (lab.folder / json.loads(lab.run(hunt, 1).stdout)["counterexample"]["input_file"]).read_text()
        if sorted(found.split()) != ["11", "3", "404", "987"]:
            raise SystemExit(f"seed {seed} shrank to {found}")
    lab.row(
        "finding and shrinking to three elements of 1,000",
        show(slowest),
        "the slowest of five seeds",
        slowest,
        " s",
        most=2,
    )


def generating(lab: Lab) -> None:
    lab.write("judge.toml", "")
    for shape, spec in SHAPES.items():
        lab.write("cases/p/input.spec", spec)
        command = [lab.harness, "gen", "p", "--largest", "--seed", "1"]
        megabytes, (seconds,) = len(lab.run(command).stdout) / 2**20, lab.seconds(command, rounds=5)
        lab.row(
            f"generating {shape}", f"{megabytes:.0f} MB in {show(seconds)}", "", megabytes / seconds, " MB/s", least=50
        )
