"""A chase while it is being played, and its result."""

from bisect import bisect_right
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from karada.engine.dice import Dice
from karada.engine.events import Lap
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.engine.sources import Scripted, Source, Stop, TooFewDice
from karada.engine.trail import Trail
from karada.records import record
from karada.scenes.chase import Pursuit
from karada.scenes.going import Change, Going
from karada.scenes.rolled import Result
from karada.words.numbers import Exact, ratio


@record()
class ChaseResult:
    """Each runner's `Result` holds their rolls and cost up to the moment that the chase ended."""

    pursuit: Pursuit
    outcome: ChaseOutcome
    time_s: Fraction
    runners: tuple[Result, ...]
    trails: tuple[Trail, ...]
    totals: tuple[int, ...]  # in clock order
    began_s: Exact = 0  # later than 0 for the part since a pause

    @property
    def quarry(self) -> Result:
        return self.runners[0]

    @property
    def pursuer(self) -> Result:
        return self.runners[1]

    @property
    def dice(self) -> list[int]:
        return list(self.totals)

    @property
    def gap_m(self) -> Fraction:
        return Fraction(self.gap_at(self.began_s + self.time_s))

    def gap_at(self, seconds: Exact) -> Exact:
        """To the nearest pursuer."""
        ahead, *behind = (trail.metres_at(seconds) for trail in self.trails)
        return self.pursuit.chase.lead + ahead - max(behind)

    def since(self, earlier: "ChaseResult") -> "ChaseResult":
        return replace(
            self,
            time_s=self.time_s - earlier.time_s,
            runners=tuple(now.since(then) for now, then in zip(self.runners, earlier.runners, strict=True)),
            totals=self.totals[len(earlier.totals) :],
            began_s=earlier.time_s,
        )


class Chasing:
    """Each runner is played up to their next roll, and the earliest of those rolls is made next."""

    def __init__(self, pursuit: Pursuit) -> None:
        self.pursuit = pursuit
        self.runners = [Going(attempt, Trail()) for attempt in pursuit.attempts]
        self._totals: list[int] = []
        self._now: Exact = 0
        self._outcome = ChaseOutcome.STOPPED
        self._seed: int | None = None
        self._moved = self.runners  # those who have to be played up to their next roll

    def play(self, source: Source) -> None:
        self._seed = source.seed
        for moved in self._moved:
            _play(moved, Scripted(), source)
        self._moved = []
        while runner := self._next_to_roll():
            try:
                throw = source.throw(_waiting(runner))
            except Stop:
                return
            except TooFewDice as error:
                raise error.about("dice", runner.attempt.who.name or None) from None
            self._totals.append(throw[0])
            _play(runner, Scripted([throw]), source)

    def amend(self, change: Change) -> None:
        """A load is that of the runner whose roll is waiting. A modifier is everyone's."""
        waiting = self._next_to_roll()
        self._moved = [runner for runner in self.runners if runner.roller.waiting]
        for runner in self._moved:
            runner.amend(change if runner is waiting else Change(modifier=change.modifier))

    def result(self) -> ChaseResult:
        waiting = self._next_to_roll()
        results = (_until(runner, self._now, runner is waiting, self._seed) for runner in self.runners)
        trails = tuple(map(trail_of, self.runners))
        return ChaseResult(
            self.pursuit, self._outcome, Fraction(self._now), tuple(results), trails, tuple(self._totals)
        )

    def _next_to_roll(self) -> Going | None:
        """Moves the clock on to that roll, or else to the end. Rolls are made at the very end too."""
        if self._outcome is not ChaseOutcome.STOPPED:
            return None
        waiting = [runner for runner in self.runners if runner.roller.waiting]
        runner = min(waiting, key=lambda each: trail_of(each).seconds, default=None)
        ahead, *behind = map(trail_of, self.runners)
        until = trail_of(runner).seconds if runner else max(trail.seconds for trail in (ahead, *behind))
        endings = [(ahead.seconds, 0, ChaseOutcome.ESCAPED)] * (
            self.runners[0].roller.outcome is Outcome.SUCCESS
        )
        for trail in behind:
            if (level := _first_level(ahead, trail, self.pursuit.chase.lead, self._now, until)) is not None:
                endings.append((level, 1, ChaseOutcome.CAUGHT))
        seconds, _, outcome = min(endings, default=(until, 0, ChaseOutcome.STALEMATE))
        if runner and seconds >= until:
            self._now = until
            return runner
        self._now, self._outcome = seconds, outcome
        return None


def trail_of(runner: Going) -> Trail:
    assert runner.roller.trail is not None
    return runner.roller.trail


def _waiting(runner: Going) -> Dice:
    assert runner.roller.waiting
    return runner.roller.waiting


def _play(runner: Going, script: Scripted, source: Source) -> None:
    script.events_left = source.events_left
    runner.play(script)
    source.events_left = script.events_left


def _first_level(ahead: Trail, behind: Trail, lead: Exact, since: Exact, until: Exact) -> Exact | None:
    """When the gap first closes. It is linear between the moments at which either sets off or stops."""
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


def _until(runner: Going, end: Exact, waiting: bool, seed: int | None) -> Result:
    """A runner is played ahead of the clock, so cut off what lies past the end."""
    whole = runner.result()
    laps: list[Lap] = []
    seconds: Exact = 0
    metres: Exact = 0
    for lap in whole.laps:
        if lap.outcome is Outcome.STOPPED or seconds + lap.seconds > end:
            events = tuple(event for event in lap.events if seconds + event.seconds <= end)
            costs = sum(event.fatigue for event in events), sum(event.damage for event in events)
            outcome = Outcome.STOPPED if waiting else Outcome.SUCCESS
            moved = trail_of(runner).metres_at(end) - metres
            laps.append(Lap(outcome, events, moved, end - seconds, *costs, 0, lap.waited * waiting))
            return Result(whole.attempt, outcome, tuple(laps), seed, whole.waiting if waiting else None)
        laps.append(lap)
        seconds, metres = seconds + lap.seconds, metres + lap.metres
    return replace(whole, seed=seed)
