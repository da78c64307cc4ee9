"""`rps analyse`: the true rules of known opponents, planted habits, and none where there is none."""

import json
import random
from collections import Counter

import pytest

import rps as api
from rps.habits import habits_of, two_lines
from rps.habits.history import History
from rps.records import Match

BEATS = {"R": "P", "P": "S", "S": "R"}
LOSES = {winner: loser for loser, winner in BEATS.items()}


def planted(rule, strength, matches=10, rounds=1000, seed=1):
    """Against random moves, the first side follows `rule` with this chance wherever the rule gives a move."""
    rng, played = random.Random(seed), []
    for number in range(matches):
        mine, theirs = "".join(rng.choices("RPS", k=min(rounds, 4))), "".join(rng.choices("RPS", k=rounds))
        while len(mine) < rounds:
            moves = rule(mine, theirs[: len(mine)]) if rng.random() < strength else None
            mine += rng.choice(moves or "RPS")
        played.append(Match.scored(("me", "bob"), number + 1, rounds, (mine, theirs)))
    return played


def win_stay_lose_shift(mine, theirs):
    return mine[-1] if mine[-1] == BEATS[theirs[-1]] else BEATS[mine[-1]] if theirs[-1] == BEATS[mine[-1]] else None


# A rule that is followed with chance s in a share f of the rounds is worth 1000 s f.
@pytest.mark.parametrize(
    ("rule", "strength", "gain", "words"),
    [
        (lambda m, t: "R", 0.25, 250, ["you play rock 5"]),
        (lambda m, t: "PS", 1, 500, ["you never play rock"]),
        (lambda m, t: "RPS".replace(m[-1], ""), 1, 500, ["you never repeat your own last move"]),
        (lambda m, t: m[-1] + t[-1] == "RP" and "P", 0.8, 80, ["after losing with rock you play paper 8"]),
        (lambda m, t: m[-1] == t[-1] and "S", 1, 333, ["after a tie you always play scissors"]),
        (win_stay_lose_shift, 0.9, 600, ["after a win you repeat your own last", "after a loss you play what beats"]),
        (lambda m, t: "PPR"["RPS".index(m[-1])], 0.5, 500, ["after playing scissors you play rock 6"]),
        (lambda m, t: "RPSSRRPSR"["RPS".index(m[-2]) + 3 * "RPS".index(m[-1])], 0.5, 500, ["your own last 2 moves"]),
        (lambda m, t: t[-3], 0.5, 500, ["you copy bob's move of 3 rounds ago"]),
        (lambda m, t: t[-2:] == "RS" and "P", 1, 111, ["after bob plays rock, scissors you always play paper"]),
        (lambda m, t: t[-1] == t[-2] and BEATS[t[-1]], 1, 333, ["same move twice you play what beats bob's last"]),
        (lambda m, t: "RRSPSPP"[len(m) % 7], 0.4, 400, ["cycle of 7 moves (rock, rock, scissors, paper, scissors,"]),
        (lambda m, t: len(m) % 10 == 9 and "S", 1, 100, ["in rounds 10, 20, 30 and so on you always play scissors"]),
        (lambda m, t: LOSES[min("RPS", key=t[-20:].count)], 0.7, 700, ["least frequent move of the last 20 rounds"]),
        (lambda m, t: "RPS"[(ord(m[-2]) + 2 * ord(t[-1]) + ord(t[-2])) % 3], 0.6, 600, ["both sides' last two"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_planted_habit_is_told_once_with_its_gain(rule, strength, gain, words):
    matches = planted(rule, strength)
    (habit,) = habits_of(matches, 0)
    assert all(part in habit.description for part in words), habit.description
    assert habit.gain == pytest.approx(gain, abs=35)


def test_two_habits_are_both_told_and_the_larger_comes_first():
    coin = random.Random(2)
    first, second = habits_of(planted(lambda m, t: t[-2] if coin.random() < 0.7 else "R", 0.7), 0)
    assert "move of 2 rounds ago" in first.description and "you play rock" in second.description
    assert (first.gain, second.gain) == (pytest.approx(490, abs=35), pytest.approx(210, abs=35))


def test_a_habit_shows_in_a_game_as_short_as_a_persons():
    assert "you play rock" in habits_of(planted(lambda m, t: "R", 0.8, matches=1, rounds=40), 0)[0].description


@pytest.mark.parametrize("rounds", [0, 1, 2, 30, 1000])
def test_random_moves_show_no_habit(rounds):
    assert sum(bool(habits_of(planted(None, 0, 1, rounds, seed), 0)) for seed in range(20)) <= 1


def test_the_same_moves_in_every_match_are_not_more_evidence():
    (own,) = planted(None, 0, matches=1)
    matches = [Match.scored(own.players, 1, 1000, (own.moves[0], m.moves[1])) for m in planted(None, 0, 20, seed=2)]
    assert habits_of(matches, 0) == []


def test_the_gain_is_measured_on_other_rounds_than_found_the_habit():
    finding = History.of([("R" * 1000, "R" * 1000)]).finding
    kept = iter(random.Random(1).choices("RPS", [2, 1, 1], k=1000))
    mine = "".join("R" if is_finding else next(kept) for is_finding in finding)
    measured = Counter(move for move, is_finding in zip(mine, finding, strict=True) if not is_finding)
    (habit,) = habits_of([Match.scored(("me", "bob"), 1, 1000, (mine, "S" * 1000))], 0)
    assert habit.gain == 2 * (measured["R"] - measured["S"]) < 400


@pytest.mark.parametrize("bot", ["uniform", "markov"])
@pytest.mark.parametrize(
    ("opponent", "rule"),
    [
        ("kris", "kris plays what beats your last move"),
        ("copycat", "copycat copies your last move"),
        ("quincy", "quincy plays a cycle of 5 moves (rock, paper, paper, scissors, rock)"),
        ("cycle", "cycle plays a cycle of 3 moves (rock, paper, scissors)"),
        ("mrugesh", "mrugesh plays what beats your most frequent move of the last 10 rounds"),
        ("abbey", "abbey answers your moves: it plays what beats the move that most often followed your last move"),
    ],
)
def test_it_names_the_true_rule(bot, opponent, rule):
    (habit,) = api.analyse(bot, opponent, seed=1, matches=4, jobs=1).habits[1]
    assert habit.description.startswith(rule)
    assert habit.gain > 950


def test_the_json_and_the_other_spelling(rps):
    result = rps.json("analyze", "uniform", "kris", "--seed", 1)
    assert result["players"] == ["uniform", "kris"]
    assert result["habits"] == [[], [{"description": "kris plays what beats your last move", "gain": 1000}]]


def test_the_next_step_wins_when_it_is_followed(rps):
    out = " ".join(rps("analyse", "uniform", "kris", "--seed", 1).stdout.split())
    assert "Next: Against kris, play what loses to your own last move. That is worth +1,000" in out
    rps.bot("b.py", "return 'RSP'[n % 3]")
    assert rps.json("play", "b.py", "kris")["wins"] >= 999


def test_it_says_when_the_moves_fit_two_rules():
    analysis = api.analyse("rock", "kris", seed=1, matches=1)
    assert "always plays paper" in (text := analysis.habits[1][0].description) and "what beats your last move" in text
    assert "`uniform`" in analysis.next_step


def test_a_forfeit_comes_before_any_habit(rps):
    rps.bot("[b]{x}.py", "return 'R' if n < 50 else 1 / 0")
    result = json.loads(rps("analyse", "uniform", "[b]{x}.py", "--json", status=1).stdout)
    assert result["next_step"].startswith("Mend [b]{x}, which forfeited round 50 of match 1")
    assert result["habits"][1][0]["description"] == "[b]{x} always plays rock"


def test_too_many_rounds_are_refused(rps):
    assert "limit is 500,000" in rps.refusal("analyse", "rock", "rock", "--matches", 501)


def test_two_lines_stop_at_a_non_move():
    match = Match.scored(("me", "bob"), 1, 200, ("R" * 100 + "?" + "S" * 99, planted(None, 0, 1, 200)[0].moves[1]))
    assert two_lines([match]) == [
        "bob shows no habit that you could use",
        "you always play rock (worth +1,000 in 1,000 rounds to a rival)",
    ]
