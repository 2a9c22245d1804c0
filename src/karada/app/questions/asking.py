"""Answers a question, with dice or with odds."""

from typing import TYPE_CHECKING

from karada.app.answer import Answer
from karada.app.questions.ignored_values import oversights
from karada.app.questions.question import Question, layout_for, play_for
from karada.engine.sources import TooManyRolls
from karada.words.measures import shown_in
from karada.words.phrase import say

if TYPE_CHECKING:
    from karada.engine.survey import Solver
    from karada.scenes.play import Play

_MANY_LEGS = 3000


def answer(question: Question, solver: "Solver | None" = None, asked: str = "") -> Answer:
    """Pass a `solver` to share its work with a later calculation. A roll keeps where it was `asked`."""
    with shown_in(question.units):
        # Each way loads its own modules, which the other should not wait for.
        if question.options.rolls:
            answered = _rolled(question, asked)
        else:
            from karada.app.questions.solving import solve

            answered = solve(question, solver)
        warnings = [*question.remarks, *oversights(question)]
    if warnings:
        figures = answered.data
        answered.data = lambda: figures() | {"warnings": [say(each, "en") for each in warnings]}
        answered.remarks = [*warnings, *answered.remarks]
    return answered


def _rolled(question: Question, asked: str) -> Answer:
    from karada.app.play.advancing import roll

    def begin() -> "Play":
        """Only here, under the roll's lock, may the members be read."""
        if question.options.dice is None and not question.options.ask and question.legs_in_all > _MANY_LEGS:
            from karada.app.questions.long_rolls import foresee

            foresee(question)
        return play_for(question, asked)

    try:
        return roll(begin, question.options, question.context, question.recorded, layout_for(question))
    except TooManyRolls as refusal:
        from karada.app.questions.long_rolls import with_what_would_fit

        raise with_what_would_fit(refusal, question) from None
