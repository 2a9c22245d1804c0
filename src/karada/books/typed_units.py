"""What was typed in feet or miles, or as a weight with no unit, is as large as the book says.

It is given that size once, where it comes in: as a question, a call to the library, or a stored play.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from karada.books.book import Book
from karada.books.stats import FIELDS
from karada.feats import Climb, Hoist, Leg, March, Route, Run
from karada.feats.kinds import Implied
from karada.inputs.declare import Input, given_inputs, inputs_of
from karada.inputs.kinds import LENGTH
from karada.inputs.quantities import Bare, Converted, Unitless, as_meant
from karada.records import replace
from karada.words.measures import Measures

_Record = TypeVar("_Record")


def in_units_of(book: Book, record: _Record, bare_too: bool = False) -> _Record:
    """The library's numbers are always kilograms, so only a front end asks for `bare_too`."""
    typed: Any = record
    is_bare = bare_too and isinstance(typed, March) and isinstance(typed.distance, Unitless)
    if is_bare and 1000 * typed.distance <= LENGTH.most:
        raise inputs_of(March)["distance"].error("march.needs_unit", value=typed.distance)
    if isinstance(route := getattr(typed, "legs", None), Route):  # a chase's
        typed = replace(typed, legs=in_units_of(book, route, bare_too))
    if isinstance(typed, Route):
        legs = tuple(leg_in_units_of(book, leg, bare_too) for leg in typed.legs)
        typed = typed.with_legs(legs)
    elif again := {
        field.name: as_meant(value, field.kind.name, book.units)
        for field, value in given_inputs(typed)
        if isinstance(value, Converted) or (bare_too and isinstance(value, Bare))
    }:
        typed = replace(typed, **again)
    if isinstance(typed, Run) and isinstance(typed.pace, Implied):
        typed = typed.but(pace=None if "pace" in book.lacks else str(typed.pace))
    converted: _Record = typed
    return converted


def leg_in_units_of(book: Book, leg: Leg, bare_too: bool) -> Leg:
    if isinstance(leg.load, Converted) or (bare_too and isinstance(leg.load, Bare)):
        leg = leg._replace(load=as_meant(leg.load, FIELDS["load"].kind.name, book.units))
    return leg._replace(activity=in_units_of(book, leg.activity, bare_too))


def units_for(book: Book, feats: Iterable[object]) -> Measures:
    """A height is told in the unit that it was typed in: a climb of 30 ft has no fall at 3.3 yd."""
    if not book.units.is_imperial:
        return book.units
    heights = [feat.height if isinstance(feat, Climb | Hoist) else None for feat in feats]
    typed = {each and ("ft" if isinstance(each, Converted) and each.is_in_feet else "yd") for each in heights}
    return book.units._replace(length_in=typed.pop() or "") if len(typed) == 1 else book.units


def value_in(book: Book, field: Input[Any], typed: object) -> Any:
    return as_meant(field.read(typed), field.kind.name, book.units)
