"""Runs in Pyodide: compiles the standard library, the packages and the templates."""

import ast
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

APP, EXTENSIONS = Path("/build/app"), Path("/build/extensions")
# These read their own docstrings.
WITH_DOCSTRINGS = ("pyodide", "_pyodide")


def without_signatures(source: bytes) -> ast.Module:
    """Python keeps a second function for each annotated one. Classes keep theirs, which declare fields."""
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return module


def compiled(source: bytes | ast.Module, name: str) -> bytes:
    code = compile(
        source, name, "exec", optimize=0 if name.startswith(WITH_DOCSTRINGS) else 2, dont_inherit=True
    )
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


sys.path.append(str(APP))
sys.dont_write_bytecode = True
from karada.web.rendering import TEMPLATES  # noqa: E402

TEMPLATES.compile_templates("/build/templates", zip=None, ignore_errors=False)
for folder in (APP, EXTENSIONS, Path("/build/templates")):
    for path in list(folder.rglob("*.py")):
        code = compiled(without_signatures(path.read_bytes()), path.relative_to(folder).as_posix())
        path.with_suffix(".pyc").write_bytes(code)
        path.unlink()

with (
    ZipFile(next(Path("/lib").glob("python*.zip"))) as library,
    ZipFile("/build/compiled.zip", "w") as written,
):
    for name in library.namelist():
        if name.endswith(".py"):
            written.writestr(name + "c", compiled(library.read(name), name))
