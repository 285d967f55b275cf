"""Addresses that are nearly right, and those that are nothing."""

import pytest

from potion_server.web.slips import meant_path

AS_A_BROWSER = {"accept": "text/html"}


@pytest.mark.parametrize(
    ("meant", "slips"),
    [
        ("/", ["/join", "/join/", "/JOIN", "//", "/ "]),
        (
            "/join/012345",
            ["/012345", "/012345/", "/Join/012345", "/join/012345/", "/join/012 345", "/012-345"],
        ),
        ("/join/012345", ["/join012345", "/join 012345", "//join//012345.", "/０１２３４５", "/012\xa0345"]),
        ("/check", ["/Check", "/check/"]),
        ("/teacher", ["/Teacher", "/teacher/"]),
        ("/projector/012345", ["/Projector/012 345/"]),
        (
            None,
            ["/", "/join/012345", "/join/012345/door", "/teacher", "/API/rooms", "//example.test", "/joint"],
        ),
    ],
)
def test_a_slip_means_one_page(meant, slips):
    assert {slip: meant_path(slip) for slip in slips} == dict.fromkeys(slips, meant)


async def test_a_slip_leads_to_the_childs_page_alike_for_a_class_and_for_none(server):
    room = await server.room()
    childs_page = (await server.stranger.get("/")).text
    for code in (room.code, "000000"):
        slip = f"/{code[:3]}%20{code[3:]}/?language=ru"
        response = await server.stranger.get(slip, headers=AS_A_BROWSER, follow_redirects=True)
        assert [step.headers["location"] for step in response.history] == [f"/join/{code}?language=ru"]
        assert (response.status_code, response.text) == (200, childs_page)


async def test_an_unknown_address_offers_the_game_and_the_teachers_stay_closed(server):
    room = await server.room()
    for path in ("/game", "/join/a/b", "/teachers"):
        page = await server.stranger.get(path, headers=AS_A_BROWSER)
        assert (page.status_code, "teacher" in page.text, 'href="/"' in page.text) == (404, False, True), path
    for path in ("/Teacher/", f"/Projector/{room.code}", "/projector/000000/", f"{room.path}/", "/api/none"):
        assert (await server.stranger.get(path, follow_redirects=True)).status_code == 401, path
    assert (await server.stranger.post(f"/{room.code}")).json()["error"] == "not_found"
