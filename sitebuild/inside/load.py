"""Runs in Pyodide: loads all that the page needs, since a snapshot has no files to read it from."""

import gc
import sys
import zipimport
from importlib import import_module
from pkgutil import walk_packages
from urllib.parse import parse_qsl
from zipfile import ZipFile

sys.path.append("/build/app")
sys.dont_write_bytecode = True
from jinja2 import ModuleLoader  # noqa: E402

import karada  # noqa: E402
from karada.books.shelf import BOOKS  # noqa: E402
from karada.web.http import Request  # noqa: E402
from karada.web.rendering import TEMPLATES  # noqa: E402
from karada.web.routes import respond  # noqa: E402
from karada.words.catalogue import LANGUAGES, catalogue  # noqa: E402

# What nearly every start would import, to load msgspec.
AT_EVERY_START = ("uuid", "decimal", "datetime")
# What may be imported later. Importing these now would make every start slower.
LATER = (
    "encodings/",
    "xml/",
    "_strptime",
    "calendar",
    "stringprep",
    "traceback",
    "linecache",
    "tokenize",
    "token",
)

for module in walk_packages(karada.__path__, "karada."):
    import_module(module.name)
assert len(BOOKS) > 1  # finds them while their folders are there
for name in AT_EVERY_START:
    import_module(name)
for lang in LANGUAGES:
    catalogue(lang)
names = TEMPLATES.list_templates()
TEMPLATES.loader = ModuleLoader("/build/templates")
for name in names:
    TEMPLATES.get_template(name)
# A question in each language fills the caches of names and patterns, which any first answer would wait for.
for lang, asked in zip(
    LANGUAGES, ("feat=run&distance=300m&ht=11", "feat=swim&distance=50m&load=5kg"), strict=True
):
    assert respond(Request("GET", "/", tuple(parse_qsl(asked)), lang=lang)).status == 200

with ZipFile("/build/compiled.zip") as compiled, ZipFile("/build/library.zip", "w") as library:
    for name in compiled.namelist():
        if name.startswith(LATER) and name.removesuffix(".pyc").replace("/", ".") not in sys.modules:
            library.writestr(name, compiled.read(name))
sys.path.remove("/build/app")
zipimport._zip_directory_cache.clear()  # type: ignore[attr-defined]  # the library is now another zip
gc.collect()
gc.freeze()
