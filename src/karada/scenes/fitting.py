"""When odds are too much work, finds a shorter course or a smaller party for which they are not."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, count, takewhile
from typing import TypeVar

from karada.engine.budget import LIMIT, Budget, TooMuchWork, rounded_short
from karada.engine.survey import Solver
from karada.feats import Feat, Route
from karada.inputs.quantities import Converted
from karada.records import replace
from karada.scenes.attempt import Subject, legs_of
from karada.scenes.chase import Chase
from karada.words.errors import KaradaError
from karada.words.measures import Measures
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Phrase

_Found = TypeVar("_Found")
Asked = Subject | Chase
_Solve = Callable[[Asked, Solver], _Found]

_LONG = {"length": 1000, "time": 3600}  # enough for every kind of roll to have come up
# For all the trials together. A chase's are worked out, where a feat's are only surveyed.
_TRIALS, _CHASE_TRIALS = LIMIT / 5, LIMIT / 10
_MOST_TRIES = 50  # trials for more would make the refusal slow


def or_what_would_fit(
    solve: _Solve[_Found], asked: Asked, tries: int, measures: Measures, solver: Solver
) -> _Found:
    """`tries` is how many times over the course is solved."""
    try:
        return solve(asked, solver)
    except TooMuchWork as refusal:
        surveyed = refusal.problem.values.get("most") if tries == 1 else None
    sizes = _sizes(asked)
    # Only a course that goes nowhere is cut in time.
    kind = "time" if sizes.keys() == {"time"} else "length"
    if isinstance(surveyed, int):  # the survey itself says how far it got
        most = surveyed
    else:
        most = _fitting(solve, asked, kind, sizes[kind]) if kind in sizes and tries <= _MOST_TRIES else 0
    if most:
        size = _time(most) if kind == "time" else _length(most, sizes[kind], measures)
        is_route = isinstance(_course(asked), Route)
        raise TooMuchWork("work.too_far_a_leg" if is_route else "work.too_far", most=size)
    if solver.budget.fitting > 1:
        raise TooMuchWork("work.too_many", most=solver.budget.fitting)
    raise TooMuchWork("work.too_much")


def _course(asked: Asked) -> Subject:
    return asked.course if isinstance(asked, Chase) else asked


def _size_input(feat: object) -> tuple[str, str] | None:
    """Its name, and what it measures."""
    if getattr(feat, "tread", None):
        return "tread", "time"
    if isinstance(feat, Feat) and feat.travels:
        return "distance" if hasattr(feat, "distance") else "height", "length"
    return None


def _sizes(asked: Asked) -> dict[str, Exact]:
    """The greatest length and the greatest time of any leg, as they were given."""
    found: dict[str, Exact] = {}
    for leg in legs_of(_course(asked)):
        if size := _size_input(leg.activity):
            name, kind = size
            found[kind] = max(found.get(kind, 0), getattr(leg.activity, name))
    return found


def _cut(asked: Asked, kind: str, most: int) -> Asked:
    if isinstance(asked, Chase):
        if asked.route:
            return replace(asked, legs=_cut(asked.route, kind, most))  # type: ignore[arg-type]
        return replace(asked, distance=Fraction(most))
    if isinstance(asked, Route):
        return asked.with_legs(leg._replace(activity=_cut(leg.activity, kind, most)) for leg in asked.legs)  # type: ignore[arg-type]
    name, its_kind = _size_input(asked) or ("", "")
    return asked.but(**{name: Fraction(most)}) if its_kind == kind and getattr(asked, name) > most else asked


def _fitting(solve: _Solve[object], asked: Asked, kind: str, too_much: Exact) -> int:
    """Judged from small trials. 0 if none fits."""
    is_chase, fits = isinstance(asked, Chase), 0
    left = _CHASE_TRIALS if is_chase else _TRIALS
    for size in _trial_sizes(_LONG[kind], too_much):
        budget = Budget(limit=left)
        try:
            solve(_cut(asked, kind, size), Solver(budget))
        except KaradaError:
            break
        left, fits = left - budget.charged, size
        # A long feat's work grows at most with the cube of its size. With a clock to follow, it can explode.
        if size >= _LONG[kind] and isinstance(asked, Feat) and not asked.within:
            fits = rounded_short(min(too_much, int(size * min(2, (LIMIT / budget.charged) ** (1 / 3)))))
    return fits


def _trial_sizes(long: int, too_much: Exact) -> Iterator[int]:
    sizes = chain((long // parts for parts in (20, 10, 4, 2)), (long * 2**n for n in count()))
    return takewhile(lambda size: size < too_much, sizes)


def _time(seconds: int) -> Phrase:
    unit = 3600 if seconds >= 10 * 3600 else 60
    return Figure(seconds // unit * unit, "time")


def _length(metres: int, given: Exact, measures: Measures) -> Phrase:
    """A whole number of the unit that was typed, or else of the book's own."""
    unit = given.unit if isinstance(given, Converted) else "mi" if measures.is_imperial else None
    if not unit:
        return Figure(metres, "length")
    if unit == "mi" and metres < 3 * measures.sizes[unit]:
        unit = "yd"
    return Phrase(f"unit.{unit}", n=Figure(int(metres / Fraction(measures.sizes[unit]))))
