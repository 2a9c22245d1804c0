"""Falling, which climbs and jumps also end in."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from karada.engine.dice import Check, Damage
from karada.engine.schedule import Actor, End, Schedule, at_once, beat
from karada.inputs.declare import Input, default, flag, required
from karada.inputs.kinds import LENGTH, SCORE
from karada.rules.book import Ability, Chapter
from karada.rules.character import skill, skill_name
from karada.rules.feat import Feat
from karada.rules.plan import Plan
from karada.words.numbers import Exact
from karada.words.phrase import Phrase

MOST_METRES = 50
ACROBATICS_SAVES = 5

RULES = Chapter("feat.fall")
RULES.borrowed("rule.fall.damage")
RULES.borrowed("rule.fall.controlled")


class Ground:
    """What a character would land on, and in what armor."""

    def __init__(self, plan: Plan, soft: bool, armor: int) -> None:
        self._plan = plan
        self._soft = soft
        self._armor = armor

    def damage(self, height: Exact) -> Damage | None:
        metres = min(int(height), MOST_METRES)
        if metres < 1:
            return None
        per_metre = -2
        if metres < 5 and self._plan.plays("fall_damage", "graded"):
            per_metre = -4 if metres <= 2 else -3
        return Damage(metres, metres * (per_metre - self._soft) - self._armor)

    def explain(self, height: Exact, key: str = "fact.fall") -> Damage | None:
        """As `damage`, with its sum added to the plan's facts."""
        dice = self.damage(height)
        sum_ = Phrase("fact.fall.harmless")
        if dice:
            each = Damage(1, (dice.adds + self._armor) // dice.dice)
            armor = Phrase("fact.fall.armor", armor=self._armor) if self._armor else ""
            sum_ = Phrase("fact.fall.sum", dice=str(dice), each=str(each), metres=dice.dice, armor=armor)
        self._plan.facts.append(Phrase(key, height=height, sum=sum_))
        return dice


def _land(faller: Actor, acrobatics: Check | None, hard: Damage | None, eased: Damage | None) -> End:
    if acrobatics and faller.passes(acrobatics):
        faller.note("event.breaks_fall")
        return End("fell", eased)
    return End("fell", hard)


def _acrobatics(plan: Plan) -> Check:
    return plan.check(skill(plan.who, "acrobatics"), name=skill_name("acrobatics"))


@dataclass(frozen=True)
class Fall(Feat):
    height: Input[Fraction] = required(LENGTH, positional=True)
    soft: Input[bool] = flag()
    controlled: Input[bool] = flag()
    armor: Input[int] = default(SCORE, 0)

    name = "fall"
    order = 5
    chapter = RULES
    example: ClassVar = {"height": "5m"}
    skills = ("acrobatics",)
    when_spent = None
    can_succeed = False
    feels_load = False

    def schedule(self, plan: Plan) -> Schedule:
        ground = Ground(plan, self.soft, self.armor)
        hard = ground.explain(self.height)
        if not self.controlled:
            return at_once(beat(_land, None, hard, None))
        eased = ground.explain(max(Fraction(0), self.height - ACROBATICS_SAVES), "fact.fall.eased")
        return at_once(beat(_land, _acrobatics(plan), hard, eased))

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        yield Ability("target", Phrase("ability.fall_roll"), _acrobatics(plan))
