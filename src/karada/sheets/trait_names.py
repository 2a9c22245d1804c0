"""Which of Karada's traits a sheet's own wording names, and the traits in a typed list."""

import re
from collections.abc import Iterator
from functools import cache

from karada.books.traits import TRAIT, greater_luck
from karada.words.names import fold, spellings, squash

_SHEET_WORDS = {
    "no-breathing": "does not breathe|えら呼吸|エラ呼吸|鰓呼吸|水中呼吸",
    "enhanced-move": "enhanced ground move|高速走行",
    "lame": "crippled leg|crippled legs",
    "flexibility": "柔軟な体|柔軟性",
    "perfect-balance": "完全平衡|完璧なバランス",
    "breath-holding": "息止め",
}
# What in a trait's brackets makes it another thing than the one that Karada applies.
_ANOTHER_KIND = {
    "enhanced-move": r"\b(?:air|water|space|fl[iy]|swim)|空|水|飛|泳|宇宙",
    "no-breathing": r"storage|combustion|貯蔵|燃焼",
    "lame": r"legless|paraplegic|missing|one leg|片[足脚]|両[足脚]|不随",
    "lifting-st": r"\bonly\b|のみ",
}
_REMARK = re.compile(r"[(（][^()（）]*[)）]")
_COST = re.compile(
    r"[\[［{][^\[\]［］{}]*[\]］}]|[(（]\s*[-+−－]?[\d.]+\s*(?:cp|ｃｐ|pts?|points?|点)\s*[)）]"
    r"|[(（]\s*[-+−－]?\d+\s*[)）]|[:：]?\s*[-+−－]?(?<![\d.])[\d.]+\s*(?:cp|ｃｐ|pts?\b|points?\b)|^\s*[-+−－]?\d+\s*[/／]",
    re.I,
)
_LEVEL = re.compile(
    r"[\s:：=_×/／(（]*(?:lv\.?|ｌｖ|level|レベル|(?<![a-z])[lｌx])?\s*[+＋]?(?<![\d.])(?P<level>\d+(?:\.\d+)?)"
    r"\s*(?:レベル|levels?|lv|ｌｖ|[lｌ]|段階)?[)）]?$",
    re.I,
)
_ITEM = re.compile(r"(?:[(（](?:[^()（）]|[(（][^()（）]*[)）])*[)）]|\[[^\[\]]*\]|[^,;、，；。\n\t|])+")
_JAPANESE_GAP = re.compile(r"(?<=[^\x00-\x7f]|[\d)\]])[ 　]+(?=[ぁ-ヶ一-龠])(?!レベル)(?![^(（]*[)）])")
_FULL_STOP = re.compile(r"(?<![Ll][Vv])\.\s+")
_AROUND = " 　.*・-「」『』〈〉《》【】:："
_LONGEST = 200


def _form(name: str) -> str:
    return re.sub("['’]", "", squash(name))


@cache
def _by_form() -> dict[str, str]:
    return {
        _form(word): name
        for name, key in TRAIT.keys.items()
        for word in (name, *spellings(key), *_SHEET_WORDS.get(name, "").split("|"))
        if word
    }


def known_trait(name: str) -> str | None:
    """Enhanced Move (Ground) is ours, and Enhanced Move (Air) is not."""
    main, _, remark = fold(name[:_LONGEST]).replace(",", "(").replace("/", "(").partition("(")
    known = "luck" if luck_level(name) else _by_form().get(_form(main))
    if known in _ANOTHER_KIND and re.search(_ANOTHER_KIND[known], remark):
        return None
    if known == "flexibility" and _by_form().get(_form(remark.rstrip(")"))) == "double-jointed":
        return "double-jointed"
    return known


def luck_level(name: str) -> int | None:
    """That of Extraordinary Luck, however it is worded: Luck, Extraordinary."""
    text = fold(name[:_LONGEST])
    main, _, remark = text.replace(",", "(").partition("(")
    if "luck" not in text and "運" not in text:
        return None
    return greater_luck(main) or greater_luck(f"{remark.strip(' )').partition(' ')[0]} {main}")


def listed_traits(text: str) -> Iterator[tuple[str, str | None]]:
    """Each name in a list, without its cost, and any level."""
    for item in _ITEM.findall(_FULL_STOP.sub(",", _JAPANESE_GAP.sub(",", text))):
        name, level = _name_and_level(_COST.sub("", item[:_LONGEST]).strip(_AROUND))
        if re.search(r"[^\W\d]", name):
            yield name, level


def _name_and_level(item: str) -> tuple[str, str | None]:
    if found := _LEVEL.search(item):
        name = item[: found.start()]
        # As in our own lists, a number ends another trait's name unless a colon or a word makes it a level.
        if known_trait(name) and name.count("(") == name.count(")"):
            return name, found["level"]
        if re.fullmatch(r"[:：]\d+", found[0]):
            return name, found["level"]
    bare = _REMARK.sub("", item).strip()
    found = _LEVEL.search(bare)
    if found and known_trait(name := bare[: found.start()] + "".join(_REMARK.findall(item))):
        return name, found["level"]
    return item, None
