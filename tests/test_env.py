"""The Gymnasium environment, alone and as a vector, against real processes."""

import gc
import os
import random
import shutil
import signal
import subprocess
import sys
import textwrap
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import rps as api
from rps.api import warm

ID = "rps.env:RockPaperScissors-v0"
DICE = "return random.choice('RPS')", "import random"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or fork")


@pytest.fixture(autouse=True)
def in_own_folder(rps, monkeypatch):
    """The `rps` fixture then finds any process or scratch folder that an environment leaves."""
    monkeypatch.chdir(rps.folder)
    monkeypatch.setenv("TMPDIR", str(rps.temporary))
    monkeypatch.setattr("tempfile.tempdir", str(rps.temporary))
    yield
    warm.cool()


def transcript(envs, seed, steps):
    """All that a vector says in answer to a fixed run of actions. It is then closed."""
    actions = np.random.default_rng(0).integers(3, size=(steps, envs.num_envs))
    said = [envs.reset(seed=seed), *map(envs.step, actions)]
    envs.close()
    return said


def both_ways(count, steps, **options):
    """The native vector's transcript, once it is shown to be that of single environments."""
    native, singles = (
        transcript(gymnasium.make_vec(ID, count, vectorization_mode=mode, **options), 5, steps)
        for mode in (None, "sync")
    )
    for step, (ours, theirs) in enumerate(zip(native, singles, strict=True)):
        assert data_equivalence(ours, theirs, exact=True), (step, ours, theirs)
    return native


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checks_pass():
    with gymnasium.make(ID, opponent=["abbey", "uniform"]) as env:
        check_env(env.unwrapped)


def test_an_episode_is_one_match_against_a_fresh_opponent():
    with gymnasium.make(ID, opponent="quincy", rounds=3, memory=2) as env:
        for _ in range(2):
            observation, info = env.reset()
            assert (observation.tolist(), info) == ([3, 3, 3, 3], {"opponent": "quincy"})
            steps = [env.step(action) for action in (1, np.int32(0), np.array(1))]
            assert [(seen.tolist(), *rest) for seen, *rest in steps] == [
                ([3, 3, 1, 0], 1, False, False, {}),
                ([1, 0, 0, 1], -1, False, False, {}),
                ([0, 1, 1, 1], 0, False, True, {}),
            ]
            with pytest.raises(ResetNeeded):
                env.step(0)


def test_a_population_plays_the_same_alone_as_in_a_vector_and_a_seed_repeats_it(rps):
    rps.bot("class/dice.py", *DICE)
    rps.bot("class/sets.py", "return list({'R', 'P', 'S'})[n % 3]")
    rps.bot("class/apart.py", DICE[0], "import os, random")
    opponents = ["class", "abbey", lambda prev: random.choice("RPS")]
    said = both_ways(4, 40, opponent=opponents, rounds=6)
    drawn = {name for *_, infos in said for name in infos.get("opponent", ())}
    assert drawn == {"dice", "sets", "apart", "abbey", "lambda"}
    again, other = (transcript(gymnasium.make_vec(ID, 4, opponent=opponents, rounds=6), seed, 40) for seed in (5, 9))
    assert data_equivalence(said, again, exact=True) and not data_equivalence(said, other)


def test_more_environments_than_one_process_holds():
    pytest.importorskip("pyspiel")
    large = transcript(gymnasium.make_vec(ID, 1200, opponent=["uniform", "roshambo:randbot"], memory=8), 0, 8)
    for index in (0, 1199):
        small = transcript(gymnasium.make_vec(ID, 1, opponent=["uniform", "roshambo:randbot"], memory=8), index, 8)
        assert large[-1][0][index, 1::2].tolist() == small[-1][0][0, 1::2].tolist()


@pytest.mark.parametrize(
    ("misdeed", "reason"),
    [("1 / 0", "ZeroDivisionError"), ("while True: pass", "timed out"), ("big = [0] * 10**9", "memory")],
)
def test_a_forfeit_ends_only_its_own_episode(rps, misdeed, reason):
    rps.bot("bad.py", f"if n == 3 and random.random() < 0.4:\n    {misdeed}\n{DICE[0]}", DICE[1])
    said = both_ways(3, 9, opponent="bad.py", rounds=5, move_time=0.2, memory_limit=200)
    _, rewards, terminated, truncated, infos = said[3]
    assert 0 < terminated.sum() < 3 and not truncated.any()
    assert (rewards[terminated] == 1).all() and (infos["_forfeit"] == terminated).all()
    assert set(infos["forfeit"]["round"][terminated]) == {3}
    assert all(reason.lower() in text.lower() for text in infos["forfeit"]["reason"][terminated])
    assert (said[5][3] == ~terminated).all()


def test_some_environments_can_be_reset():
    envs = gymnasium.make_vec(ID, 2, opponent="quincy", rounds=3, memory=1)
    envs.reset()
    envs.step([0, 0])
    assert envs.reset(options={"reset_mask": np.array([True, False])})[0].tolist() == [[3, 3], [0, 0]]
    assert envs.step([2, 2])[0].tolist() == [[2, 0], [2, 1]]
    assert [envs.step([0, 0])[3].tolist() for _ in range(2)] == [[False, True], [True, False]]
    envs.close()


def test_a_callable_opponent_leaves_the_callers_generators_alone():
    with gymnasium.make(ID, opponent=lambda prev: "RPS"[np.random.randint(3)]) as env:
        np.random.seed(1)
        env.reset(seed=0)
        drawn = [(env.step(0), np.random.random())[1] for _ in range(5)]
    assert drawn == np.random.RandomState(1).random(5).tolist()


