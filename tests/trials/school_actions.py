"""All that a teacher or a child can do to a class, each chosen by lot, and what they then expect."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, suppress

from harness.client import Room
from harness.decks import deck
from harness.tablet import right_shout
from potion_server.protocol.pictures import PICTURES
from potion_server.table.orders import CatchUp
from tests.support.clock import MovableClock
from tests.support.server import running_server

HOUR_MS = 3_600_000
DECK = deck("2/2 " * 8, "1 " * 40)


class Refused(Exception):
    pass


def stage_of(live):
    return live["routine"] and live["routine"]["stage"]


class School(AsyncExitStack):
    """One class on a real server. Its people expect `device_of`, `level_of`, `brewed`, `pins` and `done`."""

    def __init__(self, folder, rng):
        super().__init__()
        self.rng, self.folder, self.clock = rng, folder, MovableClock()
        self.room = self.live = None
        self.tablets, self.device_of, self.level_of, self.brewed = {}, {}, {}, 0
        self.pins, self.done = {}, Counter()
        self.held_apart = set()  # took up a friend's tablet in the middle of a round

    async def open(self):
        await self.aclose()
        self.server = await self.enter_async_context(running_server(self.folder, self.clock))
        if self.room is None:
            size = self.rng.choice(["auto", 2, 3])
            self.room = await self.server.room(
                deck=DECK, deal_every_ms=None, table_size=size, children_start=True
            )
        self.room = Room(self.server, self.room.code)

    async def look(self):
        """The teacher's view, once every table has caught up."""
        room = await self.server.services.registry.find(self.room.code)
        await room.ask(lambda: asyncio.gather(*(host.order(CatchUp()) for host in room.hosts.values())))
        await room.tutor.catch_up()
        before, self.live = self.live, await self.room.live()
        if before and before["lesson"] != self.live["lesson"]:
            self.done.clear()
        # The routine's race is a start for all, whether the teacher or the clock began it.
        if before and (stage_of(before), stage_of(self.live)) == ("warm_up", "race"):
            self.brewed, self.held_apart = 0, set()
        return self.live

    @property
    def is_in_play(self):
        return any(table["view"]["phase"] in ("playing", "paused") for table in self.live["tables"])

    def any_child(self):
        return self.rng.choice([*(each["id"] for each in self.live["players"]), 999])

    def any_table(self):
        return self.rng.randint(1, self.live["tables"][-1]["table"] + 1)

    def any_picture(self):
        return self.rng.choice(PICTURES[:24])

    def any_tablet(self):
        here = [
            each["id"] for each in self.live["players"] if each["connected"] and each["id"] in self.tablets
        ]
        if not here:
            raise Refused
        return self.tablets[self.rng.choice(here)]

    def mates_of(self, child):
        return {child, *(id for id, device in self.device_of.items() if device == self.device_of.get(child))}

    def forget_levels(self, children):
        self.level_of = {id: level for id, level in self.level_of.items() if id not in children}

    async def teacher(self, method, path="", body=None):
        response = await self.server.http.request(method, self.room.path + path, json=body)
        assert response.status_code < 500, response.text
        if not response.is_success:
            raise Refused

    async def say(self, tablet, type, **fields):
        errors = len(tablet.of_type("error"))
        await tablet.send(type, **fields)
        # Messages are answered in order, so the complaint about this one comes last.
        await tablet.send("no such message")
        if (await tablet.next("error", errors))["error"] not in ("bad_message", "bad_token"):
            await tablet.next("error", errors + 1)
            raise Refused

    async def sit(self, **join):
        tablet = await self.room.connect()
        await tablet.send("join", protocol=1, **join)
        await tablet.wait(lambda: tablet.you or tablet.of_type("error") or tablet.of_type("waiting"))
        if tablet.of_type("waiting"):
            (request,) = (await self.look())["requests"]
            await self.teacher("POST", f"/requests/{request['id']}", {"approve": self.rng.random() < 0.5})
            await tablet.wait(lambda: tablet.you or tablet.of_type("error"))
        if not tablet.you:
            raise Refused
        self.tablets[tablet.player] = tablet
        return tablet.player


