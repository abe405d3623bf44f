"""The speed of the hunt: comparisons, shrinking and generating."""

import json
import sys

from judging import ADDS
from lab import CORES, Lab, show

SEES = """#include <stdio.h>
int main() {
    int n, x, seen = 0;
    for (scanf("%%d", &n); n-- && scanf("%%d", &x);) seen |= (x == 11) | (x == 404) << 1 | (x == 987) << 2;
    printf("%%d\\n", seen == %d);
}"""
ADDS_IN_JAVA = """import java.io.*;
public class Main {
    public static void main(String[] arguments) throws IOException {
        String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
        System.out.println(Integer.parseInt(words[0]) + Integer.parseInt(words[1]));
    }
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
    adds = lab.compile("adds", ADDS, "-static")
    for jobs in ("1", str(CORES)):
        loop = [lab.compile("loop"), "2000", jobs, lab.write("input", "1 2\n"), adds, adds]
        ours, bare = lab.seconds([lab.harness, "stress", "adds", "--runs", "2000", "--jobs", jobs], loop, rounds=5)
        beside = f"bare loop {2000 / bare:.0f} a second"
        lab.row(f"`stress --jobs {jobs}`, in C", f"{2000 / ours:.0f} a second", beside, bare / ours, "×", least=0.8)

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


def interpreters(lab: Lab) -> None:
    lab.write("judge.toml", "")
    lab.write("cases/adds/input.spec", "a: 1..=10^6, b: 1..=10^6")
    lab.write("cases/adds/programs/reference.c", ADDS)
    lab.write("input", "1 2\n")
    lab.write("adds.py", "print(sum(map(int, input().split())))\n")
    lab.run(["javac", lab.write("Main.java", ADDS_IN_JAVA)])
    for language, source, start, most in [
        ("Python", "adds.py", [sys.executable, "adds.py"], 0.4),
        ("Java", "Main.java", ["java", "-XX:+UseSerialGC", "Main"], 0.5),
    ]:
        hunt = [lab.harness, "stress", "adds", "--solution", source, "--runs", "200", "--jobs", "1"]
        afresh = ["sh", "-c", 'for _ in $(seq 200); do "$@" < input || exit; done', "sh", *start]
        ours, fresh = lab.seconds(hunt, afresh, rounds=1)
        beside = f"200 fresh processes {show(fresh)}"
        lab.row(f"`stress --jobs 1`, 200 inputs in {language}", show(ours), beside, ours / fresh, "×", most=most)


def generating(lab: Lab) -> None:
    lab.write("judge.toml", "")
    for shape, spec in SHAPES.items():
        lab.write("cases/p/input.spec", spec)
        command = [lab.harness, "gen", "p", "--largest", "--seed", "1"]
        megabytes, (seconds,) = len(lab.run(command).stdout) / 2**20, lab.seconds(command, rounds=5)
        lab.row(
            f"generating {shape}", f"{megabytes:.0f} MB in {show(seconds)}", "", megabytes / seconds, " MB/s", least=50
        )
