"""Writes a scene as text that reads back as the same scene, each leg on the line that it came from."""

import re
from collections.abc import Iterator
from typing import Any

from karada.feats import Hoist, Leg, Route
from karada.feats.kinds import THEM, Hands, Other
from karada.inputs.declare import Input, inputs_of
from karada.language.headings import CROWDS, ELSE, ENDINGS, FOR_ALL, THEN, Heading, is_a_word
from karada.language.scripts import ScriptLine
from karada.language.vocabulary import vocabulary
from karada.language.writing import as_typed, quoted
from karada.scenes.attempt import legs_of
from karada.scenes.scene import Crowd, Scene
from karada.scenes.script import Players, Script
from karada.scenes.subjects import given_in
from karada.words.catalogue import wording
from karada.words.names import squash
from karada.words.phrase import Phrase, say

_BEFORE_THE_FEAT = {"carrying": "{}を背負って", "belayed_by": "{}の確保で"}


def write_script(script: Script, lang: str) -> str:
    lines = dict(_legs(script, lang))
    if script.within:
        lines[script.within_line] = _within(script.within, lang)
    for number, comment in script.comments:
        lines[number] = f"{lines.get(number, '')}  # {comment}".strip()
    return "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))


def write_script_line(line: ScriptLine, lang: str) -> str:
    said = [_within(line.within, lang)] if line.within else []
    if line.heading and line.leg:
        said = [heading_text(line.heading, lang), leg_text(line.leg, lang)]
    return (" ".join(filter(None, said)) + (f"  # {line.comment}" if line.comment else "")).strip()


class ScriptText(Phrase):
    """The first so many lines of a scene, in a row and less its comments."""

    def __init__(self, script: Script, most: int) -> None:
        self._script, self._most = script._replace(comments=()), most

    def say(self, lang: str) -> str:
        lines = [say(line, lang) for line in write_script(self._script, lang).splitlines() if line]
        return " | ".join(lines[: self._most] + ["..."] * (len(lines) > self._most))

    def made_of(self) -> tuple[object, object]:
        return self._most, self._script


class WayLines(Phrase):
    """The lines of one way of a scene's step, each in quotes, for someone to type."""

    def __init__(self, scene: Scene, step: int, way: int) -> None:
        its = scene.steps[step].ways[way]
        players: Players = (
            tuple(tuple(Other(scene.cast[place].name) for place in team) for team in its.players)
            if isinstance(its.players, tuple)
            else its.players
        )
        heading = Heading(ELSE if way else "", its.after, players, scene.steps[step].for_all)
        self._lines = tuple(
            ScriptLine(Heading(THEN) if place else heading, leg)
            for place, leg in enumerate(legs_of(its.subject))
        )

    def say(self, lang: str) -> str:
        return say(
            [Phrase("script.quoted", line=write_script_line(each, lang)) for each in self._lines], lang
        )

    def made_of(self) -> tuple[object, object]:
        return len(self._lines), self._lines


def heading_text(heading: Heading, lang: str) -> str:
    return f"{_link(heading, lang)} {_players(heading, lang)}".strip()


def _within(time: object, lang: str) -> str:
    typed = as_typed(inputs_of(Route)["within"], time)
    if lang == "en":
        return f"within {typed}"
    units = {"d": "日", "h": "時間", "min": "分", "s": "秒"}
    return re.sub("[a-z]+", lambda unit: units[unit[0]], typed) + "以内"


def _legs(script: Script, lang: str) -> Iterator[tuple[int, str]]:
    for step in script.steps:
        for index, way in enumerate(step.ways):
            heading = Heading(ELSE if index else "", way.after, way.players, step.for_all)
            for number, leg in way.numbered_legs():
                yield number, write_script_line(ScriptLine(heading, leg), lang)
                heading = Heading(THEN)


def _link(heading: Heading, lang: str) -> str:
    if not heading.after:
        return wording(heading.link, lang) if heading.link else ""
    ending = wording(ENDINGS[heading.after], lang)
    return f"if {ending}" if lang == "en" else ending + ("ら" if ending.endswith("た") else "なら")


def _players(heading: Heading, lang: str) -> str:
    players, is_first = heading.players, not heading.link
    if not players or (players is Crowd.ALL and is_first):
        return ""
    if isinstance(players, Crowd):
        return wording(CROWDS[players], lang) + ":"
    teams = ("+".join(_name(each, lang) for each in team) for team in players)
    after = " " * (lang == "en") + wording(FOR_ALL, lang) if heading.for_all and is_first else ""
    return (", " if lang == "en" else "、").join(teams) + after + ":"


def _name(other: Other, lang: str) -> str:
    name = say(other.shown, lang)
    is_plain = other == THEM or (re.fullmatch(r"[^\W\d_][^\W_]*", name) and not is_a_word(name))
    return name if is_plain else quoted(name)


def leg_text(leg: Leg, lang: str) -> str:
    """As a chat line."""
    feat, before, after = leg.activity, [], []
    for field, value in sorted(given_in(leg), key=lambda given: not given[0].positional):
        is_object = field.name == "victim" or (field.name == "carrying" and isinstance(feat, Hoist))
        if is_object and isinstance(value, Other) and (value == THEM or lang == "ja"):
            before += [] if value == THEM else [f"{_name(value, lang)}を"]
        elif lang == "ja" and field.name in _BEFORE_THE_FEAT:
            before.append(_BEFORE_THE_FEAT[field.name].format(_name(value, lang)))
        elif lang == "ja" and isinstance(field.kind, Hands) and all(what is None for _, what in value):
            before += [f"{_name(who, lang)}の手伝いで" for who, _ in value]
        else:
            after += _words(field, _label(field, type(feat), lang), value, lang)
    return " ".join([*before, feat.name if lang == "en" else wording(f"feat.{feat.name}", lang), *after])


def _label(field: Input[Any], feat: type, lang: str) -> str:
    """Its flag, if its name could be taken for something else of this feat's."""
    label = field.flag[2:] if lang == "en" else field.label.say(lang)
    meanings = vocabulary(tuple(inputs_of(feat).values()))[1].get(squash(label), ())
    return field.flag if any(meaning.field is not field for meaning in meanings) else label


def _words(field: Input[Any], label: str, value: Any, lang: str) -> list[str]:
    if value is True:
        return [label]
    if isinstance(field.kind, Hands):
        return [f"{label} {_name(who, lang)}{f':{what}' * (what is not None)}" for who, what in value]
    if field.name == "modifier":
        return [f"{label} {value:+}"]
    if field.name == "within":
        return [_within(value, lang)]
    if isinstance(value, Other):
        return [f"{label} {_name(value, lang)}"]
    if value in field.choices:
        choice = value if lang == "en" else wording(field.choices[value], lang)
        return [choice if field.required and field.name != "by" else f"{label} {choice}"]
    typed = as_typed(field, value)
    if field.name == "what" and isinstance(value, str):
        typed = quoted(value)
    return [typed if field.positional else f"{label} {typed}"]
