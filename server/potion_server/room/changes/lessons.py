"""A class lasts from lesson to lesson. Each begins unlocked, with every seat free for its child to take."""

from dataclasses import replace

from potion_server.room.roster import Roster

_HOUR_MS = 60 * 60 * 1000
NEW_LESSON_AFTER_MS = 2 * _HOUR_MS
# Tablets that are still connected may only be waiting through lunch, but not through a night.
NEW_LESSON_ANYHOW_AFTER_MS = 6 * _HOUR_MS


def is_lesson_over(roster: Roster, unix_ms: int, has_tablets: bool) -> bool:
    return unix_ms - roster.active_at > (NEW_LESSON_ANYHOW_AFTER_MS if has_tablets else NEW_LESSON_AFTER_MS)


def next_lesson(roster: Roster, next_round: int) -> Roster:
    """A round that was left unfinished keeps its table, for the teacher to resume or end.

    `next_round` is below the id of any round that is yet to start.
    """
    risen = (
        replace(player.risen(), partner=None, beside=player.beside if player.same_tablet else None)
        for player in roster.players.values()
        if not roster.is_in_play(player.seated_at)
    )
    roster = roster.with_players(*risen)
    roster = roster.with_players(
        *(replace(p, placed=False, provisional=False) for p in roster.players.values())
    )
    return replace(
        roster.back_in_lobby(roster.tables),
        lesson=roster.lesson + 1,
        locked=False,
        routine=None,
        paused=False,
        counted_from=roster.counted_from if roster.in_play else next_round,
    )
