"""Every figure and move on the page is right."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import rps
from rps import rules
from rps.api.tournament import report
from rps.results.file import open_results
from rps.views import web, web_moves

from .reports import HOSTILE, PLAIN, REASON, ROUNDS, Report, played, reported, run

# Every round of the open match, as the buttons and the tape give it.
READ_REPLAY = """() => {
    const moves = ["", ""];
    for (let left = Number(document.getElementById("round").max); left > 0; left--) {
        document.querySelectorAll("#tape .now span").forEach((move, side) => (moves[side] += move.textContent));
        document.getElementById("forward").click();
    }
    return moves;
}"""


def edited(source, folder, *statements):
    shutil.copy(source.file, folder / "results.db")
    with closing(sqlite3.connect(folder / "results.db")) as database, database:
        for statement in statements:
            database.execute(*statement)
    return reported(folder)


def rewritten(source, folder):
    """The page written in this process, where a test can lower its limits."""
    with open_results(source.file) as stored:
        (folder / "page.html").write_text(web.page(report(source.file), stored), encoding="utf-8")
    return Report(source.file, folder / "page.html", source.document)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def column(page, number):
    return texts(page, f"#standings tbody tr > :nth-child({number})")


def cell(page, source, row, opponent):
    return page.locator("#heat tbody tr").nth(source.names.index(row)).locator("td").nth(source.names.index(opponent))


def replayed(source, a, b, number):
    arguments = ["--seed", 5, "--rounds", ROUNDS, "--match", number, "--json"]
    return json.loads(run(source.file.parent, "play", a, b, *arguments))["matches"][0]


def test_standings_have_the_figures_of_the_json(visit, plain):
    page, standings = visit(plain), plain.document["standings"]
    assert column(page, 1) == ["~" * s["within_noise_of_next"] + str(s["rank"]) for s in standings]
    assert column(page, 2) == plain.names
    assert column(page, 3) == [f"{s['win_rate']:.1f}" for s in standings]
    assert [text.split()[0] for text in column(page, 4)] == [f"{s['mean_return']:+z.1f}" for s in standings]
    assert [text.split()[0] for text in column(page, 5)] == [f"{s['elo']:.0f}" for s in standings]
    assert list(map(float, column(page, 6))) == [s["points"] for s in standings]
    assert column(page, 7) == [f"{s['won']}-{s['drawn']}-{s['lost']}" for s in standings]
    assert texts(page, "#settings dd")[:5] == ["5", "round-robin", "return", "3", str(ROUNDS)]
    assert texts(page, "#settings dd")[-1] == "default"
    assert texts(page, "main > p.notice") == []


def test_standings_sort_by_mouse_and_by_keyboard(visit, plain):
    page, elo = visit(plain), {s["name"]: s["elo"] for s in plain.document["standings"]}
    page.get_by_role("button", name="Entrant").click()
    assert column(page, 2) == sorted(PLAIN)
    page.get_by_role("button", name="Elo").press("Enter")
    assert column(page, 2) == sorted(elo, key=elo.get, reverse=True)
    page.keyboard.press("Space")
    assert column(page, 2) == sorted(elo, key=elo.get)
    assert texts(page, "[aria-sort=ascending]") == ["Elo"]


def test_every_cell_is_read_from_its_row(visit, plain):
    page = visit(plain)
    expected = dict.fromkeys(((a, b) for a in plain.names for b in plain.names), "")
    for pairing in plain.document["pairings"]:
        (a, b), wins, losses = pairing["players"], pairing["wins"], pairing["losses"]
        expected[a, b], expected[b, a] = (f"{100 * count / (wins + losses):.0f}" for count in (wins, losses))
    assert texts(page, "#heat tbody td") == list(expected.values())
    assert "up4" in cell(page, plain, "kris", "rock").get_attribute("class")
    assert "down4" in cell(page, plain, "rock", "kris").get_attribute("class")


def test_a_replay_has_the_moves_of_rps_play_from_either_side(visit, plain):
    a, b = "abbey", "uniform"
    page, match = visit(plain), replayed(plain, a, b, 2)
    cell(page, plain, a, b).click()
    page.select_option("#match", index=1)
    assert texts(page, "#mine, #theirs") == [a, b]
    assert page.evaluate(READ_REPLAY) == match["moves"]
    wins, losses, ties = match["wins"], match["losses"], match["ties"]
    assert page.text_content("#score").startswith(f"{wins} won, {losses} lost, {ties} tied")
    assert page.locator("#curves .played").count() == 3
    page.click("#swap")
    assert page.text_content("#score").startswith(f"{losses} won, {wins} lost, {ties} tied")
    page.fill("#round", "1")
    assert page.evaluate(READ_REPLAY) == match["moves"][::-1]


def test_the_replay_plays_pauses_steps_and_slides(visit, plain):
    page = visit(plain)
    cell(page, plain, "kris", "rock").click()
    page.fill("#round", "20")
    page.click("#back")
    assert page.text_content("#throw") == "Round 19: paper beats rock"
    page.select_option("#speed", "2")
    page.click("#play")
    assert page.text_content("#play") == "Pause"
    page.click("#play")
    assert page.text_content("#play") == "Play"
    page.select_option("#speed", "100")
    page.click("#play")
    page.get_by_text(f"Round {ROUNDS}:").wait_for()
    assert page.text_content("#play") == "Play"
    curve = [point.split(",") for point in page.get_attribute("#curves .chosen", "points").split()]
    assert float(curve[-1][1]) < float(curve[0][1])  # The winner's line climbs.


def test_other_peoples_text_stays_text(visit, hostile):
    page = visit(hostile)
    assert sorted(hostile.names) == sorted([*HOSTILE, "tires"])
    titles = page.locator("#heat tbody bdi").evaluate_all("nodes => nodes.map((node) => node.title)")
    assert column(page, 2) == titles == hostile.names
    for name in HOSTILE:
        cell(page, hostile, name, "tires").click()
        assert page.text_content("#mine") == name
    for place in ["#match-notes", "#forfeits", "#excluded"]:
        assert REASON in page.text_content(place)
    assert texts(page, "#excluded b, #passed-over b") == [
        absence["name"] for key in ["excluded", "passed_over"] for absence in hostile.document[key]
    ]
    assert page.evaluate("[window.hacked, document.images.length, document.scripts.length]") == [None, 0, 3]


def test_a_forfeit_ends_the_replay_and_decides_the_rest(visit, hostile):
    page = visit(hostile)
    cell(page, hostile, "__proto__", "tires").click()
    assert page.evaluate(READ_REPLAY) == ["RRR", "PPP"]
    reason, rest = texts(page, "#match-notes li")
    assert reason.startswith("tires forfeited in round 4: ")
    assert rest.endswith(f"count as won. The match ended {ROUNDS - 3} won, 3 lost, 0 tied.")
    assert texts(page, "#forfeits li")[0].startswith(f"tires: {len(HOSTILE)} matches.")


def test_a_pairing_of_ties_has_a_dash(visit, hostile):
    page = visit(hostile)
    tied = cell(page, hostile, *HOSTILE[:2])
    tied.click()
    assert (tied.text_content(), page.text_content("#rate")) == ("-", "-")
    assert "even" in tied.get_attribute("class")


@pytest.mark.parametrize(("players", "wins", "rest"), [([1], ROUNDS, "lost"), ([0, 1], 0, "tied")])
def test_a_forfeit_in_round_one(visit, plain, tmp_path, players, wins, rest):
    forfeits = json.dumps([{"player": player, "round": 1, "reason": "too slow"} for player in players])
    source = edited(
        plain,
        tmp_path,
        ("UPDATE matches SET wins = ?, losses = 0, ties = ?, forfeits = ?", (wins, ROUNDS - wins, forfeits)),
        ("UPDATE moves SET first = '', second = ''",),
    )
    page = visit(source)
    cell(page, source, "uniform", "abbey").click()
    assert page.text_content("#throw") == "No round was played."
    assert page.is_disabled("#play")
    assert "uniform forfeited in round 1: too slow" in texts(page, "#match-notes li")
    assert f"count as {rest}" in page.text_content("#match-notes")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_does_not_scroll_sideways(visit, hostile, scheme):
    page = visit(hostile, width=375, scheme=scheme)
    cell(page, hostile, "x" * 200, "tires").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 128) == (scheme == "dark")


def test_a_gauntlet_is_shown_from_the_runners_side(visit, tmp_path):
    page = visit(played(tmp_path, "kris", "rock", "quincy", "--format", "gauntlet", matches=1))
    assert texts(page, "#standings tbody th, #heat tbody bdi") == ["kris", "kris"]
    assert texts(page, "#heat thead bdi") == ["rock", "quincy"]
    page.locator("#heat tbody td").first.click()
    assert texts(page, "#mine, #theirs, #rate") == ["kris", "rock", "100.0"]


def test_candidates_are_ranked_by_nash_against_a_field(visit, tmp_path):
    page = visit(played(tmp_path, "cycle", "kris", "--against", "rock", "quincy", "--rank-by", "nash", matches=1))
    assert texts(page, "#winner b, #standings tbody th") == ["kris", "kris", "cycle"]
    assert texts(page, "#standings thead th")[2:4] == ["Nash return", "Nash weight"]
    assert texts(page, "#standings tbody td:nth-child(4)") == ["1.000", "0.000"]
    page.locator("#standings a").first.click()
    assert texts(page, "#mine, #theirs") == ["kris", "quincy"]


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_stages_list_their_pairings_and_byes(visit, tmp_path, format):
    source = played(tmp_path, *PLAIN, "--format", format, matches=1)
    page, stages = visit(source), source.document["stages"]
    page.locator("#stages details:last-child button").last.click()
    assert texts(page, "#mine, #theirs") == stages[-1]["pairs"][-1]
    for number, stage in enumerate(stages, 1):
        names = [name for pair in stage["pairs"] for name in pair] + stage["byes"]
        assert texts(page, f"#stages details:nth-child({number}) bdi") == names
    assert texts(page, "#stages details:last-child .through bdi") == source.names[: format == "knockout"]
    assert page.locator("#heat .met").count() == 2 * len(source.document["pairings"])


def test_a_large_swiss_has_a_column_a_stage_and_slices_of_rows(visit, tmp_path):
    def bot(move):
        return lambda prev: move

    bots = [bot(rules.MOVES[number % 3]) for number in range(102)]
    rps.tournament(bots, format="swiss", rounds=5, matches=1, seed=1, jobs=1, out=tmp_path / "results.db")
    source = reported(tmp_path)
    page, stages = visit(source), source.document["stages"]
    assert len(texts(page, "#heat thead th")) == len(stages)
    page.get_by_label("Rows").select_option(index=1)
    assert texts(page, "#heat tbody bdi") == source.names[100:]
    page.locator("#heat .met").last.click()
    shown = texts(page, "#mine, #theirs")
    assert shown[0] == source.names[-1]
    assert sorted(shown) in map(sorted, stages[-1]["pairs"])


def test_a_tournament_without_pairings(visit, plain, tmp_path):
    """Release 0.1.0 stored these."""
    changes = "'$.names', json(?), '$.excluded', json(?)"
    values = json.dumps(["rock"]), json.dumps([{"name": "broken", "reason": "does not parse"}])
    statement = f"UPDATE info SET value = json_set(value, {changes}) WHERE key = 'plan'"
    page = visit(edited(plain, tmp_path, (statement, values)))
    assert "no standings" in page.text_content("#empty")
    assert texts(page, "#excluded b") == ["broken"]


def test_an_unfinished_tournament_says_so_and_shows_what_it_has(visit, plain, tmp_path):
    source = edited(plain, tmp_path, ("DELETE FROM matches WHERE number = 1 OR (first = 1 AND second = 2)",))
    page = visit(source)
    assert "12 matches not played" in page.text_content("#unfinished")
    assert cell(page, source, "abbey", "uniform").text_content() == ""
    cell(page, source, "kris", "rock").click()
    assert [label.partition(":")[0] for label in texts(page, "#match option")] == ["Match 2", "Match 3"]
    assert page.locator("#budget").count() == 0


def test_past_the_budget_every_pairing_keeps_its_first_matches(visit, plain, tmp_path, monkeypatch):
    monkeypatch.setattr(web_moves, "BUDGET", 1500)
    page = visit(rewritten(plain, tmp_path))
    notice = page.inner_text("#budget")
    assert "cover the first 2 matches of each pairing" in notice
    assert f"rps play A B --seed 5 --rounds {ROUNDS} --match N --verbose" in notice
    cell(page, plain, "kris", "rock").click()
    assert (len(texts(page, "#match option")), page.text_content("#record")) == (2, "3-0-0")
    assert "2 of the 3 matches" in page.text_content("#caption")


def test_a_match_too_long_for_the_budget_keeps_its_first_rounds(visit, plain, tmp_path, monkeypatch):
    monkeypatch.setattr(web_moves, "BUDGET", 1080)
    page = visit(rewritten(plain, tmp_path))
    assert "the first 15 rounds of" in page.inner_text("#budget")
    cell(page, plain, "uniform", "abbey").click()
    assert page.evaluate(READ_REPLAY) == [moves[:15] for moves in replayed(plain, "uniform", "abbey", 1)["moves"]]


def test_dashes_sort_last_both_ways(visit, plain, tmp_path):
    page = visit(edited(plain, tmp_path, ("DELETE FROM matches WHERE first = 1 OR second = 1",)))
    for title, number in [("Win %", 3), ("Worst opponent", 8), ("Time a move", 10)]:
        for _ in range(2):
            page.get_by_role("button", name=title).click()
            assert [text == "-" for text in column(page, number)] == [False] * 4 + [True]
    assert page.locator("#winner, #start-show").count() == 0


def test_an_anonymous_page_replays_the_same_moves(visit, plain, tmp_path):
    run(tmp_path, "report", plain.file, "--anonymous", "--key", "key.csv", "--html", "page.html", "--title", "The cup")
    aliases = dict(csv.reader((tmp_path / "key.csv").read_text().splitlines()))
    source = Report(None, tmp_path / "page.html", {"standings": [{"name": aliases[name]} for name in plain.names]})
    page = visit(source)
    assert (page.title(), page.text_content("h1"), column(page, 2)) == ("The cup", "The cup", source.names)
    cell(page, source, aliases["uniform"], aliases["abbey"]).click()
    assert page.evaluate(READ_REPLAY) == replayed(plain, "uniform", "abbey", 1)["moves"]


def test_a_season_comes_before_its_latest_week(visit, plain, hostile, tmp_path):
    document = json.loads(run(tmp_path, "report", hostile.file, plain.file, "--html", "page.html", "--json"))
    page = visit(Report(None, tmp_path / "page.html", document), width=375)
    rows = [[s["rank"], s["name"], s["total"], None, *s["places"]] for s in document["standings"]]
    assert texts(page, "#season tbody :is(td, th)") == ["-" if v is None else str(v) for row in rows for v in row]
    assert column(page, 2) == plain.names
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.locator("#season thead button").last.click()
    assert texts(page, "#season tbody th")[:5] == plain.names
    page.goto(page.url + "#show=99")
    assert page.text_content("#slide h2") == "The season"
