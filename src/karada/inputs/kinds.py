"""The kinds of value that an input can hold. Each reads what was typed, and writes it back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from types import GenericAlias
from typing import Any, Generic, TypeVar

from karada.inputs.quantities import LONGEST, NUMBER, Converted, read_number, read_quantity
from karada.words.errors import KaradaError
from karada.words.measures import IMPERIAL, in_force
from karada.words.names import choose, fold, match
from karada.words.numbers import decimal, ends_within
from karada.words.phrase import Figure, Phrase, Text, printable, quote

T = TypeVar("T")
LARGEST_SCORE = 10_000


class Kind(ABC, Generic[T]):
    __class_getitem__: Any = classmethod(GenericAlias)  # as a list's, which is quicker than Generic's

    name: str  # `kind.<name>` is its catalogue key
    keys: Mapping[str, str] = {}  # the names that it takes, each with its catalogue key

    @abstractmethod
    def read(self, given: object) -> T: ...

    def write(self, value: T) -> str:
        """Text that `read` turns back into the value."""
        return str(value)

    def as_typed(self, value: T) -> str:
        """The same, in the units that the reader has in force."""
        return self.write(value)

    def store(self, value: T) -> object:
        """The same, as plain data."""
        return value if isinstance(value, int) else self.write(value)

    def show(self, value: T) -> Text:
        return self.write(value)

    def unreadable(self, given: object) -> KaradaError:
        kind, example = Phrase(f"kind.{self.name}"), Phrase(f"example.{self.name}")
        return KaradaError("value.unreadable", value=quote(given), kind=kind, example=example)

    def _number(self, given: object) -> Fraction:
        """A Python number, exactly. A float is taken as the decimal that it prints as."""
        if isinstance(given, Fraction):
            return given
        if isinstance(given, int) and not isinstance(given, bool):
            return Fraction(given)
        if isinstance(given, float | Decimal):
            number = Decimal(str(given))
            if number.is_finite() and abs(number.adjusted()) <= LONGEST and len(str(number)) <= LONGEST:
                return Fraction(number)
        raise self.unreadable(given)


class Measure(Kind[Fraction]):
    """A length, weight, time or speed."""

    def __init__(self, name: str, unit: str, most: int, *, bare: bool = True, zero: bool = False) -> None:
        self.name = name
        self.unit = unit
        self.most = most
        self.bare = bare
        self.zero = zero

    def read(self, given: object) -> Fraction:
        if isinstance(given, str):
            value = read_quantity(given, self.name, bare=self.bare)
        else:
            value = self._number(given)
            # A Fraction is a value that has been read already, in the base unit.
            if not (self.bare or isinstance(given, Fraction)):
                raise KaradaError(f"value.needs_unit.{self.name}", value=quote(given))
        if value < 0:
            raise KaradaError("value.negative", value=quote(given))
        if not (value or self.zero):
            raise KaradaError("value.zero", value=quote(given))
        if value > self.most:
            typed = given.typed if isinstance(given, Converted) else given  # a book has given it its size
            raise KaradaError("value.too_large", value=quote(typed), most=Figure(self.most, self.name))
        return value

    def write(self, value: Fraction) -> str:
        if self.name == "speed" and Fraction(decimal(value)) != value:
            return f"{value.numerator}m/{value.denominator}s"
        return decimal(value, LONGEST // 2) + self.unit

    def as_typed(self, value: Fraction) -> str:
        if not in_force().is_imperial:
            return self.write(value)
        if self.name == "weight":
            return decimal(value / IMPERIAL.sizes["lb"], LONGEST // 2) + "lb"
        if self.name == "length" and not ends_within(value, LONGEST // 2):
            return decimal(value / IMPERIAL.sizes["in"], LONGEST // 2) + "in"
        return self.write(value).replace("m", "yd")

    def show(self, value: Fraction) -> Text:
        if self.name == "length" and isinstance(value, Converted) and value.is_in_feet:
            return Figure(value, "feet_typed")
        return Figure(value, "time" if self.name == "time" else f"{self.name}_typed")


class Whole(Kind[int]):
    name = "whole"

    def __init__(self, least: int, most: int) -> None:
        self.least = least
        self.most = most

    def read(self, given: object) -> int:
        number: int | Fraction
        if type(given) is int:
            number = given
        elif isinstance(given, str):
            found = re.fullmatch(rf"([+-]?)\s*({NUMBER})", fold(given).strip())
            if not found or len(found[2]) > LONGEST:
                raise self.unreadable(given)
            number = read_number(found[2]) * (-1 if found[1] == "-" else 1)
        else:
            number = self._number(given)
        if number.denominator != 1:
            raise self.unreadable(given)
        if not self.least <= number.numerator <= self.most:
            raise KaradaError("value.out_of_range", value=quote(given), least=self.least, most=self.most)
        return number.numerator


class Flag(Kind[bool]):
    name = "flag"

    def read(self, given: object) -> bool:
        if not isinstance(given, bool):
            raise self.unreadable(given)
        return given


class Choice(Kind[str]):
    """One of a few names. `<group>.<name>` is each one's catalogue key."""

    name = "choice"

    def __init__(self, group: str, names: Iterable[str], otherwise: Text = "") -> None:
        self.keys = {name: f"{group}.{name}" for name in names}
        self.otherwise = otherwise  # what to do if none of them fits

    def read(self, given: object) -> str:
        chosen = choose(given if isinstance(given, str) else quote(given), self.keys, self.otherwise)
        return next(name for name in self.keys if name == chosen)  # as declared, which may be as an enum

    def show(self, value: str) -> Text:
        return Phrase(self.keys[value])


