"""The RoShamBo bots, `rps benchmark` and `rps compare`."""

import ctypes

import pyspiel
import pytest

import rps as api
from rps.entrants.naming import one_bot
from rps.run import seeds

pytestmark = pytest.mark.skipif(not hasattr(pyspiel, "roshambo_bot_names"), reason="this open-spiel has no such bots")


def test_in_a_shared_seat_each_plays_what_it_plays_in_a_direct_loop():
    played = api.tournament(["uniform", "roshambo:all"], format="gauntlet", seed=1, rounds=120, matches=4, jobs=1)
    game = pyspiel.load_game("repeated_game(stage_game=matrix_rps(),num_repetitions=1000)")
    for match in played.matches:
        name = match.players[1]
        seed = seeds.match_seeds(1, one_bot(f"roshambo:{name}"), one_bot("uniform"), match.number)[0]
        ctypes.CDLL(None).srandom(ctypes.c_uint(seed % 2**32))
        bot, state, moves = pyspiel.make_roshambo_bot(0, name, 1000), game.new_initial_state(), ""
        for move in match.moves[0]:
            moves += "RPS"[action := bot.step(state) % 3]
            state.apply_actions([action, "RPS".index(move)])
        assert moves == match.moves[1], name


def test_they_are_seeded_like_any_bot(rps):
    first = rps.moves("roshambo:randbot", "roshambo:Greenberg", "--seed", 1, "--matches", 3, "--rounds", 50)
    assert len(set(first)) == 3
    again = rps.json("play", "roshambo:greenberg", "roshambo:randbot", "--seed", 1, "--match", 3, "--rounds", 50)
    assert again["matches"][0]["moves"][1] == first[2]
    assert "`greenberg`" in rps.refusal("play", "roshambo:greenburg", "rock")


@pytest.mark.parametrize("rounds", [1, 7, 1500])
def test_all_43_play_any_number_of_rounds(rps, rounds):
    command = ("tournament", "uniform", "roshambo:all", "--format", "gauntlet", "--matches", 1, "--rounds", rounds)
    assert [pairing["forfeits"] for pairing in rps.json(*command)["pairings"]] == [0] * 43


def test_the_benchmark_gives_a_published_return(rps):
    result = rps.json("benchmark", "roshambo:iocainebot", "--matches", 3, "--seed", 1)
    returns = result["opponents"]
    assert (len(returns), returns["rockbot"] > 990, "iocainebot" in returns) == (43, True, True)
    assert result["population_return"] == pytest.approx(sum(returns.values()) / 43)
    assert result["population_return"] == pytest.approx(255.0, abs=12)
    assert result["exploitability"] == -min(returns.values())
    assert result["aggregate"] == result["population_return"] - result["exploitability"]


def test_the_benchmark_says_when_there_are_too_few_matches(rps):
    out = rps("benchmark", "uniform", "--matches", 1).stdout
    assert "Too few matches" in out and "greenberg (published)" in out


@pytest.mark.parametrize(
    ("arguments", "verdict", "matches"),
    [
        (["qtable", "kris"], "better", 16),
        (["kris", "qtable"], "worse", 16),
        (["qtable:state=both", "qtable", "--against", "abbey", "kris"], "better", 16),
        (["qtable", "qtable", "--against", "abbey"], "same", 16),
        (["uniform", "uniform", "--max-matches", 40], "undecided", 40),
    ],
)
def test_compare_stops_when_the_verdict_is_clear(rps, arguments, verdict, matches):
    result = rps.json("compare", *arguments, "--seed", 1)
    assert (result["verdict"], result["matches"]) == (verdict, matches)


def test_compare_in_words(rps):
    assert (
        "are the same, to within a return of 15"
        in rps("compare", "uniform", "rock", "--margin", 15, "--seed", 1).stdout
    )
