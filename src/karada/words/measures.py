"""The two ways in which a book measures. Values are always metres and kilograms, however worded."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from karada.tuples import NamedTuple


class Measures(NamedTuple):
    sizes: Mapping[str, int | Fraction]  # of the game units
    is_imperial: bool  # figures are shown in them, and a weight typed with no unit is in pounds
    length_in: str = ""  # "ft" or "yd" for every length. Otherwise each is in whichever suits its size


_BOTH: dict[str, int | Fraction] = {"yd": 1, "lb": Fraction(1, 2), "oz": Fraction(1, 32)}
METRIC = Measures(_BOTH | {"in": Fraction(1, 40), "ft": Fraction(3, 10), "mi": 1500}, False)
IMPERIAL = Measures(_BOTH | {"in": Fraction(1, 36), "ft": Fraction(1, 3), "mi": 1760}, True)
_IN_FORCE = ContextVar("measures", default=METRIC)


def in_force() -> Measures:
    return _IN_FORCE.get()


@contextmanager
def shown_in(measures: Measures) -> Iterator[None]:
    """For whatever is said within. An error that escapes is said later, and so takes them along."""
    token = _IN_FORCE.set(measures)
    try:
        yield
    except ValueError as error:
        vars(error).setdefault("measures", measures)
        raise
    finally:
        _IN_FORCE.reset(token)
