from datetime import datetime

import pytest

from potion_server.learning.attempts import ROUNDS_AT_ONCE
from potion_server.web import report_routes
from tests.reports.stored import brewed, erred, listed_room, store_round


def at(text):
    return int(datetime.fromisoformat(f"{text}Z").timestamp() * 1000)


@pytest.fixture
async def room(server):
    """Mia's points tell which rounds a report covers: 2, 4, 8 and 16."""
    room = await listed_room(server, "Mia", "Bo")
    await store_round(room, [brewed(1, 1, 1, took_ms=9000)], 1, started_at=at("2026-09-01T23:30"))
    await store_round(room, [erred(2, 5, 1, 1)], 1, table=2, started_at=at("2026-09-01T23:30:01"))
    await store_round(room, [brewed(1, 2, 2, took_ms=5000)], 1, started_at=at("2026-09-01T23:40"))
    await store_round(room, [brewed(1, 4, 4, took_ms=4000)], 3, started_at=at("2026-09-03T09:00"))
    await store_round(room, [brewed(1, 8, 8, took_ms=1000)], 3, table=2, started_at=at("2026-09-03T09:05"))
    return room


async def test_tables_started_together_are_one_round(room):
    report = await room.api("GET", "/report.json")
    rounds = [(each["lesson"], each["number"], each["tables"]) for each in report["rounds"]]
    assert rounds == [(1, 1, [1, 2]), (1, 2, [1]), (3, 1, [1]), (3, 2, [2])]
    assert report["lessons"] == [
        {"id": 1, "started_at": at("2026-09-01T23:30")},
        {"id": 3, "started_at": at("2026-09-03T09:00")},
    ]
    first = await room.api("GET", f"/report.json?round={report['rounds'][0]['id']}")
    assert [player["attempts"] for player in first["players"]] == [1, 1]
    assert [each["covered"] for each in first["rounds"]] == [True, False, False, False]


async def test_a_query_chooses_the_rounds(room):
    expected = {
        "": 30,
        "lesson=all": 30,
        "lesson=1": 6,
        "lesson=latest": 24,
        "round=latest": 16,
        "last=1": 24,
        "last=5": 30,
        "from=2026-09-01&to=2026-09-01&tz=UTC": 6,
        "from=2026-09-01&to=2026-09-01&tz=Europe/Moscow": 0,
        "from=2026-09-02&to=2026-09-02&tz=Europe/Moscow": 6,
        "from=2026-09-02&tz=America/New_York": 24,
        "to=2026-09-02&tz=UTC": 6,
        "from=0001-01-01&to=9999-12-31": 30,
    }
    reports = {query: await room.api("GET", f"/report.json?{query}") for query in expected}
    assert {query: report["players"][0]["points"] for query, report in reports.items()} == expected


async def test_a_child_is_followed_over_lessons(room):
    mia, bo = (await room.api("GET", "/report.json"))["players"]
    assert [(each["lesson"], each["median_ms"]) for each in mia["lessons"]] == [(1, 7000), (3, 2500)]
    assert mia["median_ms"] == 4500
    assert [each["lesson"] for each in bo["lessons"]] == [1]


async def test_a_bad_query_is_refused_with_its_cause(room):
    expected = {
        "round=999": (404, "no_such_round"),
        "lesson=2": (404, "no_such_lesson"),
        "last=0": (400, "report_bad_last"),
        "last=2&lesson=1": (400, "report_two_scopes"),
        "lesson=": (400, "report_bad_id"),
        "lesson=-1": (400, "report_bad_id"),
        f"round={'9' * 5000}": (400, "report_bad_id"),
        "from=1.9.2026": (400, "report_bad_date"),
        "to=2026-02-30": (400, "report_bad_date"),
        "from=2026-09-02&to=2026-09-01": (400, "report_dates_reversed"),
        "lesson=1&from=2026-09-01": (400, "report_two_scopes"),
        "tz=Mars/Olympus": (400, "report_bad_zone"),
        "tz=Europe": (400, "report_bad_zone"),
        "tz=..": (400, "report_bad_zone"),
        "tz=": (400, "report_bad_zone"),
        "leson=1": (400, "report_parameter"),
    }
    for form in ("json", "csv"):
        assert {query: await room.refusal("GET", f"/report.{form}?{query}") for query in expected} == expected


async def test_only_the_teacher_gets_results(server, room):
    for method, path in (("GET", "/report.json"), ("GET", "/report.xlsx"), ("POST", "/practise")):
        assert (await server.stranger.request(method, room.path + path)).status_code == 401
    assert (await server.http.get("/api/rooms/000000/report.json")).status_code == 404


async def test_a_class_that_has_not_played_has_an_empty_report(server, room):
    other = await listed_room(server, "Zoe")
    for query in ("", "?lesson=latest", "?round=latest"):
        report = await other.api("GET", f"/report.json{query}")
        assert [(p["name"], p["attempts"], p["median_ms"]) for p in report["players"]] == [("Zoe", 0, None)]
        assert report["findings"] == report["rounds"] == []


async def test_a_removed_child_is_listed_only_with_results(room):
    await room.api("PATCH", "/players/2", {"removed": True})
    for lesson, names in ((1, ["Mia", "Bo"]), (3, ["Mia"])):
        report = await room.api("GET", f"/report.json?lesson={lesson}")
        assert [player["name"] for player in report["players"]] == names


async def test_every_piece_of_a_long_history_is_counted(server):
    room, rounds = await listed_room(server, "Mia"), 2 * ROUNDS_AT_ONCE + 1
    for _ in range(rounds):
        await store_round(room, [brewed(1, 3, 4)])
    (mia,) = (await room.api("GET", "/report.json"))["players"]
    equation = {"terms": [3, 4], "sign": "+", "result": 7}
    assert mia["bonds"] == [{"number": 7, "cards": [3, 4], "times": rounds, "equation": equation}]


async def test_a_large_report_is_the_same_packed_or_not(server, room, monkeypatch):
    usual = await room.api("GET", "/report.json")
    monkeypatch.setattr(report_routes, "LARGE_BYTES", 0)
    for accepted, packed in (("gzip", "gzip"), ("identity", None)):
        answer = await server.http.get(f"{room.path}/report.json", headers={"accept-encoding": accepted})
        assert (answer.headers.get("content-encoding"), answer.json()) == (packed, usual)
