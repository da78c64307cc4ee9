"""What each command does, as a function that returns typed results and prints nothing."""

from collections.abc import Callable

Progress = Callable[[float, float], None]
"""Called with the matches done so far, and the matches in all."""


def no_progress(done: float, total: float) -> None:
    pass


class Shown:
    """A result that a notebook shows as the tables that its command prints."""

    def _repr_html_(self) -> str:
        from rps.views.notebook import html

        return html(self)