def test_bad_input_is_refused_and_loses_nothing(rps):
    broken = rps.write("broken.py", "import no_such_library\ndef player(prev): return 'R'")
    for options, message in [
        ({"opponent": "abey"}, "Did you mean `abbey`"),
        ({"opponent": broken}, "no opponent that can play. broken: .*no_such_library"),
        ({"opponent": []}, "no opponent"),
        ({"memory": 0}, "memory"),
        ({"rounds": 0}, "rounds"),
        ({"seed": 1}, "unknown option `seed`"),
    ]:
        with pytest.raises(api.RpsError, match=message):
            gymnasium.make(ID, **options)
    with pytest.warns(UserWarning, match="left out. broken"):
        env = gymnasium.make(ID, opponent=["quincy", broken]).unwrapped
    envs = gymnasium.make_vec(ID, 2, opponent="quincy")
    for one, bad in ((env, [3, -1, "R", None, 0.5, np.array([0, 1])]), (envs, [[0, 3], [-1, 0], [0], [0.5, 1], 0])):
        one.reset()
        for action in bad:
            with pytest.raises(api.RpsError, match="action"):
                one.step(action)
        assert np.all(one.step(one.action_space.sample())[0][..., -3] == 3)
        one.close()
        with pytest.raises(api.RpsError, match="closed"):
            one.reset()


@posix
def test_an_interrupted_step_needs_a_reset(rps):
    with gymnasium.make(
        ID, opponent=rps.bot("slow.py", "time.sleep(3 * (prev == 'P'))\nreturn 'S'", "import time")
    ) as env:
        env.reset()
        env.step(1)
        threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            env.step(0)
        with pytest.raises(ResetNeeded):
            env.step(0)
        env.reset()
        assert env.step(0)[1] == 1


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_no_process_outlives_an_environment_that_is_dropped(rps, make):
    cores = getattr(os, "sched_getaffinity", lambda pid: None)
    before, env = cores(0), make(ID, opponent="abbey")
    env.reset()
    env.step(env.action_space.sample())
    assert rps.leftovers() and cores(0) == before
    del env
    gc.collect()
    assert rps.leftovers() == []


@pytest.mark.parametrize("ending", ["pass", "os._exit(0)"])
def test_no_process_outlives_a_script(rps, ending):
    script = f"import gymnasium, os\nenv = gymnasium.make({ID!r})\nenv.reset()\nenv.step(0)\n{ending}"
    done = subprocess.run([sys.executable, "-c", script], env=rps.env, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    rps.wait_until(lambda: not rps.leftovers())


@posix
def test_a_forked_child_neither_breaks_an_environment_nor_holds_it_open(rps):
    script = f"""
        import gymnasium
        env = gymnasium.make({ID!r}, opponent="rock")
        env.reset()
        workers = gymnasium.make_vec({ID!r}, 2, "async", {{"context": "fork"}}, opponent="rock")
        workers.reset()
        assert workers.step([1, 2])[1].tolist() == [1, -1] and env.step(1)[1] == 1
        env.close()
        workers.close()
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(script)], env=rps.env, check=True, timeout=60)


def test_a_policy_sees_as_an_entrant_what_it_saw_in_the_environment():
    seen = []

    def policy(observation):
        seen.append(observation.tolist())
        return observation.sum() % 3

    with gymnasium.make(ID, opponent="abbey", rounds=30, memory=3) as env:
        observation, total = env.reset()[0], 0
        for _ in range(30):
            observation, reward, *_ = env.step(policy(observation))
            total += reward
    result = api.play(api.env.entrant(policy, memory=3), "abbey", rounds=30, matches=2)
    assert (result.players[0], result.mean_return) == ("policy", total)
    assert seen[:30] == seen[30:60] == seen[60:]


def test_a_model_gives_its_own_memory():
    class Model:
        observation_space = gymnasium.spaces.MultiDiscrete([4] * 2)

        def predict(self, observation, state, deterministic):
            return np.array((observation[1] + 1) % 3), state

    assert api.play(api.env.entrant(Model(), name="mine"), "rock", rounds=9).wins == 9
    with pytest.raises(api.RpsError, match="a memory of 2 gives"):
        api.env.entrant(Model(), memory=2)
    with pytest.raises(api.RpsError, match="predict"):
        api.env.entrant("model.zip")


@pytest.mark.skipif(sys.platform != "linux", reason="needs cores to be chosen")
def test_the_opponent_moves_to_its_callers_core(rps):
    allowed = os.sched_getaffinity(0)
    rps.bot("core.py", "return 'RP'[max(os.sched_getaffinity(0)) % 2]", "import os")
    with gymnasium.make(ID, opponent="core.py") as env:
        env.reset()
        try:
            for core in sorted(allowed)[:2]:
                os.sched_setaffinity(0, {core})
                assert env.step(0)[0][-1] == core % 2
        finally:
            os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize("way", ["spawn", "sandbox"])
def test_every_way_of_starting_a_bot_gives_the_same_moves(rps, monkeypatch, way):
    if way == "sandbox" and not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    opponents = [rps.bot("dice.py", *DICE), "mrugesh"]
    usual = transcript(gymnasium.make_vec(ID, 3, opponent=opponents), 1, 20)
    monkeypatch.setenv("RPS_START_METHOD", "spawn" if way == "spawn" else "fork")
    other = gymnasium.make_vec(ID, 3, opponent=opponents, sandbox=way == "sandbox" or None)
    assert data_equivalence(usual, transcript(other, 1, 20), exact=True)
