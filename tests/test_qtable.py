"""qtable: the update, the four faults of the published versions, its file and its options."""

import json
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

BOTS = Path(__file__).parents[1] / "bots"
make_player = runpy.run_path(str(BOTS / "qtable.py"))["make_player"]
BEATS = {"R": "P", "P": "S", "S": "R"}


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


def wins(player, theirs):
    """For each round against these moves, whether the player won."""
    return [player(last) == BEATS[move] for last, move in zip(["", *theirs], theirs, strict=False)]


def tables_of(player):
    return json.loads(player.save())["tables"]


def table_of(player):
    (table,) = tables_of(player).values()
    return table


@pytest.fixture
def stored(tmp_path):
    """Write a qtable's file of version 1, and give its path."""

    def store(**changes):
        fields = {
            "format": "rps-qtable",
            "version": 1,
            "state": "opponent",
            "memory": 1,
            "epsilon": 0,
            "table": {},
        }
        (tmp_path / "q.json").write_text(json.dumps(fields | changes))
        return str(tmp_path / "q.json")

    return store


def test_the_update_looks_at_the_row_of_the_next_state_not_of_the_action(stored):
    table = {"": [2, 0, 0], "R": [50, 50, 50], "S": [1, 6, 3]}
    player = make_player(load=stored(table=table), alpha=0.25, gamma=0.5, win=1)
    assert player("") == "R"
    player("S")
    assert table_of(player) == table | {"": [2 + 0.25 * (1 + 0.5 * 6 - 2), 0, 0]}


def with_tables(stored, tables, **settings):
    settings = json.loads(make_player(memory=len(tables), epsilon=0, **settings).save())["settings"]
    return make_player(load=stored(version=2, settings=settings, tables=dict(enumerate(tables, 1))))


def test_each_table_gets_the_update_on_its_own_values_and_for_the_move_played_alone(stored):
    short, long = {"": [1, 0, 0], "S": [2, 0, 1], "P": [0, 8, 0]}, {"S": [1, 0, 0], "S P": [0, 0, 4]}
    player = with_tables(stored, [short, long], alpha=0.5, gamma=0.25, loss=-1)
    assert list(map(player, ["", "S", "P"]))[:2] == ["R", "R"]
    assert tables_of(player)["1"]["S"] == [2 + 0.5 * (-1 + 0.25 * 8 - 2), 0, 1]
    assert tables_of(player)["2"]["S"] == [1 + 0.5 * (-1 + 0.25 * 4 - 1), 0, 0]


@pytest.mark.parametrize(("weight", "move"), [(0.5, "R"), (1, "P"), (2, "S")])
def test_it_plays_the_best_weighted_sum(stored, weight, move):
    assert with_tables(stored, [{"": [10, 6, 0]}, {"": [0, 6, 10]}], weight=weight)("") == move


def test_its_state_is_only_the_opponents_plays():
    player = make_player()
    wins(player, "RPSSP" * 10)
    assert list(tables_of(player)["12"])[-1] in " ".join("RPSSP" * 10)


def test_a_move_is_filed_under_the_state_that_it_was_chosen_in():
    # Filed under the same round's move, it could only learn to beat the last move, which here always ties.
    assert all(wins(make_player(single=True, memory=1), "RPS" * 100)[-100:])


def test_instances_share_nothing():
    wins(make_player(), "R" * 200)
    assert not any(tables_of(make_player()).values())


def test_it_does_not_settle_for_ties():
    for _ in range(30):
        assert all(wins(make_player(), "R" * 150)[-50:])


def test_exploring_is_over_early():
    assert sum(wins(make_player(), "R" * 1000)) > 980


def test_a_longer_memory_sees_a_longer_pattern():
    assert sum(wins(make_player(single=True, memory=1), "RRPPSS" * 100)[-120:]) <= 70
    assert all(wins(make_player(single=True, memory=2), "RRPPSS" * 100)[-120:])


def test_equal_values_are_settled_by_lot():
    openings = [make_player(epsilon=0)("") for _ in range(300)]
    assert min(map(openings.count, "RPS")) > 75


@pytest.mark.parametrize(
    ("state", "rows"), [("opponent", ["S", "S P"]), ("both", ["RS", "RS RP"]), ("outcome", ["W", "W L"])]
)
def test_what_each_state_keeps(stored, state, rows):
    player = make_player(load=stored(state=state, memory=2, table={"": [1, 0, 0], rows[0]: [1, 0, 0]}))
    list(map(player, ["", "S", "P"]))
    assert list(table_of(player)) == ["", *rows]


def test_a_new_match_keeps_the_table_and_learns_nothing_across_the_gap():
    player = make_player()
    wins(player, "RPS" * 50)
    before = tables_of(player)
    player("")
    assert tables_of(player) == before


def test_explain_marks_the_best_move(stored):
    text = make_player(load=stored(table={"R": [-1, 0.5, 0], "S": [0, 0, 0]})).explain()
    assert [row.split() for row in text.splitlines()[1:]] == [
        ["state", "R", "P", "S"],
        ["R", "-1.00000", "0.50000*", "0.00000"],
        ["S", "0.00000", "0.00000", "0.00000"],
    ]


def test_explain_shows_how_the_tables_add_up(stored):
    player = with_tables(stored, [{"": [10, 6, 0]}, {"": [0, 6, 10]}], weight=2)
    assert player.explain().splitlines()[-1].split() == ["weighted", "sum", "10.00000", "18.00000", "20.00000*"]


def test_explain_fits_eighty_columns():
    player = make_player(state="both", memory=10)
    wins(player, "RPS" * 10)
    assert max(map(len, player.explain().splitlines())) <= 80


def test_the_file_carries_the_settings_the_tables_and_the_exploring(tmp_path):
    player = make_player(state="both", memory=2, epsilon=0.5, decay=0.5, tie=0.25)
    wins(player, "RPS")
    (tmp_path / "q.json").write_bytes(player.save())
    loaded = make_player(load=str(tmp_path / "q.json"))
    assert loaded.save() == player.save()
    assert loaded.epsilon == 0.125


@pytest.mark.parametrize("option", [{"memory": 2}, {"state": "both"}, {"single": False}])
def test_an_option_may_not_contradict_the_file(stored, option):
    with pytest.raises(ValueError, match="has state=opponent,memory=1"):
        make_player(load=stored(), **option)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "is from a newer rps"),
        ({"version": 2}, "is damaged"),
        ({"version": 2, "settings": {"state": "both", "memory": 2, "single": False}, "tables": {1: {}}}, "is damaged"),
        ({"format": "rps-dqn"}, "is not an rps-qtable file"),
        ({"state": "mood"}, "is damaged"),
        ({"memory": 0}, "is damaged"),
        ({"table": []}, "is damaged"),
        ({"table": {"R": [1, 2]}}, "is damaged"),
        ({"table": {"X": [1, 2, 3]}}, "is damaged"),
        ({"table": {"R": [1, 2, float("nan")]}}, "is damaged"),
    ],
)
def test_a_bad_file_is_refused(stored, change, message):
    with pytest.raises(ValueError, match=message):
        make_player(load=stored(**change))


def test_the_file_plays_without_rps():
    code = "import sys; sys.modules['rps'] = None; import qtable; print(qtable.make_player(state='both')(''))"
    assert subprocess.check_output([sys.executable, "-B", "-c", code], cwd=BOTS, text=True).strip() in BEATS
