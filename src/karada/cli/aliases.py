"""Spells out a command that is an everyday word: `karada 潜る 20m` is `karada swim --hold-breath 20m`."""

from karada.cli.menu import COMMANDS, build
from karada.feats import JUMP, SURFACE, Climb
from karada.feats.aliases import ALIASES, ROPE, Alias, rope_for
from karada.inputs.declare import inputs_of
from karada.words.names import match

_KEYS = {key: key for key in ALIASES}
_HELP = ("help", "--help", "-h")


def spelt_out(words: list[str]) -> list[str]:
    """Any other command line is returned as it is."""
    for index, word in enumerate(words):
        if word.startswith("-") or word == "help":
            continue
        key = None if word in COMMANDS else match(word, _KEYS)
        name = ALIASES[key].activity.name if key else match(word, COMMANDS)
        if name and not (index and _takes_a_value(words[index - 1], name)):
            return _command(ALIASES[key], words[:index] + words[index + 1 :]) if key else words
        if not index:
            break
    return words


def _takes_a_value(word: str, command: str) -> bool:
    option = build(command).option_named(word) if word.startswith("-") else None
    return bool(option and option.takes)


def _command(alias: Alias, words: list[str]) -> list[str]:
    name, declared = alias.activity.name, alias.activity
    if any(word in _HELP for word in words):
        return [name, "--help"]
    fields, given = inputs_of(declared), dict(alias.gives)
    if alias.asks and not any(match(word, JUMP.keys) for word in words):
        raise fields[alias.asks[0]].error(alias.asks[1])
    if declared is Climb:
        words, surface = _without_surface(words)
        if surface:
            given["surface"] = rope_for(bool(given.pop("down", False))) if surface in ROPE else surface
    flags = [fields[key].flag + ("" if value is True else f"={value}") for key, value in given.items()]
    return [name, *flags, *words]


def _without_surface(words: list[str]) -> tuple[list[str], str | None]:
    """It may stand bare, as in 降りる 10m ロープ."""
    command = build(Climb.name)
    for index, word in enumerate(words):
        flag, equals, value = word.partition("=")
        before = flag if equals else words[index - 1] if index else ""
        option = command.option_named(before) if before.startswith("-") else None
        labelled = bool(option and option.name == "surface")
        surface = match(value if equals else word, {**SURFACE.keys, **ROPE})
        if surface and (labelled or not (equals or (option and option.takes))):
            return words[: index - (labelled and not equals)] + words[index + 1 :], surface
    return words, None
