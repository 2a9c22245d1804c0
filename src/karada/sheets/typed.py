"""Sheets as players type them: labels and numbers in free text."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from karada.books.stats import FIELDS
from karada.sheets.draft import Draft, Sheet
from karada.sheets.labels import ATTRIBUTES, Label, label_of
from karada.sheets.layouts import LONGEST_HEADING, numbered_lines
from karada.sheets.nameless import told_apart
from karada.sheets.scanning import JAPANESE, Found, scan
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import Phrase, Text, quote

_LONGEST_TEXT = 500_000
_LONGEST_INSIDE = 5000
_UNREAD = re.compile(
    rf"([a-z{JAPANESE}][a-z{JAPANESE}ー]{{0,15}}(?: [a-z]{{2,12}})?)[】〉>\s:_-]{{0,3}}(?:lv)?[0-9]"
)
_SECTIONS = (
    "能力値",
    "基本能力",
    "技能",
    "ステータス",
    "attributes",
    "stats",
    "skills",
    "abilities",
    "secondary",
)


def _unfolded(raw: str, start: int, end: int) -> str:
    """The part of a line that folds to `start:end`."""
    first, last = (
        bisect_left(range(len(raw) + 1), n, key=lambda i: len(fold(raw[:i]))) for n in (start + 1, end + 1)
    )
    return raw[first - 1 : last - 1]


class _Block:
    """The lines of one character."""

    def __init__(self, source: str, heading: str) -> None:
        self.draft = Draft(source)
        self.heading = heading  # the name, unless a label gives one
        self.inline = False  # whether the heading shares a line with the first values
        self._weak: list[tuple[Label, str, Phrase]] = []
        self._without_value: dict[str, tuple[str, Phrase]] = {}

    def add(self, found: Found, line: str, place: Phrase) -> None:
        if found.value is None:
            self._without_value.setdefault(found.label.field, (line[found.start : found.end + 20], place))
        elif found.weak:
            self._weak.append((found.label, found.value, place))
        else:
            self.draft.put(found.label, found.value, place)

    def finish(self, unnamed: str) -> Iterator[Sheet]:
        draft = self.draft
        if draft.values.keys().isdisjoint(ATTRIBUTES) and len({label for label, _, _ in self._weak}) > 1:
            for entry in self._weak:
                draft.put(*entry)
        for label, value, place in self._weak:
            if label.field in ATTRIBUTES and label.field not in draft.values and draft.is_character:
                raise FIELDS[label.field].error("sheet.relative_or_level", value=value).about(None, place)
        if not draft.is_character:
            return
        for field, (text, place) in self._without_value.items():
            if field in FIELDS and field not in draft.values:
                if field in ATTRIBUTES and re.match(r"\w+\s+[^\s:]+(?:\s|$)", text):
                    raise FIELDS[field].error("sheet.no_number", text=quote(text)).about(None, place)
                draft.notes.append(Phrase("note.no_value", label=FIELDS[field].label, place=place))
                draft.leave_unread(field, quote(text.strip()))
        yield draft.finish(self.heading or unnamed)


def read(text: str, source: str, unnamed: str) -> Iterator[Sheet]:
    return told_apart(_characters(text, source, unnamed))


def _characters(text: str, source: str, unnamed: str) -> Iterator[Sheet]:
    if len(text) > _LONGEST_TEXT:
        raise KaradaError("file.too_much_text", most=_LONGEST_TEXT)
    block, heading = _Block(source, ""), ""
    for number, raw in numbered_lines(text):
        line, place = fold(raw), Phrase("place.line", line=number)
        entries = list(scan(line))
        valued = [entry for entry in entries if entry.value is not None]
        lead = _unfolded(raw, 0, valued[0].start) if valued else raw
        inline = bool(valued and _as_heading(lead)) and not _UNREAD.match(fold(lead))  # not "IQ 9, HT 11"
        heading = _as_heading(lead) or heading
        for entry in entries:
            if _starts_another(block, entry, heading, inline):
                yield from block.finish(unnamed)
                block = _Block(source, "")
            if entry.value is not None and not block.draft.values:
                block.heading, block.inline = heading, inline
            if entry.label.field == "name" and entry.value:
                name = _unfolded(raw, entry.end - len(entry.value), entry.end)
                entry = entry._replace(value=name.strip().rstrip(",;、/(|"))
            block.add(entry, line, place)
            heading = "" if entry.value is not None else heading
        _note_unread(block.draft, raw, line, valued)
    yield from block.finish(unnamed)


def _starts_another(block: _Block, entry: Found, heading: str, inline: bool) -> bool:
    """A second name does. With no labelled names, so does a heading that comes before attributes."""
    values, field = block.draft.values, entry.label.field
    if entry.value is None or entry.weak or not block.draft.is_character:
        return False
    if field == "name" or "name" in values or not (heading and block.heading):
        return field == "name" and field in values
    return (field == "st" and field in values) or (field in ATTRIBUTES and inline and block.inline)


def _as_heading(text: str) -> str:
    """A short line with no value in it may be a name."""
    name = text.strip(" \t　#*=■●◆▼・:：,、;【】〈<(（[-")
    plain = fold(name)
    is_sentence = plain.endswith("。") or (plain.endswith(".") and "," in plain)
    if is_sentence or plain in _SECTIONS or len(name) > LONGEST_HEADING or ":" in plain or label_of(name):
        return ""
    return name if re.search(r"[^\W0-9]", plain) else ""


def fill_gaps(draft: Draft, text: str, place: Text) -> None:
    """Take what a draft still lacks from free text inside another format, such as a list of skills."""
    found = Draft(draft.source)
    for _, line in numbered_lines(text[:_LONGEST_INSIDE]):
        for entry in scan(fold(line)):
            if (
                entry.value is not None
                and not entry.weak
                and entry.label.field not in ("name", *draft.values)
            ):
                found.put(entry.label, entry.value, place)
    draft.absorb(found)


def _note_unread(draft: Draft, raw: str, line: str, read: list[Found]) -> None:
    for entry in read:
        line = line[: entry.start] + ";" * (entry.end - entry.start) + line[entry.end :]
    as_typed = raw if len(raw) == len(line) else line
    for found in _UNREAD.finditer(line):
        draft.skip(as_typed[found.start(1) : found.end(1)])
