"""Finds the title above a character's values."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from karada.sheets.labels import label_of
from karada.sheets.pairing import LONGEST_HEADING
from karada.sheets.prose import sentences
from karada.sheets.scanning import opens_with_a_value
from karada.sheets.sections import Section
from karada.sheets.structure import Passage
from karada.sheets.titles import BREADCRUMBS, name_in
from karada.sheets.traced import Traced
from karada.words.names import fold

_LONGEST_TITLE = 120
_MARKED = re.compile(r"#|\*\*|[■□●◆◇▼▽★☆【]")
_POINT_TOTAL = re.compile(r"[0-9][\s-]*(?:cp|points?|pts|点)")
_READING_AND_TOTAL = re.compile(r"[)/].*\([0-9]+cp")
_NOT_A_NAME = re.compile(
    r"[:。$]|^[\W0-9]*(?:cp|points?|pts|点)?\W*$|^(?:gurps|ガープス)|character sheet|キャラクターシート"
    r"|^(?:total|points?|player|age|race|合計|総計|未使用|消費|プレイヤー|年齢|性別|種族|身長|体重)(?![a-z])"
    r"|^(?:home|top|menu|search|edit|log ?in|sign (?:in|up)|skip to .*"
    r"|ホーム|トップ(?:ページ)?|メニュー|検索|編集|ログイン|新規登録)$"
)
_A_CATEGORY = re.compile(
    r"(?:n?pcs?|no\.?|data|monsters?|characters?|stats|sample|モンスター|キャラクター|データ|サンプル|妖怪|敵|"
    r"一覧|紹介|[\W\d])+"
)
_A_REMARK = re.compile(r"[\s*_]*\([^()]*\)[\s*_]*")
_A_QUOTATION = re.compile(r"(?:--|[—―]+) ?\w.*\w$|[\"“「].*[.!?！？。、][\"”」]$")  # or who said it
_OF_A_COLLECTION = re.compile(
    r"gurps|\b(?:n?pcs?|characters?|sheets?|wiki|blog)\b(?! ?#[0-9])|ガープス|キャラ|一覧|名簿|紹介|データ"
)
_A_SUBHEADING = re.compile(
    r"(?:(?:typical|sample|primary|secondary|basic|base|core|main|derived|game|general|personal|physical|character|and"
    r"|attributes?|characteristics?|stat(?:istic)?s?|block|scores?|info(?:rmation)?|details|overview|summary"
    r"|template|cost|level|value)\b|基本|基礎|能力値?|特性値?|副|一覧|情報|データ|数値|項目|消費|および|と|cp|[\W\d])++"
)
_SMALL_WORDS = frozenset(
    {"of", "the", "de", "da", "di", "du", "la", "le", "van", "von", "der", "al", "bin", "and"}
)


class Title(NamedTuple):
    at: int  # which passage
    text: str
    inline: bool  # whether it shares a line with the first values
    line: Traced
    marked: bool = False  # as a heading


def title_among(above: Sequence[Passage], first: Passage, is_the_first: bool) -> Title | None:
    """The likeliest, among the passages that have no values and the start of the first that has.

    `is_the_first` says that no other character or value comes before them.
    """
    return max(_ranked(above, first, is_the_first), key=lambda each: each[0], default=(None, None))[1]


def _ranked(
    above: Sequence[Passage], first: Passage, is_the_first: bool
) -> Iterator[tuple[tuple[int, ...], Title]]:
    paragraph, from_its_start = 0, not above or above[0].number == 1
    for at, passage in enumerate(above):
        before = above[at - 1].text if at else ""
        if passage.after_gap or before.endswith("。"):
            paragraph, from_its_start = paragraph + 1, True
        listed, is_last = passage.section is not Section.VALUES, at == len(above) - 1
        stands_clear = (passage.after_gap or is_last) and not passage.under_heading
        title = passage.raw.strip().rstrip(":：")
        if passage.opens_line and (stands_clear or not listed) and (likeness := _likeness(title)):
            marked = bool(_MARKED.match(passage.text))
            sure = is_last and (bool(_READING_AND_TOTAL.search(passage.text)) or passage.text in before)
            opens_the_text = not at and is_the_first and not _OF_A_COLLECTION.search(passage.text)
            total = (
                (passage.after_gap or opens_the_text)
                and not marked
                and bool(_POINT_TOTAL.search(passage.text))
            )
            # A paragraph opens with its title. One that runs on from another character ends with it.
            order = -at if from_its_start and not listed else at
            yield (
                (likeness, 0, sure, marked, total, opens_the_text, paragraph, order),
                Title(at, title, False, passage.raw, marked),
            )
    lead = first.as_typed(0, first.values[0].start).lstrip("| ").rstrip(" \t　*:：,、;【〈<(（[-|/")
    if len(lead) > _LONGEST_TITLE and (points := _POINT_TOTAL.search(lead)):
        lead = lead[: points.end()]  # the rest is a description that has lost its line breaks
    if (name := re.split("[:：]", lead)[0]) != lead and re.search(
        r"[,、]\s*$", first.text[: first.values[0].start]
    ):
        lead = name if _likeness(name) == 2 else lead  # Isolde: Fit, ST 11
    lead = re.sub("(?<=[^ぁ-ん])の$", "", lead)  # アキラの体力は12
    if first.opens_line and not opens_with_a_value(first.text) and (likeness := _likeness(lead)):
        yield (likeness, 1), Title(len(above), lead.strip(), True, first.raw)


def _likeness(title: str) -> int:
    """0 if it cannot be a name, 1 if it reads more like a description, and otherwise 2."""
    if len(title) > _LONGEST_TITLE:
        return 0
    name = name_in(title, labelled=False)
    plain = fold(name)
    if (
        len(name) > LONGEST_HEADING
        or _NOT_A_NAME.search(plain)
        or label_of(name)
        or (_A_REMARK.fullmatch(fold(title)) and _POINT_TOTAL.search(fold(title)))
        or _A_QUOTATION.match(title)
        or _A_SUBHEADING.fullmatch(plain)
        or title.endswith(("。", "、", ","))
    ):
        return 0
    lower = [word for word in name.split() if word.isascii() and word.islower() and word not in _SMALL_WORDS]
    if title.endswith(".") and (lower or "," in title):
        return 0
    if _A_REMARK.fullmatch(fold(title)) or BREADCRUMBS.match(title):
        return 1
    if any(sentences(plain)):
        return 0 if lower else 1
    return 1 if (lower and " " in name) or _A_CATEGORY.fullmatch(plain) else 2
