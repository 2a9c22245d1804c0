"""Rolls a question out, and records it if it is the campaign's party that rolled."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import cycle

from karada.app.answer import Answer
from karada.app.question import Question
from karada.app.subjects import OVERRIDES
from karada.engine.schedule import STOPPED
from karada.engine.sources import Asked, Given, Seeded, Source
from karada.report import data, resume, rolled, text
from karada.rules.character import after_cost
from karada.scenes.attempt import Attempt, Subject
from karada.scenes.rolled import Result, play
from karada.scenes.team import Team
from karada.words.phrase import Phrase


def roll(question: Question) -> Answer:
    return with_dice(question, partial(_roll_each, question, question.subject))


def with_dice(question: Question, play_out: Callable[[Source], Answer]) -> Answer:
    source = _source(question)
    # The lock keeps rolls in step from reading to recording. A person at a prompt must not hold it.
    locked = question.recorded and not question.options.ask
    with question.setting.opened(write=True) if locked else nullcontext():
        answer = play_out(source)
        if question.recorded:
            _record(question, answer)
    if spare := source.spare():
        answer.remarks = [Phrase("dice.spare", totals=spare)]
    return answer


def _source(question: Question) -> Source:
    options, ask = question.options, question.setting.ask
    if options.dice is not None:
        return Given(options.dice)
    return Asked(ask) if options.ask and ask else Seeded(options.seed)


def _roll_each(question: Question, subject: Subject, source: Source) -> Answer:
    results = [play(Attempt(subject, who, question.terms), source) for who in question.actors]
    resumes = [_resume(question, result) if result.outcome == STOPPED else None for result in results]

    def as_json() -> data.Json:
        each = [data.result(result, left) for result, left in zip(results, resumes, strict=True)]
        return question.shaped(each) | {
            "dice": [total for r in results for total in r.dice],
            "seed": source.seed,
        }

    if len(results) == 1:
        return Answer(as_json, lambda rows: rolled.single(results[0], rows, resumes[0]), results)
    return Answer(as_json, lambda rows: rolled.party(results, rows, resumes), results)


def _resume(question: Question, result: Result) -> str | None:
    who = result.character
    if not (question.recorded or isinstance(who, Team)):
        return resume.command(
            result, resume.arguments(after_cost(who, result.fatigue, result.damage), ["name"])
        )
    overrides = {key: value for key, value in question.overrides.items() if key not in ("fatigue", "damage")}
    if not question.recorded:  # sheets keep no fatigue, so give the team what it has left
        left = {"fp": who.max_fp - result.fatigue, "hp": max(0, who.max_hp - result.damage)}
        overrides |= left | {"fatigue": 0, "damage": 0}
    words = [*question.setting.arguments, *(["--together"] if isinstance(who, Team) else [])]
    for member in who.members if isinstance(who, Team) else [who]:
        words += ["--who", member.name]
    for key, value in overrides.items():
        words += [OVERRIDES[key].flag, OVERRIDES[key].kind.write(OVERRIDES[key].read(value))]
    return resume.command(result, words)


def _record(question: Question, answer: Answer) -> None:
    words = text.in_every_language(answer.blocks())
    with question.setting.opened(write=True) as campaign:
        # The cost goes to the character as stored, without this feat's overrides.
        stored = {who.name: who for who in campaign.party()}
        paying = zip(question.party, cycle(answer.results), strict=False)  # a team has one result for all
        paid = [after_cost(stored[who.name], r.fatigue, r.damage) for who, r in paying if who.name in stored]
        campaign.record(question.name, words, result=answer.data(), save=paid)
        answer.stamp = campaign.latest_stamp()
