"""The exact odds of a chase. The runners roll independently, so each is solved alone for their trails.

A pursuer makes the catch at the first place that they reach before the quarry has left it. Places and times
are scaled to whole numbers here, since every trail of the quarry's is held against every pursuer's.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm, prod
from typing import NamedTuple

from karada.engine.budget import Budget, reducing
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.engine.survey import Surveyor
from karada.engine.trail import Move, Trail
from karada.engine.weights import Weights
from karada.records import record
from karada.scenes.attempt import Attempt
from karada.scenes.chase import Pursuit
from karada.scenes.chase_rolled import Chasing, trail_of
from karada.scenes.going import Going
from karada.scenes.solved import solution_of_the_rest
from karada.words.numbers import Exact, ratio

_Trails = Weights[tuple[Trail, bool]]
_HOLDING_A_LINE_TO_A_TRAIL = 3


@record()
class ChaseOdds:
    """`caught_at_m` is the chance of a catch at each point, in metres from where the quarry starts."""

    pursuit: Pursuit
    outcomes: dict[str, Fraction]
    caught_at_m: dict[Fraction, Fraction]
    attempts: tuple[Attempt, ...]  # with any changes that were made at a pause


class _Stride(NamedTuple):
    """A move, on which one is at the place x at the time `offset + pace * x`."""

    start: int
    end: int
    offset: int
    pace: int


class _Line:
    """The pursuer's trails that have been the same so far, and now set off at one time and speed."""

    def __init__(self, stride: _Stride) -> None:
        self.start, _, self.offset, self.pace = stride
        self.leaving: dict[int, int] = defaultdict(int)  # the weight that stops or turns off at each place
        self.branches: dict[tuple[int, int, int], _Line] = {}
        self._ends: list[int] = []
        self._reaching: list[int] = []

    def reaching(self, place: Exact) -> int:
        if not self._ends:
            self._ends = sorted(self.leaving)
            self._reaching = [*accumulate((self.leaving[end] for end in self._ends[::-1]), initial=0)][::-1]
        return self._reaching[bisect_left(self._ends, place)]

    def first_catch(self, quarry: Sequence[_Stride], finish: int | None) -> Exact | None:
        """For someone who stayed on this line for good."""
        for start, end, offset, pace in quarry:
            start = max(start, self.start)
            if start < end:
                late, gaining = self.offset - offset, pace - self.pace
                if late <= gaining * start:
                    return start
                if late < gaining * end:
                    return ratio(late, gaining)
        last = quarry[-1].end if quarry else 0
        in_time = finish is None or self.offset + self.pace * last < finish
        return last if in_time and last >= self.start else None


class _Scale:
    def __init__(self, trails: Iterable[Trail], lead: Exact) -> None:
        trails = list(trails)
        moves = {move for trail in trails for move in trail.moves}
        self.metre = lcm(lead.denominator, *{move.end.denominator for move in moves})
        times = {move.seconds for move in moves} | {trail.seconds for trail in trails}
        paces = {Fraction(1, speed * self.metre) for speed in {move.speed for move in moves}}
        self.second = lcm(*{each.denominator for each in times | paces})
        self._strides: dict[tuple[Move, Exact], _Stride] = {}

    def stride(self, move: Move, behind: Exact) -> _Stride:
        if not (stride := self._strides.get((move, behind))):
            start, end = int((move.start - behind) * self.metre), int((move.end - behind) * self.metre)
            pace = self.second // (move.speed * self.metre)
            offset = int(move.seconds * self.second) - pace * start
            stride = self._strides[move, behind] = _Stride(start, end, offset, pace)
        return stride


def solve_chase(pursuit: Pursuit, surveyor: Surveyor) -> ChaseOdds:
    return _solve(pursuit, [Going(attempt, Trail()) for attempt in pursuit.attempts], surveyor)


def solve_rest_of_chase(chasing: Chasing, surveyor: Surveyor) -> ChaseOdds:
    return _solve(chasing.pursuit, chasing.runners, surveyor)


def _solve(pursuit: Pursuit, runners: Sequence[Going], surveyor: Surveyor) -> ChaseOdds:
    lead, budget = pursuit.chase.lead, surveyor.budget
    solutions = [
        None if runner.roller.outcome else solution_of_the_rest(runner, surveyor) for runner in runners
    ]
    budget.charge(
        reducing(4 * (solutions[0].endings if solutions[0] else 1), sum(s.bits for s in solutions if s))
    )
    quarry, *pursuers = (
        solution.trails()
        if solution
        else Weights({(trail_of(runner), runner.roller.outcome is Outcome.SUCCESS): 1}, 1)
        for runner, solution in zip(runners, solutions, strict=True)
    )
    scale = _Scale((trail for each in (quarry, *pursuers) for trail, _ in each.by_key), lead)
    trees = [_tree(each, scale, lead, len(quarry.by_key), budget) for each in pursuers]
    all_ways = prod(each.denominator for each in pursuers)
    outcomes = dict.fromkeys((ChaseOutcome.CAUGHT, ChaseOutcome.ESCAPED, ChaseOutcome.STALEMATE), 0)
    catches: dict[Exact, int] = defaultdict(int)
    for (trail, finishes), weight in quarry.by_key.items():
        strides = [scale.stride(move, 0) for move in trail.moves]
        finish = int(trail.seconds * scale.second) if finishes else None
        short = [each.denominator for each in pursuers]  # for each, the weight that has made no catch yet
        uncaught = all_ways
        each_catch = [
            (place, n, ways)
            for n, tree in enumerate(trees)
            for place, ways in _catches(tree, strides, finish)
        ]
        for place, pursuer, ways in sorted(each_catch):
            short[pursuer] -= ways
            before, uncaught = uncaught, prod(short)
            if before != uncaught:
                catches[place] += weight * (before - uncaught)
        outcomes[ChaseOutcome.ESCAPED if finishes else ChaseOutcome.STALEMATE] += weight * uncaught
    outcomes[ChaseOutcome.CAUGHT] = sum(catches.values())
    out_of = quarry.denominator * all_ways
    return ChaseOdds(
        pursuit,
        {name: Fraction(ways, out_of) for name, ways in outcomes.items() if ways},
        {Fraction(place, scale.metre): Fraction(ways, out_of) for place, ways in sorted(catches.items())},
        tuple(runner.attempt for runner in runners),
    )


def _tree(trails: _Trails, scale: _Scale, lead: Exact, held_against: int, budget: Budget) -> list[_Line]:
    roots: dict[tuple[int, int, int], _Line] = {}
    lines = 0
    for (trail, _), weight in trails.by_key.items():
        branches = roots
        for move in trail.moves:
            stride = scale.stride(move, lead)
            if not (line := branches.get(key := (stride.start, stride.offset, stride.pace))):
                line = branches[key] = _Line(stride)
                lines += 1
            line.leaving[stride.end] += weight
            branches = line.branches
    budget.charge(_HOLDING_A_LINE_TO_A_TRAIL * lines * held_against)
    return list(roots.values())


def _catches(
    roots: list[_Line], quarry: Sequence[_Stride], finish: int | None
) -> Iterable[tuple[Exact, int]]:
    """Where one pursuer catches a quarry who leaves this trail, each place with its weight."""
    found: dict[Exact, int] = defaultdict(int)
    pending = roots[:]
    while pending:
        line = pending.pop()
        if finish is not None and line.offset + line.pace * line.start >= finish:
            continue
        place = line.first_catch(quarry, finish)
        if place is not None and (ways := line.reaching(place)):
            found[place] += ways
        pending += (branch for branch in line.branches.values() if place is None or branch.start < place)
    return found.items()
