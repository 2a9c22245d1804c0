"""The odds of an adventure's scenes, side by side."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.report.text import cast_odds, chase_odds, solved
from karada.report.text.blocks import Block, Headline, Line, Table, in_short
from karada.scenes.scene import Scene
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.phrase import Figure, Phrase, Text

if TYPE_CHECKING:
    from karada.scenes.chase_solved import ChaseOdds
    from karada.scenes.solving.cast import CastOdds

_DEADLY_FROM, _HARD_UNDER, _TRIVIAL_FROM = Fraction(5, 100), Fraction(50, 100), Fraction(95, 100)
_SAFE_UNDER = Fraction(1, 1000)  # a risk to life that is shown as "<0.1%"
_GRADES = {
    "deadly": "notes.grade.deadly",
    "hard": "notes.grade.hard",
    "fair": "notes.grade.fair",
    "trivial": "notes.grade.trivial",
    "chase": "notes.grade.chase",
}


class Verdict(NamedTuple):
    """With neither a `chance` nor a `mistake`, it has not been worked out."""

    title: str
    chance: Text | None = None  # that all succeed, or escape
    share: float = 0
    grade: str = ""  # deadly, hard, fair, trivial or chase
    blocks: Sequence[Block] = ()
    mistake: KaradaError | None = None
    is_slow: bool = False
    risk: Text | None = None  # the greatest risk to one life, which the grade rests on
    counting: Text | None = None  # the falls and rescues that the chance takes in

    @property
    def label(self) -> Text:
        return Phrase(
            _GRADES.get(self.grade, "notes.grade.mistake" if self.mistake else "notes.grade.waiting")
        )


def verdict(title: str, scene: Scene, cast: "CastOdds", blocks: Sequence[Block]) -> Verdict:
    danger, peril, name = max(_perils(cast), key=lambda each: each[0])
    hurt = max(1 - one.damage.get(0, Fraction(0)) for one in cast.characters)
    if danger >= _DEADLY_FROM:
        grade = "deadly"
    elif danger < _SAFE_UNDER and min(cast.all_succeed, 1 - hurt) >= _TRIVIAL_FROM:
        grade = "trivial"
    else:
        grade = "hard" if cast.all_succeed < _HARD_UNDER else "fair"
    risk = Phrase(peril, name=name, chance=cast_odds.figure(cast, danger)) if danger >= _SAFE_UNDER else None
    chance, counting = cast_odds.all_succeed(cast), cast_odds.counting(scene, cast)
    return Verdict(title, chance, float(cast.all_succeed), grade, blocks, risk=risk, counting=counting)


def chase_verdict(title: str, chase: "ChaseOdds", blocks: Sequence[Block]) -> Verdict:
    """Either side may be the party's, so it has no grade but its name."""
    share = chase.outcomes.get(ChaseOutcome.ESCAPED, Fraction(0))
    outcomes = solved.in_words(chase_odds.chances(chase))
    return Verdict(title, Figure(share, "percent"), float(share), "chase", blocks, risk=outcomes)


def _perils(cast: "CastOdds") -> Iterator[tuple[Fraction, str, Text]]:
    for one in cast.characters:
        name = one.character.name or Phrase("notes.risk.someone")
        yield one.outcomes.get(Outcome.DROWNED, Fraction(0)), "notes.risk.drowns", name
        yield one.down, "notes.risk.down", name


def blocks(verdicts: Sequence[Verdict], why: bool) -> Iterator[Block]:
    yield Headline(Phrase("notes.summary", count=len(verdicts)))
    yield Table([[each.title, each.chance or "-", each.label, each.risk or ""] for each in verdicts], "<><<")
    yield Line(Phrase("notes.grades"), "quiet")
    for each in verdicts:
        if error := each.mistake:
            yield Headline(Phrase("report.answer", title=each.title, answer=each.label), "bad")
            yield Line(Phrase("error.at", place=error.place, problem=error.problem), "bad")
        yield from each.blocks if why else in_short(each.blocks)  # each has an answer's room
