"""The running estimate of what solving a schedule will cost."""

from itertools import islice

from karada.engine.budget import Budget, reducing, stepping
from karada.engine.chain import Chain, Step
from karada.engine.schedule import End

_BATCH = 200  # rows between bookings; to book every step would slow a small question by a tenth


class Estimate:
    def __init__(self, chain: Chain, budget: Budget) -> None:
        self._chain = chain
        self._budget = budget
        self._ended: set[int] = set()
        self._counted: set[int] = set()
        self._survivors: set[int] = set()
        self._steps = self._rows = self._ending_steps = self._factor_bits = self._damage_totals = 0
        self.work = 0.0
        self._passes = 1
        self.bits = 0
        self.closing = 0.0  # the cost of reading the figures, were the schedule to end here

    def add(self, step: Step, live: int, survivors: set[int]) -> None:
        factor_bits = (step.scale - 1).bit_length()
        self.bits += factor_bits
        self._steps += 1
        self._rows += live + len(step.passing_through)
        self._ended |= step.endings
        self._ending_steps += bool(step.endings)
        if factor_bits > self._factor_bits:
            self._factor_bits = factor_bits
        self._survivors = survivors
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
        self._count_totals((self._ended - self._counted) | set(islice(self._survivors, 1)))
        self._counted |= self._ended
        self.closing = reducing(len(self._survivors) + len(self._ended) + self._damage_totals, self.bits)
        self._budget.charge(work, reserve=self.closing)

    def _count_totals(self, numbers: set[int]) -> None:
        """Damage dice are thrown only when their figure is read, and then give five totals each."""
        for number in numbers:
            _, _, dealt, then = self._chain.state(number)
            if dice := then.fall if isinstance(then, End) else dealt:
                self._damage_totals = max(self._damage_totals, 5 * dice.dice)
