"""What a piece on an online table holds, whether CCFOLIA's or Udonarium's."""

from collections.abc import Iterator

from karada.books.stats import FIELDS
from karada.characters.character import Character
from karada.inputs.declare import given_inputs
from karada.sheets import typed
from karada.sheets.draft import Draft
from karada.sheets.labels import ATTRIBUTES, POOLS, label_of, lists_skills
from karada.words.errors import KaradaError
from karada.words.phrase import Text

_ONLY_SHOWN = ("iq", "will", "dr", "traits")  # for the table to see; they are not read back


def gauges(who: Character) -> Iterator[tuple[str, int, int]]:
    """Each pool's label, what is left of it, and its size."""
    yield "HP", who.max_hp - who.damage, who.max_hp
    yield "FP", who.max_fp - who.fatigue, who.max_fp


def parameters(who: Character, lang: str) -> Iterator[tuple[str, str]]:
    values = {name: getattr(who, name) for name in ATTRIBUTES} | {"move": who.unloaded_move}
    values |= {"load": who.load or 0} if who.encumbrance is None else {"encumbrance": who.encumbrance}
    values |= {field.name: value for field, value in given_inputs(who) if field.name in _ONLY_SHOWN}
    for name, value in (values | who.skills).items():
        yield FIELDS[name].label.say(lang), FIELDS[name].kind.write(value)
    yield from ((f"max {label}", "0") for label, _, most in gauges(who) if not most)  # 0/0 is a blank gauge


def put_parameter(draft: Draft, heading: str, value: str, place: Text) -> None:
    label = label_of(heading)
    if label and label.field != "name":
        draft.put(label, value, place)
    elif lists_skills(heading):
        typed.fill_gaps(draft, value, place)
    elif heading:
        draft.skip(heading)


def put_gauge(draft: Draft, heading: str, current: str, most: str, place: Text) -> None:
    label = label_of(heading)
    sized = most.strip() not in ("", "0")  # a maximum of 0 is how a gauge says that it has none
    if label and label.field in POOLS:
        empty = most.strip() == "0" and current.strip().startswith("-")
        if sized or current.strip() != "0":
            draft.set_pool(label.field, most if sized or empty else current or None, current or None, place)
    elif label and label.field == "fatigue" and sized:
        raise KaradaError("sheet.fatigue_gauge", label=heading).about(None, place)
    else:
        put_parameter(
            draft, heading, most if sized else current, place
        )  # a gauge of ST has it as its maximum


def is_ours(draft: Draft) -> bool:
    """Pieces of other games have 筋力 and 生命力 too, but under other company."""
    return draft.is_character and not draft.has_skipped(
        "器用度", "器用", "精神力", "POW", "CON", "SIZ", "WIS", "CHA"
    )
