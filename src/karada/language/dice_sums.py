"""A sum of plain dice, which can be rolled or have its ways counted."""

import operator
import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple, Protocol

from karada.words.errors import KaradaError
from karada.words.phrase import quote

MOST_DICE = 200
MOST_SIDES = 10_000
_MOST_STEPS = 1_000_000  # in counting the ways of one sum
_TOKEN = re.compile(r"[0-9]*d[0-9]*|[0-9]+|\S")
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

Throw = Callable[[int, int], list[int]]  # from a count and its sides, the faces


class NotDice(KaradaError):
    """The line is no dice command."""


class Value(NamedTuple):
    number: int
    shown: str  # with each throw's faces


class _Budget:
    left = _MOST_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise KaradaError("dice.too_many_for_odds")


class _Term(Protocol):
    """It prints as BCDice echoes it."""

    def roll(self, throw: Throw) -> Value: ...

    def ways(self, budget: _Budget) -> Counter[int]: ...


class _Number(NamedTuple):
    number: int

    def __str__(self) -> str:
        return str(self.number)

    def roll(self, throw: Throw) -> Value:
        return Value(self.number, str(self))

    def ways(self, budget: _Budget) -> Counter[int]:
        return Counter([self.number])


class _Dice(NamedTuple):
    dice: int
    sides: int

    def __str__(self) -> str:
        return f"{self.dice}D{self.sides}"

    def roll(self, throw: Throw) -> Value:
        faces = throw(self.dice, self.sides)
        return Value(sum(faces), f"{sum(faces)}[{','.join(map(str, faces))}]")

    def ways(self, budget: _Budget) -> Counter[int]:
        budget.spend(self.dice**2 * self.sides)
        ways = [1]
        for _ in range(self.dice):  # each total sums a window of the totals before
            sums = list(accumulate([0] * self.sides + ways + [0] * (self.sides - 1)))
            ways = list(map(operator.sub, sums[self.sides :], sums))
        return Counter(dict(enumerate(ways, self.dice)))


class _TensAndOnes:
    def __str__(self) -> str:
        return "D66"

    def roll(self, throw: Throw) -> Value:
        tens, ones = throw(2, 6)
        return Value(10 * tens + ones, f"{tens}{ones}")

    def ways(self, budget: _Budget) -> Counter[int]:
        return Counter(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7))


class _Wrapped(NamedTuple):
    """In brackets, or negated."""

    form: str
    sign: int
    inner: _Term

    def __str__(self) -> str:
        return self.form.format(self.inner)

    def roll(self, throw: Throw) -> Value:
        value = self.inner.roll(throw)
        return Value(self.sign * value.number, self.form.format(value.shown))

    def ways(self, budget: _Budget) -> Counter[int]:
        inner = self.inner.ways(budget)
        budget.spend(len(inner))
        return Counter({self.sign * total: ways for total, ways in inner.items()})


class _Operation(NamedTuple):
    left: _Term
    symbol: str
    right: _Term

    def __str__(self) -> str:
        return f"{self.left}{self.symbol}{self.right}"

    def roll(self, throw: Throw) -> Value:
        left, right = self.left.roll(throw), self.right.roll(throw)
        return Value(self._of(left.number, right.number), left.shown + self.symbol + right.shown)

    def ways(self, budget: _Budget) -> Counter[int]:
        lefts, rights = self.left.ways(budget), self.right.ways(budget)
        budget.spend(len(lefts) * len(rights))
        ways: Counter[int] = Counter()
        for left, left_ways in lefts.items():
            for right, right_ways in rights.items():
                ways[self._of(left, right)] += left_ways * right_ways
        return ways

    def _of(self, left: int, right: int) -> int:
        if self.symbol == "/" and not right:
            raise KaradaError("dice.divides_by_zero")
        return _OPERATIONS[self.symbol](left, right)


class Sum:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens: list[str] = _TOKEN.findall(text)[::-1]
        self.sides: list[int] = []  # of each die, in the order thrown
        self._whole = self._terms()
        if self._tokens:
            raise self._unbalanced()

    def __str__(self) -> str:
        return str(self._whole)

    def roll(self, faces: list[int]) -> Value:
        """With one face for each of `sides`."""
        left = iter(faces)
        return self._whole.roll(lambda dice, sides: [next(left) for _ in range(dice)])

    def ways(self) -> Counter[int]:
        """In how many ways it makes each total."""
        return self._whole.ways(_Budget())

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in wanted else None

    def _is_negated(self) -> bool:
        negated = False
        while token := self._take("+", "-"):
            negated ^= token == "-"
        return negated

    def _terms(self) -> _Term:
        term = self._factors()
        while self._tokens and self._tokens[-1] in "+-":
            term = _Operation(term, "-" if self._is_negated() else "+", self._factors())
        return term

    def _factors(self) -> _Term:
        term = self._signed()
        while symbol := self._take("*", "/"):
            term = _Operation(term, symbol, self._signed())
        return term

    def _signed(self) -> _Term:
        return _Wrapped("-{}", -1, self._atom()) if self._is_negated() else self._atom()

    def _atom(self) -> _Term:
        if self._take("("):
            inner = self._terms()
            if not self._take(")"):
                raise self._unbalanced()
            return _Wrapped("({})", 1, inner)
        token = self._tokens.pop()
        return self._dice(token) if "d" in token else _Number(int(token))

    def _dice(self, token: str) -> _Term:
        count, _, faces = token.partition("d")
        dice, sides = (2, 6) if token == "d66" else (int(count or 1), int(faces or 6))
        if not (1 <= dice <= MOST_DICE - len(self.sides) and 1 <= sides <= MOST_SIDES):
            raise KaradaError("dice.too_many", dice=MOST_DICE, sides=MOST_SIDES)
        self.sides += [sides] * dice
        return _TensAndOnes() if token == "d66" else _Dice(dice, sides)

    def _unbalanced(self) -> KaradaError:
        return NotDice("dice.unreadable", line=quote(self._text))
