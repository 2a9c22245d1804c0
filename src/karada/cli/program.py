"""Chooses the language, runs the command line, and turns any refusal into one message."""

import os
import re

from karada.cli import terminal
from karada.cli.aliases import spelt_out
from karada.cli.invocation import Invocation
from karada.cli.menu import COMMANDS, build, run_line
from karada.cli.spelling import plainly
from karada.words.catalogue import LANGUAGES
from karada.words.errors import KaradaError
from karada.words.names import choose, fold

__all__ = ["COMMANDS", "build", "locale_language", "run"]

_LANGUAGE_KEYS = {lang: f"language.{lang}" for lang in LANGUAGES}
_COMPLETE = "_KARADA_COMPLETE"
_INTERRUPTED = 130


def run(arguments: list[str]) -> int:
    terminal.prepare()
    lang = locale_language()
    invocation = Invocation()
    try:
        arguments, chosen = _without_language(plainly(arguments))
        lang = lang if chosen is None else choose(chosen, _LANGUAGE_KEYS)
        if os.environ.get(_COMPLETE):
            from karada.cli.completion import answer_shell  # a command should not wait for Click to load

            answer_shell(_COMPLETE, lang)
        else:
            with invocation.running():
                run_line(spelt_out(arguments), lang)
    except KaradaError as error:
        terminal.complain(error, lang)
        return 2
    except terminal.OutputFailed as failure:
        key = "cli.output_lost_but_recorded" if invocation.has_written else "cli.output_lost"
        terminal.complain(KaradaError(key, detail=str(failure)), lang)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def locale_language() -> str:
    for variable in ("KARADA_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if context := os.environ.get(variable):
            return "ja" if context.lower().startswith("ja") else "en"
    import locale  # Windows sets none of those, and calls the language Japanese_Japan

    return "ja" if locale.setlocale(locale.LC_CTYPE).lower().startswith("ja") else "en"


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
