"""The one way in which a play is settled: charged, kept, recorded and told. Or it is abandoned."""

from collections.abc import Callable, Iterator, Sequence

from karada.app.access.visibility import PLAYERS, Visibility
from karada.app.answer import Answer
from karada.app.context import Context, command_line
from karada.app.play import luck
from karada.app.play.accounts import Wording
from karada.app.play.ledger import Ledger, end_overtaken, has_another_load, require_conscious
from karada.app.play.reporting import endings, title_of, told
from karada.app.role import GAME_MASTER
from karada.campaign.records import About
from karada.campaign.store import Campaign
from karada.inputs.kinds import WEIGHT
from karada.records import replace
from karada.report.json.data import Layout
from karada.report.text import characters, plain
from karada.report.text.blocks import Block, Headline
from karada.report.text.log import USUAL_ROWS
from karada.scenes.play import Play, Sheets
from karada.words.phrase import Phrase, Text


def settle(play: Play, context: Context, layout: Layout, headline: Wording | None = None) -> Answer:
    """At the live table, a `headline` stands for the parts that go on, and only an ending is listed."""
    with context.opened(write=True) as campaign:
        ledger = Ledger(campaign, context.role)
        was_over = play.id and ledger.as_kept(play).only(play.places).is_over
        replaces = campaign.log.ending(play.id, _ids(play, play.places)) if was_over else 0
        play = ledger.keep(_ready(play, ledger, campaign, context))
        others = end_overtaken(campaign, ledger.rescued, play.id)
        ended = _stopped_or_over(play) if headline else play
        resume = {} if headline else {place: resume_command(n, context) for place, n in play.pauses.items()}

        def words(visibility: Visibility, most_rows: int | None = USUAL_ROWS) -> list[Block]:
            is_told = ended.places and visibility.sees(ended)
            story = told(ended, visibility, layout, resume).blocks(most_rows) if is_told else []
            if headline and ended.places != play.places:
                story.insert(0, Headline(headline(play, visibility)))
            return [*story[:1], *endings(others, visibility), *story[1:]]

        party = campaign.members()
        result = told(ended, Visibility(GAME_MASTER, party), layout, resume).data() if ended.places else None
        actors = play.places
        if ledger.mover is not None and not ended.places:  # it is theirs to undo, and not the others'
            actors = (ledger.mover,)
        about = About(
            _ids(play, actors), play=play.id, passing=not (ended.places or others), replaces=replaces
        )
        stamp = _record(campaign, context, play.scene.name, [play, *others], words, about, result)
    own = Visibility(context.role, party)
    seen = told(play, own, layout, resume)
    answer = Answer(seen.data, lambda rows: words(own, rows), seen.rolled, stamp)
    answer.play = play
    remarks = () if own.secrets(play) else _remarks(play, own.sheets, context)
    answer.remarks = [*remarks, *_luck_offers(play, own, context)]
    return answer


def _ready(play: Play, ledger: Ledger, campaign: Campaign, context: Context) -> Play:
    """The sheets may have changed while a prompt was open."""
    if not play.id:
        npcs = {member.id for member in campaign.members() if member.npc}
        npcs &= {*play.members_at(play.places), *play.scene.others}
        play = replace(
            play, secret=context.secret, by_player=not context.role.is_gm, npcs=tuple(sorted(npcs))
        )
    elif (kept := ledger.as_kept(play).only(play.places)).choices != play.choices or play.result.waiting:
        require_conscious(kept, ledger.sheets)
    return play.following(ledger.sheets)


def _stopped_or_over(play: Play) -> Play:
    going_on = {each.place for each in play.result.waiting} - play.playthrough.stopped
    return play.only(set(play.places).difference(*map(play.scene.part_of, going_on)))


def _ids(play: Play, places: Sequence[int]) -> tuple[int, ...]:
    return tuple(filter(None, play.members_at(places)))


def _record(
    campaign: Campaign,
    context: Context,
    kind: str,
    plays: Sequence[Play],
    words: Callable[[Visibility], Sequence[Block]],
    about: About,
    result: object = None,
) -> str:
    """One entry, worded once more if the players may not see all of these. The first is its own."""
    party = campaign.members()
    players = Visibility(PLAYERS, party)
    about = about._replace(secret=not players.sees(plays[0]), by_player=not context.role.is_gm)
    about = about._replace(player=context.role.member)
    if not about.secret and any(
        players.secrets(each) or players.seen(each).places != each.places for each in plays
    ):
        about = about._replace(redacted=plain.in_every_language(words(players)))
    return campaign.record(
        kind, plain.in_every_language(words(Visibility(GAME_MASTER, party))), result, about
    )


def abandon(play: Play, context: Context) -> Answer:
    """Nothing is charged, and whatever was paid at its pauses is given back."""
    statuses: list[Block] = []

    def words(visibility: Visibility) -> list[Block]:
        headline = Headline(Phrase("pause.abandoned", title=title_of(play, visibility)))
        return [headline, *statuses] if visibility.role.is_gm else [headline]

    own, stamp = Visibility(GAME_MASTER), None
    if play.id:
        with context.opened(write=True) as campaign:
            own, ledger = Visibility(context.role, campaign.members()), Ledger(campaign)
            own.require_abandon(ledger.as_kept(play))
            ledger.refund(play)
            statuses += characters.new_statuses(ledger.sheets[key] for key in ledger.new_statuses)
            stamp = _record(campaign, context, "abandon", [play], words, About(_ids(play, play.places)))
    nothing = {"outcome": "stopped", "abandoned": True, "fatigue": 0, "damage": 0}
    return Answer(lambda: nothing, lambda _: words(own), stamp=stamp)


def resume_command(pause: int, context: Context) -> str:
    return command_line("resume", str(pause), *context.arguments)


def _luck_offers(play: Play, visibility: Visibility, context: Context) -> Iterator[Text]:
    for place in play.places:
        who = visibility.sheets.get(play.cast[place].member)
        if who and luck.is_offered(play, visibility, place):
            command = command_line("resume", who.name, "--use-luck", *context.arguments)
            yield Phrase("luck.offer_command", name=who.name, command=command)


def _remarks(play: Play, sheets: Sheets, context: Context) -> Iterator[Text]:
    for place, (who, *_) in play.result.characters.items():
        if not (key := play.cast[place].member):
            continue
        if key not in sheets:
            yield Phrase("pause.member_gone", name=who.name)
        elif has_another_load(play.scene.cast[place], who) and has_another_load(sheets[key], who):
            burden = (
                ["--encumbrance", str(who.encumbrance)]
                if who.load is None
                else ["--load", WEIGHT.write(who.load)]
            )
            command = command_line("party", "set", sheets[key].name, *burden, *context.arguments)
            yield Phrase("pause.load_not_kept", command=command)
