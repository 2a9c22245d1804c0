"""Maps which states a schedule can reach, and what solving it would cost, with no long arithmetic."""

from collections.abc import Sequence
from typing import NamedTuple

from karada.engine.branches import State
from karada.engine.budget import PLANNING, Budget, TooMuchWork
from karada.engine.chain import Chain, Step
from karada.engine.estimate import Estimate
from karada.engine.schedule import Body, Schedule
from karada.words.numbers import Exact

Stage = tuple[Exact, Step]


class Survey(NamedTuple):
    chain: Chain
    start: int
    legs: list[list[Stage]]
    bits: int  # the size of the final denominator
    work: float


class Surveyor:
    """Surveys every schedule of one question, on one budget, sharing what it learns."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self._chains: dict[tuple[int, int], Chain] = {}

    def survey(self, schedules: Sequence[Schedule], body: Body) -> Survey:
        alone = len(schedules) == 1 and not self.budget.charged
        if (pools := (body.fp, body.hp)) not in self._chains:
            self._chains[pools] = Chain(body, self.budget)
        chain = self._chains[pools]
        start = chain.number(State(body.fatigue, body.damage))
        estimate = Estimate(chain, self.budget)
        live = {start}
        legs: list[list[Stage]] = []
        try:
            for schedule in schedules:
                legs.append(stages := [])
                for at, beat in schedule.ticks() if live else ():
                    step, survivors = chain.step(beat, live)
                    estimate.add(step, len(live), survivors)
                    stages.append((at, step))
                    live = survivors
                    if not live:
                        break
            estimate.book()
            self.budget.charge(estimate.closing + PLANNING * len(schedules))
        except TooMuchWork:
            if alone and legs[0]:
                raise _what_would_fit(schedules[0], legs[0][-1][0]) from None
            raise
        return Survey(chain, start, legs, estimate.bits, estimate.work)


def _what_would_fit(schedule: Schedule, at: Exact) -> TooMuchWork:
    metres, seconds = schedule.place(at)
    if metres >= 1:
        return TooMuchWork("work.too_far", most=_two_figures(metres))
    if seconds and seconds >= 600 and not schedule.place(schedule.length).metres:
        return TooMuchWork("work.too_long", most=60 * _two_figures(seconds // 60))
    return TooMuchWork("work.too_much")


def _two_figures(size: Exact) -> int:
    """Rounded down, and a little short, so that asking for this much is sure to fit."""
    whole = max(1, size * 9 // 10)
    unit: int = 10 ** max(0, len(str(whole)) - 2)
    return whole // unit * unit
