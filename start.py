"""Sets Karada up in .venv if need be, then runs it: `python start.py swim 200m`.

`python start.py --test` sets up the test tools as well, and runs the tests.
`python start.py --site DIR` builds Karada for the browser.
"""

import compileall
import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"--test": "dev", "--site": "site"}


def has_its_python() -> bool:
    """An environment runs on the Python that made it, which may since have been removed."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    home = settings.exists() and re.search(rb"^home = (.*?)\r?$", settings.read_bytes(), re.M)
    return bool(home and PYTHON.exists() and any(Path(home[1].decode(errors="replace")).glob("python*")))


def point_at_the_source() -> None:
    """By a relative path, which is ASCII. pip writes UTF-8, and Python 3.11 reads the locale's encoding."""
    for pointer in ENVIRONMENT.glob("**/site-packages/*karada*.pth"):
        pointer.write_text(os.path.relpath(ROOT / "src", pointer.parent) + "\n")


def pip_install(*arguments: str) -> bool:
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", *arguments]
    return not subprocess.call(command, cwd=ROOT, stdout=sys.stderr)


def set_up(extra: str | None) -> None:
    # The stamp changes with the dependencies and with the folder's place, which the install depends on.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"{extra or 'run'}.stamp"
    if has_its_python() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting Karada up. This needs the internet, once. / 初回の準備中です。", file=sys.stderr)
    point_at_the_source()  # one left by an earlier release would keep pip from starting
    if not has_its_python() or subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL):
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
    # pip would ask for these two with a "~=", and a Shift_JIS locale has no tilde.
    installed = pip_install("hatchling>=1.27", "editables") and pip_install(
        "--no-build-isolation", "-e", f".[{extra}]" if extra else "."
    )
    point_at_the_source()
    if not installed:
        sys.exit("Setting up failed; check the connection. / 準備に失敗しました。接続を確かめてください。")
    compileall.compile_dir(ROOT / "src", quiet=1)  # as pip does for an ordinary install
    for each in {stamp, ENVIRONMENT / "run.stamp"}:
        each.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked the version)
        sys.exit("Karada needs Python 3.11 or later. / Python 3.11 以降が必要です。")
    extra = EXTRAS.get("".join(arguments[:1]))
    set_up(extra)
    try:
        if extra == "dev":
            return subprocess.call(
                [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]], cwd=ROOT
            )
        if extra == "site":
            folders = [str(Path(each).absolute()) for each in arguments[1:]]
            return subprocess.call([str(PYTHON), "-m", "sitebuild", *folders], cwd=ROOT)
        return subprocess.call([str(PYTHON), "-m", "karada", *arguments])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    if not (sys.stderr.isatty() or os.environ.get("PYTHONIOENCODING")):
        sys.stderr.reconfigure(encoding="utf-8")  # as Karada's own messages are
    sys.exit(main(sys.argv[1:]))
