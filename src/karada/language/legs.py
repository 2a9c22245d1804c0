"""A route from lines of text, written as commands ("climb 12m --surface cliff") or as chat ("絶壁 12m")."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from karada.books.stats import FIELDS
from karada.characters.people import Roles
from karada.feats import MOST_LEGS, Leg, Route
from karada.feats.kinds import named_in
from karada.inputs.declare import Input, inputs_of
from karada.language.lines import FeatLine, read_line
from karada.scenes.options import inputs_named
from karada.scenes.subjects import LEG_LOAD, LEG_OPTIONS, LEGS, leg_of
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

_SHARED = (*FIELDS.values(), *inputs_named("odds", "seed"))


def read_route(lines: Sequence[str], names: Callable[[], Iterable[str]] = tuple) -> Route:
    """`names` gives the party's. They are asked for only by a leg that may name someone."""
    return Route(_leg(number, line, names) for number, line in enumerate(lines[: MOST_LEGS + 1], 1))


def _leg(number: int, text: str, names: Callable[[], Iterable[str]]) -> Leg:
    try:
        activity, values, _ = leg_line(text, names)
        return leg_of(activity, values)
    except KaradaError as error:
        raise error.about("legs", Phrase("place.leg", number=number)) from None


def leg_line(
    text: str, names: Callable[[], Iterable[str]], more: Sequence[Input[Any]] = (), with_who: bool = False
) -> FeatLine:
    """A line that makes sense without the party is read without it, so no name changes a word."""

    def read(names: Iterable[str] = ()) -> FeatLine:
        line = read_line(text, LEGS.values(), [*inputs_named(*LEG_OPTIONS), *more, *_SHARED], names)
        for field in _SHARED if with_who else (*_SHARED, inputs_of(Roles)["who"]):
            if field.name in line.values and field is not LEG_LOAD:
                if field.name == "encumbrance":
                    raise field.error("route.level_in_leg")
                is_of_a_sheet = with_who and field.name in FIELDS
                raise field.error("script.sheet_in_line" if is_of_a_sheet else "route.shared_in_leg")
        return line

    with suppress(KaradaError):
        line = read()
        fields = inputs_of(line.activity).values()
        given = [(field, line.values[field.name]) for field in fields if field.name in line.values]
        if not (named_in(given) or any(field.required and field.name not in line.values for field in fields)):
            return line
    try:
        return read(names())
    except KaradaError:
        if with_who:
            with suppress(KaradaError):
                return read()
            raise
    return read()
