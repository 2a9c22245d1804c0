"""The functions that the library offers. docs/library.md has an example of each."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any

from karada.books.house import HouseRules
from karada.books.typed_units import in_units_of
from karada.characters.character import Character
from karada.engine.budget import LIMIT, Budget
from karada.engine.sources import Given, Seeded, Source
from karada.engine.survey import Solver
from karada.feats import Feat, Leg, Route
from karada.feats.kinds import THEM, Other, is_faced, with_members
from karada.inputs.declare import Input, given_inputs
from karada.inputs.kinds import CHANCE, SEED, TOTALS
from karada.scenes.attempt import Attempt, Terms
from karada.scenes.burden import LoadOdds, at_each_load
from karada.scenes.chase import Chase, Pursuit
from karada.scenes.chase_solved import ChaseOdds
from karada.scenes.live_attempt import play
from karada.scenes.odds import SceneOdds
from karada.scenes.odds import scene_odds as solve_scene
from karada.scenes.playthrough import Playthrough
from karada.scenes.race import ChaseResult
from karada.scenes.reach import Reach, Scale, farthest
from karada.scenes.result import SceneResult
from karada.scenes.rolled import Result
from karada.scenes.scene import Scene
from karada.scenes.skill_names import require_known_skills
from karada.scenes.solved import Odds, solve
from karada.scenes.subjects import score_in, with_size_open
from karada.words.errors import KaradaError
from karada.words.names import squash, unknown

Dice = Sequence[int | None] | str
_ANYONE = Character()
_PATIENCE = 3  # a program can wait so many times as long for one feat's odds as a table can


def odds(
    feat: Feat | Route,
    character: Character | None = None,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
) -> Odds:
    """The exact odds of a feat or route."""
    return solve(
        _alone(feat, character or _ANYONE, Terms.read(rules, modifier, book, luck)),
        Solver(Budget(limit=_PATIENCE * LIMIT), in_full=False),
    )


def roll(
    feat: Feat | Route,
    character: Character | None = None,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
    seed: int | None = None,
    dice: Dice | None = None,
) -> Result:
    """Play a feat or route out, with random dice, a seed, or the players' own totals."""
    return play(
        _alone(feat, character or _ANYONE, Terms.read(rules, modifier, book, luck)), _source(seed, dice)
    )


def party_odds(
    feat: Feat | Route,
    party: Iterable[Character],
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
) -> SceneOdds:
    """Each member's odds, and the chance that all succeed."""
    return solve_scene(_each(feat, party, Terms.read(rules, modifier, book, luck)), Solver())


def roll_party(
    feat: Feat | Route,
    party: Iterable[Character],
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
    seed: int | None = None,
    dice: Dice | None = None,
) -> list[Result]:
    """Each member in turn, from one run of dice."""
    begun = _each(feat, party, Terms.read(rules, modifier, book, luck))
    return [each.result for each in begun.rolled(_source(seed, dice)).result.tries]


def scene_odds(
    text: str,
    cast: Iterable[Character],
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
) -> SceneOdds:
    """The odds of a scene that is written as text, for each of the cast and for all."""
    return solve_scene(_written(text, list(cast), Terms.read(rules, modifier, book, luck)), Solver())


def roll_scene(
    text: str,
    cast: Iterable[Character],
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
    seed: int | None = None,
    dice: Dice | None = None,
) -> SceneResult:
    """Play out a scene that is written as text."""
    return (
        _written(text, list(cast), Terms.read(rules, modifier, book, luck)).rolled(_source(seed, dice)).result
    )


def chase_odds(
    chase: Chase,
    quarry: Character | Iterable[Character],
    pursuer: Character | Iterable[Character],
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
) -> ChaseOdds:
    """The exact odds of a chase, and where the catch happens."""
    verdict = solve_scene(
        _chase(chase, quarry, pursuer, Terms.read(rules, modifier, book, luck)), Solver(), must_be_exact=True
    ).verdict
    assert verdict
    return verdict


