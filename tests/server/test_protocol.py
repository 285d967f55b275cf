"""The typed messages, and what is made from them."""

from typing import Literal

import msgspec
from msgspec import Struct, inspect

from potion_server.protocol import browser_types
from potion_server.protocol.table_view import TablePlayer, TableView
from potion_server.table.host import Host


def test_the_pages_types_are_made_from_todays_messages():
    stale = f"run `python -m {browser_types.__name__}`"
    assert browser_types.FILE.read_text(encoding="utf-8") == browser_types.source(), stale


def test_a_message_is_written_with_its_tag_its_parts_and_what_it_may_omit():
    class Bubble(Struct):
        sizes: tuple[int | None, ...]

    class Fizz(Struct, tag="fizz", omit_defaults=True):
        bubbles: dict[str, Bubble]
        mood: Literal["calm"] | None = None

    written = {}
    assert browser_types._type_of(inspect.type_info(list[Fizz]), written) == "Fizz[]"
    assert written == {
        Bubble: "{sizes: (number | null)[]}",
        Fizz: '{type: "fizz", bubbles: Record<string, Bubble>, mood?: "calm" | null}',
    }


async def test_a_field_that_tablets_gain_stays_off_the_wall(server, monkeypatch):
    class PlayerWithMore(TablePlayer):
        step: str = "private"

    class ViewWithMore(TableView, tag="table", kw_only=True):
        hint: str = "private"

    def view_with_more(host, view=Host.view):
        fields = msgspec.structs.asdict(view(host))
        fields["players"] = [PlayerWithMore(*msgspec.structs.astuple(each)) for each in fields["players"]]
        return ViewWithMore(**fields)

    monkeypatch.setattr(Host, "view", view_with_more)
    room = await server.room()
    mia = await room.tablet()
    assert (mia.view["hint"], mia.me()["step"]) == ("private", "private")
    (wall,) = (await room.live(socket="projector"))["tables"]
    assert mia.view.keys() - wall.keys() == {"hint", "even", "next_round", "recipes", "unmute_in_ms"}
    assert mia.me().keys() - wall["players"][0].keys() == {"step", "muted", "corks", "score", "rank"}


async def test_a_tablet_is_sent_each_equation_and_how_far_off_a_wrong_one_was(server):
    room = await server.staged_room("7/2 8/2 9/3", "4 3 5 2")
    mia, bo, lev = await room.tablets(3)
    await room.start(mia, bo, lev, cards=4)
    await bo.shout(8, "5 2")
    await lev.shout(9, "5 4")
    wrong_sum, wrong_count = bo.you["mistake"], lev.you["mistake"]
    assert (wrong_sum["equation"], wrong_sum["off_by"]) == ({"terms": [5, 2], "sign": "+", "result": 7}, -1)
    assert (wrong_count["reason"], wrong_count["equation"], wrong_count["off_by"]) == ("count", None, None)

    await mia.shout(7, "4 3")
    as_tapped = {"terms": [4, 3], "sign": "+", "result": 7}
    assert [mia.view["brews"][0]["equation"], mia.you["found"][0]["equation"]] == [as_tapped, as_tapped]


async def test_each_late_claim_has_its_equation_by_the_time_of_its_verdict(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 2 8")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=4)
    seen = bo.view
    await mia.shout(7, "4 3")
    for cards, terms in (("3 4", [3, 4]), ("5 2", [5, 2])):
        assert await bo.shout(7, cards, seen) == "late"
        assert (bo.you["last_late"]["terms"], bo.you["late"]) == (terms, 1)
