"""Warns of what was given for a question and did not reach it: a sheet's skipped value, an unknown trait.

It also passes on a reader's doubts about a load, since a sheet that is played directly is never shown.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from karada.app.choosing import shortened
from karada.app.context import Context
from karada.app.questions.question import Question
from karada.books.plan import Plan
from karada.books.stats import FIELDS
from karada.campaign.records import Member
from karada.characters.character import Character
from karada.feats import Feat
from karada.feats.kinds import others_in
from karada.records import replace
from karada.report.text.characters import unknown_traits
from karada.report.text.explain import alike
from karada.scenes.attempt import Attempt
from karada.scenes.subjects import CHASE, PLAY, score_in
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, Text, say

_FAR_OFF = 97  # no one's score, and a weight that tells on almost anyone
_MOST_LEGS = 3000
_POOLS = ("fp", "hp", "fatigue", "damage")  # every answer says what is left of these


def oversights(question: Question) -> list[Text]:
    """Call it once the question has been answered, so that it is known to be a sound one."""
    affected: dict[tuple[str, str], dict[str, None]] = {}
    doubts, loaded = _load_doubts(question.context), set()
    for member, field in _doubted_values(question, doubts):
        if field == "load":
            loaded.add(member.who.name)
        if field in member.unread:
            affected.setdefault((field, member.unread[field]), {})[member.who.name] = None
    warnings = [
        Phrase(
            "oversight.unread",
            heading=heading,
            label=FIELDS[field].label,
            names=shortened(list(names), 10),
        )
        for (field, heading), names in affected.items()
    ]
    of_loads = load_warnings(question.context, loaded)
    return [*warnings, *of_loads, *unknown_traits(question.overrides.get("traits"))]


def load_warnings(context: Context, names: Collection[str]) -> list[Text]:
    """What was in doubt about these characters' loads, if they come straight from sheets."""
    doubts = [
        (name, note) for name, notes in _load_doubts(context).items() if name in names for note in notes
    ]
    return [
        Phrase("oversight.load", names=shortened(theirs, 10), note=note) for theirs, note in alike(doubts)
    ]


def _load_doubts(context: Context) -> dict[str, Sequence[Text]]:
    return {
        each.character.name: each.load_warnings for each in context.sheets_as_read() if each.load_warnings
    }


def _doubted_values(question: Question, loads: Collection[str]) -> Iterator[tuple[Member, str]]:
    """Those that would have made a difference. `loads` names whose load is in doubt."""

    def doubted(member: Member, given: Collection[str] = ()) -> list[str]:
        unread = {"load": "", **member.unread} if member.who.name in loads else member.unread
        return list(member._replace(unread=unread).unread_after(given))

    others = [member for each in question.others for member in question.lookup.members(*each)]
    # In these, what one does depends on how another fared, or else there is too much to plan again.
    if question.name == PLAY or question.taking_part or question.legs_in_all > _MOST_LEGS:
        yield from (
            (member, field) for member in question.members for field in doubted(member, question.overrides)
        )
        yield from ((member, field) for member in others for field in doubted(member))
        return
    if not any(map(doubted, (*question.members, *others))):
        return
    attempts = _attempts(question)
    for member, attempt in zip(question.members, attempts, strict=True):
        for field in doubted(member, question.overrides):
            if _rests_on(attempt, field):
                yield member, field
    by_name = {member.who.name: member for member in others}
    for feat, *_ in attempts[0].legs:
        for _, other in others_in(feat):
            member = by_name[other.name]
            for field in set(doubted(member)).difference(_POOLS):
                if score_in(feat, _with_another(member.who, field), question.terms) != other.score:
                    yield member, field


def _attempts(question: Question) -> list[Attempt]:
    """One for each member, even of a team."""
    if question.name == CHASE:
        return list(question.pursuit.attempts)
    subject = question.subject
    if question.options.chance and isinstance(subject, Feat) and subject.size:
        subject = subject.but(**{subject.size.input: subject.example[subject.size.input]})
    return [Attempt(subject, who, question.terms) for who in question.party]


def _with_another(who: Character, field: str) -> Character:
    return who.but(**{field: _FAR_OFF})


def _rests_on(attempt: Attempt, field: str) -> bool:
    """No rule is repeated here: the feat is planned again with another value, and the two are compared."""
    if field in _POOLS:
        return True
    others = [_with_another(attempt.who, field), *([attempt.who.but(load=0)] if field == "load" else [])]
    try:
        pairs = (zip(attempt.plans, replace(attempt, who=who).plans, strict=True) for who in others)
        workings = cache(_workings)  # legs that are alike share a plan
        return any(workings(own) != workings(other) for each in pairs for own, other in each)
    except KaradaError:
        return True


def _workings(plan: Plan) -> object:
    targets = [roll.target for roll in plan.checks.values()]
    return say([*plan.facts(), plan.obstacle], "en"), plan.figures, targets
