"""Maps which states a route can reach, and what solving it would cost, with no long arithmetic.

States are grouped by leg, place, clock, speed and course. A group keeps together for as long as those
stay the same, so a feat at one speed is one group, however tired they get. Of the clock, only what the
cues can tell is kept, so those who slowed at different times join again, and the rest is solved once.
"""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from karada.engine.actor import Body, Condition
from karada.engine.budget import MIDWAY, PLANNING, REGROUPING, SETTING_OFF, Budget, TooMuchWork, rounded_short
from karada.engine.chain import Chain
from karada.engine.course import Course, Place, Rhythm, Stretch
from karada.engine.estimate import Estimate
from karada.engine.resuming import Start
from karada.engine.rows import BeatRows
from karada.words.numbers import Exact

_Key = tuple[int, Place, int, Exact, Exact, int]  # leg, place, cue, speed, earlier clock and course


class Group:
    """Those who set off together, from `place` on `leg`. Past the last leg are those who have arrived."""

    __slots__ = (
        "bits",
        "course",
        "cue",
        "earlier",
        "exits",
        "left_at",
        "leg",
        "live",
        "place",
        "seconds",
        "slowest",
        "speed",
        "stages",
        "stretch",
    )

    def __init__(self, leg: int, place: Place, cue: int, speed: Exact, earlier: Exact) -> None:
        self.leg, self.place, self.cue, self.speed = leg, place, cue, speed
        self.earlier = earlier  # the clock of the legs that this one goes on from
        self.slowest = speed  # on this leg so far
        self.live: set[int] = set()
        self.bits = 0
        self.course: Course | None = None  # if what they carry makes it another than the leg's own
        self.stretch: Stretch
        self.stages: list[tuple[int, BeatRows]] = []
        self.left_at = 0  # the tick at which those who last go on to other groups
        self.seconds: Exact = 0  # what they then take off the clock: at the end of the leg, all of it
        self.exits: dict[int, tuple[Group, int]] = {}  # for each of their states: which, and as what state


class Survey(NamedTuple):
    chain: Chain
    groups: list[Group]  # each before those that it leads to
    legs: int
    bits: int  # about the size of the final denominator
    work: float
    places: float  # what is still to pay for the chance of ending at each place


class Solver:
    """Surveys every route of one question, on one budget, sharing what it learns.

    `in_full` books at once the figures that are otherwise paid for only if they are read.
    """

    def __init__(self, budget: Budget | None = None, in_full: bool = True) -> None:
        self.budget = budget or Budget()
        self.in_full = in_full
        self._chains: dict[tuple[Body, bool], Chain] = {}

    def survey(self, courses: Sequence[Course], body: Body, start: Start, timed: bool = False) -> Survey:
        """If `timed`, a group also ends wherever time may be lost, and its exits tell how much was."""
        alone = len(courses) == 1 and not self.budget.charged
        if (kind := (body, timed)) not in self._chains:
            self._chains[kind] = Chain(body, self.budget, follows_clock=timed)
        passes = 3 if self.in_full and len(courses) > 1 and not timed else 1  # the arrival times take two
        estimate = Estimate(self._chains[kind], self.budget, passes, self.in_full)
        mapping = _Mapping(courses, self._chains[kind], estimate, self.budget)
        try:
            mapping.follow(start)
            self.budget.charge(estimate.closing + PLANNING * len(courses))
        except TooMuchWork:
            if alone and len(mapping.groups) == 1 and (stages := mapping.groups[0].stages):
                reached = mapping.groups[0].stretch.ruler.place(stages[-1][0])
                raise _what_would_fit(courses[0], reached) from None
            raise
        bits = max(estimate.bits, *(group.bits for group in mapping.groups))
        return Survey(
            self._chains[kind],
            mapping.groups,
            len(courses),
            bits,
            estimate.work,
            estimate.places * (not self.in_full),
        )


