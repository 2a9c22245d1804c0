"""The penalty for a distance or a speed."""

from itertools import count

from karada.words.numbers import Exact

_STEPS = (2, 3, 5, 7, 10, 15)  # and so on, each ten times the one six before


def reach_of(penalty: int) -> int:
    """The most yards at which the penalty is no more than this."""
    tens, step = divmod(penalty, len(_STEPS))
    return _STEPS[step] * int(10**tens)


def range_penalty(yards: Exact) -> int:
    return next(penalty for penalty in count() if yards <= reach_of(penalty))
