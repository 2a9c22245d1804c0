"""A play that no campaign keeps, as one code for a command or an address to carry."""

from karada.engine.sources import Seeded
from karada.inputs.kinds import SEED
from karada.records import replace
from karada.scenes.moves import Total
from karada.scenes.play import Play
from karada.scenes.release1.plays import converted
from karada.scenes.stored import form_of, pack, playthrough_of, reading, unpack
from karada.words.errors import KaradaError

_MOST_WITH_FACES = 500  # moves; an address has only so much room


def code_of(play: Play, place: int | None = None) -> str:
    """It names one place, for its part. A seed stands for all of its totals."""
    seed, moves = play.playthrough.seed, play.playthrough.moves
    later = (
        move._replace(faces=()) if isinstance(move, Total) else move for move in moves[_MOST_WITH_FACES:]
    )
    kept = replace(play.playthrough, moves=(*moves[:_MOST_WITH_FACES], *later) if seed is None else ())
    if place is None:
        place = play.waiting.place if play.result.waiting else play.places[0]
    return pack(form_of(kept) | {"place": place, "seed": seed, "asked": play.asked})


def play_of(code: str) -> Play:
    form = unpack(code)
    with reading():
        if form["version"] != 1:
            playthrough = playthrough_of(form)
            if form["seed"] is not None:
                playthrough = playthrough.rolled(Seeded(SEED.read(form["seed"])))
            return Play(playthrough, (), asked=str(form["asked"])).at(form["place"])
    if not (released := converted(form)):
        raise KaradaError("pause.is_over")
    return Play(released, tuple(released.everyone))
