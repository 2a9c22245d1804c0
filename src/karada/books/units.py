"""Units, so that a rule can say `100 * m`. A formula's value is in metres, kilograms and seconds."""

from fractions import Fraction
from typing import NamedTuple

from karada.books.formula import Figures, For, Formula, Number, formula_of
from karada.words.numbers import Exact, simplest
from karada.words.phrase import Phrase, Text


class Unit(NamedTuple):
    """`unit.<name>` is its wording. With no `size`, it is a game unit, whose size each book gives."""

    name: str
    measures: str  # as in `words.numbers.FORMATS`
    size: Exact | None = None

    def __rmul__(self, figure: Figures) -> "Quantity":  # type: ignore[override]
        return Quantity(formula_of(figure), self)


class Quantity(Formula):
    def __init__(self, amount: Formula, unit: Unit) -> None:
        self._amount = amount
        self.unit = unit

    def value(self, scope: For) -> Exact:
        size = self.unit.size or scope.book.units[self.unit.name]
        return self._amount.value(scope) if size == 1 else simplest(self._amount.value(scope) * size)

    def parts(self, scope: For) -> tuple[Formula, ...]:
        return (self._amount,)

    def text(self, scope: For) -> Text:
        if scope is not None and self.unit.size == 1 and not isinstance(self._amount, Number):
            return self._amount.text(scope)  # the answer beside it has the unit
        return Phrase(f"unit.{self.unit.name}", n=self._amount.bracketed(scope))

    def bracketed(self, scope: For) -> Text:
        return (
            self._amount.bracketed(scope)
            if self.text(scope) == self._amount.text(scope)
            else self.text(scope)
        )


SECONDS_A_DAY = 86_400

cm = Unit("cm", "length", Fraction(1, 100))
m = Unit("m", "length", 1)
km = Unit("km", "length", 1000)
kg = Unit("kg", "weight", 1)
seconds = Unit("s", "time", 1)
minutes = Unit("min", "time", 60)
m_a_second = Unit("m_s", "speed", 1)
cm_a_second = Unit("cm_s", "speed", Fraction(1, 100))
m_a_minute = Unit("m_min", "speed", Fraction(1, 60))
