"""Every way that one beat can go, found by playing it once for each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import gcd
from typing import NamedTuple

from karada.engine.dice import Check, Damage, Grade
from karada.engine.schedule import Actor, Beat, Body, End


class State(NamedTuple):
    """All that a later beat, or a reader of the odds, can tell about the past."""

    fatigue: int
    damage: int
    dealt: Damage | None = None
    end: End | None = None


class Branches(NamedTuple):
    """Out of `denominator` ways, how many lead to each state, and the seconds lost on them in all."""

    denominator: int
    ways: dict[State, int]
    waits: dict[State, int]


_Answer = tuple[Grade, int]  # a way for a roll to go, and how many of the 216 throws give it


class _Walker(Actor):
    """Follows a script of answers. Past its end it takes the first answer and notes the others."""

    __slots__ = ("asked", "dealt", "forks", "script", "ways")

    def __init__(self, body: Body, state: State) -> None:
        super().__init__(body)
        self.forks: list[tuple[list[Grade], int]] = [([], 1)]
        self.dealt = state.dealt

    def walk(self, beat: Beat, start: State) -> Iterator[State]:
        rule, arguments = beat
        while self.forks:
            self.script, self.ways = self.forks.pop()
            self.fatigue, self.damage, self.dealt, _ = start
            self.asked = self.waited = 0
            end = rule(self, *arguments)
            yield State(self.fatigue, self.damage, self.dealt, end)

    def passes(self, check: Check) -> bool:
        if self.asked == len(self.script):
            self._fork((Grade.SUCCESS, check.passing), (Grade.FAILURE, Check.WAYS - check.passing))
        self.asked += 1
        return self.script[self.asked - 1] is Grade.SUCCESS

    def tries(self, check: Check) -> Grade:
        if self.asked == len(self.script):
            failing = Check.WAYS - check.passing - check.fumbling
            self._fork(
                (Grade.SUCCESS, check.passing), (Grade.FAILURE, failing), (Grade.FUMBLE, check.fumbling)
            )
        self.asked += 1
        return self.script[self.asked - 1]

    def deal(self, dice: Damage | None) -> None:
        self.dealt = dice

    def _fork(self, *answers: _Answer) -> None:
        (first, ways), *others = [answer for answer in answers if answer[1]]
        for grade, other_ways in others:
            self.forks.append(([*self.script, grade], self.ways * other_ways))
        self.script.append(first)
        self.ways *= ways


def branches(beat: Beat, body: Body, start: State, on_path: Callable[[int], None]) -> Branches:
    """`on_path` hears how many rolls each path took, and may raise to call the walk off."""
    walker = _Walker(body, start)
    paths = []
    for state in walker.walk(beat, start):
        on_path(walker.asked)
        paths.append((walker.asked, state, walker.ways, walker.waited))
    most_rolls = max(path[0] for path in paths)
    ways: dict[State, int] = defaultdict(int)
    waits: dict[State, int] = defaultdict(int)
    for rolls, state, path_ways, waited in paths:
        scaled = path_ways * Check.WAYS ** (most_rolls - rolls)
        ways[state] += scaled
        if waited:
            waits[state] += scaled * waited
    common = gcd(*ways.values(), *waits.values())
    return Branches(
        Check.WAYS**most_rolls // common,
        {state: count // common for state, count in ways.items()},
        {state: count // common for state, count in waits.items()},
    )
