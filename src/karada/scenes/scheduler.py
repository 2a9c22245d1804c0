"""Plays a scene: it begins each try when its turn comes, and knows whose roll is next."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from karada.engine.dice import Dice
from karada.engine.outcomes import Outcome
from karada.engine.sources import Scripted, Source, Stop, Throw, TooManyRolls
from karada.scenes.live_attempt import LiveAttempt
from karada.scenes.moves import Change, Ending, Move, Restart, SheetChange, Total
from karada.scenes.phases import phases_of
from karada.scenes.result import SceneResult, Try
from karada.scenes.scene import Places, Scene
from karada.scenes.standing import PARTY, Effect
from karada.scenes.turns import Landing, Seen, Turn
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError

if TYPE_CHECKING:
    from karada.scenes.chase import Pursuit
    from karada.scenes.race import Race

# Whether the dice of these players, for this roll, are ours to throw.
MayThrow = Callable[[Places, Dice], bool]
_NEVER = 10**18  # unlike the solver's, these clocks run on past the deadline, to tell by how much


class _Noted(Source):
    """Another source's throws for one try, each noted as a move, for as long as `may_throw` allows."""

    def __init__(self, source: Source, places: Places, may_throw: Callable[[Dice], bool]) -> None:
        self.events_left = source.events_left
        self.moves: list[Total] = []
        self.was_stopped = False
        self._source, self._place, self._may_throw = source, places[0], may_throw

    def throw(self, roll: Dice) -> Throw:
        if not self._may_throw(roll):
            raise Stop(roll)
        self.was_stopped = True
        throw = self._source.throw(roll)
        self.was_stopped = False
        self.moves.append(Total(self._place, *throw))
        return throw


def _race(pursuit: "Pursuit") -> "Race":
    from karada.scenes.race import Race  # only a chase should wait for this to load

    return Race(pursuit)


class Running(NamedTuple):
    """A turn that has begun, with what it saw then."""

    number: int  # in its phase
    turn: Turn
    seen: Seen
    places: Places
    live: LiveAttempt


