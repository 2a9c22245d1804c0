"""Sheets as players type them: labels and numbers in free text."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from karada.inputs.quantities import UNITS
from karada.rules.character import FIELDS, SKILLS
from karada.sheets.draft import Draft, Sheet, is_blank
from karada.sheets.labels import ATTRIBUTES, LOAD_OR_LEVEL, Label, label_of, words_for_fields
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import Phrase, quote

_LONGEST_TEXT = 500_000
_LONGEST_LINE = 5000
_LONGEST_HEADING = 40
_JAPANESE = "ぁ-ゖァ-ヶ一-龠々"

# Words that make the label after them something else: Lifting ST, Extra HP, Knife Throwing, Player Name.
_QUALIFIED = re.compile(
    r"\b(?:lifting|striking|arm|min|min\.|minimum|required|extra|current|air|water|enhanced|knife|axe|spear|rock"
    r"|player|player's|file|campaign|max|maximum|no|light|medium|heavy|basic|swing|thrust) $"
)
# 無荷(0):12 軽荷(1):24 is a table of limits, not this character's load.
_LEVEL_NAMES = re.compile(r"無荷|軽荷|並荷|重荷|\b(?:none|light|medium|heavy)\b(?=\W{0,6}[0-9])")
_CLOSE = r"[】〉》>)\]」』*]*"
_REMARK = r"(?:\s*\((?![0-9.]+\s*(?:kg|lbs?)?\))(?P<remark>[^()]{1,20})\))?"
_COST = r"(?:\[\s*-?[0-9½⁄./]+\s*(?:cp)?\s*\]|\(?[0-9.]+\s*(?:cp|pts?)\)?)"
_RELATIVE = r"(?:(?:dx|ht|st|iq|敏捷力?|生命力?|体力)(?:\s?[+-][0-9]+)?)"
_LEAD_IN = re.compile(
    rf"(?P<close>{_CLOSE})(?:技能| skill)?{_REMARK}{_CLOSE}(?P<gap>[\s:=_|,は→*]*(?:\.{{2,}}|・{{2,}})?\s*)"
)
_SKILL_LEAD_IN = re.compile(
    rf"(?:{_RELATIVE}\s*(?={_COST}|[-:=]\s*[0-9]))?(?:{_COST}[\s,]*(?=[-ー:=]?\s*(?:lv|レベル)?[0-9]))?"
    r"(?P<dash>[-ー:=]?)\s*(?P<level>(?:lv\.?|level|レベル)?)[\s:]*"
)
_COST_FIRST = re.compile(rf"{_COST}[\s:]*(?=[0-9])")
_SCORE = re.compile(r"\(([0-9]+)\)|(-?[0-9]+(?:[.,][0-9]+)*(?:\s*/\s*[0-9]+)?)")
_SPOILS_A_NUMBER = re.compile(r"[a-z?~×]|[+-][0-9]|\s[+][0-9]|\scp")
_WORD = re.compile(r"[^\s;,、。【〈《<】〉》>|]+")
_WEIGHT_UNIT = "|".join(sorted(UNITS["weight"], key=len, reverse=True))
_WEIGHT = (
    rf"-?[0-9.][0-9.,]*(?<![.,])(?![.,]?[0-9])(?:\s*(?:{_WEIGHT_UNIT})(?![a-z]))?+(?!\s*[+x×*~-]\s*[0-9])"
)
_LEVEL = "無荷|軽荷|並荷|超?重荷|荷重超過|none|light|medium|(?:extra[ -]|x-)?heavy|overloaded"
_LOAD_VALUE = re.compile(rf"(?:約\s*)?(?P<value>(?:{_WEIGHT}|{_LEVEL})(?:\s*\([^()]*\))?)")
# A word after a bare weight is a unit that Karada lacks, unless a value follows and makes it a label.
_STRANGE_UNIT = re.compile(r"\s*[a-zァ-ヶー貫斤]++(?![\s:=-]*[0-9]|\s*:)")
_NEXT_LABEL = re.compile(r"[【〈]|(?<=[\s;,、|/])[^\s:;,、|/]{1,12}:")
_UNREAD = re.compile(
    rf"([a-z{_JAPANESE}][a-z{_JAPANESE}ー]{{0,15}}(?: [a-z]{{2,12}})?)[】〉>\s:_-]{{0,3}}(?:lv)?[0-9]"
)


@cache
def _label_pattern() -> re.Pattern[str]:
    words = "|".join(
        re.escape(word).replace(r"\ ", r"\s?") for word in sorted(words_for_fields(), key=len, reverse=True)
    )
    before = rf"(?:(?<![a-z{_JAPANESE}])|(?<=技能)|(?<=能力値)|(?<=の)|(?<=レベル)|(?<=[0-9]kg)|(?<=[0-9]点))"
    return re.compile(
        rf"{before}(?:{words})(?=lv|レベル|技能|は|[^a-z{_JAPANESE}]|$|[〇一二三四五六七八九十]+(?![{_JAPANESE}]))"
    )


class _Found(NamedTuple):
    """A label in a line. `value` is None where nothing follows that could be one."""

    label: Label
    value: str | None
    start: int
    end: int
    weak: bool = False  # DX-1 or (DX) usually describes a skill, and counts only if nothing better does


def _scan(line: str) -> Iterator[_Found]:
    """The labels in one folded line."""
    at = 0
    while found := _label_pattern().search(line, at):
        at = found.end()
        label = label_of(found[0])
        if label and not _QUALIFIED.search(line[max(0, found.start() - 12) : found.start()]):
            entry = _read_entry(line, label, found.start(), found.end())
            if entry:
                at = max(at, entry.end)
                yield entry


def _read_entry(line: str, label: Label, start: int, end: int) -> _Found | None:
    lead = _LEAD_IN.match(line, end)
    assert lead
    at = lead.end()
    # After a colon or 【】 the next word is meant as the value, so an unreadable one is an error.
    announced = bool({":", "="} & set(lead["gap"])) or "】" in lead["close"]
    if label.field == "name":
        opens_line = not line[:start].strip(" \t■●◆・#*-")
        return _read_name(line, label, start, at) if announced or (opens_line and lead["gap"]) else None
    if label.loose and not (announced and not line[:start].strip(" \t【■●◆・*-")):
        return None
    if label.field in ("load", "encumbrance", LOAD_OR_LEVEL):
        unit = lead["remark"] if lead["remark"] in UNITS["weight"] else ""
        return _read_load(line, label._replace(unit=unit), start, at, announced)
    weak = False
    if label.field in SKILLS:
        skill_lead = _SKILL_LEAD_IN.match(line, at)
        assert skill_lead
        bracketed = line[start - 1 : start] in ("〈", "<", "《") and not lead["close"]
        announced |= bool(skill_lead["level"] or skill_lead["dash"] or (bracketed and lead["gap"]))
        at = skill_lead.end()
    elif cost := _COST_FIRST.match(line, at):
        at = cost.end()
    elif not announced and line[at : at + 1] in ("-", "ー"):
        weak, at = True, at + 1
    elif line[start - 1 : start] == "(" and lead["close"].startswith(")"):
        weak = True
    return _read_score(line, label, start, at, announced)._replace(weak=weak)


def _read_name(line: str, label: Label, start: int, at: int) -> _Found:
    """The name runs up to the next label. Its text is cut from the unfolded line later."""
    ends = [len(line)]
    if other := _NEXT_LABEL.search(line, at + 1):
        ends.append(other.start())
    for found in _label_pattern().finditer(line, at + 1):
        if line[found.start() - 1] in " \t,;、/(" and re.match(r"[\s:=-]*[0-9]", line[found.end() :]):
            ends.append(found.start())
    return _Found(label, line[at : min(ends)], start, min(ends))


def _read_load(line: str, label: Label, start: int, at: int, announced: bool) -> _Found | None:
    if len(set(_LEVEL_NAMES.findall(line, at))) > 1 and re.match(r"無荷|none", line[at:]):
        return None
    found = _LOAD_VALUE.match(line, at)
    strange_unit = found and found["value"][-1].isdigit() and _STRANGE_UNIT.match(line, found.end())
    if found and not strange_unit:
        return _Found(label, found["value"], start, found.end())
    if label.loose:
        return None
    if found and strange_unit:
        return _Found(label, found["value"] + strange_unit[0], start, strange_unit.end())
    return _unreadable(line, label, start, at, announced or line[at : at + 1].isdigit())


def _read_score(line: str, label: Label, start: int, at: int, announced: bool) -> _Found:
    number = _SCORE.match(line, at)
    if not number:
        numeral = bool(re.match(rf"[〇一二三四五六七八九十]+(?![{_JAPANESE}])|[a-z][0-9]\b", line[at:]))
        return _unreadable(line, label, start, at, announced or numeral)
    rest = line[number.end() :]
    run_on = _label_pattern().match(line, number.end()) or re.match(r"iq|lv|will|per", rest)
    if run_on or not _SPOILS_A_NUMBER.match(rest):
        return _Found(label, number[1] or number[2], start, number.end())
    measured = re.match(r"(?:k?m|cm|kg|d6?|cp|\scp)(?![a-z])", rest) and not (
        announced and label.field in ATTRIBUTES
    )
    if measured:  # 水泳25m is prose, and 〈水泳〉2CP gives no level
        return _Found(label, None, start, at)
    return _Found(label, number[0] + (_WORD.match(rest.lstrip()) or [""])[0], start, number.end())


def _unreadable(line: str, label: Label, start: int, at: int, announced: bool) -> _Found:
    word = _WORD.match(line, at)
    if announced and word and not is_blank(word[0]) and ":" not in word[0]:
        return _Found(label, word[0], start, word.end())
    return _Found(label, None, start, at)


def _unfolded(raw: str, start: int, end: int) -> str:
    """The part of a line that folds to `start:end`."""
    first, last = (
        bisect_left(range(len(raw) + 1), n, key=lambda i: len(fold(raw[:i]))) for n in (start + 1, end + 1)
    )
    return raw[first - 1 : last - 1]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, with a label that stands alone joined to a value below it."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    joined = False
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=False):
        if joined:
            joined = False
            continue
        if len(line) > _LONGEST_LINE:
            raise KaradaError("sheet.line_too_long", most=_LONGEST_LINE).about(
                None, Phrase("place.line", line=number)
            )
        label = label_of(line)
        if label and not label.loose and 0 < len(below) <= _LONGEST_HEADING:
            joined = not any(_scan(fold(below))) if label.field == "name" else fold(below)[:1].isdigit()
        yield number, f"{line.rstrip(':：')}:{below}" if joined else line


class _Block:
    """The lines of one character."""

    def __init__(self, source: str, heading: str) -> None:
        self.draft = Draft(source)
        self.heading = heading  # the name, unless a label gives one
        self._weak: list[tuple[Label, str, Phrase]] = []
        self._without_value: dict[str, tuple[str, Phrase]] = {}

    def add(self, found: _Found, line: str, place: Phrase) -> None:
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
        yield draft.finish(self.heading or unnamed)


def read(text: str, source: str, unnamed: str) -> Iterator[Sheet]:
    if len(text) > _LONGEST_TEXT:
        raise KaradaError("file.too_much_text", most=_LONGEST_TEXT)
    block, heading = _Block(source, ""), ""
    for number, raw in _lines(text):
        line, place = fold(raw), Phrase("place.line", line=number)
        entries = list(_scan(line))
        valued = [entry for entry in entries if entry.value is not None]
        lead = _unfolded(raw, 0, valued[0].start) if valued else raw
        heading = _as_heading(lead) or heading
        for entry in entries:
            if _starts_another(block, entry, heading):
                yield from block.finish(unnamed)
                block = _Block(source, "")
            if entry.value is not None and not block.draft.values:
                block.heading = heading
            if entry.label.field == "name" and entry.value:
                name = _unfolded(raw, entry.end - len(entry.value), entry.end)
                entry = entry._replace(value=name.strip().rstrip(",;、/(|"))
            block.add(entry, line, place)
            heading = "" if entry.value is not None else heading
        _note_unread(block.draft, raw, line, valued)
    yield from block.finish(unnamed)


def _starts_another(block: _Block, entry: _Found, heading: str) -> bool:
    """A second name does, and so does a second ST under a heading of its own."""
    values = block.draft.values
    if entry.value is None or entry.weak or entry.label.field not in values:
        return False
    if entry.label.field == "name":
        return block.draft.is_character
    return entry.label.field == "st" and "name" not in values and bool(heading and block.heading)


def _as_heading(text: str) -> str:
    """A short line with no value in it may be a name."""
    name = text.strip(" \t　#*=■●◆▼・:：,、;【】〈<(（[-")
    section = fold(name) in (
        "能力値",
        "基本能力",
        "技能",
        "ステータス",
        "attributes",
        "stats",
        "skills",
        "abilities",
    )
    return "" if section or len(name) > _LONGEST_HEADING or ":" in fold(name) or label_of(name) else name


def _note_unread(draft: Draft, raw: str, line: str, read: list[_Found]) -> None:
    for entry in read:
        line = line[: entry.start] + ";" * (entry.end - entry.start) + line[entry.end :]
    as_typed = raw if len(raw) == len(line) else line
    for found in _UNREAD.finditer(line):
        draft.skip(as_typed[found.start(1) : found.end(1)])
