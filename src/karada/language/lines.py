"""Reads a feat and its values from one line, in either language and in any order after the feat."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from karada.books.stats import SKILLS
from karada.feats import Activity
from karada.inputs.declare import Input, inputs_of
from karada.inputs.kinds import SCORE, Chance, Flag, Measure
from karada.inputs.quantities import SPEED_WORDS, UNITS
from karada.language.vocabulary import JAPANESE, Meaning, Opening, openings, vocabulary
from karada.words.errors import KaradaError
from karada.words.names import fold, squash, suggestion, unknown
from karada.words.phrase import Phrase, quote

LONGEST_LINE = 1000

_UNIT_NAMES = sorted(
    {"%", "パーセント", *(name for units in UNITS.values() for name in units)}, key=len, reverse=True
)
_UNIT = "(?:" + "|".join(name + ("(?![a-z])" if name.isascii() else "") for name in _UNIT_NAMES) + ")"
_DIGITS = r"(?:[0-9](?:[0-9]|[.,](?=[0-9]))*|\.[0-9]+)"
_PER = "(?:" + "|".join(SPEED_WORDS) + ")"
_AMOUNT = re.compile(
    rf"(?:{_PER}\s*)?(?P<sign>[+-]\s*)?{_DIGITS}(?P<unit>\s*{_UNIT}(?:\s*/\s*(?:{_DIGITS})?(?:{_UNIT}|時)|{_PER})?)?"
)
_BARE_NUMBER = re.compile(rf"[\s:=]*[0-9]++(?![.,][0-9]|\s*{_UNIT})")
_GAP = re.compile(r"(?:[\s,、。;・?!〈〉<>【】()「」]|--(?=[^\s0-9-]))*")
_BEFORE_VALUE = re.compile(r"[\s〉>】]*(?:[:=]\s*)?(?:(?:lv\.?|レベル)\s*)?")
_LOAD_LEVEL = re.compile(rf"(?<=荷重)[\s:=]*(?:[1-5](?![0-9.,]|\s*{_UNIT})|[無軽並重超])")
_SIGNED = re.compile(r"[-+ー][0-9]")
_LEVEL_IN_BRACKETS = re.compile(r"[-ー_][0-9]+[〉>】]")
_UNKNOWN = re.compile(r"[^\s0-9,、:=]+|\S+")


class Line(NamedTuple):
    activity: type[Activity]
    values: dict[str, Any]  # as typed, by input name
    lang: str


class NoFeat(KaradaError):
    """The line does not begin with a feat."""


def without_comment(typed: str) -> str:
    if len(typed) > LONGEST_LINE:
        raise KaradaError("value.too_long", value=quote(typed), most=LONGEST_LINE)
    return fold(typed).partition("#")[0].strip()


def language_of(typed: str) -> str:
    """That of the first word, which a line starts with unless it is wrong."""
    line = fold(typed[:LONGEST_LINE]).partition("#")[0].strip()
    return "ja" if JAPANESE.search(line) and not re.match("[a-z]", line) else "en"


def has_measure(typed: str) -> bool:
    """Whether a number with a unit comes early, as it does in a mistyped feat and seldom in chatter."""
    start = " ".join(without_comment(typed).split()[:4])
    return any(amount["unit"] for amount in _AMOUNT.finditer(start))


def read_line(typed: str, activities: Iterable[type[Activity]], others: Iterable[Input[Any]]) -> Line:
    """`others` are the inputs that may be given besides the activity's own."""
    line, activities, others = without_comment(typed), tuple(activities), tuple(others)
    words, meanings = openings(activities)
    first = words.at(line, 0)
    if not first:
        word = (_UNKNOWN.match(line) or [""])[0]
        error = unknown(word, words.spellings, [Phrase(f"feat.{each.name}") for each in activities])
        raise NoFeat(error.problem.key, **error.problem.values)
    errors = []
    for opening in meanings[squash(first[0])]:  # 背負う is a lift, unless a distance makes it a haul
        try:
            return Line(
                opening.activity, _Reader(line, first.end(), opening, others).read(), language_of(typed)
            )
        except KaradaError as error:
            errors.append(error)
    raise errors[-1]


def read_values(typed: str, inputs: Iterable[Input[Any]]) -> dict[str, Any]:
    """A line that names no feat."""
    return _Reader(without_comment(typed), 0, None, tuple(inputs)).read()


