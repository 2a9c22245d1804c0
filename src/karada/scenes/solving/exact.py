"""Exact odds, held as a sum of terms, each a product of one factor for each character.

A term is split only where one character's result changes another's try, and terms that then differ in
just one factor are joined again. So a cast who never meet stay one term, however many they are.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import compress
from math import lcm, prod
from operator import call

from karada.engine.budget import HANDLING_A_TERM, READING_A_STANDING, WEIGHING_A_STANDING, Budget
from karada.engine.outcomes import Outcome
from karada.engine.weights import Weights
from karada.scenes.phases import Phase
from karada.scenes.scheduler import Scheduler
from karada.scenes.solving.factors import Factors, Numbered, Scaled
from karada.scenes.solving.reading import Reading, Test
from karada.scenes.solving.tries import Effects, TryOdds
from karada.scenes.standing import PARTY, Effect, Standing, time_after
from karada.scenes.turns import Turn
from karada.words.numbers import Exact

_Term = tuple[int, ...]  # a factor's number for each place, and then the party's
_Views = tuple[tuple[int, Standing | None], ...]  # what a turn has seen of some places
_Piece = tuple[_Term, Fraction, _Views]
_View = Callable[[_Views, Standing], Standing | None]


def _with(term: _Term, place: int, factor: int) -> _Term:
    changed = list(term)
    changed[place] = factor
    return tuple(changed)


class Factored(Reading):
    def __init__(self, scheduler: Scheduler, tries: TryOdds, budget: Budget) -> None:
        super().__init__(scheduler, tries)
        self._budget, self._factors = budget, Factors(budget)
        factors = self._factors
        first = (factors.number({factors.standings.number(now): 1}) for now in scheduler.standings)
        self._terms = {tuple(factor for factor, _ in first): Fraction(1)}
        self._affecting = cache(lambda place, effect: factors.changing(partial(self._on, place, effect)))

    def change(self, into: Callable[[int, Standing], Standing]) -> None:
        changes = [self._factors.changing(partial(into, place)) for place in self.places]
        self._keep(self._product(map(call, changes, term), share) for term, share in self._terms.items())
        self._join(self.places)

    def _ended(self, phase: Phase, place: int, now: Standing) -> Standing:
        """With a clock, it is read only for who is late, and so forgets what cannot decide that."""
        now = phase.end(place, now)
        if not self.tries.timed or place == PARTY:
            return now
        if now.out:
            return Standing(out=Outcome.STRANDED, clock=now.clock)
        if phase is self._scheduler.phases[-1]:
            hp = self.scene.bodies[place].hp
            return Standing(damage=hp * (now.damage >= hp), clock=now.clock)
        return now

    def begin(self, phase: Phase) -> None:
        @cache
        def beginning(party: Standing) -> list[Callable[[int], Scaled]]:
            return [self._factors.changing(partial(phase.begin, place, party=party)) for place in self.places]

        pieces = self._split(self._pieces(), PARTY, lambda _, now: Standing(pending=now.pending))
        self._keep(
            self._product(map(call, beginning(views[0][1]), term), share) for term, share, views in pieces
        )
        self._join(self.places)

    def play(self, turn: Turn) -> None:
        """The first player's factor is pushed through whole. The others' are split by what the turn reads."""
        lead, *mates = turn.players
        pieces, idle = self._pieces(), []
        if turn.behalf is not None:
            pieces = self._split(pieces, turn.behalf, _seeing(turn, turn.behalf))
            idle = [(term, share) for term, share, views in pieces if not views[0][1]]
            pieces = [piece for piece in pieces if piece[2][0][1]]
        for place in turn.places:
            if place not in (*turn.players, turn.behalf):
                pieces = self._split(pieces, place, _seeing(turn, place))
        for place in turn.players if mates else ():  # who is in a team decides how much their pools matter
            pieces = self._split(pieces, place, _seeing(turn, place, roughly=True))
        for place in mates:
            pieces = self._split(pieces, place, partial(self._stand_in, turn, place))

        def effects(views: _Views, now: Standing) -> Weights[Effects]:
            return self.tries.effects(turn, {**dict(views), lead: turn.sees(lead, now)})

        self._keep([*idle, *self._pushed(pieces, lead, effects)])
        if turn.places[1:]:
            self._join(turn.places)

    def undergo(self, turn: Turn, effects: Weights[Effects]) -> None:
        self._keep(list(self._pushed(self._pieces(), turn.players[0], lambda _views, _now: effects)))

    def _stand_in(self, turn: Turn, place: int, views: _Views, now: Standing) -> Standing | None:
        self._budget.charge(len(views))
        return self.tries.stand_in(turn, {**dict(views), place: turn.sees(place, now)}, place)

    def _pushed(
        self, pieces: list[_Piece], lead: int, effects: Callable[[_Views, Standing], Weights[Effects]]
    ) -> Iterator[tuple[_Term, Fraction]]:
        factors, to_others = self._factors, Numbered[Effects]()

        @cache
        def after(now: Standing, row: Weights[Effects]) -> tuple[int, list[tuple[int, int, int]]]:
            self._budget.charge(2 * READING_A_STANDING * len(row.by_key))
            return row.denominator, [
                (factors.standings.number(self._on(lead, own, now)), others, ways)
                for own, others, ways in parted(row)
            ]

        @cache
        def parted(row: Weights[Effects]) -> list[tuple[Effect | None, int, int]]:
            self._budget.charge(3 * READING_A_STANDING * len(row.by_key))
            return [
                (
                    dict(each).get(lead),
                    to_others.number(tuple(pair for pair in each if pair[0] != lead)),
                    ways,
                )
                for each, ways in row.by_key.items()
            ]

        rows_under = cache(lambda views: factors.reading(lambda now: after(now, effects(views, now))))

        @cache
        def branches(factor: int, views: _Views) -> list[tuple[Effects, int, Fraction]]:
            """One for each thing that can happen to the others."""
            weights = factors.weights[factor]
            rows = list(map(rows_under(views), weights))
            self._budget.charge(WEIGHING_A_STANDING * sum([2 + len(moves) for _, moves in rows]))
            common = lcm(*{denominator for denominator, _ in rows})
            moved: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for weight, (denominator, moves) in zip(weights.values(), rows, strict=True):
                times = weight * (common // denominator)
                for later, others, ways in moves:
                    moved[others][later] += times * ways
            found = [(to_others[others], *factors.number(its)) for others, its in moved.items()]
            return [(others, number, Fraction(scale, common)) for others, number, scale in found]

        for term, share, views in self._budget.foreseeing(pieces):
            for others, number, chance in branches(term[lead], views):
                later, times = list(_with(term, lead, number)), 1
                for place, effect in others:
                    later[place], scale = self._affecting(place, effect)(term[place])
                    times *= scale
                self._charge(1)
                yield tuple(later), share * (chance * times if times > 1 else chance)

    def _on(self, place: int, effect: Effect | None, now: Standing) -> Standing:
        return effect.on(now, self.scene.bodies[place], self.scene.latest) if effect else now

    def wait_for_the_last(self) -> None:
        """The slowest takes `t` when all are done by `t`, less when all are done by the time before.

        Gathered by `t`, each "all are done by `t`" is one product, whose party has gone on by `t`, less by
        the next time. So a party's weights can be negative.
        """
        factors, latest = self._factors, self.scene.latest
        standings = factors.standings
        restarted = factors.reading(lambda now: standings.number(now._replace(clock=0)))
        clocks = cache(lambda factor: sorted({standings[now].clock for now in factors.weights[factor]}))
        going_on = cache(
            lambda time: factors.reading(
                lambda now: standings.number(now._replace(clock=time_after(now.clock, time, latest)))
            )
        )

        @cache
        def done_by_each(factor: int) -> list[Scaled]:
            """By each of its own clocks."""
            by_clock, done = defaultdict(list), defaultdict[int, int](int)
            for now, weight in factors.weights[factor].items():
                by_clock[standings[now].clock].append((restarted(now), weight))
            found = []
            for time in clocks(factor):
                for now, weight in by_clock[time]:
                    done[now] += weight
                found.append(factors.number(done))
            return found

        @cache
        def done_by(time: Exact, factor: int) -> Scaled:
            return done_by_each(factor)[bisect_right(clocks(factor), time) - 1]

        @cache
        def gone_on(factor: int, time: Exact, next_time: Exact | None) -> Scaled:
            moved: dict[int, int] = defaultdict(int)
            for by, sign in (time, 1), (next_time, -1):
                if by is not None:
                    later = going_on(by)
                    for now, weight in factors.weights[factor].items():
                        moved[later(now)] += sign * weight
            return factors.number(moved)

        def split() -> Iterator[tuple[_Term, Fraction]]:
            for (*cast, party), share in self._terms.items():
                soonest = max(clocks(factor)[0] for factor in cast)
                times = sorted({time for factor in cast for time in clocks(factor) if time >= soonest})
                for time, next_time in zip(times, [*times[1:], None], strict=True):
                    if (its_party := gone_on(party, time, next_time))[1]:
                        yield self._product([*map(partial(done_by, time), cast), its_party], share)

        self._keep(split())
        self._join([PARTY])

    def standings(self, place: int) -> dict[Standing, Fraction]:
        totals, shares = self._factors.totals, defaultdict[int, Fraction](Fraction)
        for term, share in self._terms.items():
            shares[term[place]] += share * prod(totals[factor] for n, factor in enumerate(term) if n != place)
        number, scale = self._factors.summed(shares.items())
        weights = self._factors.weights[number]
        return {self._factors.standings[now]: weight * scale for now, weight in weights.items()}

    def chance(self, test: Test, places: tuple[int, ...]) -> Fraction:
        weights, totals = self._factors.weights, self._factors.totals
        passes = cache(lambda place, began: self._factors.reading(lambda now: test(place, now, began)))
        clock = self._factors.reading(lambda now: now.clock)

        @cache
        def passing(place: int, factor: int, began: Exact) -> int:
            if place not in places:
                return totals[factor]
            self._budget.charge(WEIGHING_A_STANDING * len(weights[factor]))
            return sum(compress(weights[factor].values(), map(passes(place, began), weights[factor])))

        found = Fraction(0)
        for (*cast, party), share in self._terms.items():
            self._budget.charge(HANDLING_A_TERM + len(weights[party]) * len(cast))
            found += share * sum(
                weight * prod([passing(place, factor, clock(now)) for place, factor in enumerate(cast)])
                for now, weight in weights[party].items()
            )
        return found

    def _pieces(self) -> list[_Piece]:
        return [(term, share, ()) for term, share in self._terms.items()]

    def _split(self, pieces: list[_Piece], place: int, view: _View) -> list[_Piece]:
        splitting = cache(lambda views: self._factors.splitting(partial(view, views)))
        found = []
        for term, share, views in pieces:
            for seen, (factor, scale) in (parts := splitting(views)(term[place])):
                found.append(
                    (
                        _with(term, place, factor),
                        share * scale if scale > 1 else share,
                        (*views, (place, seen)),
                    )
                )
            self._charge(len(parts))
        return found

    def _product(self, factors: Iterable[Scaled], share: Fraction) -> tuple[_Term, Fraction]:
        self._charge(1)
        term, scales = zip(*factors, strict=True)
        return term, share * prod(scales)

    def _keep(self, terms: Iterable[tuple[_Term, Fraction]]) -> None:
        kept: dict[_Term, Fraction] = {}
        for term, share in terms:
            kept[term] = kept[term] + share if term in kept else share
        self._terms = kept

    def _join(self, places: Iterable[int]) -> None:
        """Terms that differ only at one of these places."""
        for place in places:
            alike = defaultdict(list)
            for term, share in self._terms.items():
                alike[_with(term, place, 0)].append((term[place], share))
            self._budget.charge(2 * len(self._terms))
            if len(alike) < len(self._terms):
                summed = (
                    (rest, self._factors.summed(parts) if parts[1:] else parts[0])
                    for rest, parts in alike.items()
                )
                self._terms = {_with(rest, place, factor): share for rest, (factor, share) in summed if share}

    def _charge(self, terms: int) -> None:
        self._budget.charge(terms * (HANDLING_A_TERM + len(self.scene.cast)))


def _seeing(turn: Turn, place: int, roughly: bool = False) -> _View:
    def view(_views: _Views, now: Standing) -> Standing | None:
        seen = turn.sees(place, now)
        return seen.roughly(turn.scene.bodies[place]) if seen and roughly else seen

    return view
