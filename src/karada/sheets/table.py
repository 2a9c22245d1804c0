"""Party tables, with characters down the rows or across the columns."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from karada.sheets import typed
from karada.sheets.draft import Draft, Sheet, is_blank
from karada.sheets.labels import ATTRIBUTES, Label, label_of
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import Phrase

MOST_ROWS = 100_000
MOST_CELLS = 1_000_000
_SEPARATORS = (",", "\t", ";", "|", "，", "、", " ")
_SEARCHED = 60  # rows and columns in which to look for the headings
_SUMMARIES = frozenset({"合計", "平均", "計", "total", "totals", "sum", "average"})


class Cell(NamedTuple):
    row: int
    column: int
    text: str


Line = Sequence[Cell]  # a row, or in a table that runs across, a column


def grid_of(rows: Iterator[Sequence[str]]) -> list[Line]:
    """The rows that hold something, with their cells numbered from 1."""
    grid: list[Line] = []
    widest = 0
    for number, row in enumerate(rows, 1):
        if any(row):
            widest = max(widest, len(row))
            if (len(grid) + 1) * widest > MOST_CELLS or number > MOST_ROWS:
                raise KaradaError("sheet.too_many_cells", most=MOST_CELLS, rows=MOST_ROWS)
            if any(text.strip() for text in row):
                grid.append([Cell(number, column, text.strip()) for column, text in enumerate(row, 1)])
    return grid


def _is_number(text: str) -> bool:
    return len(text) < 20 and bool(re.fullmatch(r"[0-9.,]+", fold(text)))


def _headings(line: Line) -> int:
    """How many different values a line names, or 0 if it is no line of headings."""
    texts = [cell.text for cell in line[: 4 * _SEARCHED] if cell.text]
    fields = {label.field for label in map(label_of, texts) if label}
    if len(fields) < 2 or fields.isdisjoint(("name", *ATTRIBUTES)) or any(map(_is_number, texts)):
        return 0
    return len(fields)


def _transposed(grid: Sequence[Line]) -> Iterator[Line]:
    return zip_longest(*grid, fillvalue=Cell(0, 0, ""))


def _split(text: str, separator: str, strict: bool = False) -> Iterator[Sequence[str]]:
    if separator == " ":
        return (line.split() for line in io.StringIO(text, newline=None))
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _is_values(line: Line) -> bool:
    return any(_is_number(cell.text) for cell in line) and not any(label_of(cell.text) for cell in line)


def separator_of(text: str) -> str | None:
    """The separator under which the text starts like a table, if there is one."""
    start = "\n".join(
        line[:20_000] for line in islice(filter(str.strip, io.StringIO(text, newline=None)), _SEARCHED)
    )

    def score(separator: str) -> int:
        try:
            grid = grid_of(row[:_SEARCHED] for row in _split(start, separator))
        except csv.Error:
            return 0
        across = _transposed(grid) if separator != " " and any(len(row) > 1 for row in grid) else ()
        # Running text has spaces and labels too, so headings parted by spaces need numbers right below.
        down = [row for row, below in pairwise(grid) if separator != " " or _is_values(below)]
        return max(map(_headings, (*down, *across)), default=0)

    best = max(_SEPARATORS, key=score)
    return best if score(best) else None


def read_text(text: str, separator: str, source: str, unnamed: str) -> Iterator[Sheet]:
    if text.count("\n") > MOST_ROWS or text.count(separator) > 4 * MOST_CELLS:
        raise KaradaError("sheet.too_many_cells", most=MOST_CELLS, rows=MOST_ROWS)
    try:
        grid = grid_of(_split(text, separator, strict=separator != "|"))
    except csv.Error as error:
        raise KaradaError("file.bad_syntax", format="CSV", detail=str(error)) from None
    return read(grid, source, unnamed, separator)


def read(grid: list[Line], source: str, unnamed: str, separator: str = "") -> Iterator[Sheet]:
    down = next((index for index, row in enumerate(grid[:_SEARCHED]) if _headings(row)), None)
    if down is not None:
        return _Table(grid[down], grid[down + 1 :], separator).read(source, unnamed)
    columns = list(_transposed(grid))
    labelled = [
        index
        for index, column in enumerate(columns[:_SEARCHED])
        if any(label_of(c.text) for c in column[:200])
    ]
    if len(labelled) == 1 and _headings(columns[labelled[0]]):
        table = _Table(columns[labelled[0]], columns[labelled[0] + 1 :], separator, across=True)
        return table.read(source, unnamed)
    # Labels in several columns make a form, with each value beside its label.
    rows = {
        row[0].row: "\t".join(f"{c.text}:" if label_of(c.text) else c.text for c in row if c.text)
        for row in grid
    }
    return typed.read("\n".join(rows.get(n, "") for n in range(1, max(rows, default=0) + 1)), source, unnamed)


class _Table:
    def __init__(self, headings: Line, records: Sequence[Line], separator: str, across: bool = False) -> None:
        self._headings = headings
        self._labels = [label_of(cell.text) for cell in headings]
        self._separator = separator
        self._across = across
        # A repeated heading, or a Markdown table's rule, is no character.
        self._records = [
            record for record in records if not all(re.fullmatch(r":?-*:?", cell.text) for cell in record)
        ]
        if not any(label and label.field == "name" for label in self._labels):
            self._guess_names()

    def _guess_names(self) -> None:
        """Names are often under a blank or unusual heading, just before the first known one."""
        before = next(index for index, label in enumerate(self._labels) if label) - 1
        names = [record[before].text for record in self._records if 0 <= before < len(record)]
        if any(names) and not any(map(_is_number, names)):
            self._labels[before] = Label("name")

    def read(self, source: str, unnamed: str) -> Iterator[Sheet]:
        named = Label("name") in self._labels
        for record in self._records:
            name = record[self._labels.index(Label("name"))].text if named and self._has_name(record) else ""
            if fold(name) in _SUMMARIES or _headings(record):
                continue
            draft = self._draft(record, source)
            if draft.is_character or (name and sum(bool(cell.text) for cell in record) > 1):
                yield draft.finish(unnamed)

    def _has_name(self, record: Line) -> bool:
        return self._labels.index(Label("name")) < len(record)

    def _draft(self, record: Line, source: str) -> Draft:
        draft = Draft(source)
        filled = [cell for cell in record if cell.text]
        if len(filled) == 1 and len(self._labels) > 2 and not _is_number(filled[0].text):
            return draft  # a title or a footnote
        shifted = any(cell.text for cell in record[len(self._headings) :])
        if shifted or (self._separator == " " and len(record) != len(self._headings)):
            raise KaradaError("sheet.ragged").about(None, Phrase("place.line", line=record[0].row))
        for heading, label, cell in zip(self._headings, self._labels, record, strict=False):
            if label:
                place = Phrase("place.cell", row=cell.row, column=cell.column)
                draft.put(
                    label, cell.text if label.field == "name" else self._decimal(cell.text, place), place
                )
            elif heading.text and not is_blank(cell.text):
                draft.skip(heading.text)
        return draft

    def _decimal(self, text: str, place: Phrase) -> str:
        """Where semicolons part the cells, a comma in a number may be a decimal point."""
        found = (
            re.fullmatch(r"([0-9]+),([0-9]+)(\s*[^0-9,.]*)", fold(text)) if self._separator == ";" else None
        )
        if not found:
            return text
        if len(found[2]) == 3 and found[1] != "0" and len(found[1]) <= 3:
            raise KaradaError("sheet.comma_ambiguous", value=text).about(None, place)
        return f"{found[1]}.{found[2]}{found[3]}"
