"""What `rps check` prints."""

from rich.table import Table
from rich.text import Text

from rps.api.check import Checkup
from rps.views import cells

_STYLES = {
    "fcc": "freeCodeCamp",
    "kaggle": "Kaggle",
    "rpscontest": "rpscontest",
    "udacity": "Udacity's class",
    "program": "a program, a line in and a line out",
    "roshambo": "RoShamBo, from open-spiel",
}
_NOT_REPEATABLE = {
    "system": "no: the same seed gave other moves, so it draws on the clock or the system. "
    "Use the `random` module and do not call random.seed() yourself",
    "addresses": "no: its moves follow where objects happen to lie in memory, as the order of a set does when it holds "
    "objects, functions or None. Use a list, or sort the set",
    "sharing": "no: it played other moves in a shared process than alone, which is a fault of rps. "
    "Add `import gc` to give it a process for each match",
}
_KEEPS_STATE = (
    "yes: unless it is reloaded, one match changes the next, as happens in freeCodeCamp's own test. "
    'To stop that, clear its state when prev_play is ""'
)


def _seating(checkup: Checkup) -> Text | None:
    if checkup.needs_own_process:
        return Text(f"in a process for each match, which is slower, since it {checkup.needs_own_process}")
    same = ", with the same moves as alone" if checkup.repeatable else ""
    return Text(f"many matches in one shared process{same}") if checkup.shares_process else None


def table(checkup: Checkup) -> Table:
    def finding(value: bool | None, good: bool, bad_news: str, colour: str) -> Text | None:
        if value is None:
            return None
        return Text("yes" if value else "no", "green") if value == good else Text(bad_news, colour)

    entry_point = "the whole script, which sets `output`" if checkup.style == "rpscontest" else checkup.entry_point
    rows = {
        "Bot": Text(checkup.name, "bold"),
        "Seed": Text(str(checkup.seed)),
        "Style": Text(_STYLES.get(checkup.style or "", "not recognised")),
        "Entry point": Text(entry_point) if entry_point else None,
        "Bundle": Text(cells.some_of(checkup.bundle)) if checkup.bundle else None,
        "Plays": _seating(checkup),
        "Loads": finding(checkup.loads, True, f"no: {checkup.problem}", "red"),
        "Legal moves": finding(checkup.legal, True, f"no: {checkup.problem}", "red"),
        "Time a move": Text(cells.duration(checkup.seconds_a_move)) if checkup.legal else None,
        "Repeatable": finding(checkup.repeatable, True, _NOT_REPEATABLE[checkup.varies_with or "system"], "yellow"),
        "Keeps state": finding(checkup.keeps_state, False, _KEEPS_STATE, "yellow"),
    }
    if checkup.repeatable is False:
        rows["Keeps state"] = Text("cannot be told until it is repeatable")
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text in rows.items():
        if text:
            grid.add_row(label, text)
    return grid
