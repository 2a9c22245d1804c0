"""The step that a result leads to."""

from collections.abc import Iterator

from karada.books.stats import Stats
from karada.characters.stored import given_form
from karada.engine.outcomes import Outcome
from karada.feats import Climb, Falling, Rescue, Swim
from karada.report.account import Standing
from karada.report.blocks import Offer
from karada.scenes.rolled import Result
from karada.words.phrase import Phrase

_SAMPLE_SWIM = "10m"


def swim_out(who: Stats) -> Offer:
    return Offer(Phrase("offer.swim"), Swim.name, {"distance": _SAMPLE_SWIM, "fell_in": True}, who)


def after(result: Result, standing: Standing) -> Iterator[Offer]:
    lap, leg, now = result.laps[-1], result.attempt.legs[len(result.laps) - 1], standing.members[0]
    feat, who = leg.activity, now.who
    if lap.outcome is Outcome.DROWNED:
        values = {"victim": who.name, "who": "all"} if who.name else {"victim": who.st}
        yield Offer(Phrase("offer.rescue"), Rescue.name, values | {"odds": True})
    elif lap.outcome in (Outcome.FELL, Outcome.ROPE_BROKE) and isinstance(feat, Falling) and feat.water:
        yield swim_out(who)
    elif lap.outcome is Outcome.CAUGHT and isinstance(feat, Climb) and now.hit_points.left > 0:
        plan = result.attempt.plans[len(result.laps) - 1]
        climbed = lap.metres // plan.metres_a_roll * plan.metres_a_roll  # up to the roll that failed
        above = feat.above if feat.goes_down else (feat.above or 0) + climbed
        rest = feat.but(height=feat.height - climbed, above=above or None, retries=0)
        again = given_form(rest) | ({"modifier": plan.modifier} if plan.modifier else {})
        yield Offer(Phrase("offer.climb", left=rest.height), Climb.name, again, who)