class _Reader:
    def __init__(
        self, line: str, start: int, opening: Opening | None, others: tuple[Input[Any], ...]
    ) -> None:
        declared: type = opening.activity if opening else object
        self._line, self._at = line, start
        self._opening = opening
        self._own = tuple(inputs_of(declared).values())
        self._others = {field.name: field for field in others}
        self._words, self._meanings = vocabulary((*self._own, *others))
        self._values: dict[str, Any] = {}
        self._unlabelled: list[str] = []

    def read(self) -> dict[str, Any]:
        start = self._at
        if self._opening and self._opening.meaning:
            self._take(self._opening.meaning)
        self._skip_repeated_feat()
        while self._skip(_GAP) < len(self._line):
            if word := self._words.at(self._line, self._at):
                self._at = word.end()
                self._take(self._likeliest(self._meanings[squash(word[0])]))
            elif amount := self._amount():
                self._take_unlabelled(amount)
            elif not self._skip_repeated_feat():
                raise self._unknown_word(runs_on=self._at == start)
        self._place_unlabelled()
        return self._values

    def _skip(self, pattern: re.Pattern[str]) -> int:
        found = pattern.match(self._line, self._at)
        assert found
        self._at = found.end()
        return self._at

    def _skip_repeated_feat(self) -> bool:
        """絶壁を登る and "cliff climb" name the feat twice."""
        if not self._opening:
            return False
        words, meanings = openings((self._opening.activity,))
        start = self._at + self._line.startswith("を", self._at)
        found = words.at(self._line, start)
        if found and meanings[squash(found[0])][0].meaning is None and not self._words.at(self._line, start):
            self._at = found.end()
            return True
        return False

    def _amount(self) -> re.Match[str] | None:
        amount = _AMOUNT.match(self._line, self._at)
        if amount:
            self._at = amount.end()
        return amount

    def _likeliest(self, meanings: list[Meaning]) -> Meaning:
        """ "running" is a skill before a bare number, and otherwise a kind of jump."""
        labels = [meaning for meaning in meanings if meaning.choice is None]
        choices = [meaning for meaning in meanings if meaning.choice is not None]
        if labels and choices:
            return (labels if _BARE_NUMBER.match(self._line, self._at) else choices)[0]
        return meanings[0]

    def _take(self, meaning: Meaning) -> None:
        field = meaning.field
        if field.name == "load" and _LOAD_LEVEL.match(self._line, self._at):
            raise field.error("line.load_or_level")
        if meaning.choice is not None:
            self._set(field, meaning.choice)
        elif isinstance(field.kind, Flag):
            self._set(field, True)
        else:
            self._skip(_BEFORE_VALUE)
            self._set(field, self._value_of(field))

    def _value_of(self, field: Input[Any]) -> str:
        if field.choices and (word := self._words.at(self._line, self._at)):
            self._at = word.end()
            return word[0]
        if field.kind is SCORE:
            self._refuse_arithmetic(field)
        if amount := self._amount():
            if field.kind is SCORE and field.name not in SKILLS and _SIGNED.match(self._line, self._at):
                raise field.error("line.sign_ambiguous")  # ST12+2
            self._at += len("レベル") * self._line.startswith("レベル", self._at)
            return self._with_smaller_units(amount)
        word = _UNKNOWN.match(self._line, self._at)
        if word is None or self._words.at(self._line, self._at):
            raise field.error("line.needs_value")
        self._at = word.end()
        return word[0]  # for the input to refuse in its own words

    def _refuse_arithmetic(self, field: Input[Any]) -> None:
        """A sheet's 〈水泳-13〉 is a level. Outside brackets, 水泳-2 or ST+2 may as well be a modifier."""
        if _LEVEL_IN_BRACKETS.match(self._line, self._at):
            self._at += 1
        elif _SIGNED.match(self._line, self._at):
            raise field.error("line.sign_ambiguous")

    def _with_smaller_units(self, amount: re.Match[str]) -> str:
        """1分30秒 is one value, but 4kg10m is two."""
        more = _AMOUNT.match(self._line, self._at)
        if amount["unit"] and more and more["unit"] and not more["sign"]:
            units = {amount["unit"].strip(), more["unit"].strip()}
            if (
                len(units) == 2
                and "キロ" not in units
                and any(units <= names.keys() for names in UNITS.values())
            ):
                self._at = more.end()
                return amount[0] + self._with_smaller_units(more)
        return amount[0]

    def _take_unlabelled(self, amount: re.Match[str]) -> None:
        chance = next((field for field in self._others.values() if isinstance(field.kind, Chance)), None)
        if amount["sign"] and not amount["unit"] and "modifier" in self._others:
            self._set(self._others["modifier"], amount[0])
        elif chance and amount[0].endswith(("%", "パーセント")):
            self._set(chance, amount[0])
        else:
            self._unlabelled.append(self._with_smaller_units(amount))

    def _place_unlabelled(self) -> None:
        """Each goes to the first free place that its unit fits. Those with no unit go last, in order."""
        for text in sorted(self._unlabelled, key=lambda text: text[-1].isdigit()):
            free = [
                f
                for f in self._own
                if f.positional and isinstance(f.kind, Measure) and f.name not in self._values
            ]
            if not free:
                raise KaradaError("line.stray_value", value=quote(text))
            unit = re.sub(r".*[0-9]\s*", "", text)
            self._set(next((field for field in free if unit in UNITS[field.kind.name]), free[0]), text)

    def _set(self, field: Input[Any], typed: object) -> None:
        value = field.read(typed)
        if field.name == "modifier":  # -2 for the dark and -2 for the rain
            self._values[field.name] = field.read(value + self._values.get(field.name, 0))
        elif self._values.setdefault(field.name, value) != value:
            raise field.error("line.twice")

    def _unknown_word(self, runs_on: bool) -> KaradaError:
        """If it runs on from the first word, as in 木曜日, that word was no feat after all."""
        word = (_UNKNOWN.match(self._line, self._at) or [""])[0]
        if not self._opening:
            return unknown(word, self._words.spellings, [field.label for field in self._others.values()])
        feat = Phrase(f"feat.{self._opening.activity.name}")
        return (NoFeat if runs_on else KaradaError)(
            "line.unknown_word", word=quote(word), feat=feat, hint=suggestion(word, self._words.spellings)
        )
