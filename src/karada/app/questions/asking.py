"""Answers a question, with dice or with odds."""

from functools import partial
from typing import TYPE_CHECKING

from karada.app.answer import Answer
from karada.app.questions.ignored_values import oversights
from karada.app.questions.question import Question, layout_for, play_for
from karada.words.measures import shown_in
from karada.words.phrase import say

if TYPE_CHECKING:
    from karada.engine.survey import Solver


def answer(question: Question, solver: "Solver | None" = None, asked: str = "") -> Answer:
    """Pass a `solver` to share its work with a later calculation. A roll keeps where it was `asked`."""
    with shown_in(question.units):
        # Each way loads its own modules, which the other should not wait for.
        if question.options.rolls:
            from karada.app.play.advancing import roll

            begin, layout = partial(play_for, question, asked), layout_for(question)
            answered = roll(begin, question.options, question.context, question.recorded, layout)
        else:
            from karada.app.questions.solving import solve

            answered = solve(question, solver)
        warnings = [*question.remarks, *oversights(question)]
    if warnings:
        figures = answered.data
        answered.data = lambda: figures() | {"warnings": [say(each, "en") for each in warnings]}
        answered.remarks = [*warnings, *answered.remarks]
    return answered
