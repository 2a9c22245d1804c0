"""A roller for a chase, where each runner is played ahead of a clock that may stop short of them."""

from collections.abc import Sequence
from math import ceil

from karada.engine.actor import Body, State
from karada.engine.course import Course
from karada.engine.events import Event
from karada.engine.roller import Roller
from karada.engine.trail import Trail
from karada.words.numbers import Exact
from karada.words.phrase import Text


class TrailedRoller(Roller):
    __slots__ = ("_by_the_second",)

    def __init__(self, courses: Sequence[Course], body: Body, state: State) -> None:
        super().__init__(courses, body, state, Trail())
        self._by_the_second: set[Text | None] = set()  # the reasons for costs that were paid over a wait

    def hold_out(self, seconds: int, event: Text) -> None:
        self._by_the_second.add(event)
        super().hold_out(seconds, event)

    def paid_before(self, event: Event, seconds: Exact) -> Event | None:
        """The part of a cost that was paid already, so many seconds before it was logged."""
        short = ceil(seconds)
        if event.fatigue <= short or event.what not in self._by_the_second:
            return None
        return event._replace(waited=event.waited - short, fatigue=event.fatigue - short)

    def take_back_the_last_leg(self) -> None:
        """It ended the route as it began, with nothing rolled or paid."""
        self._done.pop()
        self.outcome = None
        self._begin_lap()
