"""Writes values and legs as text that reads back the same."""

from collections.abc import Iterable, Iterator
from typing import Any

from karada.books.traits import Traits
from karada.feats import Leg
from karada.feats.kinds import Other
from karada.inputs.declare import Input, given_inputs
from karada.inputs.kinds import Measure
from karada.inputs.quantities import UNITS, Bare, Converted
from karada.language.legs import read_route
from karada.scenes.options import inputs_named
from karada.words.errors import KaradaError
from karada.words.measures import in_force
from karada.words.names import fold
from karada.words.numbers import decimal
from karada.words.phrase import Phrase, say

Given = Iterable[tuple[Input[Any], Any]]
_LARGER_UNITS = {"length": ("km",), "time": ("d", "h", "min")}
_QUOTES = (('"', '"'), ("'", "'"), ("「", "」"), ("“", "”"))


def as_typed(field: Input[Any], value: Any) -> str:
    """As someone would type it into its own field. Game units stay, since their size is a book's to say."""
    if isinstance(value, Converted):
        return value.typed
    if isinstance(value, Bare):
        return decimal(value)
    if isinstance(field.kind, Measure):
        for unit in _LARGER_UNITS.get(field.kind.name, ()):
            is_known = unit != "km" or not in_force().is_imperial
            if is_known and value and not value % (size := UNITS[field.kind.name][unit].size):
                return f"{value // size}{unit}"
    return "on" if value is True else field.kind.as_typed(value)


def given_in(leg: Leg) -> list[tuple[Input[Any], Any]]:
    modifier = [(field, leg.modifier) for field in inputs_named("modifier") if leg.modifier is not None]
    return [*given_inputs(leg.activity), *modifier]


def write_leg(leg: Leg, lang: str) -> str:
    """In words, unless those could be read in another way."""
    given = given_in(leg)
    flagged = f"{leg.activity.name} {write_values(given)}"
    worded = " ".join([Phrase(f"feat.{leg.activity.name}").say(lang), *_words(given, lang)])
    try:
        return worded if read_route([worded]) == read_route([flagged]) else flagged
    except KaradaError:
        return flagged


def write_values(given: Given) -> str:
    """Each after its flag, as in a command."""
    words = []
    for field, value in given:
        if isinstance(value, Traits):
            known = [f"{name}:{level}" for name, level in value.applied.items()]
            words += [f"{field.flag} {each}" for each in (*known, *map(_quoted, value.not_applied))]
        else:
            words.append(field.flag if value is True else f"{field.flag} {_in_a_line(field, value)}")
    return " ".join(words)


def _words(given: Given, lang: str) -> Iterator[str]:
    for field, value in given:
        is_a_choice = isinstance(value, str) and value in field.choices
        if not (field.positional or is_a_choice):
            yield field.label.say(lang)
        if value is not True:
            yield say(field.kind.show(value), lang) if is_a_choice else _in_a_line(field, value)


def _in_a_line(field: Input[Any], value: Any) -> str:
    return _quoted(value.name) if isinstance(value, Other) else "".join(as_typed(field, value).split())


def _quoted(name: str) -> str:
    opening, closing = next((pair for pair in _QUOTES if pair[1] not in fold(name)), _QUOTES[0])
    return f"{opening}{name}{closing}"
