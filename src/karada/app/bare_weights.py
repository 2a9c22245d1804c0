"""A weight with no unit is in the book's. What is kept for later gets the unit, since the book may change."""

from collections.abc import Mapping
from typing import Any

from karada.app.one_line import typed_in
from karada.app.subjects import OVERRIDES, RUNNERS
from karada.books.book import Book
from karada.books.typed_units import in_units_of, value_in
from karada.feats import Lift
from karada.inputs.declare import given_inputs, inputs_of
from karada.inputs.quantities import Bare
from karada.language.legs import read_route
from karada.language.lines import language_of
from karada.language.writing import write_leg, write_values
from karada.words.measures import shown_in

_WEIGHTS = {"load": OVERRIDES["load"], "weight": inputs_of(Lift)["weight"]}


def with_units_on_weights(values: Mapping[str, Any], book: Book) -> dict[str, Any]:
    """`values` are a question's, and have been found sound."""
    kept = dict(values)
    with shown_in(book.units):
        for name, typed in values.items():
            if name in _WEIGHTS and isinstance(_WEIGHTS[name].read(typed), Bare):
                kept[name] = _WEIGHTS[name].kind.as_typed(value_in(book, _WEIGHTS[name], typed))
            elif name == "legs" or name in RUNNERS:
                mend = _leg if name == "legs" else _runner
                kept[name] = mend(typed, book) if isinstance(typed, str) else [mend(x, book) for x in typed]
    return kept


def _leg(line: str, book: Book) -> str:
    (leg,) = read_route([line]).legs
    if not any(isinstance(value, Bare) for _, value in given_inputs(leg.activity)):
        return line
    return write_leg(leg._replace(activity=in_units_of(book, leg.activity, bare_too=True)), language_of(line))


def _runner(line: str, book: Book) -> str:
    typed = typed_in(line)
    if not (typed and isinstance((values := typed.values).get("load"), Bare)):
        return line
    values["load"] = value_in(book, OVERRIDES["load"], values["load"])
    numbers = write_values((OVERRIDES[name], OVERRIDES[name].read(value)) for name, value in values.items())
    return f"{typed.name} {numbers}".strip()
