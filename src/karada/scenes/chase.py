"""Two runners on one clock. Positions are metres from where the pursuer starts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from heapq import merge
from itertools import pairwise
from typing import NamedTuple

from karada.engine.budget import reducing
from karada.engine.roller import Roller, Thrown
from karada.engine.schedule import STOPPED, SUCCESS, Schedule, Tick
from karada.engine.sources import Source
from karada.engine.survey import Surveyor
from karada.inputs.declare import Input, flag, required
from karada.inputs.kinds import LENGTH
from karada.rules.book import Chapter
from karada.rules.character import Character, body_of
from karada.rules.feat import Activity
from karada.rules.feats.running import SPRINT, Gait, course, gait_for
from karada.rules.plan import Plan
from karada.scenes.attempt import Attempt, Terms
from karada.scenes.rolled import Result
from karada.scenes.solved import Odds
from karada.words.numbers import Exact

CAUGHT, ESCAPED, STALEMATE = OUTCOMES = ("caught", "escaped", "stalemate")

RULES = Chapter("feat.chase")
RULES.ruling("rule.chase.clock")
ENDINGS = RULES.ruling("rule.chase.endings")


@dataclass(frozen=True)
class Chase:
    """The quarry starts `lead` ahead, and is safe after `distance`."""

    distance: Input[Fraction] = required(LENGTH, positional=True, key="chase_distance")
    lead: Input[Fraction] = required(LENGTH)
    fly: Input[bool] = flag()


class _Dash(Activity):
    """One runner's part."""

    name = "run"
    travels = True

    def __init__(self, distance: Fraction, long: bool) -> None:
        self.distance = distance
        self.long = long
        self.gait = Gait(Fraction(1), Fraction(1))  # stands for an overloaded runner, who never starts

    def schedule(self, plan: Plan) -> Schedule:
        self.gait = gait_for(plan, self.long)
        return course(plan, self.distance, self.gait, self.long)


class _Ending(NamedTuple):
    outcome: str
    seconds: Exact


class _Track:
    """The geometry of a chase. A runner's `stop` is how far they get, or None if they never tire."""

    def __init__(self, chase: Chase, quarry: Character, pursuer: Character, terms: Terms) -> None:
        self.chase = chase
        whole = chase.lead + chase.distance
        ahead, behind = _Dash(chase.distance, whole > SPRINT), _Dash(whole, whole > SPRINT)
        self.attempts = Attempt(ahead, quarry, terms), Attempt(behind, pursuer, terms)
        self.gaits = self.ahead, self.behind = ahead.gait, behind.gait
        self._finish = self.ahead.seconds_to(chase.distance)
        self._meeting = self._first_meeting()

    def _first_meeting(self) -> Exact | None:
        """Where the pursuer draws level if neither tires. The gap is linear between changes of speed."""
        changes = {min(gait.seconds_to(SPRINT), self._finish) for gait in self.gaits}
        for start, end in pairwise(sorted({Fraction(0), self._finish} | changes)):
            before, after = self.gap(start, None, None), self.gap(end, None, None)
            if after <= 0:
                when = start + (end - start) * before / (before - after)
                return self.behind.metres_after(when) if when < self._finish else None
        return None

    def gap(self, seconds: Exact, quarry_stop: Exact | None, pursuer_stop: Exact | None) -> Exact:
        return (
            self.chase.lead
            + _run(self.ahead, seconds, quarry_stop)
            - _run(self.behind, seconds, pursuer_stop)
        )

    def catch_point(self, quarry_stop: Exact | None) -> Exact | None:
        """How far the pursuer has to last to make the catch."""
        if quarry_stop is None:
            return self._meeting
        resting = self.chase.lead + quarry_stop
        return resting if self._meeting is None else min(resting, self._meeting)

    def ending(self, quarry_stop: Exact | None, pursuer_stop: Exact | None) -> _Ending:
        point = self.catch_point(quarry_stop)
        if point is not None and (pursuer_stop is None or pursuer_stop >= point):
            return _Ending(CAUGHT, self.behind.seconds_to(point))
        if quarry_stop is None:
            return _Ending(ESCAPED, self._finish)
        assert pursuer_stop is not None
        return _Ending(
            STALEMATE, max(self.ahead.seconds_to(quarry_stop), self.behind.seconds_to(pursuer_stop))
        )


