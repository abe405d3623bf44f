"""Measuring the measuring, on an idle machine and on a busy one."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from lab import Lab

KNOWN = [(20, 0), (100, 10), (500, 100), (1000, 200)]


@contextmanager
def busy(lab: Lab, count: int) -> Iterator[None]:
    # The alarm ends them even if this script is killed.
    hog = lab.compile("hog", "#include <unistd.h>\nint main() { alarm(900); for (;;); }")
    hogs = [subprocess.Popen([hog]) for _ in range(count)]
    try:
        yield
    finally:
        for process in hogs:
            process.kill()
            process.wait()


def oj_results(lab: Lab, command: str, cases: str, *flags: str) -> list[dict[str, str]]:
    oj = lab.oj(command, cases, "--log-file", "oj.json", *flags)
    if oj is None:
        return []
    lab.run(oj, None)
    results: list[dict[str, str]] = json.loads((lab.folder / "oj.json").read_text())
    return results


def known_programs(lab: Lab) -> None:
    known, report = lab.compile("known"), lab.folder / "report"
    for number, (milliseconds, megabytes) in enumerate(KNOWN):
        lab.write(f"t/{number}.in", f"{milliseconds} {megabytes} {report}\n")
        lab.write(f"t/{number}.out", "ok\n")

    def errors(measured: list[tuple[float, float]]) -> tuple[float, float, float]:
        """The worst errors in ms, as a share of 2% or 2 ms, and in MB, against the program's own account."""
        truths = [(int(us) / 1000, int(kib) / 1024) for us, kib in map(str.split, report.read_text().splitlines())]
        report.unlink()
        times = [(abs(ms - true[0]), max(2, true[0] / 50)) for (ms, _), true in zip(measured, truths, strict=True)]
        memory = max(abs(mb - true[1]) for (_, mb), true in zip(measured, truths, strict=True))
        return max(error for error, _ in times), max(error / allowed for error, allowed in times), memory

    for state, count in [("idle", 0), ("beside 8 busy processes", 8)]:
        with busy(lab, count):
            cases = json.loads(lab.run(lab.judge(known, "t", "--json", "--jobs", "1")).stdout)["results"][0]["cases"]
            time, share, memory = errors([(case["cpu_ms"], case["memory_kib"] / 1024) for case in cases])
            # oj gives GNU time's KiB divided by 1000.
            peer = [
                (float(it["elapsed"]) * 1000, float(it["memory"] or 0) / 1.024) for it in oj_results(lab, known, "t")
            ]
        theirs = errors(peer) if peer else None
        beside = (f"oj off by {theirs[0]:.0f} ms", f"oj off by {theirs[2]:.2f} MB") if theirs else ("", "")
        lab.row(f"known CPU times, {state}", f"off by {time:.2f} ms", beside[0], share, " of 2% or 2 ms", most=1)
        lab.row(f"known memory, {state}", f"off by {memory:.2f} MB", beside[1], memory, " MB", most=1)


def false_timeouts(lab: Lab) -> None:
    known = lab.compile("known")
    for number in range(200):
        lab.write(f"t/{number}.in", "70 0\n")
        lab.write(f"t/{number}.out", "ok\n")
    with busy(lab, 8):
        ran = lab.run(lab.judge(known, "t", "--json", "--time-limit", "100ms"), None)
        peer = oj_results(lab, known, "t", "--tle", "0.1")
    late = sum(case["verdict"] != "AC" for case in json.loads(ran.stdout)["results"][0]["cases"])
    beside = f"oj {sum(it['status'] != 'AC' for it in peer)} false TLE" if peer else ""
    lab.row("200 runs at 70% of the limit, beside 8 busy processes", f"{late} false TLE", beside, late, "", most=0)
