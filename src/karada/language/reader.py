"""Reads the values of one line, given which of its words is the feat."""

import re
from typing import Any

from karada.books.skills import NAMED_SKILLS, SkillList
from karada.books.traits import TRAIT, TraitList
from karada.feats import Hoist
from karada.feats.aliases import ALIASES, ROPE, rope_for
from karada.feats.kinds import Basis, Hands, Other, ScoreOrOther, Someone
from karada.inputs.declare import Input, inputs_of
from karada.inputs.kinds import Chance, Choice, Flag, Measure
from karada.inputs.quantities import UNITS
from karada.language import tokens
from karada.language.cursor import Cursor
from karada.language.name_parts import means_something
from karada.language.roster import PartyNames
from karada.language.vocabulary import Meaning, Opening, openings, vocabulary
from karada.words.errors import KaradaError
from karada.words.names import match, squash, suggestion, unknown
from karada.words.phrase import Phrase, quote

_LOAD_LEVEL = re.compile(rf"(?<=荷重)[\s:=]*(?:[1-5](?![0-9.,]|\s*{tokens.UNIT})|[無軽並重超])")
_COUNTED = {"回": "times", "回まで": "tries"}
_DICE_OR_POINTS = re.compile(f"{tokens.DICE.pattern}|{tokens.BARE_NUMBER.pattern}")
_WITHOUT = re.compile("なし|無し")
_BETWEEN_NAMES = re.compile(r"(?:(\+)|と|&|and )\s*")
_SKILL_AND_LEVEL = re.compile(r"[^0-9#=:]{1,200}[=:]?\s*[0-9][0-9.]*")
_SKILL_NAME = re.compile(r"[^\W\d_]+(?:[-_・][^\W\d_]+)*(?:\s?\([^()]*\))?")
_SPECIALTY = re.compile(r"\s?\([^\W\d][^()\d]*\)")
_OBJECT = re.compile(r"([^\s#を]+)を")
_MORE_HELPERS = re.compile(r"\s*(?:[,、+&と]|and\s)\s*")
_ROLLING = re.compile(rf":\s*({tokens.TOKEN.pattern})")
_BEGUN = re.compile("(?<![一-龠])[一-龠](?=[一-龠])")  # 山道 is one strange word, though 山 is known
_BY_THEN = re.compile(r"\s*以内[にで]?")
# In Japanese, what someone does follows their name. Each group is an input.
_ROLE = re.compile(
    r"」?\s*(?:(?P<carrying>を\s*(?:背負って|背負い|せおって|おぶって|抱えて|担いで))"
    r"|(?P<belayed_by>[のがに]\s*(?:確保|ビレイ)(?:されて|してもらって|して|する|し|で)?)"
    r"|(?P<helped_by>の\s*(?:手伝い|手助け|助け)で?|[がに]\s*手伝(?:ってもらって|って|う|い)))"
)
_STRANGER = re.compile(rf"[^{tokens.PUNCTUATION}#]+?(?={_ROLE.pattern})")


class NoFeat(KaradaError):
    """The line is no feat, and may well be talk."""


