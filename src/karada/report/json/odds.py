"""The one way in which a scene's odds become JSON, and the answers to "how far" and "what to drop"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from karada.books.stats import LEVEL
from karada.report.json.data import (
    Json,
    Layout,
    chance,
    chances,
    figures,
    laid_out,
    leg_with_figures,
    members,
    number,
    role,
    travels,
)
from karada.scenes.odds import mishaps
from karada.scenes.sample_size import margin

if TYPE_CHECKING:  # a plain feat should not wait for these to load
    from karada.report.json import shapes
    from karada.scenes.burden import LoadOdds
    from karada.scenes.odds import SceneOdds
    from karada.scenes.reach import Reach, Scale
    from karada.scenes.solved import Odds
    from karada.scenes.solving.cast import CastOdds, CharacterOdds


def scene(odds: SceneOdds, exact: bool, layout: Layout) -> Json:
    names = [who.name for who in odds.scene.cast]
    data: shapes.AnswerJson
    if chase := odds.verdict:
        data = {"outcomes": chances(chase.outcomes, exact), "caught_at_m": chances(chase.caught_at_m, exact)}
        runners: list[shapes.Runner] = [{"role": role(chase.pursuit.flees(n))} for n in range(len(names))]
        for n, caught in enumerate(chase.each_caught if chase.pursuit.is_a_party else ()):
            runners[n]["caught"] = chance(caught, exact)
        return {**data, **members(names, runners), **(_how_exact(chase.plays) if chase.plays else {})}
    if odds.cast and odds.scene.is_written:
        return _written(odds.cast, exact)
    each = [dict(_odds(member, exact)) for member in odds.members]
    riding = [_character(each, exact) for each in odds.passengers]
    estimate = _how_exact(odds.cast.plays) if odds.cast else {}
    if layout != "each":
        found = laid_out(layout, [who.name for who in odds.members[0].character.members], each)
        found.update(estimate)
        return {**found, "characters": [*found.get("characters", []), *riding]} if riding else found
    data = {
        "all_succeed": chance(odds.all_succeed, exact),
        "mean_failures": number(odds.mean_failures),
        "failures": None if odds.failures is None else chances(odds.failures, exact),
        "weakest": [who.name for who in odds.weakest],
    }
    if odds.one_is_enough and each[1:]:
        data["someone_succeeds"] = chance(odds.success, exact)
        for found, needed in zip(each, odds.needed, strict=True):
            found["needed"] = chance(needed, exact)
    playing = members([member.character.name for member in odds.members], each)["characters"]
    return {"characters": playing + riding, **data, **estimate}


def _how_exact(plays: int | None) -> shapes.Estimate:
    return {"exact": False, "plays": plays, "margin": margin(plays)} if plays else {"exact": True}


def _character(odds: CharacterOdds, exact: bool) -> shapes.MemberJson:
    return {
        "name": odds.character.name,
        "outcomes": chances(odds.outcomes, exact),
        "fatigue": chances(odds.fatigue, exact),
        "damage": chances(odds.damage, exact),
        "down": chance(odds.down, exact),
        "dying": chance(odds.dying, exact),
    }


def _written(cast: CastOdds, exact: bool) -> Json:
    data: shapes.AnswerJson = {
        "all_succeed": chance(cast.all_succeed, exact),
        "characters": [_character(each, exact) for each in cast.characters],
        "all_still_in": [chance(each, exact) for each in cast.all_still_in],
        "goes_wrong": [
            {
                "step": None if step is None else step + 1,
                "name": cast.characters[place].character.name,
                "outcome": outcome,
                "chance": chance(likely, exact),
            }
            for step, place, outcome, likely in mishaps(cast)
        ],
    }
    return {**_how_exact(cast.plays), **data}


def _odds(solved: Odds, exact: bool) -> shapes.FeatJson:
    attempt = solved.attempt
    data: shapes.FeatJson = {
        "outcomes": chances(solved.outcomes, exact),
        "fatigue": chances(solved.fatigue, exact),
        "damage": chances(solved.damage, exact),
        "down": chance(solved.down, exact),
        "dying": chance(solved.dying, exact),
    }
    activities = [leg.activity for leg in attempt.legs]
    if travels(attempt):
        data["distance_m"] = chances(solved.distance_m, exact)
    if travels(attempt) or activities[0].takes_time:
        data["mean_time_s"] = number(solved.mean_time_s)
    if activities[-1].deals_damage:
        data["damage_dealt"] = chances(solved.damage_dealt, exact)
    if attempt.is_route:
        data["legs"] = [
            leg_with_figures(
                plan,
                {
                    "feat": activity.name,
                    "stops": chance(leg.stops, exact),
                    "arrives": chance(leg.arrives, exact),
                    "mean_arrival_s": number(leg.mean_arrival_s),
                },
            )
            for activity, plan, leg in zip(activities, attempt.plans, solved.legs, strict=True)
        ]
    return {**data, **figures(attempt.plans[0])} if len(activities) == 1 else data


def reach(found: Reach, scale: Scale, exact: bool) -> Json:
    data: shapes.Asked = {
        "chance": None if found.chance is None else chance(found.chance, exact),
        "at_limit": found.at_limit,
    }
    if found.least:
        data["min_m"] = number(found.least)
    if found.pace:
        data["pace"] = found.pace
    return {f"max_{scale.measure.unit}": number(found.size), **data}


def loads(rows: Sequence[LoadOdds], exact: bool) -> Json:
    data: shapes.Asked = {
        "loads": [
            {
                "level": row.level,
                "load": LEVEL.names[row.level],
                "most_kg": number(row.most_kg),
                "drop_kg": number(row.drop_kg),
                **_odds(row.odds, exact),
            }
            for row in rows
        ]
    }
    return dict(data)
