"""Reads a scene from plain text, with one leg to a line."""

import re
from collections.abc import Iterable
from fractions import Fraction

from karada.feats import MOST_LEGS, Hoist, Leg, Rescue, Route
from karada.feats.kinds import THEM, Other, others_in, with_members
from karada.inputs.declare import inputs_of
from karada.inputs.kinds import NAME
from karada.language import tokens
from karada.language.conditions import condition_of
from karada.language.examples import with_examples
from karada.language.headings import ELSE, THEN, Heading, loose_names, read_heading
from karada.language.legs import leg_line
from karada.language.lines import folded
from karada.language.prose import without_grammar
from karada.language.reader import NoFeat
from karada.language.roster import PartyNames
from karada.language.teams import company_in, in_company, require_a_choice
from karada.language.vocabulary import openings
from karada.scenes.options import inputs_named
from karada.scenes.scene import Crowd
from karada.scenes.script import Players, Script, WrittenStep, WrittenWay, on_line
from karada.scenes.subjects import LEGS, given_in, leg_of
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.names import fold, spellings, squash
from karada.words.phrase import Phrase, printable

LONGEST_SCRIPT = 200_000
MOST_LINES = 2000  # with the comments and the blank ones
_COMMENT = re.compile("[#＃]")
_LEAD_IN = re.compile(r"(?:(?:[-*•]|[0-9]+[.)])\s+)?(?:karada\s+)?")  # of a list's item, or a command
_DOER = re.compile(r"([^\s:]+?)が(?!代表)")
_WITHIN = r"(?:(?:--)?within|以内|制限時間は?)"
_TIME = rf"((?:[0-9][0-9.,]*\s*(?:{tokens.UNIT}半?|[a-z]+)?\s*)++)"
_DEADLINE = re.compile(rf"(?:{_WITHIN}[\s:=]*{_TIME}?(?:以内)?|{_TIME}以内[にで]?)[.。]?")


def read_script(text: str, names: Iterable[str] = ()) -> Script:
    """`names` are those of all who could be named."""
    lines = text.splitlines()
    if len(text) > LONGEST_SCRIPT or len(lines) > MOST_LINES:
        raise KaradaError("script.too_many_legs", most=MOST_LEGS).about("script")
    roster = PartyNames(names)
    said, comments, deadline = [], [], None
    for number, typed in enumerate(lines, 1):
        with on_line(number):
            line, comment = _less_comment(typed, roster)
            line = _LEAD_IN.sub("", line, count=1)
            if comment is not None:
                comments.append((number, comment))
            if found := _DEADLINE.fullmatch(line):
                if deadline:
                    raise KaradaError("script.two_deadlines", line=deadline[1])
                deadline = _time(found[1] or found[2] or ""), number
            elif line:
                said.append((number, line))
            if len(said) > MOST_LEGS:
                raise KaradaError("script.too_many_legs", most=MOST_LEGS)
    if not said:
        raise KaradaError("script.empty").about("script")
    steps: list[WrittenStep] = []
    for number, line in said:
        with on_line(number):
            _add(steps, number, *_read_line(line, roster))
    within, within_line = deadline or (None, 0)
    return Script(tuple(steps), within, within_line, tuple(comments))


class ScriptLine(NamedTuple):
    """One line, read apart from the others. One with only a `comment` says nothing."""

    heading: Heading | None = None
    leg: Leg | None = None
    comment: str | None = None
    within: Fraction | None = None


def read_script_line(typed: str, roster: PartyNames) -> ScriptLine:
    line, comment = _less_comment(typed, roster)
    line = _LEAD_IN.sub("", line, count=1)
    if found := _DEADLINE.fullmatch(line):
        return ScriptLine(comment=comment, within=_time(found[1] or found[2] or ""))
    return ScriptLine(*_read_line(line, roster), comment) if line else ScriptLine(comment=comment)


def has_several_lines(text: str) -> bool:
    """Less the comments and the blank ones."""
    return sum(bool(fold(line).partition("#")[0].strip()) for line in text.splitlines()) > 1


def _time(typed: str) -> Fraction:
    time: Fraction = inputs_of(Route)["within"].read(typed.strip())
    return time


def _less_comment(typed: str, roster: PartyNames) -> tuple[str, str | None]:
    """A name may hold the mark that starts a comment."""
    typed = printable(typed, " ")
    marked = [fold(name) for name in roster.names if "#" in fold(name)]
    for mark in _COMMENT.finditer(typed):
        before, after = fold(typed[: mark.start()]), fold(typed[mark.end() :])
        halves = (
            (name[:at], name[at + 1 :]) for name in marked for at in range(len(name)) if name[at] == "#"
        )
        if not any(before.endswith(start) and after.startswith(end) for start, end in halves):
            comment = typed[mark.end() :]
            return folded(typed[: mark.start()].strip()), NAME.read(comment[: NAME.longest])
    return folded(typed.strip()), None


def _read_line(line: str, roster: PartyNames) -> tuple[Heading, Leg]:
    company, line = company_in(line)
    heading, rest = read_heading(line, roster)
    if not rest:
        raise KaradaError("script.needs_leg")
    heading, leg = _even_as_a_sentence(heading, rest, roster)
    if company:
        feat = leg.activity
        return in_company(heading, type(feat), getattr(feat, "what", None), company, len(roster.names)), leg
    require_a_choice(heading, leg.activity, line, roster)
    return heading, leg


