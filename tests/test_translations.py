"""Every key that the code uses is in every catalogue, and no other is."""

import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from support import ROOT

from karada.app import subjects, upkeep
from karada.books.house import SWITCHES
from karada.books.shelf import FEATS
from karada.cli.program import COMMANDS, build
from karada.inputs.declare import inputs_of
from karada.words.catalogue import LANGUAGES, catalogue

SOURCE = ROOT / "src/karada"
CODE = "\n".join(
    path.read_text(encoding="utf-8") for kind in ("*.py", "*.html") for path in SOURCE.rglob(kind)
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
KEYS = {key for key in CATALOGUES["en"] if not key.endswith(".also")}
GROUPS = "|".join({key.partition(".")[0] for key in KEYS})
WRITTEN_OUT = set(re.findall(rf"""["']((?:{GROUPS})\.(?!html|md|sqlite3)[\w.]*\w)["']""", CODE))


def placeholders(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def declared_keys():
    fields = [field for feat in FEATS.values() for field in inputs_of(feat).values()] + list(
        subjects.OVERRIDES.values()
    )
    yield from (
        key for field in [*fields, *SWITCHES.values()] for key in (field.key, *field.choices.values())
    )
    yield from (key + suffix for key in COMMANDS.values() for suffix in ("", ".help", ".examples"))
    yield from (f"{option.label_key}.help" for name in COMMANDS for option in build(name).options.values())
    yield from (f"change.{kind}" for kind in upkeep.ADJUSTMENTS)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_nothing_is_missing(lang):
    wanted = KEYS | WRITTEN_OUT | set(declared_keys())
    assert {key for key in wanted if not CATALOGUES[lang].get(key)} == set()
    assert {key.removesuffix(".also") for key in CATALOGUES[lang]} == KEYS


def test_translations_have_the_same_placeholders():
    differing = {
        key for key in KEYS if placeholders(CATALOGUES["en"][key]) != placeholders(CATALOGUES["ja"][key])
    }
    assert differing == {"error.choice"}  # Japanese gives a choice's name beside its identifier


def test_nothing_is_unused():
    made_up_of_parts = tuple(re.findall(r"""["'](\w+\.[\w.]*)(?:\{|["'] ~)""", CODE))
    unused = KEYS - WRITTEN_OUT - set(declared_keys())
    assert {
        key for key in unused if not key.startswith((*made_up_of_parts, "format.", "vary.", "party."))
    } == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_compiled_catalogue_is_up_to_date(lang):
    assert {key: catalogue(lang).gettext(key) for key in CATALOGUES[lang]} == CATALOGUES[lang], (
        "run pybabel compile"
    )


def test_japanese_fits_a_cp932_console():
    assert all(text.encode("cp932") for text in CATALOGUES["ja"].values())
