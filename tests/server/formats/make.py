"""Saves a small lesson in today's stored format: `python -m tests.server.formats.make`.

Run it once for each new migration, and commit the file. Those of earlier formats are never made again.
"""

import asyncio
import tempfile
from pathlib import Path

from harness.decks import deck
from harness.tablet import right_shout
from potion_server.storage.backups import back_up
from potion_server.storage.database import FILE_NAME
from potion_server.storage.migrating import known_formats
from tests.support.clock import MovableClock
from tests.support.server import running_server


async def play_a_lesson(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 4", name="Совы", game="slow")
    await room.api("POST", "/roster", {"names": ["Mia", "Лев", "Bo"]})
    mia, lev = await room.tablet(picture="fox"), await room.tablet(picture="panda")
    await room.start(mia, lev)
    for card in (1, 2):
        await mia.move("flip", card=card)
    await mia.move("pass")
    server.clock.advance(2000)
    await lev.until(lambda view: view["turn"] == lev.player)
    for card in (1, 2):
        await lev.move("flip", card=card)
    await lev.move("brew", number=7)
    await room.do("end")

    await room.api("PATCH", body={"settings": {"game": "fast", "deck": deck("7/2 9/2", "4 3 5 5 4")}})
    await room.api("PUT", "/tables/1", {"claim": "shout"})
    await room.start(mia, lev, cards=4)
    seen = lev.view
    await mia.shout(7, "4 3", id="won")
    await lev.shout(7, "4 3", seen)
    await lev.shout(9, "5 5")
    await server.api("POST", "/api/keys", {"name": "marks"})


async def stop_in_the_routine(server):
    """From format 0004, a second class: Ada is pinned, and has tried her cork wrongly."""
    room = await server.room("Ежи")
    ada, teo = await room.tablet(name="Ada", picture="fox"), await room.tablet(name="Teo", picture="owl")
    await room.api("PATCH", f"/players/{ada.player}", {"step": "doubles-and-twos"})
    await room.api("PUT", "/routine", {"stage": "warm_up"})
    await ada.answer(id="first")
    await ada.answer()
    await teo.answer(right=False)
    await teo.answer()
    await room.api("PUT", "/routine", {"stage": "race"})
    while not (shout := right_shout(await ada.fresh())):
        await room.deal()
    await ada.move("shout", **shout)
    await ada.until_task(lambda task: task["why"] == "cork")
    assert await ada.answer(right=False) == "wrong sum"
    await room.do("pause")


async def move_up_a_year(server):
    """From format 0005, a third class, now archived, and its next year: Uma wears her first present."""
    room = await server.room("Клёны", warm_up=True)
    uma = await room.tablet(name="Uma", picture="fox")
    for _ in range(5):
        await uma.answer()
    await uma.send("book")
    await uma.send("unwrap")
    await uma.until(lambda view: view["players"][0]["wears"])
    await room.api("POST", "/move-up", {"name": "Дубы"})


async def share_a_screen(server):
    """From format 0006, a fourth class: Lina has settings of her own, and shares a screen with Max."""
    room = await server.room("Лисы")
    lina = await room.tablet(name="Lina", picture="fox")
    await room.tablet(name="Max", picture="owl", beside=lina.player)
    await room.api("PATCH", f"/players/{lina.player}", {"language": "ru", "faces": "dots", "calm": True})


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with running_server(Path(folder), MovableClock()) as server:
            await play_a_lesson(server)
            await stop_in_the_routine(server)
            await move_up_a_year(server)
            await share_a_screen(server)
            back_up(Path(folder) / FILE_NAME, Path(__file__).with_name(f"{known_formats()[-1]}.sqlite3"))


if __name__ == "__main__":
    asyncio.run(main())