def _even_as_a_sentence(heading: Heading, rest: str, roster: PartyNames) -> tuple[Heading, Leg]:
    try:
        return _read_rest(heading, rest, roster)
    except KaradaError as error:
        mistake = error
    if (plain := without_grammar(rest, roster)) not in (rest, ""):
        try:
            return _read_rest(heading, plain, roster)
        except KaradaError as error:
            mistake = mistake if error.problem.key == "error.unknown" else error
    # A scene's own messages have their examples already.
    raise mistake if mistake.problem.key.startswith("script.") else with_examples(mistake, rest)


def _read_rest(heading: Heading, rest: str, roster: PartyNames) -> tuple[Heading, Leg]:
    before, colon, after = rest.partition(":")
    try:
        return _with_its_leg(heading, rest, roster)
    except KaradaError as error:
        if isinstance(error, NoFeat) and not (heading.players or colon) and (doer := _DOER.match(rest)):
            before, after = doer[1], rest[doer.end() :]
        elif heading.players or not colon or _has_a_leg(before):
            raise
    players, for_all = loose_names(before)
    if not after.strip():
        raise KaradaError("script.needs_leg")
    return _with_its_leg(heading._replace(players=players or None, for_all=for_all), after, roster)


def _has_a_leg(text: str) -> bool:
    """Whether the colon after it is a value's, as in "helped-by Bors:dx"."""
    words = openings(tuple(LEGS.values()))[0].within(text)
    return any(text[word.end() : word.end() + 1].isspace() for word in words) and bool(
        re.search(r"\s\S+\s|[0-9]", text)
    )


def _with_its_leg(heading: Heading, text: str, roster: PartyNames) -> tuple[Heading, Leg]:
    """Its players may be in the leg itself, as in ガイが登る."""
    them = {squash(word): word for word in spellings("other.them")}
    for name in roster.names:
        them.pop(squash(name), None)
    activity, values, _ = leg_line(
        text, lambda: [*roster.names, *them.values()], inputs_named("together"), with_who=True
    )
    who, together = list(map(Other, dict.fromkeys(values.pop("who", ())))), values.pop("together", False)
    if who and heading.players:
        raise KaradaError("script.players_twice", name=who[0].name)
    if who:
        heading = heading._replace(players=tuple((each,) for each in who))
    if together and isinstance(heading.players, tuple):
        heading = heading._replace(players=(tuple(each for team in heading.players for each in team),))
    elif together:
        if heading.players not in (None, Crowd.ALL, Crowd.TOGETHER):
            raise KaradaError("script.players_twice", name=Phrase("script.together"))
        heading = heading._replace(players=Crowd.TOGETHER, for_all=True)
    for declared, needed in (Rescue, "victim"), (Hoist, "carrying"):
        if activity is declared:
            values.setdefault(needed, THEM)
    given = given_in(leg_of(activity, values))
    meant = with_members(given, lambda _, other: [THEM if squash(other.name) in them else other])
    return heading, leg_of(activity, meant)


def _add(steps: list[WrittenStep], number: int, heading: Heading, leg: Leg) -> None:
    link, after, players, for_all = heading
    if link and not steps:
        raise KaradaError("script.nothing_above", word=Phrase("script.if" if after else link))
    if link == THEN:
        *ways, way = steps[-1].ways
        if players:
            raise KaradaError("script.then_with_players")
        way = way._replace(route=Route([*way.route.legs, leg]), lines=(*way.lines, number))
        steps[-1] = steps[-1]._replace(ways=(*ways, way))
    elif link == ELSE:
        if players is Crowd.OTHERS:
            raise KaradaError("script.else_others")
        if _is_for_all(steps[-1]):
            if after:
                raise KaradaError("script.if_for_all")
        elif players is Crowd.ALL:
            players = None
        way = WrittenWay(Route([leg]), players, after, (number,))
        way = way._replace(after=condition_of(way, steps[-1]))
        steps[-1] = steps[-1]._replace(ways=(*steps[-1].ways, way))
    else:
        steps.append(WrittenStep((WrittenWay(Route([leg]), players or Crowd.ALL, None, (number,)),), for_all))
    _check(steps[-1], leg)


def _is_for_all(step: WrittenStep) -> bool:
    """From an "else all" on, it is a step for each."""
    return step.for_all and all(way.players is not Crowd.ALL for way in step.ways)


def _check(step: WrittenStep, leg: Leg) -> None:
    """The leg that has just been added to it."""
    feat, way, for_all = leg.activity, step.ways[-1], _is_for_all(step)
    acts_for_another = not for_all and bool(step.ways[1:]) and way.players not in (None, Crowd.ALL)
    players: Players = way.players or (step.ways[0].players if for_all or not step.for_all else Crowd.ALL)
    named = others_in(feat)
    if not acts_for_another and any(other == THEM for _, other in named):
        is_own = isinstance(feat, Hoist | Rescue)
        key = "script.no_passenger" if isinstance(feat, Hoist) else "script.no_victim"
        raise KaradaError(key if is_own else "script.nobody_to_act_for")
    is_team = players is Crowd.TOGETHER or (isinstance(players, tuple) and any(team[1:] for team in players))
    if is_team and not feat.teamwork and (way.players or for_all):
        raise KaradaError("script.no_teamwork", feat=Phrase(f"feat.{feat.name}"))
    are_several = not isinstance(players, tuple) or bool(players[1:])
    if getattr(feat, "carrying", None) and are_several and not (for_all or acts_for_another):
        raise KaradaError("script.several_carriers")
