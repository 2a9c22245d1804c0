"""A member's sheet as a form. Each field is sent with what it `was_`, so only real edits are saved."""

from collections.abc import Collection
from typing import Any

from karada.books import terms
from karada.books.formula import Formula
from karada.books.scope import Scope
from karada.books.stats import FIELDS, SKILLS
from karada.books.traits import HIGHEST_LEVELS, TRAIT, Traits
from karada.campaign.records import Member
from karada.characters.character import LISTS, WEIGHTS, Character
from karada.inputs.declare import Input, default, flag, loose
from karada.inputs.kinds import Flag, Whole
from karada.inputs.quantities import Bare, as_meant
from karada.records import replace
from karada.web.forms.form_values import Values, filled_in
from karada.web.forms.mistakes import Mistakes, mistakes_in
from karada.web.forms.units import UNIT, usual_unit, with_unit
from karada.web.http import Pairs
from karada.words.errors import KaradaError
from karada.words.measures import in_force
from karada.words.phrase import Phrase, Text


def _trait_field(name: str, highest: int) -> Input[Any]:
    field: Input[Any] = flag() if highest == 1 else default(Whole(0, highest), 0)
    loose(f"trait-{name}", field).label = Phrase(TRAIT.keys[name])
    return field


# The known traits have a field each, which leaves `traits` for those that Karada has no rule for.
TRAIT_FIELDS = {name: _trait_field(name, highest) for name, highest in HIGHEST_LEVELS.items()}
INPUTS = {field.name: field for field in (*FIELDS.values(), loose("npc", flag()), *TRAIT_FIELDS.values())}
COMMON = ("st", "dx", "ht", "load")
GROUPS = {
    "member.skills": (*SKILLS, "other_skills"),
    "member.pools": ("fp", "hp", "fatigue", "damage"),
    "member.attributes": ("iq", "will", "per", "move", "dodge", "body_weight"),
    "member.gear": ("encumbrance", "dr", "metal_armor"),
}
_DERIVED: dict[str, Formula] = {
    "fp": terms.FATIGUE_POINTS,
    "hp": terms.HIT_POINTS,
    "will": terms.WILL,
    "per": terms.PER,
    "dodge": terms.DODGE,
    "move": terms.BASIC_MOVE,
    "swimming": terms.UNTRAINED_SWIMMING,
    "climbing": terms.UNTRAINED_CLIMBING,
    "acrobatics": terms.UNTRAINED_ACROBATICS,
}
_ALWAYS_WRITTEN = ("st", "dx", "ht")


def _held(member: Member) -> dict[str, Any]:
    """The value behind each field."""
    traits = member.who.traits
    return (
        {name: getattr(member.who, name) for name in FIELDS}
        | {"npc": member.npc, "traits": Traits((name, traits[name]) for name in traits.not_applied)}
        | {field.name: traits.get(name, 0) for name, field in TRAIT_FIELDS.items()}
    )


def written(member: Member) -> dict[str, str]:
    """Each field's text, as a browser would send it back."""
    return {name: _write(INPUTS[name], value) for name, value in _held(member).items()}


def _write(field: Input[Any], value: Any) -> str:
    if value == field.default and field.name not in _ALWAYS_WRITTEN:
        return ""
    if isinstance(field.kind, Flag):
        return "on"
    return list(field.choices)[value] if field.choices else field.kind.as_typed(value)


def _read(field: Input[Any], typed: str | None) -> Any:
    if isinstance(field.kind, Flag):
        return bool(typed)
    value = field.read(typed)
    return as_meant(value, field.kind.name, in_force()) if isinstance(value, Bare) else value


def as_sent(form: Pairs) -> Values:
    """A bare weight is in the unit that its form showed, whatever the book is by now."""
    sent = filled_in(form)
    for name in (
        sent.keys() & WEIGHTS if (unit := sent.get(f"load{UNIT}", load_unit())) != load_unit() else ()
    ):
        sent[name] = str(with_unit(INPUTS[name], sent[name], unit))
    return sent


