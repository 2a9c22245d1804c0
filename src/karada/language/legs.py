"""A route from lines of text, written as commands ("climb 12m --surface cliff") or as chat ("絶壁 12m")."""

from collections.abc import Sequence

from karada.books.shelf import FEATS
from karada.books.stats import FIELDS
from karada.feats import MOST_LEGS, Leg, Rest, Route
from karada.inputs.declare import pick
from karada.language.lines import read_line
from karada.scenes.options import inputs_named
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

_SHARED = (*FIELDS.values(), *inputs_named("odds", "seed"))


def read_route(lines: Sequence[str]) -> Route:
    return Route(_leg(number, line) for number, line in enumerate(lines[: MOST_LEGS + 1], 1))


def _leg(number: int, text: str) -> Leg:
    try:
        activity, values, _ = read_line(text, [*FEATS.values(), Rest], [*inputs_named("modifier"), *_SHARED])
        for field in _SHARED:
            if field.name in values:
                raise field.error("route.shared_in_leg")
        return Leg(activity(**pick(activity, values)), values.get("modifier"))
    except KaradaError as error:
        raise error.about("legs", Phrase("place.leg", number=number)) from None
