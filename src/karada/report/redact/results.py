"""What players may see of a roll that involves an NPC.

Everything here is picked out to be shown; nothing is the full report with parts struck out.
There is no seed, which would give every total, and no NPC's time, which would give their speed.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from karada.books.stats import FIELDS
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.feats import Activity, Route
from karada.feats.kinds import Other
from karada.inputs.declare import given_inputs
from karada.inputs.kinds import Choice, Flag, Measure
from karada.report.account import Account
from karada.report.json.data import Json, members, number, role
from karada.report.json.results import fates, whose_try
from karada.report.redact import own_rolls
from karada.report.text import cast_result, chase, explain, log, steps
from karada.report.text.blocks import Block, Heading, Headline, Line, Table
from karada.report.text.explain import outcome_text
from karada.report.text.fates import fate
from karada.report.text.results import labelled
from karada.scenes.attempt import Subject
from karada.scenes.race import ChaseResult
from karada.scenes.result import CharacterResult, Try
from karada.scenes.rolled import Result
from karada.words.errors import KaradaError
from karada.words.phrase import Joined, Phrase, Text, say

_FIRST_LABEL = re.compile(r"[\s:：=(（]*(\D+?)[-+－＋]?\d")


def _is_typed_numbers(name: str) -> bool:
    from karada.language.lines import read_values  # a recorded feat should not wait for the grammar

    label = _FIRST_LABEL.match(name)
    try:
        return bool(label and read_values(f"{label[1]}1", FIELDS.values()))
    except KaradaError:
        return False


def name(account: Account, places: Sequence[int]) -> Text:
    """A runner who was typed as bare numbers has them for a name, and goes by their role instead."""
    own, place = account.name(places), places[0]
    if (verdict := account.whole.verdict) and place in account.secrets.places and _is_typed_numbers(own):
        pursuit = verdict.pursuit
        if not pursuit.flees(place):
            return Phrase("redacted.pursuer", number=place - pursuit.quarries + 1)
        return (
            Phrase("redacted.one_quarry", number=place + 1)
            if pursuit.is_a_party
            else Phrase("redacted.quarry")
        )
    return own


def _names(account: Account) -> list[Text]:
    return [name(account, each.places) for each in account.whole.tries]


def _feat_title(feat: Activity) -> Text:
    """Its size and manner, and whom it is against, but no score."""
    main: list[Text] = []
    others: list[Text] = []
    for field, value in given_inputs(feat):
        if isinstance(value, Other):
            others += explain.labelled(feat, field, value, value.name)
        elif isinstance(field.kind, Flag):
            others.append(field.label)
        elif field.positional and (isinstance(field.kind, Measure) or isinstance(value, str)):
            main.append(field.kind.show(value))
        elif isinstance(field.kind, Choice):
            others.append(field.kind.show(value))
        elif field.opens_a_line:
            others.append(Joined([field.label, field.kind.show(value)]))
    bracketed = Phrase("report.brackets", items=others) if others else None
    return Joined([Phrase(f"feat.{feat.name}"), *main, bracketed])


def _subject_title(subject: Subject) -> Text:
    return Phrase("feat.route") if isinstance(subject, Route) else _feat_title(subject)


def title(account: Account, named: bool = True) -> Text:
    if verdict := account.whole.verdict:
        return chase.title(verdict.pursuit, _names(account))
    if account.whole.scene.is_written:
        return steps.title(account.whole.scene)
    first, *others = account.whole.tries
    return explain.named(
        account.name(first.places) if named and not others else "",
        _subject_title(first.result.attempt.subject),
    )


def _is_hidden(account: Account, one: Try) -> bool:
    return one.places[0] in account.secrets.places


def _travels(result: Result) -> bool:
    return any(course.metres for course in result.attempt.courses)


def _leg_of(result: Result) -> Text | None:
    if not result.attempt.is_route:
        return None
    return Phrase("report.on_leg", leg=_feat_title(result.attempt.legs[len(result.laps) - 1].activity))


def costs(result: Result | CharacterResult) -> Text:
    tired = Phrase("report.fatigue", points=result.fatigue) if result.fatigue else None
    return Joined([tired, Phrase("report.damage", points=result.damage) if result.damage else None], "  ")


def _feat_answer(result: Result, is_hidden: bool) -> Text:
    short = result.outcome not in (Outcome.SUCCESS, Outcome.SETBACK)
    where = Phrase("report.at", place=result.distance_m) if short and _travels(result) else None
    parts = [outcome_text(result.outcome, result.attempt), where, _leg_of(result) if short else None]
    return Joined([*parts, None if is_hidden else costs(result)], "  ")


def _chase_answer(played: ChaseResult, names: Sequence[Text]) -> Text:
    if played.pursuit.is_a_party:
        return chase.party_answer(played, names)
    outcome = chase.outcome_name(played.outcome, played.pursuit)
    if played.catchers:
        outcome = Phrase("chase.caught_by", names=[names[n] for n in played.catchers])
    gap = None if played.outcome is ChaseOutcome.CAUGHT else Phrase("chase.gap", gap=played.gap_m)
    return Joined([outcome, Phrase("report.at", place=played.quarry.distance_m), gap], "  ")


def _runner_text(runner: Result, is_hidden: bool) -> Text:
    halted = None if runner.outcome is Outcome.SUCCESS else outcome_text(runner.outcome, runner.attempt)
    return Joined([chase.position(runner), halted, None if is_hidden else costs(runner)], "  ")


def _story(result: Result, name: Text | None, hidden_others: bool) -> Iterator[Block]:
    for leg, rows in enumerate(own_rolls.rows_by_leg(result, hidden_others)):
        activity = result.attempt.legs[leg].activity
        where = Joined([f"({leg + 1})", _feat_title(activity)]) if result.attempt.is_route else None
        if rows and (name or where):
            yield Heading(Joined([name, where], "  "))
        yield from log.table(rows, log.USUAL_ROWS)


def _rolls(account: Account, one: Try, heading: Text | None) -> Iterator[Block]:
    if not _is_hidden(account, one):
        yield from _story(one.result, heading, account.secrets.others)


def _waiting(account: Account, among: Collection[int]) -> Iterator[Line]:
    """Whose roll is next and, if players may know, what it is."""
    for each in account.whole.waiting:
        if each.place in among:
            is_open = own_rolls.waits_openly(each, account.secrets)
            whose = each.places if each.roller in each.places else [each.roller]
            roll = log.waiting_roll(each.result) if is_open else Phrase("redacted.roll")
            yield Line(Phrase("pause.waiting", roll=Joined([name(account, whose), roll], "  ")))


def _written(account: Account) -> Iterator[Block]:
    """With no clock, which would give away an NPC's speed."""
    whole = account.whole

    def tell(one: Try, most_rows: int | None) -> Iterator[Block]:
        result, is_hidden = one.result, _is_hidden(account, one)
        tried = explain.named(
            cast_result.who_tries(account, one), steps.way(result.attempt.subject, _feat_title)
        )
        paid = None if is_hidden else costs(result)
        answer = Joined([outcome_text(result.outcome, result.attempt), paid], "  ")
        yield Line(Phrase("report.answer", title=tried, answer=answer), explain.tone_of(result.outcome))
        if most_rows and not is_hidden:
            legs = own_rolls.rows_by_leg(result, account.secrets.others)
            yield from log.table([row for leg in legs for row in leg], most_rows)

    yield cast_result.headline(account)
    rows = [
        [account.name([n]), fate(whole, n), "" if n in account.secrets.places else costs(each)]
        for n, each in whole.characters.items()
    ]
    yield Table(rows, "<<<")
    yield from _waiting(account, account.standings)
    yield from cast_result.by_step(account, log.USUAL_ROWS, _feat_title, tell)


