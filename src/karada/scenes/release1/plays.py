"""A play of 0.1.0 as a scene and its moves. Its totals are never read as other rolls than they were."""

from itertools import chain, repeat

from karada.books.typed_units import in_units_of
from karada.engine.dice import SuccessRoll
from karada.records import replace
from karada.scenes.chase import Pursuit
from karada.scenes.moves import Change, Restart, Total
from karada.scenes.playthrough import Playthrough
from karada.scenes.release1.rules import first_terms
from karada.scenes.result import SceneResult
from karada.scenes.rolled import Result
from karada.scenes.scene import Scene
from karada.scenes.stored import Form, cast_and_terms, chase_of, reading, subject_of, total_of
from karada.words.errors import KaradaError


def scene_in(form: Form) -> Scene:
    """It is of one character, team or chase."""
    with reading():
        cast, terms = cast_and_terms(form)
        if "chase" in form:
            return Scene.of_chase(Pursuit(in_units_of(terms.book, chase_of(form)), cast, terms))
        return Scene.of(in_units_of(terms.book, subject_of(form)), cast, terms, together=True)


def converted(form: Form, faces: str = "") -> Playthrough | None:
    """As it was, if all has gone as it would now. Otherwise from its waiting leg, with its cost paid.

    A finished chase that would now go otherwise is None.
    """
    scene = scene_in(form)
    with reading():
        first, shown = Playthrough(_by_the_first_rules(scene)), chain(faces.split(","), repeat(""))
        with first.scheduler() as scheduler:
            for step in form["steps"]:
                place = next((each.places[0] for each in scheduler.waiting(scene.everyone)), 0)
                is_change = isinstance(step, dict)
                scheduler.make(
                    Change.read(place, step, scene.terms.book)
                    if is_change
                    else total_of(place, step, next(shown))
                )
            first = replace(first, moves=tuple(scheduler.moves))
    if _goes_as(now := Playthrough(scene, first.moves), first.result):
        return now
    if not scene.pursuit:
        return _from_the_last_leg(scene, first)
    restarts = (
        Restart(each.places[0], 0, each.result.fatigue, each.result.damage, True)
        for each in first.result.tries
    )
    return Playthrough(scene, tuple(restarts)) if first.result.waiting else None


def _by_the_first_rules(scene: Scene) -> Scene:
    terms, pursuit = scene.terms, scene.pursuit
    weakens = any(terms.book.weakens(terms.scope(who)) for who in scene.cast)
    terms = first_terms(terms, weakens, pursuit.attempts[1].courses[0].metres if pursuit else 0)
    return replace(scene, terms=terms, pursuit=pursuit and replace(pursuit, terms=terms))


def _from_the_last_leg(scene: Scene, first: Playthrough) -> Playthrough:
    then = first.result.tries[0].result
    *done, last = then.laps

    def restart(at: Result, fatigue: int, damage: int, again: bool) -> Restart:
        who, modifier = at.character.members[0], at.attempt.terms.modifier
        change = Change(0, who.load, who.encumbrance) if who != scene.cast[0] else Change()
        change = change._replace(modifier=None if modifier == scene.terms.modifier else modifier)
        return Restart(0, len(done), fatigue, damage, again, change)

    if not then.waiting:
        over = restart(then, then.fatigue, then.damage, False)._replace(outcome=then.outcome)
        return Playthrough(scene, (over,))
    totals = [n for n, move in enumerate(first.moves, 1) if isinstance(move, Total)]
    before = [0, *totals][sum(bool(event.roll) for lap in done for event in lap.events)]
    at_its_start = first.as_it_was(before).result.tries[0].result
    paid = restart(at_its_start, then.fatigue - last.fatigue, then.damage - last.damage, False)
    kept = Playthrough(scene, (paid, *first.moves[before:]))
    position = Playthrough(scene).result.tries[0].result.attempt.plans[len(done)].position
    is_joined = position.behind is not None or position.breath_from_before
    only_that_leg = replace(
        first.result, tries=(replace(first.result.tries[0], result=replace(then, laps=(last,))),)
    )
    if not is_joined and _goes_as(kept, only_that_leg, costs=False):
        return kept
    return Playthrough(scene, (restart(then, then.fatigue, then.damage, True),))


def _goes_as(play: Playthrough, then: SceneResult, costs: bool = True) -> bool:
    def story(played: SceneResult) -> list[object]:
        return [
            (
                [(_roll(event.roll), event.total, event.place.metres) for event in result.throws],
                (_roll(result.waiting), len(result.laps), result.laps[-1].metres),
                costs and (result.fatigue, result.damage),
            )
            for result in (each.result for each in played.tries)
        ]

    try:
        return story(play.result) == story(then)
    except KaradaError:  # a total that the roll cannot make, or one too many
        return False


def _roll(roll: object) -> object:
    return (roll.purpose.key, roll.target) if isinstance(roll, SuccessRoll) else roll
