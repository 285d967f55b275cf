import logging

import pytest

from potion_server.sheets.deck_reading import read_deck
from potion_server.sheets.deck_writing import level_deck
from potion_server.sheets.reader import MAX_FILE_BYTES
from tests.sheets.files import xlsx

DECK_FILE = b"kind,number,count,colour\npotion,9,2,orange\npotion,20,3\ncard,5,,red\ncard,4\n"


async def test_a_class_list_gives_its_names_and_leaves_no_trace(server, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    file = b"First name,Password\nUmberto,acorn-77\n"
    response = await server.http.post("/api/rosters/read", content=file)
    assert response.json() == {"names": ["Umberto"]}
    kept = caplog.text.encode() + b"".join(path.read_bytes() for path in (tmp_path / "data").iterdir())
    assert b"Umberto" not in kept
    assert b"acorn-77" not in kept


async def test_a_workbook_can_be_uploaded(server):
    response = await server.http.post("/api/rosters/read", content=xlsx(["Имя"], ["Глеб"]))
    assert response.json() == {"names": ["Глеб"]}


async def test_a_deck_that_was_read_can_be_played_and_downloaded(server):
    read = (await server.http.post("/api/decks/read", content=DECK_FILE)).json()
    assert read["deck"]["cards"] == [{"value": 5, "colour": "red"}, {"value": 4}]
    assert read["has_colours"] is False
    assert read["unbrewable"] == [{"number": 20, "count": 3}]
    assert read["playability"] == {"brewed_share": 0.5, "most_cards_open": 2}
    assert read["summary"][0] == "The deck has 2 potions and 2 cards."

    room = await server.room(deck=read["deck"])
    tablet = await room.tablet()
    await room.start(tablet, cards=2)
    for extension in ("csv", "xlsx"):
        download = await server.http.get(f"{room.path}/deck.{extension}")
        assert read_deck(download.content).deck == read_deck(DECK_FILE).deck


async def test_a_level_downloads_in_the_language_asked_for(server):
    download = await server.http.get("/api/levels/to-5/deck.csv?language=ru")
    assert download.headers["content-disposition"] == 'attachment; filename="deck-to-5.csv"'
    assert download.content.decode("utf-8-sig").startswith("вид;число;карт;")
    assert read_deck(download.content).deck == level_deck("to-5")


async def test_a_room_without_a_deck_gives_its_level(server):
    room = await server.room(level="make-10")
    assert read_deck((await server.http.get(f"{room.path}/deck.xlsx")).content).deck == level_deck("make-10")


@pytest.mark.parametrize("path", ["/api/decks/read", "/api/rosters/read"])
async def test_bad_uploads_are_refused_in_the_browsers_language(server, path):
    for upload, status, cause in [
        ({"content": b"%PDF-1.4"}, 400, "Это файл PDF"),
        ({"content": b""}, 400, "Файл пуст"),
        ({"content": b"a" * (MAX_FILE_BYTES + 1)}, 413, "2 МБ"),
        ({"files": {"file": DECK_FILE}}, 415, "а не форму"),
    ]:
        response = await server.http.post(path, headers={"accept-language": "ru"}, **upload)
        assert response.status_code == status
        assert cause in response.json()["message"]


async def test_what_does_not_exist_is_refused(server):
    for path, status in [
        ("/api/levels/to-99/deck.csv", 404),
        ("/api/levels/to-5/deck.pdf", 404),
        ("/api/rooms/000000/pictures.html", 404),
        ("/api/levels/to-5/deck.html?paper=a9", 400),
    ]:
        assert (await server.http.get(path)).status_code == status


async def test_the_pictures_are_those_of_the_children_with_names_as_text(server):
    room = await server.room("<i>2C</i>")
    assert "no children yet" in (await server.http.get(f"{room.path}/pictures.html")).text
    await room.api("POST", "/roster", {"names": ["<b>Uma</b>", "Teo"]})
    await room.api("POST", "/teacher-seat")
    players = {player["name"]: player for player in (await room.api("GET"))["players"]}
    await room.api("PATCH", f"/players/{players['Teo']['id']}", {"removed": True})

    page = (await server.http.get(f"{room.path}/pictures.html")).text
    assert page.count("animals.svg#") == 1
    assert f'animals.svg#{players["<b>Uma</b>"]["picture"]}"' in page
    assert "&lt;b&gt;Uma" in page
    assert "<i>" not in page
    assert f"/join/{room.code}" in page
