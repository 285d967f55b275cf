"""A class lasts from lesson to lesson. Each begins with every seat free for its own child to take."""

from dataclasses import replace

from potion_server.room.roster import Roster

NEW_LESSON_AFTER_MS = 2 * 60 * 60 * 1000


def is_lesson_over(roster: Roster, unix_ms: int) -> bool:
    return unix_ms - roster.active_at > NEW_LESSON_AFTER_MS


def next_lesson(roster: Roster) -> Roster:
    """A round that was left unfinished keeps its table, for the teacher to resume or end."""
    risen = (
        replace(player, table=None, partner=None, beside=None, same_tablet=False)
        for player in roster.players.values()
        if not roster.is_in_play(player.seated_at)
    )
    cleared = roster.with_players(*risen).back_in_lobby(roster.tables)
    return replace(cleared, lesson=roster.lesson + 1, hand_seated=False)
