"""A place in a folded line, and the ways to read one value from there."""

import re
from typing import Any

from karada.books.skills import SKILLS, SkillList
from karada.books.traits import HIGHEST_LEVELS
from karada.feats.kinds import DAMAGE_TYPE, DamageDice, Other, ScoreOrOther
from karada.inputs.declare import Input
from karada.inputs.kinds import SCORE, Name, Whole
from karada.inputs.quantities import UNITS
from karada.language import tokens
from karada.language.roster import PartyNames
from karada.language.vocabulary import Words

_LEVEL_IN_BRACKETS = re.compile(r"[-ー_][0-9]+[〉>】]")
_TRAIT_LEVEL = re.compile(r"(?:[〉>】]?\s*(?:[:=]|lv\.?|レベル)\s*|(?P<apart>\s+)|[〉>】])?(?=[-+]?[0-9])")
_SPACES = re.compile(r"\s+")


class Cursor:
    def __init__(self, line: str, words: Words, roster: PartyNames) -> None:
        self.line = line
        self.at = 0
        self._words = words
        self._roster = roster

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.line, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.at = found.end()
        return found

    def word(self) -> re.Match[str] | None:
        """The known word that comes next."""
        return self._words.at(self.line, self.at)

    def has_more(self) -> bool:
        """Moves to whatever comes next, short of a comment."""
        self.take(tokens.GAP)
        return self.line[self.at : self.at + 1] not in ("", "#")

    def unknown_word(self, end: int | None = None) -> str:
        return (tokens.UNKNOWN.match(self.line, self.at, end or len(self.line)) or [""])[0]

    def amount(self) -> re.Match[str] | None:
        amount = self.sees(tokens.AMOUNT)
        if amount and amount["unit"]:
            unit = amount.end() - len(amount["unit"].lstrip())
            name = self._roster.at(self.line, unit)
            if name and name.end > amount.end():  # 体力12 ミリア has no millimetres
                amount = tokens.AMOUNT.match(self.line, self.at, amount.start("unit"))
        if amount:
            self.at = amount.end()
        return amount

    def with_smaller_units(self, amount: re.Match[str]) -> str:
        """1分30秒 is one value, but 4kg10m is two."""
        more = self.sees(tokens.AMOUNT)
        if amount["unit"] and more and more["unit"] and not more["sign"]:
            units = {amount["unit"].strip(), more["unit"].strip()}
            if (
                len(units) == 2
                and "キロ" not in units
                and any(units <= names.keys() for names in UNITS.values())
            ):
                self.at = more.end()
                return amount[0] + self.with_smaller_units(more)
        return amount[0]

    def value_of(self, field: Input[Any]) -> str | Other:
        """What follows the field's label."""
        self.take(tokens.BEFORE_VALUE)
        if isinstance(field.kind, ScoreOrOther) and self.sees(tokens.QUOTED):
            return Other(self.name() or "")  # even "12"
        if field.choices and (word := self.word()):
            self.at = word.end()
            return word[0]
        if isinstance(field.kind, DamageDice) and (dice := self.take(tokens.DICE)):
            if self.sees(tokens.SIGN_APART) and not re.search("[-+]", dice[0]):
                raise field.error("line.dice_ambiguous")
            return dice[0] + self._damage_type(field)
        if isinstance(field.kind, Name | ScoreOrOther) and (name := self.name()):
            return name
        if number := self._number(field):
            return number + self._damage_type(field)
        unknown = self.unknown_word()
        if not unknown or unknown.startswith("--") or self.word():
            raise field.error("line.needs_value")
        self.at += len(unknown)
        return unknown  # for the input to refuse in its own words

    def _damage_type(self, field: Input[Any]) -> str:
        found = isinstance(field.kind, DamageDice) and self.take(re.compile(DAMAGE_TYPE))
        return found[0] if found else ""

    def _number(self, field: Input[Any]) -> str | None:
        """A sheet's 〈水泳-13〉 is a level. Outside brackets, 水泳-2 or ST12+2 may hold a modifier."""
        is_score = field.kind is SCORE or isinstance(field.kind, ScoreOrOther | SkillList)
        if is_score and self.sees(_LEVEL_IN_BRACKETS):
            self.at += 1
        elif is_score and self.sees(tokens.SIGNED):
            raise field.error("line.sign_ambiguous")
        amount = self.amount()
        if not amount:
            return None
        if is_score and field.name not in (*SKILLS, "other_skills") and self.sees(tokens.SIGNED):
            raise field.error("line.sign_ambiguous")
        if isinstance(field.kind, Whole) or not amount["unit"]:
            self.take(tokens.AFTER_NUMBER)
        return self.with_smaller_units(amount)

    def skill_level(self, field: Input[Any]) -> str:
        self.take(tokens.BEFORE_VALUE)
        if level := self._number(field):
            return level
        raise field.error("line.needs_value")

    def name(self) -> str | None:
        """One in quotes, or the party's, or else the words up to the next that is known. Never a number."""
        if quoted := self.take(tokens.QUOTED):
            return quoted[quoted.lastindex or 0]
        if member := self._roster.at(self.line, self.at):
            self.at = member.end
            return member.name
        start = self.at
        if self.sees(tokens.AMOUNT) or self.line.startswith("--", start) or not self.take(tokens.TOKEN):
            return None
        end = self.at
        while self.take(_SPACES) and self._carries_on_a_name(start):
            self.take(tokens.TOKEN)
            end = self.at
        self.at = end
        return self.line[start:end]

    def _carries_on_a_name(self, start: int) -> bool:
        more = self.sees(tokens.TOKEN)
        if not more or self.word() or self.sees(tokens.AMOUNT) or more[0].startswith("-"):
            return False
        return not self._roster.names or self._roster.has_start(self.line[start : more.end()])

    def level_of(self, field: Input[Any], trait: str) -> str:
        """After "fit" a number that stands apart is something else; after "super jump" it is the level."""
        start, has_levels = self.at, HIGHEST_LEVELS[trait] > 1
        if before := self.take(_TRAIT_LEVEL):
            amount = self.amount()
            is_level = amount and not amount["unit"] and not tokens.COUNT.match(self.line, amount.start())
            if amount and is_level and (has_levels or not (before["apart"] or amount["sign"])):
                if not (before["apart"] and amount["sign"]):
                    self.take(tokens.AFTER_NUMBER)
                    return amount[0]
                if amount["sign"] == "+":
                    raise field.error("line.sign_ambiguous")
        self.at = start
        return "1"
