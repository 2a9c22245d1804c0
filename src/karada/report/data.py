"""Results as JSON. It is the same in every language: what has to be a sentence is in English."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ulp
from typing import TYPE_CHECKING, Any

from karada.books.plan import Plan
from karada.books.scope import Scope
from karada.books.stats import LEVEL
from karada.books.terms import BASIC_MOVE
from karada.engine.dice import Check
from karada.engine.outcomes import Outcome
from karada.report.account import Account
from karada.scenes.attempt import Attempt
from karada.scenes.chase_rolled import ChaseResult
from karada.scenes.play import Played
from karada.scenes.rolled import Result
from karada.words.numbers import Exact, decimal
from karada.words.phrase import Figure, say

if TYPE_CHECKING:  # a plain feat should not wait for these to load
    from karada.scenes.burden import LoadOdds
    from karada.scenes.card import Card
    from karada.scenes.chase_solved import ChaseOdds
    from karada.scenes.party import PartyOdds
    from karada.scenes.reach import Reach, Scale
    from karada.scenes.solved import Odds

Json = dict[str, Any]


def number(value: Exact | str | None) -> int | float | str | None:
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else float(value)
    return value


def fraction_text(value: Fraction) -> str:
    # Decimal prints integers of any length; int refuses past 4,300 digits.
    return f"{Decimal(value.numerator):f}/{Decimal(value.denominator):f}"


def chance(value: Fraction, exact: bool) -> float | str:
    if exact:
        return fraction_text(value)
    return max(float(value), ulp(0)) if value else 0.0  # what is possible never rounds to 0


def chances(distribution: Mapping[Any, Fraction], exact: bool) -> Json:
    return {
        key if isinstance(key, str) else decimal(key): chance(p, exact) for key, p in distribution.items()
    }


def character(scope: Scope) -> Json:
    who = scope.who
    return {
        "name": who.name,
        "st": who.st,
        "dx": who.dx,
        "ht": who.ht,
        "fp": scope.body.fp,
        "hp": scope.body.hp,
        "fatigue": who.fatigue,
        "damage": who.damage,
        "move": scope.whole(BASIC_MOVE),
        "load_kg": number(who.load or 0) if who.encumbrance is None else None,
        "load_level": scope.load_level,
        "skills": who.skills,
    }


def _figures(plan: Plan) -> Json:
    figures = {name: number(value) for name, value in plan.figures.items()}
    return figures | ({"reason": say(plan.obstacle, "en")} if plan.obstacle else {})


def _costs(rolled: Result) -> Json:
    return {
        "outcome": rolled.outcome,
        "fatigue": rolled.fatigue,
        "damage": rolled.damage,
        "rolls": rolled.rolls,
    }


def _progress(rolled: Result) -> Json:
    return {"distance_m": number(rolled.distance_m), "time_s": number(rolled.time_s)}


def whole(played: Played) -> Json:
    """All of a feat or chase that was paused on the way."""
    if isinstance(played, ChaseResult):
        return _chase_progress(played)
    return _costs(played) | _progress(played)


def _result(rolled: Result) -> Json:
    attempt = rolled.attempt
    data = _costs(rolled) | {"dice": rolled.dice, "seed": rolled.seed}
    if _travels(attempt):
        data |= _progress(rolled)
    if attempt.legs[-1].activity.deals_damage:
        data["damage_dealt"] = rolled.damage_dealt
    if attempt.is_route:
        data["legs"] = [
            {
                "feat": leg.activity.name,
                "outcome": lap.outcome,
                "fatigue": lap.fatigue,
                "damage": lap.damage,
                "distance_m": number(lap.metres),
                "time_s": number(lap.seconds) if plan.course.has_a_time else None,
                **_figures(plan),
            }
            for leg, plan, lap in zip(attempt.legs, attempt.plans, rolled.laps, strict=False)
        ]
    return data | _figures(attempt.plans[len(rolled.laps) - 1])


def _pause(account: Account[Result] | Account[ChaseResult]) -> Json:
    resume = {"resume": account.resume} if account.resume else {}
    return resume | ({"whole": whole(account.whole)} if account.at_pause else {})


def result(account: Account[Result]) -> Json:
    return _result(account.part) | _pause(account)


def results(accounts: Sequence[Account[Result]], named: bool) -> Json:
    """A team, a character with no name and a feat that was taken up again answer at the top level."""
    first, each = accounts[0], [result(account) for account in accounts]
    if first.whole.attempt.is_team:
        team = [member.who.name for member in first.standings[0].members]
        return each[0] | members(team, [{}] * len(team))
    if not named:
        return each[0]
    listed = members((account.standings[0].name for account in accounts), each)
    dice = {"dice": [total for data in each for total in data["dice"]], "seed": first.whole.seed}
    return (each[0] if first.at_pause else {}) | listed | dice


def _travels(attempt: Attempt) -> bool:
    return attempt.legs[0].activity.travels or len(attempt.legs) > 1


def odds(solved: Odds, exact: bool) -> Json:
    attempt = solved.attempt
    data: Json = {name: chances(getattr(solved, name), exact) for name in ("outcomes", "fatigue", "damage")}
    activities = [leg.activity for leg in attempt.legs]
    if _travels(attempt):
        data |= {"distance_m": chances(solved.distance_m, exact), "mean_time_s": number(solved.mean_time_s)}
    if activities[-1].deals_damage:
        data["damage_dealt"] = chances(solved.damage_dealt, exact)
    if attempt.is_route:
        data["legs"] = [
            {
                "feat": activity.name,
                "stops": chance(leg.stops, exact),
                "arrives": chance(leg.arrives, exact),
                "mean_arrival_s": number(leg.mean_arrival_s),
                **_figures(plan),
            }
            for activity, plan, leg in zip(activities, attempt.plans, solved.legs, strict=True)
        ]
    return data | (_figures(attempt.plans[0]) if len(activities) == 1 else {})


def members(names: Iterable[str], each: Sequence[Json]) -> Json:
    return {"characters": [{"name": name, **data} for name, data in zip(names, each, strict=True)]}


def party_odds(solved: PartyOdds, exact: bool) -> Json:
    return {
        **members(
            [member.character.name for member in solved.members],
            [odds(member, exact) for member in solved.members],
        ),
        "all_succeed": chance(solved.all_succeed, exact),
        "mean_failures": number(solved.mean_failures),
        "failures": solved.failures and chances(solved.failures, exact),
        "weakest": [who.name for who in solved.weakest],
    }


def reach(found: Reach, scale: Scale, exact: bool) -> Json:
    return {
        f"max_{scale.measure.unit}": number(found.size),
        "chance": found.chance and chance(found.chance, exact),
        "at_limit": found.at_limit,
    }


def loads(rows: Sequence[LoadOdds], exact: bool) -> Json:
    return {
        "loads": [
            {
                "level": row.level,
                "load": LEVEL.names[row.level],
                "most_kg": number(row.most_kg),
                "drop_kg": number(row.drop_kg),
                **odds(row.odds, exact),
            }
            for row in rows
        ]
    }


def _role(number: int) -> Json:
    return {"role": "pursuer" if number else "quarry"}


def _runner(number: int, part: Result, entire: Result | None) -> Json:
    """Only the chase has an outcome. A runner has a reason for stopping, or none."""
    data = _result(part) | ({"whole": whole(entire)} if entire else {})
    outcome = data.pop("outcome")
    return _role(number) | {"halted": None if outcome is Outcome.SUCCESS else outcome, **data}


def _chase_progress(chase: ChaseResult) -> Json:
    return {
        "outcome": chase.outcome,
        "time_s": number(chase.time_s),
        "distance_m": number(chase.quarry.distance_m),
        "gap_m": number(chase.gap_m),
        "dice": chase.dice,
    }


def chase_result(account: Account[ChaseResult]) -> Json:
    chase = account.part
    runners = [
        _runner(n, runner, account.whole.runners[n] if account.at_pause else None)
        for n, runner in enumerate(chase.runners)
    ]
    names = [standing.name for standing in account.standings]
    return _chase_progress(chase) | {"seed": chase.quarry.seed} | _pause(account) | members(names, runners)


def chase_odds(chase: ChaseOdds, exact: bool) -> Json:
    names = [who.name for who in chase.pursuit.runners]
    return {
        "outcomes": chances(chase.outcomes, exact),
        "caught_at_m": chances(chase.caught_at_m, exact),
        **members(names, [_role(n) for n in range(len(names))]),
    }


def card(found: Card) -> Json:
    limits = {
        feat: {
            key: value.target
            if isinstance(value, Check)
            else number(value.value if isinstance(value, Figure) else str(value))
            for key, _, value in abilities
        }
        for feat, abilities in found.abilities.items()
    }
    return character(found.plan) | {"limits": limits}
