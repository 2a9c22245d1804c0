"""Every input is answered within 10 s or refused within 2 s, under 1 GiB. These are the hardest known."""

import re
import shlex
import zipfile
from pathlib import Path

from benchmarks.process import KARADA, Ran, run
from benchmarks.scale import write_party

_TWENTY = " ".join(f"--pursuer 'HT{8 + n % 7} DX{9 + n // 7}'" for n in range(20))
_ROPED = "--leg 'climb 20m --surface mountain --safety-rope 3m --retries 2'"
_SIX_WEAKENING = (
    "--quarry C1 --pursuer C0,C2,C3,C4,C5 --lead 30m --rule weakening=book --odds --sheet {party}"
)
_THROUGH_WATER = (
    "chase --leg 'run 100' --leg 'swim 500' --leg 'run 100' --lead 10 --book gurps4 --odds"
    " --sheet examples/party.csv"
)

ANSWERED = [
    "run 42.195km --fp 300 --odds --exact",
    "swim 10km --fp 60 --odds --exact",
    "swim 10km --fp 60 --swimming 12 --rule drowning=per-roll --odds --exact",
    "climb 1000m --surface cliff --climbing 16 --odds --exact",
    "fall 1000km --odds",
    "haul 120kg 1000km --by back --odds",
    "run 1000km --fp 10000 --ht 12",
    "swim --chance 50% --swimming 18 --ht 16 --st 30",
    "swim --chance 0.0001% --swimming 18 --ht 16 --st 30",
    "swim --tread 7d --odds --exact",
    "run 42.195km --book gurps4 --fp 60 --running 14 --odds --exact",
    "march 1000km --book gurps4 --terrain very-bad --rain --encumbrance 4 --odds",
    f"{_THROUGH_WATER} --quarry Edda --pursuer Bram",
    "climb 100m --surface cliff --safety-rope 3m --retries 5 --odds --sheet {forty}",
    f"{_THROUGH_WATER} --quarry Edda --pursuer Bram,Guard",
]
EITHER = [
    "run 1000km --fp 10000 --odds --exact",
    "run 1000km --fp 300 --ht 16 --odds --exact",
    "throw 5kg --st 10000 --odds --exact",
    "swim 1000km --fp 10000 --odds --exact",
    "swim 1000km --fp 30 --ht 16 --swimming 16 --odds --exact",
    "swim 1000km --fp 100 --swimming 12 --rule drowning=per-roll --odds --exact",
    "swim 100m --ht 10000 --fp 10000 --odds",
    "swim 100m --fp 10000 --rule drowning=per-roll --odds",
    "swim --tread 7d --fp 100 --ht 30 --odds --exact",
    "swim --tread 7d --fp 300 --odds --exact",
    "swim --tread 7d --fp 30 --swimming 16 --rule weakening=book --rule drowning=per-roll --odds --exact",
    "swim --tread 7d --fp 30 --ht 16 --swimming 18 --book gurps4 --odds --exact",
    "swim 1000km --fp 30 --ht 16 --swimming 18 --book gurps4 --odds --exact",
    "run 1000km --fp 300 --ht 16 --book gurps4 --odds --exact",
    "march 1000km --fp 100 --ht 16 --odds --exact",
    "swim --chance 1% --swimming 18 --ht 16 --st 100",
    "swim --tread 7d --vary load --sheet {party}",
    "climb 1000km --surface cliff --climbing 19 --safety-rope 9m --odds --exact",
    "climb 1000km --surface cliff --climbing 19 --speed 0.001mm/s --odds --exact",
    "haul 160kg 1000km --by back --hp 10000 --fp 10000 --odds --exact",
    "haul 500kg 1000km --by drag --st 16 --fp 10000 --rule overload=borne-only --odds --exact",
    "run --chance 50% --fp 10000 --ht 16",
    "swim --chance 0.0001% --fp 100 --ht 16 --swimming 16",
    "swim 1000km --swimming 3 --ht 10000 --fp 10000 --rule low_target=fail --all-rolls",
    "swim 600km --swimming 3 --ht 10000 --fp 10000 --seed 1 --all-rolls",
    "run 100km --fp 300 --vary load --exact",
    "route "
    + "'swim 2km' 'rest 1d' 'haul 110kg 1m --by back' 'climb 9m --surface tree' " * 25
    + "--fp 40 --hp 99 --odds --exact",
    "chase 100km --lead 50km --quarry C1 --pursuer C2 --fp 300 --odds --exact --sheet {party}",
    "chase 999km --lead 1km --quarry C1 --pursuer C2 --fp 10000 --move 5 --all-rolls --sheet {party}",
    f"chase 999km --lead 1km --quarry 'fp9999 move6' {_TWENTY} --fp 10000 --all-rolls",
    f"chase 100km --lead 1km --quarry HT12 {_TWENTY} --fp 100 --odds --exact",
    "chase 42km --lead 50m --quarry HT12 --pursuer HT13 --fp 200 --rule weakening=book --odds",
    "chase --leg 'run 9m' --leg 'swim 1000km' --lead 99km --quarry HT999 --pursuer DX9 --fp 10000"
    " --swimming 12",
    "chase --leg 'run 800m' --leg 'check st --tries 5 --takes 3s --fail-fatigue 1' --leg 'swim 200m'"
    f" {_ROPED} --leg 'run 700m' {_SIX_WEAKENING}",
    "chase --leg 'run 1km' --leg 'swim 400m' --leg 'check dx --times 3 --fail-damage 2d --fail-delay 7s'"
    f" --leg 'run 800m' {_ROPED} {_SIX_WEAKENING}",
    "chase "
    + "--leg 'run 200m' --leg 'check dx --fail-delay 3s' " * 50
    + f"--lead 9m --quarry HT12 {_TWENTY} --odds",
    f"{_THROUGH_WATER} --quarry Edda --pursuer Bram,Guard --exact",
    "march 1000km --book gurps4 --terrain very-bad --rain --encumbrance 4 --within 7d --odds",
    "climb 1km --surface cliff --safety-rope 3m --retries 100 --hp 200 --climbing 14 --odds",
    "climb 100m --surface cliff --safety-rope 3m --retries 5 --odds --sheet {party}",
    "run 1000km --fp 10000 --sheet {party}",
    "run 42km --fp 300 --odds --sheet {party}",
    "swim 10km --odds --exact --sheet {party}",
    "throw 5kg --st 10000 --odds --exact --sheet {party}",
    "throw 5kg --st 10000 --dx 20 --sheet {party}",
    "climb 100m --surface cliff --vary load --sheet {party}",
    "swim --chance 1% --sheet {party}",
    "route " + "'lift 1kg' " * 100 + "--sheet {party}",
    "route " + "".join(f"'check dx +6 takes {n}s' " for n in range(1, 101)) + "--odds --sheet {party}",
]
_HELPING = [
    "anyone: check per -2 takes 10s",
    "C0 for all: climb 8m mountain",
    "others: climb 8m rope-up belayed-by C0 retries 2\nelse anyone: hoist 8m",
    "check dx takes 5s\nelse fall 4m water\nthen swim 15m fell-in\nif drowned anyone: rescue",
    "run 300m\nwithin 10min",
]
_TIMED = ["run 200m", "swim 50m", "check dx +3 takes 5s fail-delay 7s", "climb 5m tree"] * 25
_TEAMED = ["together: haul 200kg 50m drag", "run 300m", "rest 10min", "anyone: lift 60kg"] * 25
# Each has its steps, the size of its cast, and how it is asked.
SCENES = {
    "100 cliffs for 6": (["climb 10m cliff"] * 100, 6, "--odds"),
    "100 cliffs for 100": (["climb 10m cliff"] * 100, 100, "--odds"),
    "100 roped climbs for 100": (["climb 10m mountain safety-rope 3m retries 3"] * 100, 100, "--odds"),
    "100 legs against the clock for 100": (["within 3h", *_TIMED], 100, "--odds"),
    "the same, rolled": (["within 3h", *_TIMED], 100, "--seed=1"),
    "20 who all may help each other": (_HELPING, 20, "--odds"),
    "100 steps for a team of 6": (_TEAMED, 6, "--odds"),
    "100 steps for a team of 20": (_TEAMED, 20, "--odds"),
}
_OFFERED = {
    "Retries of up to": "--retries",
    "FP of": "--fp",
    "HT of": "--ht",
    "HP of": "--hp",
    "A chance of": "--chance",
}


