"""Maps which states a schedule can reach, and what solving it would cost, with no long arithmetic."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from karada.engine.branches import State
from karada.engine.budget import PLANNING, Budget, TooMuchWork, reducing, stepping
from karada.engine.chain import Chain, Step
from karada.engine.schedule import Body, End, Schedule
from karada.words.numbers import Exact

Stage = tuple[Exact, Step]
_BATCH = 200  # rows between bookings; to book every step would slow a small question by a tenth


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
        estimate = _Estimate(chain, self.budget)
        live = {start}
        legs: list[list[Stage]] = []
        try:
            for schedule in schedules:
                legs.append(stages := [])
                for at, beat in schedule.ticks() if live else ():
                    step = chain.step(beat, live)
                    estimate.add(step, len(live))
                    stages.append((at, step))
                    live = step.survivors
                    if not live:
                        break
            estimate.book()
            self.budget.charge(estimate.closing + PLANNING * len(schedules))
        except TooMuchWork:
            if alone and legs[0]:
                raise _what_would_fit(schedules[0], legs[0][-1][0]) from None
            raise
        return Survey(chain, start, legs, estimate.bits, estimate.work)


class _Estimate:
    def __init__(self, chain: Chain, budget: Budget) -> None:
        self._chain = chain
        self._budget = budget
        self._ended: set[int] = set()
        self._counted: set[int] = set()
        self._last: Step | None = None
        self._steps = self._rows = self._ending_steps = self._factor_bits = self._damage_totals = 0
        self.work = 0.0
        self._passes = 1
        self.bits = 0
        self.closing = 0.0  # the cost of reading the figures, were the schedule to end here

    def add(self, step: Step, live: int) -> None:
        factor_bits = (step.scale - 1).bit_length()
        self.bits += factor_bits
        self._steps += 1
        self._rows += live + len(step.passing_through)
        self._ended |= step.endings
        self._ending_steps += bool(step.endings)
        if factor_bits > self._factor_bits:
            self._factor_bits = factor_bits
        self._last = step
        if step.waits:
            self._passes = 3  # lost time takes a second pass, which carries two sets of weights
        if self._rows + self._steps > _BATCH:
            self.book()

    def book(self) -> None:
        """Charge for the steps added since the last booking, as if each were the hardest of them."""
        rows = self._passes * self._rows + self._steps * len(self._ended)
        work = stepping(self._steps, rows, self.bits, self._factor_bits) + reducing(
            self._ending_steps, self.bits
        )
        self._steps = self._rows = self._ending_steps = self._factor_bits = 0
        self.work += work
        survivors = self._last.survivors if self._last else set()
        self._count_totals((self._ended - self._counted) | set(islice(survivors, 1)))
        self._counted |= self._ended
        self.closing = reducing(len(survivors) + len(self._ended) + self._damage_totals, self.bits)
        self._budget.charge(work, reserve=self.closing)

    def _count_totals(self, numbers: set[int]) -> None:
        """Damage dice are thrown only when their figure is read, and then give five totals each."""
        for number in numbers:
            _, _, dealt, then = self._chain.state(number)
            if dice := then.fall if isinstance(then, End) else dealt:
                self._damage_totals = max(self._damage_totals, 5 * dice.dice)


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
