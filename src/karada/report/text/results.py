"""The one way in which a rolled scene is worded."""

from collections.abc import Iterable, Iterator

from karada.report.account import Account
from karada.report.text import characters, explain, gist, rolled
from karada.report.text.blocks import Block, Headline, Line
from karada.scenes.result import Try
from karada.scenes.scene import Scene
from karada.words.phrase import Text


def labelled(scene: Scene, block: Block) -> Block:
    """A saved feat, route or chase keeps its name in its headline."""
    if scene.label and isinstance(block, Headline):
        return Headline(explain.named(scene.label, block.text), block.tone)
    return block


def _reasons(tries: Iterable[Try]) -> Iterator[tuple[str, Text]]:
    """By step, and only for the legs that play came to."""
    for one in tries:
        yield from gist.reasons(one.result.attempt, [n + 1 for n in one.turn.steps[: len(one.result.laps)]])


def blocks(account: Account, most_rows: int | None) -> list[Block]:
    """The first is its headline."""
    scene, short = account.whole, list[Block]()
    tries = [each for each in scene.begun if not each.is_a_landing]
    found = _reasons(tries) if scene.scene.is_written else None
    troubles = list(gist.troubles((each.result.attempt for each in tries), found)) if tries else []
    news: list[Line] = list(characters.new_statuses(account.new_statuses))
    if verdict := scene.verdict:
        from karada.report.text import chase  # only a chase should wait for this to load

        whole = list(chase.result(account, verdict, most_rows))
        short += whole[1 : 1 + len(scene.tries)]
    elif scene.scene.is_written:
        from karada.report.text import cast_result, hindrances

        whole = list(cast_result.blocks(account, most_rows))
        short += [*gist.first_table(whole), *cast_result.clock(scene), *cast_result.failures(account)]
        news += hindrances.of_the_down(account)
    elif sum(not each.is_a_landing for each in scene.tries) > 1:
        whole = list(rolled.party(account, most_rows))
        short += [*gist.first_table(whole), *rolled.passengers(account)]
    else:
        whole = list(rolled.single(account, most_rows))
        short += [*rolled.passengers(account), *gist.deciding_rolls(scene.tries[0].result)]
    whole[0] = labelled(scene.scene, whole[0])
    vital = [*news, *troubles, *rolled.changed(account, scene.places), *gist.waiting(account)]
    return gist.answer_first([whole[0], *news, *whole[1:]], len(scene.places), short, vital)