def blocks(account: Account) -> Iterator[Block]:
    return (labelled(account.whole.scene, block) for block in _blocks(account))


def _blocks(account: Account) -> Iterator[Block]:
    """With no verdict, each try has a headline of its own."""
    tries, hidden, names = account.whole.tries, account.secrets.places, _names(account)
    if verdict := account.whole.verdict:
        yield Headline(Phrase("report.answer", title=title(account), answer=_chase_answer(verdict, names)))
        runners = enumerate(verdict.runners)
        yield Table([[names[n], _runner_text(each, n in hidden)] for n, each in runners], "<<")
        for one, shown in zip(tries, names, strict=True):
            yield from _rolls(account, one, shown)
        yield from _waiting(account, account.standings)
        return
    if account.whole.scene.is_written:
        yield from _written(account)
        return
    for one in tries:
        places, result = one.places, one.result
        heading = explain.named(account.name(places), _subject_title(result.attempt.subject))
        if one.is_a_landing:
            heading = Joined(
                [cast_result.who_tries(account, one), steps.way(result.attempt.subject, _feat_title)]
            )
        answer = Phrase("report.answer", title=heading, answer=_feat_answer(result, places[0] in hidden))
        yield Headline(answer, explain.tone_of(result.outcome))
        yield from _rolls(account, one, None)
        yield from _waiting(account, places)