class Level(Kind[int]):
    """A step on a short scale, by its number or its name."""

    name = "level"

    def __init__(self, group: str, names: Iterable[str]) -> None:
        self.choice = Choice(group, names)
        self.keys = self.choice.keys
        self.names = list(self.keys)

    def read(self, given: object) -> int:
        if isinstance(given, str) and not re.match(r"[+-]?[0-9]", fold(given).strip()):
            return self.names.index(self.choice.read(given))
        return Whole(0, len(self.names) - 1).read(given)

    def show(self, value: int) -> Text:
        return self.choice.show(self.names[value])


class Name(Kind[str]):
    name = "name"
    longest = 200

    def read(self, given: object) -> str:
        if not isinstance(given, str):
            raise self.unreadable(given)
        if len(given) > self.longest:
            raise KaradaError("value.too_long", value=quote(given), most=self.longest)
        return printable(given, " ").strip()


class Chance(Kind[Fraction]):
    """75%, 0.75 or 3/4. A bare 75 can only be a percentage; a bare 1 could be either, and is refused."""

    name = "chance"

    def read(self, given: object) -> Fraction:
        chance = self._read_text(given) if isinstance(given, str) else self._number(given)
        if not 0 < chance <= 1:
            raise KaradaError("value.chance_range", value=quote(given))
        return chance

    def _read_text(self, typed: str) -> Fraction:
        text = fold(typed).replace(" ", "")
        found = re.fullmatch(rf"(-?(?:{NUMBER}))(%|パーセント|割|/[1-9][0-9]*)?", text)
        if not found or len(text) > LONGEST:
            raise self.unreadable(typed)
        number, unit = read_number(found[1]), found[2]
        if unit is None:
            if number == 1:
                raise KaradaError("value.chance_ambiguous")
            return number if number < 1 else number / 100
        return number / (int(unit[1:]) if unit[0] == "/" else 10 if unit == "割" else 100)

    def write(self, value: Fraction) -> str:
        return f"{decimal(100 * value, 6)}%" if ends_within(100 * value, 6) else str(value)

    def show(self, value: Fraction) -> Text:
        return f"{decimal(100 * value, 6)}%"


class Totals(Kind[tuple[int | None, ...]]):
    """Dice totals in order. None, or the word for it, stops the character whose roll it is."""

    name = "totals"

    def read(self, given: object) -> tuple[int | None, ...]:
        if isinstance(given, str):
            given = [word for word in re.split(r"[\s,、;]+", fold(given)) if word]
        if not isinstance(given, list | tuple):
            raise self.unreadable(given)
        return tuple(map(self.read_one, given))

    def read_one(self, given: object) -> int | None:
        if given is None or (isinstance(given, str) and not given.isdigit() and match(given, _STOP)):
            return None
        return Whole(0, 10**6).read(given)

    def write(self, value: tuple[int | None, ...]) -> str:
        return ",".join("stop" if total is None else str(total) for total in value)


_STOP = {"stop": "dice.stop"}

LENGTH = Measure("length", "m", 1_000_000)
LENGTH_WITH_UNIT = Measure("length", "m", LENGTH.most, bare=False)
WEIGHT = Measure("weight", "kg", 1_000_000)
WEIGHT_OR_NONE = Measure("weight", "kg", WEIGHT.most, zero=True)
TIME = Measure("time", "s", 7 * 86400, bare=False)
TIME_OR_NONE = Measure("time", "s", TIME.most, bare=False, zero=True)
SPEED = Measure("speed", "m/s", LENGTH.most)
SCORE = Whole(0, LARGEST_SCORE)
MODIFIER = Whole(-LARGEST_SCORE, LARGEST_SCORE)
SEED = Whole(0, 2**64)
CHANCE = Chance()
TOTALS = Totals()
NAME = Name()
