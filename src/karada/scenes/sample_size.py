"""How many plays an estimate is made from: all that its budget allows."""

from math import inf, sqrt

from karada.engine.budget import LIMIT, Budget, TooMuchWork

MOST = 9604  # which give any chance to within one point, 95 times in 100
FEWEST = 24
_FOR_95_IN_100 = 1.96
_WORK = LIMIT * 0.8
_BETWEEN_JUDGINGS = _WORK / 20
# Early stages are often the dearest, while everyone is still in, so the first judgements are lenient.
_LENIENCE, _USUAL_CUT = 6, 3


def margin(plays: int | None) -> float:
    """Of any chance, 95 times in 100. Exact odds have no plays."""
    return _FOR_95_IN_100 / 2 / sqrt(plays) if plays else 0


class SampleSize:
    """All plays go through the `stages` together. If the rest is too much work, the last are dropped."""

    def __init__(self, stages: int) -> None:
        self.count = MOST
        self._stages, self._stage = stages, 0
        self._budget = Budget(limit=inf)
        self._judged = 0.0, 0.0  # the work and the stage at that time

    def spend(self, work: float) -> None:
        self._budget.charge(work)

    def go_on(self) -> None:
        self._stage += 1
        self.keep_pace(0)

    def keep_pace(self, share: float) -> None:
        """With so much of this stage done."""
        spent, now, (before, then) = self._budget.charged, self._stage + share, self._judged
        if spent < before + _BETWEEN_JUDGINGS:
            return
        self._judged = spent, now
        to_come = (spent - before) * (self._stages - now) / (now - then) if now > then else inf
        left = max(_WORK - spent, _WORK / 4) * max(1, _LENIENCE * (1 - 1.5 * spent / _WORK))
        if self.count == FEWEST and spent > _WORK * 2 / 3 and spent + to_come > 2 * _WORK:
            raise TooMuchWork("work.too_much")
        if to_come > left:
            cut = min(to_come / left, max(_USUAL_CUT, sqrt(to_come / left)) if now > then else _USUAL_CUT)
            self.count = max(FEWEST, int(self.count / cut))
