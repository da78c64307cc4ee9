"""`rps benchmark --against`, and the benchmark's result in Python."""

import json

import pytest

from rps import RpsError, benchmark


@pytest.fixture
def field(rps):
    rps.bot("field/stone.py", 'return "R"')
    rps.bot("field/half[bold].py", 'return "RP"[n % 2]')
    rps.write("field/shears.py", 'output = "S" if input else "P"')
    rps.bot("paper.py", 'return "P"')
    return "field"


def test_gives_the_three_figures_against_a_folder(rps, field):
    result = rps.json("benchmark", "paper.py", "--against", field, "--matches", 2)
    assert result["opponents"] == {"stone": 1000, "half[bold]": 500, "shears": -999}
    assert (result["population_return"], result["exploitability"], result["aggregate"]) == (167, 999, -832)
    out = rps("benchmark", "paper.py", "--against", field, "rock", "--matches", 2).stdout
    assert "against 4 bots" in out and "half[bold]" in out
    assert "published" not in out.lower()


def test_an_opponent_that_forfeits_or_cannot_load_is_no_free_win(rps, field):
    rps.bot("field/quitter.py", 'return "S" if n < 5 else 1 / 0')
    rps.bot("field/broken.py", 'return "R"', header="import no_such_library")
    command = ("benchmark", "paper.py", "--against", field, "--matches", 2)
    result = rps.json(*command)
    assert (result["population_return"], result["forfeits"]) == (167, 0)
    reasons = {entry["name"]: entry["reason"] for entry in result["excluded"]}
    assert set(reasons) == {"quitter", "broken"} and "round 5" in reasons["quitter"]
    assert "quitter: forfeited match 1" in rps(*command).stdout
    assert "No opponent played" in rps.refusal("benchmark", "paper.py", "--against", "field/quitter.py")


def test_the_bots_own_forfeits_count(rps):
    rps.bot("quitter.py", 'return "P" if n <= 100 else 1 / 0')
    result = rps.json("benchmark", "quitter.py", "--against", "rock", "--matches", 2)
    assert (result["population_return"], result["forfeits"], result["excluded"]) == (-800, 2, [])


def test_a_large_population_shows_its_hardest(rps):
    for number in range(62):
        rps.write(f"field/a_rather_long_name_for_bot_{number}.py", f'output = "{"P" if number == 61 else "S"}"')
    out = rps("benchmark", "rock", "--against", "field", "--matches", 1).stdout
    assert "-1000.0" in out and out.count("+1000.0") == 59 and "all 62" in out


def test_a_population_must_be_named_as_one(rps, field):
    assert "--against" in rps.refusal("benchmark", "paper.py", field)
    assert "nowhere" in rps.refusal("benchmark", "paper.py", "--against", "./nowhere")


def test_python_has_every_field_of_the_json(rps):
    document = rps.json("benchmark", "markov", "--against", "uniform", "kris", "--matches", 3, "--seed", 1)
    result = benchmark("markov", against=["uniform", "kris"], matches=3, seed=1, jobs=1)
    assert json.loads(json.dumps({key: getattr(result, key) for key in document})) == document
    assert result.aggregate == result.population_return - result.exploitability


def test_one_opponent_needs_no_list():
    assert benchmark(lambda _: "P", "rock", matches=1).opponents == {"rock": 1000}
    assert benchmark("rock", lambda _: "P", matches=1).exploitability == 1000


def test_a_mapping_names_the_opponents_and_an_empty_population_is_refused():
    result = benchmark("rock", {"stone": "rock"}, matches=1)
    assert result.opponents == {"stone": 0} and "<table>" in result._repr_html_()
    with pytest.raises(RpsError, match="at least one"):
        benchmark("rock", against=[])


def test_the_intervals_stay_within_what_is_possible(rps):
    intervals = rps.json("benchmark", "markov", "--against", "kris", "rock", "--matches", 2, "--seed", 1)["intervals"]
    assert intervals["exploitability"][0] == -1000
    assert all(abs(bound) <= 2000 for bound in intervals["aggregate"])
