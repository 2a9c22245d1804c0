"""Recognising what people type, in either language and any width or case."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import StrEnum

from karada.words.catalogue import LANGUAGES, other_spellings, wording
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, Text, quote

_DASHES = dict.fromkeys(map(ord, "−‐‑‒–—―"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
# NFKC would turn a footnote mark into a digit, and 10² into 102.
_RAISED_DIGITS = dict.fromkeys(map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"), "?")
_BEFORE_NFKC = _DASHES | _INVISIBLE | _RAISED_DIGITS
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_MOST_LISTED = 30


class Word(StrEnum):
    """One of a few fixed names. It prints as a plain string does, in a mapping too."""

    def __repr__(self) -> str:
        return repr(self.value)


def fold(text: str) -> str:
    """Half-width, lower case, and with a real minus sign."""
    if text.isascii():
        return text.lower()
    plain = unicodedata.normalize("NFKC", text.translate(_BEFORE_NFKC)).lower()
    # After kana, ー lengthens a vowel. Elsewhere before a digit it was typed for a minus.
    return re.sub(r"(?<![ぁ-ヶ])ー(?=\s*[0-9])", "-", plain)


def hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def squash(word: str) -> str:
    """The form in which two spellings of a name are compared."""
    return hiragana(re.sub(r"[\s_-]+", "", fold(word)))


def spellings(key: str) -> list[str]:
    """Everything that a catalogue entry is called, in every language."""
    return [name for lang in LANGUAGES for name in (wording(key, lang), *other_spellings(key, lang))]


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import SequenceMatcher  # slow to import, and needed only for an error

    form = _stem(quote(word))
    likeness = {name: SequenceMatcher(None, form, _stem(name)).ratio() for name in known}
    close = [name for name, ratio in likeness.items() if ratio and _is_a_slip(form, _stem(name), ratio)]
    return max(
        close, key=lambda name: (likeness[name], _stem(name)[:1] == form[:1], name.islower()), default=None
    )


def _stem(word: str) -> str:
    """Without the ending that unrelated words share, as 潜る and 走る do."""
    return squash(re.sub(r"(?<=[一-龠])[ぁ-ん]+$|(?<=[ぁ-ん])る$", "", fold(word)))


def _is_a_slip(typed: str, known: str, likeness: float) -> bool:
    """Slips seldom touch the first letter, so a word that begins otherwise must be much more alike."""
    if typed[0] != known[0]:
        return likeness >= (0.8 if typed.isascii() else 0.66) and len(known) > 2
    if not typed.isascii():
        return likeness >= (0.5 if re.fullmatch("[一-龠]{2}", typed) and len(known) == 2 else 0.6)
    one_wrong = len(typed) == len(known) > 2 and sum(map(str.__ne__, typed, known)) == 1
    return (
        likeness >= 0.75
        or one_wrong
        or sorted(typed) == sorted(known)
        or (len(typed) > 2 and known.startswith(typed))
    )


def suggestion(word: str, known: Iterable[str]) -> Phrase | str:
    close = nearest(word, known)
    return Phrase("error.suggestion", name=close) if close else ""


def unknown(word: str, known: Iterable[str], listed: Iterable[object] | None = None) -> KaradaError:
    """The error for a name that is none of `known`."""
    known = list(known)
    choices: list[object] = list(known if listed is None else listed)
    if len(choices) > _MOST_LISTED:
        choices[_MOST_LISTED:] = ["..."]
    return KaradaError("error.unknown", word=quote(word), hint=suggestion(word, known), choices=choices)


def match(word: str, keys: Mapping[str, str]) -> str | None:
    """Which of `keys`, a map from identifier to catalogue key, the word names."""
    if word in keys:
        return word
    form = squash(word)
    return next((name for name, key in keys.items() if form in map(squash, (name, *spellings(key)))), None)


def choose(word: str, keys: Mapping[str, str], otherwise: Text = "") -> str:
    """As `match`, but an unknown word is an error that offers the nearest."""
    name = match(word, keys)
    if name is None:
        known = [spelling for name, key in keys.items() for spelling in (*spellings(key), name)]
        error = unknown(word, known, as_typed(keys))
        raise (
            KaradaError("error.otherwise", problem=error.problem, otherwise=otherwise) if otherwise else error
        )
    return name


def called(name: str, key: str) -> Phrase:
    """What to type for something: its identifier in English, and its own name in Japanese."""
    is_a_sentence = key.startswith("house.")  # a house rule's value has no name but its identifier
    return Phrase("error.choice" if is_a_sentence else "error.called", id=name, name=Phrase(key))


def as_typed(keys: Mapping[str, str]) -> list[Phrase]:
    return [called(name, key) for name, key in keys.items()]
