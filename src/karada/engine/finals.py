"""The states that a schedule can end in, and the chances that can be read from them."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import NamedTuple, TypeVar

from karada.engine.branches import State
from karada.engine.dice import Damage, ways_to_roll

_Key = TypeVar("_Key", bound=Hashable)


class Finals(NamedTuple):
    weights: list[tuple[State, int]]
    denominator: int

    def chances(self, key: Callable[[State], _Key]) -> dict[_Key, Fraction]:
        """The distribution of something about the final state."""
        return {value: Fraction(weight, self.denominator) for value, weight in self._gather(key).items()}

    def damage_chances(self, key: Callable[[State], tuple[int, Damage | None]]) -> dict[int, Fraction]:
        """The distribution of so many points plus dice. Dice stay unthrown until now, so states stay few."""
        gathered = self._gather(key)
        most_dice = max(dice.dice if dice else 0 for _, dice in gathered)
        totals: dict[int, int] = defaultdict(int)
        for (points, dice), weight in gathered.items():
            dice = dice or Damage(0, 0)
            scaled = weight * 6 ** (most_dice - dice.dice)
            for total, ways in ways_to_roll(dice.dice).items():
                totals[points + dice.of(total)] += scaled * ways
        denominator = self.denominator * 6**most_dice
        return {total: Fraction(totals[total], denominator) for total in sorted(totals)}

    def _gather(self, key: Callable[[State], _Key]) -> dict[_Key, int]:
        gathered: dict[_Key, int] = defaultdict(int)
        for state, weight in self.weights:
            gathered[key(state)] += weight
        return gathered