def _run(gait: Gait, seconds: Exact, stop: Exact | None) -> Exact:
    metres = gait.metres_after(seconds)
    return metres if stop is None else min(metres, stop)


class ChaseResult:
    """`quarry` and `pursuer` hold each one's rolls and cost, up to the moment that the chase ended."""

    def __init__(
        self, chase: Chase, quarry: Character, pursuer: Character, terms: Terms, source: Source
    ) -> None:
        self._track = track = _Track(chase, quarry, pursuer, terms)
        rollers = [
            Roller(each.plans[0].schedule, body_of(each.who), source, each.who.name)
            for each in track.attempts
        ]
        self._stops: list[Exact | None] = [None, None]
        self.dice: list[int] = []  # in clock order
        ending = track.ending(None, None)
        for seconds, runner, tick in merge(self._clocked(0, rollers[0]), self._clocked(1, rollers[1])):
            if seconds > ending.seconds:
                break
            roller = rollers[runner]
            if roller.outcome:
                continue
            logged = roller.logged
            roller.play_ticks([tick])
            self.dice += (event.total for event in roller.log(logged) if isinstance(event, Thrown))
            if roller.outcome == STOPPED:
                ending = _Ending(STOPPED, seconds)
                break
            if roller.outcome:
                self._stops[runner] = roller.at
                ending = track.ending(*self._stops)
        for roller, gait in zip(rollers, track.gaits, strict=True):
            if roller.outcome is None:
                roller.at, roller.outcome = gait.metres_after(ending.seconds), SUCCESS
        self.outcome: str = ending.outcome
        self.time_s = Fraction(ending.seconds)
        self.gap_m = Fraction(self._gap_at(ending.seconds))
        self.quarry, self.pursuer = (
            Result(*pair) for pair in zip(track.attempts, ([r] for r in rollers), strict=True)
        )

    def _clocked(self, runner: int, roller: Roller) -> Iterator[tuple[Exact, int, Tick]]:
        gait = self._track.gaits[runner]
        return ((gait.seconds_to(tick[0]), runner, tick) for tick in roller.schedule.ticks())

    def _gap_at(self, seconds: Exact) -> Exact:
        return self._track.gap(seconds, *self._stops)


class ChaseOdds:
    """The runners tire independently, so each is solved alone and the track does the rest."""

    def __init__(
        self, chase: Chase, quarry: Character, pursuer: Character, terms: Terms, surveyor: Surveyor
    ) -> None:
        self._track = _Track(chase, quarry, pursuer, terms)
        self._quarry, self._pursuer = (Odds(attempt, surveyor) for attempt in self._track.attempts)
        bits = self._quarry._solution.bits + self._pursuer._solution.bits
        surveyor.budget.charge(reducing(4 * self._quarry._solution.chances_to_end, bits))

    @property
    def outcomes(self) -> dict[str, Fraction]:
        return self._solved[0]

    @property
    def caught_at_m(self) -> dict[Fraction, Fraction]:
        """The chance of a catch at each point, in metres from where the quarry starts."""
        return self._solved[1]

    @cached_property
    def _solved(self) -> tuple[dict[str, Fraction], dict[Fraction, Fraction]]:
        chase = self._track.chase
        outcomes = dict.fromkeys(OUTCOMES, Fraction(0))
        catches: dict[Fraction, Fraction] = defaultdict(Fraction)
        for metres, chance in self._quarry.distance_m.items():
            finishes = metres == chase.distance
            point = self._track.catch_point(None if finishes else metres)
            caught = Fraction(0) if point is None else chance * self._pursuer._lasts(point)
            if point is not None and caught:
                catches[point - chase.lead] += caught
            outcomes[CAUGHT] += caught
            outcomes[ESCAPED if finishes else STALEMATE] += chance - caught
        return {name: chance for name, chance in outcomes.items() if chance}, dict(sorted(catches.items()))