def _result_data(result: Result, is_hidden: bool, hidden_others: bool) -> Json:
    found: Json = {"distance_m": number(result.distance_m)} if _travels(result) else {}
    if result.attempt.is_route:
        found["legs"] = [
            {"feat": leg.activity.name, "outcome": lap.outcome, "distance_m": number(lap.metres)}
            | ({} if is_hidden else {"fatigue": lap.fatigue, "damage": lap.damage})
            for leg, lap in zip(result.attempt.legs, result.laps, strict=False)
        ]
    if is_hidden:
        return found
    return (
        found | {"fatigue": result.fatigue, "damage": result.damage} | own_rolls.data(result, hidden_others)
    )


def _character_data(account: Account, place: int) -> Json:
    one = account.whole.characters[place]
    costs = {} if place in account.secrets.places else {"fatigue": one.fatigue, "damage": one.damage}
    return {"name": account.name([place]), "outcome": one.outcome, **costs}


def data(account: Account) -> Json:
    """Several tries are each under `characters`."""
    whole = account.whole

    def told(one: Try) -> Json:
        return _result_data(one.result, _is_hidden(account, one), account.secrets.others)

    resume = {"resume": next(iter(account.resume.values()))} if account.resume else {}
    if whole.scene.is_written:
        return {
            "outcome": whole.outcome,
            "characters": [_character_data(account, place) for place in whole.characters],
            "tries": [
                {**whose_try(account, one), "outcome": one.result.outcome, **told(one)} for one in whole.begun
            ],
            **resume,
        }
    tries = [one for one in whole.tries if not one.is_a_landing]
    each = list(map(told, tries))
    shown = [say(name(account, one.places), "en") for one in tries]
    if not (verdict := whole.verdict):
        each = [{"outcome": one.result.outcome, **found} for one, found in zip(tries, each, strict=True)]
        riding = [_character_data(account, place) for place in account.passengers]
        listed = {"characters": members(shown, each)["characters"] + riding} if each[1:] or riding else {}
        return (each[0] if len(each) == 1 else {}) | listed | resume
    runners = [
        {
            "role": role(verdict.pursuit.flees(n)),
            "halted": None if runner.outcome is Outcome.SUCCESS else runner.outcome,
            **each[n],
        }
        for n, runner in enumerate(verdict.runners)
    ]
    return {
        "outcome": verdict.outcome,
        "distance_m": number(verdict.runners[verdict.closest].distance_m),
        "gap_m": number(verdict.gap_m),
        "caught_by": [shown[n] for n in verdict.catchers],
        **fates(verdict, shown),
        **members(shown, runners),
        **resume,
    }
