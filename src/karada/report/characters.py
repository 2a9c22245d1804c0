"""Characters, their cards and the campaign's party, for people."""

from collections.abc import Iterable, Iterator, Sequence

from karada.books.book import Ability
from karada.books.scope import Scope
from karada.books.stats import FIELDS, LEVEL, Stats
from karada.books.terms import BASIC_MOVE, LOAD_LIMITS, MOVE
from karada.characters.character import Character
from karada.engine.dice import SuccessRoll
from karada.report import explain
from karada.report.blocks import Block, Heading, Headline, Line, Table
from karada.scenes.card import Card
from karada.words.phrase import Figure, Joined, Phrase, Text


def load_text(scope: Scope) -> Text:
    weight = Figure(scope.who.load or 0, "weight") if scope.who.encumbrance is None else None
    return Joined([weight, LEVEL.show(scope.load_level)])


def _score(field: str, value: object) -> Text:
    return Phrase("working.named", label=FIELDS[field].label, value=value)


def skills_text(who: Stats) -> Text:
    return Joined((_score(name, level) for name, level in who.skills.items()), "  ")


def _pools(scope: Scope) -> list[str]:
    return [f"{left}/{size}" for left, size in (scope.fatigue_points, scope.hit_points)]


def roster(party: Iterable[Scope]) -> Table:
    header = [FIELDS[name].label for name in ("name", "st", "dx", "ht", "fp", "hp", "move", "load")]
    rows = [
        [
            scope.who.name,
            *map(str, (scope.who.st, scope.who.dx, scope.who.ht)),
            *_pools(scope),
            str(scope.whole(BASIC_MOVE)),
            load_text(scope),
            skills_text(scope.who),
        ]
        for scope in party
    ]
    return Table(rows, "<>>>>>><<", [*header, Phrase("column.skills")])


def sheet_notes(who: Character, source: str, notes: Sequence[Text]) -> Iterator[Block]:
    yield Heading(Phrase("report.from_sheet", name=who.name, source=source))
    yield from explain.conversions(who)
    yield from (Line(note, "quiet") for note in notes)


def _value(ability: Ability) -> Text:
    value = ability.value
    if isinstance(value, SuccessRoll):
        return Phrase("report.target", sum=explain.target_sum(value))
    if value is None:
        return Phrase("report.no_limit")
    return value if isinstance(value, Figure) else str(value)


def card(found: Card) -> Iterator[Block]:
    who, scope = found.who, found.plan
    scores = Joined(_score(name, getattr(who, name)) for name in ("st", "dx", "ht"))
    yield Headline(Joined([who.name, scores, load_text(scope), MOVE.text(scope)], "  "))
    labels = FIELDS["fp"].label, FIELDS["hp"].label
    yield Line(Joined(map(Joined, zip(labels, _pools(scope), strict=True)), "  "))
    levels = [Joined([LEVEL.show(n), Figure(scope[most], "weight")]) for n, most in enumerate(LOAD_LIMITS)]
    yield Line(Phrase("report.load_limits", levels=levels))
    yield from explain.conversions(who)
    yield from explain.citations([found.plan])
    for feat, abilities in found.abilities.items():
        if feat in found.obstacles:
            yield from (Heading(Phrase(f"feat.{feat}")), Line(found.obstacles[feat], "bad"))
        elif abilities:
            yield Heading(Phrase(f"feat.{feat}"))
            yield Table([[ability.label, _value(ability)] for ability in abilities], "<<")
