"""What dropping gear would do."""

from fractions import Fraction
from typing import NamedTuple

from karada.engine.survey import Surveyor
from karada.rules.character import Character
from karada.rules.feat import Feat
from karada.rules.load import OVERLOADED, level_of, most_at
from karada.scenes.attempt import Attempt, Subject, Terms
from karada.scenes.solved import Odds
from karada.scenes.team import Team
from karada.words.errors import KaradaError


class LoadOdds(NamedTuple):
    """The odds at one load level. `drop_kg` is None where only a level is known, and no weight."""

    level: int
    most_kg: int | None
    drop_kg: Fraction | None
    odds: Odds


def at_each_load(subject: Subject, who: Character, terms: Terms, surveyor: Surveyor) -> list[LoadOdds]:
    if isinstance(subject, Feat) and not subject.feels_load:
        raise KaradaError("vary.not_for_feat").about("vary")
    if isinstance(who, Team):
        raise KaradaError("options.exclusive", first="Team", second="vary_load")
    carried = who.load or Fraction(0)
    rows = []
    for level in range(OVERLOADED + 1):
        most = most_at(level, who.st) if level < OVERLOADED else None
        weight = Fraction(most_at(OVERLOADED - 1, who.st) + 1 if most is None else most)
        if level == who.load_level and who.encumbrance is None:
            weight = carried
        if level_of(weight, who.st) == level:  # ST 0 has no levels between none and overloaded
            drop = None if who.encumbrance is not None else max(Fraction(0), carried - weight)
            odds = Odds(Attempt(subject, who.but(load=weight), terms), surveyor)
            rows.append(LoadOdds(level, most, drop, odds))
    return rows
