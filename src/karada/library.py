"""The functions that the library offers. docs/library.md has an example of each."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any

from karada.engine.sources import Given, Seeded, Source
from karada.engine.survey import Surveyor
from karada.inputs.kinds import CHANCE, SEED, TOTALS
from karada.rules.character import Character
from karada.rules.feat import Feat
from karada.rules.house import HouseRules
from karada.scenes.attempt import Attempt, Terms, check_size
from karada.scenes.burden import LoadOdds, at_each_load
from karada.scenes.chase import Chase, ChaseOdds, ChaseResult
from karada.scenes.party import PartyOdds
from karada.scenes.reach import PartyReach, Reach, Scale
from karada.scenes.rolled import Result, play
from karada.scenes.route import Route
from karada.scenes.solved import Odds
from karada.words.errors import KaradaError

Dice = Sequence[int | None] | str


def odds(
    feat: Feat | Route,
    character: Character | None = None,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
) -> Odds:
    """The exact odds of a feat or route."""
    return Odds(Attempt(feat, character or Character(), Terms.read(rules, modifier)))


def roll(
    feat: Feat | Route,
    character: Character | None = None,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    seed: int | None = None,
    dice: Dice | None = None,
) -> Result:
    """Play a feat or route out, with random dice, a seed, or the players' own totals."""
    return play(Attempt(feat, character or Character(), Terms.read(rules, modifier)), _source(seed, dice))


def party_odds(
    feat: Feat | Route, party: Iterable[Character], *, rules: HouseRules | None = None, modifier: int = 0
) -> PartyOdds:
    """Each member's odds, and the chance that all succeed."""
    return PartyOdds(feat, list(party), Terms.read(rules, modifier), Surveyor())


def roll_party(
    feat: Feat | Route,
    party: Iterable[Character],
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    seed: int | None = None,
    dice: Dice | None = None,
) -> list[Result]:
    """Each member in turn, from one run of dice."""
    party, terms, source = list(party), Terms.read(rules, modifier), _source(seed, dice)
    check_size(len(party))
    return [play(Attempt(feat, who, terms), source) for who in party]


def chase_odds(
    chase: Chase, quarry: Character, pursuer: Character, *, rules: HouseRules | None = None, modifier: int = 0
) -> ChaseOdds:
    """The exact odds of a chase, and where the catch happens."""
    return ChaseOdds(chase, quarry, pursuer, Terms.read(rules, modifier), Surveyor())


def roll_chase(
    chase: Chase,
    quarry: Character,
    pursuer: Character,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    seed: int | None = None,
    dice: Dice | None = None,
) -> ChaseResult:
    """Play a chase out on one clock."""
    return ChaseResult(chase, quarry, pursuer, Terms.read(rules, modifier), _source(seed, dice))


def greatest(
    feat: type[Feat],
    who: Character | Iterable[Character],
    chance: str | float | Fraction,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    **inputs: Any,
) -> Reach:
    """The greatest size at which all succeed with this chance or more. `inputs` are the feat's others."""
    party = [who] if isinstance(who, Character) else list(who)
    scale = Scale.leaving_size_open(feat, inputs)
    return PartyReach(scale, party, CHANCE.read(chance), Terms.read(rules, modifier), Surveyor()).together


def vary_load(
    feat: Feat | Route, character: Character, *, rules: HouseRules | None = None, modifier: int = 0
) -> list[LoadOdds]:
    """The odds at each load level, and the kilograms to drop to reach it."""
    return at_each_load(feat, character, Terms.read(rules, modifier), Surveyor())


def read_characters(path: str | PathLike[str]) -> list[Character]:
    """The characters in a sheet of any supported format."""
    from karada.sheets.reading import read_file  # a plain feat should not wait for the readers to load

    return [sheet.character for sheet in read_file(path)]


def _source(seed: int | None, dice: Dice | None) -> Source:
    if dice is None:
        return Seeded(None if seed is None else SEED.read(seed))
    if seed is not None:
        raise KaradaError("options.exclusive", first="seed", second="dice")
    return Given(TOTALS.read(dice))
