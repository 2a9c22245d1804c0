"""Every way that one beat can go, found by playing it once for each."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from math import gcd
from typing import Any, TypeVar

from karada.engine.actor import Actor, Beat, Body, State
from karada.engine.budget import WALKING_A_PATH, Budget, reducing
from karada.engine.dice import Damage, Dice, ways_to_roll
from karada.words.numbers import Exact

_Answer = TypeVar("_Answer", bound=Hashable)
# The state that a path leads to, its chance as a numerator and a denominator, and the seconds lost on it.
Path = tuple[State, int, int, Exact]


@lru_cache(maxsize=256)
def _answers(roll: Dice, reading: Callable[[Any, int], Any]) -> tuple[int, list[tuple[Any, int]]]:
    """Out of how many ways, in lowest terms, and the ways to each answer."""
    ways: Counter[Any] = Counter()
    for total, count in ways_to_roll(roll.dice).items():
        ways[reading(roll, total)] += count
    common = gcd(*ways.values())
    return ways.total() // common, [(answer, count // common) for answer, count in ways.items()]


class Walker(Actor):
    """Follows a script of answers. Past its end it takes the first answer, and notes the others for later.

    It also notes how much less or more fatigue at the start would have made no difference to any path.
    """

    __slots__ = ("_asked", "_budget", "_dealt", "_forks", "_out_of", "_script", "_ways", "less", "more")

    def __init__(self, body: Body, budget: Budget) -> None:
        super().__init__(body, State())
        self._budget = budget
        self._forks: list[tuple[tuple[Any, ...], int, int]] = []

    def paths(self, beat: Beat, start: State) -> list[Path]:
        rule, arguments = beat
        paths: list[Path] = []
        self.less: float = start.fatigue
        self.more: float = self.body.fp - start.fatigue
        forks = self._forks = [((), 1, 1)]
        while forks:
            self._script, self._ways, self._out_of = forks.pop()
            self._fatigue, self.damage, self.tally, self._dealt, waited, _ = start
            self._asked = self.waited = 0
            then = rule(self, *arguments)
            state = tuple.__new__(State, (self._fatigue, self.damage, self.tally, self._dealt, waited, then))
            paths.append((state, self._ways, self._out_of, self.waited))
        self._budget.charge(WALKING_A_PATH * len(paths))
        return paths

    def has_spent(self, points: float) -> bool:
        short = points - self._fatigue
        if short > 0:
            self.more = min(self.more, short - 1)
            return False
        self.less = min(self.less, -short)
        return True

    @property
    def fatigue(self) -> int:
        self.less = self.more = 0
        return self._fatigue

    def deal(self, dice: Damage) -> None:
        self._dealt = dice

    def _roll(self, roll: Dice, reading: Callable[[Any, int], _Answer]) -> _Answer:
        if self.made:
            roll, total, _ = self.made.pop()
            return reading(roll, total)
        asked, script = self._asked, self._script
        self._asked = asked + 1
        if asked < len(script):
            answer: _Answer = script[asked]
            return answer
        if roll.dice > 3:  # so that thousands of dice are refused before they are counted
            self._budget.charge(0, reserve=reducing(5 * roll.dice, 2.6 * roll.dice))
        out_of, ((answer, ways), *others) = _answers(roll, reading)
        self._out_of *= out_of
        for other, its_ways in others:
            self._forks.append(((*script, other), self._ways * its_ways, self._out_of))
        self._script = (*script, answer)
        self._ways *= ways
        return answer
