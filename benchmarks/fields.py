"""Write the bots that the benchmarks play."""

from pathlib import Path

_TRIVIAL = (
    "def player(prev_play):\n    return {move!r}\n",
    "REPLY = dict(zip(['', *'RPS'], {moves!r}))\ndef player(prev_play):\n    return REPLY[prev_play]\n",
    "def player(prev_play, turn=[0]):\n    turn[0] += 1\n    return {moves!r}[turn[0] % 4]\n",
    "def player(prev_play):\n    return prev_play or {move!r}\n",
)

# freeCodeCamp's four, written the direct way: each looks back over a list of its opponent's moves.
_BEATS = "BEATS = {'R': 'P', 'P': 'S', 'S': 'R'}\n"
_DIRECT = {
    "quincy": "def player(move, seen=[]):\n    seen.append(move)\n    return 'RRPPS'[len(seen) % 5]\n",
    "kris": _BEATS + "def player(move):\n    return BEATS[move or 'R']\n",
    "mrugesh": _BEATS
    + """def player(move, seen=[]):
    seen.append(move)
    recent = seen[-10:]
    return BEATS[max(set(recent), key=recent.count) or 'S']
""",
    "abbey": _BEATS
    + """def player(move, seen=[], pairs={a + b: 0 for a in 'RPS' for b in 'RPS'}):
    seen.append(move or 'R')
    if len(seen) > 1:
        pairs[''.join(seen[-2:])] += 1
    followers = {following: pairs[seen[-1] + following] for following in 'RPS'}
    return BEATS[max(followers, key=followers.get)]
""",
}


def write(folder: Path, sources: dict[str, str]) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source)
    return [str(folder / f"{name}.py") for name in sources]


def trivial(folder: Path, count: int, header: str = "") -> list[str]:
    def source(number: int) -> str:
        moves = "".join("RPS"[(number + 5) // 3**place % 3] for place in range(4))
        return header + _TRIVIAL[(number + 1) % 4].format(move=moves[0], moves=moves)

    return write(folder, {f"bot{number:04}": source(number) for number in range(count)})


def direct(folder: Path) -> list[str]:
    return write(folder, _DIRECT)
