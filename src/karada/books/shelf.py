"""Finds the books. A folder that lists some in `BOOKS` appears in every front end."""

from importlib import import_module
from pathlib import Path

import karada.feats
from karada.books.book import Book
from karada.books.page import PAGE
from karada.feats import Feat
from karada.inputs.declare import loose, optional
from karada.inputs.kinds import Choice
from karada.lazy import LazyDict

USUAL_BOOK = PAGE.name


def _find() -> dict[str, Book]:
    # pkgutil would load `inspect`. In a browser there is only the compiled file.
    folders = sorted({each.parent.name for each in Path(__file__).parent.glob("*/__init__.py*")})
    books = [book for name in folders for book in import_module(f"karada.books.{name}").BOOKS]
    return {book.name: book for book in (PAGE, *books)}


# The other books load only when one of them is asked for, or all are listed.
BOOKS = LazyDict(_find, {USUAL_BOOK: PAGE})
_NAMES = Choice("book", ())
_NAMES.keys = LazyDict(lambda: {name: f"book.{name}" for name in BOOKS})
BOOK = loose("book", optional(_NAMES))
FEATS: dict[str, type[Feat]] = {
    feat.name: feat
    for feat in vars(karada.feats).values()
    if isinstance(feat, type) and issubclass(feat, Feat) and "name" in vars(feat)
}
