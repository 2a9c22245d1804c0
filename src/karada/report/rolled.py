"""Rolled results, for people."""

from collections.abc import Iterator, Sequence

from karada.engine.dice import Damage
from karada.engine.roller import Roller
from karada.engine.schedule import STOPPED, SUCCESS
from karada.report import explain, log
from karada.report.blocks import Block, Heading, Headline, Line, Table
from karada.rules import book
from karada.rules.character import Character, after_cost
from karada.rules.feat import Activity
from karada.scenes.rolled import Result
from karada.scenes.route import Route
from karada.scenes.team import Team
from karada.words.phrase import Figure, Joined, Phrase, Text


def costs(who: Character, fatigue: int, damage: int) -> Text:
    """What was paid, and what that leaves. A team's members each have their own remainder."""
    tired: Text = Phrase("report.fatigue", points=fatigue)
    hurt: Text = Phrase("report.damage", points=damage)
    if not isinstance(who, Team):
        after = after_cost(who, fatigue, damage)
        tired = Phrase("report.leaving", cost=tired, left=after.max_fp - after.fatigue, pool=after.max_fp)
        hurt = Phrase("report.leaving_hp", cost=hurt, left=after.max_hp - after.damage, pool=after.max_hp)
    return Joined([tired if fatigue else None, hurt if damage else None], "  ")


def _progress(activity: Activity, roller: Roller) -> Text:
    metres, seconds = roller.place
    short = (
        roller.outcome not in (SUCCESS, "impossible") and roller.schedule.place(roller.schedule.length).metres
    )
    return Joined(
        [
            explain.outcome_name(roller.outcome or SUCCESS),
            Phrase("report.at", place=metres) if short else None,
            Figure(seconds, "time") if seconds and activity.travels else None,
            Phrase("report.dealt", points=roller.dealt)
            if activity.deals_damage and roller.outcome == SUCCESS
            else None,
        ],
        "  ",
    )


def answer(result: Result) -> Text:
    attempt, last = result._attempt, result._rollers[-1]
    activity = attempt.legs[len(result._rollers) - 1].activity
    if not isinstance(attempt.subject, Route):
        progress = _progress(activity, last)
    else:
        ended = None if result.outcome == SUCCESS else Phrase("report.on_leg", leg=explain.title(activity))
        taken = Figure(result.time_s, "time") if result.time_s else None
        progress = Joined([explain.outcome_name(result.outcome), ended, taken], "  ")
    return Joined([progress, costs(result.character, result.fatigue, result.damage)], "  ")


def _story(result: Result, most_rows: int | None, resume: str | None) -> Iterator[Block]:
    attempt = result._attempt
    for number, (leg, plan, roller) in enumerate(
        zip(attempt.legs, attempt.plans, result._rollers, strict=False), 1
    ):
        if isinstance(attempt.subject, Route):
            heading = Phrase(
                "report.answer", title=explain.title(leg.activity), answer=_progress(leg.activity, roller)
            )
            yield Heading(Joined([f"({number})", heading]))
        yield from explain.numbers(plan)
        yield from log.table(log.rows_of(roller), most_rows)
        if roller.spent and roller.fatigue > roller.start.fatigue:
            plan.cite(
                {SUCCESS: book.ARRIVAL, "drowned": book.DROWNED}.get(roller.outcome or "", book.EMPTY_POOL)
            )
    if isinstance(unthrown := result._rollers[-1].unthrown, Damage):
        yield Line(Phrase("report.damage_unthrown", dice=str(unthrown)))
    elif unthrown and result._rollers[-1].at:
        yield Line(Phrase("report.check_unthrown", name=unthrown.name, target=unthrown.target))
    if resume and result.outcome == STOPPED:
        yield Line(Phrase("report.resume", command=resume), "command")


def seed_line(results: Sequence[Result]) -> Iterator[Line]:
    if results[0].seed is not None and any(result.dice for result in results):
        yield Line(Phrase("report.seed", seed=results[0].seed), "quiet")


def single(result: Result, most_rows: int | None, resume: str | None) -> Iterator[Block]:
    who = result.character
    title = explain.title(result._attempt.subject)
    headline = explain.named(who.name, Phrase("report.answer", title=title, answer=answer(result)))
    yield Headline(headline, explain.tone_of(result.outcome))
    yield from _story(result, most_rows, resume)
    if isinstance(who, Team) and (result.fatigue or result.damage):
        yield Table(
            [[member.name, costs(member, result.fatigue, result.damage)] for member in who.members], "<<"
        )
    yield from explain.footnotes([result._attempt])
    yield from seed_line([result])


def party(results: Sequence[Result], most_rows: int | None, resumes: Sequence[str | None]) -> Iterator[Block]:
    made = sum(result.outcome == SUCCESS for result in results)
    attempts = [result._attempt for result in results]
    title = explain.title(attempts[0].subject)
    if attempts[0].legs[0].activity.can_succeed:
        tally = Phrase("report.party_made", made=made, of=len(results))
        yield Headline(
            Phrase("report.answer", title=title, answer=tally), "good" if made == len(results) else "bad"
        )
    else:
        yield Headline(title)
    yield Table([[result.character.name, answer(result)] for result in results], "<<")
    for result, resume in zip(results, resumes, strict=True):
        yield Heading(result.character.name)
        yield from _story(result, most_rows, resume)
    yield from explain.footnotes(attempts)
    yield from seed_line(results)
