"""Success rolls and damage dice."""

from enum import StrEnum
from functools import lru_cache
from math import gcd
from typing import Any, NamedTuple, NoReturn

from karada.engine.polynomials import power
from karada.words.phrase import Text


class Grade(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


PASSING = frozenset({Grade.CRITICAL, Grade.SUCCESS})
ALWAYS_FAILS = 17


def grade(total: int, target: int, lucky: bool = True) -> Grade:
    """Grade 3d6 as BCDice's GURPS bot does. Unless `lucky`, a 3 or 4 must also meet the target."""
    if (total <= 4 and (lucky or total <= target)) or total <= min(6, target - 10):
        return Grade.CRITICAL
    if total == 18 or (total == ALWAYS_FAILS and target <= 15) or total >= target + 10:
        return Grade.FUMBLE
    if total == ALWAYS_FAILS or total > target:
        return Grade.FAILURE
    return Grade.SUCCESS


@lru_cache(maxsize=64)
def ways_to_roll(count: int) -> dict[int, int]:
    """In how many ways `count` dice make each total."""
    return dict(enumerate(power([1] * 6, count, 6 * count + 1), start=count))


class Roll(dict[str, int | str]):
    """One success roll, with the same keys as in JSON, which are attributes too. Equal rolls are shared."""

    __slots__ = ()

    @property
    def target(self) -> int:
        return int(self["target"])

    @property
    def total(self) -> int:
        return int(self["total"])

    @property
    def grade(self) -> str:
        return str(self["grade"])

    def __reduce__(self) -> tuple[type, tuple[dict[str, int | str]]]:
        return Roll, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a roll cannot be changed: copy it with dict(roll)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


class Term(NamedTuple):
    """One part of a target's sum."""

    label: Text
    value: int
    times: int = 1


# Out of how many ways, then one grade that can come up with its ways, then the others with theirs.
Ways = tuple[int, tuple[Grade, int], list[tuple[Grade, int]]]


def _in_lowest_terms(ways: dict[Grade, int]) -> Ways:
    common = gcd(*ways.values())
    first, *others = [(grade, count // common) for grade, count in ways.items() if count]
    return sum(ways.values()) // common, first, others


@lru_cache(maxsize=256)
def _chances(target: int, lucky: bool) -> tuple[dict[int, Grade], int, dict[int, Roll], Ways, Ways]:
    grades, ways = {}, dict.fromkeys(Grade, 0)
    for total, count in ways_to_roll(3).items():
        grades[total] = grade(total, target, lucky)
        ways[grades[total]] += count
    ways[Grade.SUCCESS] += ways.pop(Grade.CRITICAL)
    failing = ways[Grade.FAILURE] + ways[Grade.FUMBLE]
    return (
        grades,
        max((total for total in grades if grades[total] in PASSING), default=0),
        {total: Roll(target=target, total=total, grade=str(grades[total])) for total in grades},
        _in_lowest_terms({Grade.SUCCESS: ways[Grade.SUCCESS], Grade.FAILURE: failing}),
        _in_lowest_terms(ways),
    )


class Check:
    """A success roll. Checks with the same chances are equal, however they are explained."""

    __slots__ = (
        "_identity",
        "grades",
        "highest_pass",
        "name",
        "pass_or_fail",
        "rolls",
        "target",
        "terms",
        "with_fumbles",
    )

    def __init__(self, name: Text, terms: tuple[Term, ...], lucky: bool) -> None:
        self.name = name
        self.terms = terms
        self.target = sum([value * times for _, value, times in terms])
        chances = _chances(self.target, lucky)
        self.grades, self.highest_pass, self.rolls, self.pass_or_fail, self.with_fumbles = chances
        self._identity = 2 * self.target + lucky

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Check) and self._identity == other._identity

    def __hash__(self) -> int:
        return self._identity


class Damage(NamedTuple):
    """Dice plus adds, never below zero."""

    dice: int
    adds: int

    def of(self, total: int) -> int:
        return max(0, total + self.adds)

    def __str__(self) -> str:
        return f"{self.dice}D{self.adds:+}" if self.adds else f"{self.dice}D"
