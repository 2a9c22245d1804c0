"""The verdict of a chase: it keeps its runners on one clock, and says who was caught."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import cast

from karada.engine.events import Lap
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.engine.sources import TooManyRolls
from karada.engine.trail import Trail
from karada.engine.trailed_roller import TrailedRoller
from karada.records import record, replace
from karada.scenes.attempt import Attempt
from karada.scenes.chase import Pursuit
from karada.scenes.live_attempt import LiveAttempt
from karada.scenes.moves import Restart
from karada.scenes.rolled import Result
from karada.tuples import NamedTuple
from karada.words.numbers import Exact, ratio

MOST_ROLLS = 8_000  # keeping the clock is slow, and these take over a second
_WORST_FIRST = ChaseOutcome.CAUGHT, ChaseOutcome.STALEMATE, ChaseOutcome.ESCAPED


class Fate(NamedTuple):
    """How the chase ended for one quarry, or how it stands. The figures count from the very start."""

    outcome: ChaseOutcome
    time_s: Fraction
    distance_m: Fraction
    gap_m: Fraction  # to the nearest pursuer
    catchers: tuple[int, ...]  # the pursuers who drew level, by their place among the runners


@record()
class ChaseResult:
    """Each runner's `Result` holds their rolls and cost up to the moment that the chase ended for them."""

    pursuit: Pursuit
    outcome: ChaseOutcome
    time_s: Fraction
    runners: tuple[Result, ...]
    trails: tuple[Trail, ...]
    totals: tuple[int, ...]  # in clock order
    fates: tuple[Fate, ...]  # one for each quarry
    began_s: Exact = 0  # later than 0 for the part since a pause

    @property
    def quarry(self) -> Result:
        """The first of them."""
        return self.runners[0]

    @property
    def quarries(self) -> tuple[Result, ...]:
        return self.runners[: self.pursuit.quarries]

    @property
    def pursuer(self) -> Result:
        """The first of them."""
        return self.pursuers[0]

    @property
    def pursuers(self) -> tuple[Result, ...]:
        return self.runners[self.pursuit.quarries :]

    @property
    def catchers(self) -> tuple[int, ...]:
        return tuple(sorted({n for fate in self.fates for n in fate.catchers}))

    @property
    def closest(self) -> int:
        """The place of the quarry who was caught first, or else who came nearest to it in the end."""
        ranks = [(not fate.catchers, fate.gap_m, fate.time_s) for fate in self.fates]
        return ranks.index(min(ranks))

    @property
    def caught_by(self) -> tuple[Result, ...]:
        return tuple(self.runners[n] for n in self.catchers)

    @property
    def dice(self) -> list[int]:
        return list(self.totals)

    @property
    def gap_m(self) -> Fraction:
        return self.fates[self.closest].gap_m

    def gap_at(self, seconds: Exact, place: int | None = None) -> Exact:
        """From the nearest pursuer to the quarry at this `place`, or else to the hindmost in flight."""
        in_flight = [n for n, fate in enumerate(self.fates) if fate.time_s >= seconds] or [self.closest]
        ahead = [place] if place is not None and self.pursuit.flees(place) else in_flight
        return min(_gap(self.pursuit, self.trails, n, seconds) for n in ahead)

    def since(self, earlier: "ChaseResult") -> "ChaseResult":
        return replace(
            self,
            time_s=self.time_s - earlier.time_s,
            runners=tuple(now.since(then) for now, then in zip(self.runners, earlier.runners, strict=True)),
            totals=self.totals[len(earlier.totals) :],
            began_s=earlier.time_s,
        )


