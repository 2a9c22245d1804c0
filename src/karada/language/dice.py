"""Plain dice, as in 2D6+1 or 3d6 <= 12 - 3, read the way BCDice does."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from karada.language.dice_sums import NotDice, Sum
from karada.language.lines import without_comment
from karada.words.errors import KaradaError
from karada.words.phrase import quote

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
_GURPS_SHORTHAND = re.compile(r"([0-9]+)-3d6?((?:[-+][0-9]+)*)")
_ODDS = re.compile(r"[のは]?(?:確率|成功率|かくりつ)|(?:--)?(?<![a-z])odds(?![a-z])")


class Command(NamedTuple):
    """It prints as BCDice echoes it."""

    dice: Sum
    comparison: str | None
    target: int
    secret: bool
    odds_in: str | None  # the language in which it asks for odds, if it does

    def __str__(self) -> str:
        return f"{self.dice}{self.comparison}{self.target}" if self.comparison else str(self.dice)

    def is_met_by(self, total: int) -> bool:
        return self.comparison is not None and _COMPARISONS[self.comparison](total, self.target)


def looks_like_dice(typed: str) -> bool:
    line = _ODDS.sub(" ", without_comment(typed)).strip()
    return bool(re.match(r"s?[\s(+*/0-9-]*(?:[0-9]d|d[0-9])", line))


def read_command(typed: str) -> Command:
    line = re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], without_comment(typed))
    odds = _ODDS.search(line)
    line = _ODDS.sub(" ", line).strip()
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
    odds_in = odds and ("en" if odds[0].isascii() else "ja")
    return Command(
        Sum(expression), comparison, Sum(limit).roll([]).number if limit else 0, bool(secret), odds_in
    )
