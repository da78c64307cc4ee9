"""Names cut to a width keep what tells them apart."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from rps.views.short_names import shortened


@pytest.mark.parametrize(
    "expected",
    [
        {"qtable:memory=1": "qta…memory=1", "qtable:memory=2": "qta…memory=2", "qtable": "qtable"},
        {"cs101_homework3_student07": "cs…student07", "cs101_homework3_student17": "cs…student17", "cs": "cs"},
        {"cs101_alice_homework3": "cs101_alice…", "cs101_christina_homework3": "c…christina…"},
        {"Maximilian Oberhauser": "Maximilian …", "abbey": "abbey"},
        {"山田太郎のボット1": "…郎のボット1", "山田太郎のボット2": "…郎のボット2"},
    ],
)
def test_the_part_that_differs_is_kept(expected):
    assert shortened(expected, 12) == expected


def test_names_that_differ_in_two_places_keep_both():
    names = {f"qtable:memory={memory},alpha={alpha}": (memory, alpha) for memory in "12" for alpha in ("0.3", "0.5")}
    for name, form in shortened(names, 12).items():
        assert all(value in form for value in names[name])


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sets(st.text("ab=_…#1語", min_size=1, max_size=16), max_size=12), st.integers(5, 12))
def test_forms_fit_and_are_never_alike(names, width):
    short = shortened(names, width)
    assert set(short) == names
    assert len(set(short.values())) == len(names)
    for name, form in short.items():
        assert cell_len(form) <= width
        assert form == name or cell_len(name) > width
