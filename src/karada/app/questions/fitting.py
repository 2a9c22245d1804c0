"""When a question is too much work, finds by small trials how much of it would not be."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import chain, count, takewhile
from typing import Any

from karada.app.questions.members import reference_to
from karada.app.questions.question import Question
from karada.books.stats import FIELDS
from karada.books.terms import HT
from karada.engine.budget import rounded_short
from karada.feats import Activity, Feat, Route
from karada.inputs.quantities import Converted, Unitless
from karada.records import replace
from karada.scenes.attempt import legs_of
from karada.scenes.chase import Chase
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.measures import Measures
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Phrase

_LONG = {"length": 1000, "time": 3600}  # enough for every kind of roll to have come up
_COUNTS = (1, 2, 3, 5, 10, 20, 50, 100, 200)
_SCORES = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_FIRST_TRIAL = 1 / 4  # of the allowance, so that other ways of cutting it down can be tried


class Trials(NamedTuple):
    """Work is a share of all that one question may take."""

    work_of: Callable[[Question, float], float]  # raises past the work that it is allowed
    allowance: float  # for all of them together
    growth: int  # work grows at most with this power of a size
    most_times: int  # by which an offer may be larger than its trial


class _Axis(NamedTuple):
    """One way to cut a question down."""

    sizes: Iterable[int]  # the easiest first
    cut: Callable[[int], Question]
    offer: Callable[[int], Phrase]
    steady_from: int = 0  # if any: from this size, work grows no faster than the trials' `growth`
    given: Exact = 0


def what_would_fit(question: Question, trials: Trials, by_size: bool = True) -> Phrase | None:
    left = trials.allowance
    for axis in _axes(question, by_size):
        fits = 0
        for size in axis.sizes:
            allowed = left if fits else min(left, trials.allowance * _FIRST_TRIAL)
            try:
                work = trials.work_of(axis.cut(size), allowed)
            except KaradaError:
                left -= allowed
                break
            left, fits = left - work, size
            if axis.steady_from and size >= axis.steady_from:
                times = min(trials.most_times, (1 / work) ** (1 / trials.growth)) if work else 1
                fits = max(size, rounded_short(min(axis.given, int(size * times))))
            if work > left:  # the next would be no less
                break
        if fits:
            return axis.offer(fits)
    return None


def _axes(question: Question, by_size: bool) -> Iterator[_Axis]:
    def below(sizes: Iterable[int], given: Exact) -> Iterator[int]:
        return takewhile(lambda size: size < given, sizes)

    def with_most(name: str, most: int) -> Question:
        return _with_feats(question, lambda feat: _at_most(feat, name, most))

    feats, what = _feats(question), question.what
    if by_size and not question.options.chance and (measured := _longest(question)):
        kind, given = measured
        long = _LONG[kind]
        sizes = chain((long // parts for parts in (20, 10, 4, 2)), (long * 2**n for n in count()))
        # With a clock to follow, or several legs, the work of the odds can explode.
        is_steady = question.options.rolls or (isinstance(what, Feat) and not what.within)
        cut = partial(with_most, kind)
        yield _Axis(below(sizes, given), cut, partial(size_offer, question), long * is_steady, given)
    if question.roles.who or (question.named and not isinstance(what, Chase)):
        yield _Axis(
            below(_COUNTS, len(question.members)),
            lambda most: with_only(question, slice(most)),
            first_members,
        )
    retries = max(getattr(feat, "retries", 0) for feat in feats)
    yield _Axis(
        below(_COUNTS, retries), partial(with_most, "retries"), lambda most: Phrase("fits.retries", most=most)
    )
    scopes = [question.terms.scope(who) for who in question.party]
    for name, largest in (
        ("fp", max(scope.body.fp for scope in scopes)),
        ("ht", max(scope.whole(HT) for scope in scopes)),
        ("hp", max(scope.body.hp for scope in scopes)),
    ):
        offer = partial(_score_offer, name)
        yield _Axis(below(_SCORES, largest // 2), partial(_with_score, question, name), offer)
    yield _Axis(
        below(_COUNTS, len(feats)), partial(_with_legs, question), lambda most: Phrase("fits.legs", most=most)
    )


def first_members(most: int) -> Phrase:
    return Phrase("fits.members", most=most) if most > 1 else Phrase("fits.one_member")


def with_only(question: Question, members: slice) -> Question:
    who: Any = tuple(map(reference_to, question.members[members]))
    return replace(question, roles=replace(question.roles, who=who))


def _with_score(question: Question, name: str, score: int) -> Question:
    return replace(question, overrides={**question.overrides, name: score})


def _score_offer(name: str, score: int) -> Phrase:
    return Phrase("fits.score", label=FIELDS[name].label, most=score)


def _with_legs(question: Question, legs: int) -> Question:
    what: Any = question.what
    route: Any = what.route if isinstance(what, Chase) else what
    shorter = route.with_legs(route.legs[:legs])
    return replace(question, what=replace(what, legs=shorter) if isinstance(what, Chase) else shorter)


def _feats(question: Question) -> list[Any]:
    """As they were typed. A plain chase stands for its run."""
    what: Any = question.what
    course = (what.route or what) if isinstance(what, Chase) else what
    return [leg.activity for leg in course.legs] if isinstance(course, Route) else [course]


def _with_feats(question: Question, change: Callable[[Any], Any]) -> Question:
    def changed(what: Any) -> Any:
        if isinstance(what, Chase) and what.route:
            return replace(what, legs=changed(what.route))
        if isinstance(what, Route):
            return what.with_legs(leg._replace(activity=change(leg.activity)) for leg in legs_of(what))
        return change(what)

    return replace(question, what=changed(question.what))


def _input_for(feat: Activity | Chase, what: str) -> str | None:
    """The name of its input for a "length", a "time" or "retries"."""
    if what == "retries":
        return what if hasattr(feat, what) else None
    if getattr(feat, "tread", None):
        return "tread" if what == "time" else None
    if what == "length" and (isinstance(feat, Chase) or (isinstance(feat, Feat) and feat.travels)):
        return "distance" if hasattr(feat, "distance") else "height"
    return None


def _at_most(feat: Any, what: str, most: int) -> Any:
    if (name := _input_for(feat, what)) and getattr(feat, name) > most:
        return replace(feat, **{name: most if what == "retries" else Fraction(most)})
    return feat


def _longest(question: Question) -> tuple[str, Exact] | None:
    """The greatest length of any leg, as it was given. Only a course that goes nowhere is cut in time."""
    for kind in _LONG:
        if sizes := [getattr(feat, name) for feat in _feats(question) if (name := _input_for(feat, kind))]:
            return kind, max(sizes)
    return None


def size_offer(question: Question, most: int) -> Phrase:
    kind, given = _longest(question) or ("length", 0)
    size = _time(most) if kind == "time" else _length(most, given, question.terms.book.units)
    return Phrase("fits.each_leg" if _feats(question)[1:] else "fits.size", most=size)


def _time(seconds: int) -> Phrase:
    unit = 3600 if seconds >= 10 * 3600 else 60
    return Figure(seconds // unit * unit, "time")


def _length(metres: int, given: Exact, measures: Measures) -> Phrase:
    """A whole number of the unit that was typed, or of the next smaller where that is too coarse."""
    if isinstance(given, Converted) and given.unit:
        unit = "yd" if given.unit == "mi" and metres < 3 * measures.sizes["mi"] else given.unit
    elif isinstance(given, Unitless):
        unit = "yd" if measures.is_imperial else "m"
    else:
        unit = "km" if metres >= 10_000 or not metres % 1000 else "m"
    size = {"m": 1, "km": 1000, **measures.sizes}[unit]
    return Phrase(f"unit.{unit}", n=Figure(int(metres / Fraction(size))))
