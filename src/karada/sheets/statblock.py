"""One character's part of a typed text, and the values that it gives."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from karada.books.stats import FIELDS, SKILLS
from karada.sheets import gear, leftovers, written
from karada.sheets.any_skill import read_body_weight, read_skills
from karada.sheets.draft import SheetDraft
from karada.sheets.labels import ATTRIBUTES, LOADED_MOVE, LOADS, POOLS, label_of, plain_field
from karada.sheets.prose import sentences
from karada.sheets.scanning import JAPANESE, Mention, is_a_table_of_limits, opens_with_a_value
from karada.sheets.sections import Section
from karada.sheets.sheet import Source
from karada.sheets.structure import Passage
from karada.sheets.title_lines import Title
from karada.sheets.titles import name_in
from karada.sheets.traced import Traced
from karada.sheets.trait_names import known_trait, listed_traits
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import Phrase, Text, quote

_UNREAD = re.compile(
    r"(?!(?<=[0-9])d[-+])"  # the d of 1d-1 is no label
    rf"([a-z{JAPANESE}][a-z{JAPANESE}ー]{{0,15}}(?: [a-z]{{2,12}})?)[】〉>\s:_-]{{0,3}}(?:lv)?[0-9]",
    re.I,
)
_LEFT_OVER = re.compile(r"(?:[^,;.、。，；|()（）\[\]]|[.,](?=[0-9]))+")
_ITEM_MARK = re.compile(r"[-+*•・]|[0-9]+[.)]")
_NAMED_ITEM = re.compile(
    rf"(?:{_ITEM_MARK.pattern})\s*(?:[^0-9:]+: ?[^\W\d]|[{JAPANESE}ー]+[ (][^0-9]+[0-9])"
)
_ANOTHER_FORM = re.compile(
    r"変身|妖怪時|獣化|形態|[時後]\W*$|\b(?:form|transformed|raging|berserk)\W*$", re.I
)
_WORST_DEFAULT = 5  # how far below its attribute an untrained feat skill is
_RELATIVE_AND_COST = re.compile(r"(st|dx|ht) ?([-+][0-9])\s+[48]$")  # DX-1 8 is a level only if DX is 9
_FIRST_ONE_COUNTS = ("move", LOADED_MOVE)  # a sheet may go on to list Move under each load, or in the air


def is_another_form(title: str) -> bool:
    return bool(_ANOTHER_FORM.search(title))


class StatBlock:
    def __init__(self, passages: list[Passage]) -> None:
        self.passages = passages
        self.title: Title | None = None  # the name, unless a label gives one
        self.stated: set[str] = set()
        self.has_two_forms = False

    @property
    def has_attributes(self) -> bool:
        return not self.stated.isdisjoint(ATTRIBUTES)

    @property
    def _one_line(self) -> Passage | None:
        """That which has both the name and the attributes, and may well be the whole sheet."""
        first = next((each for each in self.passages if _has_attributes(each)), None)
        has_title = first and self.title and self.title.line is first.raw
        return (
            first
            if first and (has_title or any(each.label.field == "name" for each in first.values))
            else None
        )

    def add(self, above: list[Passage], passage: Passage) -> None:
        self.passages += [*above, passage]
        self.stated |= {entry.label.field for entry in passage.values if not entry.weak}

    def ends_before(self, fields: set[str], title: Title | None, passage: Passage) -> bool:
        """A second name starts another character. So do attributes over again, under a title or in full."""
        if "name" in fields:
            return "name" in self.stated or bool(self.title and self.has_attributes and passage.after_gap)
        repeated = fields & self.stated & {*ATTRIBUTES}
        if not title:
            return len(repeated) > 1 and "name" not in self.stated and not self.has_two_forms
        if title.inline and self.title and self.title.inline and self.has_attributes:
            return not fields.isdisjoint(ATTRIBUTES)
        return len(repeated) > 1 or ("st" in repeated and not title.inline)

    def takes(self, title: Title, fields: set[str]) -> bool:
        """The title over the attributes wins over that of a racial template or a summary before them."""
        if self.has_attributes or "name" in fields:
            return False
        return not self.title or (not fields.isdisjoint(ATTRIBUTES) and (title.marked or not self.stated))

    def read(self, source: str, text: str) -> SheetDraft:
        draft = SheetDraft(source)
        draft.text, one_line = text, self._one_line
        for passage in self.passages:
            if _is_anothers(passage, one_line):
                draft.warn(Phrase("note.no_attributes", words=quote(passage.raw)))
        self.passages = [each for each in self.passages if not _is_anothers(each, one_line)]
        for passage, entry in self._in_order_of_trust():
            self._put(draft, passage, entry)
        self._read_weak(draft)
        _drop_costs(draft)
        if draft.is_character or "name" in draft.values:
            gear.read_load(draft, self.passages)
        if not draft.is_character:
            return draft
        self._read_traits(draft, None)
        own = (Section.VALUES, Section.PROSE, Section.SKILLS)
        lines = [each.text for each in self.passages if each.section in own]
        read_body_weight(draft, lines, one_line.text if one_line else None)
        self._note_unread(draft)
        if self.title and "name" not in draft.values:
            draft.reading = _source_of(name_in(self.title.text, labelled=False), self.title.line)
            draft.set_title(self.title.text, self.passages[0].place, labelled=False)
            draft.notes.append(Phrase("note.name_assumed", name=draft.values["name"]))
        leftovers.account_for(draft, self.passages)
        if one_line:
            _quote_the_rest(draft, one_line)
        draft.reading = None
        return draft

    def read_for(self, known: SheetDraft, place: Text, listed: bool) -> SheetDraft:
        """Only what another draft lacks. The text is a list of skills if it is `listed`."""
        draft = SheetDraft(known.source)
        draft.reading = known.reading
        for _, entry in self._in_order_of_trust():
            if entry.label.field not in ("name", *known.values):
                written.put(draft, entry.label, entry.value or "", place)
        self._read_traits(draft, place)
        for passage in self.passages:
            read_skills(draft, _without(passage), listed or passage.section is Section.SKILLS)
        return draft

    def _entries(self) -> Iterator[tuple[Passage, Mention]]:
        return ((passage, entry) for passage in self.passages for entry in passage.entries)

    def _in_order_of_trust(self) -> Iterator[tuple[Passage, Mention]]:
        """A figure after some unknown word counts only where the sheet gives no plainer one."""
        found = [
            (passage, entry)
            for passage, entry in self._entries()
            if entry.value is not None and not entry.weak
        ]
        first = next((passage for passage, entry in found if entry.label.field in ATTRIBUTES), None)
        plain = {
            passage.number
            for passage in self.passages
            if passage.entries and (passage is first or opens_with_a_value(passage.text))
        }

        def is_plain(passage: Passage, entry: Mention) -> bool:
            if entry.label.field in SKILLS and passage.section is Section.SKILLS:
                return True
            return entry.label.field == "name" or (
                passage.number in plain and passage.section is Section.VALUES
            )

        settled = {entry.label.field for passage, entry in found if is_plain(passage, entry)}
        return (each for each in found if is_plain(*each) or each[1].label.field not in settled)

    def _put(self, draft: SheetDraft, passage: Passage, entry: Mention) -> None:
        field, value = entry.label.field, entry.value or ""
        draft.reading = passage.text.source(entry.start, entry.end)
        if field == "name":
            name = passage.as_typed(entry.end - len(value), entry.end)
            draft.reading = _source_of(name_in(name).rstrip(",;、/(|"), name)
            written.put(draft, entry.label, name.strip().rstrip(",;、/(|"), passage.place)
        elif field in draft.values and (field in _FIRST_ONE_COUNTS or self.has_two_forms):
            if value != str(first := draft.values[field]):
                note = Phrase("note.first_of_two", value=f"{first}/{quote(value)}", first=first)
                (draft.warn_of_load if field in LOADS else draft.notes.append)(note)
        elif field in ATTRIBUTES or (field in LOADS and not _is_stray(passage, entry)):
            written.put(draft, entry.label, value, passage.place)
        else:
            try:
                written.put(draft, entry.label, value, passage.place)
            except KaradaError:
                words = quote(passage.as_typed(entry.start, entry.end))
                if field in draft.values and field in LOADS:
                    draft.warn_of_load(Phrase("note.not_understood", label=FIELDS["load"].label, words=words))
                elif field in draft.values:
                    draft.warn_of_two(field, draft.values[field], quote(value))
                else:
                    draft.leave_unread(plain_field(field), words)

    def _read_weak(self, draft: SheetDraft) -> None:
        weak = [(passage, entry) for passage, entry in self._entries() if entry.weak and entry.value]
        if draft.values.keys().isdisjoint(ATTRIBUTES) and len({entry.label for _, entry in weak}) > 1:
            for passage, entry in weak:
                self._put(draft, passage, entry)
        for passage, entry in weak:
            field = entry.label.field
            if field in ATTRIBUTES and field not in draft.values and draft.is_character:
                raise (
                    FIELDS[field]
                    .error("sheet.relative_or_level", value=entry.value)
                    .about(None, passage.place)
                )

    def _read_traits(self, draft: SheetDraft, place: Text | None) -> None:
        """Under their heading every item is a trait. Elsewhere only those that Karada knows are."""
        for passage, text in self._lists(Section.TRAITS):
            listed = passage.section is Section.TRAITS
            for name, level in listed_traits(text):
                if known_trait(name) or (listed and not label_of(name) and _could_be_a_trait(name)):
                    if draft.text:
                        draft.reading = _source_of(name, passage.raw)
                    draft.add_trait(name, level, place or passage.place)

    def _lists(self, section: Section) -> Iterator[tuple[Passage, Traced]]:
        """What is left there, and under no heading. A sentence spoils a line, unless that is a sheet."""
        one_line = self._one_line
        for passage in self.passages:
            if passage.section in (Section.VALUES, section):
                prose = [] if passage.section is Section.TRAITS else list(sentences(passage.text))
                if passage is one_line:
                    yield passage, _without(passage, [range(_after_the_name(passage)), *prose])
                elif not prose:
                    yield passage, _without(passage)

    def _note_unread(self, draft: SheetDraft) -> None:
        for passage, below in zip_longest(self.passages, self.passages[1:]):
            for entry in passage.entries:
                field = plain_field(entry.label.field)
                if (
                    entry.value is None
                    and not entry.label.loose
                    and field in FIELDS
                    and field not in draft.values
                ):
                    _note_lone_label(draft, passage, entry, below.text if below else "")
        for passage, text in self._lists(Section.SKILLS):
            for found in _UNREAD.finditer(read_skills(draft, text, passage.section is Section.SKILLS)):
                if not known_trait(found[1]) and not ("body_weight" in draft.values and _is_weight(found[1])):
                    draft.skip(found[1])


def _has_attributes(passage: Passage) -> bool:
    return any(entry.label.field in ATTRIBUTES for entry in passage.values)


def _after_the_name(passage: Passage) -> int:
    return passage.text.find(":", 0, passage.values[0].start) + 1


def _is_anothers(passage: Passage, one_line: Passage | None) -> bool:
    """Whether it is a later item of the same list with a name of its own, though with no attributes."""
    if not (one_line and passage.number > one_line.number and _ITEM_MARK.match(one_line.text)):
        return False
    is_named = _NAMED_ITEM.match(passage.text) and not opens_with_a_value(passage.text)
    return bool(is_named) and passage.opens_line and _column(passage) == _column(one_line)


def _column(passage: Passage) -> int:
    start = max(0, passage.raw.origins[0])
    return start - passage.raw.whole.rfind("\n", 0, start)


def _quote_the_rest(draft: SheetDraft, passage: Passage) -> None:
    """In a sheet of one line every word is meant, though it has no figure: "Can't swim"."""
    spans = [range(each.start, each.end) for each in draft.sources.values() if each.start and each.end]
    line = _without(passage).cut(_after_the_name(passage) or passage.values[0].start)
    left = (
        ";" if any(at in span for span in spans) else char
        for char, at in zip(line, line.origins, strict=True)
    )
    for item in _LEFT_OVER.findall("".join(left)):
        is_told = _UNREAD.search(fold(item)) and not any(sentences(fold(item)))
        if re.search(r"[^\W\d]{2}", item) and not is_told:
            draft.skip(item)


def _drop_costs(draft: SheetDraft) -> None:
    """Nobody lists a skill below what they would have untrained, so such a figure is a cost."""
    lowest = min(10, *(draft.values.get(attribute, 10) for attribute in ATTRIBUTES)) - _WORST_DEFAULT
    for skill in SKILLS:
        level, source = draft.values.get(skill, lowest), draft.sources.get(skill)
        words = source.text if source else str(level)
        relative = _RELATIVE_AND_COST.search(fold(words))
        if level < lowest or (relative and level < draft.values.get(relative[1], 0) + int(relative[2])):
            draft.values.pop(skill, None)
            draft.sources.pop(skill, None)
            draft.leave_unread(skill, quote(words))


def _is_stray(passage: Passage, entry: Mention) -> bool:
    """Whether a label merely turns up in a list or among other words."""
    is_announced = re.search("[:=】]", passage.text[entry.start : entry.end])
    return not is_announced and not (passage.section is Section.VALUES and opens_with_a_value(passage.text))


def _note_lone_label(draft: SheetDraft, passage: Passage, entry: Mention, below: str) -> None:
    """Those that most feats rest on are always told of. Others are, if a figure follows."""
    field, text = plain_field(entry.label.field), passage.text[entry.start : entry.end + 20]
    if field in ATTRIBUTES and re.match(r"\w+\s+[^\s:]+(?:\s|$)", text):
        raise FIELDS[field].error("sheet.no_number", text=quote(text)).about(None, passage.place)
    after = re.split("[;、。〈【]|  ", passage.text[entry.end : entry.end + 20])[0]
    if after.startswith(")"):  # the last word of a remark
        return
    ends_the_line = not passage.text[entry.end :].strip() and not opens_with_a_value(below)
    if field in POOLS.values():  # whose slots are empty on a fresh sheet
        ends_the_line &= below[:1].isdigit()
    start = max(0, entry.start - 2) if field == "dr" else entry.start  # 4 DR
    has_a_figure = re.search("[0-9]", passage.text[start : entry.end] + after + below * ends_the_line)
    if field in (*ATTRIBUTES, *POOLS, *SKILLS) or (has_a_figure and not is_a_table_of_limits(after or below)):
        draft.leave_unread(field, quote(passage.as_typed(start, entry.end + len(after)).strip()))


def _is_weight(label: str) -> bool:
    return label.lower() in ("体重", "weight", "weighs", "body weight", "wt")


def _could_be_a_trait(name: str) -> bool:
    main = re.split("[(（]", name)[0]
    return len(main) <= 40 and len(main.split()) <= 5


def _source_of(words: str, line: Traced) -> Source | None:
    """Where the words stand in a line, or the whole line if something was cut from among them."""
    at = line.find(words)
    return line.source(at, at + len(words)) if at >= 0 else line.source()


def _without(passage: Passage, prose: Iterable[range] = ()) -> Traced:
    """What is left to read, as it was typed if folding kept its length."""
    line = passage.raw if len(passage.raw) == len(passage.text) else passage.text
    text = str(line)
    for span in (*(range(entry.start, entry.end) for entry in passage.values), *prose):
        text = text[: span.start] + ";" * len(span) + text[span.stop :]
    return line.overwritten(text)
