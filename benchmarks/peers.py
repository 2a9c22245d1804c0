"""Karada beside the tools that a user would pick instead."""

import json
import subprocess
import sys
import venv
from pathlib import Path
from statistics import geometric_mean

from benchmarks.process import KARADA, ROOT, run, typical

WORKLOADS = [("run", 5000, 12), ("run", 42_200, 60), ("swim", 1000, 11), ("swim", 10_000, 11)]
REPEATS = 5

_OUR_ROLLS = """
from time import perf_counter
from karada import Character, Run, roll
feat, who, start = Run("5km"), Character(fp=60), perf_counter()
for seed in range(1000):
    roll(feat, who, seed=seed).rolls
seconds = perf_counter() - start
totals = [total for seed in range(1000) for total in roll(feat, who, seed=seed).dice]
print(len(totals) / seconds, sum(totals) / len(totals))
"""
_THEIR_ROLLS = """
from time import perf_counter
from d20 import roll
start = perf_counter()
totals = [roll("3d6").total for _ in range(50_000)]
print(len(totals) / (perf_counter() - start), sum(totals) / len(totals))
"""
_THEIR_CHECK = (
    "new (require('./tests/bcdice/node_modules/bcdice').DynamicLoader)().dynamicLoad('GURPS')"
    ".then(gurps => console.log(gurps.eval('3D6<=12').text))"
)


def measure(scratch: Path) -> None:
    _odds()
    _rolls(scratch)
    _start_up()


def _solve(solver: str, workload: tuple[str, int, int], repeats: int) -> tuple[list[float], str, float]:
    """Each score's best time for its first call, a digest of the answers, and the peak memory."""
    runs = [
        run(sys.executable, "-m", "benchmarks.odds_workloads", solver, *map(str, workload))
        for _ in range(repeats)
    ]
    assert not runs[0].code, runs[0].err
    reports = [json.loads(each.out) for each in runs]
    times = [min(each) for each in zip(*(report["seconds"] for report in reports), strict=True)]
    return times, reports[0]["answers"], runs[0].megabytes


def _odds() -> None:
    times: dict[str, list[float]] = {"karada": [], "stepwise": [], "chain": [], "tuned": []}
    for workload in WORKLOADS:
        answers, line = set(), f"{workload!s:22}"
        for solver, all_times in times.items():
            seconds, digest, _ = _solve(solver, workload, REPEATS)
            answers.add(digest)
            all_times += seconds
            line += f" {solver} {1000 * geometric_mean(seconds):7.2f} ms"
        assert len(answers) == 1, f"the solvers disagree on {workload}"
        print(line)
    mean = {solver: geometric_mean(seconds) for solver, seconds in times.items()}
    for ours in ("karada", "stepwise"):
        print(f"{ours}:", ", ".join(f"{mean[peer] / mean[ours]:.1f}x {peer}" for peer in ("chain", "tuned")))
    for feat, metres, pool in WORKLOADS:
        for larger in (feat, 10 * metres, pool), (feat, 10 * metres, 10 * pool):
            if run(sys.executable, "-m", "benchmarks.odds_workloads", "karada", *map(str, larger)).code:
                print(f"{larger!s:22} refused")
            else:
                ours, _, megabytes = _solve("karada", larger, 1)
                print(f"{larger!s:22} karada {1000 * geometric_mean(ours):7.1f} ms {megabytes:4.0f} MB")


def _rolls(scratch: Path) -> None:
    venv.create(scratch / "d20", with_pip=True)  # its parser's version collides with other tools'
    python = scratch / "d20/bin/python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "d20"], check=True, capture_output=True)
    rates = []
    for command in ((sys.executable, "-c", _OUR_ROLLS), (python, "-c", _THEIR_ROLLS)):
        runs = [[float(figure) for figure in run(*command).out.split()] for _ in range(REPEATS)]
        assert all(abs(mean - 10.5) < 0.1 for _, mean in runs)
        rates.append(max(rate for rate, _ in runs))
    print(f"logged rolls a second: karada {rates[0]:,.0f}, d20 {rates[1]:,.0f} ({rates[0] / rates[1]:.1f}x)")


def _start_up() -> None:
    subprocess.run(
        ["npm", "install", "--prefix", ROOT / "tests/bcdice", "--no-package-lock", "--silent"], check=True
    )
    ours = typical(KARADA, "swim", "200m", times=31)
    theirs = typical("node", "-e", _THEIR_CHECK, times=31)
    assert "(3D6<=6)" in ours.out and "(3D6<=12)" in theirs.out
    print(f"start to answer: karada {ours}, bcdice {theirs} ({theirs.seconds / ours.seconds:.1f}x)")
    print(f"Python's own start: {typical(sys.executable, '-c', 'pass', times=31)}")