def roll_chase(
    chase: Chase,
    quarry: Character | Iterable[Character],
    pursuer: Character | Iterable[Character],
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
    seed: int | None = None,
    dice: Dice | None = None,
) -> ChaseResult:
    """Play a chase out on one clock."""
    begun = _chase(chase, quarry, pursuer, Terms.read(rules, modifier, book, luck))
    verdict = begun.rolled(_source(seed, dice)).result.verdict
    assert verdict
    return verdict


def greatest(
    feat: type[Feat],
    who: Character | Iterable[Character],
    chance: str | float | Fraction,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
    **inputs: Any,
) -> Reach:
    """The greatest size at which all succeed with this chance or more. `inputs` are the feat's others."""
    terms = Terms.read(rules, modifier, book, luck)
    scale = Scale(in_units_of(terms.book, with_size_open(feat, inputs)))
    return farthest(scale, _one_or_several(who), CHANCE.read(chance), terms, Budget()).together


def vary_load(
    feat: Feat | Route,
    character: Character,
    *,
    rules: HouseRules | None = None,
    modifier: int = 0,
    book: str | None = None,
    luck: bool = False,
) -> list[LoadOdds]:
    """The odds at each load level, and the kilograms to drop to reach it."""
    attempt = _alone(feat, character, Terms.read(rules, modifier, book, luck))
    return at_each_load(attempt.subject, character, attempt.terms, Solver())


def read_characters(path: str | PathLike[str]) -> list[Character]:
    """The characters in a sheet of any supported format."""
    from karada.sheets.reading import read_file  # a plain feat should not wait for the readers to load

    return [sheet.character for sheet in read_file(path)]


def _alone(feat: Feat | Route, who: Character, terms: Terms) -> Attempt:
    require_known_skills([feat], [who])
    return Attempt(in_units_of(terms.book, feat), who, terms)


def _each(feat: Feat | Route, party: Iterable[Character], terms: Terms) -> Playthrough:
    return Playthrough(Scene.of(in_units_of(terms.book, feat), list(party), terms))


def _chase(
    chase: Chase,
    quarry: Character | Iterable[Character],
    pursuer: Character | Iterable[Character],
    terms: Terms,
) -> Playthrough:
    quarries = _one_or_several(quarry)
    runners = (*quarries, *_one_or_several(pursuer))
    return Playthrough(Scene.of_chase(Pursuit(in_units_of(terms.book, chase), runners, terms, len(quarries))))


def _written(text: str, cast: Sequence[Character], terms: Terms) -> Playthrough:
    from karada.language.scripts import read_script  # a plain feat should not wait for the language to load

    by_name = {squash(who.name): who for who in cast}
    if len(by_name) < len(cast):
        raise KaradaError("script.needs_names").about("cast")

    def member(other: Other) -> Character:
        if squash(other.name) not in by_name:
            raise unknown(other.name, (who.name for who in cast))
        return by_name[squash(other.name)]

    def settled(leg: Leg) -> Leg:
        feat = leg.activity

        def find(field: Input[Any], other: Other) -> list[Other]:
            if other == THEM:
                return [other]
            who = member(other)
            return [Other(who.name, score_in(feat, who, terms) if is_faced(field) else None)]

        return leg._replace(activity=feat.but(**with_members(given_inputs(feat), find)))

    script = read_script(text, (who.name for who in cast)).in_units_of(terms.book)
    named = script.with_players(lambda other: [Other(member(other).name)]).with_legs(settled)
    return Playthrough(named.bound(cast, terms))


def _one_or_several(who: Character | Iterable[Character]) -> list[Character]:
    return [who] if isinstance(who, Character) else list(who)


def _source(seed: int | None, dice: Dice | None) -> Source:
    if dice is None:
        return Seeded(None if seed is None else SEED.read(seed))
    if seed is not None:
        raise KaradaError("options.exclusive", first="seed", second="dice")
    return Given(TOTALS.read(dice))
