"""Ends a round: charges it, keeps its pauses, records it, and says how it went."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from karada.app.answer import Answer
from karada.app.ledger import Ledger, changed_loads, each_member, rescued_in
from karada.app.round import Go, Round
from karada.app.setting import Setting
from karada.app.shell import command_line
from karada.app.subjects import name_of
from karada.campaign.records import Member
from karada.characters.character import after_cost
from karada.inputs.kinds import WEIGHT
from karada.report import characters, data, rolled, text
from karada.report.account import Account, Standing
from karada.report.blocks import Block, Headline
from karada.scenes.chase_rolled import ChaseResult
from karada.scenes.going import Change
from karada.scenes.play import Played, results_in, waiting_in
from karada.words.phrase import Phrase, Text

_Members = Mapping[int, Member]


def settle(ended: Round, setting: Setting, played: Sequence[Played] = ()) -> Answer:
    """`played` is how each go went, where it is known already, with the faces of its dice."""
    goes = list(zip(ended.goes, played or [go.so_far for go in ended.goes], strict=True))
    if not ended.goes[0].members:
        answer = _answer(ended, [_account(go, its, {}, _carried(go, its)) for go, its in goes])
        answer.remarks = list(_rescues_not_kept([its for _, its in goes], setting))
        return answer
    with setting.opened(write=True) as campaign:
        ledger = Ledger(campaign)
        numbers = [ledger.charge(go, its) for go, its in goes]
        resumes = [resume_command(str(number), setting) if number else None for number in numbers]
        accounts = [_account(*go, ledger.members, resume) for go, resume in zip(goes, resumes, strict=True)]
        answer = _answer(ended, accounts, list(characters.new_statuses(ledger.with_new_status())))
        campaign.record(name_of(ended.goes[0].play), text.in_every_language(answer.blocks()), answer.data())
        answer.stamp = campaign.latest_stamp()
    answer.remarks = [remark for go, its in goes for remark in _remarks(go, its, ledger.members, setting)]
    return answer


def abandon(begun: Round, setting: Setting) -> Answer:
    """Nothing is charged, and whatever was paid at its pauses is given back."""
    from karada.report import paused

    go = begun.goes[0]
    title = paused.title(go.so_far, [who.name if len(begun.goes) == 1 else "" for who in go.play.actors])
    blocks: list[Block] = [Headline(Phrase("pause.abandoned", title=title))]
    answer = Answer(
        lambda: {"outcome": "stopped", "abandoned": True, "fatigue": 0, "damage": 0}, lambda _: blocks
    )
    if go.pause:
        with setting.opened(write=True) as campaign:
            ledger = Ledger(campaign)
            ledger.refund(go.pause)
            blocks += characters.new_statuses(ledger.with_new_status())
            campaign.record("abandon", text.in_every_language(blocks))
            answer.stamp = campaign.latest_stamp()
    return answer


def standings(go: Go, played: Played, members: _Members) -> list[Standing]:
    """From the campaign, for those who are in it. Anyone else has just paid what this cost."""
    terms, ids = go.play.scene.terms, iter(go.members)
    return [
        Standing(
            [
                terms.scope(
                    member.who
                    if (member := members.get(next(ids, 0)))
                    else after_cost(terms.book, who, result.fatigue, result.damage)
                )
                for who in result.character.members
            ]
        )
        for result in results_in(played)
    ]


def resume_command(pause: str, setting: Setting) -> str:
    return command_line("resume", pause, *setting.arguments)


def _carried(go: Go, played: Played) -> str | None:
    """With no campaign to keep a pause, the command itself holds it."""
    if not waiting_in(played):
        return None
    from karada.scenes.play_form import form_of, pack

    return f"karada resume {pack(form_of(go.play))}"


def _account(go: Go, played: Any, members: _Members, resume: str | None) -> Account[Any]:
    steps = go.play.steps
    at_pause = None if go.taken_up_at is None else replace(go.play, steps=steps[: go.taken_up_at]).so_far()
    changes = [step for step in steps if isinstance(step, Change)]
    return Account(played, standings(go, played, members), at_pause, changes, resume)


def _answer(ended: Round, accounts: Sequence[Account[Any]], statuses: Sequence[Block] = ()) -> Answer:
    first = accounts[0]

    def with_statuses(blocks: Iterable[Block]) -> list[Block]:
        headline, *rest = blocks
        return [headline, *statuses, *rest]

    if isinstance(first.whole, ChaseResult):
        from karada.report import chase

        return Answer(
            lambda: data.chase_result(first), lambda rows: with_statuses(chase.result(first, rows)), accounts
        )
    return Answer(
        lambda: data.results(accounts, ended.named),
        lambda rows: with_statuses(
            rolled.party(accounts, rows) if accounts[1:] else rolled.single(first, rows)
        ),
        accounts,
    )


def _remarks(go: Go, played: Played, members: _Members, setting: Setting) -> Iterator[Text]:
    lightened = changed_loads(go, played)
    for n, (key, (who, _)) in enumerate(zip(go.members, each_member(played), strict=True)):
        if not key:  # a runner who was typed as numbers
            continue
        if key not in members:
            yield Phrase("pause.member_gone", name=who.name)
        elif n in lightened and (who.load, who.encumbrance) != (
            members[key].who.load,
            members[key].who.encumbrance,
        ):
            burden = (
                ["--encumbrance", str(who.encumbrance)]
                if who.load is None
                else ["--load", WEIGHT.write(who.load)]
            )
            command = command_line("party", "set", members[key].who.name, *burden, *setting.arguments)
            yield Phrase("pause.load_not_kept", command=command)


def _rescues_not_kept(played: Sequence[Played], setting: Setting) -> Iterator[Text]:
    rescued = {key for each in played for result in results_in(each) for key in rescued_in(result)}
    for key, who, *_ in setting.members() if rescued and setting.campaign else ():
        if key in rescued and who.status:
            command = command_line("revive", "--who", who.name, *setting.arguments)
            yield Phrase("party.rescue_not_kept", name=who.name, command=command)
