"""Answers a chase."""

from functools import partial

from karada.app.answer import Answer
from karada.app.question import Question
from karada.app.rolling import with_dice
from karada.app.subjects import CHASE, options_for
from karada.engine.budget import Budget
from karada.engine.sources import Source
from karada.engine.survey import Surveyor
from karada.inputs.declare import given_inputs, pick
from karada.report import chase as report
from karada.report import data
from karada.scenes.chase import Chase, ChaseOdds, ChaseResult


def chase(question: Question) -> Answer:
    course = Chase(**pick(Chase, question.values))
    for option, _ in given_inputs(question.options):
        if option.name not in options_for(CHASE):
            raise option.error("chase.no_such_question")
    if question.options.rolls:
        return with_dice(question, partial(_roll, question, course))
    quarry, pursuer = question.party
    odds = ChaseOdds(course, quarry, pursuer, question.terms, Surveyor(Budget(question.setting.on_progress)))
    exact = question.options.exact
    return Answer(lambda: data.chase_odds(odds, exact), lambda _: report.odds(odds, exact))


def _roll(question: Question, course: Chase, source: Source) -> Answer:
    quarry, pursuer = question.party
    result = ChaseResult(course, quarry, pursuer, question.terms, source)
    runners = [result.quarry, result.pursuer]
    return Answer(lambda: data.chase_result(result), lambda rows: report.result(result, rows), runners)