class Scheduler:
    """A turn begins once those before it are over for everyone in it, so several tries can wait at once."""

    def __init__(self, scene: Scene, restarts: Sequence[Restart] = ()) -> None:
        self.scene = scene
        self.moves: list[Move] = list(restarts)
        self.race = _race(scene.pursuit) if scene.pursuit else None
        self.standings = list(scene.at_the_start)
        self.phases = phases_of(scene)
        self.phase = -1
        self.unfinished: dict[int, Turn] = {}  # of this phase
        self.running: dict[int, Running] = {}  # by the place of each of its players
        self._played: dict[tuple[int, int], Running] = {}  # by phase and turn
        self._queues: dict[int, deque[int]] = {}  # each place's unfinished turns
        self._ready: set[int] = set()
        self._restarts = {each.place: each for each in restarts}
        self._begin_those_due()
        if self.race:
            self.race.start([each.live for each in self._played.values()])

    def make(self, move: Move, go_on: bool = True) -> None:
        """Without `go_on`, a change is made but nothing is played after it, as for its odds."""
        running = self.running.get(move.place)
        if isinstance(move, Total | Change) and not (running and self._waits(running)):
            raise KaradaError("pause.is_over")
        moved = [running.live] if running else []
        if self.race and not isinstance(move, Total):
            moved = self.race.reopen()
        if running and isinstance(move, Change):
            leg = running.live.roller.start.leg
            for each in moved:  # in a chase, a modifier is everyone's
                each.amend(move if each is running.live else Change(modifier=move.modifier), leg)
            self._affect(dict.fromkeys(running.places, _changing(move)))
        if isinstance(move, SheetChange):
            self._affect(
                {move.place: _changing(move.change)._replace(fatigue=move.fatigue, damage=move.damage)}
            )
        if running and isinstance(move, SheetChange | Ending) and running.live in moved:
            running.live.undergo(move, running.places.index(move.place))
        if running and isinstance(move, Total) and move.luck:
            running.live.spend_luck(move.luck)
        self.moves.append(move)
        if go_on:
            self._play(
                running, moved, Scripted([(move.total, move.faces)] if isinstance(move, Total) else ())
            )

    def roll(self, source: Source, among: Collection[int], may_throw: MayThrow | None = None) -> set[int]:
        """Until no roll `among` these places is left. Gives those of the parts that the source stopped."""
        stopped: set[int] = set()
        for part in self.scene.parts:
            others: set[Places] = set()  # whose roll is not ours to throw
            while part[0] in among and (
                ours := [each for each in self.waiting(part) if each.places not in others]
            ):
                try:
                    noted = self._roll_for(ours[0], source, may_throw)
                except TooManyRolls as refusal:
                    refusal.members = part[0]
                    raise
                if noted.was_stopped:
                    stopped.update(part)
                    break
                if not noted.moves:
                    others.add(ours[0].places)
        return stopped

    def _roll_for(self, running: Running, source: Source, may_throw: MayThrow | None) -> _Noted:
        def allows(roll: Dice) -> bool:
            if self.race and noted.moves:  # another runner's roll may come first
                return False
            return may_throw is None or may_throw(running.places, roll)

        noted = _Noted(source, running.places, allows)
        self._play(running, [running.live], noted)
        source.events_left = noted.events_left
        self.moves += noted.moves
        if self.race:
            self.race.check_length(len(self.moves))
        return noted

    def waiting(self, part: Places) -> list[Running]:
        """In the order of their turns."""
        found = {
            each.number: each for place in part if (each := self.running.get(place)) and self._waits(each)
        }
        return [found[number] for number in sorted(found)]

    def _waits(self, running: Running) -> bool:
        return running.live is self.race.next_to_roll if self.race else bool(running.live.roller.waiting)

    def _play(self, running: Running | None, moved: Sequence[LiveAttempt], source: Source) -> None:
        for live in moved:
            live.play(source)
        if self.race:
            self.race.look_for_catches(moved)
        elif running:
            self._settle(running)
            self._begin_those_due()

    def _begin_those_due(self) -> None:
        while self._ready or (not self.unfinished and self.phase < len(self.phases)):
            if self._ready:
                self._begin(self._ready.pop())
            else:
                self._next_phase()

    def _next_phase(self) -> None:
        if self.phase >= 0:
            ended = self.phases[self.phase]
            self.standings = [
                ended.end(place, self.standings[place]) for place in (*self.scene.everyone, PARTY)
            ]
        self.phase += 1
        if self.phase == len(self.phases):
            return
        phase, (*cast, party) = self.phases[self.phase], self.standings
        party = party._replace(clock=party.clock + max(now.clock for now in cast))
        self.standings = [phase.begin(place, now._replace(clock=0), party) for place, now in enumerate(cast)]
        self.standings.append(phase.begin(PARTY, party, party))
        self.unfinished, self._queues = dict(enumerate(phase.turns)), defaultdict(deque)
        for number, turn in self.unfinished.items():
            for place in turn.people:
                self._queues[place].append(number)
        self._ready = set(filter(self._is_ready, self.unfinished))

    def _is_ready(self, number: int) -> bool:
        return all(self._queues[place][0] == number for place in self.unfinished[number].people)

    def _begin(self, number: int) -> None:
        turn = self.unfinished[number]
        if turn.playing(turn.seen(self.standings)):
            running = self._played[self.phase, number] = self.supposed(number, regardless=False)
            self.running |= dict.fromkeys(running.places, running)
            running.live.play(Scripted())
            if not self.race:  # a runner who has stopped may yet go on, after a change
                self._settle(running)
            return
        if not (self.scene.is_written or isinstance(turn, Landing)):  # each player is owed a word
            running = self._played[self.phase, number] = self.supposed(number)
            unable = Outcome.EXHAUSTED if self.standings[turn.players[0]].drowned else Outcome.COLLAPSED
            running.live.roller.halt(unable if self.standings[PARTY].pending else Outcome.UNNEEDED)
        self._finish(number)

    def supposed(self, number: int, regardless: bool = True) -> Running:
        """An unfinished turn, were it to begin now."""
        turn = self.unfinished[number]
        seen = turn.seen(self.standings, regardless)
        places = turn.playing(seen)
        begin = self.race.runner if self.race else LiveAttempt
        live = begin(turn.attempt(seen), self._restarts.get(places[0]))
        return Running(number, turn, seen, places, live)

    def _settle(self, running: Running) -> None:
        if running.live.roller.outcome:
            self._affect(running.turn.effects(running.seen, running.live.ending()))
            for place in running.places:
                del self.running[place]
            self._finish(running.number)

    def _affect(self, effects: Mapping[int, Effect]) -> None:
        for place, effect in effects.items():
            self.standings[place] = effect.on(self.standings[place], self.scene.bodies[place], _NEVER)

    def _finish(self, number: int) -> None:
        queues = [self._queues[place] for place in self.unfinished.pop(number).people]
        for queue in queues:
            queue.popleft()
        self._ready.update(queue[0] for queue in queues if queue and self._is_ready(queue[0]))

    def still_to_play(self, part: Places) -> list[Running]:
        """For a question about one way: the tries that wait, and those whose turn has not come."""
        later = (
            self.supposed(number)
            for number, turn in self.unfinished.items()
            if (self.phase, number) not in self._played
            and turn.players[0] in part
            and not isinstance(turn, Landing)
        )
        return [*self.waiting(part), *later]

    def result(self, seed: int | None) -> SceneResult:
        played = dict(self._played)
        if not self.scene.is_written and self.scene.steps[0].for_all:
            played |= {(self.phase, each.number): each for each in self.still_to_play(self.scene.everyone)}
        begun = [played[key] for key in sorted(played)]
        dice = tuple([total for move in self.moves if type(move) is Total for total in move.totals])
        verdict = self.race.result(dice, seed) if self.race else None
        results = verdict.runners if verdict else [each.live.result(seed) for each in begun]
        tries = tuple(
            Try(each.places, result, each.turn) for each, result in zip(begun, results, strict=True)
        )
        step = self.phases[self.phase].step if self.phase < len(self.phases) else None
        return SceneResult(
            self.scene, tries, dice, tuple(self.standings), self.scene.everyone, step, seed, verdict
        )


def _changing(change: Change) -> Effect:
    return Effect(burden=(change.load, change.encumbrance) if change.burden else None)
