"""Reads several files as one party."""

from collections.abc import Iterable

from karada.scenes.attempt import check_size
from karada.sheets.reading import read_sheets
from karada.sheets.sheet import Sheet


def read_several(files: Iterable[tuple[bytes | str, str]]) -> list[Sheet]:
    """Each file's content and name. Too many characters are refused before the rest is read."""
    sheets: list[Sheet] = []
    for content, source in files:
        sheets += read_sheets(content, source)
        check_size(len(sheets))
    return sheets
