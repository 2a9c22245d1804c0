"""The commands that keep the campaign."""

from collections.abc import Sequence
from functools import partial

from karada.app import history, upkeep
from karada.app.answer import Answer
from karada.books.stats import FIELDS
from karada.characters.character import Character
from karada.cli import terminal
from karada.cli.command import Command
from karada.cli.given_files import read_sheets, setting_from
from karada.cli.options import (
    CAMPAIGN,
    JSON,
    MARKDOWN,
    OUTPUT,
    SHEET,
    WHO,
    Option,
    Values,
    option_for,
)
from karada.cli.output_file import deliver
from karada.cli.spelling import by_position
from karada.inputs.declare import pick
from karada.words.errors import KaradaError
from karada.words.names import choose, match

_PARTY_ACTIONS = {action: f"party.{action}" for action in ("add", "set", "remove")}
_GENERAL = [CAMPAIGN, JSON]


def _party(words: list[str], values: Values, lang: str) -> None:
    setting = setting_from(values, lang)
    action = choose(words[0], _PARTY_ACTIONS) if words else None
    if action != "set" and (pick(Character, values) or values["clear"]):
        raise KaradaError("cli.only_for_set")
    answer: Answer
    if action == "add":
        answer = upkeep.add(read_sheets(words[1:]), setting)
    elif action == "set":
        answer = upkeep.change(
            by_position(words[1:], ["who"]).get("who", ""), values, values["clear"], setting
        )
    elif action == "remove":
        answer = upkeep.remove(words[1:], setting)
    else:
        answer = upkeep.show(setting)
    terminal.reply(answer, values, lang)


def _next_party_word(words: Sequence[str]) -> Option | None:
    if not words:
        return Option("action", choices=_PARTY_ACTIONS)
    return SHEET if match(words[0], _PARTY_ACTIONS) == "add" else None


def _rest(words: list[str], values: Values, lang: str) -> None:
    time = by_position(words, ["time"]).get("time")
    terminal.reply(upkeep.rest(time, values["who"], setting_from(values, lang)), values, lang)


def _adjust(kind: str, words: list[str], values: Values, lang: str) -> None:
    points, names = next(iter(words), None), words[1:]
    values["who"] += names
    terminal.reply(upkeep.adjust(kind, points, values["who"], setting_from(values, lang)), values, lang)


def _undo(words: list[str], values: Values, lang: str) -> None:
    if words:
        raise KaradaError("cli.undo_one")
    terminal.reply(upkeep.undo(setting_from(values, lang)), values, lang)


def _log(words: list[str], values: Values, lang: str) -> None:
    by_position(words, [])
    setting = setting_from(values, lang)
    as_report = values["markdown"] or values["output"]
    last = history.LAST.read(values["last"]) or (
        None if values["all"] or as_report else history.USUAL_ENTRIES
    )
    if as_report:
        deliver(history.play_report(last, setting, lang), values["output"], lang)
    else:
        terminal.reply(history.log(last, setting), values, lang)


def build(name: str) -> Command:
    key = f"command.{name}"
    if name == "party":
        changes = [*map(option_for, FIELDS.values()), Option("clear", "NAME", many=True)]
        usage = "[add FILE... | set NAME OPTIONS | remove NAME...]"
        return Command(
            name,
            key,
            usage,
            _party,
            {"help.for_set": changes, "help.general": _GENERAL},
            next_word=_next_party_word,
        )
    if name == "rest":
        return Command(name, "feat.rest", "TIME", _rest, {"help.options": [WHO], "help.general": _GENERAL})
    if name == "undo":
        return Command(name, key, "", _undo, {"help.general": _GENERAL})
    if name == "log":
        own = [option_for(history.LAST), Option("all"), MARKDOWN, OUTPUT]
        return Command(name, key, "", _log, {"help.options": own, "help.general": _GENERAL})
    return Command(
        name, key, "N [NAME...]", partial(_adjust, name), {"help.options": [WHO], "help.general": _GENERAL}
    )
