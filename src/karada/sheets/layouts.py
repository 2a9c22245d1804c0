"""Rewrites the layouts in which a value does not simply follow its label, so that it does."""

import re
from collections.abc import Iterator

from karada.sheets.labels import COST_WORDS, LEVEL_WORDS, label_of
from karada.sheets.scanning import scan
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import Phrase

LONGEST_HEADING = 40
_LONGEST_LINE = 5000
_LONGEST_REARRANGED = 200
_INITIALS = {"体": "体力", "敏": "敏捷力", "知": "知力", "生": "生命力"}
_VALUE_FIRST = re.compile(r"([0-9]+) ?([a-z]{2,10})(?:[\s,;.]+|$)")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    joined = None
    columns: list[str] = []
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=False):
        if len(line) > _LONGEST_LINE:
            raise KaradaError("sheet.line_too_long", most=_LONGEST_LINE).about(
                None, Phrase("place.line", line=number)
            )
        if joined:
            joined = None
        elif len(line) > _LONGEST_REARRANGED:
            yield number, line
        elif level := _in_the_level_column(line.split(), columns):
            yield number, level
        else:
            if {*(words := fold(line).split())} & COST_WORDS and {*words} & LEVEL_WORDS:
                columns = words
            joined = _with_the_line_below(line, below) if 0 < len(below) <= _LONGEST_REARRANGED else None
            yield number, joined or _rearranged(fold(line)) or line


def _in_the_level_column(cells: list[str], columns: list[str]) -> str | None:
    """A row of a list whose headings tell the level from the cost."""
    if len(cells) != len(columns) or not label_of(cells[0]) or any(map(label_of, cells[2:])):
        return None
    level = next(cell for cell, column in zip(cells, columns, strict=True) if column in LEVEL_WORDS)
    return f"{cells[0].rstrip(':')}:{level}" if level.isdecimal() else None


def _paired(labels: list[str], values: list[str]) -> str | None:
    known = sum(label_of(label) is not None for label in labels)
    if known < 2 or len(labels) != len(values) or not all(value[:1].isdigit() for value in values):
        return None
    return "  ".join(f"{label}:{value}" for label, value in zip(labels, values, strict=True))


def _with_the_line_below(line: str, below: str) -> str | None:
    """One label over its value, or a row of labels over a row of values."""
    label = label_of(line)
    if label is None:
        return _paired(
            *(re.split(r"\s*\t\s*" if "\t" in each else r"\s+", fold(each)) for each in (line, below))
        )
    fits = not any(scan(fold(below))) if label.field == "name" else fold(below)[:1].isdigit()
    return (
        f"{line.rstrip(':：')}:{below}"
        if fits and not label.loose and len(below) <= LONGEST_HEADING
        else None
    )


def _rearranged(line: str) -> str | None:
    """ST/DX/HT: 11/12/13, or 11 ST, 12 DX, or 体11 敏12 生13."""
    if slashed := re.fullmatch(r"([^:0-9]+/[^:0-9]+?)[\s:=]+([0-9][0-9/\s]*)", line):
        return _paired(*(re.split(r"\s*/\s*", part) for part in slashed.groups()))
    pairs = list(_VALUE_FIRST.finditer(line))
    if pairs and "".join(pair[0] for pair in pairs) == line:
        return _paired([pair[2] for pair in pairs], [pair[1] for pair in pairs])
    spelt_out, count = re.subn(
        r"(?<![一-龠])[体敏知生](?=[\s:]*[0-9])", lambda found: _INITIALS[found[0]], line
    )
    return spelt_out if count >= 3 else None