class _Mapping:
    def __init__(self, courses: Sequence[Course], chain: Chain, estimate: Estimate, budget: Budget) -> None:
        self._courses = courses
        self._chain = chain
        self._estimate = estimate
        self._budget = budget
        self._waiting: dict[_Key, Group] = {}
        self._queue: list[tuple[int, Exact, Place, int, int, _Key]] = []
        self._rhythms: dict[int, Rhythm | None] = {}  # by leg
        self._speeds: dict[tuple[int, int], Exact] = {}
        self._each_speed: dict[
            Exact, Exact
        ] = {}  # so that equal ones have one id, as a fraction is slow to hash
        self._steady: dict[tuple[int, Exact], set[int]] = defaultdict(set)  # the states known to have a speed
        self.groups: list[Group] = []

    def follow(self, start: Start) -> None:
        group = Group(start.leg, start.place, start.cue, 0, start.earlier)
        group.course = start.course(self._courses)
        group.speed = group.slowest = start.speed(group.course, self._chain.body)
        group.live.add(self._chain.number(start.state))
        self._follow_group(group, start)
        start = start._replace(unfinished=None)
        while self._queue:
            self._follow_group(self._waiting.pop(heappop(self._queue)[-1]), start)

    def _join(self, after: Group, leg: int, place: Place, cue: int, earlier: Exact, number: int) -> Group:
        """Those who have yet to slow down go first, so that the slow find all who will join them waiting."""
        speed, course = self._speed(leg, number), self._instead(leg, number)
        if not (group := self._waiting.get(key := (leg, place, cue, speed, earlier, id(course)))):
            group = self._waiting[key] = Group(leg, place, cue, speed, earlier)
            group.course = course
            if leg == after.leg:
                group.slowest = min(speed, after.slowest)
            made = len(self.groups) + len(self._queue)
            heappush(self._queue, (leg, -group.slowest, place, cue, made, key))
        group.live.add(number)
        return group

    def _rhythm(self, leg: int) -> Rhythm | None:
        if leg not in self._rhythms:
            self._rhythms[leg] = None if self._chain.follows_clock else self._courses[leg].rhythm()
        return self._rhythms[leg]

    def _instead(self, leg: int, number: int) -> Course | None:
        instead = self._courses[leg].instead if leg < len(self._courses) else None
        return instead(self._chain.state(number).carried) if instead else None

    def _speed(self, leg: int, number: int) -> Exact:
        if leg == len(self._courses):
            return 0
        speed = (self._instead(leg, number) or self._courses[leg]).speed
        if not callable(speed):
            return speed
        if (leg, number) not in self._speeds:
            its = speed(Condition(self._chain.body, self._chain.state(number)))
            self._speeds[leg, number] = self._each_speed.setdefault(its, its)
        return self._speeds[leg, number]

    def _follow_group(self, group: Group, start: Start) -> None:
        self.groups.append(group)
        if group.leg == len(self._courses):
            return
        course, live, stages = group.course or self._courses[group.leg], group.live, group.stages
        next_step, add = self._chain.step, self._estimate.add
        self._budget.survey(SETTING_OFF + MIDWAY * any(group.place))
        self._estimate.set_off(group.bits)
        stretch = group.stretch = course.stretch(group.place, group.cue, group.speed, group.earlier)
        varies, timed, moving = callable(course.speed), self._chain.follows_clock, bool(group.speed)
        forks = self._courses[group.leg].instead
        may_meet = varies and self._queue and self._queue[0][0] == group.leg and self._rhythm(group.leg)
        for at, cue, beat in start.ticks(stretch):
            step, survivors = next_step(beat, live)
            add(step, live, survivors, moving)
            stages.append((at, step))
            live = survivors
            if not live:
                break
            if (
                (timed and step.waits)
                or (varies and self._any_changes_speed(group, live))
                or (forks and any(self._instead(group.leg, number) is not course for number in live))
                or (may_meet and self._meets_others(group, may_meet.wound_back(stretch.ruler.place(at)), cue))
            ):
                self._regroup(group, live, at, group.leg, stretch.ruler.place(at), cue + 1)
                break
        else:
            self._regroup(group, live, stretch.end, group.leg + 1, Place(), 0)
        self._estimate.book()

    def _meets_others(self, group: Group, place: Place, cue: int) -> bool:
        return (group.leg, place, cue + 1, group.speed, group.earlier, id(None)) in self._waiting

    def _any_changes_speed(self, group: Group, live: set[int]) -> bool:
        steady = self._steady[group.leg, group.speed]
        for number in live - steady:
            if self._speed(group.leg, number) != group.speed:
                return True
            steady.add(number)
        return False

    def _regroup(self, group: Group, live: set[int], at: int, leg: int, place: Place, cue: int) -> None:
        self._budget.survey(REGROUPING * len(live))
        group.left_at, earlier, new_feat = at, group.earlier, False
        if leg > group.leg:
            group.seconds = group.stretch.ruler.place(at).seconds
            goes_on = leg < len(self._courses) and self._courses[leg].behind is not None
            earlier = earlier + group.seconds if goes_on else 0
            new_feat = leg < len(self._courses) and not goes_on
        elif rhythm := self._rhythm(leg):
            clock, place = place.seconds, rhythm.wound_back(place)
            group.seconds = clock - place.seconds
        joined: dict[object, Group] = {}
        forks = leg < len(self._courses) and self._courses[leg].instead
        for number in live:
            clean = self._chain.cleaned(number, new_feat)
            speed = self._speed(leg, clean)
            if onward := joined.get(key := (speed, id(self._instead(leg, clean))) if forks else id(speed)):
                onward.live.add(clean)
            else:
                onward = joined[key] = self._join(group, leg, place, cue, earlier, clean)
                onward.bits = max(onward.bits, self._estimate.bits)
            group.exits[number] = onward, clean


def _what_would_fit(course: Course, reached: Place) -> TooMuchWork:
    if reached.metres >= 1:
        return TooMuchWork("work.too_far", most=rounded_short(reached.metres))
    if reached.seconds >= 600 and not course.metres:
        return TooMuchWork("work.too_long", most=60 * rounded_short(reached.seconds // 60))
    return TooMuchWork("work.too_much")
