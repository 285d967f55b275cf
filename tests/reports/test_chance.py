from itertools import combinations, product
from math import comb

import pytest

from potion_server.learning.chance import Score, chance_of_at_least, chance_of_missing_so_often


def test_fishers_lady_who_sorts_eight_cups_of_tea_does_it_by_luck_once_in_seventy():
    assert chance_of_missing_so_often([(Score(0, 4), Score(4, 4))]) == pytest.approx(1 / 70)


def test_several_comparisons_give_what_trying_every_shuffle_gives():
    comparisons = [(Score(0, 3), Score(4, 5)), (Score(1, 4), Score(2, 3)), (Score(1, 2), Score(4, 4))]
    shuffles = [
        [sum(place < own.attempts for place in missed) for missed in combinations(places, misses)]
        for own, other in comparisons
        for places, misses in [(range(own.attempts + other.attempts), own.misses + other.misses)]
    ]
    totals = [*map(sum, product(*shuffles))]
    assert chance_of_missing_so_often(comparisons) == pytest.approx(sum(n >= 7 for n in totals) / len(totals))


def test_large_counts_come_close_to_the_exact_sum():
    exact = sum(comb(500, n) * comb(1500, 1000 - n) for n in range(275, 501)) / comb(2000, 1000)
    assert chance_of_missing_so_often([(Score(725, 1000), Score(775, 1000))]) == pytest.approx(exact, 0.02)


def test_nine_heads_or_more_in_ten():
    assert chance_of_at_least(9, 10, 1 / 2) == pytest.approx(11 / 1024)
