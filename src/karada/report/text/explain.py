"""Names a feat, and says where its numbers come from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from karada.books.book import Book
from karada.books.chapter import Rule
from karada.books.plan import Plan
from karada.books.shelf import USUAL_BOOK
from karada.books.traits import TRAIT
from karada.engine.dice import SuccessRoll
from karada.engine.outcomes import Outcome
from karada.feats import Activity, Hoist, March, Route
from karada.feats.kinds import THEM, Other
from karada.inputs.declare import Input, given_inputs
from karada.inputs.kinds import Choice, Flag
from karada.inputs.quantities import Converted
from karada.report.text.blocks import Line, Tone
from karada.scenes.attempt import Attempt, Subject
from karada.words.measures import in_force
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Joined, Phrase, Text, say

OR = " / "  # between chances
AND = Phrase("list.comma")  # between the parts of what happened
_FACTS_A_LINE = 2
_SIDE_ROLLS = ("roll.hand", "roll.belay", "roll.shed")
_MOST_LISTED = 10
_NEITHER_GOOD_NOR_BAD = (Outcome.STOPPED, Outcome.SETBACK, Outcome.RESCUED, Outcome.UNNEEDED)


def title(subject: Subject, leaving_out: str = "") -> Text:
    if isinstance(subject, Route):
        return Joined([Phrase("feat.route"), details(subject)]) if subject.within else Phrase("feat.route")
    return Joined([Phrase(f"feat.{subject.name}"), details(subject, leaving_out)])


def brief(feat: Activity) -> Text:
    """Its name, its main inputs, and what was chosen, such as a surface."""
    given = list(given_inputs(feat))
    main = (field.kind.show(value) for field, value in given if field.positional)
    chosen = [
        field.kind.show(v) for field, v in given if isinstance(field.kind, Choice) and not field.positional
    ]
    return Joined(
        [Phrase(f"feat.{feat.name}"), *main, Phrase("report.brackets", items=chosen) if chosen else None]
    )


IN_A_SENTENCE = ("within", "carrying", "belayed_by", "helped_by")


def labelled(record: object, field: Input[Any], value: object, shown: Text) -> list[Text]:
    """Some labels are a part of a sentence, which Japanese puts after the value."""
    is_hoisted = isinstance(record, Hoist) and field.name == "carrying"
    if is_hoisted or (field.name == "victim" and isinstance(value, Other)):
        # Whom an "else" is played for goes without saying.
        return (
            [] if value == THEM else [Phrase("given.hoisted" if is_hoisted else "given.victim", value=shown)]
        )
    if field.name in IN_A_SENTENCE:
        return [Phrase(f"given.{field.name}", value=shown)]
    return [Joined([field.label, shown])]


def details(record: object, leaving_out: str = "") -> Text:
    """A record's inputs: the main ones bare, the others in brackets."""
    main: list[Text] = []
    others: list[Text] = []
    for field, value in given_inputs(record):
        if field.name == leaving_out:
            continue
        if isinstance(field.kind, Flag):
            others.append(field.label)
        elif field.positional:
            main.append(field.kind.show(value))
        else:
            shown = field.kind.show(value)
            others += [shown] if isinstance(field.kind, Choice) else labelled(record, field, value, shown)
    return Joined([*main, Phrase("report.brackets", items=others) if others else None])


def outcome_text(outcome: str, attempt: Attempt) -> Phrase:
    """Whatever the drowned attempt counts as `exhausted`, but people are told how they really are."""
    is_drowned = outcome == Outcome.EXHAUSTED and any(who.status for who in attempt.who.members)
    return outcome_name(Outcome.DROWNED if is_drowned else outcome)


def outcome_name(outcome: str) -> Phrase:
    return Phrase(f"outcome.{outcome}")


def tally(made: int, of: int) -> Phrase:
    return Phrase("report.party_made", made=made, of=of) if made else Phrase("report.all_fail")


def tone_of(outcome: Outcome) -> Tone:
    return "good" if outcome is Outcome.SUCCESS else "plain" if outcome in _NEITHER_GOOD_NOR_BAD else "bad"


def target_sum(check: SuccessRoll) -> Text:
    return Joined([check.target, "=", check.working] if check.working else [check.target])


def main_check(plan: Plan) -> SuccessRoll | None:
    """The first roll for the feat itself."""
    checks = sorted(plan.checks.values(), key=lambda check: check.purpose.key.startswith(_SIDE_ROLLS))
    return checks[0] if checks else None


def target(check: SuccessRoll) -> Text:
    """With what it is rolled for."""
    return Phrase("report.roll_for", purpose=check.purpose, sum=target_sum(check))


def together(attempts: Sequence[Attempt], times: Iterable[Exact | None]) -> Iterator[Line]:
    """A party on the march arrives with its slowest."""
    if isinstance(attempts[0].subject, March) and all(seconds := list(times)):
        longest = max(each or 0 for each in seconds)
        slowest = [
            attempt.who.name for attempt, each in zip(attempts, seconds, strict=True) if each == longest
        ]
        yield Line(Phrase("report.party_arrives", time=Figure(longest, "time"), names=slowest[:_MOST_LISTED]))


def in_a_row(texts: Iterable[Text]) -> Text:
    return Joined(texts, Phrase("list.apart"))


def numbers(plan: Plan) -> Iterator[Line]:
    if plan.obstacle:
        yield Line(plan.obstacle, "bad")
    yield from (Line(warning, "bad") for warning in plan.warnings)
    yield from (Line(target(check)) for check in plan.checks.values())
    facts = plan.facts()
    yield from (Line(in_a_row(facts[n : n + _FACTS_A_LINE])) for n in range(0, len(facts), _FACTS_A_LINE))


