"""Describes the commands to Click, which writes each shell's script and answers what that script asks."""

import os
from collections.abc import Mapping

import click
from click.shell_completion import CompletionItem, shell_complete

from karada.cli.command import Command
from karada.cli.menu import COMMANDS, VERSION, build, command_first
from karada.cli.options import FILE, HELP, LANG, Option
from karada.words.errors import KaradaError
from karada.words.names import spellings
from karada.words.phrase import Phrase, quote


def answer_shell(variable: str, lang: str) -> None:
    """The environment `variable` holds the shell's instruction."""
    instruction = os.environ[variable]
    has_request = instruction.endswith("_source") or {"COMP_WORDS", "COMP_CWORD"} <= os.environ.keys()
    if not has_request or shell_complete(_Menu(), {"obj": lang}, "karada", variable, instruction) != 0:
        raise KaradaError("cli.no_such_shell", value=quote(instruction))


class _Menu(click.Group):
    """`karada` itself. Its context's `obj` is the language."""

    def __init__(self) -> None:
        super().__init__("karada", params=[*map(_parameter, (LANG, HELP, VERSION))], add_help_option=False)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return _Command(build(cmd_name))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            ordered = command_first(args)
        except KaradaError:
            ordered = []  # the line has no command yet
        return super().parse_args(ctx, ordered)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        if incomplete.startswith("-"):
            return super().shell_complete(ctx, incomplete)
        return _names_starting(incomplete, COMMANDS, ctx.obj, about=".help")  # Click's way builds them all


class _Command(click.Command):
    def __init__(self, command: Command) -> None:
        self._command = command
        # All the loose words are one argument, since a number and its unit may be one word or two.
        words = click.Argument(["words"], nargs=-1, shell_complete=self._next_word)
        params = [*map(_parameter, command.options.values()), words]
        super().__init__(command.name, params=params, add_help_option=False)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            words, values = self._command.parse(args)
        except KaradaError:
            words, values = [], {}
        # Click offers no option a second time, and needs only to know that it was given.
        given = [
            option.flag + ("=" if option.takes else "")
            for option in self._command.options.values()
            if values.get(option.name) not in (None, [])
        ]
        return super().parse_args(ctx, [*given, "--", *words])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        flags = super().shell_complete(ctx, incomplete)
        for item in flags:
            option = self._command.option_named(item.value)
            item.help = option.help.say(ctx.obj) if option else None
        return flags

    def _next_word(self, ctx: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
        expected = self._command.next_word(ctx.params["words"] or ())
        return _values_of(expected, typed, ctx.obj) if expected else []


def _parameter(option: Option) -> click.Option:
    return click.Option(
        [option.name, option.flag, *filter(None, [option.short])],
        is_flag=None if option.takes else True,
        multiple=option.many or option.only_once,
        hidden=option.hidden,
        shell_complete=lambda ctx, _, typed: _values_of(option, typed, ctx.obj),
    )


def _values_of(option: Option, typed: str, lang: str) -> list[CompletionItem]:
    if option.takes == FILE:
        return [CompletionItem(typed, type="file")]
    unlisted = [CompletionItem(value) for value in option.completions if value.startswith(typed)]
    return [*_names_starting(typed, option.choices, lang), *unlisted]


def _names_starting(typed: str, keys: Mapping[str, str], lang: str, about: str = "") -> list[CompletionItem]:
    """Identifiers, or Japanese names once one is begun. Each is described by its key plus `about`."""
    return [
        CompletionItem(spelling, help=Phrase(key + about).say(lang))
        for name, key in keys.items()
        for spelling in ([name] if typed.isascii() else spellings(key))
        if spelling.startswith(typed)
    ]
