from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potion_engine.seating import alike_sizes, balance, seat_in_order, sizes_around, table_sizes


@pytest.mark.parametrize(
    ("children", "wanted", "sizes"),
    [
        (8, "auto", [8]),
        (9, "auto", [5, 4]),
        (28, "auto", [4] * 7),
        (28, None, [28]),
        (5, 2, [3, 2]),
        (1, 4, [1]),
    ],
)
def test_table_sizes(children, wanted, sizes):
    assert table_sizes(children, wanted) == sizes


@given(
    st.lists(st.none() | st.integers(1, 12), min_size=2, max_size=40),
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), max_size=15),
    st.sampled_from(["auto", None, 2, 3, 4, 6]),
)
def test_everyone_is_seated_at_even_tables_and_nobody_alone(tables, friends, wanted):
    plan = balance(dict(enumerate(tables)), friends, table_sizes(len(tables), wanted))
    sizes = Counter(plan.values()).values()
    assert plan.keys() == set(range(len(tables)))
    assert max(sizes) - min(sizes) <= 1
    assert min(sizes) >= 2


@given(
    st.lists(st.integers(1, 6), min_size=2, max_size=16),
    st.sampled_from(["auto", None, 2, 3, 4, 6]),
    st.randoms(),
)
def test_those_on_one_tablet_are_never_parted_and_nobody_is_left_alone(tablets, wanted, rng):
    ids = iter(range(sum(tablets)))
    together = [group for size in tablets if len(group := [next(ids) for _ in range(size)]) > 1]
    seats = {child: rng.choice([None, 1, 2, 3, 4]) for child in range(sum(tablets))}
    friends = [rng.sample(list(seats), 2) for _ in range(3)]
    sizes = sizes_around(together, len(seats), lambda children: table_sizes(children, wanted))
    plan = balance(seats, friends, sizes, together)
    assert all(len({plan[child] for child in group}) == 1 for group in together)
    assert sorted(Counter(plan.values()).values()) == sorted(sizes)
    assert min(sizes) >= 2


def test_four_tablets_of_three_make_four_tables():
    together = [[n, n + 1, n + 2] for n in (0, 3, 6, 9)]
    assert (
        sizes_around(together, 12, lambda children: table_sizes(children, "auto", 12 - children)) == [3] * 4
    )


def test_a_newcomer_moves_nobody_when_there_is_room():
    seats = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2}
    assert balance({**seats, 6: None}, [], [3, 3]) == {**seats, 6: 2}


def test_friends_sit_together():
    plan = balance({1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2}, [(1, 6), (2, 5)], [3, 3])
    assert (plan[1], plan[2]) == (plan[6], plan[5])


def test_neighbours_in_an_order_share_a_table_whose_number_shows_no_rank():
    plans = [seat_in_order(range(12), [4, 4, 4], Random(seed)) for seed in range(20)]
    assert all(len({plan[player] for player in range(4)}) == 1 for plan in plans)
    assert {plan[0] for plan in plans} == {1, 2, 3}


@pytest.mark.parametrize(
    ("children", "wanted", "sizes"),
    [(8, "auto", [8]), (16, "auto", [3, 3, 4, 3, 3]), (11, 4, [4, 4, 3]), (28, None, [28])],
)
def test_like_with_like_makes_tables_of_three_unless_the_teacher_chose_a_size(children, wanted, sizes):
    assert alike_sizes(children, wanted) == sizes
