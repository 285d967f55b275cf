"""Whether a child should have a task now, and the message that shows it."""

from typing import NamedTuple

from potion_engine.corks import cork_in_hand
from potion_engine.desk import Desk, Purpose, SetTask
from potion_server.protocol.to_tablet import TaskView
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.table.snapshot import Snapshot
from potion_server.table.views import mistake_view, potion_view


class Duty(NamedTuple):
    has_tasks: bool = False  # whether the settings ever give any; if not, the tablet hears nothing of them
    purpose: Purpose | None = None
    paused: bool = False
    corks: int = 0
    finale: bool = False


def duty_of(child: Player, roster: Roster, table: Snapshot, in_the_corner: bool) -> Duty:
    state, warms_up = table.state, roster.has_warm_up or in_the_corner
    has_tasks = warms_up or roster.settings.even
    if state and table.round_id and table.in_play:
        cork = cork_in_hand(state, child.id)
        if cork is None:
            return Duty(has_tasks or state.rules.even)
        purpose = Purpose("cork", roster.lesson, child.step, (table.round_id, cork), child.calm)
        return Duty(True, purpose, table.phase == "paused", state.players[child.id].corks)
    if roster.routine and roster.routine.stage == "finale" and not in_the_corner:
        return Duty(True, finale=True)
    if warms_up:
        return Duty(True, Purpose("warm_up", roster.lesson, child.step, calm=child.calm), roster.paused)
    return Duty(has_tasks)


def task_view(
    in_hand: SetTask | None, duty: Duty, desk: Desk, lesson: int, cauldron: int, sums: int
) -> TaskView:
    view = TaskView(paused=duty.paused, corks=duty.corks, finale=duty.finale, cauldron=cauldron, sums=sums)
    view.done, view.own_sums = desk.done_in(lesson), desk.sums_in(lesson)
    if in_hand:
        potion = in_hand.task.potion
        view.n, view.why, view.glow = in_hand.n, in_hand.purpose.why, in_hand.glow
        view.potion, view.cards = potion_view(potion), in_hand.task.cards
        view.mistake = in_hand.fault and mistake_view(in_hand.fault, potion.number, potion, in_hand.tapped)
    return view
