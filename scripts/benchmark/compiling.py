"""The wait for a compiler, once the machine's precompiled headers are there."""

import random
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lab import CORES, Command, Lab, show

SORTS = """#include <bits/stdc++.h>
int main() { std::vector<int> v(2); std::cin >> v[0] >> v[1]; std::sort(v.begin(), v.end()); std::cout << v[1]; }
"""
# It fails on the hunt's first input, so its `check` is little but building.
WRONG = '#include <bits/stdc++.h>\nint main() { std::cout << "wrong"; }\n'
PLAIN = ["g++", "-O2", "-w", "-static"]
CHECKED = ["g++", "-O1", "-g", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"]
PROBLEMS_TO_WARM_UP, PROBLEMS_TIMED = 3, 5


def after_an_edit(lab: Lab) -> None:
    lab.write("judge.toml", "")
    lab.write("cases/p/1.in", "2 1\n")
    lab.write("cases/p/1.out", "2\n")
    lab.write("solutions/p.cpp", SORTS)
    edit_and_run = ["sh", "-c", 'echo "//" >> solutions/p.cpp && "$0" run p', lab.harness]
    for _ in range(3):
        lab.run(edit_and_run)
    ours, plain = lab.seconds(edit_and_run, ["g++", "-O2", "solutions/p.cpp"], rounds=5)
    lab.row("`run` after an edit", show(ours), f"`g++ -O2` {show(plain)}", ours / plain, "×", most=0.4)


def plain_builds(lab: Lab, solution: str, programs: Path) -> float:
    """The same sources, side by side with no precompiled header, and all but one at -O2."""
    sources = [path for path in sorted(programs.glob("*.cpp")) if not path.name.startswith("reference")]
    sources += sorted(programs.glob("reference*.cpp"))[:1]
    commands: list[Command] = [[*PLAIN, solution], [*CHECKED, solution]]
    commands += [[*PLAIN, "-std=gnu++2b", str(source)] for source in sources]
    began = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(lambda pair: lab.run([*pair[1], "-o", f"plain{pair[0]}"]), enumerate(commands)))
    return time.perf_counter() - began


def archive_problems(lab: Lab) -> None:
    work = "all that a new archive problem's `check` builds"
    if lab.archive is None:
        print(f"| {work} | | no --archive was given | | | |")
        return
    lab.write("judge.toml", "")
    folders = sorted(path.parent for path in lab.archive.glob("testcase/boj/*/validator.cpp"))
    random.Random(1).shuffle(folders)
    pairs: list[tuple[float, float]] = []
    for number, folder in enumerate(it for it in folders if any(it.glob("correct*.cpp"))):
        lab.run([lab.harness, "import", str(folder)])
        problem = lab.folder / f"cases/boj_{folder.name}"
        # An example would end the check before the hunt's programs are built.
        for entry in problem.iterdir():
            if entry.suffix in (".in", ".out"):
                entry.unlink()
            elif entry.is_dir() and entry.name != "programs":
                shutil.rmtree(entry)
        solution = lab.write(f"solutions/boj_{folder.name}.cpp", WRONG)
        began = time.perf_counter()
        lab.run([lab.harness, "check", folder.name, "--no-save"], status=1)
        seconds = time.perf_counter() - began
        if number >= PROBLEMS_TO_WARM_UP:
            pairs.append((seconds, plain_builds(lab, solution, problem / "programs")))
        if len(pairs) == PROBLEMS_TIMED:
            break
    ours, plain = (statistics.median(times) for times in zip(*pairs, strict=True))
    lab.row(work, show(ours), f"plain `g++` on {CORES} cores {show(plain)}", ours / plain, "×", most=1 / 3)
