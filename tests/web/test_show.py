"""The show for a projector."""

import pytest

from .reports import ROCK, made_up, played, students, write_bots

OVERFLOW = """[...document.querySelectorAll("#slide, #slide :not(svg *)")].filter((node) => {
    const [box, room] = [node, node.closest(".tie, #slide")].map((part) => part.getBoundingClientRect());
    const isOut = box.right > room.right + 1 || box.top < 0 || box.bottom > room.bottom + 1;
    return box.width && isOut && !node.matches(".how");
}).map((node) => node.innerText)"""


def slides(tab):
    """Walks the whole show with one key. Gives all the text that each step has on the screen."""
    seen = []
    while True:
        seen.append(" ".join(tab.js("document.body.innerText").split()).partition(tab.texts("#hint")[0])[0].strip())
        assert tab.js(OVERFLOW) == []
        if "The end" in tab.texts("#hint")[0]:
            return seen
        tab.press("Space")


def test_the_places_count_down_to_a_replay_of_the_top_two(tab, plain):
    first, second, third, fourth, fifth = plain.names
    tab.open(plain.html).click("#start-show")
    tab.wait_for("document.fullscreenElement !== null")
    opening, blank, *places, ready, _, result, winner, standings = slides(tab)
    assert opening.endswith(" ".join(sorted(plain.names)))
    revealed = [[name for name in plain.names if name in text] for text in (blank, *places)]
    assert revealed == [[], [fifth], [fourth, fifth], [third, fourth, fifth]]
    a, b = sorted([first, second])
    assert ready.startswith(f"The top two {a} 0 rounds won {b} 0")
    [pairing] = [p for p in plain.document["pairings"] if set(p["players"]) == {a, b}]
    won = dict(zip(pairing["players"], (pairing["won"], pairing["lost"]), strict=True))
    assert f"{a} {won[a]} matches won" in result
    assert f"{b} {won[b]} " in result
    assert winner.startswith(f"WINNER {first} ")
    assert f"1 {first} {plain.document['standings'][0]['mean_return']:+.1f} 2 {second}" in standings
    tab.click("#leave-show")
    tab.wait_for("document.fullscreenElement === null")
    assert tab.texts("#winner b") == [first]


def test_a_knockout_shows_each_draw_before_its_results(chromium, knockout):
    tab = chromium.open(knockout.html, "#show", 1024, 768)
    for stage in knockout.document["stages"][:-1]:
        tab.press("Space")
        assert tab.each("#slide .tie bdi", "node.title") == [name for pair in stage["pairs"] for name in pair]
        assert set(tab.texts("#slide :is(.won, .through, .how)")) == {""}
        tab.press(*["Space"] * (len(stage["pairs"]) if len(stage["pairs"]) <= 4 else 1))
        through = tab.each("#slide .through bdi", "node.title")
        later = knockout.document["stages"][knockout.document["stages"].index(stage) + 1]
        assert {*through, *stage["byes"]} == {name for pair in later["pairs"] for name in pair}
    tab.press("Space")
    tab.reload()
    assert tab.texts("#slide h2, #slide b") == ["Final", "0", "0"]
    tab.press("ArrowLeft")
    assert tab.texts("#slide h2") == ["Semi-finals"]


def test_the_replay_runs_to_the_result_by_itself(chromium, tmp_path):
    source = played(tmp_path, "kris", "rock", "--format", "knockout", matches=2)
    page = chromium.page.context.browser.new_page()
    page.clock.install()
    page.goto(source.html.as_uri() + "#show=1")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    page.keyboard.press("Space")
    page.clock.run_for(1800)
    assert page.locator(".corners p").all_inner_texts() == ["paper", "rounds won", "Round 3", "rock"]
    page.clock.run_for(13_000)
    assert page.inner_text("#slide > p") == "Match 2 of 2 · matches won: 1\u20130"
    page.clock.run_for(2500)
    assert page.locator(".corners b").all_inner_texts() == ["2", "0"]
    page.close()


@pytest.mark.parametrize(
    ("format", "count", "size"),
    [
        ("swiss", 33, (1920, 1080)),
        ("knockout", 40, (1024, 768)),
        ("gauntlet", 12, (1280, 720)),
        ("swiss", 2, (390, 800)),
    ],
)
def test_every_slide_fits_the_screen_in_large_type(chromium, tmp_path, format, count, size):
    source = made_up(tmp_path, students(count), format)
    tab = chromium.open(source.html, "#show", *size)
    assert tab.each("#show", "parseFloat(getComputedStyle(node).fontSize)")[0] >= min(size[1] / 26, size[0] / 43)
    *before, last = slides(tab)
    assert last.startswith(f"Standings {'Points' if format == 'swiss' else 'Mean return'} 1 {source.names[0]}")
    assert [text for text in before if "WINNER" in text] == before[-1:] * (format != "gauntlet")


def test_entrants_that_nothing_separates_win_together(chromium, tmp_path):
    write_bots(tmp_path, dict.fromkeys("abc", ROCK))
    tab = chromium.open(played(tmp_path, "class", matches=1).html, "#show")
    assert slides(tab)[-2].startswith("JOINT WINNERS a b c")
