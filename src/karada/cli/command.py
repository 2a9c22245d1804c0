"""A command, declared once for the parser and for a manual in the user's language."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from getopt import gnu_getopt
from typing import Any, NamedTuple

from karada.cli import terminal
from karada.inputs.declare import Input
from karada.inputs.kinds import Flag
from karada.inputs.quantities import UNITS
from karada.report.blocks import Block, Heading, Headline, Line, Table
from karada.words.errors import KaradaError
from karada.words.names import fold, match, suggestion
from karada.words.phrase import Joined, Phrase, Text, quote

Values = dict[str, Any]


class Option(NamedTuple):
    """`input.<name>.help` is its help unless `key` names another entry. With no `takes`, it is a flag."""

    name: str
    takes: str = ""
    many: bool = False
    short: str = ""
    key: str = ""
    choices: Sequence[Text] = ()
    hidden: bool = False

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def label_key(self) -> str:
        return self.key or f"input.{self.name}"

    def row(self) -> list[Text]:
        choices = Phrase("report.brackets", items=list(self.choices)) if self.choices else None
        return [
            Joined([self.short, self.flag, self.takes]),
            Joined([Phrase(f"{self.label_key}.help"), choices]),
        ]


def option_for(field: Input[Any], hidden: bool = False) -> Option:
    choices = [Phrase("error.choice", id=name, name=Phrase(key)) for name, key in field.choices.items()]
    takes = (
        "" if isinstance(field.kind, Flag) else "N" if field.kind.name == "whole" else field.kind.name.upper()
    )
    return Option(field.name, takes, key=field.key, choices=choices, hidden=hidden)


JSON = Option("json")
CAMPAIGN = Option("campaign", "FILE")
WHO = Option("who", "NAME", many=True, key="input.who")
SHEET = Option("sheet", "FILE", many=True)
HOUSE_RULES = (Option("rule", "KEY=VALUE", many=True), Option("rules", "FILE"))
_EVERYWHERE = (Option("lang", "ja|en"), Option("help", short="-h"))
_MEASURES = ("LENGTH", "WEIGHT", "TIME", "SPEED", "CHANCE")
# A later option replaces an earlier one, as is usual, but two of these would be meant to add up.
_ONLY_ONCE = ("modifier", "dice", "rules", "quarry", "pursuer")


def with_plain_dashes(word: str) -> str:
    """An option typed full-width, or with the long dash that phones put for two hyphens."""
    if found := re.match(r"(?:[-－−ー]{2}|[—–])([^\s=＝-][^=＝]*)(?:[=＝](.*))?$", word, re.S):
        return f"--{fold(found[1])}" + ("" if found[2] is None else f"={found[2]}")
    return word


class Command:
    def __init__(
        self,
        name: str,
        key: str,
        usage: str,
        action: Callable[[list[str], Values, str], None],
        groups: dict[str, Iterable[Option]],
        arguments: Sequence[Option] = (),
    ) -> None:
        """`groups` holds the options under their headings' keys. `arguments` only describes the words."""
        self.name = name
        self._key = key
        self._usage = usage
        self._action = action
        self._groups = {heading: list(options) for heading, options in groups.items()}
        self._groups["help.general"] = [*self._groups.get("help.general", ()), *_EVERYWHERE]
        self._arguments = arguments
        self.options = {option.flag: option for options in self._groups.values() for option in options}

    def run(self, arguments: list[str], lang: str) -> None:
        values = self._parse(self._with_units_rejoined([self._in_english(word) for word in arguments]))
        if values.pop("help"):
            terminal.show(self.manual(), lang)
            return
        try:
            self._action(list(values.pop("words")), values, lang)
        except KaradaError as error:
            flag = f"--{error.field}".replace("_", "-")
            if flag in self.options:
                error.place = (
                    flag if error.place is None else Phrase("cli.with_flag", label=error.place, flag=flag)
                )
            raise

    def _in_english(self, word: str) -> str:
        """--水泳 is --swimming."""
        flag, equals, value = word.partition("=")
        if not word.startswith("--") or flag in self.options or word == "--":
            return word
        labelled = {known: option.key for known, option in self.options.items() if option.key}
        return (match(flag[2:], labelled) or flag) + equals + value

    def _with_units_rejoined(self, arguments: list[str]) -> list[str]:
        """In "--lead 1 km" the unit is the option's. Left loose, it would go to the feat's own size."""
        joined: list[str] = []
        for word in arguments:
            flag = "".join(joined[-1:] if joined and joined[-1].startswith("--") else joined[-2:-1])
            option = self.options.get(flag.partition("=")[0])
            is_value = option and option.takes in _MEASURES and ("=" in flag) == (flag == joined[-1])
            if is_value and _is_unit_of(joined[-1], word):
                joined[-1] += word
            else:
                joined.append(word)
        return joined

    def _parse(self, arguments: list[str]) -> Values:
        self._check_options(arguments)
        shorts = {option.short: option for option in self.options.values() if option.short}
        given, words = gnu_getopt(
            arguments,
            "".join(short[1] + ":" * bool(option.takes) for short, option in shorts.items()),
            [flag[2:] + "=" * bool(option.takes) for flag, option in self.options.items()],
        )
        values: Values = {option.name: [] if option.many else None for option in self.options.values()}
        for flag, value in given:
            option = shorts.get(flag) or self.options[flag]
            if option.name in _ONLY_ONCE and values[option.name] is not None:
                raise KaradaError("cli.once", flag=flag)
            values[option.name] = (
                [*values[option.name], value] if option.many else value if option.takes else True
            )
        return values | {"words": words}

    def _check_options(self, arguments: list[str]) -> None:
        """getopt would complete an option that is cut short, and would complain in English."""
        words = iter(arguments)
        for word in words:
            if word == "--":
                return
            if word == "-" or not word.startswith("-"):
                continue
            flag, equals, _ = word.partition("=")
            option = self.options.get(flag) or next(
                (o for o in self.options.values() if o.short == word), None
            )
            if option is None:
                raise self._no_such_option(flag)
            if equals and not option.takes:
                raise KaradaError("cli.takes_no_value", flag=flag)
            if option.takes and not equals and next(words, "--").startswith("--"):
                raise KaradaError("cli.needs_value", flag=flag)

    def _no_such_option(self, flag: str) -> KaradaError:
        if re.match(r"-[0-9.]", flag):
            return KaradaError("value.negative", value=quote(flag))
        shown = [known for known, option in self.options.items() if not option.hidden]
        return KaradaError(
            "cli.no_such_option", flag=quote(flag), command=self.name, hint=suggestion(flag, shown)
        )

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


def _is_unit_of(number: str, word: str) -> bool:
    unit = fold(word).partition("/")[0]
    return number[-1:].isdigit() and (unit == "%" or any(unit in units for units in UNITS.values()))


def by_position(words: list[str], names: Sequence[str]) -> Values:
    """The words as the named arguments. A unit that a space has parted from its number goes back to it."""
    joined: list[str] = []
    for word in words:
        if joined and _is_unit_of(joined[-1], word):
            joined[-1] += word
        else:
            joined.append(word)
    if len(joined) > len(names):
        raise KaradaError("cli.extra_word", word=quote(joined[len(names)]))
    return dict(zip(names, joined, strict=False))
