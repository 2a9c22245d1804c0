"""Answers the questions that throw no dice: the odds, how far, and what to drop."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from karada.app.answer import Answer
from karada.app.questions.question import Question, layout_for, scene_for
from karada.books.terms import LOAD_LIMITS
from karada.characters.character import Character
from karada.engine.budget import Budget
from karada.engine.survey import Solver
from karada.feats import Feat
from karada.feats.kinds import Other, others_in
from karada.records import replace
from karada.report.json import data
from karada.report.json import odds as json_odds
from karada.report.text import odds as odds_text
from karada.report.text import questions
from karada.scenes.attempt import legs_of
from karada.scenes.burden import LoadOdds, at_each_load
from karada.scenes.fitting import or_what_would_fit
from karada.scenes.odds import SceneOdds, scene_odds
from karada.scenes.playthrough import Playthrough
from karada.scenes.reach import Scale, farthest
from karada.scenes.subjects import CHASE, PLAY
from karada.words.errors import KaradaError

_Found = TypeVar("_Found")


class Solved(Answer):
    """To "what are the odds"."""

    odds: SceneOdds


class Reached(Answer):
    """To "how far"."""

    size: Fraction | None = None  # the greatest at which all have the chance


def solve(question: Question, solver: Solver | None = None) -> Answer:
    """Pass a `solver` to share its work with a later calculation."""
    solver = solver or Solver(Budget(question.context.on_progress))
    if question.options.chance:
        return _reach(question, question.options.chance, solver)
    return _loads(question, solver) if question.options.vary else _odds(question, solver)


def _odds(question: Question, solver: Solver) -> Answer:
    scene, exact = scene_for(question), question.options.exact

    if scene.is_written:
        odds = scene_odds(Playthrough(scene), solver, must_be_exact=exact)
    else:
        odds = _or_what_would_fit(
            lambda asked, on: scene_odds(
                Playthrough(scene if asked is question else scene_for(asked)), on, must_be_exact=exact
            ),
            question,
            1 if question.options.together else len(scene.cast),
            solver,
        )
    answer = Solved(
        lambda: json_odds.scene(odds, exact, layout_for(question)),
        lambda _: odds_text.blocks(odds, exact, party=_at_hand(question)),
    )
    answer.odds = odds
    return answer


def _or_what_would_fit(
    solve: Callable[[Question, Solver], _Found], question: Question, tries: int, solver: Solver
) -> _Found:
    assert not isinstance(question.what, tuple)
    return or_what_would_fit(
        lambda what, on: solve(question if what is question.what else replace(question, what=what), on),
        question.what,
        tries,
        question.terms.book.units,
        solver,
    )


def _at_hand(question: Question) -> list[Character]:
    """Its own cast and the other players' characters, but not those whom it is against or carries."""
    if not question.named or question.name in (PLAY, CHASE):
        return []
    members = question.members
    with suppress(KaradaError):  # there may be no players' characters
        members = [*question.lookup.actors([Other("all")], ()), *members]
    apart = {other.name for leg in legs_of(question.subject) for _, other in others_in(leg.activity)}
    return [who for name, who in {each.who.name: each.who for each in members}.items() if name not in apart]


def _laid_out(question: Question, each: Sequence[data.Json]) -> data.Json:
    return data.laid_out(layout_for(question), [who.name for who in question.party], each)


def _reach(question: Question, chance: Fraction, solver: Solver) -> Answer:
    assert isinstance(question.subject, Feat)
    scale = Scale(question.subject)
    found = farthest(scale, question.actors, chance, question.terms, solver.budget)

    def as_json() -> data.Json:
        together, *each = (
            json_odds.reach(reach, scale, question.options.exact)
            for reach in (found.together, *found.members)
        )
        return together | _laid_out(question, each)

    answer = Reached(as_json, lambda _: questions.reach(found, question.terms))
    answer.size = found.together.size
    return answer


def _loads(question: Question, solver: Solver) -> Answer:
    def tables_for(asked: Question, on: Solver) -> list[tuple[Character, list[LoadOdds]]]:
        party = on.budget.in_turn(question.party)
        return [(who, at_each_load(asked.subject, who, question.terms, on)) for who in party]

    tables = _or_what_would_fit(tables_for, question, (len(LOAD_LIMITS) + 1) * len(question.party), solver)
    return Answer(
        lambda: _laid_out(question, [json_odds.loads(rows, question.options.exact) for _, rows in tables]),
        lambda _: (block for who, rows in tables for block in questions.loads(who, rows)),
    )
