"""Gathers one character's values from any reader, and notes what was assumed or skipped."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from karada.books.book import Book
from karada.books.scope import Scope
from karada.books.shelf import BOOKS, USUAL_BOOK
from karada.books.stats import FIELDS, LEVEL, OVERLOADED, SKILLS
from karada.books.terms import BASIC_MOVE
from karada.books.traits import HIGHEST_LEVELS, MOST_TRAITS
from karada.characters.character import Character, largest_pool
from karada.inputs.declare import given_inputs
from karada.inputs.kinds import LARGEST_SCORE, NAME, WEIGHT_OR_NONE, Whole
from karada.inputs.quantities import NUMBER, UNITS, Converted
from karada.sheets.editions import IN_POUNDS, book_known_by, unloaded_move
from karada.sheets.labels import ATTRIBUTES, LOAD_OR_LEVEL, LOADED_MOVE, LOADS, MINOR_SCORES, POOLS, Label
from karada.sheets.near_misses import likely_meanings
from karada.sheets.titles import name_in
from karada.sheets.trait_names import known_trait, listed_traits
from karada.words.errors import KaradaError
from karada.words.names import fold, match
from karada.words.phrase import Phrase, Text, quote

_MOST_SKIPPED = 12
_MOST_GUESSED = 200
_BLANK = frozenset({"", "-", "--", "ー", "なし", "無し", "未習得", "未修得", "n/a", "none", "×"})
_YES = frozenset({"yes", "y", "true", "1", "on", "はい", "あり", "有", "有り", "○", "◯", "〇", "✓", "✔"})
_NO = frozenset({"no", "n", "false", "0", "off", "いいえ", "無"})
_CURRENT = Whole(-(10**9), 10**9)
_SCORE = re.compile(
    r"(?:(?:lv|level|レベル)\.?\s*)?([+-]?[0-9][0-9,]*(?:\.[0-9]+)?)\s*(?:レベル|lv|点)?"
    r"\s*(?:/\s*([0-9]+))?\s*(?:\[[^\]]*\]|\([^)]*\))?"
)
# A pool's second figure, in words: 8 of 11, 8(最大11), 11 (current 8).
OTHER_FIGURE = re.compile(
    r"\s*(?:(?:(?:out )?of|\(\s*(?:最大値?|max(?:imum)?\.?))[\s:]*(?P<most>[0-9]+)"
    r"|\(\s*(?:現在値?|残り|current(?:ly)?|cur\.?|now)[\s:]*(?P<left>-?[0-9]+))(?:\s*\))?"
)
_MOVE_SUM = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,6})?)\s?\+\s?([0-9]{1,6}(?:\.[0-9]{1,6})?)")
KG_ASSUMED = Phrase("note.kg_assumed")


class Sheet(NamedTuple):
    character: Character
    source: str
    notes: list[Text]
    unread: Mapping[str, str] = {}  # for each value that it seems to give but was not read, the heading
    given: frozenset[str] = frozenset()  # the fields that the sheet itself stated
    former_name: str | None = None  # as earlier releases stored it, if that differs
    title: str = ""  # the name as it was written, with its notes
    book: str = USUAL_BOOK  # that it was written for

    def notes_in(self, book: Book) -> list[Text]:
        """What is assumed for a value that the sheet leaves out is the book's to say."""
        scope = Scope(book, self.character)
        return [_assumed(scope, self.given) if _lists_assumed(note) else note for note in self.notes]


def _lists_assumed(note: Text) -> bool:
    return isinstance(note, Phrase) and note.key == "note.assumed"


def _assumed(scope: Scope, given: Collection[str]) -> Phrase:
    who = scope.who
    assumed: dict[str, object] = {name: getattr(who, name) for name in ATTRIBUTES if name not in given}
    assumed |= {name: value for name, value in derived_figures(scope).items() if getattr(who, name) is None}
    if who.load is None and who.encumbrance is None:
        assumed["load"] = WEIGHT_OR_NONE.show(Fraction(0))
    listed = [Phrase("note.value", label=FIELDS[name].label, value=value) for name, value in assumed.items()]
    return Phrase("note.assumed", values=listed)


