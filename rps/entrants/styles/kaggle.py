"""The Kaggle style, `agent(observation, configuration)`, with moves 0, 1 and 2."""

import operator
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from rps.entrants.styles import Bot, BotError, BotSpec, Namespace, Player, execute, refuse_options
from rps.rules import MOVES, outcome, read_move


class Struct(dict[str, Any]):
    """Fields by key or by attribute."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        self.__dict__ = self


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    refuse_options(spec)
    execute(spec.source, spec.path, namespace)
    agent = _find_agent(namespace)
    return Bot(adapt(agent, spec.rounds), agent)


def provide_utils() -> None:
    """Stand in for the one part of kaggle_environments that agents import."""
    module = sys.modules.setdefault("kaggle_environments", ModuleType("kaggle_environments"))
    for part in ("envs", "rps", "utils"):
        name = f"{module.__name__}.{part}"
        module.__path__ = []
        module = vars(module).setdefault(part, sys.modules.setdefault(name, ModuleType(name)))
    vars(module).setdefault("get_score", _get_score)


def _get_score(left_move: int, right_move: int) -> float:
    """Kaggle's is a float for a decided round and the integer 0 for a tie."""
    return (0, 1.0, -1.0)[int(left_move - right_move) % 3]


def _find_agent(namespace: Namespace) -> Callable[..., object]:
    callables = {name: value for name, value in namespace.items() if callable(value) and not isinstance(value, type)}
    own = {n: value for n, value in callables.items() if getattr(value, "__module__", "") == namespace["__name__"]}
    used = {name for value in own.values() if isinstance(value, FunctionType) for name in _names_in(value.__code__)}
    # Kaggle takes the last callable, even when that is a helper which the agent calls.
    candidates = [value for name, value in own.items() if name not in used] or list(own.values())
    if "agent" in callables and ("agent" not in used or isinstance(callables["agent"], FunctionType)):
        candidates.append(callables["agent"])
    if not candidates:
        raise BotError("has no entry point: it defines no function for Kaggle to call")
    agent: Callable[..., object] = candidates[-1]
    return agent


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names_in(c) for c in code.co_consts if isinstance(c, CodeType)))


def _argument_count(agent: Callable[..., object]) -> int:
    bound = agent if isinstance(agent, FunctionType | MethodType) else agent.__call__  # type: ignore[operator]
    code = getattr(bound, "__code__", None)
    takes_any_number = code is None or code.co_flags & 0x04
    return 2 if code is None or takes_any_number else int(code.co_argcount) - isinstance(bound, MethodType)


def _read_action(action: Any) -> object:
    """The move for 0, 1 or 2 of any integer type; anything else as it is."""
    numpy = sys.modules.get("numpy")
    kinds = (int, numpy.integer) if numpy else int
    if issubclass(type(action), kinds) and type(action) is not bool and 0 <= operator.index(action) < 3:
        return MOVES[operator.index(action)]
    return action


def adapt(agent: Callable[..., object], rounds: int) -> Player:
    count = _argument_count(agent)
    step, reward, mine = 0, 0, ""

    def player(prev_play: str) -> object:
        nonlocal step, reward, mine
        step, reward = (step + 1, reward + outcome(mine, prev_play)) if prev_play else (0, 0)
        observation = Struct(remainingOverageTime=60, step=step, reward=reward)
        if step:
            observation["lastOpponentAction"] = MOVES.index(prev_play)
        configuration = Struct(
            episodeSteps=rounds + 1,
            actTimeout=1,
            runTimeout=1200,
            signs=3,
            tieRewardThreshold=20,
            agentTimeout=60,
        )
        action = agent(*(observation, configuration)[:count])
        # Kaggle's own `statistical` agent, which many copy, opens with None and counts on it being rock.
        answer = "R" if action is None and not step else _read_action(action)
        mine = read_move(answer) or ""
        return answer

    return player
