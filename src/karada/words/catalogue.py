"""The gettext catalogues: for each language, a file for each area and for each book."""

import struct
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ja")


class Catalogue(dict[str, str]):
    """A key that has no entry stands for itself, as in gettext."""

    def __missing__(self, key: str) -> str:
        return key


@cache
def catalogue(lang: str) -> Catalogue:
    whole = Catalogue()
    for path in Path(__file__).with_name("locale").joinpath(lang, "LC_MESSAGES").iterdir():
        if path.suffix == ".mo":
            whole.update(_entries(path.read_bytes()))
    return whole


def _entries(compiled: bytes) -> dict[str, str]:
    """A compiled file ends with all its keys and then all their texts, each closed by a zero byte.

    `gettext` decodes them one by one, which takes ten times as long.
    """
    count, index_of_keys = struct.unpack_from("<II", compiled, 8)
    _, first_key = struct.unpack_from("<II", compiled, index_of_keys)
    strings = compiled[first_key:-1].decode().split("\0")
    return dict(zip(strings[:count], strings[count:], strict=True))


def wording(key: str, lang: str) -> str:
    return catalogue(lang)[key]


def wording_for(key: str, lang: str, in_yards: bool, on_page: bool) -> str:
    """The optional entry `key.on_page` replaces a quoted command, and `key.imperial` a quoted unit."""
    for variant in [f"{key}.on_page"] * on_page + [f"{key}.imperial"] * in_yards:
        if (found := wording(variant, lang)) != variant:
            return found
    return wording(key, lang)


def other_spellings(key: str, lang: str) -> list[str]:
    """What else people call `key`: the optional entry `key.also`, split at each bar."""
    also = f"{key}.also"
    listed = wording(also, lang)
    return [] if listed == also else listed.split("|")