class _Flight:
    """One quarry, against each of the pursuers."""

    def __init__(self, quarry: LiveAttempt, lead: Exact) -> None:
        self._quarry, self._lead = quarry, lead
        self._since: Exact = 0
        self._apart_until: dict[LiveAttempt, Exact] = {}
        self.level_at: dict[LiveAttempt, Exact] = {}

    def forget_after(self, now: Exact) -> None:
        self._since, self._apart_until, self.level_at = now, {}, {}

    def look_back_at(self, pursuer: LiveAttempt) -> None:
        """As far as both trails are known."""
        if pursuer in self.level_at:
            return
        quarry, since = self._quarry, self._apart_until.get(pursuer, self._since)
        known = [each.trail.seconds for each in (quarry, pursuer) if not each.roller.outcome]
        until = min(known) if known else max(since, quarry.trail.seconds, pursuer.trail.seconds)
        self._apart_until[pursuer] = until
        level = _first_level(quarry.trail, pursuer.trail, self._lead, since, until)
        if level is not None:
            self.level_at[pursuer] = level

    @property
    def ending(self) -> tuple[Exact, ChaseOutcome] | None:
        """The earliest that is known, which may be ahead of the clock."""
        level, finish = min(self.level_at.values(), default=None), self._quarry.trail.seconds
        if self._quarry.roller.outcome is Outcome.SUCCESS and (level is None or finish <= level):
            return finish, ChaseOutcome.ESCAPED
        return None if level is None else (level, ChaseOutcome.CAUGHT)

    def ends_before(self, seconds: Exact) -> bool:
        return (ending := self.ending) is not None and ending[0] < seconds


class Race:
    """Each runner is played up to their next roll, which may be ahead of the clock. The earliest is next."""

    def __init__(self, pursuit: Pursuit) -> None:
        self.pursuit = pursuit
        self.runners: list[LiveAttempt] = []
        self._now: Exact = 0
        self._outcome = ChaseOutcome.STOPPED
        self._flights: dict[LiveAttempt, _Flight] = {}
        self._reopened = False
        self.next_to_roll: LiveAttempt | None = None

    @staticmethod
    def runner(attempt: Attempt, restart: Restart | None) -> LiveAttempt:
        return LiveAttempt(attempt, restart, TrailedRoller)

    def start(self, runners: list[LiveAttempt]) -> None:
        self.runners = runners
        self._flights = {each: _Flight(each, self.pursuit.lead) for each in runners[: self.pursuit.quarries]}
        self.look_for_catches(runners)

    def check_length(self, rolls: int) -> None:
        """Two on a plain run are held by its length."""
        if rolls > MOST_ROLLS and (self.runners[2:] or self.pursuit.chase.route):
            raise TooManyRolls("chase.too_many_rolls", MOST_ROLLS)

    def reopen(self) -> list[LiveAttempt]:
        """Before a change, which may alter what lies beyond the clock. Gives those who are still in."""
        if not self.next_to_roll:
            return []
        still_in = [runner for runner in self.runners if not self._is_out(runner)]
        for runner in still_in:
            if runner.roller.outcome is Outcome.IMPOSSIBLE and runner.trail.seconds > self._now:
                # They are not there yet, and now it may be possible.
                runner.roller.take_back_the_last_leg()
            if runner in self._flights:
                self._flights[runner].forget_after(self._now)
        self._reopened = True
        return [runner for runner in still_in if not runner.roller.outcome]

    def _is_out(self, runner: LiveAttempt) -> bool:
        """A quarry who was caught, or safe, before now."""
        return self._ends_before(runner, self._now)

    def was_caught(self, runner: LiveAttempt) -> bool:
        return self._is_out(runner) and self._flights[runner].ending == (
            self._end_for(runner),
            ChaseOutcome.CAUGHT,
        )

    def _ends_before(self, runner: LiveAttempt, seconds: Exact) -> bool:
        return runner in self._flights and self._flights[runner].ends_before(seconds)

    def trail_of(self, runner: LiveAttempt) -> Trail:
        """A quarry stops where it is caught."""
        return runner.trail.until(self._end_for(runner)) if self._is_out(runner) else runner.trail

    def _end_for(self, runner: LiveAttempt) -> Exact:
        ending = self._flights[runner].ending if runner in self._flights else None
        return min(ending[0], self._now) if ending else self._now

    def look_for_catches(self, moved: Sequence[LiveAttempt]) -> None:
        reopened, self._reopened = self._reopened, False
        for quarry, flight in self._flights.items():
            if not flight.ends_before(self._now):
                for pursuer in self.runners[self.pursuit.quarries :]:
                    if reopened or quarry in moved or pursuer in moved:
                        flight.look_back_at(pursuer)
        if self._outcome is ChaseOutcome.STOPPED:
            self._move_the_clock()

    def _move_the_clock(self) -> None:
        """To the next roll, or else to the end. Rolls are made at the very end too."""
        free = [each for each in self.runners if not self._ends_before(each, each.trail.seconds)]
        waiting = (each for each in free if each.roller.waiting)
        runner = min(waiting, key=lambda each: each.trail.seconds, default=None)
        endings = [ending for flight in self._flights.values() if (ending := flight.ending)]
        times, outcomes = [seconds for seconds, _ in endings], {outcome for _, outcome in endings}
        if len(endings) < len(self._flights):  # it goes on for as long as anyone can move
            times += [each.trail.seconds for each in free]
            outcomes.add(ChaseOutcome.STALEMATE)
        if runner and max(times) >= runner.trail.seconds:
            self._now, self.next_to_roll = runner.trail.seconds, runner
        else:
            self._now, self.next_to_roll = max(times), None
            self._outcome = next(each for each in _WORST_FIRST if each in outcomes)

    def result(self, totals: tuple[int, ...], seed: int | None) -> ChaseResult:
        trails = tuple(map(self.trail_of, self.runners))
        return ChaseResult(
            self.pursuit,
            self._outcome,
            Fraction(self._now),
            tuple(
                replace(
                    _until(each, self._end_for(each), each is self.next_to_roll),
                    seed=seed,
                    behind=0 if n < self.pursuit.quarries else self.pursuit.lead,
                )
                for n, each in enumerate(self.runners)
            ),
            trails,
            totals,
            tuple(self._fate(place, trails) for place in range(self.pursuit.quarries)),
        )

    def _fate(self, place: int, trails: Sequence[Trail]) -> Fate:
        quarry = self.runners[place]
        flight, end = self._flights[quarry], self._end_for(quarry)
        outcome = ChaseOutcome.STOPPED
        if self._outcome is not ChaseOutcome.STOPPED or self._is_out(quarry):
            _, outcome = flight.ending or (end, ChaseOutcome.STALEMATE)
        level = (n for n, each in enumerate(self.runners) if flight.level_at.get(each) == end)
        return Fate(
            outcome,
            Fraction(end),
            Fraction(trails[place].metres_at(end)),
            Fraction(_gap(self.pursuit, trails, place, end)),
            tuple(level) if outcome is ChaseOutcome.CAUGHT else (),
        )