def _files(scratch: Path) -> dict[Path, bool]:
    """Hard files, each with whether it has to be refused."""
    contents = {
        "table-30MB.csv": (b"name,st\n" + b"a,10\n" * 6_000_000, True),
        "nested.json": (b"[" * 200_000 + b"]" * 200_000, True),
        "table-19MB.csv": (b"name,st,memo\n" + (b"a,10," + b"x" * 40_000 + b"\n") * 480, False),
        "commas.csv": (b"name,st\na,10\n" + b"," * 19_000_000, False),
        "footnotes.csv": (b"name,st,dx\na,10,10\n" + b"x,,,,,,,,,\n" * 99_000, False),
        "labels.txt": (b"ST 12 DX 11 HT 10\n" * 27_000, False),
        "names.txt": ((b"Name: " + b"st a " * 990 + b"\n") * 100, False),
        "lines.txt": (b"a\n" * 9_000_000, False),
        "japanese.txt": ("水泳".encode("cp932") * 4_900_000, False),
        "numbers.json": (b'{"a":[' + b"1.5," * 4_900_000 + b"1]}", False),
        "tags.xml": (b"<room>" + b"<character/>" * 490_000 + b"</room>", False),
    }
    for name, (content, _) in contents.items():
        (scratch / name).write_bytes(content)
    with zipfile.ZipFile(scratch / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.xml", b" " * 100_000_000)
    return {scratch / "bomb.zip": True} | {scratch / name: refused for name, (_, refused) in contents.items()}


def _report(label: str, ran: Ran, must: int | None = None) -> None:
    in_time = ran.seconds <= {0: 10, 2: 2}.get(ran.code, 0) and must in (None, ran.code)
    print(f"{'ok ' if in_time else 'BAD'} {'refused ' if ran.code else 'answered'} {ran}  {label[:100]}")


def _as_offered(words: list[str], refusal: str) -> list[str] | None:
    """The question that a refusal says would fit."""
    if fits := re.search(r"Up to (.*) in each leg would fit", refusal):
        return [re.sub(r"(?<= )\d{3,}(km)?$", fits[1].replace(" ", ""), word) for word in words]
    if fits := re.search(r"Up to (.*) would fit", refusal):
        size = next(index for index, word in enumerate(words) if re.fullmatch(r"\d+(km|m|d)", word))
        return [*words[:size], fits[1].replace(" ", ""), *words[size + 1 :]]
    if fits := re.search(r"The first (\d*) ?character", refusal):
        return [*words, "--who", ",".join(f"C{n}" for n in range(int(fits[1] or 1)))]
    if fits := re.search(rf"({'|'.join(_OFFERED)}) (\d+%?)", refusal):
        at = words.index(flag) if (flag := _OFFERED[fits[1]]) in words else len(words)
        return [*words[:at], flag, fits[2], *words[at + 2 :]]
    return None


def _ask(label: str, words: list[str], must: int | None = None) -> str:
    """In words and as JSON. Gives any refusal."""
    ran = max(run(KARADA, *words), run(KARADA, *words, "--json"))
    _report(label, ran, must)
    if ran.code:
        print(f"    {ran.err.splitlines()[-1]}")
    return ran.err if ran.code else ""


def _play(label: str, steps: list[str], cast: int, how: str, scratch: Path, must: int | None = None) -> None:
    (script := scratch / "scene.txt").write_text("\n".join(steps))
    refusal = _ask(label, ["play", str(script), how, "--sheet", str(write_party(scratch, cast))], must)
    if must is None and (fits := re.search(r"The steps up to number (\d+)", refusal)):
        _play("  ...as offered", steps[: int(fits[1])], cast, how, scratch, 0)


def measure(scratch: Path) -> None:
    party, forty = write_party(scratch, 500), write_party(scratch, 40)
    for line in ANSWERED + EITHER:
        words = shlex.split(line.format(party=party, forty=forty))
        if offered := _as_offered(words, _ask(line, words, 0 if line in ANSWERED else None)):
            _report("  ...as offered", run(KARADA, *offered, "--json"), 0)
    for label, scene in SCENES.items():
        _play(label, *scene, scratch)
    for path, refused in _files(scratch).items():
        _report(path.name, run(KARADA, "sheet", path), 2 if refused else None)
