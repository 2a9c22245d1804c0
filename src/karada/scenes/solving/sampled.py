"""Estimated odds: many seeded plays, all taken through each turn together.

A try's ending is drawn from its exact odds, or rolled out where even those are too much work.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import accumulate, compress
from random import Random
from typing import TypeVar

from karada.engine.budget import LIMIT, TooMuchWork
from karada.engine.sources import MOST_EVENTS, Seeded
from karada.engine.survey import Solver
from karada.engine.weights import Weights
from karada.scenes.live_attempt import LiveAttempt
from karada.scenes.phases import Phase
from karada.scenes.sample_size import SampleSize
from karada.scenes.scheduler import Scheduler
from karada.scenes.solving.factors import Numbered
from karada.scenes.solving.reading import Reading, Test
from karada.scenes.solving.tries import Effects, TryOdds, planning
from karada.scenes.standing import PARTY, Standing, TryEnd, time_after
from karada.scenes.turns import Seen, Turn

_Drawn = TypeVar("_Drawn", bound=Hashable)
# Tries are solved on a budget of their own, each with a share of what is left of it.
_SOLVING, _SHARE_FOR_A_TRY = LIMIT * 2 / 3, 1 / 10
# The work for each place, in each play and in each case that differs.
_PASSING, _DRAWING = 0.1, 0.5
_CHANGING, _AFFECTING, _LOOKING_UP = 4, 12, 45
_A_NEW_CASE = 50
_ROLLING_A_LEG, _ROLLING_AN_EVENT = 100, 3


class Sampled(Reading):
    """It has a column for each place, with the number of its standing in each play."""

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(scheduler, TryOdds(lambda: self._solver, timed=bool(scheduler.scene.within)))
        self._solver, self._too_long = Solver(in_full=False), set[Turn]()
        later = scheduler.phases[scheduler.phase + 1 :]
        self._size = SampleSize(len(scheduler.unfinished) + sum(len(phase.turns) for phase in later))
        self.step = 0  # that it has got to
        self._random, self._dice = Random(0), Seeded(0)
        self._standings = Numbered[Standing]()
        self._number = self._standings.number
        self._columns = [[self._number(now)] * self.plays for now in scheduler.standings]
        self._drawable = cache(_drawable)

    @property
    def plays(self) -> int:
        return self._size.count

    def _changed(self, column: list[int], into: Callable[[Standing], Standing]) -> list[int]:
        present, at = set(column), self._standings
        later = {
            number: self._number(now) for number in present if (now := into(at[number])) is not at[number]
        }
        self._size.spend(
            _PASSING * len(column) * (1 if later else 1 / 4) + len(present) + _CHANGING * len(later)
        )
        return list(map(later.get, column, column)) if later else column

    def change(self, into: Callable[[int, Standing], Standing]) -> None:
        for place in self.places:
            self._columns[place] = self._changed(self._columns[place], partial(into, place))

    def begin(self, phase: Phase) -> None:
        party = self._columns[PARTY]
        pending = {number: self._standings[number].pending for number in set(party)}
        usual, *others = dict.fromkeys(pending.values())
        unusual = {
            its: list(compress(range(self.plays), [pending[number] is its for number in party]))
            for its in others
        }
        for place in self.places:
            column, begin = self._columns[place], partial(phase.begin, place)
            later = self._columns[place] = self._changed(
                column, partial(begin, party=Standing(pending=usual))
            )[:]
            for its, plays in unusual.items():
                theirs = self._changed(
                    [column[n] for n in plays], partial(begin, party=Standing(pending=its))
                )
                for play, number in zip(plays, theirs, strict=True):
                    later[play] = number

    def play(self, turn: Turn) -> None:
        self.step = turn.steps[0]
        view = cache(lambda place, number: turn.sees(place, self._standings[number]))
        alike, ended = self._alike(turn, view), lru_cache(1024)(partial(_effects, turn))
        for done, (key, plays) in enumerate(alike.items()):
            if plays[0] >= self.plays:  # those plays were given up
                break
            seen = {place: view(place, number) for place, number in zip(turn.places, key, strict=True)}
            if turn.playing(seen):
                ends, drawn = self._draw(turn, seen, plays, done / len(alike))
                views = tuple(seen.items())
                self._undergo(plays, {which: ended(views, ends[which]) for which in set(drawn)}, drawn)
            self._size.spend(_LOOKING_UP * len(key))
            self._size.keep_pace((done + 1) / len(alike))
        self._size.go_on()
        if self.plays < len(self._columns[PARTY]):
            self._columns = [column[: self.plays] for column in self._columns]

    def _alike(
        self, turn: Turn, view: Callable[[int, int], Standing | None]
    ) -> dict[tuple[int, ...], list[int]]:
        """The plays in which it may come to this turn, by how its places stand."""
        plays: Sequence[int] = range(self.plays)
        for place in (turn.behalf, *turn.players[: len(turn.players) == 1]):
            if place is not None:
                column = self._columns[place]
                numbers = column if len(plays) == len(column) else list(map(column.__getitem__, plays))
                is_due = {number: bool(view(place, number)) for number in set(numbers)}
                self._size.spend(_PASSING * len(numbers) + _CHANGING * len(is_due))
                plays = list(compress(plays, map(is_due.__getitem__, numbers)))
        keys = zip(*(map(self._columns[place].__getitem__, plays) for place in turn.places), strict=True)
        alike = defaultdict(list)
        for key, play in zip(keys, plays, strict=True):
            alike[key].append(play)
        self._size.spend(len(plays) * (_DRAWING + _PASSING * len(turn.places)))
        return alike

    def _draw(
        self, turn: Turn, seen: Seen, plays: list[int], share: float
    ) -> tuple[Sequence[TryEnd], Sequence[int]]:
        """How it can end, and which of those it does in each play that is still wanted."""
        if turn not in self._too_long and (ends := self._solved(turn, seen, bisect_left(plays, self.plays))):
            return self._drawn_from(ends, bisect_left(plays, self.plays))
        attempt, rolled, drawn = turn.attempt(seen), Numbered[TryEnd](), []
        self._size.spend(planning(attempt))
        for play in plays:
            if play >= self.plays:
                break
            self._dice.events_left = MOST_EVENTS
            (live := LiveAttempt(attempt)).play(self._dice)
            drawn.append(rolled.number(live.ending()))
            events = MOST_EVENTS - self._dice.events_left
            self._size.spend(_ROLLING_A_LEG * len(attempt.legs) + _ROLLING_AN_EVENT * events)
            self._size.keep_pace(share)
        return rolled, drawn

    def _solved(self, turn: Turn, seen: Seen, plays: int) -> Weights[TryEnd] | None:
        """Once that budget is spent, solving may cost no more than rolling it out would."""
        budget = self._solver.budget
        before, cases = budget.charged, self.tries.cases
        budget.limit = before + max(_ROLLING_A_LEG * plays, (_SOLVING - before) * _SHARE_FOR_A_TRY)
        try:
            return self.tries.ends(turn, seen)
        except TooMuchWork:
            self._too_long.add(turn)
            return None
        finally:
            self._size.spend(
                max(0, budget.charged - max(before, _SOLVING)) + _A_NEW_CASE * (self.tries.cases - cases)
            )

    def _drawn_from(self, row: Weights[_Drawn], count: int) -> tuple[Sequence[_Drawn], list[int]]:
        ways, upto = self._drawable(row)
        return ways, self._random.choices(range(len(ways)), cum_weights=upto, k=count)

    def undergo(self, turn: Turn, effects: Weights[Effects]) -> None:
        ways, drawn = self._drawn_from(effects, self.plays)
        for play, which in enumerate(drawn):
            self._undergo([play], {which: ways[which]}, [which])
        self._size.go_on()

    def _undergo(self, plays: Sequence[int], effects: dict[int, Effects], drawn: Iterable[int]) -> None:
        """In plays where those whom it affects stand alike."""
        bodies, latest, columns = self.scene.bodies, self.scene.latest, self._columns
        later = {
            which: [
                (
                    columns[at],
                    self._number(effect.on(self._standings[columns[at][plays[0]]], bodies[at], latest)),
                )
                for at, effect in each
            ]
            for which, each in effects.items()
        }
        self._size.spend(_AFFECTING * sum(map(len, later.values())))
        for play, which in zip(plays, drawn, strict=False):
            for column, number in later[which]:
                column[play] = number

    def wait_for_the_last(self) -> None:
        *cast, party = self._columns
        present = set().union(*cast)
        clocks = sorted({self._standings[number].clock for number in present})
        ranks = {clock: rank for rank, clock in enumerate(clocks)}  # fractions are slow to compare
        rank = {number: ranks[self._standings[number].clock] for number in present}
        slowest = map(max, zip(*(map(rank.__getitem__, column) for column in cast), strict=True))

        @cache
        def gone_on(number: int, last: int) -> int:
            now = self._standings[number]
            return self._number(now._replace(clock=time_after(now.clock, clocks[last], self.scene.latest)))

        restarted = [
            self._changed(column, lambda now: now._replace(clock=0) if now.clock else now) for column in cast
        ]
        self._columns = [*restarted, list(map(gone_on, party, slowest))]
        self._size.spend(_PASSING * self.plays * len(cast) + _AFFECTING * gone_on.cache_info().currsize)

    def standings(self, place: int) -> dict[Standing, Fraction]:
        counts = Counter(self._columns[place])
        return {self._standings[number]: Fraction(count, self.plays) for number, count in counts.items()}

    def chance(self, test: Test, places: tuple[int, ...]) -> Fraction:
        left: Sequence[int] = range(self.plays)
        party, at = self._columns[PARTY], self._standings
        for place in places:
            cases = list(
                zip(map(self._columns[place].__getitem__, left), map(party.__getitem__, left), strict=True)
            )
            passes = {(own, its): test(place, at[own], at[its].clock) for own, its in set(cases)}
            left = list(compress(left, map(passes.__getitem__, cases)))
        return Fraction(len(left), self.plays)


def _effects(turn: Turn, views: tuple[tuple[int, Standing | None], ...], end: TryEnd) -> Effects:
    return tuple(turn.effects(dict(views), end).items())


def _drawable(row: Weights[_Drawn]) -> tuple[list[_Drawn], list[float]]:
    return list(row.by_key), [upto / row.denominator for upto in accumulate(row.by_key.values())]
