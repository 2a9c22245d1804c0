"""The buttons of a round with real dice. The round travels in the form, and is charged only at its end."""

from collections.abc import Callable
from dataclasses import replace

from karada.app import resuming, upkeep
from karada.app.rolling import roll
from karada.app.round import Go, Round
from karada.app.round_form import code_of, round_of
from karada.app.setting import Setting
from karada.app.settling import abandon, settle
from karada.engine.sources import Seeded
from karada.inputs.kinds import TOTALS
from karada.page.asking import asking_for, can_go_back
from karada.page.form_values import Values
from karada.page.result import Shown, rolled
from karada.scenes.going import Change
from karada.scenes.options import Options
from karada.scenes.play_form import change_from, form_of
from karada.words.errors import KaradaError

BUTTONS = ("hand", "next", "throw", "stop", "back", "abandon", "compare", "apply")
CHANGES = {f"new_{field.name}": field for field in resuming.CHANGES}  # the feat's form has a `load` too
FIELDS = ("round", "dice", "count", "total", "keep_load", *CHANGES)


def press(button: str, typed: Values, begin: Callable[[], Round], setting: Setting) -> Shown:
    """After a mistake, the same roll is asked for again."""
    try:
        playing = begin() if button == "hand" else _carried(typed, begin)
    except KaradaError as error:
        return {"error": error}
    try:
        return _pressed(button, typed, playing, setting)
    except KaradaError as error:
        field = "total" if button == "next" else f"new_{error.field}"
        beside = field if error.field and (field == "total" or field in CHANGES) else None
        return {"error": error.about(beside), "asking": asking_for(playing)}


def _carried(typed: Values, begin: Callable[[], Round]) -> Round:
    """A form with no `round` may give the totals so far as `dice`."""
    if "round" in typed:
        return round_of(typed["round"])
    playing = begin()
    for total in TOTALS.read(typed.get("dice", "")):
        playing = playing.then(total)
    return playing


def _pressed(button: str, typed: Values, playing: Round, setting: Setting) -> Shown:
    first = playing.goes[0]
    if button == "back" and first.members and not playing.waiting:  # it has been charged
        playing = _back(playing)
        upkeep.undo(setting, typed.get("stamp", ""))
        return {"asking": asking_for(playing)}
    _check_pause(first, setting)
    if button == "abandon":
        return rolled(abandon(playing, setting))
    if button == "compare":
        return {"asking": asking_for(playing, _change(typed))}
    if button == "rest":
        return rolled(roll(lambda: playing, Options(), setting, recorded=bool(first.members)))
    playing = _stepped(button, typed, playing)
    if playing.waiting:
        return {"asking": asking_for(playing)}
    ended = code_of(playing) if can_go_back(playing) else None
    return rolled(settle(playing, setting), "all_rolls" in typed) | {"ended": ended}


def _check_pause(go: Go, setting: Setting) -> None:
    """Someone else may have taken it up since, and an undo may have given its number to another feat."""
    if go.pause:
        (stored,) = resuming.take_up(str(go.pause), setting).goes
        scenes = [form_of(replace(each.play, steps=())) for each in (go, stored)]
        if stored.members != go.members or scenes[0] != scenes[1]:
            raise KaradaError("pause.gone", number=go.pause)


def _stepped(button: str, typed: Values, playing: Round) -> Round:
    if button == "back":
        return _back(playing)
    roll_waiting = playing.waiting and playing.waiting.waiting
    if button == "hand" or not roll_waiting:
        return playing
    if button == "apply":
        return _applied(playing, _change(typed), "keep_load" in typed)
    if button == "throw":  # nobody has 22 dice to hand
        return playing.then(Seeded().throw(roll_waiting)[0])
    try:
        return playing.then(None if button == "stop" else TOTALS.read_one(typed.get("total", "")))
    except KaradaError as error:
        raise error.about("total") from None


def _change(typed: Values) -> Change:
    return change_from({field.name: typed.get(name) for name, field in CHANGES.items()})


def _has_new_load(go: Go) -> bool:
    return any(isinstance(step, Change) and step.burden for step in go.play.steps)


def _applied(playing: Round, change: Change, keep_load: bool) -> Round:
    turn = next(n for n, go in enumerate(playing.goes) if go is playing.go)
    goes = list((playing if change == Change() else playing.then(change)).goes)
    if keep_load and not _has_new_load(goes[turn]):
        raise KaradaError("pause.no_load_to_keep")
    goes[turn] = replace(goes[turn], keep_load=keep_load)
    return replace(playing, goes=tuple(goes))


def _back(playing: Round) -> Round:
    """A load that is taken back is not written to the sheet."""
    goes = (go if _has_new_load(go) else replace(go, keep_load=False) for go in playing.back().goes)
    return replace(playing, goes=tuple(goes))
