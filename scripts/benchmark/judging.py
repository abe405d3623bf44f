"""The cost of judging: many cases, many bytes, many problems, and the first build."""

import os
import random
import shutil
import time

from lab import CORES, ROOT, Command, Lab, show

ADDS = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }'


def tenfold(lab: Lab, work: str, small: Command, large: Command) -> None:
    once, ten_times = lab.seconds(small, large, rounds=5)
    lab.row(f"ten times the {work}", show(ten_times), show(once), ten_times / once, "×", most=11)
    memory = lab.megabytes(large)
    lab.row("its memory", f"{memory:.1f} MB", f"{lab.megabytes(small):.1f} MB at a tenth", memory, " MB", most=40)


def many_cases(lab: Lab) -> None:
    adds, floor = lab.compile("adds", ADDS, "-static"), lab.compile("floor", "", "-static")
    for count in (1000, 10_000):
        for number in range(count):
            lab.write(f"t{count}/{number}.in", f"{number} 1\n")
            lab.write(f"t{count}/{number}.out", f"{number + 1}\n")
    for jobs in (1, CORES):
        judge = lab.judge(adds, "t1000", "--jobs", str(jobs))
        ours, bare = lab.seconds(judge, [floor, "1000", str(jobs), "t1000", adds])
        beside = f"the floor {show(bare)}" + (lab.beside_oj(adds, "t1000") if jobs == 1 else "")
        lab.row(f"1,000 trivial cases, `--jobs {jobs}`", show(ours), beside, ours / bare, "×", most=1.3)
    tenfold(lab, "cases", lab.judge(adds, "t1000", "--jobs", "1"), lab.judge(adds, "t10000", "--jobs", "1"))


def large_answer(lab: Lab) -> None:
    megabyte = "".join(f"{number}\n" for number in range(1_000_000, 1_125_000))
    for name, text, times in [
        ("lf", megabyte, 50),
        ("crlf", megabyte.replace("\n", "\r\n"), 50),
        ("huge", megabyte, 500),
    ]:
        for side in ("in", "out"):
            lab.write(f"{name}/1.{side}", text, times)
    os.sync()
    plain = lab.judge("cat", "lf")
    printed, saved = lab.judge("cat crlf/1.in", "lf"), lab.judge("cat", "crlf")
    ours, bare, *crlf = lab.seconds(plain, ["sh", "-c", "cat lf/1.in | cmp - lf/1.out"], printed, saved, rounds=21)
    lab.row(
        "one 50 MB answer",
        show(ours),
        f"`cat` to `cmp` {show(bare)}{lab.beside_oj('cat', 'lf')}",
        ours / bare,
        "×",
        most=1.3,
    )
    for work, seconds in zip(("printed with CRLF", "both files saved with CRLF"), crlf, strict=True):
        lab.row(f"the same, {work}", show(seconds), f"`cat` to `cmp` {show(bare)}", seconds / bare, "×", most=3)
    tenfold(lab, "bytes", plain, lab.judge("cat", "huge"))


def floats(lab: Lab) -> None:
    generator = random.Random(1)
    values = [generator.uniform(-1000, 1000) for _ in range(2_000_000)]
    for side, digits in [("in", 7), ("out", 9)]:
        text = "".join(f"{value:.{digits}f}\n" for value in values)
        lab.write(f"t/1.{side}", text)
        lab.write(f"huge/1.{side}", text, 10)
    os.sync()
    judge = lab.judge("cat", "t", "--tolerance", "1e-6")
    if validator := lab.kattis_validator():
        theirs = ["sh", "-c", '"$0" t/1.in t/1.out . float_tolerance 1e-6 < t/1.in; [ $? = 42 ]', validator]
        ours, kattis = lab.seconds(judge, theirs)
        beside = f"Kattis's validator {show(kattis)}{lab.beside_oj('cat', 't', '-e', '1e-6')}"
        lab.row("2 million floats under a tolerance", show(ours), beside, kattis / ours, "× as fast", least=8)
    else:
        print(
            f"| 2 million floats under a tolerance | {show(lab.seconds(judge)[0])} | problemtools is not installed | | | |"
        )
    tenfold(lab, "floats", judge, lab.judge("cat", "huge", "--tolerance", "1e-6"))


def workspaces(lab: Lab) -> None:
    def timed(work: str, most: float, *words: str) -> None:
        (seconds,) = lab.seconds([lab.harness, *words])
        lab.row(work, show(seconds), "", seconds, " s", most=most)

    lab.write("judge.toml", "")
    for folder in ("cases", "solutions", "harness/templates/library"):
        shutil.copytree(ROOT / folder, lab.folder / folder)
    timed("`all` with nothing changed", 0.5, "all")
    for number in range(20_000, 21_996):
        shutil.copy(ROOT / "solutions/src/bin/boj_11084.rs", lab.folder / f"solutions/src/bin/boj_{number}.rs")
        lab.write(
            f"cases/boj_{number}/problem.toml", f'title = "{number}"\ntime_limit = "1s"\nmemory_limit = "128MB"\n'
        )
        for case in range(3):
            lab.write(f"cases/boj_{number}/{case}.in", "4 4\n")
            lab.write(f"cases/boj_{number}/{case}.out", "2 2\n")
    timed("`run` on one problem of 2,000", 0.15, "run", "21000")
    timed("`list` of 2,000", 0.5, "list")


def fresh_clone(lab: Lab) -> None:
    lab.run(["git", "clone", "--quiet", str(ROOT), "."])
    lab.run(["cargo", "fetch"])
    os.environ.pop("CARGO_TARGET_DIR", None)
    began = time.perf_counter()
    lab.run(["cargo", "run", "-p", "harness", "--", "all"])
    seconds = time.perf_counter() - began
    lab.row("a fresh clone to its verdicts, crates downloaded", show(seconds), "", seconds, " s", most=90)
