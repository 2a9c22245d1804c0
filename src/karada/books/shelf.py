"""Finds the books. A folder that lists some in `BOOKS` appears in every front end."""

from importlib import import_module
from pkgutil import iter_modules

import karada.books
from karada.books.book import Book
from karada.feats import Feat
from karada.inputs.declare import loose, optional
from karada.inputs.kinds import Choice

USUAL_BOOK = "page"


def _find() -> dict[str, Book]:
    folders = [found.name for found in iter_modules(karada.books.__path__) if found.ispkg]
    books = [book for name in folders for book in import_module(f"karada.books.{name}").BOOKS]
    return {book.name: book for book in sorted(books, key=lambda book: book.name != USUAL_BOOK)}


BOOKS = _find()
BOOK = loose("book", optional(Choice("book", BOOKS)))
# Those of any book, for the front ends to offer.
FEATS = {feat.name: feat for book in BOOKS.values() for feat in book.feats if issubclass(feat, Feat)}
