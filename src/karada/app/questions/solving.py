"""Answers the questions that throw no dice: the odds, how far, and what to drop."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from karada.app.answer import Answer
from karada.app.questions.question import Question, layout_for, scene_for
from karada.books.terms import LOAD_LIMITS
from karada.characters.character import Character
from karada.engine.budget import LIMIT, Budget, TooMuchWork
from karada.engine.survey import Solver
from karada.feats import Feat
from karada.feats.kinds import Other, others_in
from karada.report.json import data
from karada.report.json import odds as json_odds
from karada.report.text import odds as odds_text
from karada.report.text import questions
from karada.scenes.attempt import legs_of
from karada.scenes.burden import LoadOdds, at_each_load
from karada.scenes.odds import SceneOdds, scene_odds
from karada.scenes.playthrough import Playthrough
from karada.scenes.reach import PartyReach, Scale, farthest
from karada.scenes.subjects import CHASE, PLAY
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

_Found = TypeVar("_Found")
_TRIALS = 1 / 8  # of the budget, to find what would fit
_MOST_TRIES = 50  # trials of a shorter course for more would tell nothing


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

    def odds_of(asked: Question, on: Solver) -> SceneOdds:
        return scene_odds(
            Playthrough(scene if asked is question else scene_for(asked)), on, must_be_exact=exact
        )

    tries = 1 if question.options.together else len(scene.cast)
    odds = (
        odds_of(question, solver)
        if scene.is_written
        else _or_what_would_fit(odds_of, question, tries, solver)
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
    """`tries` is how many times over the course is solved."""
    try:
        return solve(question, solver)
    except TooMuchWork as refusal:
        key, known = refusal.problem.key, refusal.problem.values if tries == 1 else {}
    from karada.app.questions import fitting  # only a refusal should wait for it to load

    def work_of(asked: Question, allowed: float) -> float:
        solve(asked, Solver(budget := Budget(limit=allowed * LIMIT)))
        return budget.charged / LIMIT

    members, offer = solver.budget.fitting, None
    if isinstance(most := known.get("most"), int):  # the survey itself says how far it got
        offer = fitting.size_offer(question, most)
    elif percent := known.get("percent"):
        offer = Phrase("fits.chance", percent=percent)
    elif tries > _MOST_TRIES and members:
        offer = fitting.first_members(members)
    else:
        trials = fitting.Trials(work_of, _TRIALS, growth=3, most_times=2)
        offer = fitting.what_would_fit(question, trials, by_size=tries <= _MOST_TRIES)
    if not offer:
        raise TooMuchWork(key, **known) if question.options.chance else TooMuchWork("work.too_much")
    raise TooMuchWork("work.search_would_fit" if question.options.chance else "work.would_fit", offer=offer)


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

    def reach_of(asked: Question, on: Solver) -> PartyReach:
        return farthest(scale, asked.actors, chance, asked.terms, on.budget)

    found = _or_what_would_fit(reach_of, question, len(question.actors), solver)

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
        return on.budget.for_each(
            asked.party, lambda who: (who, at_each_load(asked.subject, who, asked.terms, on))
        )

    tables = _or_what_would_fit(tables_for, question, (len(LOAD_LIMITS) + 1) * len(question.party), solver)
    return Answer(
        lambda: _laid_out(question, [json_odds.loads(rows, question.options.exact) for _, rows in tables]),
        lambda _: (block for who, rows in tables for block in questions.loads(who, rows)),
    )
