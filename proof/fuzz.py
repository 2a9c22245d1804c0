"""Each input to a parser gives a value or our own error: `python -m proof.fuzz TARGET -max_total_time=60`."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["karada"]):
    from karada.books.shelf import FEATS
    from karada.chat.reply import reply_to
    from karada.inputs import kinds
    from karada.inputs.quantities import UNITS
    from karada.language.vocabulary import openings
    from karada.sheets.labels import words_for_fields
    from karada.sheets.reading import read_sheets
    from karada.words.catalogue import LANGUAGES, wording
    from karada.words.errors import KaradaError

KINDS = [kinds.LENGTH, kinds.WEIGHT, kinds.TIME, kinds.SPEED, kinds.MODIFIER, kinds.CHANCE, kinds.TOTALS]
SEEDS = {
    "quantities": ["1,500.5km", "1時間30分", "毎秒30cm", "3m/10s", "75%", "3/4", "10,14,stop"],
    "sheets": [path.read_text(errors="ignore") for path in Path("tests/data/typed").iterdir()],
    "chat": [*wording("chat.help", "ja").split("\n"), "3d6 <= (12 - 3)*2 x", "jump running 4m drop 3m odds"],
}
WORDS = [
    *(unit for units in UNITS.values() for unit in units),
    *words_for_fields(),
    *openings(tuple(FEATS.values()))[0].spellings,
    *"〈〉【】：１２．－ー／、　",
]


def quantities(text: str) -> None:
    for kind in KINDS:
        with suppress(KaradaError):
            kind.write(kind.read(text))


TARGETS = {
    "quantities": quantities,
    "sheets": lambda text: read_sheets(text, "fuzz"),
    "chat": lambda text: reply_to(text, {}),
}


def main(target: str, *options: str) -> None:
    def try_one(data: bytes) -> None:
        try:
            TARGETS[target](data.decode(errors="ignore"))
        except KaradaError as error:
            assert all(error.message(lang).encode() for lang in LANGUAGES)

    corpus = Path(tempfile.mkdtemp())
    for number, seed in enumerate(SEEDS[target]):
        (corpus / str(number)).write_text(seed)
    dictionary = corpus.with_suffix(".dict")
    dictionary.write_text(
        "".join('"\\x' + word.encode().hex(" ").replace(" ", "\\x") + '"\n' for word in WORDS)
    )
    atheris.Setup([target, str(corpus), f"-dict={dictionary}", "-max_len=400", *options], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
