from collections import defaultdict

from potion_engine import events as ev
from potion_server.learning.attempts import attempts_in
from potion_server.learning.ranking import ROUNDS_PER_CHILD, rank
from tests.reports.stored import brewed, erred, late, store_round, whole_round


def wins(child, times, took_ms, values=(3, 4), **recipe):
    return [brewed(child, *values, took_ms=took_ms, **recipe) for _ in range(times)]


def order(*rounds):
    return [child for (child,) in rank([attempts_in("fast", whole_round(events)) for events in rounds])]


async def tables(room):
    seated = defaultdict(set)
    for player in (await room.api("GET"))["players"]:
        seated[player["table"]].add(player["id"])
    return sorted(seated.values(), key=min)


def test_a_child_who_is_always_just_late_ranks_above_the_winner_of_a_slow_table():
    won = wins(1, 10, 2000)
    close_behind = [late(answer, 2, 2200) for answer in won]
    assert order(won + close_behind, wins(3, 10, 8000) + wins(4, 2, 9000)) == [1, 2, 3, 4]


def test_one_lucky_answer_does_not_make_a_child_quick():
    assert order(wins(1, 15, 3000) + wins(2, 1, 1000)) == [1, 2]


def test_of_two_equally_quick_children_the_accurate_one_ranks_higher():
    guesses = [erred(1, 7, 1, 1) for _ in range(5)]
    assert order(wins(1, 5, 3000) + guesses, wins(2, 5, 3000)) == [2, 1]


def test_an_easy_level_does_not_make_a_child_quick():
    assert order(wins(1, 10, 3000, (1, 2)), wins(2, 10, 3500, (5, 6, 7))) == [2, 1]


def test_a_given_number_makes_a_sum_easier_but_not_half_as_hard():
    assert order(wins(1, 10, 2000, (3,), given=4), wins(2, 10, 3000), wins(3, 10, 2700, (3,), given=4)) == [
        1,
        2,
        3,
    ]


def test_taking_away_is_judged_by_where_it_starts_and_is_harder_than_adding():
    assert order(wins(1, 10, 3000, (2, 15)), wins(2, 10, 3300, (17, 15), op="take")) == [2, 1]


def test_whole_tens_do_not_make_a_child_quick():
    assert order(wins(1, 10, 6000, (40, 50)), wins(2, 10, 3000, (4, 5))) == [2, 1]


def test_time_offline_is_not_held_against_a_child():
    away = [*wins(2, 4, 2000), ev.PresenceChanged(2, False), *wins(1, 20, 6000)]
    stayed = [*wins(3, 4, 2000), *wins(4, 20, 6000)]
    ranked = order(away, stayed)
    assert ranked[0] == 2
    assert ranked.index(3) > ranked.index(1)


def test_only_recent_rounds_count():
    long_ago = [wins(1, 20, 20_000) for _ in range(20)]
    lately = [wins(1, 3, 2000) for _ in range(ROUNDS_PER_CHILD)]
    assert order(*long_ago, *lately, wins(2, 10, 4000)) == [1, 2]


async def test_like_sits_with_like_across_tables(any_server):
    room = await any_server.room(table_size=2)
    await room.tablets(6)
    for table, (child, took_ms) in enumerate({1: 2000, 2: 9000, 4: 8000, 5: 2500}.items(), start=1):
        await store_round(room, wins(child, 8, took_ms), table=table)
    await room.api("POST", "/seating", {"by": "alike"})
    # 3 and 6 have no results, which puts them in the middle.
    assert await tables(room) == [{1, 5}, {2, 4}, {3, 6}]


async def test_shuffling_makes_new_even_tables(server):
    room = await server.room(table_size=3)
    await room.tablets(9)
    before = await tables(room)
    await room.api("POST", "/seating", {"by": "shuffle"})
    after = await tables(room)
    assert (after != before, [len(table) for table in after]) == (True, [3, 3, 3])


async def test_seats_change_only_between_rounds_and_in_known_ways(server):
    room = await server.room()
    await room.tablets(2)
    await room.api("POST", "/seating", {"by": "alike"})
    for body in ({}, {"by": "height"}):
        assert await room.refusal("POST", "/seating", body) == (400, "bad_body")
    await room.do("start")
    assert await room.refusal("POST", "/seating", {"by": "alike"}) == (409, "round_in_play")
