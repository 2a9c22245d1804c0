"""How a rule is cited and listed."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from karada.engine.dice import Check, Damage
from karada.words.phrase import Figure, Phrase, Text


class Origin(StrEnum):
    PAGE = "page"
    BORROWED = "borrowed"
    RULING = "ruling"
    HOUSE = "house"


class Rule(NamedTuple):
    key: str  # in the catalogue
    origin: Origin


class Chapter:
    """The rules of one topic, in the order of the reference."""

    def __init__(self, title_key: str) -> None:
        self.title = Phrase(title_key)
        self.rules: list[Rule] = []

    def page(self, key: str) -> Rule:
        return self._add(Rule(key, Origin.PAGE))

    def borrowed(self, key: str) -> Rule:
        return self._add(Rule(key, Origin.BORROWED))

    def ruling(self, key: str) -> Rule:
        return self._add(Rule(key, Origin.RULING))

    def _add(self, rule: Rule) -> Rule:
        self.rules.append(rule)
        return rule


class RuleTable(NamedTuple):
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]


class Ability(NamedTuple):
    """A line of a character's card: a free limit, or a roll with the load counted."""

    key: str  # in JSON
    label: Text
    value: Figure | Check | Damage


GENERAL = Chapter("chapter.general")
GENERAL.ruling("rule.general.attributes")
GENERAL.borrowed("rule.general.pools")
GENERAL.borrowed("rule.general.load")
GENERAL.borrowed("rule.general.move")
GENERAL.borrowed("rule.general.untrained")
GENERAL.borrowed("rule.general.units")
GENERAL.borrowed("rule.general.grades")
HOPELESS = GENERAL.ruling("rule.general.hopeless")
GENERAL.ruling("rule.general.modifier")
EMPTY_POOL = GENERAL.ruling("rule.general.empty_pool")
DROWNED = GENERAL.ruling("rule.general.drowned")
ARRIVAL = GENERAL.ruling("rule.general.arrival")
GENERAL.ruling("rule.general.damage")
GENERAL.ruling("rule.general.intervals")
OVERLOADED = GENERAL.ruling("rule.general.overloaded")
