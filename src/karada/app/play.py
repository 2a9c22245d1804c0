"""Answers a feat, a route or a chase, and records it if it is rolled for the campaign's party."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import cached_property
from itertools import cycle
from typing import Any

from karada.app.answer import Answer
from karada.app.setting import Setting
from karada.engine.budget import Budget
from karada.engine.sources import Asked, Given, Seeded, Source
from karada.engine.survey import Surveyor
from karada.inputs.declare import given_inputs, inputs_of, pick
from karada.report import chase as chase_report
from karada.report import data, questions, resume, rolled, solved, text
from karada.rules.character import Character, after_cost
from karada.rules.feat import Feat
from karada.rules.feats import FEATS
from karada.scenes.attempt import Attempt, Subject, Terms
from karada.scenes.burden import at_each_load
from karada.scenes.chase import Chase, ChaseOdds, ChaseResult
from karada.scenes.options import Options
from karada.scenes.party import PartyOdds, check_size
from karada.scenes.reach import PartyReach, Scale
from karada.scenes.rolled import Result, play
from karada.scenes.solved import Odds
from karada.scenes.team import Team
from karada.words.catalogue import LANGUAGES
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

ROUTE, CHASE = "route", "chase"
SUBJECTS = (*FEATS, ROUTE, CHASE)
RUNNERS = ("quarry", "pursuer")
OVERRIDES = {name: field for name, field in inputs_of(Character).items() if name != "name"}


def options_for(name: str) -> dict[str, Any]:
    """The options that mean something for a feat, a route or a chase."""
    feat = FEATS.get(name)
    applies = {
        "chance": feat and feat.size,
        "together": feat and feat.teamwork,
        "vary": feat.feels_load if feat else name == ROUTE,
    }
    return {option: field for option, field in inputs_of(Options).items() if applies.get(option, True)}


def answer(name: str, values: Mapping[str, Any], setting: Setting) -> Answer:
    """`values` holds the inputs as typed, by name: the feat's, the character's, the options, and `who`."""
    return Question(name, values, setting).answer()


class Question:
    def __init__(self, name: str, values: Mapping[str, Any], setting: Setting) -> None:
        self._name = name
        self._values = values
        self._setting = setting
        self.options = Options(**pick(Options, values))
        self._overrides = {key: value for key, value in pick(Character, values).items() if key in OVERRIDES}
        self._names: Sequence[str] = values.get("who") or ()
        self._named = bool(self._names or setting.sheets or name == CHASE)
        self.recorded = self._named and not setting.sheets and self.options.rolls
        self.surveyor = Surveyor(Budget(setting.on_progress))

    @cached_property
    def terms(self) -> Terms:
        return Terms(self._setting.house_rules(), self.options.modifier)

    @cached_property
    def party(self) -> list[Character]:
        if not self._named:
            return [Character(**self._overrides)]
        chosen = (
            [self._runner(role) for role in RUNNERS]
            if self._name == CHASE
            else self._setting.choose(self._names)
        )
        check_size(len(chosen))
        return [who.but(**self._overrides) for who in chosen] if self._overrides else chosen

    def _runner(self, role: str) -> Character:
        name = self._values.get(role)
        if not name:
            raise KaradaError("chase.needs_runner").about(role, Phrase(f"input.{role}"))
        chosen = self._setting.choose([name], role)
        if len(chosen) > 1:
            raise KaradaError("chase.two_runners").about(role)
        return chosen[0]

    @cached_property
    def actors(self) -> list[Character]:
        if not self.options.together:
            return self.party
        if not self._named:
            raise KaradaError("team.needs_members").about("together")
        return [Team(self.party)]

    @cached_property
    def subject(self) -> Subject:
        if self._name == ROUTE:
            from karada.language.legs import read_route  # slow to load, and only routes need it

            return read_route(self._values.get("legs") or ())
        return self._feat(**pick(self._feat, self._values))

    @property
    def _feat(self) -> type[Feat]:
        return FEATS[self._name]

    def answer(self) -> Answer:
        if self._name == CHASE:
            chase = Chase(**pick(Chase, self._values))
            for option, _ in given_inputs(self.options):
                if option.name not in options_for(CHASE):
                    raise option.error("chase.no_such_question")
            if not self.options.rolls:
                return self._chase_odds(chase)
        elif self.options.chance:
            return self._reach()
        else:
            subject = self.subject  # bad input is refused before the campaign is touched
            if self.options.vary:
                return self._loads(subject)
            if self.options.odds:
                return self._odds(subject)
        # The lock keeps rolls in step from reading to recording. A person at a prompt must not hold it.
        locked = self.recorded and not self.options.ask
        with self._setting.opened(write=True) if locked else nullcontext():
            source = self._source()
            found = self._roll_chase(chase, source) if self._name == CHASE else self._roll(subject, source)
            if self.recorded:
                self._record(found)
        if spare := source.spare():
            found.remarks = [Phrase("dice.spare", totals=list(spare))]
        return found

    def _source(self) -> Source:
        if self.options.dice is not None:
            return Given(self.options.dice)
        if self.options.ask and self._setting.ask:
            return Asked(self._setting.ask)
        return Seeded(self.options.seed)

    def _shaped(self, each: Sequence[data.Json]) -> data.Json:
        """A team, or a character with no name, answers at the top level. Others are listed."""
        if self.options.together:
            return each[0] | data.members(self.party, [{}] * len(self.party))
        return data.members(self.party, each) if self._named else each[0]

    def _roll(self, subject: Subject, source: Source) -> Answer:
        attempts = [Attempt(subject, who, self.terms) for who in self.actors]
        results = [play(attempt, source) for attempt in attempts]
        resumes = [self._resume(result) if result.outcome == "stopped" else None for result in results]

        def as_json() -> data.Json:
            each = [
                data.result(r) | ({"resume": left} if left else {})
                for r, left in zip(results, resumes, strict=True)
            ]
            return self._shaped(each) | {
                "dice": [total for r in results for total in r.dice],
                "seed": source.seed,
            }

        if len(results) == 1:
            return Answer(as_json, lambda rows: rolled.single(results[0], rows, resumes[0]), results)
        return Answer(as_json, lambda rows: rolled.party(results, rows, resumes), results)

    def _resume(self, result: Result) -> str | None:
        who = result.character
        members = who.members if isinstance(who, Team) else (who,)
        if not (self.recorded or isinstance(who, Team)):
            return resume.command(
                result, [*resume.arguments(after_cost(who, result.fatigue, result.damage), ["name"])]
            )
        overrides = {key: value for key, value in self._overrides.items() if key not in ("fatigue", "damage")}
        if not self.recorded:  # sheets keep no fatigue, so give the team what it has left
            overrides |= {
                "fp": who.max_fp - result.fatigue,
                "hp": max(0, who.max_hp - result.damage),
                "fatigue": 0,
                "damage": 0,
            }
        words = [*self._setting.arguments, *(word for member in members for word in ("--who", member.name))]
        for key, value in overrides.items():
            words += [OVERRIDES[key].flag, OVERRIDES[key].kind.write(OVERRIDES[key].read(value))]
        return resume.command(result, [*words, *(["--together"] if isinstance(who, Team) else [])])

    def _record(self, found: Answer) -> None:
        blocks = found.blocks()
        with self._setting.opened(write=True) as campaign:
            stored = {who.name: who for who in campaign.party()}
            paying = zip(self.party, cycle(found.results), strict=False)  # a team has one result for all
            campaign.record(
                self._name,
                {lang: text.render(blocks, lang) for lang in LANGUAGES},
                result=found.data(),
                save=[
                    after_cost(stored[who.name], r.fatigue, r.damage)
                    for who, r in paying
                    if who.name in stored
                ],
            )

    def _odds(self, subject: Subject) -> Answer:
        exact = self.options.exact
        if self._named and not self.options.together:
            party = PartyOdds(subject, self.party, self.terms, self.surveyor)
            alone = len(party.members) == 1
            return Answer(
                lambda: data.party_odds(party, exact),
                lambda _: solved.single(party.members[0], exact) if alone else solved.party(party, exact),
            )
        odds = Odds(Attempt(subject, self.actors[0], self.terms), self.surveyor)
        return Answer(lambda: self._shaped([data.odds(odds, exact)]), lambda _: solved.single(odds, exact))

    def _reach(self) -> Answer:
        if self._name not in FEATS:
            raise KaradaError("reach.not_for_feat").about("chance")
        assert self.options.chance
        scale = Scale.leaving_size_open(self._feat, pick(self._feat, self._values))
        found = PartyReach(scale, self.actors, self.options.chance, self.terms, self.surveyor)

        def as_json() -> data.Json:
            each = [
                data.reach(reach, scale, self.options.exact) for reach in (found.together, *found.members)
            ]
            return each[0] | self._shaped(each[1:])

        return Answer(as_json, lambda _: questions.reach(found, self.terms))

    def _loads(self, subject: Subject) -> Answer:
        tables = [at_each_load(subject, who, self.terms, self.surveyor) for who in self.party]
        pairs = list(zip(self.party, tables, strict=True))
        return Answer(
            lambda: self._shaped([data.loads(rows, self.options.exact) for rows in tables]),
            lambda _: (
                block for who, rows in pairs for block in questions.loads(who.name, who.load_level, rows)
            ),
        )

    def _runners(self) -> tuple[Character, Character]:
        quarry, pursuer = self.party
        if quarry.name == pursuer.name:
            raise KaradaError("chase.two_runners").about("pursuer")
        return quarry, pursuer

    def _roll_chase(self, chase: Chase, source: Source) -> Answer:
        result = ChaseResult(chase, *self._runners(), self.terms, source)
        runners = [result.quarry, result.pursuer]
        return Answer(
            lambda: data.chase_result(result), lambda rows: chase_report.result(result, rows), runners
        )

    def _chase_odds(self, chase: Chase) -> Answer:
        odds = ChaseOdds(chase, *self._runners(), self.terms, self.surveyor)
        exact = self.options.exact
        return Answer(lambda: data.chase_odds(odds, exact), lambda _: chase_report.odds(odds, exact))
