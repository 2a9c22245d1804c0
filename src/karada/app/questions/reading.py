"""Makes a question of what a front end was given. Text is read here, once; a value stays as it is."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from karada.app.context import Context
from karada.app.questions.members import Lookup
from karada.app.questions.question import Question
from karada.books.shelf import FEATS
from karada.books.typed_units import in_units_of, value_in
from karada.characters.people import OVERRIDES, Person, Roles, TypedCharacter
from karada.feats import Route
from karada.feats.kinds import Naming, Other, with_members
from karada.inputs.declare import Input, filled, inputs_of, pick
from karada.inputs.quantities import Bare, Converted, as_meant
from karada.scenes.attempt import Subject
from karada.scenes.chase import MOST_PURSUERS, Chase
from karada.scenes.options import Options
from karada.scenes.subjects import (
    CHASE,
    PLAY,
    ROUTE,
    RUNNERS,
    SCRIPT,
    all_inputs,
    given_in,
    inputs_for,
    leg_of,
    options_for,
    with_size_open,
)
from karada.words.errors import KaradaError
from karada.words.measures import Measures
from karada.words.numbers import decimal

if TYPE_CHECKING:  # a plain feat should not wait for it to load
    from karada.scenes.script import Script


def read_question(name: str, given: Mapping[str, Any], context: Context) -> Question:
    """`given` is by input name. Anything else in it is the front end's own, and is passed over."""
    values = read_inputs(name, given, context)
    options = Options(**pick(Options, values))
    terms = context.terms(options.modifier)._replace(luck=options.luck)
    what: Subject | Chase | Script
    if name == PLAY:
        _only_its_options(name, values, "script.no_such_question")
        what = SCRIPT.read(values.get("script")).in_units_of(terms.book)
    else:
        what = in_units_of(terms.book, _subject(name, values, options), bare_too=True)
    is_for_the_party = (name == PLAY and not given.get("typical")) or options.anyone
    if is_for_the_party and not (values.get("who") or context.sheets) and context.names():
        values["who"] = (Other("all"),)
    overrides = {key: value_in(terms.book, OVERRIDES[key], values[key]) for key in OVERRIDES if key in values}
    return Question(what, Roles(**pick(Roles, values)), overrides, options, terms, context)


def read_inputs(name: str, given: Mapping[str, Any], context: Context) -> dict[str, Any]:
    """The values of those that were given, with members by id."""
    inputs = all_inputs(name)
    values = {
        key: _read(field, given[key], context)
        for key, field in inputs.items()
        if given.get(key) not in (None, [])
    }
    return with_members(filled(inputs, values), Lookup(context).by_id)


def with_weights_in(units: Measures, value: Any) -> Any:
    """Gives its unit to each weight in a value that has none, so that it can outlast the book."""
    within = partial(with_weights_in, units)
    if hasattr(value, "with_ways"):  # a written scene
        return value.with_ways(lambda way: way._replace(route=within(way.route)))
    if isinstance(value, Route):
        return value.with_legs(
            leg_of(type(leg.activity), {field.name: within(each) for field, each in given_in(leg)})
            for leg in value.legs
        )
    if isinstance(value, TypedCharacter):
        return value._replace(values=within(value.values))
    if isinstance(value, dict):
        return {name: within(each) for name, each in value.items()}
    if type(value) is tuple:
        return tuple(map(within, value))
    if not isinstance(value, Bare):
        return value
    weight = as_meant(value, "weight", units)
    return Converted(weight).given_as(f"{decimal(value)}lb") if units.is_imperial else weight


def _read(field: Input[Any], given: Any, context: Context) -> Any:
    if field.name == "legs" and not isinstance(given, Route):
        from karada.language.legs import read_route  # a plain feat should not wait for the language to load

        return read_route(given, context.names)
    if field is SCRIPT and isinstance(given, str):
        from karada.language.scripts import read_script

        return read_script(given, context.names())
    if field.name in RUNNERS:
        return field.read(_runners(field.name, [given] if isinstance(given, str) else given, context))
    try:
        return field.read(given)
    except KaradaError:
        if isinstance(field.kind, Naming) and given in context.names():  # -2 is no score, but may be a name
            return field.read(Other(given))
        raise


def _runners(role: str, given: list[str | Person], context: Context) -> list[Person]:
    from karada.language.typed_characters import read_runners

    runners: list[Person] = []
    try:
        for each in given[: MOST_PURSUERS + 1]:
            runners += read_runners(each, context.names()) if isinstance(each, str) else [each]
    except KaradaError as error:
        raise error.about(role) from None
    return runners


def _only_its_options(name: str, values: Mapping[str, Any], refusal: str) -> None:
    for option in pick(Options, values).keys() - options_for(name).keys():
        if values[option]:
            raise inputs_of(Options)[option].error(refusal)


def _subject(name: str, values: Mapping[str, Any], options: Options) -> Subject | Chase:
    if name == CHASE:
        _only_its_options(name, values, "chase.no_such_question")
        return Chase(**pick(Chase, values), legs=values.get("legs"))
    own = {field.name: values[field.name] for field in inputs_for(name) if field.name in values}
    if options.chance:
        return with_size_open(FEATS.get(name), own)
    if name == ROUTE:
        route = values.get("legs") or Route(())
        return Route(route.legs, own.get("within", route.within))
    return FEATS[name](**own)
