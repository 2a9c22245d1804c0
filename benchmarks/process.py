"""Runs a command under a 1 GiB cap, and reports its time and peak memory."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
KARADA = str(Path(sys.executable).with_name("karada"))


class Ran(NamedTuple):
    seconds: float
    megabytes: float
    code: int
    out: str
    err: str

    def __str__(self) -> str:
        return f"{self.seconds:6.3f} s {self.megabytes:5.0f} MB"


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))


def run(*command: str | Path) -> Ran:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err, cwd=ROOT, preexec_fn=cap_memory)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        return Ran(seconds, usage.ru_maxrss / 1024, process.returncode, out.read(2**20), err.read(2**12))


def typical(*command: str | Path, times: int = 5) -> Ran:
    """The median of several runs, all of which must succeed."""
    runs = [run(*command) for _ in range(times)]
    assert not any(each.code for each in runs), runs[0].err
    return runs[0]._replace(seconds=median(each.seconds for each in runs))
