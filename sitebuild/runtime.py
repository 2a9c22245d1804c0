"""Makes what the worker starts from: Pyodide, and a snapshot of it with Karada loaded."""

import shutil
import tarfile
from pathlib import Path
from zipfile import ZipFile

from deflate import gzip_compress

from sitebuild.downloads import HERE, Downloaded, run

SOURCE = HERE.parent / "src/karada"
# A snapshot cannot hold compiled extensions. The other wheels' are optional, and are left out.
_EXTENSIONS = ("msgspec", "python_calamine")
_NOT_IN_A_BROWSER = shutil.ignore_patterns("cli", "server", "__main__.py", "__pycache__", "*.po", "scripts")
_PARTS = {
    "facts": "facts",
    "loader": "loader.js",
    "emscripten": "emscripten.js",
    "wasm": "package/pyodide.asm.wasm",
    "library": "library.zip",
    "statics": "statics",
    "heap": "heap",
    "extensions": "extensions.joined",
}


def parts_from(downloaded: Downloaded, scratch: Path) -> dict[str, bytes]:
    """In the order in which they are needed. libdeflate packs them 3% smaller than zlib does."""
    with tarfile.open(downloaded.pyodide) as package:
        package.extractall(scratch, filter="data")
    shutil.copytree(SOURCE, scratch / "app/karada", ignore=_NOT_IN_A_BROWSER)
    for path in downloaded.wheels:
        with ZipFile(path) as wheel:
            names = [name for name in wheel.namelist() if _is_needed(name)]
            wheel.extractall(scratch / ("extensions" if path.name.startswith(_EXTENSIONS) else "app"), names)
    run("node", HERE / "snapshot.mjs", SOURCE / "browser/scripts/worker/1-runtime.js", folder=scratch)
    return {name: bytes(gzip_compress((scratch / file).read_bytes(), 12)) for name, file in _PARTS.items()}


def _is_needed(name: str) -> bool:
    return name.endswith(".py") or (name.endswith(".so") and name.startswith(_EXTENSIONS))
