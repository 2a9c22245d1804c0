"""House-rule files and route files, and the version that all of Karada's TOML files share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from karada.books.house import SWITCHES, switch_named
from karada.sheets import files
from karada.words.errors import KaradaError
from karada.words.names import choose, fold
from karada.words.phrase import quote

VERSION = 1
_T = TypeVar("_T")
_YES_OR_NO = {"true": True, "yes": True, "はい": True, "false": False, "no": False, "いいえ": False}


def without_version(document: Mapping[str, Any]) -> dict[str, Any]:
    """The rest of a document. Its version is 1 where it gives none."""
    rest = {key: value for key, value in document.items() if fold(key) != "version"}
    for key in document.keys() - rest.keys():
        if document[key] not in (VERSION, str(VERSION)):
            raise KaradaError("own.version", version=quote(document[key]), known=VERSION)
    return rest


def _read(path: str, interpret: Callable[[dict[str, Any]], _T]) -> _T:
    content = files.read_bytes(path)
    try:
        return interpret(without_version(files.parse_toml(files.decode(content))))
    except KaradaError as error:
        raise error.about(None, path) from None


def read_house_rules_file(path: str) -> dict[str, str]:
    return _read(path, _house_rules)


def _house_rules(body: dict[str, Any]) -> dict[str, str]:
    if len(body) == 1 and isinstance(table := next(iter(body.values())), dict):
        body = table  # under a heading such as [rules]
    switches = {switch_named(key): value for key, value in body.items()}
    return {name: SWITCHES[name].read(value) for name, value in switches.items()}


def read_route_file(path: str) -> list[str]:
    """Each leg as a line. The file gives lines, or `[[leg]]` tables with a `feat` and its inputs."""
    return _read(path, _legs)


def _legs(body: dict[str, Any]) -> list[str]:
    for key in body:
        choose(key, {"legs": "input.legs"})
    listed = [leg for legs in body.values() for leg in (legs if isinstance(legs, list) else [legs])]
    return [_line(leg) for leg in listed]


def _line(leg: object) -> str:
    if isinstance(leg, str):
        return leg
    if not isinstance(leg, dict) or "feat" not in leg:
        raise KaradaError("route.leg_form", value=quote(leg))
    said = {key: _YES_OR_NO.get(fold(str(value)), value) for key, value in leg.items() if key != "feat"}
    given = {key: value for key, value in said.items() if value is not False}
    return " ".join(
        [str(leg["feat"]), *(key if value is True else f"{key} {value}" for key, value in given.items())]
    )
