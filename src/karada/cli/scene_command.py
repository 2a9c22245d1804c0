"""The command that saves, lists, plays and removes scenes."""

from collections.abc import Callable, Sequence

from karada.app.answer import Answer
from karada.app.questions import saved_scenes
from karada.cli import feat_commands, terminal
from karada.cli.command import Command
from karada.cli.given_files import setting_from
from karada.cli.options import (
    CAMPAIGN,
    FILE,
    HELP,
    HOUSE_RULES,
    JSON,
    SECRET,
    SHEET,
    WHO,
    Option,
    Values,
    option_for,
)
from karada.cli.spelling import by_position
from karada.inputs.declare import inputs_of
from karada.scenes.options import Options
from karada.scenes.subjects import PLAY
from karada.words.errors import KaradaError
from karada.words.names import choose, match

_ACTIONS = {action: f"scene.{action}" for action in ("save", "play", "remove", "list")}
_USAGE = "[save NAME FEAT... | save NAME --file FILE | play NAME | remove NAME]"
# Those of every feat. A feat's own can be read only once it is known which feat it is.
_SHARED = {
    "help.character": [*feat_commands.CHARACTER, SHEET, WHO],
    "help.question": [*map(option_for, inputs_of(Options).values()), SECRET],
    "help.general": [
        Option("file", FILE, key="scene.file"),
        Option("replace", key="scene.replace"),
        Option("again", key="scene.again"),
        *HOUSE_RULES,
        CAMPAIGN,
        JSON,
    ],
}


def _scene(words: list[str], values: Values, lang: str) -> None:
    action, name, rest = (
        choose(words[0], _ACTIONS) if words else "list",
        next(iter(words[1:]), None),
        words[2:],
    )
    context = setting_from(values, lang)
    if action == "save":
        if path := values.pop("file"):
            rest = [PLAY, path, *rest]
        if not rest:
            raise KaradaError("scene.needs_feat")
        feat = saved_scenes.FEAT.read(rest[0])
        _with_own_values(feat, rest[1:], values, lang, lambda v: saved_scenes.save(name, feat, v, context))
    elif values["file"]:
        raise KaradaError("cli.only_for_save").about("file")
    elif action == "play":
        scene = saved_scenes.named(name, context)
        _with_own_values(scene.subject, rest, values, lang, lambda v: saved_scenes.play(scene, v, context))
    else:
        by_position(rest if action == "remove" else words[1:], [])
        for key in (key for key, value in values.items() if value and key not in (CAMPAIGN.name, JSON.name)):
            raise KaradaError("cli.only_for_save_or_play").about(key)
        done = saved_scenes.remove(name, context) if action == "remove" else saved_scenes.listing(context)
        terminal.reply(done, values, lang)


def _with_own_values(
    subject: str, arguments: list[str], shared: Values, lang: str, act: Callable[[Values], Answer]
) -> None:
    """Reads the rest of the command line as the subject's own command would."""

    def reply(words: list[str], own: Values, lang: str) -> None:
        values = feat_commands.with_words(subject, words, own | shared)
        terminal.reply(act(values), values, lang)

    options = [option for option in feat_commands.build(subject).options.values() if option != HELP]
    command = Command(subject, f"feat.{subject}", "", reply, {"help.options": options})
    try:
        command.run(arguments, lang)
    except KaradaError as error:
        has_its_flag = any(option.name == error.field for option in options)
        raise error.about(None if has_its_flag else error.field) from None


def _next_word(words: Sequence[str]) -> Option | None:
    if not words:
        return Option("action", choices=_ACTIONS)
    return option_for(saved_scenes.FEAT) if len(words) == 2 and match(words[0], _ACTIONS) == "save" else None


def build(name: str) -> Command:
    return Command(
        name, f"command.{name}", _USAGE, _scene, {**_SHARED}, next_word=_next_word, passes_options_on=True
    )
