"""Shorten a set of names so that each keeps the part in which it differs from the others."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, groupby, takewhile

from rich.cells import cell_len

_WORD = re.compile(r"[^\s_:=,/-]+|.", re.DOTALL)


def shortened(names: Iterable[str], width: int) -> dict[str, str]:
    """For each name, a form of at most `width` terminal cells. No two are alike, and a name that fits is unchanged.

    Where the differences themselves do not fit, a number tells the forms apart, even if it is wider than `width`.
    """
    ordered = sorted(set(names))
    forks: dict[str, list[int]] = {name: [] for name in ordered}
    short: dict[str, str] = {}
    alike = [ordered]
    # Names that still read alike differ somewhere else too, and that place is kept next.
    for _ in range(width // 2 + 1):
        for group in alike:
            for place, name in enumerate(group):
                forks[name].insert(0, _fork(name, group[max(0, place - 1) : place + 2]))
                short[name] = _cut(name, forks[name], width)
        groups = defaultdict(list)
        for name in ordered:
            groups[short[name]].append(name)
        alike = [group for group in groups.values() if len(group) > 1]
    taken = set(short.values())
    for number, name in enumerate(chain(*alike), 1):
        while cell_len(name) > width and short[name] in taken:
            short[name] = f"{_cut(name, forks[name], width - len(f'#{number}'))}#{number}"
            number += len(ordered)
        taken.add(short[name])
    return short


def _fork(name: str, neighbours: list[str]) -> int:
    """Where a name parts from the one most like it, which in sorted order is beside it."""
    shared = (sum(takewhile(bool, map(str.__eq__, name, other))) for other in neighbours if other != name)
    return min(max(shared, default=0), len(name) - 1)


def _cut(name: str, forks: list[int], width: int) -> str:
    if cell_len(name) <= width:
        return name
    wanted = _by_worth(name, forks)

    def form(count: int) -> str:
        runs = groupby(range(len(name)), set(wanted[:count]).__contains__)
        return "".join("".join(name[position] for position in run) if is_kept else "…" for is_kept, run in runs)

    return form(bisect_right(range(1, len(name)), width, key=lambda count: cell_len(form(count))))


def _by_worth(name: str, forks: list[int]) -> list[int]:
    """Every position of a name, the most telling first: the forks, their words, and then from the start."""
    word_at = [range(*word.span()) for word in _WORD.finditer(name) for _ in word[0]]
    words = [sorted(word_at[fork], key=lambda position: abs(position - fork)) for fork in forks]
    # A value means little without the name of its option.
    starts = [word_at[fork].start for fork in forks]
    options = [range(start - 1, word_at[start - 2].start - 1, -1) for start in starts if name[1:start].endswith("=")]
    return list(dict.fromkeys(chain(forks, *words, *options, range(len(name)))))
