"""Records as pandas tables, with one plain value in each cell."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from rps.errors import RpsError
from rps.records import Match, Pairing

_SPLIT = {
    "players": ("first", "second"),
    "moves": ("first_moves", "second_moves"),
    "seconds": ("first_seconds", "second_seconds"),
    "forfeits": ("first_forfeits", "second_forfeits"),
    "return_interval": ("return_low", "return_high"),
    "elo_interval": ("elo_low", "elo_high"),
}
_COUNTS = ("wins", "losses", "ties", "win_rate")
_OF_PAIRING = ("players", "matches", *_COUNTS, "mean_return", "won", "drawn", "lost", "forfeits", "seconds")
_OF_MATCH = ("players", "number", *_COUNTS, "match_return", "forfeits", "seconds", "moves")


def data_frame(records: Iterable[object]) -> Any:
    try:
        pandas = import_module("pandas")
    except ModuleNotFoundError as error:
        raise RpsError("This needs pandas. Run: pip install pandas") from error
    return pandas.DataFrame(list(map(_row, records)))


def _row(record: object) -> dict[str, Any]:
    names = _OF_MATCH if isinstance(record, Match) else _OF_PAIRING if isinstance(record, Pairing) else vars(record)
    values = {name: getattr(record, name) for name in names}
    if isinstance(record, Match):
        values["forfeits"] = tuple(sum(forfeit.player == side for forfeit in record.forfeits) for side in (0, 1))
    row: dict[str, Any] = {}
    for name, value in values.items():
        is_split = name in _SPLIT and isinstance(value, tuple | None)
        row |= zip(_SPLIT[name], value or (None, None), strict=True) if is_split else {name: value}
    return row
