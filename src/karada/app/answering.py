"""Answers a question, with dice or with odds."""

from karada.app.answer import Answer
from karada.app.question import Question


def answer(question: Question) -> Answer:
    # Each way loads its own modules, which the other should not wait for.
    if question.options.rolls:
        from karada.app.rolling import roll

        return roll(question.round, question.options, question.setting, question.recorded)
    from karada.app.solving import solve

    return solve(question)