def derived_figures(scope: Scope) -> dict[str, int]:
    """Those that follow from the attributes unless they are given."""
    return {"fp": scope.body.fp, "hp": scope.body.hp, "move": scope.whole(BASIC_MOVE)}


def is_blank(cell: str) -> bool:
    return len(cell) < 50 and fold(cell).strip() in _BLANK


class Draft:
    def __init__(self, source: str) -> None:
        self.source = source
        self.values: dict[str, Any] = {}
        self.notes: list[Text] = []
        self.title = ""
        self.book = USUAL_BOOK  # that it was written for
        self.former_name = ""
        self._second: dict[str, int] = {}  # an attribute's second figure, as in HT 14/54
        self._traits: dict[str, int] = {}
        self._current: dict[str, int] = {}
        self._typed_fatigue = False  # a person may mean the pool by that word
        self._skipped: dict[str, None] = {}
        self._unread: dict[str, str] = {}

    @property
    def is_character(self) -> bool:
        """Other games share some of these labels, so a name, a pool or a Move proves nothing."""
        return not self.values.keys().isdisjoint((*ATTRIBUTES, *SKILLS, "load", "encumbrance"))

    def absorb(self, other: "Draft") -> None:
        self.values = other.values | self.values
        self._current = other._current | self._current
        self._second = other._second | self._second
        self._traits = other._traits | self._traits
        self.notes += other.notes

    def skip(self, label: str) -> None:
        self._skipped[quote(label.strip())] = None
        if self.book == USUAL_BOOK:
            self.book = book_known_by(label) or USUAL_BOOK

    def leave_unread(self, field: str, heading: str) -> None:
        """A value that is known for what it is, and still is not taken."""
        self._unread[field] = heading

    def has_skipped(self, *labels: str) -> bool:
        return not self._skipped.keys().isdisjoint(labels)

    def set(self, field: str, given: object, place: Text) -> None:
        """A value in the form that `Character` takes."""
        # A loaded_move is read as a move, and a max_hp as hit points.
        declared = FIELDS.get(field) or FIELDS[field.rpartition("_")[2]]
        try:
            value = declared.read(given)
            if self.values.setdefault(field, value) != value:
                first, second = (declared.kind.show(each) for each in (self.values[field], value))
                raise declared.error("sheet.conflict", first=first, second=second)
        except KaradaError as error:
            raise error.about(None, place) from None

    def set_pool(self, pool: str, most: object, current: object, place: Text) -> None:
        if most is not None:
            self.set(pool, most, place)
        try:
            if current is not None:
                self._current[pool] = _CURRENT.read(current)
        except KaradaError as error:
            raise error.about(None, FIELDS[pool].label).about(None, place) from None

    def add_trait(self, name: str, level: object, place: Text) -> None:
        """A trait as a sheet words it, with its level or None. Nothing about it refuses the sheet."""
        known = known_trait(name)
        figure = re.match(r"\+?([0-9]{1,9})", fold(str(level)).strip())
        highest = HIGHEST_LEVELS.get(known or "", LARGEST_SCORE)
        levels = min(int(figure[1]), highest) if figure and highest > 1 else 1
        if known and levels:
            before = self._traits.get(known, 0)
            self._traits[known] = min(
                highest, before + levels if known == "lifting-st" else max(before, levels)
            )
        elif known:
            self.notes.append(Phrase("note.no_value", label=quote(name), place=place))
        elif name := NAME.read(name[: NAME.longest]):
            if len(self._traits) < MOST_TRAITS - len(HIGHEST_LEVELS):
                self._traits.setdefault(name, max(1, levels))
            else:
                self.skip(name)

    def set_title(self, title: str, place: Text, labelled: bool = True) -> None:
        self.title = NAME.read(title[: NAME.longest])
        self.set("name", name_in(title, labelled), place)

    def put(self, label: Label, typed: str, place: Text) -> None:
        """A value as a person wrote it, in a cell or after a label."""
        text = fold(typed).strip()
        if label.field == "name":
            if typed.strip():
                self.set_title(typed.strip(), place)
        elif is_blank(text) or (label.loose and not re.match(rf"(?:{NUMBER})(?![0-9]*d)", text)):
            return
        elif label.field == "traits":
            for name, level in listed_traits(typed[: MOST_TRAITS * NAME.longest]):
                self.add_trait(name, level, place)
        elif label.field == "metal_armor" and text in _YES | _NO:
            self.values["metal_armor"] = text in _YES
        elif label.field in (*MINOR_SCORES, "metal_armor"):
            self._put_minor(label.field, typed.strip(), text, place)
        elif label.field in LOADS:
            self._put_load(label, text, place)
        else:
            self._put_score(label.field, typed.strip(), text, place)

    def _put_minor(self, field: str, typed: str, text: str, place: Text) -> None:
        found = re.match(r"\+?([0-9]{1,6})(?:\.0+)?(?![0-9a-z?]|[.,+-][0-9])\s*([/,]\s*[0-9])?", text)
        if found and field in MINOR_SCORES and int(found[1]) <= LARGEST_SCORE:
            first = self.values.setdefault(field, int(found[1]))
            if found[2] or first != int(found[1]):
                both = quote(typed) if found[2] else f"{first}/{found[1]}"
                self.notes.append(Phrase("note.first_of_two", value=both, first=first))
        elif field not in self.values:
            name = field.removeprefix("extra_")
            self.notes.append(Phrase("note.no_value", label=FIELDS[name].label, place=place))
            self.leave_unread(name, quote(typed))

    def _put_score(self, field: str, typed: str, text: str, place: Text) -> None:
        self._typed_fatigue |= field == "fatigue"
        if field in POOLS and len(text) < 50 and (other := OTHER_FIGURE.search(text)):
            plain = text[: other.start()]
            self.set_pool(field, other["most"] or plain, other["left"] or plain, place)
            return
        if field in ("move", LOADED_MOVE) and (terms := _MOVE_SUM.fullmatch(text)):
            move = int(Fraction(terms[1]) + Fraction(terms[2]))
            self.notes.append(Phrase("note.move_sum", value=text, move=move))
            self.set("move", move, place)
            return
        found = _SCORE.fullmatch(text) if len(text) < 50 else None
        if not found and re.fullmatch(r"(?:[0-9]+\s|\([0-9]+\))\s*[0-9]+(?:レベル)?", text):
            raise KaradaError("sheet.two_numbers", value=quote(typed)).about(None, place)
        if not found:
            self.set(field, typed, place)
            return
        first, second = found.groups()
        if field.startswith("current_"):
            self.set_pool(field.removeprefix("current_"), second, first, place)
            return
        if field == LOADED_MOVE and second and first.isdigit() and int(first) > int(second):
            field = "move"  # unloaded, then loaded
        if field == "fatigue" and second and float(first.replace(",", "")) <= int(second):
            self.notes.append(Phrase("note.fatigue_left", left=first, most=second))
            field = "fp"
        if field in POOLS and second and float(first.replace(",", "")) <= int(second):
            self.set_pool(field, second, first, place)
            return
        if second and field in ATTRIBUTES:
            self._second[field] = int(second)
        if second and field != "ht":
            self.notes.append(Phrase("note.first_of_two", value=typed, first=first))
        if field in ("move", LOADED_MOVE) and re.fullmatch(r"[0-9]+\.[0-9]*[1-9]0*", first):
            self.notes.append(Phrase("note.move_rounded", value=first))
            first = first.partition(".")[0]
        self.set(field, first, place)

    def _put_load(self, label: Label, text: str, place: Text) -> None:
        """A weight, a level, or one with the other in brackets: 12kg(軽荷), Light (1)."""
        main, *remarks = [part.strip() for part in re.split(r"[()\[\]]", text) if part.strip()] or [text]
        if match(main, LEVEL.choice.keys):
            self.set("encumbrance", main, place)
            main = next((part for part in remarks if re.fullmatch(rf"(?:{NUMBER})\s*[^\s0-9.]+", part)), "")
            if not main:
                return
        unit = next((part for part in remarks if part in UNITS["weight"]), label.unit)
        if pair := re.fullmatch(rf"({NUMBER})\s*/\s*(?:{NUMBER})\s*([^\s0-9.]*)", main):
            self.notes.append(Phrase("note.first_of_two", value=main, first=pair[1]))
            main, unit = pair[1], pair[2] or unit
        if re.fullmatch(NUMBER, main):
            if unit:
                main += unit
            elif label.field == "encumbrance":
                self.set("encumbrance", main, place)
                return
            elif label.field == LOAD_OR_LEVEL and re.fullmatch(f"[1-{OVERLOADED}]", main):
                raise KaradaError("sheet.load_or_level", value=main).about(None, place)
            elif main != "0":
                self.notes.append(KG_ASSUMED)
        self.set(
            "encumbrance" if label.field == "encumbrance" and not main[0].isdigit() else "load", main, place
        )

    def set_fourth_edition_load(self, pounds: Fraction, place: Text) -> None:
        self.set("load", Converted(pounds / 2).given_as(f"{float(pounds):g} lb"), place)
        self.book = IN_POUNDS

    def set_best(self, skill: str, level: int, place: Text) -> None:
        """A skill that a generator may list twice."""
        self.set(skill, max(level, self.values.pop(skill, level)), place)

    def finish(self, unnamed: str) -> Sheet:
        self._settle_two_figures()
        self._settle_fatigue()
        self._settle_bare_load()
        values = dict(self.values)
        if not values.get("name"):
            values["name"] = quote(unnamed)
            self.notes.append(Phrase("note.name_assumed", name=values["name"]))
        for pool in POOLS:
            if f"max_{pool}" in values:  # beside a maximum, the plain figure is what is left
                if pool in values:
                    self._current.setdefault(pool, values[pool])
                values[pool] = values.pop(f"max_{pool}")
        loaded_move = values.pop(LOADED_MOVE, None)
        stated_level = values.get("encumbrance")
        if "load" in values:
            values.pop("encumbrance", None)
        fatigue = values.pop("fatigue", 0)
        extras = {pool: values.pop(f"extra_{pool}", 0) for pool in POOLS}
        if self._traits:
            values["traits"] = [values.get("traits", ()), self._traits]
        who = self._with_extras(Character(**values), extras)
        who = self._with_wear(who, fatigue)
        level = self._scope(who).load_level
        if loaded_move is not None and who.move is None:
            who = self._with_unloaded_move(who, loaded_move, level if stated_level is None else stated_level)
        if stated_level not in (None, level):
            self.notes.append(Phrase("note.weight_wins", level=LEVEL.show(level)))
        self._note_gaps(who)
        former = self.former_name or self.title or who.name
        return Sheet(
            who,
            self.source,
            self.notes,
            self._likely_unread(who),
            self._given(who),
            former if former != who.name else None,
            self.title,
            self.book,
        )

    def _scope(self, who: Character) -> Scope:
        return Scope(BOOKS[self.book], who)

    def _settle_bare_load(self) -> None:
        if BOOKS[self.book].units.is_imperial and KG_ASSUMED in self.notes and "load" in self.values:
            self.notes[self.notes.index(KG_ASSUMED)] = Phrase("note.lb_assumed")
            self.set_fourth_edition_load(self.values.pop("load"), FIELDS["load"].label)

    def _settle_two_figures(self) -> None:
        """HT 14/54 is HT and hit points, unless the sheet is of a character with two forms."""
        values, second = self.values, self._second
        two_forms = bool(second.keys() - {"ht"})
        if "ht" in second:
            ht, hp = values["ht"], second["ht"]
            is_hp = not two_forms or hp - ht == values.get("extra_hp")
            if is_hp and hp <= LARGEST_SCORE and values.setdefault("hp", hp) == hp:
                self.notes.append(Phrase("note.ht_and_hp", value=f"{ht}/{hp}", ht=ht, hp=hp))
                return
            self.notes.append(Phrase("note.first_of_two", value=f"{ht}/{hp}", first=ht))
        for pool, attribute in (("fp", "st"), ("hp", "ht")) if two_forms else ():
            extra, first = values.pop(f"extra_{pool}", 0), values.get(attribute)
            if extra and pool not in values:
                self.notes.append(Phrase("note.extra_of_other_form", label=FIELDS[pool].label))
            both = (self._current.get(pool), values.get(pool))
            if first and both == (first, second.get(attribute, first) + extra) and both[1] != first:
                self.notes.append(Phrase("note.first_of_two", value=f"{first}/{both[1]}", first=first))
                values[pool] = self._current.pop(pool)

    def _settle_fatigue(self) -> None:
        """3rd-edition sheets call the pool Fatigue."""
        values = self.values
        least = min(values.get(name, 10) for name in ("st", "ht"))
        is_open = values.keys().isdisjoint(("fp", "max_fp"))
        if self._typed_fatigue and is_open and values.get("fatigue", 0) >= max(1, least):
            values["fp"] = values.pop("fatigue")
            self.notes.append(Phrase("note.fatigue_is_pool", value=values["fp"]))

    def _given(self, who: Character) -> frozenset[str]:
        stated = {field for field, value in self.values.items() if field in FIELDS and value != ""}
        stated |= {field.name for field, _ in given_inputs(who) if field.name != "name"}
        stated |= {POOLS[pool] for pool in self._current}
        return frozenset(stated - {"encumbrance"} if "load" in stated else stated)

    def _with_extras(self, who: Character, extras: Mapping[str, int]) -> Character:
        """Extra points add to a derived pool. A stated one has them already."""
        for pool, extra in extras.items():
            if extra and getattr(who, pool) is None:
                total = min(LARGEST_SCORE, derived_figures(self._scope(who))[pool] + extra)
                who = who.but(**{pool: total})
                self.notes.append(
                    Phrase("note.extra_added", label=FIELDS[pool].label, extra=extra, total=total)
                )
        return who

    def _likely_unread(self, who: Character) -> dict[str, str]:
        given = {*self.values, *(field.name for field, _ in given_inputs(who))}
        given |= {"load"} if "encumbrance" in given else set()
        found = likely_meanings(tuple(self._skipped)[:_MOST_GUESSED]) | self._unread
        return {field: heading for field, heading in found.items() if field not in given}

    def _with_wear(self, who: Character, fatigue: int) -> Character:
        body, most = self._scope(who).body, largest_pool(who)
        fatigue = self._gone("fp", body.fp, fatigue)
        if fatigue > most:
            self.notes.append(Phrase("note.fatigue_capped", fatigue=fatigue, pool=most))
        return who.but(fatigue=min(fatigue, most), damage=self._gone("hp", body.hp, who.damage))

    def _gone(self, pool: str, size: int, stated: int) -> int:
        """A sheet may say what is left of a pool, what is gone from it, or both."""
        if pool not in self._current:
            return stated
        gone = max(stated, size - self._current[pool])
        if stated and stated != size - self._current[pool]:
            self.notes.append(Phrase("note.worse_of_two", label=FIELDS[POOLS[pool]].label, value=gone))
        return gone

    def _with_unloaded_move(self, who: Character, loaded: int, level: int) -> Character:
        move = unloaded_move(self._scope(who), loaded, level)
        if move is None:
            self.skip(f"Move {loaded}")
        elif level:
            self.notes.append(Phrase("note.move_unloaded", loaded=loaded, level=level, move=move))
        return who.but(move=move)

    def _note_gaps(self, who: Character) -> None:
        if (assumed := _assumed(self._scope(who), self.values)).values["values"]:
            self.notes.append(assumed)
        skipped = list(self._skipped)
        if skipped:
            more = ["..."] if len(skipped) > _MOST_SKIPPED else []
            self.notes.append(Phrase("note.skipped", labels=skipped[:_MOST_SKIPPED] + more))
