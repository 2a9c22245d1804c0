"""Every trail that a route can leave, as a small graph. Of the body, it keeps only what tells on the trail.

States that have the same future are one *kind*, so damage that slows no one costs nothing from here on.
"""

from collections import defaultdict
from math import lcm, prod
from typing import NamedTuple

from karada.engine.budget import SORTING_A_WAY, Budget
from karada.engine.chain import Chain
from karada.engine.rows import advance
from karada.engine.survey import Group, Survey
from karada.engine.trail import Trail
from karada.words.numbers import Exact, ratio

Row = tuple[tuple[int, int, int], ...]  # which way, as what kind, and what the weight is multiplied by


class Branch(NamedTuple):
    """So far at the fork's speed, and then standing for so long. With nothing `onward`, for good."""

    metres: Exact
    seconds: Exact = 0
    onward: "Fork | None" = None


class Fork:
    """A place to set off from. Each kind has a row, and its ways to the very end add up to `out_of`."""

    __slots__ = ("out_of", "rows", "speed", "ways")

    def __init__(self, speed: Exact, ways: list[Branch], rows: list[Row], out_of: int) -> None:
        self.speed, self.ways, self.rows, self.out_of = speed, ways, rows, out_of


FINISH = Fork(0, [], [], 1)
_Kinds = dict[int, int]  # by state


def after(trail: Trail, then: list[Fork] | None) -> list[Fork]:
    """A trail that has been left already, and then these forks or else nothing more."""
    onward, until, earlier = then[0] if then else None, trail.seconds, []
    for move in reversed(trail.moves):
        onward = _certain(move.speed, Branch(move.end - move.start, until - move.arrival, onward))
        earlier.append(onward)
        until = move.seconds
    return [_certain(0, Branch(0, until, onward)), *reversed(earlier), *(then or ())]


def _certain(speed: Exact, way: Branch) -> Fork:
    return Fork(speed, [way], [((0, 0, 1),)], way.onward.out_of if way.onward else 1)


def most_trails(forks: list[Fork]) -> int:
    """As if every kind could go every way."""
    trails: dict[Fork | None, int] = {None: 1}
    for fork in reversed(forks):
        trails[fork] = sum([trails[way.onward] for way in fork.ways]) or 1
    return trails[forks[0]]


def forks_of(survey: Survey, budget: Budget) -> list[Fork]:
    """Each before those that it leads to. The first has one kind."""
    forks: list[Fork] = []
    entries: dict[Group, tuple[Fork, _Kinds]] = {}
    for group in reversed(survey.groups):
        if group.leg == survey.legs:
            entries[group] = FINISH, dict.fromkeys(group.live, 0)
        else:
            forking = _Forking(group, survey.chain, entries)
            entries[group] = forking.fork(budget)
            forks += [*forking.slips.values(), entries[group][0]]
    return [*reversed(forks), FINISH]


class _Forking:
    """Works out one group's fork, from those of the groups that it leads to."""

    def __init__(self, group: Group, chain: Chain, entries: dict[Group, tuple[Fork, _Kinds]]) -> None:
        self._group, self._chain = group, chain
        self._ways: dict[Branch, int] = {}
        self.slips: dict[Exact, Fork] = {}  # for those who end further on than where they rolled
        self._scale = prod(step.scale for _, step in group.stages)
        self._later = lcm(*{entries[onward][0].out_of for onward, _ in group.exits.values()})
        self._exits: dict[int, tuple[int, int, int]] = {}
        self._endings: dict[tuple[int, int], int] = {}
        ways: dict[tuple[Group, Exact], int] = {}
        for number, (onward, clean) in group.exits.items():
            (fork, kinds), waited = entries[onward], chain.waited(number)
            if (onward, waited) not in ways:
                ways[onward, waited] = self._way(group.left_at, waited, fork)
            self._exits[number] = ways[onward, waited], kinds[clean], self._later // fork.out_of

    def fork(self, budget: Budget) -> tuple[Fork, _Kinds]:
        distinct: dict[Row, int] = {}
        kinds = {
            number: distinct.setdefault(self._row(number, budget), len(distinct))
            for number in self._group.live
        }
        return Fork(self._group.speed, list(self._ways), list(distinct), self._scale * self._later), kinds

    def _row(self, number: int, budget: Budget) -> Row:
        row: dict[tuple[int, int], int] = defaultdict(int)
        live, left, pushed = {number: 1}, self._scale * self._later, 0
        for at, step in self._group.stages:
            live, left = advance(live, step), left // step.scale
            for ended in step.endings & live.keys():
                row[self._ending(at, ended), 0] += live.pop(ended) * left
            pushed += len(live)
            if not live:
                break
        for state, weight in live.items():
            way, kind, factor = self._exits[state]
            row[way, kind] += weight * factor
        # The survey has booked one state's way through the group.
        budget.charge(SORTING_A_WAY * (len(row) + pushed * (len(self._group.live) > 1)))
        return tuple([(way, kind, weight) for (way, kind), weight in sorted(row.items())])

    def _ending(self, at: int, number: int) -> int:
        if (at, number) not in self._endings:
            if further := self._chain.ends[number].further:
                slip = self.slips.setdefault(further, _certain(self._group.speed, Branch(further)))
                self._endings[at, number] = self._way(at, self._chain.waited(number), slip)
            else:
                self._endings[at, number] = self._way(at, 0, None)
        return self._endings[at, number]

    def _way(self, at: int, waited: Exact, onward: Fork | None) -> int:
        length = ratio(at, self._group.stretch.ruler.ticks)
        way = Branch(length, waited, onward) if self._group.speed else Branch(0, length + waited, onward)
        return self._ways.setdefault(way, len(self._ways))
