"""Every key that the code uses is in every catalogue, and no other is."""

import ast
import re
from importlib import import_module
from pkgutil import walk_packages
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from support import ROOT

import karada
from karada.app.party import pools
from karada.books import units
from karada.books.chapter import Origin
from karada.books.house import SWITCHES
from karada.books.shelf import BOOKS
from karada.books.traits import GREATER_LUCK, HIGHEST_LEVELS
from karada.cli.program import COMMANDS, build
from karada.engine.dice import Grade
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.inputs.declare import Input, inputs_of
from karada.inputs.kinds import Measure
from karada.report.text import explain
from karada.scenes import subjects
from karada.scenes.scene import Crowd
from karada.web.forms import sheet_form
from karada.web.forms.form import QUESTIONS
from karada.web.forms.steps import card, things
from karada.words.catalogue import LANGUAGES, catalogue

SOURCE = ROOT / "src/karada"
CODE = "\n".join(
    path.read_text(encoding="utf-8")
    for kind in ("*.py", "*.html")
    for folder in (SOURCE, ROOT / "sitebuild")
    for path in folder.rglob(kind)
)


def entries(lang):
    found = {}
    for path in (SOURCE / f"words/locale/{lang}/LC_MESSAGES").glob("*.po"):
        with path.open("rb") as file:
            its = {message.id: message.string for message in read_po(file) if message.id}
        assert not found.keys() & its.keys(), path
        found |= its
    return found


CATALOGUES = {lang: entries(lang) for lang in LANGUAGES}
KEYS = {key for key in CATALOGUES["en"] if not key.endswith((".also", ".imperial", ".on_page"))}
GROUPS = "|".join({key.partition(".")[0] for key in KEYS})
WRITTEN_OUT = set(re.findall(rf"""["']((?:{GROUPS})\.(?!html|md|sqlite3)[\w.]*\w)["']""", CODE))


def placeholders(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def declared_inputs():
    """Every input in the package, whether of a class or loose."""
    for found in walk_packages(karada.__path__, "karada."):
        if not found.name.endswith("__main__"):
            for value in vars(import_module(found.name)).values():
                if isinstance(value, Input):
                    yield value
                elif isinstance(value, type):
                    yield from inputs_of(value).values()


def keys_of_inputs():
    for field in declared_inputs():
        yield from (field.key, *field.choices.values())
        if field not in SWITCHES.values():  # a house rule's values explain it
            yield field.help.key
        kind = field.kind
        if not field.choices:
            yield from (f"kind.{kind.name}", f"example.{kind.name}")
        if isinstance(kind, Measure):
            yield f"page.unit.{kind.name}"
            if not kind.bare:
                yield f"value.needs_unit.{kind.name}"


def keys_of_commands():
    for name, key in COMMANDS.items():
        yield from (key, f"{key}.help", f"{key}.examples")
        command = build(name)
        for option in [*command.options.values(), *command._arguments]:
            yield from (f"{option.label_key}.help", *option.choices.values())


def keys_of_the_api():
    """An endpoint's summary, and the description of a field that is given none."""
    for path in (SOURCE / "server").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="endpoint"), args=[_, ast.Constant(value=key), *_]):
                    yield f"{key}.help"
                case ast.Call(func=ast.Name(id="_field"), args=[ast.Constant(value=name), _]):
                    yield f"input.{name}.help"


def keys_of_names():
    """Each group of keys, with the declaration whose names end them."""
    in_formulas = [unit.name for unit in vars(units).values() if isinstance(unit, units.Unit)]
    in_figures = re.findall(
        r'[(, ]"(km|cm|m|kg|yd|yd_s|days|d|h|min|s)"', (SOURCE / "words/numbers.py").read_text("utf-8")
    )
    groups = {
        "book": BOOKS,
        "change": pools.ADJUSTMENTS,
        "chase": set(ChaseOutcome) - {ChaseOutcome.STOPPED},
        "chase.party": set(ChaseOutcome) - {ChaseOutcome.STOPPED},
        "editor": (*card._PICKED, "else", "then"),
        "editor.thing": things.EVERYDAY | things.FOR_A_FRIEND,
        "editor.who": (*(each.value for each in Crowd), card._EACH, card._TEAM, card._AS_WRITTEN),
        "given": explain.IN_A_SENTENCE,
        "grade": Grade,
        "input": subjects.RUNNERS,
        "language": LANGUAGES,
        "origin": Origin,
        "outcome": Outcome,
        "page.question": QUESTIONS,
        "script.like": (*subjects.LEGS, "any", "carry"),
        "trait": HIGHEST_LEVELS,
        "unit": in_formulas + in_figures,
    }
    return (
        *(f"{group}.{name}" for group, names in groups.items() for name in names),
        *(f"{heading}.help" for heading in sheet_form.GROUPS),
        *GREATER_LUCK.keys.values(),
    )


USED = WRITTEN_OUT | {*keys_of_inputs(), *keys_of_commands(), *keys_of_the_api(), *keys_of_names()}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_nothing_is_missing(lang):
    assert {key for key in KEYS | USED if not CATALOGUES[lang].get(key)} == set()
    assert {re.sub(r"\.(also|imperial|on_page)$", "", key) for key in CATALOGUES[lang]} == KEYS


def test_translations_have_the_same_placeholders():
    differing = {
        key for key in KEYS if placeholders(CATALOGUES["en"][key]) != placeholders(CATALOGUES["ja"][key])
    }
    assert differing == {"error.choice", "error.called"}  # Japanese gives a choice's name


def test_nothing_is_unused():
    assert sorted(KEYS - USED) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_compiled_catalogue_is_up_to_date(lang):
    assert {key: catalogue(lang)[key] for key in CATALOGUES[lang]} == CATALOGUES[lang], "run pybabel compile"


def test_japanese_fits_a_cp932_console():
    assert all(text.encode("cp932") for text in CATALOGUES["ja"].values())


COMMAND_WORDS = re.compile(r"--[a-z]|\w=\w|karada \w|\{command\}|this option|このオプション")
ONLY_AT_A_COMMAND_LINE = re.compile(
    r"(cli|command|serve|help\.job|help\.completion)\.|.*\.examples$|help\.overview|input\.(rule|use_luck)\.help"
    r"|scene\.(needs_feat|in_play)|report\.resume"
)
# How to start the server, the mark on a scene in notes, and the dice command that a player typed.
MEANT_ON_THE_PAGE = {
    "guard.foreign_host",
    "page.invite.how",
    "notes.help",
    "notes.no_scenes",
    "notes.misspelt",
    "dice.odds",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_has_its_own_words_for_what_quotes_a_command(lang):
    words = CATALOGUES[lang]
    for key in KEYS - MEANT_ON_THE_PAGE:
        shown = words.get(f"{key}.on_page", words[key])
        assert placeholders(shown) <= placeholders(words[key]), key
        assert ONLY_AT_A_COMMAND_LINE.match(key) or not COMMAND_WORDS.search(shown), key