def load_unit() -> str:
    return usual_unit(INPUTS["load"])


def touched(sent: Values) -> dict[str, str]:
    """The text of each field that this person changed."""
    return {
        name: sent.get(name, "")
        for name, field in INPUTS.items()
        if _differ(field, sent.get(name), sent.get(f"was_{name}"))
    }


def _differ(field: Input[Any], one: str | None, other: str | None) -> bool:
    try:
        return bool(_read(field, one or None) != _read(field, other or None))
    except KaradaError:
        return True


def edits(sent: Values, member: Member) -> dict[str, Any]:
    """What to change in the member as they now stand. None empties a value; a trait at level 0 goes."""
    fields = {name: INPUTS[name] for name in touched(sent)}
    wrong = mistakes_in(fields, sent)
    if "name" not in sent and ("name" in fields or not member.who.name):
        wrong = {"name": FIELDS["name"].error("change.needs_name"), **wrong}
    if wrong:
        raise Mistakes(wrong)
    held = _held(member)
    new = {
        name: value for name, field in fields.items() if (value := _read(field, sent.get(name))) != held[name]
    }
    levels = {name: int(new.pop(field.name)) for name, field in TRAIT_FIELDS.items() if field.name in new}
    if "traits" in new:
        levels = (
            dict.fromkeys(FIELDS["traits"].read(sent.get("was_traits")), 0) | dict(new.pop("traits")) | levels
        )
    if "other_skills" in new:  # only what this person changed, so that another's edit stays
        was, now = FIELDS["other_skills"].read(sent.get("was_other_skills")), new["other_skills"]
        changes = {name: level for name, level in now.items() if was.get(name) != level}
        new["other_skills"] = dict.fromkeys(was.keys() - now.keys(), 0) | changes
    return new | ({"traits": levels} if levels else {})


def require_seen(form: Pairs, member: Member) -> None:
    """Refuses to replace a value that someone has saved since the form was drawn."""
    sent, now = dict(form), written(member)
    unseen = {
        name: KaradaError("form.changed_meanwhile").about(name)
        for name, typed in touched(as_sent(form)).items()
        if name not in LISTS  # which are merged
        and f"was_{name}" in sent
        and all(_differ(INPUTS[name], now[name], seen) for seen in (sent[f"was_{name}"], typed))
    }
    if unseen:
        raise Mistakes(unseen)


def field_of(value: str, who: Character) -> str:
    """The field that holds an input, a trait or any skill."""
    if value in TRAIT_FIELDS:
        return TRAIT_FIELDS[value].name
    return value if value in INPUTS else "traits" if value in who.traits else "other_skills"


def stated(who: Character, given: Collection[str]) -> set[str]:
    """The fields for what a sheet gave."""
    values = (*(name for name in given if name in FIELDS and name not in LISTS), *who.traits)
    return {field_of(name, who) for name in values} | ({"other_skills"} if who.other_skills else set())


def drawn(scope: Scope, is_saved: bool) -> dict[str, Any]:
    """What `sheet_fields.html` needs, besides the values."""
    return {"inputs": INPUTS, "unit": load_unit(), "placeholders": _placeholders(scope, is_saved)}


def _placeholders(scope: Scope, is_saved: bool) -> dict[str, Text]:
    """What each field works out to if it is left empty. Until there are attributes, that is no number."""
    found: dict[str, Text] = dict.fromkeys(SKILLS, Phrase("member.untrained"))
    found |= {name: str(field.default) for name, field in INPUTS.items() if type(field.default) is int}
    found["load"] = found["body_weight"] = Phrase("page.unit.weight")
    found["other_skills"] = Phrase("example.skills")
    for name, formula in _DERIVED.items():
        emptied: dict[str, Any] = {name: None}
        without = Scope(scope.book, replace(scope.who, **emptied))
        found[name] = str(without.whole(formula)) if is_saved else Phrase("member.derived")
    return found
