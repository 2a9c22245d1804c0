"""All that a character can do with no roll, and the targets for doing more."""

from karada.rules.book import Ability
from karada.rules.character import Character
from karada.rules.feats import FEATS
from karada.rules.house import HouseRules
from karada.rules.plan import Impossible, Plan
from karada.words.phrase import Text


class Card:
    def __init__(self, who: Character, rules: HouseRules) -> None:
        self.who = who
        self.plan = Plan(who, rules)
        self.abilities: dict[str, list[Ability]] = {}
        self.obstacles: dict[str, Text] = {}
        for name, feat in FEATS.items():
            try:
                self.abilities[name] = list(feat.abilities(self.plan))
            except Impossible as impossible:
                self.abilities[name], self.obstacles[name] = [], impossible.reason
