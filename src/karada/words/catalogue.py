"""The gettext catalogues: for each language, a file for each area and for each book."""

import gettext
import os
from functools import cache

LANGUAGES = ("en", "ja")


@cache
def catalogue(lang: str) -> gettext.NullTranslations:
    # pathlib would add a few milliseconds to every start.
    folder = os.path.join(os.path.dirname(__file__), "locale", lang, "LC_MESSAGES")  # noqa: PTH118, PTH120
    whole = gettext.NullTranslations()
    for entry in os.scandir(folder):
        if entry.name.endswith(".mo"):
            with open(entry, "rb") as file:  # noqa: PTH123
                whole.add_fallback(gettext.GNUTranslations(file))
    return whole


@cache
def wording(key: str, lang: str) -> str:
    return catalogue(lang).gettext(key)


def other_spellings(key: str, lang: str) -> list[str]:
    """What else people call `key`: the optional entry `key.also`, split at each bar."""
    also = f"{key}.also"
    listed = wording(also, lang)
    return [] if listed == also else listed.split("|")
