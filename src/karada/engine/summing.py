"""How a schedule ends, without stepping along it, where all that its beats do is add fatigue.

The order of such beats does not matter, so a thousand of one kind are one power of a polynomial.
That tells nothing of where or when it ended, for which there is `Solution`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from math import lcm
from typing import cast

from karada.engine.branches import Path, State, Walker
from karada.engine.budget import LIMIT, WALKING_A_PATH, Budget, TooMuchWork, reducing, stepping
from karada.engine.finals import Finals
from karada.engine.polynomials import power, product
from karada.engine.schedule import Beat, Body, Schedule

_WORTH_TRYING = LIMIT / 20  # it is spent on top of the question's own budget
_MOST_TICKS = 100_000


class _NotASum(Exception):
    """A beat does more than add fatigue, or it matters which beat empties the pool."""


@dataclass(eq=False, slots=True)
class _Cost:
    """In `ways[k]` of `out_of` ways it adds `least + k` fatigue. In the rest it empties the pool."""

    least: int
    ways: list[int]
    out_of: int
    when_spent: Collection[State] = ()


def summed(schedule: Schedule, body: Body) -> Finals | None:
    """None if the schedule is no such sum, or too large a one."""
    try:
        return _Sum(body).finals(schedule)
    except (_NotASum, TooMuchWork):
        return None


class _Sum:
    def __init__(self, body: Body) -> None:
        self._body = body
        self._room = body.fp - body.fatigue
        self._walker = Walker(body)
        self._budget = Budget()
        self._budget.limit = _WORTH_TRYING
        self._walked: dict[Beat, tuple[list[Path], set[State]]] = {}

    def finals(self, schedule: Schedule) -> Finals:
        if not self._room or not (costs := self._costs(schedule)):
            raise _NotASum
        last = costs.pop()  # the only one that need not end the feat when the pool runs out
        earlier = Counter(costs)
        endings = {state for cost in earlier for state in cost.when_spent}
        if len(endings) > 1 or len(last.when_spent) > 1 or not all(state.end for state in endings):
            raise _NotASum
        before = self._all_of(earlier)
        after = self._plus(before, last)
        lasted = sum(before.ways) * last.out_of
        weights = [(state, after.out_of - lasted) for state in endings]
        weights += [(state, lasted - sum(after.ways)) for state in last.when_spent]
        for fatigue, ways in enumerate(after.ways, self._body.fatigue + after.least):
            weights.append((State(fatigue, self._body.damage), ways))
        return Finals([each for each in weights if each[1]], after.out_of)

    def _costs(self, schedule: Schedule) -> list[_Cost]:
        """Each tick's cost, up to the first tick that nobody reaches."""
        known: dict[Beat, _Cost] = {}
        costs: list[_Cost] = []
        least = 0
        for _, beat in islice(schedule.ticks(), _MOST_TICKS):
            costs.append(cost := known.get(beat) or known.setdefault(beat, self._cost(beat)))
            if least >= self._room:
                break
            least += cost.least
        if len(costs) == _MOST_TICKS:
            raise _NotASum
        return costs

    def _all_of(self, counts: Mapping[_Cost, int]) -> _Cost:
        total = _Cost(sum(cost.least * count for cost, count in counts.items()), [1], 1)
        if (terms := self._room - total.least) <= 0:
            return _Cost(total.least, [], 1)
        alike: dict[tuple[int, ...], int] = defaultdict(int)  # costs that differ only in their least
        for cost, count in counts.items():
            alike[cost.out_of, *cost.ways] += count
        for (out_of, *ways), count in alike.items():
            bits = (out_of - 1).bit_length()
            length = min(terms, count * len(ways))
            self._budget.charge(stepping(1, length * len(ways), count * bits, bits))
            total = self._plus(total, _Cost(0, power(ways, count, terms), out_of**count))
        return total

    def _plus(self, first: _Cost, second: _Cost) -> _Cost:
        bits = first.out_of.bit_length(), second.out_of.bit_length()
        work = stepping(1, len(first.ways) * len(second.ways), *bits)
        self._budget.charge(work, reserve=reducing(len(first.ways), sum(bits)))
        least = first.least + second.least
        ways = product(first.ways, second.ways, self._room - least)
        return _Cost(least, ways, first.out_of * second.out_of)

    def _cost(self, first: Beat) -> _Cost:
        """Follow a beat, and those that it hands on to, until they are done or the pool would be."""
        pending, done = [(first, 0, 1, 1)], []
        when_spent: set[State] = set()
        while pending:
            beat, points, ways, out_of = pending.pop()
            paths, spent = self._walked.get(beat) or self._walk(beat)
            when_spent |= spent
            self._budget.charge(WALKING_A_PATH + reducing(1, out_of.bit_length()))
            for (more, _, _, then), its_ways, its_out_of, _ in paths:
                if points + more < self._room:
                    chance = points + more, ways * its_ways, out_of * its_out_of
                    if then:
                        pending.append((cast(Beat, then), *chance))
                    else:
                        done.append(chance)
        if not done:
            return _Cost(self._room, [], 1, when_spent)
        least, common = min(done)[0], lcm(*[out_of for _, _, out_of in done])
        totals = [0] * (max(done)[0] - least + 1)
        for points, ways, out_of in done:
            totals[points - least] += ways * (common // out_of)
        return _Cost(least, totals, common, when_spent)

    def _walk(self, beat: Beat) -> tuple[list[Path], set[State]]:
        """A beat's paths for someone fresh, and the states that it leaves those in whom it spends."""
        pool, damage = self._body.fp, self._body.damage
        paths = self._paths(beat, 0)
        most = 0
        for state, _, _, _ in paths:
            if state.fatigue == pool or state.damage != damage or state.dealt or state.end:
                raise _NotASum
            most = max(most, state.fatigue)
        spent = {
            state
            for fatigue in range(pool - most, pool)
            for state, _, _, _ in self._paths(beat, fatigue)
            if state.fatigue == pool
        }
        if any(state.then and not state.end for state in spent):
            raise _NotASum
        self._walked[beat] = paths, spent
        return paths, spent

    def _paths(self, beat: Beat, fatigue: int) -> list[Path]:
        paths = self._walker.paths(beat, State(fatigue, self._body.damage))
        if self._walker.recovered:
            raise _NotASum
        self._budget.charge(WALKING_A_PATH * len(paths))
        return paths
