"""A character's name, out of the title that a sheet gives it."""

import re

_POINTS = re.compile(
    r"[\s,、:：/／—–-]*(?<![\d.])[-+]?\d+[\s-]*(?:cp|ｃｐ|pts?\b|points?\b|character points|点|ポイント).*"
    r"|[\s,、]*(?:危険度|総?[cｃ][pｐ]|point total|total points)[\s:：]*\d.*",
    re.I,
)
_AFTER_THE_TOTAL = re.compile(r"(?<=.)[(（\[［]\s*\d+\s*(?:cp|ｃｐ|pts?|points)[)）\]］].*", re.I)
_KIND_OF_NAME = re.compile(r"^【?(?:名称|本名|(?:人間|モンスター|妖怪|種族)名)[】:：\s]+(?=\S)")
_NOTE = re.compile(r"[(（\[［{《〈【<＜][^()（）\[\]［］{}《》〈〉【】<>＜＞]*(?:[)）\]］}》〉】>＞]|$)")
_EPITHET = re.compile(r"\s*[/／|｜].*|\s[-–—―]+\s(?!\d+$).*|\s*[—―～〜~].*|, [Tt]he .*")
_QUOTED_EPITHET = re.compile(
    r'^[“"「『〝][^”"」』〟]*[”"」』〟]\s*(?=\S)|(?<=\S)\s*[“"「『〝][^”"」』〟]*[”"」』〟]$'
)
_PARTICULARS = re.compile(r"\s+(?:[男女]性?|\d+[歳才]|人間|(?:ハーフ)?エルフ|ドワーフ)(?:[\s・].*|$)")
_DESCRIPTION = re.compile(r"[,，、;](?!\s*[JS]r\b| [A-Z][a-z]+$).*")  # a bestiary has "Bear, Polar"
BREADCRUMBS = re.compile(r"^(?:(?:[^<>»›＞]{1,60}[>»›＞]){2,9}|[^<>»›＞]{1,60}\s[>»›＞]\s)\s*(?=\S)")
_IN_BRACKETS = re.compile(r"[【「『《〈(（\[]([^】」』》〉\]]+)[】」』》〉)）\]]")
_NOT_A_NOTE = re.compile(r"<[/A-Za-z!]|\{\{")  # cutting these would leave a scrap
_LIST_NUMBER = re.compile(
    r"^(?:(?:\d{1,3}[.．])+\d{1,3}\s|\d{1,3}[.．)）、](?!\d)|[(（]\d{1,3}[)）]|[①-⑳]|No\.\s?\d{1,3}[\s:：]"
    r"|[-+•‣◦▪・･–—－−→](?!\d)|ー\s)\s*(?=\S)"
)
_MARKS = " \t　#*=■□●○◆◇▼▽★☆◎・:：,、"
_LONGEST = 400


def name_in(title: str, labelled: bool = True) -> str:
    """Without its reading, notes, epithet and point total. A title that is nothing else stays whole."""
    whole = title.strip()
    if labelled and _NOT_A_NOTE.search(whole):
        return whole
    name = _KIND_OF_NAME.sub("", whole[:_LONGEST].strip(_MARKS))
    if not labelled:
        name = BREADCRUMBS.sub("", _LIST_NUMBER.sub("", name).strip(_MARKS))
    if name.startswith("【") and (found := _IN_BRACKETS.match(name)):
        name = found[1]
    for clutter in (_AFTER_THE_TOTAL, _NOTE, _NOTE, _POINTS, _PARTICULARS, _EPITHET, _QUOTED_EPITHET):
        name = clutter.sub("", name).strip(_MARKS) or name  # _NOTE comes twice, since notes may nest
    if not labelled:  # under a label, Voss, Edda is one name
        name = _DESCRIPTION.sub("", name) or name
    if found := _IN_BRACKETS.fullmatch(name):
        name = found[1]
    return re.sub(" {2,}", " ", name) or whole
