"""Whether those who play a scene's line do it as one, when it says so in everyday words."""

import re

from karada.feats import Activity, Check
from karada.language.headings import Heading
from karada.language.roster import PartyNames
from karada.scenes.scene import Crowd
from karada.words.errors import KaradaError
from karada.words.phrase import Joined, Phrase

_NUMERALS = "二三四五六七八九十"
_COMPANY = re.compile(
    rf"(?:(?<![0-9])(?P<count>[2-9]|[1-9][0-9]|[{_NUMERALS}])人|(?P<two>ふたり)|(?P<all>みんな|皆|全員))"
    r"(?:がかり|掛かり)?で(?P<firmly>\s*(?:力を[合あ]わせて|協力して))?(?:\s*(?:一緒|いっしょ)に)?(?!代表)"
    r"|\b(?:(?P<both>both|(?:the )?two)|(?P<every>all)) of (?:us|them)\b"
    r"|(?P<heading>\btogether|[がで]?(?:力を[合あ]わせて|協力して))(?=\s*:)"
    r"|(?:一緒|いっしょ)に|共同で|\b(?:jointly|as one|between them)\b|(?<![-\w])together\b(?!-| for all)"
)
# How a line can start with one of those.
COMPANY_STARTS = (
    *(f"{numeral}人" for numeral in _NUMERALS),
    *(
        "ふたり",
        "みんな",
        "皆",
        "全員",
        "一緒",
        "いっしょ",
        "together",
        "both of",
        "two of",
        "the two of",
        "all of",
    ),
)
_AND = re.compile(r"\s*(?:と|&|,?\s*and\s)\s*")


def company_in(line: str) -> tuple[re.Match[str] | None, str]:
    """Words such as 二人で, and the line without them."""
    if not (found := _COMPANY.search(line)):
        return None, line
    before = line[: found.start()].rstrip()
    if found["all"] and before.endswith("の"):  # ほかの全員 is one word
        before += found["all"]
    return found, f"{before.removesuffix('の')} {line[found.end() :]}".strip(" :、,")


def in_company(
    heading: Heading, feat: type[Activity], on: object, said: re.Match[str], party: int
) -> Heading:
    """A feat that no team can do, such as a swim, they do side by side. A check is rolled `on` something."""
    players = heading.players
    named = [each for team in players for each in team] if isinstance(players, tuple) else []
    is_all = said["all"] or said["every"]
    if count := _count(said):
        if count != (len(named) or party):
            raise KaradaError("script.which_of_them", count=count)
    elif len(named) == 1 or (named and is_all and len(named) < party):
        raise KaradaError("script.players_twice", name=said[0])
    if players is Crowd.ANYONE:
        raise KaradaError("script.players_twice", name=said[0])
    if players is Crowd.OTHERS and feat.teamwork:
        raise KaradaError("script.others_no_team")
    if not (feat.teamwork or said["firmly"] or said["heading"]):
        return heading._replace(players=players or (Crowd.ALL if is_all else None))
    if is_all and not said["firmly"] and feat is Check and on != "st":
        raise KaradaError("script.team_or_each", team=Phrase("script.together"), each=Phrase("script.all"))
    if named:
        return heading._replace(players=(tuple(named),))
    return heading._replace(players=Crowd.TOGETHER, for_all=True)


def _count(said: re.Match[str]) -> int:
    if count := said["count"]:
        return int(count) if count.isascii() else _NUMERALS.index(count) + 2
    return 2 if said["two"] or said["both"] else 0


def require_a_choice(heading: Heading, feat: Activity, line: str, roster: PartyNames) -> None:
    """ "Bors and Tia: lift" reads as one lift to some, and as two to others."""
    teams = heading.players if isinstance(heading.players, tuple) else ()
    if not (teams[1:] and feat.teamwork) or isinstance(feat, Check):
        return
    names = [each.name for team in teams for each in team]
    for at in range(len(line)):
        first = roster.at(line, at)
        joint = _AND.match(line, first.end) if first and first.name in names else None
        if joint and (second := roster.at(line, joint.end())) and second.name in names:
            raise KaradaError("script.team_or_each", team=Joined(names, "+"), each=names)
