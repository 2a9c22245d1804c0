"""Plain dice, as in 2D6+1 or 3d6 <= 12 - 3, read and rolled the way BCDice does."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from karada.language.lines import without_comment
from karada.words.errors import KaradaError
from karada.words.phrase import quote

MOST_DICE = 200
MOST_SIDES = 10_000
_LONGEST = 200
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_SPELLINGS = {
    "≦": "<=",
    "≤": "<=",
    "=<": "<=",
    "≧": ">=",
    "≥": ">=",
    "=>": ">=",
    "!=": "<>",
    "==": "=",
    "×": "*",
    "÷": "/",
}
_OPERAND = r"[\s(+-]*+(?:[0-9]*d[0-9]+|[0-9]+d?)(?:\s*\))*+"
_SUM = rf"{_OPERAND}(?:\s*[-+*/]{_OPERAND})*+"
# What follows a space is a comment, unless it carries on the sum.
_COMMAND = re.compile(
    rf"(s\s*)?({_SUM})(?:\s*(<=|>=|<>|<|>|=)({_SUM}))?(?:$|\s+(?![<>=]|[-+*/]\s*[0-9{{]|\s))"
)
_TOKEN = re.compile(r"[0-9]*d[0-9]*|[0-9]+|\S")
_GURPS_SHORTHAND = re.compile(r"([0-9]+)-3d6?((?:[-+][0-9]+)*)")


class NotDice(KaradaError):
    """The line is no dice command."""


class Value(NamedTuple):
    number: int
    command: str  # as BCDice echoes it
    shown: str  # with each throw's faces


class Rolled(NamedTuple):
    value: Value
    throws: list[tuple[int, list[int]]]  # the sides and faces of each group of dice
    comparison: str | None
    target: int
    secret: bool

    @property
    def meets_target(self) -> bool:
        return self.comparison is not None and _COMPARISONS[self.comparison](self.value.number, self.target)


def looks_like_dice(typed: str) -> bool:
    return bool(re.match(r"s?[\s(+*/0-9-]*(?:[0-9]d|d[0-9])", without_comment(typed)))


def roll_line(typed: str, die: Callable[[int], int]) -> Rolled:
    line = re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], without_comment(typed))
    found = _COMMAND.match(line)
    # "3D printer" is talk, though "3D" alone and "3D+1" are dice.
    if (
        not found
        or "d" not in found[2]
        or "d" in (found[4] or "")
        or (found[0][-2:].rstrip() == "d" and found.end() < len(line))
    ):
        raise NotDice("dice.unreadable", line=quote(typed))
    secret, expression, comparison, limit = found.groups()
    if len(found[0]) > _LONGEST:
        raise KaradaError("value.too_long", value=quote(typed), most=_LONGEST)
    if not comparison and (shorthand := _GURPS_SHORTHAND.fullmatch(expression.replace(" ", ""))):
        expression, comparison, limit = f"3d6{shorthand[2]}", "<=", shorthand[1]
    dice = _Sum(expression, die)
    value = dice.evaluate()
    return Rolled(
        value, dice.throws, comparison, _Sum(limit, die).evaluate().number if limit else 0, bool(secret)
    )


class _Sum:
    def __init__(self, text: str, die: Callable[[int], int]) -> None:
        self._text = text
        self._tokens: list[str] = _TOKEN.findall(text)[::-1]
        self._die = die
        self.throws: list[tuple[int, list[int]]] = []

    def evaluate(self) -> Value:
        value = self._terms()
        if self._tokens:
            raise self._unbalanced()
        return value

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in wanted else None

    def _sign(self) -> int:
        sign = 1
        while token := self._take("+", "-"):
            sign *= -1 if token == "-" else 1
        return sign

    def _terms(self) -> Value:
        value = self._factors()
        while self._tokens and self._tokens[-1] in "+-":
            sign, right = self._sign(), self._factors()
            value = _combined(value.number + sign * right.number, value, "+" if sign > 0 else "-", right)
        return value

    def _factors(self) -> Value:
        value = self._signed()
        while symbol := self._take("*", "/"):
            right = self._signed()
            if symbol == "/" and not right.number:
                raise KaradaError("dice.divides_by_zero")
            value = _combined(
                value.number * right.number if symbol == "*" else value.number // right.number,
                value,
                symbol,
                right,
            )
        return value

    def _signed(self) -> Value:
        sign, value = self._sign(), self._atom()
        return value if sign > 0 else Value(-value.number, f"-{value.command}", f"-{value.shown}")

    def _atom(self) -> Value:
        if self._take("("):
            inner = self._terms()
            if not self._take(")"):
                raise self._unbalanced()
            return Value(inner.number, f"({inner.command})", f"({inner.shown})")
        token = self._tokens.pop()
        return self._throw(token) if "d" in token else Value(int(token), str(int(token)), str(int(token)))

    def _throw(self, token: str) -> Value:
        tens_and_ones = token == "d66"
        count, _, sides = token.partition("d")
        dice, faces = (2, 6) if tens_and_ones else (int(count or 1), int(sides or 6))
        if not (
            1 <= dice <= MOST_DICE - sum(len(each) for _, each in self.throws) and 1 <= faces <= MOST_SIDES
        ):
            raise KaradaError("dice.too_many", dice=MOST_DICE, sides=MOST_SIDES)
        thrown = [self._die(faces) for _ in range(dice)]
        self.throws.append((faces, thrown))
        if tens_and_ones:
            return Value(number := 10 * thrown[0] + thrown[1], "D66", str(number))
        return Value(sum(thrown), f"{dice}D{faces}", f"{sum(thrown)}[{','.join(map(str, thrown))}]")

    def _unbalanced(self) -> KaradaError:
        return NotDice("dice.unreadable", line=quote(self._text))


def _combined(number: int, left: Value, symbol: str, right: Value) -> Value:
    return Value(number, left.command + symbol + right.command, left.shown + symbol + right.shown)
