"""A chase's estimated odds, where its trails are too many to hold against each other: some are drawn."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import inf
from random import Random

from karada.engine.budget import LIMIT, Budget
from karada.engine.forks import FINISH, Fork
from karada.engine.paths import Grid
from karada.scenes import sample_size
from karada.words.numbers import Exact

_WORK = LIMIT / 2
_DRAWING, _COMPARING = 1.3, 0.5  # for each stretch

# As far as a place, at x at the time `offset + pace * x`, and the last moment at its end.
_Stretch = tuple[int, int, int, float]
_Way = tuple[int, int, int, Fork | None, int]  # length, pace, time stood, and onward as what kind


class SampledMeetings:
    """`caught` is by the place of the first catch. All are counts of `out_of` seeded plays."""

    def __init__(self, quarries: Sequence[Fork], pursuers: Sequence[Fork], grid: Grid, lead: int) -> None:
        self._grid, self._random, self._ways = grid, Random(0).random, cache(self._ways_from)
        self._caught = Counter[Exact]()
        self.each_caught = [0] * len(quarries)
        self.escaped = self.stalemate = self.out_of = 0
        budget = Budget(limit=inf)
        while self.out_of < sample_size.MOST and (budget.charged < _WORK or self.out_of < sample_size.FEWEST):
            ahead = [self._trail(fork, 0) for fork in quarries]
            behind = [self._trail(fork, -lead) for fork in pursuers]
            self._play(ahead, behind)
            fleeing, chasing = sum(map(len, ahead)), sum(map(len, behind))
            compared = fleeing * len(behind) + chasing * len(ahead)
            budget.charge(_DRAWING * (fleeing + chasing) + _COMPARING * compared)

    @property
    def caught(self) -> list[tuple[Fraction, int]]:
        return [(Fraction(place), plays) for place, plays in sorted(self._caught.items())]

    def _play(self, ahead: list[list[_Stretch]], behind: list[list[_Stretch]]) -> None:
        self.out_of += 1
        catches = []
        for number, quarry in enumerate(ahead):
            if places := [place for pursuer in behind if (place := _level(quarry, pursuer)) is not None]:
                self.each_caught[number] += 1
                catches += places
        if catches:
            self._caught[min(catches)] += 1
        elif all(quarry[-1][-1] < inf for quarry in ahead):
            self.escaped += 1
        else:
            self.stalemate += 1

    def _ways_from(self, fork: Fork, kind: int) -> tuple[list[_Way], list[float]]:
        """With the chance of each, or of one before it. The last is left out, being all the rest."""
        grid, ways, weights = self._grid, [], []
        for way, becomes, factor in fork.rows[kind]:
            metres, seconds, onward = fork.ways[way]
            ways.append((grid.place(metres), grid.pace(fork.speed), grid.time(seconds), onward, becomes))
            weights.append(factor * (onward.out_of if onward else 1))
        return ways, [upto / fork.out_of for upto in accumulate(weights[:-1])]

    def _trail(self, first: Fork, place: int) -> list[_Stretch]:
        trail: list[_Stretch] = []
        fork: Fork | None = first
        offset = its_pace = time = kind = 0
        while fork and fork is not FINISH:
            ways, upto = self._ways(fork, kind)
            length, pace, stood, fork, kind = ways[bisect_right(upto, self._random())]
            if length:
                trail.append((place, offset, its_pace, time))
                offset, its_pace = time - pace * place, pace
            place, time = place + length, time + pace * length + stood
        # A tie at the finish is the quarry's.
        return [*trail, (place, offset, its_pace, time - 1 if fork else inf)]


def _level(quarry: list[_Stretch], pursuer: list[_Stretch]) -> Exact | None:
    """The first place that the pursuer reaches before the quarry has left it."""
    behind = iter(pursuer)
    its_end, its_offset, its_pace, _ = next(behind)
    for end, offset, pace, leaves in quarry:
        while True:
            place = min(end, its_end)
            arrives, was_there = its_offset + its_pace * place, offset + pace * place
            if place >= 0 and arrives <= (leaves if place == end else was_there):
                return Fraction(its_offset - offset, pace - its_pace) if arrives < was_there else place
            if place == end:
                break
            if not (later := next(behind, None)):
                return None
            its_end, its_offset, its_pace, _ = later
    return None
