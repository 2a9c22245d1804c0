"""Which commands there are, and which of them a command line names."""

from collections.abc import Iterator
from importlib import import_module

from karada import __version__
from karada.cli import terminal
from karada.cli.command import Command
from karada.cli.options import HELP, Option
from karada.report.text.blocks import Block, Heading, Headline, Line, Table
from karada.scenes.subjects import SUBJECTS
from karada.words.errors import KaradaError
from karada.words.names import choose, match
from karada.words.phrase import Phrase, Text

# Each module has `build(name)`. Only the one that is needed is loaded, to keep start-up short.
_MODULES = {
    **dict.fromkeys(SUBJECTS, "feat_commands"),
    "resume": "resume_command",
    "scene": "scene_command",
    "adventure": "adventure_command",
    **dict.fromkeys(("limits", "rules", "sheet", "export"), "lookup_commands"),
    **dict.fromkeys(
        ("party", "rest", "tire", "hurt", "heal", "revive", "undo", "redo", "log"), "campaign_commands"
    ),
    **dict.fromkeys(("say", "serve"), "server_commands"),
}
COMMANDS = {name: f"feat.{name}" if name in (*SUBJECTS, "rest") else f"command.{name}" for name in _MODULES}
_OTHER_JOBS = {
    "help.job.scenes": ("route", "chase", "play", "scene", "adventure", "resume"),
    "help.job.party": ("party", "rest", "tire", "hurt", "heal", "revive"),
    "help.job.history": ("log", "undo", "redo"),
    "help.job.lookup": ("limits", "rules", "sheet", "export"),
    "help.job.table": ("serve", "say"),
}
_JOBS = {
    "help.job.feats": [name for name in SUBJECTS if name not in _OTHER_JOBS["help.job.scenes"]],
    **_OTHER_JOBS,
}
VERSION = Option("version")


def build(name: str) -> Command:
    command: Command = import_module(f"karada.cli.{_MODULES[name]}").build(name)
    return command


def run_line(words: list[str], lang: str) -> None:
    match command_first(words):
        case []:
            terminal.show(_overview(lang), lang)
        case [VERSION.flag]:
            terminal.write(f"Karada {__version__}")
        case [name, *arguments]:
            build(name).run(arguments, lang)


def command_first(words: list[str]) -> list[str]:
    """Options may stand before the command, as in `karada --json run 1km`."""
    if not words or words[0] == VERSION.flag:
        return words[:1]
    if words[0] in (HELP.name, HELP.flag, HELP.short):
        return [choose(words[1], COMMANDS), HELP.flag] if words[1:] else []
    if not words[0].startswith("-"):
        return [choose(words[0], COMMANDS), *words[1:]]
    for index, word in enumerate(words):
        name = None if word.startswith("-") else match(word, COMMANDS)
        if name and not _wants_value(words[index - 1], name):
            return [name, *words[:index], *words[index + 1 :]]
    raise KaradaError("cli.needs_command")


def _wants_value(word: str, command: str) -> bool:
    """Whether the next word belongs to this one. If the command has no such option, another may know it."""
    if not word.startswith("-") or "=" in word:
        return False
    known = (build(name).option_named(word) for name in (command, *COMMANDS))
    return next((bool(option.takes) for option in known if option), False)


def _row(name: str, lang: str) -> list[Text]:
    """In Japanese a command has a name of its own, which may be typed too."""
    key = COMMANDS[name]
    return [name.ljust(max(map(len, COMMANDS))), "" if lang == "en" else Phrase(key), Phrase(f"{key}.help")]


def _overview(lang: str) -> list[Block]:
    jobs: Iterator[list[Block]] = (
        [Heading(Phrase(job)), Table([_row(name, lang) for name in names], "<<<")]
        for job, names in _JOBS.items()
    )
    return [
        Headline(Phrase("help.about")),
        Line(Phrase("help.overview")),
        *(block for job in jobs for block in job),
        Heading(Phrase("help.examples")),
        Line(Phrase("help.overview.examples")),
        Heading(Phrase("help.completion")),
        Line(Phrase("help.completion.setup")),
    ]
