"""Options and loose words as Click's parameters, with what a shell may offer for each."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from karada.cli.options import FILE, Option
from karada.words.names import spellings
from karada.words.phrase import Phrase

if TYPE_CHECKING:  # Click loads its completion only when a shell asks
    from click.shell_completion import CompletionItem

# From a command's words so far, what the next one is.
NextWord = Callable[[Sequence[str]], Option | None]


def click_option(option: Option) -> click.Option:
    return click.Option(
        [option.name, option.flag, *filter(None, [option.short])],
        is_flag=None if option.takes else True,
        multiple=option.many or option.only_once,  # a second one has to be seen to be refused
        hidden=option.hidden,
        shell_complete=lambda ctx, _, typed: _values_of(option, typed, ctx.obj),
    )


def click_words(next_word: NextWord) -> click.Argument:
    """All the loose words as one argument, since a number and its unit may be one word or two."""

    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list["CompletionItem"]:
        expected = next_word(ctx.params["words"] or ())
        return _values_of(expected, typed, ctx.obj) if expected else []

    return click.Argument(["words"], nargs=-1, shell_complete=complete)


def names_starting(typed: str, keys: Mapping[str, str], lang: str, about: str = "") -> list["CompletionItem"]:
    """Identifiers, or Japanese names once one is begun. Each is described by its key plus `about`."""
    from click.shell_completion import CompletionItem

    return [
        CompletionItem(spelling, help=Phrase(key + about).say(lang))
        for name, key in keys.items()
        for spelling in ([name] if typed.isascii() else spellings(key))
        if spelling.startswith(typed)
    ]


def _values_of(option: Option, typed: str, lang: str) -> list["CompletionItem"]:
    from click.shell_completion import CompletionItem

    if option.takes == FILE:
        return [CompletionItem(typed, type="file")]
    unlisted = [CompletionItem(value) for value in option.completions if value.startswith(typed)]
    return [*names_starting(typed, option.choices, lang), *unlisted]
