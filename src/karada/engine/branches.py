"""Every way that one beat can go, found by playing it once for each."""

from typing import NamedTuple

from karada.engine.dice import Check, Damage, Grade, Ways
from karada.engine.schedule import Actor, Beat, Body, End


class State(NamedTuple):
    """All that a later beat, or a reader of the odds, can tell about the past."""

    fatigue: int
    damage: int
    dealt: Damage | None = None
    then: End | Beat | None = None  # what the beat returned

    @property
    def end(self) -> End | None:
        return self.then if isinstance(self.then, End) else None


# The state that a path leads to, its chance as a numerator and a denominator, and the seconds lost on it.
Path = tuple[State, int, int, int]


class Walker(Actor):
    """Follows a script of answers. Past its end it takes the first answer, and notes the others for later."""

    __slots__ = ("_asked", "_forks", "_out_of", "_script", "_ways", "dealt", "recovered")

    def __init__(self, body: Body) -> None:
        super().__init__(body)
        self._forks: list[tuple[tuple[Grade, ...], int, int]] = []

    def paths(self, beat: Beat, start: State) -> list[Path]:
        rule, arguments = beat
        paths = []
        self.recovered = False  # if any path does, it goes by how much fatigue there was
        forks = self._forks
        forks[:] = [((), 1, 1)]
        while forks:
            self._script, self._ways, self._out_of = forks.pop()
            self._fatigue, self.damage, self.dealt, _ = start
            self._asked = self.waited = 0
            then = rule(self, *arguments)
            state = tuple.__new__(State, (self._fatigue, self.damage, self.dealt, then))
            paths.append((state, self._ways, self._out_of, self.waited))
        return paths

    def passes(self, check: Check) -> bool:
        return self._answer(check.pass_or_fail) is Grade.SUCCESS

    def tries(self, check: Check) -> Grade:
        return self._answer(check.with_fumbles)

    def recover(self, points: int) -> None:
        self.recovered = True
        super().recover(points)

    def deal(self, dice: Damage | None) -> None:
        self.dealt = dice

    def _answer(self, possible: Ways) -> Grade:
        asked, script = self._asked, self._script
        self._asked = asked + 1
        if asked < len(script):
            return script[asked]
        out_of, (first, first_ways), others = possible
        self._out_of *= out_of
        for grade, ways in others:
            self._forks.append(((*script, grade), self._ways * ways, self._out_of))
        self._script = (*script, first)
        self._ways *= first_ways
        return first
