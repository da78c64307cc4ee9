"""The code at the end of every packed bot. It is pasted there from its first import on, and is never imported."""

import atexit
import base64
import contextlib
import importlib
import os
import shutil
import sys
import tempfile
import types
import zlib
from collections.abc import Iterator
from typing import Any


class Unpacked:
    """The bot, in a temporary folder. It has that folder and its own modules only for the time of each call, so
    neither the game nor another bot in this process can mix them up with theirs."""

    def __init__(self, files: dict[str, str | bytes], bot: dict[str, Any], own_modules: list[str]) -> None:
        self.root = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, self.root, ignore_errors=True)
        for age, (name, content) in enumerate(files.items()):
            path = os.path.join(self.root, name)
            os.makedirs(os.path.dirname(path), exist_ok=True)
            if not name.endswith("/"):
                raw = content.encode() if isinstance(content, str) else zlib.decompress(base64.b85decode(content))
                with open(path, "wb") as file:
                    file.write(raw)
                os.utime(path, (1e9 + 2 * age,) * 2)  # They are listed oldest first.
        path = os.path.join(self.root, bot["path"])
        self.directory = self.home = os.path.dirname(path)
        self.own_modules = set(own_modules)
        main = types.ModuleType(bot["module"])
        vars(main).update(__file__=path, __builtins__=dict(vars(sys.modules["builtins"])))
        self.modules = {bot["module"]: main}
        options = bot["options"] | {name: os.path.join(self.root, file) for name, file in bot["option_files"].items()}
        with open(path, "rb") as source, self.inside():
            styles = importlib.import_module("rps.entrants.styles")
            spec = styles.BotSpec(
                bot["style"], path, bot["module"], source.read(), None, options, bot["command"], bot["rounds"], False
            )
            self.player = importlib.import_module(f"{styles.__name__}.{spec.style}").load(vars(main), spec, 0).player
            self.read_move = importlib.import_module("rps.rules").read_move

    def play(self, prev_play: str) -> str:
        with self.inside():
            answer = self.player(prev_play)
        if not (move := self.read_move(answer)):
            raise ValueError(f"The bot answered {answer!r}, which is not a move.")
        return str(move)

    @contextlib.contextmanager
    def inside(self) -> Iterator[None]:
        directory, search_path, others = os.getcwd(), sys.path[:], self.swap(self.modules)
        os.chdir(self.directory)
        sys.path[:0] = os.path.join(self.root, ".library"), self.home
        try:
            yield
        finally:
            self.directory, self.modules, sys.path[:] = os.getcwd(), self.swap(others), search_path
            os.chdir(directory)

    def swap(self, modules: dict[str, types.ModuleType]) -> dict[str, types.ModuleType]:
        taken = {
            name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in self.own_modules
        }
        sys.modules.update(modules)
        return taken
