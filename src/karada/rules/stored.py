"""The form in which a character is saved, in files and campaigns alike."""

from karada.inputs.declare import given_inputs
from karada.rules.character import Character


def stored_form(who: Character) -> dict[str, int | str]:
    """Arguments that make the same character again. What follows from other values is left to follow."""
    given = {
        field.name: value if isinstance(value, int) else field.kind.write(value)
        for field, value in given_inputs(who)
    }
    return {"name": who.name, "st": who.st, "dx": who.dx, "ht": who.ht, **given}
