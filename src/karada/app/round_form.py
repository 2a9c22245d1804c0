"""A round as one code, for a page to carry from each total to the next."""

from karada.app.round import Go, Round
from karada.inputs.kinds import Whole
from karada.scenes.attempt import check_size
from karada.scenes.play_form import Form, form_of, pack, play_of, reading, unpack

_NUMBER = Whole(0, 10**15)


def code_of(playing: Round) -> str:
    return pack({"named": playing.named, "goes": [_go_form(go) for go in playing.goes]})


def _go_form(go: Go) -> Form:
    return {
        "play": form_of(go.play),
        "members": go.members,
        "taken_up_at": go.taken_up_at,
        "pause": go.pause,
        "keep_load": go.keep_load,
        "stopped": go.stopped,
    }


def round_of(code: str) -> Round:
    form = unpack(code)
    with reading():
        check_size(len(form["goes"]))
        first, *others = goes = tuple(map(_go, form["goes"]))
        for go in others:  # a party: each is alone, and none comes from a pause
            alone = len(go.play.actors) == len(first.play.actors) == 1
            if not alone or len(go.members) != len(first.members) or go.pause or first.pause:
                raise ValueError
        return Round(goes, bool(form["named"]))


def _go(form: Form) -> Go:
    go = Go(
        play_of(form["play"]),
        tuple(map(_NUMBER.read, form["members"])),
        None if form["taken_up_at"] is None else _NUMBER.read(form["taken_up_at"]),
        _NUMBER.read(form["pause"]),
        bool(form["keep_load"]),
        bool(form["stopped"]),
    )
    if (go.members or go.pause) and len(go.members) != sum(len(who.members) for who in go.play.actors):
        raise ValueError
    go.so_far  # noqa: B018 (refuses steps that cannot have happened)
    return go
