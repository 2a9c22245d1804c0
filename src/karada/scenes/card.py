"""All that a character can do with no roll, and the targets for doing more."""

from karada.rules.character import Character
from karada.rules.feats import FEATS
from karada.rules.house import HouseRules
from karada.rules.plan import Plan


class Card:
    def __init__(self, who: Character, rules: HouseRules) -> None:
        self.who = who
        self.plan = Plan(who, rules)
        self.abilities = {name: list(feat.abilities(self.plan)) for name, feat in FEATS.items()}
