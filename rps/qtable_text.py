"""What `--explain` shows of `qtable`."""

from collections.abc import Iterator, Mapping, Sequence

from rps.qtable_file import Table
from rps.rules import MOVES

_MOST_ROWS = 15
Row = tuple[str, list[float]]


def describe(kind: str, tables: Mapping[int, Table], weights: Sequence[float], recent: tuple[str, ...]) -> str:
    """One table in full. Of several: those that are short enough to read, and how all of them rate the next move."""
    lines: list[str] = []
    for length, table in tables.items():
        if len(table) <= _MOST_ROWS or not lines:
            rows = [(_name(state), table[state]) for state in sorted(table, key=lambda state: (len(state), state))]
            lines += [
                f"Each move's value (* the best) by the last {length} of `{kind}`, oldest first",
                *_grid(rows),
                "",
            ]
    if len(tables) > 1:
        votes = [(_name(recent[-length:]), table[recent[-length:]]) for length, table in tables.items()]
        total = [sum(w * values[move] for w, (_, values) in zip(weights, votes, strict=True)) for move in range(3)]
        lines += ["Each table's row for the last round", *_grid([*votes, ("weighted sum", total)]), ""]
    return "\n".join(lines[:-1])


def _name(state: tuple[str, ...]) -> str:
    return " ".join(state) or "(start)"


def _grid(rows: list[Row]) -> Iterator[str]:
    width = max([len("state"), *(len(name) for name, _ in rows)])
    yield f"{'state':{width}}" + " ".join(f"{move:>11}" for move in MOVES)
    for name, values in rows:
        cells = (f"{value:11.5f}{'*' if value == max(values) > min(values) else ' '}" for value in values)
        yield f"{name:{width}}{''.join(cells)}".rstrip()
