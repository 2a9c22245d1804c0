"""Results as JSON. It is the same in every language: what has to be a sentence is in English."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ulp
from typing import TYPE_CHECKING, Any

from karada.engine.dice import Check
from karada.engine.schedule import SUCCESS
from karada.rules.character import Character
from karada.rules.feat import Activity
from karada.rules.load import LOAD_LEVEL
from karada.rules.plan import Plan
from karada.scenes.rolled import Result
from karada.scenes.route import Route
from karada.words.numbers import Exact, decimal
from karada.words.phrase import Figure, say

if TYPE_CHECKING:  # a plain feat should not wait for these to load
    from karada.scenes.burden import LoadOdds
    from karada.scenes.card import Card
    from karada.scenes.chase import ChaseOdds, ChaseResult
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


def character(who: Character) -> Json:
    return {
        "name": who.name,
        "st": who.st,
        "dx": who.dx,
        "ht": who.ht,
        "fp": who.max_fp,
        "hp": who.max_hp,
        "fatigue": who.fatigue,
        "damage": who.damage,
        "move": who.unloaded_move,
        "load_kg": number(who.load or 0) if who.encumbrance is None else None,
        "load_level": who.load_level,
        "skills": who.skills,
    }


def _figures(plan: Plan) -> Json:
    figures = {name: number(value) for name, value in plan.figures.items()}
    return figures | ({"reason": say(plan.obstacle, "en")} if plan.obstacle else {})


def result(rolled: Result, resume: str | None = None) -> Json:
    attempt = rolled._attempt
    data: Json = {
        "outcome": rolled.outcome,
        "fatigue": rolled.fatigue,
        "damage": rolled.damage,
        "rolls": rolled.rolls,
        "dice": rolled.dice,
        "seed": rolled.seed,
    }
    if resume:
        data["resume"] = resume
    activities = [leg.activity for leg in attempt.legs]
    if _travels(attempt.subject, activities):
        data |= {"distance_m": number(rolled.distance_m), "time_s": number(rolled.time_s)}
    if activities[-1].deals_damage:
        data["damage_dealt"] = rolled.damage_dealt
    if isinstance(attempt.subject, Route):
        data["legs"] = [
            {
                "feat": activity.name,
                "outcome": roller.outcome,
                "fatigue": roller.fatigue - roller.start.fatigue,
                "damage": roller.damage - roller.start.damage,
                "distance_m": number(roller.place.metres),
                "time_s": number(roller.place.seconds),
                **_figures(plan),
            }
            for activity, plan, roller in zip(activities, attempt.plans, rolled._rollers, strict=False)
        ]
    return data | _figures(attempt.plans[len(rolled._rollers) - 1])


def _travels(subject: object, activities: Sequence[Activity]) -> bool:
    return activities[0].travels or (isinstance(subject, Route) and len(activities) > 1)


def odds(solved: Odds, exact: bool) -> Json:
    attempt = solved._attempt
    data: Json = {name: chances(getattr(solved, name), exact) for name in ("outcomes", "fatigue", "damage")}
    activities = [leg.activity for leg in attempt.legs]
    if _travels(attempt.subject, activities):
        data |= {"distance_m": chances(solved.distance_m, exact), "mean_time_s": number(solved.mean_time_s)}
    if activities[-1].deals_damage:
        data["damage_dealt"] = chances(solved.damage_dealt, exact)
    if isinstance(attempt.subject, Route):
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


def members(party: Sequence[Character], each: Sequence[Json]) -> Json:
    return {"characters": [{"name": who.name, **data} for who, data in zip(party, each, strict=True)]}


def party_odds(solved: PartyOdds, exact: bool) -> Json:
    return {
        **members(
            [member.character for member in solved.members],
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
                "load": LOAD_LEVEL.names[row.level],
                "most_kg": row.most_kg,
                "drop_kg": number(row.drop_kg),
                **odds(row.odds, exact),
            }
            for row in rows
        ]
    }


def _runner(role: str, rolled: Result) -> Json:
    """Only the chase has an outcome. A runner has a reason for stopping, or none."""
    data = result(rolled)
    outcome = data.pop("outcome")
    return {"role": role, "halted": None if outcome == SUCCESS else outcome, **data}


def chase_result(chase: ChaseResult) -> Json:
    runners = {"quarry": chase.quarry, "pursuer": chase.pursuer}
    return {
        "outcome": chase.outcome,
        "time_s": number(chase.time_s),
        "distance_m": number(chase.quarry.distance_m),
        "gap_m": number(chase.gap_m),
        "dice": chase.dice,
        "seed": chase.quarry.seed,
        **members(
            [r.character for r in runners.values()],
            [_runner(role, r) for role, r in runners.items()],
        ),
    }


def chase_odds(chase: ChaseOdds, exact: bool) -> Json:
    runners = [attempt.who for attempt in chase._track.attempts]
    return {
        "outcomes": chances(chase.outcomes, exact),
        "caught_at_m": chances(chase.caught_at_m, exact),
        **members(runners, [{"role": "quarry"}, {"role": "pursuer"}]),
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
    return character(found.who) | {"limits": limits}