async def join(school):
    child = await school.sit(picture=school.any_picture())
    school.device_of[child] = object()


async def join_on_a_friends_tablet(school):
    friend = school.any_tablet().player
    child = await school.sit(picture=school.any_picture(), beside=friend)
    school.device_of[child] = school.device_of[friend] if child != friend else object()
    school.forget_levels(school.mates_of(child))
    if school.is_in_play:
        school.held_apart.add(child)


async def come_back(school):
    away = [each for each in school.live["players"] if not each["connected"] and each["id"] in school.tablets]
    for child in school.rng.sample(away, len(away) * 3 // 4):
        with suppress(Refused):
            await school.sit(token=school.tablets[child["id"]].token)


async def go_offline(school):
    tablet = school.any_tablet()
    await tablet.close()
    await school.room.live(
        lambda live: not any(p["connected"] for p in live["players"] if p["id"] == tablet.player)
    )


async def pair(school):
    picture = school.rng.choice([None, school.any_picture()])
    await school.say(school.any_tablet(), "pair", picture=picture)
    for child in school.live["players"]:
        if child["picture"] == picture:
            school.device_of[child["id"]] = object()


async def sit_beside(school):
    await school.say(school.any_tablet(), "beside", picture=school.any_picture())


async def not_me(school):
    tablet = school.any_tablet()
    await school.say(tablet, "leave")
    school.device_of[tablet.player] = object()


async def play_again(school):
    await school.say(school.any_tablet(), "again")


async def brew(school):
    tablet = school.any_tablet()
    table = (await tablet.fresh())["table"]
    await school.teacher("POST", "/commands", {"do": "deal", "table": table})
    with suppress(Refused):
        await school.teacher("POST", "/commands", {"do": "deal", "table": table})
    if shout := right_shout(await tablet.fresh()):
        school.brewed += await tablet.move("shout", **shout) == "brewed"


async def answer(school):
    working = [each["id"] for each in school.live["players"] if each["working"]]
    if not working:
        raise Refused
    tablet, right = school.tablets[school.rng.choice(working)], school.rng.random() < 0.8
    await tablet.fresh()
    assert await tablet.answer(right) == ("brewed" if right else "wrong sum"), "a task was marked wrongly"
    school.done[tablet.player] += right


async def pin(school):
    child, step = school.any_child(), school.rng.choice(["auto", "one-less", "tens", "no such step"])
    await school.teacher("PATCH", f"/players/{child}", {"step": step})
    school.pins[child] = None if step == "auto" else step


async def change_the_practice(school):
    ticks = {name: school.rng.random() < 0.7 for name in ("warm_up", "even")}
    deck_or_auto = school.rng.choice([{}, {"deck": DECK}, {"deck": None, "level": "auto"}])
    await school.teacher("PATCH", body={"settings": ticks | deck_or_auto})


async def move_the_routine(school):
    following = {"warm_up": "race", "race": "finale"}.get(stage_of(school.live), "warm_up")
    stage = school.rng.choice([*[following] * 6, "warm_up", "race", "finale", None])
    await school.teacher("PUT", "/routine", {"stage": stage})


async def pause_or_resume_all(school):
    await school.teacher("POST", "/commands", {"do": school.rng.choice(["pause", "resume", "resume"])})


async def start_all(school):
    await school.teacher("POST", "/commands", {"do": "start"})
    if not school.is_in_play:
        school.brewed, school.held_apart = 0, set()


async def end_all(school):
    await school.teacher("POST", "/commands", {"do": "end"})


async def command(school):
    do = school.rng.choice(["start", "pause", "resume", "resume", "end"])
    await school.teacher("POST", "/commands", {"do": do, "table": school.any_table()})


async def move(school):
    child, table = school.any_child(), school.any_table()
    await school.teacher("PATCH", f"/players/{child}", {"table": table})
    holder = next((each["id"] for each in school.live["players"] if each["partner"] == child), child)
    school.forget_levels(school.mates_of(holder))


async def remove_or_undo(school):
    child = school.any_child()
    await school.teacher("PATCH", f"/players/{child}", {"removed": school.rng.random() < 0.4})
    school.forget_levels({child})


async def erase(school):
    await school.teacher("DELETE", f"/players/{school.any_child()}")


async def send_to_another_class_and_back(school):
    child, other = school.any_child(), await school.server.room()
    await school.teacher("POST", f"/players/{child}/move", {"to": other.code})
    await other.api("POST", "/players/1/move", {"to": school.room.code})
    school.device_of[child] = object()
    school.forget_levels({child})


async def archive_and_undo(school):
    for archived in (True, False):
        await school.teacher("PATCH", body={"archived": archived})


async def restore_a_fresh_backup(school):
    backup = await school.server.http.get("/api/server/backup")
    await school.server.http.post("/api/server/restore", content=backup.content)


async def give_a_table_a_level(school):
    table, level = school.any_table(), school.rng.choice(["to-5", "make-10", None])
    await school.teacher("PUT", f"/tables/{table}", {"level": level} if level else {})
    at_it = {each["id"] for each in school.live["players"] if each["table"] == table and not each["removed"]}
    # An absent child's table may since have taken another number, but never this one from them.
    school.forget_levels(at_it | {id for id, (number, _) in school.level_of.items() if number == table})
    if level and len(school.live["tables"]) > 1:
        school.level_of |= {id: (table, level) for id in at_it if school.mates_of(id) == {id}}


async def resize_tables(school):
    size = school.rng.choice(["auto", 2, 3, None])
    await school.teacher("PATCH", body={"settings": {"table_size": size}})
    if size != school.live["settings"]["table_size"]:
        school.level_of = {}


async def reseat(school):
    await school.teacher("POST", "/seating", {"by": school.rng.choice(["shuffle", "alike"])})


async def lock_or_unlock(school):
    await school.teacher("PATCH", body={"locked": school.rng.random() < 0.3})


async def free_seats(school):
    await school.teacher("POST", "/release", {"player": school.rng.choice([None, school.any_child()])})


async def give_a_list(school):
    await school.teacher("POST", "/roster", {"names": school.rng.sample(["Mia", "Bo", "Lev", "Ada"], 2)})


async def new_lesson(school):
    await school.teacher("POST", "/lessons")
    school.brewed = 0


async def a_night_passes(school):
    school.clock.sleep(18 * HOUR_MS)
    await school.room.live(lambda live: live["lesson"] > school.live["lesson"])
    school.brewed *= school.is_in_play


async def minutes_pass(school):
    school.clock.advance(130_000)
    await school.room.live()  # by when the timers have rung


async def restart(school):
    await school.open()


BETWEEN_ROUNDS = {
    move: 6,
    give_a_table_a_level: 5,
    start_all: 4,
    pair: 3,
    reseat: 2,
    sit_beside: 1,
    play_again: 1,
}
IN_A_ROUND = {brew: 20, end_all: 10, command: 5}
AT_ANY_TIME = {
    **dict.fromkeys((join, join_on_a_friends_tablet, answer, move_the_routine), 4),
    **dict.fromkeys((change_the_practice, pause_or_resume_all), 2),
    **dict.fromkeys((remove_or_undo, new_lesson, restart), 2),
    **dict.fromkeys((go_offline, not_me, free_seats, minutes_pass, a_night_passes, pin), 1),
    **dict.fromkeys((erase, resize_tables, lock_or_unlock, give_a_list), 0.7),
    **dict.fromkeys((send_to_another_class_and_back, archive_and_undo, restore_a_fresh_backup), 0.7),
}


def next_action(school):
    """Anything may be tried, but most often what can be done now."""
    fitting, unfitting = (IN_A_ROUND, BETWEEN_ROUNDS) if school.is_in_play else (BETWEEN_ROUNDS, IN_A_ROUND)
    weights = {**AT_ANY_TIME, **fitting, **dict.fromkeys(unfitting, 0.5)}
    weights[come_back] = 3 if any(each["connected"] for each in school.live["players"]) else 100
    return school.rng.choices(list(weights), list(weights.values()))[0]
