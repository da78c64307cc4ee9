"""The fixed opponents, given an input and checked move by move."""

import json
import os
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
OPPONENTS = TESTS.parent / "opponents"
VECTORS = json.loads((TESTS / "data" / "fcc_vectors.json").read_text())


def fresh(name, **options):
    module = runpy.run_path(str(OPPONENTS / f"{name}.py"))
    return module["make_player"](**options) if options else module["player"]


def replies(name, yours, **options):
    return "".join(map(fresh(name, **options), ["", *yours[:-1]]))


@pytest.mark.parametrize("vector", VECTORS, ids=range(len(VECTORS)))
def test_freecodecamps_four_make_the_boilerplates_moves(vector):
    for name in ("quincy", "kris", "abbey"):
        assert replies(name, vector["yours"]) == vector[name]
    for move, allowed in zip(replies("mrugesh", vector["yours"]), vector["mrugesh"].split(), strict=True):
        assert move in allowed


SET_ORDER_CHECK = """
import random, runpy, sys
player, rng, seen = runpy.run_path(sys.argv[1])["player"], random.Random(1), []
for move in ["", *rng.choices(["R", "P", "S", ""], [9, 9, 9, 1], k=3000), *"RPSSPR" * 20]:
    seen.append(move)
    ten = seen[-10:]
    assert player(move) == {"R": "P", "P": "S", "S": "R", "": "R"}[max(set(ten), key=ten.count)]
"""


@pytest.mark.parametrize("hash_seed", range(8))
def test_mrugesh_breaks_ties_in_set_order(hash_seed):
    command = [sys.executable, "-c", SET_ORDER_CHECK, OPPONENTS / "mrugesh.py"]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": str(hash_seed)}, check=True)


@pytest.mark.parametrize(("name", "stand_in"), [("abbey", ""), ("abbey", None), ("kris", "")])
def test_an_empty_move_is_rock_in_any_round(name, stand_in):
    yours = VECTORS[0]["yours"]
    assert replies(name, [stand_in if move == "R" else move for move in yours]) == VECTORS[0][name]


@pytest.mark.parametrize(("name", "junk"), [("abbey", "rock"), ("kris", "rock"), ("kris", None), ("mrugesh", None)])
def test_other_junk_raises(name, junk):
    with pytest.raises(KeyError):
        fresh(name)(junk)


def test_mrugesh_minds_junk_only_when_it_is_the_most_frequent():
    player = fresh("mrugesh")
    assert "".join(map(player, ["P", "P", "P", "?", "", "?"])) == "SSSSSS"
    with pytest.raises(KeyError):
        list(map(player, "??"))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rock", "RRRRRRR"),
        ("cycle", "RPSRPSR"),
        ("copycat", "RSSPRPS"),
        ("sequence", "PPRSSPS"),
    ],
)
def test_simple_opponents(name, expected):
    assert replies(name, "SSPRPSR") == expected


def test_sequence_loops():
    assert replies("sequence", "R" * 93)[46:] == "RPPRSSPSRSRPPRSPSPRSPSPPSRRSPSPRRSSPSRPSRPSRSPS"


def test_lfsr_has_its_opening_and_its_period():
    moves = replies("lfsr", "R" * 9000)
    assert moves.startswith("RRPSRRPPSPSSRSPPSSRP")
    assert moves.index(moves[:4094], 1) == 4094


def test_uniform_is_even():
    random.seed(1)
    moves = replies("uniform", "R" * 30_000)
    assert [moves.count(move) for move in "RPS"] == pytest.approx([10_000] * 3, abs=300)


@pytest.mark.parametrize(("options", "length"), [({}, 9000), ({"stage_rounds": 12_000}, 12_000)])
def test_gaussian_favours_each_stages_middle_move(options, length):
    random.seed(1)
    moves = replies("gaussian", "R" * 6 * length, **options)
    shares = [moves[stage * length :][:length].count(move) / length for stage, move in enumerate("PSRSPP")]
    assert shares == pytest.approx([0.383, 0.401, 0.422, 0.444, 0.468, 0.383], abs=0.015)


@pytest.mark.parametrize("length", [0, 1.5, "long", True])
def test_gaussian_refuses_a_bad_stage(length):
    with pytest.raises(ValueError, match="stage_rounds must be a whole number"):
        fresh("gaussian", stage_rounds=length)
