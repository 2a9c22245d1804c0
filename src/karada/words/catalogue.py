"""The gettext catalogues, one for each language, keyed alike."""

import gettext
import os
from functools import cache

LANGUAGES = ("en", "ja")


@cache
def catalogue(lang: str) -> gettext.GNUTranslations:
    # pathlib would add a few milliseconds to every start.
    path = os.path.join(os.path.dirname(__file__), "locale", lang, "LC_MESSAGES", "karada.mo")  # noqa: PTH118, PTH120
    with open(path, "rb") as file:  # noqa: PTH123
        return gettext.GNUTranslations(file)


def wording(key: str, lang: str) -> str:
    return catalogue(lang).gettext(key)


def other_spellings(key: str, lang: str) -> list[str]:
    """What else people call `key`: the optional entry `key.also`, split at each bar."""
    also = f"{key}.also"
    listed = wording(also, lang)
    return [] if listed == also else listed.split("|")
