"""Characters, their cards and the campaign's party, for people."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from karada.engine.dice import Check
from karada.report import explain
from karada.report.blocks import Block, Heading, Headline, Line, Table
from karada.rules.book import Ability
from karada.rules.character import FIELDS, Character
from karada.rules.load import KG_PER_ST, LOAD_LEVEL, most_at, move_at
from karada.scenes.card import Card
from karada.words.phrase import Figure, Joined, Phrase, Text


def load_text(who: Character) -> Text:
    weight = Figure(who.load or Fraction(0), "weight") if who.encumbrance is None else None
    return Joined([weight, LOAD_LEVEL.show(who.load_level)])


def skills_text(who: Character) -> Text:
    return Joined(
        (Phrase("report.term", label=FIELDS[name].label, value=level) for name, level in who.skills.items()),
        "  ",
    )


def roster(party: Sequence[Character]) -> Table:
    header = [FIELDS[name].label for name in ("name", "st", "dx", "ht", "fp", "hp", "move", "load")]
    rows = [
        [
            who.name,
            *map(str, (who.st, who.dx, who.ht)),
            f"{who.max_fp - who.fatigue}/{who.max_fp}",
            f"{who.max_hp - who.damage}/{who.max_hp}",
            str(who.unloaded_move),
            load_text(who),
            skills_text(who),
        ]
        for who in party
    ]
    return Table(rows, "<>>>>>><<", [*header, Phrase("column.skills")])


def sheet_notes(who: Character, source: str, notes: Sequence[Text]) -> Iterator[Block]:
    yield Heading(Phrase("report.from_sheet", name=who.name, source=source))
    yield from explain.conversions(who)
    yield from (Line(note, "quiet") for note in notes)


def _value(ability: Ability) -> Text:
    value = ability.value
    if isinstance(value, Check):
        return Phrase("report.target", sum=explain.target_sum(value))
    return value if isinstance(value, Figure) else str(value)


def card(found: Card) -> Iterator[Block]:
    who = found.who
    scores = [
        Phrase("report.term", label=FIELDS[name].label, value=getattr(who, name))
        for name in ("st", "dx", "ht")
    ]
    move = Phrase("fact.move", move=move_at(who.load_level, who.unloaded_move))
    yield Headline(Joined([who.name, Joined(scores), load_text(who), move], "  "))
    pools = [("fp", who.max_fp - who.fatigue, who.max_fp), ("hp", who.max_hp - who.damage, who.max_hp)]
    yield Line(Joined((Joined([FIELDS[name].label, f"{left}/{most}"]) for name, left, most in pools), "  "))
    levels = [
        Joined([LOAD_LEVEL.show(n), Figure(most_at(n, who.st), "weight")]) for n in range(len(KG_PER_ST))
    ]
    yield Line(Phrase("report.load_limits", levels=levels))
    yield from explain.conversions(who)
    yield from explain.citations([found.plan])
    for feat, abilities in found.abilities.items():
        if feat in found.obstacles:
            yield from (Heading(Phrase(f"feat.{feat}")), Line(found.obstacles[feat], "bad"))
        elif abilities:
            yield Heading(Phrase(f"feat.{feat}"))
            yield Table([[ability.label, _value(ability)] for ability in abilities], "<<")
