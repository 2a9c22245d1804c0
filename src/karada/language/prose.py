"""Takes out of a folded sentence what says nothing to the rules, as the particles in 10mの崖を登る."""

import re
from functools import cache

from karada.inputs.declare import inputs_of
from karada.inputs.quantities import UNITS
from karada.language import tokens
from karada.language.roster import PartyNames
from karada.language.vocabulary import Words, openings, vocabulary
from karada.scenes.subjects import LEGS
from karada.words.names import nearest

_LONGEST_SENTENCE = 120  # each further reading of a long line is slow
_NUMBER = r"(?<![0-9.])[0-9][0-9.]*+"
_SIZE = rf"{_NUMBER}\s*{tokens.UNIT}"
_WEIGHT = rf"{_NUMBER}\s*(?:{'|'.join(sorted(UNITS['weight'].keys() - {'キロ'}, key=len, reverse=True))})"
_CROSSED = "川|河|湖|池|海峡|水路|堀|谷|溝|穴|裂け目|割れ目|隙間|道|通路|廊下"
_CROSSED_EN = "river|stream|lake|channel|moat|gap|chasm|pit|ditch|crevasse|corridor"
_CLIMBED = "cliff|(?:stone |castle |rock )?wall|rock face|tree|ladder|building|mountain"
_SCORES = "st|dx|iq|ht|will|per|dodge"
_VERBS = "run|swim|jump|leap|climb|fall|lift|haul|drag|pull|throw|check|hoist|rescue|rest|walk|hike"
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"[.。!\s]+$|[.。!]+(?=\s*(?:odds|why|確率|詳しく))", " "),
        (r"もう(?:一|1|いち)(?:回|度|ど)|\bagain\b", " "),
        (rf"({_SIZE})の(高さ|距離|重さ|幅|長さ)(?:から|[をの])?", r" \2\1 "),
        (r"(?:川?幅|長さ)[はが]?(?=\s*[0-9])", " 距離"),
        (rf"({_SIZE})\s*の?(?:{_CROSSED})を", r"\1 "),
        (rf"({_SIZE})\s*(?:下[にへの]|先[にへ]|から|[のを])", r"\1 "),
        ("泳いで(?:渡る|わたる)|泳ぎ(?:切る|きる|渡る)", "泳ぐ"),
        ("(?<=[跳飛]び)で(?:[跳飛]び)?(?:越える|こえる|越す|渡る)", " "),
        ("[跳飛]び(?:越える|こえる|越す)", "跳ぶ"),
        ("よじ登る", "登る"),
        (r"(?:を?する|を行う)(?=\s|$)", ""),
        (rf"({_NUMBER})-(?={tokens.UNIT})", r"\1 "),
        (rf"\b({_VERBS})s\b", r"\1"),
        (r"\bcarries\b", "carry"),
        (r"\bat (?=[-+][0-9])", ""),
        (r"\btowing\b", "carrying"),
        (r"\bon (?:the|his|her|their|my) back\b", "back"),
        (rf"\b(?:(?:makes? an? )?({_SCORES}) roll|rolls? (?:against |vs\.? )?({_SCORES}))\b", r"check \1\2"),
        (r"\b(?:haul|pull) ([^0-9]+) up\b", r"hoist \1"),
        (r"^every(?:one|body)\b", "all"),
        (r"\bclimb up\b", "climb"),
        (r"\b(swim|jump|leap|run) (?:across|over)\b", r"\1"),
        (rf"({_SIZE})[ -](?:wide |long )?(?:{_CROSSED_EN})\b", r"\1"),
        (
            rf"({_SIZE})[ -](?:high|tall|of|up)(?: an?| the)? (?={_CLIMBED})",
            r"\1 ",
        ),
        (rf"\b(rest|swim|run|walk|hike|march) for (?={_SIZE})", r"\1 "),
    )
]
# What is lifted or thrown matters only by its weight.
_THING = re.compile(
    rf"(?:({_WEIGHT})の|(?<![^\sがはに])(?=[^をがはに]+を(?:投げ|持ち上げ).*{_WEIGHT}))([^\s0-9、。をでに]+?)を"
    rf"|\b(?:an?|the) ({_WEIGHT}) ([a-z]+)(?![a-z-])"
)
_THROWN_AT = re.compile(
    r"(?<![^\sがはを])([^\sがはを]+?)(?:に向かって|に向けて|めがけて|に|へ)(?=.*投げ)"
    r"|(?<= )(?:at|to) (?:the )?([a-z ]+)"
)
_CARRIED = re.compile(
    r"\bcarr(?:y|ies) (?:the )?(?P<name>[^0-9]+?)(?: for)?(?= [0-9])"
    r"|(?P<ja>[^\sを]+)を(?:背負って|抱えて|担いで)?(?P<between>[^を]*)運ぶ"
)
_ARTICLE = re.compile(r"(?<![\w-])(?:an?|the) ")
_PARTICLE = re.compile("[をでに](?![ぁ-ん])")


@cache
def _known() -> tuple[Words, Words]:
    legs: tuple[type, ...] = tuple(LEGS.values())
    return vocabulary(tuple(field for each in legs for field in inputs_of(each).values()))[0], openings(legs)[
        0
    ]


def _with_its_passenger(line: str, roster: PartyNames) -> str:
    """To carry a member is to go with them as the load: at a run, or at a march if it is miles."""
    found = _CARRIED.search(line)
    name = (found["name"] or found["ja"]) if found else ""
    if not (found and name) or re.search(_WEIGHT, line):
        return line
    start = next(
        (at for at in range(len(name)) if (who := roster.at(name, at)) and who.end == len(name)), None
    )
    is_far = re.search(r"[0-9]\s*(?:km|kilom|mi(?:les?)?\b|キロ|マイル)", line)
    if start is None or (found["name"] and start):
        return line
    said = f"{'walk' if is_far else 'run'} carrying {name}"
    if found["ja"]:
        said = f"{name}を背負って {found['between']} {'歩く' if is_far else '走る'}"
    return line[: found.start()] + said + line[found.end() :]


def without_grammar(line: str, roster: PartyNames) -> str:
    if len(line) > _LONGEST_SENTENCE:
        return line

    def weight_alone(found: re.Match[str]) -> str:
        thing = found[2] or found[4]
        is_a_word = any(
            ((word := words.at(thing, 0)) and word.end() == len(thing))
            or (thing.isascii() and nearest(thing, (each for each in words.spellings if " " not in each)))
            for words in _known()
        )
        names_someone = any(roster.at(thing, at) for at in range(len(thing)))
        return found[0] if is_a_word or names_someone else f" {found[1] or found[3] or ''} "

    def less_the_target(found: re.Match[str]) -> str:
        whom = found[1] or found[2]
        name = roster.at(whom, 0) if found[1] or "throw" in line else None
        return f" {whom[name.end :]}" if name else found[0]

    line = _THROWN_AT.sub(less_the_target, line)  # a throw needs only the distance
    line = _THING.sub(weight_alone, _with_its_passenger(line, roster))
    for pattern, plain in _PLAINER:
        line = pattern.sub(plain, line)
    line = _ARTICLE.sub(lambda found: found[0] if roster.at(line, found.start()) else "", line)
    after_words = {word.end() for words in _known() for word in words.within(line)}
    for at in range(len(line)):
        if name := roster.at(line, at):
            after_words -= {*range(at + 1, name.end + 1)}  # a name's particle gives its part
    return _PARTICLE.sub(lambda found: " " if found.start() in after_words else found[0], line).strip()
