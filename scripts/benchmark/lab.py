"""A scratch folder, timing, and the rows of the table."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CORES = len(os.sched_getaffinity(0))
# oj asks the network for updates on every start unless its check is replaced.
OJ = "from onlinejudge_command import main, update_checking; update_checking.run = lambda: True; main.main()"
VALIDATOR = "import problemtools; print(problemtools.__path__[0] + '/support/default_validator')"

Command = list[str]


@dataclass
class Lab:
    folder: Path
    harness: str
    peers: str
    archive: Path | None
    missed: int = 0

    def write(self, name: str, content: str | bytes, times: int = 1) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            for _ in range(times):
                file.write(content.encode() if isinstance(content, str) else content)
        return str(path)

    def compile(self, name: str, source: str = "", *flags: str) -> str:
        """Builds the C file of this name beside this script, or else `source`."""
        path = self.write(f"{name}.c", source) if source else str(HERE / f"{name}.c")
        subprocess.run(["cc", "-O2", "-w", *flags, path, "-o", self.folder / name], check=True)
        return str(self.folder / name)

    def run(self, command: Command, status: int | None = 0) -> subprocess.CompletedProcess[bytes]:
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")}
        ran = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=False)
        if status not in (None, ran.returncode):
            raise SystemExit(f"{command} exited with {ran.returncode}:\n{(ran.stdout + ran.stderr)[-2000:].decode()}")
        return ran

    def seconds(self, *commands: Command, rounds: int = 9, status: int = 0) -> list[float]:
        """Median times. The commands take turns, so that they meet the same machine; the first turn warms up."""
        times: list[list[float]] = [[] for _ in commands]
        for _ in range(rounds + 1):
            for command, own in zip(commands, times, strict=True):
                began = time.perf_counter()
                self.run(command, status)
                own.append(time.perf_counter() - began)
        return [statistics.median(own[1:]) for own in times]

    def megabytes(self, command: Command) -> float:
        return int(self.run([self.compile("peak"), *command]).stderr.split()[-1]) / 1024

    def judge(self, command: str, cases: str, *flags: str) -> Command:
        return [self.harness, "run", "--command", command, "--cases", cases, *flags]

    def oj(self, command: str, cases: str, *flags: str) -> Command | None:
        if self.run([self.peers, "-c", "import onlinejudge_command"], None).returncode:
            return None
        return [self.peers, "-c", OJ, "test", "--silent", "-c", command, "-d", cases, *flags]

    def beside_oj(self, command: str, cases: str, *flags: str) -> str:
        oj = self.oj(command, cases, *flags)
        return f"; oj {show(self.seconds(oj, rounds=1)[0])} and {self.megabytes(oj):.0f} MB" if oj else ""

    def kattis_validator(self) -> str:
        return self.run([self.peers, "-c", VALIDATOR], None).stdout.decode().strip()

    def row(
        self, work: str, measured: str, beside: str, figure: float, unit: str, most: float = 0, least: float = 0
    ) -> None:
        met = figure >= least if least else figure <= most
        self.missed += not met
        target = f"at least {least:g}" if least else f"at most {most:.3g}"
        cells = [work, measured, beside, f"{figure:.3g}{unit}", target + unit, "yes" if met else "NO"]
        print(f"| {' | '.join(cells)} |", flush=True)


def show(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"