def conversions(*records: object) -> Iterator[Line]:
    made = [
        Joined([value.typed, "=", field.kind.show(value)])
        for record in records
        for field, value in given_inputs(record)
        if isinstance(value, Converted) and value
    ]
    if made and not in_force().is_imperial:
        yield Line(Phrase("report.converted", conversions=made), "quiet")


def book_line(book: Book) -> Iterator[Line]:
    if book.name != USUAL_BOOK:
        yield Line(Phrase("report.book", book=Phrase(f"book.{book.name}")), "quiet")


def citations(plans: Iterable[Plan], more: Iterable[Rule] = ()) -> Iterator[Line]:
    plans = list(plans)
    yield from book_line(plans[0].book)
    for rule in dict.fromkeys([*(rule for plan in plans for rule in plan.cited), *more]):
        yield Line(Phrase("report.cited", origin=rule.source, rule=rule.text), "quiet")


def already_tired(attempts: Iterable[Attempt]) -> Iterator[Line]:
    """Odds rest on the points that are left, which no target shows."""
    pools = [(attempt.who.name, attempt.plans[0].fatigue_points) for attempt in attempts]
    tired = [Joined([name, f"{left}/{size}"]) for name, (left, size) in pools if 0 < left < size]
    if 0 < len(tired) <= _MOST_LISTED:
        yield Line(Phrase("report.already_tired", pools=tired))


def out_of_fatigue(attempt: Attempt) -> list[str]:
    """The names of those of its members who have no fatigue points left."""
    return [who.name for who in attempt.who.members if attempt.terms.scope(who).fatigue_points.left <= 0]


def footnotes(attempts: Iterable[Attempt], more: Iterable[Rule] = ()) -> Iterator[Line]:
    """Who began in a bad way, the conversions made and the rulings used, once for everyone."""
    attempts = list(attempts)
    drowned = [who.name for each in attempts for who in each.who.members if who.status]
    spent = [name for each in attempts if each.plans[0].condition.spent for name in out_of_fatigue(each)]
    wounded = [each.who.name for each in attempts if each.plans[0].hit_points.left <= 0]
    for key, names in (
        ("report.unconscious", drowned),
        ("report.no_fatigue_left", [name for name in spent if name not in drowned]),
        ("report.no_hp_left", wounded),
    ):
        if names:
            yield Line(Joined([list(dict.fromkeys(names)) if any(names) else None, Phrase(key)], ": "), "bad")
    yield from _unheeded(attempts)
    characters = [attempts[0].who] if len(attempts) == 1 else []
    yield from conversions(*(leg.activity for leg in attempts[0].legs), *characters)
    yield from citations((plan for attempt in attempts for plan in attempt.plans), more)


def named(name: Text, text: Text) -> Text:
    return Joined([name, text], "  ")


def _unheeded(attempts: Sequence[Attempt]) -> Iterator[Line]:
    """Everyone attempts the same legs, so each thing is said once, and only if it held for them all."""
    legs = attempts[0].legs
    by_leg = [[each.plans[n] for each in attempts if not each.plans[n].obstacle] for n in range(len(legs))]
    shared = [plan for leg, plans in zip(legs, by_leg, strict=True) if leg.modifier is None for plan in plans]
    if attempts[0].terms.modifier and any(by_leg) and not any(plan.modifier_counted for plan in shared):
        yield Line(Phrase("note.no_roll_for_modifier", modifier=attempts[0].terms.modifier))
    for number, (leg, plans) in enumerate(zip(legs, by_leg, strict=True), 1):
        where = Phrase("place.leg", number=number) if legs[1:] else None
        yield from (Line(Joined([where, note], ": ")) for note in _of_a_leg(leg.modifier, plans))
    asks_for_luck = attempts[0].terms.luck or any(leg.luck for leg in legs)
    if asks_for_luck and not any("luck" in plan.traits_counted for plans in by_leg for plan in plans):
        yield Line(Phrase("note.no_luck"))
    yield from _traits(attempts)


def _of_a_leg(modifier: int | None, plans: Sequence[Plan]) -> Iterator[Text]:
    if plans and modifier and not any(plan.modifier_counted for plan in plans):
        yield Phrase("note.no_roll_for_modifier", modifier=modifier)
    if plans and (ignored := [label for label in plans[0].ignored if all(label in p.ignored for p in plans)]):
        yield Phrase("note.no_difference", inputs=ignored)


def _traits(attempts: Sequence[Attempt]) -> Iterator[Line]:
    for attempt in attempts:
        has = dict.fromkeys(name for member in attempt.who.members for name in member.traits.applied)
        counted = [name for name in has if any(name in plan.traits_counted for plan in attempt.plans)]
        # Luck can be chosen at any roll, so no plan tells whether it counts.
        idle = [name for name in has if name not in (*counted, "luck") and not attempts[1:]]
        for key, names in ("note.traits_counted", counted), ("note.traits_idle", idle):
            if names:
                said = Phrase(key, traits=[TRAIT.show(name) for name in names])
                yield Line(Joined([attempt.who.name if attempts[1:] else None, said], "  "), "quiet")


def alike(texts: Iterable[tuple[str, Text]]) -> Iterable[tuple[list[str], Text]]:
    """Each text once, with those whose it is."""
    found: dict[str, tuple[list[str], Text]] = {}
    for name, text in texts:
        found.setdefault(say(text, "en"), ([], text))[0].append(name)
    return found.values()
