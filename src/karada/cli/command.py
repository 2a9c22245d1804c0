"""A command that takes options as people type them, and refuses and explains in their language.

It reads its own line. Click knows no Japanese flag or parted unit, and would add a quarter to a feat's time.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from karada.cli import terminal
from karada.cli.options import HELP, LANG, Option, Values
from karada.cli.spelling import is_unit_of
from karada.report.text.blocks import Block, Heading, Headline, Line, Table
from karada.words.errors import KaradaError
from karada.words.names import match, suggestion
from karada.words.phrase import Phrase, quote

# From a command's words so far, what the next one is.
NextWord = Callable[[Sequence[str]], Option | None]


class Command:
    """Values stay text, for each `Input` to read."""

    def __init__(
        self,
        name: str,
        key: str,
        usage: str,
        action: Callable[[list[str], Values, str], None],
        groups: dict[str, Iterable[Option]],
        arguments: Sequence[Option] = (),
        next_word: NextWord = lambda words: None,
        passes_options_on: bool = False,
    ) -> None:
        """`groups` holds the options under their headings' keys.

        `arguments` describes the loose words in the manual, and `next_word` completes them.
        With `passes_options_on`, an option that it does not know is one of those words.
        """
        self.name = name
        self.next_word = next_word
        self._passes_options_on = passes_options_on
        self._key = key
        self._usage = usage
        self._action = action
        self._groups = {heading: list(options) for heading, options in groups.items()}
        self._groups["help.general"] = [*self._groups.get("help.general", ()), LANG, HELP]
        self._arguments = arguments
        self.options = {option.flag: option for options in self._groups.values() for option in options}
        self._shorts = {option.short: option for option in self.options.values() if option.short}

    def option_named(self, flag: str) -> Option | None:
        """--水泳 is --swimming."""
        if not flag.startswith("--"):
            return self._shorts.get(flag)
        if flag in self.options:
            return self.options[flag]
        labelled = {known: option.key for known, option in self.options.items() if option.key}
        return self.options.get(match(flag[2:], labelled) or "")

    def parse(self, arguments: Sequence[str]) -> tuple[list[str], Values]:
        """The loose words, and each option's value."""
        words: list[str] = []
        given: dict[str, list[str]] = {flag: [] for flag in self.options}
        rest = deque(arguments)
        while rest and (word := rest.popleft()) != "--":
            option, flag, value = self._as_option(word)
            if option:
                given[option.flag].append(_completed(option, flag, value, rest))
            elif re.match("-.", word, re.S) and (not self._passes_options_on or f"-{flag}" in self.options):
                raise self._no_such_option(flag)
            else:
                words.append(word)
        return [*words, *rest], {each.name: _value(each, given[flag]) for flag, each in self.options.items()}

    def _as_option(self, word: str) -> tuple[Option | None, str, str | None]:
        """With its flag as typed, and any value that is in the same word."""
        flag, equals, value = word.partition("=")
        if option := self.option_named(flag):
            return option, flag, value if equals else None
        short = self._shorts.get(word[:2])
        if short and short.takes and f"-{flag}" not in self.options:  # -output is a slip, and not -o utput
            return short, short.short, word[2:]
        return None, flag, None

    def _no_such_option(self, flag: str) -> KaradaError:
        if re.match(r"-[0-9.]", flag):
            return KaradaError("value.negative", value=quote(flag))
        shown = [known for known, option in self.options.items() if not option.hidden]
        return KaradaError(
            "cli.no_such_option", flag=quote(flag), command=self.name, hint=suggestion(flag, shown)
        )

    def run(self, arguments: Sequence[str], lang: str) -> None:
        words, values = self.parse(arguments)
        if values.pop(HELP.name):
            terminal.show(self.manual(), lang)
            return
        try:
            self._action(words, values, lang)
        except KaradaError as error:
            if flag := next((flag for flag, each in self.options.items() if each.name == error.field), None):
                error.place = (
                    flag if error.place is None else Phrase("cli.with_flag", label=error.place, flag=flag)
                )
            raise

    def manual(self) -> Iterator[Block]:
        yield Headline(Phrase("help.usage", usage=f"karada {self.name} {self._usage}".strip()))
        yield Line(Phrase(f"{self._key}.help"))
        if self._arguments:
            yield Table([[option.name.upper(), option.row()[1]] for option in self._arguments], "<<")
        yield Heading(Phrase("help.examples"))
        yield Line(Phrase(f"{self._key}.examples"))
        for heading, options in self._groups.items():
            if rows := [option.row() for option in options if not option.hidden]:
                yield Heading(Phrase(heading))
                yield Table(rows, "<<")


def _completed(option: Option, flag: str, value: str | None, rest: deque[str]) -> str:
    """An option's value. What its own word lacks is taken from the `rest` of the line."""
    if not option.takes:
        if value is not None:
            raise KaradaError("cli.takes_no_value", flag=option.flag)
        return ""
    if value is None:
        if not rest or rest[0].startswith("--"):
            raise KaradaError("cli.needs_value", flag=flag if flag == option.short else option.flag)
        value = rest.popleft()
    # In "--lead 1 km" the unit is the option's. Left loose, it would go to the feat's own size.
    if option.takes_unit and rest and is_unit_of(value, rest[0]):
        value += rest.popleft()
    return value


def _value(option: Option, given: list[str]) -> object:
    """A list if the option repeats. Otherwise None if it was not given, even for a flag."""
    if option.many:
        return given
    if option.only_once and given[1:]:
        raise KaradaError("cli.once", flag=option.flag)
    if not given:
        return None
    return given[-1] if option.takes else True