class Reader:
    def __init__(
        self, line: str, opening: Opening | None, others: tuple[Input[Any], ...], roster: PartyNames
    ) -> None:
        declared: type = opening.activity if opening else object
        self._opening = opening
        self._own = inputs_of(declared)
        self._fields = {field.name: field for field in (*others, *self._own.values())}
        self._words, self._meanings = vocabulary((*self._own.values(), *others))
        self._roster = roster
        self._cursor = Cursor(line, self._words, roster)
        self._values: dict[str, Any] = {}
        self._traits: dict[str, str] = {}
        self._unlabelled: list[str] = []
        self._before: list[str] = []  # the names before the feat
        self._after: list[str] = []
        self._joined = 0  # how many of the latest names are joined to the next
        is_hoist = declared is Hoist
        self._object = self._own["carrying"] if is_hoist else self._own.get("victim")
        self._armor_may_be_dr = False
        self._is_everyday = False
        self._mistake: KaradaError | None = None  # before the feat
        self._strange: tuple[str, KaradaError] | None = None  # may be a skill on someone's sheet

    @property
    def reached(self) -> int:
        return self._cursor.at

    def read_up_to(self, feat: int) -> bool:
        """Whether all that stands before the feat is its values, as in 300m走る and ガルドが泳ぐ."""
        cursor = self._cursor
        try:
            while cursor.has_more() and cursor.at < feat:
                if not (
                    self._take_name(self._before, first=True)
                    or self._take_joining_word(self._before)
                    or self._take_value()
                    or (cursor.at and cursor.take(tokens.PARTICLE))
                    or self._take_stranger()
                ):
                    if not (self._object and (victim := cursor.take(_OBJECT))):
                        return False
                    self._set(self._object, victim[1])
        except KaradaError as error:
            self._mistake = error
            return False
        return cursor.at == feat

    def stopped_before(self, feat: int) -> KaradaError:
        """Why `read_up_to` did not get there."""
        error = self._mistake or self._unknown_word(True, feat)
        return NoFeat(error.problem.key, **error.problem.values).about(error.field, error.place)

    def read(self, feat: re.Match[str] | None = None) -> dict[str, Any]:
        """From the feat's own word to the end."""
        cursor = self._cursor
        if feat:
            self._take_feat(feat)
        while cursor.has_more():
            runs_on = feat is not None and cursor.at == feat.end()
            if not (
                self._take_name(self._after)
                or self._take_joining_word(self._after)
                or self._take_value()
                or self._take_repeated_feat()
                or self._take_stranger()
                or (not runs_on and self._take_victim())
            ):
                self._take_strange_word(runs_on)
        self._place_unlabelled()
        self._settle()
        return self._values

    def _take_strange_word(self, runs_on: bool) -> None:
        """One is allowed where a check is on nothing else."""
        error = self._unknown_word(runs_on)
        is_open = "what" in self._own and not (self._strange or runs_on or "what" in self._values)
        if not (is_open and (word := self._cursor.take(tokens.QUOTED) or self._cursor.take(_SKILL_NAME))):
            raise self._strange[1] if self._strange else error
        self._strange = word[word.lastindex or 0], error

    def _take_feat(self, feat: re.Match[str]) -> None:
        assert self._opening
        cursor, opening = self._cursor, self._opening
        has_size = any(field.positional and isinstance(field.kind, Measure) for field in self._own.values())
        self._is_everyday = bool(opening.alias or feat.start() or not has_size)
        is_also_a_skill = squash(feat[0]) in self._meanings and not opening.meanings
        if is_also_a_skill and tokens.BARE_NUMBER.match(cursor.line, feat.end()):
            return  # 水泳13 is no swim of 13 m
        cursor.at = feat.end()
        for meaning in opening.meanings:
            if self._unlabelled and meaning.field.opens_a_line:  # 10分立ち泳ぎ
                self._set(meaning.field, self._unlabelled.pop())
            else:
                self._take(meaning)

    def _take_repeated_feat(self) -> bool:
        """絶壁を登る and "cliff climb" name the feat twice."""
        if not self._opening:
            return False
        cursor = self._cursor
        words, meanings = openings((self._opening.activity,))
        found = words.at(cursor.line, cursor.at + cursor.line.startswith(("を", "に"), cursor.at))
        if not found:
            return False
        cursor.at = found.end()
        for meaning in meanings[squash(found[0])][0].meanings:
            self._take(meaning)
        return True

    def _take_value(self) -> bool:
        cursor = self._cursor
        if "harm" in self._own and "harm" not in self._values and cursor.sees(_DICE_OR_POINTS):
            self._set(self._own["harm"], cursor.value_of(self._own["harm"]))
        elif word := cursor.word():
            cursor.at = word.end()
            self._take(self._likeliest(word))
        elif (count := cursor.sees(tokens.COUNT)) and (field := self._counted(count)):
            cursor.at = count.end()
            self._set(field, count["number"])
        elif amount := cursor.amount():
            self._take_unlabelled(amount)
        else:
            return False
        return True

    def _counted(self, count: re.Match[str]) -> Input[Any] | None:
        return self._own.get(_COUNTED.get(count["counter"], count["counter"]))

    def _likeliest(self, word: re.Match[str]) -> Meaning:
        """ "running" is a skill before a bare number, and otherwise a kind of jump."""
        meanings = self._meanings[squash(word[0])]
        labels = [each for each in meanings if each.choice is None or isinstance(each.field.kind, SkillList)]
        choices = [each for each in meanings if each not in labels]
        if labels and choices and labels[0].field.name == "luck":  # the trait only with a level, or its label
            return (choices if self._cursor.sees(tokens.BARE_NUMBER) else labels)[0]
        if self._cursor.line.endswith("--", 0, word.start()):
            for meaning in labels:
                if meaning.field.flag[2:] == word[0] and (len(labels) > 1 or not choices):
                    return meaning
        if labels and choices:
            line, at = self._cursor.line, self._cursor.at
            has_level = tokens.BARE_NUMBER.match(line, at + line.startswith("〉", at))
            return (labels if has_level else choices)[0]
        self._armor_may_be_dr |= [label.field.name for label in labels] == ["armor", "dr"]
        return meanings[0]

    def _take(self, meaning: Meaning) -> None:
        field, cursor = meaning.field, self._cursor
        if field.name == "load" and cursor.sees(_LOAD_LEVEL):
            raise field.error("line.load_or_level")
        is_trait = isinstance(field.kind, TraitList)
        if (is_trait or isinstance(field.kind, Flag)) and cursor.take(_WITHOUT):
            return  # 雨なし is not rain with no load
        if is_trait:
            self._take_trait(field, meaning.choice)
        elif isinstance(field.kind, Hands):
            self._take_helpers(field)
        elif isinstance(field.kind, Someone):
            self._set(field, self._name_for(field))
        elif isinstance(field.kind, SkillList):
            self._take_skill(field, meaning.choice)
        elif meaning.choice in NAMED_SKILLS and (specialty := cursor.take(_SPECIALTY)):
            self._set(field, f"{meaning.choice}{specialty[0]}")
        elif meaning.choice is not None:
            self._set(field, meaning.choice)
        else:
            self._set(field, True if isinstance(field.kind, Flag) else cursor.value_of(field))

    def _name_for(self, field: Input[Any]) -> str:
        self._cursor.take(tokens.BEFORE_VALUE)
        if name := self._cursor.name():
            return name
        raise field.error("line.needs_value")

    def _take_helpers(self, field: Input[Any]) -> None:
        cursor = self._cursor
        while True:
            name, rolling = self._name_for(field), cursor.take(_ROLLING)
            is_whole = rolling or name in self._roster.names
            self._add_helper(field, (name, rolling and rolling[1]) if is_whole else name)
            more = cursor.sees(_MORE_HELPERS)
            if not (more and self._roster.at(cursor.line, more.end())):
                return
            cursor.at = more.end()

    def _add_helper(self, field: Input[Any], typed: object) -> None:
        self._values[field.name] = field.read([*self._values.get(field.name, ()), typed])

    def _take_role(self, name: str, joined: list[str]) -> bool:
        """What follows the name in ミオを背負って. Those `joined` to it have the same part."""
        if not (role := self._cursor.sees(_ROLE)) or role.lastgroup not in self._own:
            return False
        self._cursor.at, field = role.end(), self._own[role.lastgroup]
        for each in (*joined, name):
            if isinstance(field.kind, Hands):
                self._add_helper(field, (each, None))
            else:
                self._set(field, each)
        return True

    def _take_stranger(self) -> bool:
        """A name that only the words after it show to be one."""
        start, name = self._cursor.at, self._cursor.take(_STRANGER)
        if name and self._take_role(name[0], []):
            return True
        self._cursor.at = start
        return False

    def _take_skill(self, field: Input[Any], skill: str | None) -> None:
        """忍び15, or after the label, any name with its level."""
        cursor = self._cursor
        if skill:
            typed: object = {skill: cursor.skill_level(field)}
        else:
            cursor.take(tokens.BEFORE_VALUE)
            if not (found := cursor.take(tokens.QUOTED) or cursor.take(_SKILL_AND_LEVEL)):
                raise field.error("line.needs_value")
            typed = found[found.lastindex or 0]
        self._values[field.name] = field.read([self._values.get(field.name, ()), typed])

    def _take_trait(self, field: Input[Any], trait: str | None) -> None:
        cursor = self._cursor
        if trait is None:
            cursor.take(tokens.BEFORE_VALUE)
            if word := cursor.word():
                if not (known := match(word[0], TRAIT.keys)):
                    raise field.error("line.needs_value")
                cursor.at = word.end()
                self._take_trait(field, known)
                return
            other = cursor.take(tokens.QUOTED) or cursor.take(tokens.TOKEN)
            if not other or other[0].startswith("--"):
                raise field.error("line.needs_value")
            trait = typed = other[other.lastindex or 0]
        else:
            typed = f"{trait}:{cursor.level_of(field, trait)}"
        field.read(typed)
        if self._traits.setdefault(trait, typed) != typed:
            raise field.error("line.twice")

    def _take_name(self, names: list[str], first: bool = False) -> bool:
        """A name that is also a word is that word wherever the word can be read, unless it comes `first`."""
        if not self._roster.names:
            return False
        cursor, start = self._cursor, self._cursor.at
        member = self._roster.at(cursor.line, start)
        rival = cursor.word() or cursor.sees(tokens.AMOUNT)
        in_brackets = member and cursor.line[start - 1 : start] + cursor.line[member.end :][:1] == "「」"
        if member and rival and member.end <= rival.end() and not in_brackets:
            if member.end < rival.end():
                member = None
            elif not first or cursor.sees(tokens.AMOUNT) or tokens.BARE_NUMBER.match(cursor.line, member.end):
                try:
                    return self._take_value()
                except KaradaError:
                    cursor.at = start
        token = cursor.sees(tokens.TOKEN)
        stands_apart = not start or not tokens.TOKEN.match(cursor.line, start - 1)
        is_start = (
            token and stands_apart and self._roster.has_start(token[0]) and not means_something(token[0])
        )
        if is_start and token and member and member.end < token.end():
            cursor.at, name = token.end(), token[0]  # ガルド is not ガル and more, if there is a ガルドス
        elif (
            member
            or cursor.sees(tokens.QUOTED)
            or (is_start and token and not (rival and rival.end() >= token.end()))
        ):
            name = cursor.name() or (cursor.take(tokens.TOKEN) or [""])[0]
        else:
            return False
        alone = len(names) - self._joined
        if self._take_role(name, names[alone:]):
            del names[alone:]
        elif self._object and cursor.line.startswith("を", cursor.at):
            self._set(self._object, Other(name))
        elif cursor.line.startswith("を", cursor.at):
            raise KaradaError("line.weight_or_passenger")
        else:
            names.append(name)
        self._joined = self._joined + 1 if names[-1:] == [name] and cursor.sees(_BETWEEN_NAMES) else 0
        return True

    def _take_joining_word(self, names: list[str]) -> bool:
        """Between two names. Edda+Bram is how a team is written."""
        found = self._cursor.sees(_BETWEEN_NAMES)
        if not (found and names and self._roster.at(self._cursor.line, found.end())):
            return False
        self._cursor.at = found.end()
        if found[1] and "together" in self._fields:
            self._set(self._fields["together"], True)
        return True

    def _take_victim(self) -> bool:
        is_open = "victim" in self._own and not ("victim" in self._values or self._unlabelled or self._after)
        if is_open and (name := self._cursor.name()):
            self._set(self._own["victim"], Other(name))
            return True
        return False

    def _take_unlabelled(self, amount: re.Match[str]) -> None:
        chance = next((field for field in self._fields.values() if isinstance(field.kind, Chance)), None)
        if amount["sign"] and not amount["unit"] and "modifier" in self._fields:
            self._set(self._fields["modifier"], amount[0])
        elif chance and amount[0].endswith(tokens.PERCENT):
            self._set(chance, amount[0])
        else:
            text = self._cursor.with_smaller_units(amount)
            if "within" in self._fields and self._cursor.take(_BY_THEN):
                self._set(self._fields["within"], text)
            else:
                self._unlabelled.append(text)

    def _place_unlabelled(self) -> None:
        """Each goes to the first free place that its unit fits. Those with no unit go last, in order."""
        for text in sorted(self._unlabelled, key=lambda text: text[-1].isdigit()):
            unit = re.sub(r".*[0-9]\s*", "", text)
            free = [field for name, field in self._own.items() if name not in self._values]
            sizes = [field for field in free if field.positional and isinstance(field.kind, Measure)]
            scores = [
                field for field in free if field.required and isinstance(field.kind, Basis | ScoreOrOther)
            ]
            fitting = [field for field in sizes if unit in UNITS[field.kind.name]] if unit else sizes + scores
            try:
                if not (fitting or sizes):
                    raise KaradaError("line.stray_value", value=quote(text))
                self._set((fitting or sizes)[0], text)
            except KaradaError as error:
                if fitting or not self._is_everyday:
                    raise
                raise NoFeat(error.problem.key, **error.problem.values).about(
                    error.field, error.place
                ) from None

    def _settle(self) -> None:
        """What can be told only from the whole line."""
        values = self._values
        self._require_a_size()
        is_weightless = "distance" in values and "weight" not in values
        if "weight" in self._own and self._after and (self._before or is_weightless):  # Bors drags Wick
            raise KaradaError("line.weight_or_passenger")
        if self._traits:
            values["traits"] = list(self._traits.values())
        if self._object and self._object.name not in values and self._after:
            self._set(self._object, Other(self._after.pop(0)))
        if self._strange:
            if "what" in values:
                raise self._strange[1]
            self._set(self._own["what"], self._strange[0])
        if "what" in self._own and "what" not in values:  # 判定 敏捷力12
            scored = values.keys() & self._own["what"].choices.keys() | {*values.get("other_skills", ())}
            if len(scored) == 1:
                values["what"] = scored.pop()
            elif strangers := [name for name in self._after if not self._roster.has_start(name)]:
                self._after.remove(strangers[0])  # a skill in quotes looks like a name
                self._set(self._own["what"], strangers[0])
        if who := self._before + self._after:
            values["who"] = who
        if self._armor_may_be_dr and values.get("metal_armor") and "dr" not in values:
            values["dr"] = values.pop("armor")  # only a character's DR can be metal
        if values.get("surface") in ROPE:
            values["surface"] = rope_for(values.pop("down", False))
        asks = ALIASES[self._opening.alias].asks if self._opening and self._opening.alias else None
        if asks and asks[0] not in values:
            raise self._own[asks[0]].error(asks[1])

    def _require_a_size(self) -> None:
        """行軍 90 gives a skill's level, though its writer may well have meant a distance."""
        sizes = [
            each
            for each in self._own.values()
            if isinstance(each.kind, Measure) and (each.positional or each.opens_a_line)
        ]
        if not (self._opening and sizes) or self._values.keys() & {"chance", *(each.name for each in sizes)}:
            return
        for word in openings((self._opening.activity,))[0].within(self._cursor.line.partition("#")[0]):
            if squash(word[0]) in self._meanings and (
                level := tokens.BARE_NUMBER.match(self._cursor.line, word.end())
            ):
                example = Phrase(f"example.{sizes[0].kind.name}")
                raise sizes[0].error("line.level_or_size", value=level[0].strip(" :="), example=example)

    def _set(self, field: Input[Any], typed: str | bool | Other) -> None:
        value = (field.name == "surface" and match(str(typed), ROPE)) or field.read(typed)
        if field.name == "modifier":  # -2 for the dark and -2 for the rain
            self._values[field.name] = field.read(value + self._values.get(field.name, 0))
        elif field.name == "who":
            self._before.append(value)
        elif self._values.setdefault(field.name, value) != value:
            raise field.error("line.twice")

    def _unknown_word(self, runs_on: bool, end: int | None = None) -> KaradaError:
        """If it runs on from the feat, as in 木曜日, that was no feat after all. Nor is "check this"."""
        word = re.sub("(?<=[^ぁ-ん])[をにで]$", "", self._cursor.unknown_word(end))
        if not self._opening:
            return unknown(word, self._words.spellings, [field.label for field in self._fields.values()])
        if begun := _BEGUN.match(self._cursor.line, max(0, self._cursor.at - 1)) if self._cursor.at else None:
            word = begun[0] + word
        token = (self._cursor.sees(tokens.TOKEN) or [word])[0]
        if name_hint := suggestion(token, self._roster.names):
            word = token
        hint = name_hint or suggestion(word, self._words.spellings)
        is_talk = runs_on or (self._is_everyday and not hint)
        feat = Phrase(f"feat.{self._opening.activity.name}")
        refusal = NoFeat if is_talk else KaradaError
        return refusal("line.unknown_word", word=quote(word), feat=feat, hint=hint or self._choice_to_make())

    def _choice_to_make(self) -> Phrase | str:
        """An unknown word is often a guess at a choice still to be made, as "brick" for a surface."""
        for field in self._own.values():
            if field.required and field.choices and field.name not in self._values:
                choices = [Phrase(key) for key in field.choices.values()]
                otherwise = field.kind.otherwise if isinstance(field.kind, Choice) else ""
                return Phrase("line.choice_to_make", field=field.label, choices=choices, otherwise=otherwise)
        return ""
