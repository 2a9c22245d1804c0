"""One character set to one feat or route: what rolling it and solving it have in common."""

from typing import NamedTuple

from karada.inputs.kinds import MODIFIER
from karada.rules.character import Character
from karada.rules.feat import Activity, Feat
from karada.rules.house import STANDARD, HouseRules
from karada.rules.plan import Plan
from karada.scenes.route import Leg, Route
from karada.scenes.team import AS_ONE, Team
from karada.words.errors import KaradaError

Subject = Activity | Route
MOST_MEMBERS = 500


def check_size(members: int) -> None:
    if not members:
        raise KaradaError("party.nobody").about("who")
    if members > MOST_MEMBERS:
        raise KaradaError("party.too_many", most=MOST_MEMBERS)


class Terms(NamedTuple):
    """What holds for everyone in a scene."""

    rules: HouseRules = STANDARD
    modifier: int = 0

    @classmethod
    def read(cls, rules: HouseRules | None, modifier: int) -> "Terms":
        if rules and not isinstance(rules, HouseRules):
            raise TypeError("rules must be a HouseRules")
        return cls(rules or STANDARD, MODIFIER.read(modifier))


class Attempt:
    def __init__(self, subject: Subject, who: Character, terms: Terms) -> None:
        self.subject = subject
        self.who = who
        self.terms = terms
        self.legs = subject.legs if isinstance(subject, Route) else (Leg(subject),)
        self.plans = [self._plan(*leg) for leg in self.legs]

    def _plan(self, activity: Activity, modifier: int | None) -> Plan:
        team = isinstance(self.who, Team)
        if team and not (isinstance(activity, Feat) and activity.teamwork):
            raise KaradaError("team.not_for_feat").about("together")
        plan = activity.plan(
            self.who, self.terms.rules, self.terms.modifier if modifier is None else modifier
        )
        if team:
            plan.cite(AS_ONE)
        return plan
