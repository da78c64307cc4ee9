"""`rps evolve`, and its two models against their closed forms."""

import itertools
import math

import numpy as np
import pytest

from rps.api import no_progress
from rps.standings.evolution import moran, replicator
from rps.standings.intervals import of_share

CYCLE = np.array([[0, -1, 0.5], [1, 0, -0.25], [-0.5, 0.25, 0]])
SMALL = ("--each", 4, "--runs", 200)


def test_two_types_follow_the_logistic_curve():
    shares, means = replicator(np.array([[0, 0.3], [-0.3, 0]]), np.array([0.01, 0.99]), 40)
    assert shares[:, 0] == pytest.approx(1 / (1 + 99 * np.exp(-0.3 * np.arange(41))), abs=1e-7)
    assert means[0] == pytest.approx(math.log((math.exp(12) + 99) / 100) / 12, abs=1e-7)


def test_a_cycle_keeps_its_orbit_and_averages_to_the_equilibrium():
    nash = np.array([0.25, 0.5, 1]) / 1.75
    shares, means = replicator(CYCLE, np.array([0.9, 0.05, 0.05]), 1000)
    assert np.log(shares) @ nash == pytest.approx(np.log(shares[0]) @ nash, abs=1e-4)
    assert means == pytest.approx(nash, abs=0.01)


@pytest.mark.parametrize(("gain", "selection", "mutants"), [(0.3, 1, 1), (-0.1, 2, 7), (0.9, 0, 3), (1, 100, 1)])
def test_fixation_agrees_with_the_closed_form_for_two_types(gain, selection, mutants):
    # The two payoffs differ by gain * N / (N - 1) at any mix, so this is Moran's own case of constant fitness.
    size, runs = 12, 20_000
    fitness = math.exp(selection * gain * size / (size - 1))
    exact = (1 - fitness**-mutants) / (1 - fitness**-size) if selection else mutants / size
    start = np.array([mutants, size - mutants])
    fixed = moran(np.array([[0, gain], [-gain, 0]]), start, selection, runs, 1, no_progress)
    assert (fixed.sum(), fixed[0] / runs) == (
        runs,
        pytest.approx(exact, abs=3.5 * math.sqrt(exact * (1 - exact) / runs)),
    )


def test_fixation_among_three_agrees_with_the_markov_chain():
    states = [state for state in itertools.product(range(7), repeat=3) if sum(state) == 6]
    chain = np.zeros((len(states), len(states)))
    for row, state in enumerate(map(np.array, states)):
        births = state * np.exp(2 * CYCLE @ state / 5)
        for parent, victim in itertools.product(np.flatnonzero(state), repeat=2):
            after = tuple(state + np.eye(3, dtype=int)[parent] - np.eye(3, dtype=int)[victim])
            chain[row, states.index(after)] += births[parent] / births.sum() * state[victim] / 6
    exact = np.linalg.matrix_power(chain, 4096)[states.index((3, 2, 1))] @ states / 6
    assert moran(CYCLE, np.array([3, 2, 1]), 2, 100_000, 1, no_progress) / 100_000 == pytest.approx(exact, abs=0.005)


def test_the_interval_of_a_share():
    assert of_share(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert of_share(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))


def test_a_results_file_gives_what_its_entrants_give(rps):
    playing = ("kris", "rock", "uniform", "--rounds", 50, "--matches", 2, "--seed", 4)
    rps("tournament", *playing, "--out", "r.db")
    result = rps.json("evolve", "r.db", *SMALL)
    assert result == rps.json("evolve", *playing, *SMALL) != rps.json("evolve", "r.db", *SMALL, "--seed", 5)
    assert (result["seed"], result["population"], result["entrants"][-1]["name"]) == (4, 12, "rock")
    assert sum(fate["fixation"] for fate in result["entrants"]) == pytest.approx(1)
    assert np.sum([fate["shares"] for fate in result["entrants"]], axis=0) == pytest.approx([1] * 201)


def test_an_invasion_is_charted_and_drawn(rps):
    rps.write("$a_b^$.py", "def player(prev, move='R'): return move")
    command = ("evolve", "rock", "$a_b^$.py:move=P", "cycle", "--each", 0, "--generations", 10, "--rounds", 9)
    command += ("--start", "$a_b^$:move=P=1", "--start", "rock=19")
    out = rps(*command, "--plot", "e.svg").stdout
    assert max(map(len, out.splitlines())) <= 80
    assert "▁▁▂" in out and "▇██" in out and " 99.9 " in out
    assert "$a_b^$:move=P" in (rps.folder / "e.svg").read_text(encoding="utf-8")
    assert "#@@" in rps(*command, env={"PYTHONIOENCODING": "ascii"}).stdout


def test_what_cannot_be_evolved_is_refused(rps):
    rps("tournament", "rock", "--against", "kris", "cycle", "--rounds", 5, "--out", "g.db")
    rps.write("swiss.toml", 'entrants = ["rock", "kris"]\nformat = "swiss"\nout = "s.db"')
    for arguments, message in [
        ("g.db", "a gauntlet leaves some out"),
        ("swiss.toml", "a swiss leaves some out"),
        ("g.db rock", "named alone"),
        ("g.db --rounds 5", "--rounds has no use"),
        ("rock kris --start kriss=1", "Did you mean `kris`"),
        ("rock kris --start kris", "as in abbey=1"),
        ("rock kris --each 0", "The population must be"),
        ("rock kris --selection nan", "selection must be"),
        ("rock kris --plot g.db", "must end in"),
    ]:
        assert message in rps.refusal("evolve", *arguments.split())
    assert not (rps.folder / "s.db").exists()
