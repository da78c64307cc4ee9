"""Finding one's way about the page: by address, search, mouse and keyboard, on a phone and on paper."""

import io
import re
from urllib.parse import urlencode

import pypdf
import pytest

from rps.views import web_moves

from .reports import HOSTILE, ROCK, TIRES, made_up, played, run, students, write_bots

NAMES = "#standings tbody th"
FOCUSED = "[document.activeElement.parentNode.sectionRowIndex, document.activeElement.cellIndex - 1]"
HEBREW = "שרה2"


def cell(row, column):
    return f"#heat tbody tr:nth-child({row + 1}) td:nth-of-type({column + 1})"


def heading(number):
    return f"#standings thead th:nth-child({number})"


def opened(tab):
    return [*tab.texts("#mine, #theirs"), *tab.each("#match", "node.value.split(':')[0]")]


def test_the_address_holds_the_pairing_and_match(tab, plain):
    names = plain.names
    tab.open(plain.html, height=500).click(cell(0, 1))
    tab.js("document.getElementById('match').focus()")
    tab.press("ArrowDown")
    first = [names[0], names[1], "Match 2"]
    fragment = tab.js("location.hash")
    assert (opened(tab), fragment) == (first, f"#entrant={names[0]}&against={names[1]}&match=2")
    tab.click(cell(3, 2))
    tab.reload()
    assert opened(tab) == [names[3], names[2], "Match 1"]
    assert tab.is_in_sight("#mine")
    tab.js("history.back()")
    tab.wait_for(f"document.getElementById('mine').textContent === {names[0]!r}")
    assert opened(tab) == first
    assert tab.is_in_sight("#mine")
    tab.js("history.back()")
    tab.wait_for("document.getElementById('details').hidden")
    assert opened(tab.open(plain.html, fragment, height=500)) == first
    assert tab.is_in_sight("#mine")


def test_any_name_survives_the_address(chromium, hostile):
    for name in HOSTILE:
        chromium.open(hostile.html, "#" + urlencode({"entrant": name, "against": "tires"})).click("#swap")
        chromium.reload()
        assert chromium.each("#mine, #theirs", "node.textContent") == ["tires", name]


@pytest.mark.parametrize(
    ("fragment", "lacking"),
    [("nobody&against=kris", "pairing"), ("kris&against=kris", "pairing"), ("rock&against=kris&match=9", "match")],
)
def test_an_address_that_leads_nowhere_says_so(chromium, plain, fragment, lacking):
    chromium.open(plain.html, f"#entrant={fragment}")
    assert chromium.texts("#astray") == [f"This page does not hold the {lacking} that the address names."]
    assert chromium.is_in_sight("#astray")


def test_a_student_finds_a_row_and_its_worst_pairing_among_100(tab, hundred):
    [own] = [s for s in hundred.document["standings"] if s["name"].endswith("student07")]
    tab.open(hundred.html).click("#search")
    tab.type(" T07")
    assert tab.texts(NAMES) == tab.each("#heat tbody bdi", "node.title") == [own["name"]]
    assert tab.texts("#found") == ["1 found"]
    assert any("its mean return, shown beside the name, was lowest" in note for note in tab.texts(".note"))
    beside = tab.texts("#standings td.name small")
    tab.click("#standings tr:not(.unfound) a")
    assert opened(tab) == [own["name"], own["worst_opponent"], "Match 1"]
    assert tab.texts("#mean") == beside
    assert tab.is_in_sight("#mine")


def test_the_search_ignores_accents_and_follows_an_entrant_through_the_stages(chromium, tmp_path):
    tab = chromium.open(made_up(tmp_path, ["Zoë_Ångström", *students(99)], "swiss").html)
    tab.click("#search")
    tab.type("angstrom zoe")
    assert tab.texts(NAMES) == ["Zoë_Ångström"]
    assert ["Zoë_Ångström" in box for box in tab.texts("#stages .tie")] == [True] * 7
    tab.type("x")
    assert (tab.texts(NAMES), tab.texts("#found")) == ([], ["None found"])


@pytest.mark.parametrize("names", [[f"qtable:memory={size}" for size in range(1, 6)], students(13)])
def test_a_phone_keeps_the_part_of_a_name_that_differs(chromium, tmp_path, names):
    tab = chromium.open(made_up(tmp_path, names, "swiss").html, width=390)
    for place in [
        "#heat tbody bdi",
        "#heat thead bdi",
        "#stages div.tie bdi",
        "#stages button bdi",
        "#standings a bdi",
    ]:
        shown = tab.each(
            place, "[node.title, node.innerText, node.parentNode.scrollWidth - node.parentNode.clientWidth]"
        )
        assert shown
        assert all("…" in text and text.endswith(name[-8:]) and not cut for name, text, cut in shown)
    assert tab.js("document.documentElement.scrollWidth") <= 390


def test_the_heading_is_pinned_with_the_names(tab, plain):
    tab.open(plain.html, width=500).js("document.getElementById('standings').parentNode.scrollLeft = 1000")
    assert tab.js("document.getElementById('standings').parentNode.scrollLeft") > 100
    above, below = tab.box(heading(2)), tab.box(NAMES)
    assert (above["left"], above["right"]) == (below["left"], below["right"])
    assert tab.is_in_sight(heading(2))
    assert tab.is_in_sight(heading(10))


