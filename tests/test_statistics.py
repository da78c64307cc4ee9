"""Scores, intervals, ratings and schedules, against known values and simulation."""

import itertools
import math
import random
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rps import rules, schedule
from rps.records import Match, Pairing
from rps.standings import elo, measures, sequential
from rps.standings.intervals import t_quantile
from rps.standings.population import population_score

quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def pairing(a, b, returns):
    matches = (Match((a, b), n, 500 + r // 2 + r % 2, 500 - r // 2, 0) for n, r in enumerate(returns, 1))
    return reduce(Pairing.plus, matches, Pairing((a, b)))


@quick
@given(st.lists(st.tuples(st.sampled_from("RPS"), st.sampled_from("RPS"))))
def test_score(rounds):
    mine, theirs = ("".join(pair[side] for pair in rounds) for side in (0, 1))
    won = sum(a + b in ("RS", "PR", "SP") for a, b in rounds)
    lost = sum(b + a in ("RS", "PR", "SP") for a, b in rounds)
    assert rules.score(mine, theirs) == (won, lost)


@pytest.mark.parametrize(("rounds", "threshold"), [(1000, 20), (4000, 40), (10, 2)])
def test_the_threshold_of_a_draw(rounds, threshold):
    assert [rules.is_drawn(r, rounds) for r in (threshold - 1, threshold, -threshold)] == [True, False, False]


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.7062), (2, 4.3027), (9, 2.2622), (30, 2.0423), (1000, 1.9623)])
def test_t_quantiles(freedom, t):
    assert t_quantile(freedom) == pytest.approx(t, abs=2e-4)


def test_return_intervals_cover_95_percent():
    draw, covered = random.Random(1), 0
    for _ in range(2000):
        field = [(-300, 60), (0, 26), (450, 5)]
        pairings = [pairing("a", "b", [round(draw.gauss(*law)) for _ in range(10)]) for law in field]
        low, high = measures.mean_return(pairings).estimate.interval
        covered += low <= 50 <= high
    assert 0.935 < covered / 2000 < 0.965


def test_elo_agrees_with_the_closed_form_for_two():
    ratings = elo.fit("ab", [Pairing(("a", "b"), won=7500, lost=2500)])
    assert ratings.values[0] - ratings.values[1] == pytest.approx(400 * math.log10(3), abs=0.05)
    assert ratings.values.mean() == pytest.approx(1500)
    assert ratings.error_of_gap(0, 1) == pytest.approx(400 / math.log(10) / math.sqrt(10_000 * 3 / 16), rel=1e-3)


def test_elo_recovers_exact_odds_and_counts_a_draw_as_a_half():
    pairings = [
        Pairing(("a", "b"), won=2000, lost=1000),
        Pairing(("c", "b"), drawn=2000, lost=1000),
        Pairing(("a", "c"), won=4000, lost=1000),
    ]
    step = 400 * math.log10(2)
    assert elo.fit("abc", pairings).values == pytest.approx([1500 + step, 1500, 1500 - step], abs=0.1)


def test_elo_is_finite_after_a_clean_sweep():
    names = [f"{number:02}" for number in range(40)]
    ratings = elo.fit(names, [Pairing(pair, won=10**6) for pair in itertools.combinations(names, 2)])
    assert all(math.isfinite(value) for value in (*ratings.values, *map(ratings.error, range(40))))
    assert list(ratings.values) == sorted(ratings.values, reverse=True)


@pytest.mark.parametrize("draw_share", [0, 0.3])
def test_elo_intervals_cover_95_percent(draw_share):
    draw, truth, covered = random.Random(2), dict(zip("abcdef", range(1375, 1626, 50), strict=True)), 0
    for _ in range(500):
        pairings = []
        for a, b in itertools.combinations(truth, 2):
            score = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            results = draw.choices("wdl", (score - draw_share / 2, draw_share, 1 - score - draw_share / 2), k=10)
            pairings.append(Pairing((a, b), 0, 0, 0, *map(results.count, "wdl")))
        ratings = elo.fit(list(truth), pairings)
        covered += sum(
            abs(ratings.values[i] - true) <= 1.96 * ratings.error(i) for i, true in enumerate(truth.values())
        )
    assert 0.93 < covered / 3000 < 0.97


def verdict_on(sample):
    gaps, verdict = [], "undecided"
    while verdict == "undecided" and len(gaps) < 2000:
        gaps += [sample() for _ in range(16)]
        verdict = sequential.verdict(sequential.running_interval(gaps, 0.05), 5)
    return verdict


@pytest.mark.parametrize("law", ["normal", "two values", "heavy tails", "skewed"])
def test_equal_bots_are_told_apart_no_more_often_than_the_error_rate(law):
    draw = random.Random(3)
    sample = {
        "normal": lambda: draw.gauss(0, 26),
        "two values": lambda: draw.choice((-30, 30)),
        "heavy tails": lambda: draw.gauss(0, 80 if draw.random() < 0.1 else 10),
        "skewed": lambda: draw.gammavariate(4, 12) - 48,
    }[law]
    verdicts = [verdict_on(sample) for _ in range(600)]
    assert verdicts.count("better") + verdicts.count("worse") <= 0.05 * 600
    assert verdicts.count("same") > 500


def test_a_real_gap_is_found():
    draw = random.Random(4)
    assert [verdict_on(lambda: draw.gauss(-6, 26)) for _ in range(200)].count("worse") >= 190


def test_population_figures():
    score = population_score([pairing("me", "a", [100, 120]), pairing("me", "b", [-30, -50])])
    assert (score.population_return, score.exploitability, score.aggregate) == (35, 40, -5)
    assert score.too_few_matches


@quick
@given(size=st.integers(2, 40) | st.just(1000), seed=st.integers(0, 99))
def test_a_swiss_always_pairs_everybody_without_a_rematch(size, seed):
    names, results, draw, byes = [str(number) for number in range(size)], {}, random.Random(seed), []
    for stage in schedule.swiss(names, results):
        assert sorted([*itertools.chain(*stage.pairs), *stage.byes]) == sorted(names)
        byes += stage.byes
        for a, b in stage.pairs:
            assert (a, b) not in results and (b, a) not in results
            results[a, b] = pairing(a, b, [draw.choice((-90, 0, 90))])
    assert len(results) == schedule.pairing_count("swiss", size)
    assert len(byes) == len(set(byes))