def _gap(pursuit: Pursuit, trails: Sequence[Trail], quarry: int, seconds: Exact) -> Exact:
    nearest = max(trail.metres_at(seconds) for trail in trails[pursuit.quarries :])
    return pursuit.lead + trails[quarry].metres_at(seconds) - nearest


def _until(runner: LiveAttempt, end: Exact, waiting: bool) -> Result:
    """With what lies past the end cut off. Someone who was still going has no outcome but success."""
    whole = runner.result()
    seconds: Exact = 0
    metres: Exact = 0
    for number, lap in enumerate(whole.laps):
        if lap.outcome is Outcome.STOPPED or seconds + lap.seconds > end:
            events = cast("TrailedRoller", runner.roller).events_until(lap, end - seconds)
            costs = sum(event.fatigue for event in events), sum(event.damage for event in events)
            moved = runner.trail.metres_at(end) - metres
            cut = Lap(Outcome.STOPPED, events, moved, end - seconds, *costs, 0, lap.waited * waiting)
            outcome, roll = (Outcome.STOPPED, whole.waiting) if waiting else (Outcome.SUCCESS, None)
            return replace(whole, outcome=outcome, laps=(*whole.laps[:number], cut), waiting=roll)
        seconds, metres = seconds + lap.seconds, metres + lap.metres
    return whole


def _first_level(ahead: Trail, behind: Trail, lead: Exact, since: Exact, until: Exact) -> Exact | None:
    """When the gap first closes. It is linear between the moments at which either sets off or stops."""
    if behind.metres < lead + ahead.metres_at(since):
        return None
    turns = {since, until}
    for moves, _ in ahead, behind:
        recent = moves[max(0, bisect_right(moves, since, key=lambda move: move.seconds) - 1) :]
        turns.update(when for move in recent for when in (move.seconds, move.arrival) if since < when < until)
    gaps = [(when, lead + ahead.metres_at(when) - behind.metres_at(when)) for when in sorted(turns)]
    if gaps[0][1] <= 0:
        return since
    for (start, before), (end, after) in pairwise(gaps):
        if after <= 0:
            return start + ratio((end - start) * before, before - after)
    return None
