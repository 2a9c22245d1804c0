"""Chooses the language and the command, and turns any refusal into one message."""

import os
import re
from importlib import import_module

from karada import __version__
from karada.app.subjects import SUBJECTS
from karada.cli import terminal
from karada.cli.command import Command, with_plain_dashes
from karada.report.blocks import Block, Heading, Headline, Line, Table
from karada.words.catalogue import LANGUAGES
from karada.words.errors import KaradaError
from karada.words.names import choose, fold
from karada.words.phrase import Phrase, Text

# Each module has `build(name)`. Only the one that is needed is loaded, to keep start-up short.
_MODULES = {
    **dict.fromkeys(SUBJECTS, "feat_commands"),
    **dict.fromkeys(("limits", "rules", "sheet", "export"), "lookup_commands"),
    **dict.fromkeys(("party", "rest", "tire", "hurt", "heal", "undo", "log"), "campaign_commands"),
    **dict.fromkeys(("say", "serve"), "server_commands"),
}
COMMANDS = {name: f"feat.{name}" if name in (*SUBJECTS, "rest") else f"command.{name}" for name in _MODULES}
_LANGUAGE_KEYS = {lang: f"language.{lang}" for lang in LANGUAGES}
_INTERRUPTED = 130


def build(name: str) -> Command:
    command: Command = import_module(f"karada.cli.{_MODULES[name]}").build(name)
    return command


def run(arguments: list[str]) -> int:
    terminal.prepare()
    lang = locale_language()
    try:
        arguments, chosen = _without_language([with_plain_dashes(word) for word in _split_first(arguments)])
        lang = lang if chosen is None else choose(chosen, _LANGUAGE_KEYS)
        if not arguments or arguments[0] in ("--help", "-h", "help"):
            terminal.show(
                _overview() if len(arguments) < 2 else build(choose(arguments[1], COMMANDS)).manual(), lang
            )
        elif arguments[0] == "--version":
            terminal.write(f"Karada {__version__}")
        else:
            name, rest = _command_in(arguments)
            build(name).run(rest, lang)
    except KaradaError as error:
        terminal.complain(error, lang)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def locale_language() -> str:
    for variable in ("KARADA_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(variable):
            return "ja" if setting.lower().startswith("ja") else "en"
    import locale  # Windows sets none of those, and calls the language Japanese_Japan

    return "ja" if locale.setlocale(locale.LC_CTYPE).lower().startswith("ja") else "en"


def _split_first(arguments: list[str]) -> list[str]:
    """With Japanese input on, the space bar gives a wide space, at which shells do not split."""
    return [*arguments[0].split("\u3000"), *arguments[1:]] if arguments else []


def _without_language(arguments: list[str]) -> tuple[list[str], str | None]:
    """The language is needed before parsing, for the parser's own messages."""
    rest, chosen = [], None
    words = iter(arguments)
    for word in words:
        if found := re.fullmatch("--lang(?:=(.*))?", fold(word)):
            chosen = next(words, "") if found[1] is None else found[1]
        else:
            rest.append(word)
    return rest, chosen


def _command_in(arguments: list[str]) -> tuple[str, list[str]]:
    """The command and its arguments. Options may stand before it, as in `karada --json run 1km`."""
    for index, word in enumerate(arguments):
        if index == 0 and not word.startswith("-"):
            return choose(word, COMMANDS), arguments[1:]
        if word in COMMANDS:
            return word, [*arguments[index + 1 :], *arguments[:index]]
    raise KaradaError("cli.needs_command")


def _overview() -> list[Block]:
    rows: list[list[Text]] = [
        [name, Phrase("help.also_called", name=Phrase(key)), Phrase(f"{key}.help")]
        for name, key in COMMANDS.items()
    ]
    return [
        Headline(Phrase("help.about")),
        Line(Phrase("help.overview")),
        Heading(Phrase("help.commands")),
        Table(rows, "<<<"),
        Heading(Phrase("help.examples")),
        Line(Phrase("help.overview.examples")),
    ]
