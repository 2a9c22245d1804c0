"""Plays courses with dice, and keeps a log. It can stop before any roll, and go on."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any, TypeVar

from karada.engine.actor import Actor, Beat, Body, End, Made, Sequel, State
from karada.engine.course import Course, Place, Ruler, Stretch, Tick
from karada.engine.dice import LUCKY_THROWS, Damage, Dice, SuccessRoll
from karada.engine.events import Event, Lap
from karada.engine.outcomes import Outcome
from karada.engine.resuming import Start, first_played, resumed
from karada.engine.sources import Scripted, Source, Stop, Throw, TooManyRolls
from karada.engine.trail import Trail
from karada.tuples import NamedTuple
from karada.words.numbers import Exact
from karada.words.phrase import Phrase, Text

_Answer = TypeVar("_Answer", bound=Hashable)
_EVENTS_IN_A_PLAN = 10  # planning and explaining a leg takes as long as this many rolls
_LUCK = Phrase("event.luck")
_START = Ruler(Place())
_new = tuple.__new__  # skips a named tuple's own constructor, which takes as long as a roll


class _Pause(NamedTuple):
    """How things stood at the start of the beat that is waiting."""

    beat: Beat
    state: State
    waited: Exact
    logged: int
    cue: int
    cue_begun: bool
    before_the_cue: State | None


class Roller(Actor):
    """One character's way along a route's courses."""

    __slots__ = (
        "_ahead",
        "_at",
        "_before",
        "_courses",
        "_dealt",
        "_done",
        "_earlier",
        "_events",
        "_lap_outcome",
        "_lap_start",
        "_pause",
        "_ruler",
        "_source",
        "_trailed",
        "in_luck",
        "luck_throws",
        "outcome",
        "trail",
        "waiting",
    )

    def __init__(
        self, courses: Sequence[Course], body: Body, state: State, trail: Trail | None = None
    ) -> None:
        """A `trail` is kept up to the latest stop, if one is given to start from."""
        super().__init__(body, state)
        self._courses = courses
        self._done: list[Lap] = []
        self.trail = trail
        self._pause: _Pause | None = None
        # At a pause: its stretch, the waiting tick and those after it, so that going on costs no new layout.
        self._ahead: tuple[Stretch, Tick, Iterator[Tick]] | None = None
        self.outcome: Outcome | None = None
        self.waiting: Dice | None = None
        self.luck_throws: list[Throw] = []  # for the next roll, on which the player has chosen to spend Luck
        self.in_luck = False  # whether what waits is one of Luck's further throws
        self._earlier: Exact = 0
        self._lap_start: tuple[int, int]
        self._lap_outcome: Outcome
        self._begin_lap()

    def play(self, source: Source) -> None:
        """Until the route is over, or the source stops. Call it again to go on."""
        self._source = source
        start = self.start
        if self._pause:
            del self._events[self._pause.logged :]
            self._fatigue, self.damage, self.tally, self.carried = self._pause.state[:4]
            self._extend_trail(-self.seconds_replayed)
            self.waited = self._pause.waited
            self._pause = self.waiting = None
        while not (self.outcome or self.waiting):
            source.events_left += len(self._events)
            going_on = self._play_stretch(start)
            source.events_left -= len(self._events)
            start = going_on or self.start
        if source.events_left < 0:
            raise TooManyRolls

    def amend(self, courses: Sequence[Course]) -> None:
        """At a pause: go on by these."""
        self._courses, self._ahead = courses, None

    def lose(self, fatigue: int, damage: int) -> None:
        """At a pause: points that were lost elsewhere, or regained. They are no part of any leg's cost."""

        def after(state: State) -> State:
            return state._replace(fatigue=state.fatigue + fatigue, damage=state.damage + damage)

        pause, self._ahead = self._pause, None
        assert pause
        before = pause.before_the_cue
        self._pause = pause._replace(state=after(pause.state), before_the_cue=before and after(before))
        self._fatigue, self.damage = self._fatigue + fatigue, self.damage + damage
        self._lap_start = self._lap_start[0] + fatigue, self._lap_start[1] + damage

    def forget_shedding(self) -> None:
        """At a pause: the load is again the one that the courses were laid out for."""

        def after(state: State) -> State:
            return state._replace(carried=state.carried._replace(load=None))

        self.carried, self._ahead = self.carried._replace(load=None), None
        if pause := self._pause:
            before = pause.before_the_cue
            self._pause = pause._replace(state=after(pause.state), before_the_cue=before and after(before))

    def lose_at_the_start(self, why: Text, fatigue: int, damage: int) -> None:
        """Before any roll: points that count as the first leg's cost."""
        self._fatigue, self.damage = self._fatigue + fatigue, self.damage + damage
        self.note(why, fatigue, damage)

    def halt(self, outcome: Outcome) -> None:
        """At a pause or before the start: end here, without the roll that is waiting."""
        self._pause = self.waiting = None
        self._source = Scripted()
        self._finish_lap(outcome, outcome)

    def take_back_the_last_leg(self) -> None:
        """It ended the route as it began, with nothing rolled or paid."""
        self._done.pop()
        self.outcome = None
        self._begin_lap()

    @property
    def is_falling(self) -> bool:
        """At a pause: whether what waits is a landing or damage, which nothing can spare them."""
        assert self._pause
        return isinstance(self.waiting, Damage) or first_played(self._pause.beat)[0] is _land

    @property
    def start(self) -> Start:
        """Where playing or solving goes on from."""
        leg, pause, earlier = len(self._done), self._pause, self._earlier
        if not pause:
            return Start(State(self._fatigue, self.damage, self.tally, self.carried), leg, earlier=earlier)
        if not pause.cue_begun:  # so it is the amended course that says whether there is a roll at all
            return Start(pause.state, leg, self.place, pause.cue, earlier=earlier)
        events = self._events[pause.logged :]
        made = tuple(
            Made(each.roll, each.total, each.faces, after is not None and after.what is _LUCK)
            for each, after in zip_longest(events, events[1:])
            if each.roll
        )
        course = self._courses[leg].for_one((pause.before_the_cue or pause.state).carried)
        unfinished = resumed(pause.beat, made, course.checks, pause.state.fatigue)
        state = pause.state._replace(fatigue=max(0, pause.state.fatigue))
        return Start(state, leg, self.place, pause.cue + 1, unfinished, pause.before_the_cue, earlier)

    @property
    def place(self) -> Place:
        return self._ruler.place(self._at)

    @property
    def seconds_replayed(self) -> Exact:
        """What the waiting beat has lost so far, and loses again when it is played from its start."""
        return self.waited - self._pause.waited if self._pause else 0

    @property
    def laps(self) -> tuple[Lap, ...]:
        return tuple(self._done) if self.outcome else (*self._done, self._lap(Outcome.STOPPED))

    def _play_stretch(self, start: Start) -> Start | None:
        """Gives where to go on from, if the speed or the course changes within the leg."""
        course, events = start.course(self._courses), self._events
        instead = self._courses[start.leg].instead
        speed_for = course.speed if callable(course.speed) else None
        if self._ahead:
            (stretch, (at, cue, first), later), self._ahead = self._ahead, None
            ticks: Iterator[Tick] = chain([(at, cue, start.unfinished or first)], later)
        else:
            stretch = course.stretch(start.place, start.cue, start.speed(course, self.body), start.earlier)
            at, ticks = 0, (later := start.ticks(stretch))
        speed = stretch.ruler.speed
        before_the_cue = start.before_the_cue or start.state
        self._extend_trail()
        self._ruler, self._at = stretch.ruler, at
        longest = self._source.events_left
        try:
            for self._at, cue, first in ticks:
                logged = -1 if first is start.unfinished else len(events)
                sequel: Sequel = first
                while sequel:
                    if type(sequel) is End:
                        if not (sequel := self._end(sequel, stretch)):
                            return None
                    elif len(events) > longest:
                        raise TooManyRolls
                    self._before = (
                        sequel,
                        self._fatigue,
                        self.damage,
                        self.tally,
                        self.carried,
                        self.waited,
                        len(events),
                    )
                    sequel = sequel[0](self, *sequel[1])  # type: ignore[misc, operator]  # no End is left here
                if instead:
                    before_the_cue = State(self._fatigue, self.damage, self.tally, self.carried)
                    if (other := instead(self.carried)) is not course:
                        onward = Start(before_the_cue, start.leg, self.place, cue + 1, earlier=start.earlier)
                        now = onward.speed(other, self.body)
                        if now != speed and other.tells_speed and self._at < stretch.end:
                            self.note(Phrase("event.new_speed", speed=now))
                        return onward
                if speed_for:
                    before_the_cue = State(self._fatigue, self.damage, self.tally, self.carried)
                    if (now := speed_for(self)) != speed and self._at < stretch.end:
                        if self._courses[start.leg].tells_speed:
                            self.note(Phrase("event.new_speed", speed=now))
                        return Start(before_the_cue, start.leg, self.place, cue + 1, earlier=start.earlier)
        except Stop as stop:
            waiting, fatigue, damage, count, carried, waited, before = self._before
            begun = len(events) > logged or waiting is not first
            state = State(fatigue, damage, count, carried)
            self._pause = _Pause(waiting, state, waited, before, cue, begun, before_the_cue)  # type: ignore[arg-type]
            self.waiting = stop.roll
            if self._ruler is stretch.ruler:  # not so on the way down to a landing
                self._ahead = stretch, (self._at, cue, first), later
            self._extend_trail()
            return None
        self._at = stretch.end
        self._finish_lap(self._lap_outcome, Outcome.SUCCESS if start.leg + 1 == len(self._courses) else None)
        return None

    def _end(self, end: End, stretch: Stretch) -> Beat | None:
        """Go as far as the ending says. Its landing is then a beat like any other, which can wait."""
        if end.further:
            self._ruler, self._at = Ruler(stretch.further(self._at, end.further), self._ruler.speed), 0
        if end.landing:
            return _land, (end.landing, End(end.outcome))
        self._finish_lap(end.outcome, end.outcome)
        return None

    def _begin_lap(self) -> None:
        self._events: list[Event] = []
        self._lap_start = self._fatigue, self.damage
        self._lap_outcome = Outcome.SUCCESS
        self._ruler, self._at, self._trailed = _START, 0, _START.origin
        self.waited = self._dealt = 0

    def _lap(self, outcome: Outcome) -> Lap:
        (metres, seconds), (fatigue, damage) = self.place, self._lap_start
        costs = self._fatigue - fatigue, self.damage - damage
        return Lap(
            outcome, tuple(self._events), metres, seconds + self.waited, *costs, self._dealt, self.waited
        )

    def _finish_lap(self, outcome: Outcome, of_the_route: Outcome | None) -> None:
        self._extend_trail()
        self._done.append(self._lap(outcome))
        self._source.events_left -= _EVENTS_IN_A_PLAN
        if of_the_route:
            self.outcome = of_the_route
        else:
            self._source.events_left -= len(self._events)
            if self._courses[len(self._done)].behind is None:
                self.tally = self._earlier = 0
            else:
                self._earlier += self.place.seconds
            self._begin_lap()

    def _extend_trail(self, waiting: Exact = 0) -> None:
        if self.trail is not None:
            place, before, speed = self.place, self._trailed, self._ruler.speed
            length = place.metres - before.metres if speed else place.seconds - before.seconds
            self.trail, self._trailed = self.trail.going(length, speed).waiting(waiting), place

    def passes(self, check: SuccessRoll) -> bool:
        if check.varies or self.checks or self.made:
            return super().passes(check)
        total, faces = self._source.throw(check)  # as `_roll` does, without the calls: this is most rolls
        self._events.append(
            _new(Event, (self._ruler, self._at, self.waited, check, total, faces, None, 0, 0))
        )
        if total <= check.highest_pass:
            return True
        if (check.luck or self.luck_throws) and self._is_lucky(check, total):
            return check.passed(self._best_of_three(check, total))
        return False

    def _roll(self, roll: Dice, reading: Callable[[Any, int], _Answer]) -> _Answer:
        if self.made:
            roll, total, faces, lucky = self.made.pop()
        else:
            total, faces = self._source.throw(roll)
            lucky = self._is_lucky(roll, total)
        self._events.append(Event(self._ruler, self._at, self.waited, roll, total, faces))
        return reading(roll, self._best_of_three(roll, total) if lucky else total)

    def _is_lucky(self, roll: Dice, total: int) -> bool:
        has_failed = isinstance(roll, SuccessRoll) and total > roll.highest_pass
        return has_failed and bool(self.luck_throws or self.spends_luck_on(roll))

    def _best_of_three(self, roll: Dice, best: int) -> int:
        """All are against the target of the first, whatever changes in a pause between them."""
        self._use_luck()
        self.note(_LUCK)
        self.in_luck = True
        for _ in range(LUCKY_THROWS):
            if self.made:
                total, faces = self.made.pop()[1:3]
            else:
                total, faces = self.luck_throws.pop(0) if self.luck_throws else self._source.throw(roll)
            self._events.append(Event(self._ruler, self._at, self.waited, roll, total, faces))
            best = min(best, total)
        self.in_luck = False
        self.note(Phrase("event.luck_best", total=best))
        return best

    def tire(self, points: int, event: Text | None = None) -> None:
        if points := min(points, self.body.fp - self._fatigue):  # with no solver to tell what was read
            self._fatigue += points
            self.note(event, points)

    def deal(self, dice: Damage) -> None:
        self._dealt = self.throws(dice)

    def wait(self, seconds: Exact) -> None:
        super().wait(seconds)
        self._extend_trail(seconds)

    def note(self, event: Text | None, fatigue: int = 0, damage: int = 0) -> None:
        self._events.append(
            _new(Event, (self._ruler, self._at, self.waited, None, 0, (), event, fatigue, damage))
        )

    def carry_on_from(self, outcome: Outcome) -> None:
        self._lap_outcome = outcome


def _land(actor: Actor, landing: Beat, end: End) -> End:
    landing[0](actor, *landing[1])
    return end
