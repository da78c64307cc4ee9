"""The Kaggle style, `agent(observation, configuration)`, with moves 0, 1 and 2."""

import operator
import sys
from collections.abc import Callable
from functools import cache
from time import perf_counter
from types import CodeType, FunctionType, MethodType
from typing import Any

from rps.entrants.styles import (
    KAGGLE_PARAMETERS,
    MOVE_SECONDS,
    TIME_BANK,
    Bot,
    BotError,
    BotSpec,
    Namespace,
    Player,
    execute,
    refuse_options,
)
from rps.entrants.styles.fcc import required
from rps.rules import MOVES, outcome, read_move

_KAGGLE_ROUNDS = 999


class Struct(dict[str, Any]):
    """Fields by key or by attribute."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        self.__dict__ = self


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    refuse_options(spec)
    execute(spec.source, spec.path, namespace)
    agent = _find_agent(namespace, spec.source)
    return Bot(adapt(agent, spec.rounds, spec.path, spec.has_time_bank), agent)


def _find_agent(namespace: Namespace, source: bytes) -> Callable[..., object]:
    """Kaggle takes the last callable. One that plainly cannot be an agent is a helper or a test, and is passed over."""
    callables = {
        name: value
        for name, value in namespace.items()
        if callable(value) and not isinstance(value, type) and not name.startswith("__")
    }
    own = {name: value for name, value in callables.items() if _is_own(value, namespace) or name == "agent"}
    helpers = _plain_helpers(source) if len(own) > 1 else set()
    used = {n for name, value in own.items() if name not in helpers for n in _names_in(value) if n != name}
    for name, value in reversed(callables.items()):
        names = [parameter.strip("_").lower() for parameter in required(value)] if name not in helpers else ["", "", ""]
        is_plain = bool(names) and all(word in usual for word, usual in zip(names, KAGGLE_PARAMETERS, strict=False))
        is_called = name in used and len(names) < 2 and name != "agent"
        if len(names) <= 2 and not is_called and (is_plain or (name in own and name not in used)):
            return value  # type: ignore[no-any-return]
    if not own:
        raise BotError("has no entry point: it defines no function for Kaggle to call")
    return own.get("agent") or [*own.values()][-1]  # type: ignore[no-any-return]


def _is_own(value: object, namespace: Namespace) -> bool:
    """Made by the file, as against imported: a function of its own, or a partial, an object or a method."""
    module = getattr(value, "__module__", None) or "builtins"
    is_imported = getattr(sys.modules.get(module), getattr(value, "__name__", ""), None) is value
    is_library = module.partition(".")[0] in (*sys.stdlib_module_names, "numpy") and not hasattr(value, "func")
    return module == namespace["__name__"] or not (is_imported or is_library)


@cache
def _plain_helpers(source: bytes) -> set[str]:
    """Functions that return nothing, take nothing, or treat their first argument as a number or a list."""
    import ast

    def is_helper(function: ast.FunctionDef) -> bool:
        first = next((parameter.arg for parameter in function.args.posonlyargs + function.args.args), None)
        returns = False
        for node in ast.walk(function):
            match node:
                case ast.Return(value=ast.AST() as value):
                    returns, operands = True, [value]
                case ast.BinOp() | ast.Compare(ops=[ast.Eq() | ast.Lt() | ast.Gt() | ast.LtE() | ast.GtE()]):
                    operands = list(ast.iter_child_nodes(node))  # type: ignore[arg-type]
                case ast.Subscript(slice=ast.Constant(value=str())):
                    operands = []
                case ast.Subscript():
                    operands = [node.value, node.slice]
                case (
                    ast.For(iter=value)
                    | ast.comprehension(iter=value)
                    | ast.Attribute(value=value, attr="count" | "index" | "append")
                ):
                    operands = [value]
                case ast.Call(func=ast.Name(id="len" | "max" | "min" | "sum" | "int" | "range" | "abs")):
                    operands = node.args
                case _:
                    operands = []
            if any(isinstance(operand, ast.Name) and operand.id == first for operand in operands):
                return first not in KAGGLE_PARAMETERS[0]
        return not returns or not (first or function.args.vararg)

    latest = {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}
    return {name for name, function in latest.items() if is_helper(function)}


def _names_in(value: object) -> set[str]:
    code = value if isinstance(value, CodeType) else getattr(value, "__code__", None)
    inner = (_names_in(constant) for constant in getattr(code, "co_consts", ()) if isinstance(constant, CodeType))
    return set(getattr(code, "co_names", ())).union(*inner)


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


def adapt(agent: Callable[..., object], rounds: int, path: str = "", has_time_bank: bool = False) -> Player:
    count = _argument_count(agent)
    step, reward, mine = 0, 0, ""
    bank: float = TIME_BANK

    def player(prev_play: str) -> object:
        nonlocal step, reward, mine, bank
        step, reward, bank = (step + 1, reward + outcome(mine, prev_play), bank) if prev_play else (0, 0, TIME_BANK)
        observation = Struct(remainingOverageTime=bank, step=step, reward=reward)
        if step:
            observation["lastOpponentAction"] = MOVES.index(prev_play)
        configuration = Struct(
            episodeSteps=rounds + 1,
            actTimeout=MOVE_SECONDS,
            runTimeout=1200,
            signs=3,
            tieRewardThreshold=20,
            agentTimeout=TIME_BANK,
            __raw_path__=path,
        )
        started = perf_counter()
        try:
            action = agent(*(observation, configuration)[:count])
        except Exception as error:
            if step >= _KAGGLE_ROUNDS:
                error.add_note(f"Kaggle plays only {_KAGGLE_ROUNDS} rounds: add --rounds {_KAGGLE_ROUNDS}")
            raise
        if has_time_bank and (overage := perf_counter() - started - MOVE_SECONDS) > 0 and (bank := bank - overage) < 0:
            raise BotError(
                f"used up Kaggle's bank of {TIME_BANK} s for moves over {MOVE_SECONDS} s; --move-time replaces it"
            )
        # Kaggle's own `statistical` agent, which many copy, opens with None and counts on it being rock.
        answer = "R" if action is None and not step else _read_action(action)
        mine = read_move(answer) or ""
        return answer

    return player