def printed(tab):
    return [sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(tab.pdf())).pages]


def test_paper_has_all_of_100_entrants_whatever_the_search(tab, hundred):
    tab.open(hundred.html).click("#search")
    tab.type("t07")
    sheets = printed(tab)
    standings, cross = "\n".join(sheets).split("Cross-table")
    assert all(name in standings for name in hundred.names)
    assert all("Forfeits" in sheet for sheet in sheets if "µs" in sheet)
    # The last column, and then each row of the cross-table with all its figures, in four slices.
    assert standings.count("0.0µs") == 100
    rows = re.findall(r"cs101_home…student\d\d((?: +\d+)+)", cross)
    assert (len(rows), sum(len(row.split()) for row in rows)) == (400, 100 * 99)


def test_paper_has_the_stages_that_are_folded(chromium, swiss):
    text = "".join(printed(chromium.open(swiss.html))).split("Standings")[0]
    assert [text.count(f"…student{number}") for number in (55, 102)] == [7, 7]


def test_arrow_keys_reach_every_cell_of_a_knockout(tab, tmp_path):
    source = made_up(tmp_path, students(6), "knockout")
    tab.open(source.html).js("document.querySelector('#heat [tabindex]').focus()")
    tab.js("void addEventListener('focusin', ({target}) => target.classList.add('reached'))")
    for key in ["ArrowRight", "ArrowLeft"] * 3:
        tab.press(*[key] * 5, "ArrowDown")
    assert len(tab.texts("#heat .met.reached")) == 2 * len(source.document["pairings"])


def test_the_focus_stays_in_sight_in_a_large_table_and_goes_to_the_pairing_and_back(tab, hundred):
    tab.open(hundred.html, height=600).js("document.querySelector('#heat [tabindex]').focus()")
    walk = {"End": [0, 99], "PageDown": [10, 99], "Control+End": [99, 99], "Home": [99, 0], "PageUp": [89, 0]}
    for key, position in walk.items():
        tab.press(key)
        assert tab.js(FOCUSED) == position
        assert tab.is_in_sight(cell(*position))
    tab.press("Enter")
    assert opened(tab)[:2] == [hundred.names[89], hundred.names[0]]
    assert tab.js("document.activeElement.id") == "pairing"
    assert tab.is_in_sight("#mine")
    tab.press("Tab", "Escape")
    assert tab.js(FOCUSED) == [89, 0]
    assert tab.is_in_sight(cell(89, 0))
    tab.press("Control+Home")
    assert tab.is_in_sight(cell(0, 0))


def test_a_double_click_opens_the_cell_that_was_clicked(tab, plain):
    tab.open(plain.html, height=750)
    assert tab.is_in_sight(cell(0, 1))
    tab.click_at(*tab.middle(cell(0, 1)), count=2)
    assert tab.js("scrollY") > 40
    assert opened(tab)[:2] == plain.names[:2]
    assert tab.js("document.activeElement.id") == "pairing"


def test_a_late_stage_opens_in_view_in_a_low_window(tab, knockout):
    tab.open(knockout.html, height=400).click("#stages details:last-child button")
    assert opened(tab)[:2] == list(knockout.document["stages"][-1]["pairs"][0])
    assert tab.is_in_sight("#pairing h2")
    # And from below, where the nearest edge of the pairing is its foot.
    tab.js("scrollTo(0, 1e6)")
    tab.js("void (location.hash = location.hash.replace('match=1', 'match=2'))")
    tab.wait_for("document.getElementById('match').selectedIndex === 1")
    assert tab.is_in_sight("#pairing h2")


def test_sorting_starts_from_the_top_and_takes_records_by_points(tab, hundred):
    tab.open(hundred.html).js("document.getElementById('standings').parentNode.scrollTop = 1000")
    tab.click(heading(7))
    assert tab.is_in_sight(NAMES)
    records = [tuple(map(int, text.split("-"))) for text in tab.texts("#standings td:nth-child(7)")]
    assert records == sorted(records, key=lambda record: -2 * record[0] - record[1])
    assert records != sorted(records, key=lambda record: -record[0])


def test_right_to_left_text_is_isolated(tab, hebrew):
    tab.open(hebrew.html, "#" + urlencode({"entrant": HEBREW, "against": "tires"}))
    # Where the characters are drawn: whatever follows the name in the line must be to the right of all of it.
    measure = f"""(() => {{
        const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT), letters = [];
        while (walker.nextNode()) for (let at = 0; at < walker.currentNode.length; at++) {{
            const range = new Range();
            range.setStart(walker.currentNode, at); range.setEnd(walker.currentNode, at + 1);
            letters.push(range.getBoundingClientRect());
        }}
        const start = node.textContent.indexOf({HEBREW!r}), name = letters.slice(start, start + 4);
        const after = letters.slice(start + 4, start + 10).filter((box) => box.width && box.top < name[0].bottom);
        return after.length && after.every((box) => name.every((letter) => box.left >= letter.right - 1));
    }})()"""
    assert tab.each("#counts, #match-notes li:nth-child(2), #forfeits li", measure) == [True] * 4


