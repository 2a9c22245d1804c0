"""The files and settings that a command's options point to."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from karada.app.context import Asker, Context
from karada.books.house import SWITCHES, switch_named
from karada.campaign.location import campaign_path
from karada.cli import invocation
from karada.cli.options import Values
from karada.cli.terminal import ProgressLine
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import quote

if TYPE_CHECKING:
    from karada.sheets.sheet import Sheet


def read_sheets(paths: Sequence[str]) -> list["Sheet"]:
    from glob import glob

    from karada.sheets import files, several  # a plain feat should not wait for the readers to load

    if not paths:
        raise KaradaError("cli.needs_file")
    # Windows leaves *.gcs for the program to expand.
    found = (each for path in paths for each in (sorted(glob(path)) if "*" in path else []) or [path])  # noqa: PTH207
    return several.read_several(
        (files.read_limited(sys.stdin.buffer), "stdin") if path == "-" else (files.read_bytes(path), path)
        for path in found
    )


def legs_from(word: str) -> list[str]:
    """A route's argument is one leg, or a TOML file of them."""
    if not word.lower().endswith(".toml"):
        return [word]
    from karada.sheets.toml_files import read_route_file

    return read_route_file(word)


def script_from(path: str, values: Values) -> str:
    from karada.sheets import files

    if path != "-":
        return files.decode(files.read_bytes(path))
    if values.get("ask") or "-" in (values.get("sheet") or ()):  # they read standard input too
        raise KaradaError(
            "options.exclusive", first="-", second="--ask" if values.get("ask") else "--sheet -"
        )
    return files.decode(files.read_limited(sys.stdin.buffer))


def _house_rules(values: Values) -> dict[str, str]:
    rules = {}
    if path := values.get("rules"):
        from karada.sheets.toml_files import read_house_rules_file

        rules = read_house_rules_file(path)
    for typed in values.get("rule") or ():
        key, equals, value = fold(typed).partition("=")
        try:
            if not equals:
                raise KaradaError("cli.rule_form", value=quote(typed))
            switch = switch_named(key)
            rules[switch] = SWITCHES[switch].read(value)
        except KaradaError as error:
            raise error.about("rule") from None
    return rules


def _prompt(lang: str) -> Asker:
    from karada.cli.prompt import ask  # it needs the solver, which a plain roll should not wait for

    return partial(ask, lang=lang)


def setting_from(values: Values, lang: str) -> Context:
    paths = values.get("sheet") or ()
    if "-" in paths and values.get("ask"):
        raise KaradaError("options.exclusive", first="--sheet -", second="--ask")
    context = Context(
        campaign_path(values["campaign"]),
        read_sheets(paths) if paths else (),
        _house_rules(values),
        values.get("book"),
        ask=_prompt(lang) if values.get("ask") else None,
        on_progress=ProgressLine(lang),
        arguments=["--campaign", values["campaign"]] if values["campaign"] else [],
        secret=bool(values.get("secret")),
    )
    invocation.CURRENT.get().work_in(context)
    return context
