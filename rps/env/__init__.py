"""A Gymnasium environment whose opponent is any bot: `gymnasium.make("rps.env:RockPaperScissors-v0")`."""

from rps.errors import import_extra

import_extra("gymnasium", "gym").register(
    "RockPaperScissors-v0",
    entry_point="rps.env.single:RockPaperScissors",
    vector_entry_point="rps.env.vector:RockPaperScissorsVector",
)

from rps.env.policy import entrant as entrant  # noqa: E402 - it needs the extra