@pytest.fixture(scope="module")
def hebrew(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hebrew")
    write_bots(folder, {HEBREW: TIRES, "tires": TIRES})
    return played(folder, "class")


CONTRAST = """(() => {
    const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
    let under = node;
    while (channels(getComputedStyle(under).backgroundColor)[3] === 0) under = under.parentNode;
    if ([node, node.parentNode].some((part) => getComputedStyle(part).opacity < 1)) return 0;
    const [ink, paper] = [getComputedStyle(node).color, getComputedStyle(under).backgroundColor].map(channels);
    const ratio = light(ink) / light(paper);
    return Math.max(ratio, 1 / ratio);
})()"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_coming_moves_are_readable(chromium, plain, scheme):
    chromium.open(plain.html, "#entrant=uniform&against=abbey").page.emulate_media(color_scheme=scheme)
    assert set(chromium.each("#tape .later span", "node.className")) == {"", "won", "lost"}
    assert min(chromium.each("#tape span", CONTRAST)) >= 4.5


@pytest.mark.parametrize("width", [320, 390, 1000])
def test_no_menu_is_cut(chromium, hebrew, width):
    chromium.open(hebrew.html, "#" + urlencode({"entrant": HEBREW, "against": "tires"}), width=width)
    widths = chromium.each("#details select", "node.offsetWidth")
    chromium.each("#details select", "node.style.cssText = 'position: absolute; width: max-content; max-width: none'")
    assert all(
        now >= full for now, full in zip(widths, chromium.each("#details select", "node.offsetWidth"), strict=True)
    )


@pytest.mark.parametrize(("typed", "shown"), [("27", 27), ("999", 43), ("0", 1), ("2.6", 3)])
def test_a_round_can_be_typed(tab, plain, typed, shown):
    tab.open(plain.html, "#entrant=kris&against=rock").js("document.getElementById('typed').focus()")
    tab.type(typed)
    tab.press("Enter")
    assert tab.texts("#throw")[0].startswith(f"Round {shown}:")
    assert tab.each("#typed, #round", "node.valueAsNumber") == [shown, shown]


def test_a_knockout_reads_as_in_the_terminal_with_its_stages_first(tab, knockout):
    tab.open(knockout.html)
    assert tab.texts("#winner") == [f"Winner: {knockout.names[0]}"]
    assert tab.texts("h2")[:2] == ["Stages", "Standings"]
    assert tab.texts("summary") == ["Last 16", "Quarter-finals", "Semi-finals", "Final"]
    assert tab.texts("#stages div.tie")[0] == "(1) cs101_home…student00 bye"


def test_a_draw_and_shared_ranks_read_as_in_the_terminal(chromium, tmp_path):
    write_bots(tmp_path, dict.fromkeys("abcd", ROCK))
    source = played(tmp_path, "class", "--format", "knockout", matches=1)
    tab = chromium.open(source.html)
    assert run(tmp_path, "report", "results.db").count("on seeding") == 3
    assert tab.texts(".how") == ["Through on seeding"] * 3
    assert tab.texts("#heat tbody small") == tab.texts("#heat thead small") == ["1", "2", "3", "3"]


def test_a_large_swiss_shows_its_byes_and_the_keys_cross_its_slices(chromium, swiss):
    tab, byes = chromium.open(swiss.html), []
    assert tab.texts("#winner b") == swiss.names[:1]
    for _ in range(2):
        byes += tab.each("#heat .bye", "[node.cellIndex, node.parentNode.querySelector('bdi').title, node.innerText]")
        tab.js("document.querySelector('#heat [tabindex]').focus()")
        tab.press("Control+End")
    assert sorted(byes) == [[n, *stage["byes"], "bye"] for n, stage in enumerate(swiss.document["stages"], 1)]
    assert tab.each("[aria-label=Rows]", "node.selectedOptions[0].text") == ["Rows 101 to 103"]


def test_the_moves_of_100_entrants_stop_at_9_mb(chromium, hundred):
    assert 0.75 * web_moves.BUDGET < hundred.html.stat().st_size < 9_700_000
    tab = chromium.open(hundred.html)
    assert "cover the first 3 matches of each pairing" in tab.texts("#budget")[0]
    tab.click(cell(0, 1))
    assert tab.js("document.getElementById('match').length") == 3


def test_past_250_entrants_the_cross_table_stops_but_each_worst_pairing_opens(chromium, tmp_path):
    source = made_up(tmp_path, students(252), rounds=5)
    tab, last = chromium.open(source.html), source.document["standings"][-1]
    assert "covers the top 250 entrants" in tab.texts("#budget")[0]
    assert tab.texts(NAMES) == source.names
    tab.js("document.querySelector('#heat [tabindex]').focus()")
    tab.press("Control+End", "ArrowLeft", "Enter")
    assert opened(tab)[:2] == [source.names[249], source.names[248]]
    tab.click("#standings tr:last-child a")
    assert opened(tab)[:2] == [last["name"], last["worst_opponent"]]
