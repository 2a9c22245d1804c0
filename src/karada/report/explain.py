"""Names a feat, and says where its numbers come from."""

from collections.abc import Iterable, Iterator

from karada.engine.dice import Check, Term
from karada.engine.schedule import SUCCESS
from karada.inputs.declare import given_inputs
from karada.inputs.kinds import Choice, Flag
from karada.inputs.quantities import Converted
from karada.report.blocks import Line, Tone
from karada.rules.book import Rule
from karada.rules.plan import Plan
from karada.scenes.attempt import Attempt, Subject
from karada.scenes.route import Route
from karada.words.phrase import Joined, Phrase, Text


def title(subject: Subject, leaving_out: str = "") -> Text:
    if isinstance(subject, Route):
        return Phrase("feat.route")
    return Joined([Phrase(f"feat.{subject.name}"), details(subject, leaving_out)])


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
            others.append(shown if isinstance(field.kind, Choice) else Joined([field.label, shown]))
    return Joined([*main, Phrase("report.brackets", items=others) if others else None])


def outcome_name(outcome: str) -> Phrase:
    return Phrase(f"outcome.{outcome}")


def tone_of(outcome: str) -> Tone:
    return "good" if outcome == SUCCESS else "plain" if outcome == "stopped" else "bad"


def target_sum(check: Check) -> Text:
    first, *others = check.terms
    parts = [Phrase("report.term", label=first.label, value=first.value)]
    parts += (Joined(["+" if term.value > 0 else "-", _term(term)]) for term in others)
    return Joined([check.target, "=", *parts])


def _term(term: Term) -> Phrase:
    key = "report.term" if term.times == 1 else "report.term_times"
    return Phrase(key, label=term.label, value=abs(term.value), times=term.times)


def numbers(plan: Plan) -> Iterator[Line]:
    if plan.obstacle:
        yield Line(plan.obstacle, "bad")
    yield from (Line(warning, "bad") for warning in plan.warnings)
    yield from (Line(Phrase("report.target", sum=target_sum(check))) for check in plan.checks)
    if plan.facts:
        yield Line(Joined(plan.facts, " / "))


def conversions(*records: object) -> Iterator[Line]:
    made = [
        Joined([value.typed, "=", field.kind.show(value)])
        for record in records
        for field, value in given_inputs(record)
        if isinstance(value, Converted)
    ]
    if made:
        yield Line(Phrase("report.converted", conversions=made), "quiet")


def citations(plans: Iterable[Plan], more: Iterable[Rule] = ()) -> Iterator[Line]:
    for rule in dict.fromkeys([*(rule for plan in plans for rule in plan.cited), *more]):
        yield Line(
            Phrase("report.cited", origin=Phrase(f"origin.{rule.origin}"), rule=Phrase(rule.key)), "quiet"
        )


def footnotes(attempts: Iterable[Attempt]) -> Iterator[Line]:
    """Who began in a bad way, the conversions made and the rulings used, once for everyone."""
    attempts = list(attempts)
    spent = [each.who.name for each in attempts if each.who.fatigue >= each.who.max_fp]
    wounded = [each.who.name for each in attempts if each.who.damage >= each.who.max_hp]
    for key, names in (("report.no_fatigue_left", spent), ("report.no_hp_left", wounded)):
        if names:
            yield Line(Joined([list(dict.fromkeys(names)) if any(names) else None, Phrase(key)], ": "), "bad")
    characters = [attempts[0].who] if len(attempts) == 1 else []
    yield from conversions(*(leg.activity for leg in attempts[0].legs), *characters)
    yield from citations(plan for attempt in attempts for plan in attempt.plans)


def named(name: str, text: Text) -> Text:
    return Joined([name, text], "  ")
