"""The kinds of value that only some feats take, and the way in which any value names a member."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from karada.engine.dice import Damage
from karada.inputs.declare import Filled, Input, given_inputs, inputs_of
from karada.inputs.kinds import NAME, SCORE, Choice, Kind
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.names import fold, match, spellings, squash
from karada.words.phrase import Joined, Phrase, Text, quote

T = TypeVar("T")
MOST_DICE = 100
MOST_TIMES = 100
MOST_HELPERS = 20
DAMAGE_TYPE = (
    r"\s*[(/]?(?:(?P<multiplying>cut(?:ting)?|imp(?:aling)?|pi(?:\+\+?|-)(?![0-9])|切り|刺し)"
    r"|cr(?:ush(?:ing)?)?|burn(?:ing)?|tox(?:ic)?|cor(?:rosion)?|pi(?:ercing)?|叩き|焼き)(?![a-z])\)?"
)
GONE = -1  # for the id of a member who has left


ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per", "dodge")
SKILLS = ("running", "swimming", "jumping", "climbing", "throwing", "acrobatics", "hiking", "lifting")
NAMED_SKILLS = (
    "stealth", "boating", "driving", "knot-tying", "riding", "escape", "skiing", "skating", "first-aid",
    "seamanship", "lockpicking", "traps", "shadowing", "leadership", "navigation", "forced-entry",
    "survival", "tracking", "search", "observation",
)  # fmt: skip
SKILL_KEYS = {name: f"input.{name}" for name in SKILLS} | {name: f"skill.{name}" for name in NAMED_SKILLS}


def _is_a_number(given: object) -> bool:
    return not isinstance(given, str) or bool(re.fullmatch(r"[-+\s0-9.,]*", fold(given)))


class Basis(Kind[str | int]):
    """What a check is rolled on: an attribute, a skill or a bare number."""

    name = "basis"
    keys = {name: f"input.{name}" for name in ATTRIBUTES} | SKILL_KEYS

    def read(self, given: object) -> str | int:
        """A name that Karada does not know is kept, since a sheet may know it."""
        if _is_a_number(given):
            return SCORE.read(given)
        name = NAME.read(given).strip("〈〉<>《》【】 ")
        if not name:
            raise self.unreadable(given)
        return match(name, self.keys) or name

    def show(self, value: str | int) -> Text:
        return Phrase(self.keys[str(value)]) if value in self.keys else str(value)


class Other(NamedTuple):
    """Someone whom a value names. `member` is their id in a campaign, once the name has been looked up.

    An opponent's or a victim's `score` is fixed before the feat begins.
    """

    name: str
    score: int | None = None
    member: int = 0
    who: Any = None  # a helper's or a passenger's `Character`, which a scene gives them when a try begins

    @property
    def shown(self) -> Text:
        if not self.name:
            return Phrase("other.left_out" if self == LEFT_OUT else "other.them")
        return Phrase("scene.left", name=self.name) if self.member == GONE else self.name


THEM = Other("")  # whoever a way is played for
LEFT_OUT = Other("", member=GONE - 1)  # in the place of a belayer, so that `retries` still makes sense
Find = Callable[[Input[Any], Other], Sequence[Other]]


class Naming(Kind[T]):
    """A kind whose values can name members. Whatever looks them up, lists or renames them goes through it."""

    @abstractmethod
    def with_members(self, value: T, field: Input[Any], find: Find) -> T:
        """The value, with those whom `find` gives in the place of each whom it names."""


def with_members(given: Filled, find: Find) -> dict[str, Any]:
    return {
        field.name: field.kind.with_members(value, field, find) if isinstance(field.kind, Naming) else value
        for field, value in given
    }


def named_in(given: Filled) -> list[tuple[Input[Any], Other]]:
    named = []

    def noted(field: Input[Any], other: Other) -> list[Other]:
        named.append((field, other))
        return [other]

    with_members(given, noted)
    return named


def others_in(feat: object) -> list[tuple[Input[Any], Other]]:
    declared: type = type(feat)
    if all(getattr(feat, field.name) == field.default for field in _naming(declared)):
        return []
    return named_in(given_inputs(feat))


@cache
def _naming(declared: type) -> list[Input[Any]]:
    return [field for field in inputs_of(declared).values() if isinstance(field.kind, Naming)]


class ScoreOrOther(Naming[int | Other]):
    name = "someone"

    def read(self, given: object) -> int | Other:
        match given:
            case Other():
                return given
            case (str(name), int() | None as score, int(member)):
                return Other(name and NAME.read(name), score, member)
        return SCORE.read(given) if _is_a_number(given) else Other(NAME.read(given))

    def with_members(self, value: int | Other, field: Input[Any], find: Find) -> int | Other:
        if isinstance(value, int):
            return value
        found, *more = find(field, value)
        if more:
            raise field.error("other.only_one")
        return found

    def write(self, value: int | Other) -> str:
        return value.name if isinstance(value, Other) else str(value)

    def store(self, value: int | Other) -> object:
        return value[:3] if isinstance(value, Other) else value

    def show(self, value: int | Other) -> Text:
        return value.shown if isinstance(value, Other) else str(value)


class Someone(Naming[Other | None]):
    """A name, "them", or in a program a `Character`. Whoever is not found gives way to `left_out`."""

    name = "person"

    def __init__(self, left_out: Other | None = None) -> None:
        self._left_out = left_out

    def read(self, given: Any) -> Other:
        match given:
            case Other():
                return given
            case (str(name), None, int(member)):
                return Other(name and NAME.read(name), None, member)
            case str() if name := NAME.read(given):
                return THEM if squash(name) in map(squash, spellings("other.them")) else Other(name)
        if hasattr(given, "members"):  # a `Character`, which is a layer above
            return Other(given.name or "?", who=given)
        raise self.unreadable(given)

    def with_members(self, value: Other | None, field: Input[Any], find: Find) -> Other | None:
        found = find(field, value) if value and value != LEFT_OUT else []
        if found[1:]:
            raise field.error("other.only_one")
        return found[0] if found else self._left_out

    def write(self, value: Other | None) -> str:
        return "them" if value == THEM else value.name if value else ""

    def store(self, value: Other | None) -> object:
        return value and value[:3]

    def show(self, value: Other | None) -> Text:
        return value.shown if value else ""


class Hand(NamedTuple):
    """A helper, and what they roll if it is not the usual thing."""

    other: Other
    what: str | int | None = None


class Hands(Naming[tuple[Hand, ...]]):
    """Each is NAME or NAME:WHAT. In a program it may be a `Character`, alone or paired with WHAT."""

    name = "helpers"
    _someone, _basis = Someone(), Basis()

    def read(self, given: Any) -> tuple[Hand, ...]:
        is_one = isinstance(given, Other | Hand) or not isinstance(given, list | tuple)
        hands: list[Hand] = []
        for each in [given] if is_one else given:
            if isinstance(each, str):
                hands += [self._typed(part) for part in re.split("[,、，]", each) if part.strip()]
            elif isinstance(each, list | tuple) and len(each) == 2:
                hands.append(self._hand(*each))
            else:
                hands.append(self._hand(each, None))
        if len(hands) > MOST_HELPERS:
            raise KaradaError("help.too_many", most=MOST_HELPERS)
        return tuple(hands)

    def _typed(self, text: str) -> Hand:
        name, *what = re.split("[:：]", text, maxsplit=1)
        return self._hand(name, what[0].strip() if what else None)

    def _hand(self, who: object, what: object) -> Hand:
        return Hand(self._someone.read(who), None if what in (None, "") else self._basis.read(what))

    def with_members(self, value: tuple[Hand, ...], field: Input[Any], find: Find) -> tuple[Hand, ...]:
        return tuple(Hand(each, what) for other, what in value for each in find(field, other))

    def write(self, value: tuple[Hand, ...]) -> str:
        return ",".join(
            self._someone.write(who) + ("" if what is None else f":{what}") for who, what in value
        )

    def store(self, value: tuple[Hand, ...]) -> object:
        return [[other[:3], what] for other, what in value]

    def show(self, value: tuple[Hand, ...]) -> Text:
        shown = [
            who.shown if what is None else Phrase("help.on", name=who.shown, what=self._basis.show(what))
            for who, what in value
        ]
        return Joined([shown])


def is_faced(field: Input[Any]) -> bool:
    """An opponent or a victim only lends a score. A helper or a passenger takes part."""
    return isinstance(field.kind, ScoreOrOther)


def score_of(someone: int | Other) -> int:
    if isinstance(someone, int):
        return someone
    if someone.score is None:
        raise KaradaError("other.needs_party", name=someone.name)
    return someone.score


def name_of(someone: int | Other, role: Phrase) -> Text:
    return Joined([role, someone.name]) if isinstance(someone, Other) else role


class DamageDice(Kind[Damage]):
    """3, 2d, 1d+2 or 2dx3, with any type of damage that wounds point for point, as in 1d-1 cr."""

    name = "dice"
    pattern = r"([0-9]{0,9})\s*d6?(?:\s*[x×*]\s*([0-9]{1,9}))?(?:\s*([+-])\s*([0-9]{1,4}))?|([0-9]{1,4})点?"

    def read(self, given: object) -> Damage:
        typed = fold(str(given)) if isinstance(given, str | Damage | int) else ""
        found = re.fullmatch(f"(?:{self.pattern})(?:{DAMAGE_TYPE})?", typed.strip())
        if not found:
            raise self.unreadable(given)
        if found["multiplying"]:
            raise KaradaError("value.damage_type", value=quote(given))
        if found[5]:
            return Damage(0, int(found[5]))
        dice, times = int(found[1] or 1), int(found[2] or 1)
        if not 1 <= dice <= MOST_DICE:
            raise KaradaError("value.dice_count", value=quote(given), most=MOST_DICE)
        if not 1 <= times <= MOST_TIMES:
            raise KaradaError("value.dice_times", value=quote(given), most=MOST_TIMES)
        return Damage(dice, int(found[3] + found[4]) if found[3] else 0, times=times)


class Implied(str):
    """The pace that a word such as "sprint" stands for. A book that has no paces passes over it."""


class Pace(Choice):
    """With a question mark, it is `Implied`."""

    def read(self, given: object) -> str:
        if isinstance(given, Implied):
            return given
        if isinstance(given, str) and given.endswith("?"):
            return Implied(super().read(given[:-1]))
        return super().read(given)

    def store(self, value: str) -> object:
        return f"{value}?" if isinstance(value, Implied) else value
