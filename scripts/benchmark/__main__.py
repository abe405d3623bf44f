"""Measures the harness beside bare loops and other tools, in one run. Linux only; needs gcc, g++ and a JDK.

usage: python3 scripts/benchmark [GROUP...] [--peers PYTHON] [--archive FOLDER] [--harness BINARY]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

import accuracy
import compiling
import hunting
import judging
from lab import ROOT, Lab

GROUPS = {
    "cases": judging.many_cases,
    "bytes": judging.large_answer,
    "floats": judging.floats,
    "workspace": judging.workspaces,
    "edit": compiling.after_an_edit,
    "archive": compiling.archive_problems,
    "stress": hunting.stress,
    "interpreters": hunting.interpreters,
    "generate": hunting.generating,
    "accuracy": accuracy.known_programs,
    "load": accuracy.false_timeouts,
    "clone": judging.fresh_clone,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--peers", default=sys.executable, help="a Python with online-judge-tools and problemtools")
    parser.add_argument("--harness", type=Path, help="by default, what `cargo build` gives")
    parser.add_argument("--archive", type=Path, help="a clone of testcase-ac")
    options = parser.parse_args()
    if not set(options.groups) <= set(GROUPS):
        parser.error(f"the groups are {', '.join(GROUPS)}")
    if options.harness is None:
        subprocess.run(["cargo", "build", "--quiet", "-p", "harness"], cwd=ROOT, check=True)
    harness = (options.harness or ROOT / "target/debug/harness").resolve()

    print("| work | measured | beside | figure | target | met |\n| --- | --- | --- | --- | --- | --- |")
    missed = 0
    for group in options.groups or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            lab = Lab(Path(folder), str(harness), options.peers, options.archive and options.archive.resolve())
            GROUPS[group](lab)
            missed += lab.missed
    return 1 if missed else 0


sys.exit(main())
