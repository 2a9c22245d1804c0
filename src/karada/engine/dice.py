"""Success rolls and damage dice."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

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
    # The coefficients of (1 + x + ... + x^5)^count by J. C. P. Miller's recurrence, in linear time.
    ways = [1]
    for k in range(1, 5 * count + 1):
        ways.append(sum(((count + 1) * j - k) * ways[k - j] for j in range(1, min(k, 5) + 1)) // k)
    return dict(enumerate(ways, start=count))


class Term(NamedTuple):
    """One part of a target's sum."""

    label: Text
    value: int
    times: int = 1


class _Chances(NamedTuple):
    grades: dict[int, Grade]
    passing: int
    fumbling: int


@lru_cache(maxsize=256)
def _chances(target: int, lucky: bool) -> _Chances:
    ways = ways_to_roll(3)
    grades = {total: grade(total, target, lucky) for total in ways}
    return _Chances(
        grades,
        passing=sum(ways[total] for total in ways if grades[total] in PASSING),
        fumbling=sum(ways[total] for total in ways if grades[total] is Grade.FUMBLE),
    )


class Check:
    """A success roll. Checks with the same chances are equal, however they are explained."""

    __slots__ = ("_identity", "fumbling", "grades", "name", "passing", "target", "terms")
    WAYS = 6**3

    def __init__(self, name: Text, terms: tuple[Term, ...], lucky: bool) -> None:
        self.name = name
        self.terms = terms
        self.target = sum(term.value * term.times for term in terms)
        self.grades, self.passing, self.fumbling = _chances(self.target, lucky)
        self._identity = (self.target, lucky)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Check) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


class Damage(NamedTuple):
    """Dice plus adds, never below zero."""

    dice: int
    adds: int

    def of(self, total: int) -> int:
        return max(0, total + self.adds)

    def __str__(self) -> str:
        return f"{self.dice}D{self.adds:+}" if self.adds else f"{self.dice}D"
