"""All that a character can do with no roll, and the targets for doing more."""

from karada.books.book import Ability
from karada.books.plan import Impossible, Plan
from karada.characters.character import Character
from karada.feats import Feat
from karada.scenes.attempt import Terms
from karada.words.phrase import Text


class Card:
    def __init__(self, who: Character, terms: Terms) -> None:
        self.who = who
        self.plan = Plan(terms.book, who, terms.rules)
        self.summary = list(terms.book.summary(self.plan))
        self.abilities: dict[str, list[Ability]] = {}
        self.obstacles: dict[str, Text] = {}
        for feat, rules in terms.book.feats.items():
            try:
                if issubclass(feat, Feat):
                    self.abilities[feat.name] = list(rules.abilities(self.plan))
            except Impossible as impossible:
                self.abilities[feat.name], self.obstacles[feat.name] = [], impossible.reason
