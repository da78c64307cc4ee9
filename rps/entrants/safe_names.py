"""The names that a bot may use and still share a process. Whatever is not here gets a process for each match.

A name belongs here only if using it changes nothing outside the caller's own objects, reads nothing that another
instance could have changed, and leads to no module, frame or shared container.
"""

import builtins
import collections
import random
import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _dotted(names_by_module: dict[str, str]) -> frozenset[str]:
    return frozenset(f"{module}.{name}" for module, names in names_by_module.items() for name in names.split())


BUILTINS = _words(
    """Ellipsis NotImplemented __name__ abs all any ascii bin bool bytearray bytes callable chr classmethod complex
    dict divmod enumerate filter float format frozenset hasattr hash hex input int isinstance issubclass iter len
    list map max min next object oct ord pow print property range repr reversed round set slice sorted staticmethod
    str sum super tuple type zip"""
) | {name for name in vars(builtins) if name.endswith(("Error", "Exception", "Exit", "Interrupt", "Iteration"))}

# No attribute can be set on these, so they may be passed around. Each instance has a `random` of its own.
IMMUTABLE = _dotted(
    {
        "array": "array",
        "bisect": "bisect bisect_left bisect_right insort insort_left insort_right",
        "cmath": "e exp log phase pi polar rect sqrt",
        "collections": "OrderedDict defaultdict deque",
        "functools": "cmp_to_key partial reduce",
        "heapq": "heapify heappop heappush heappushpop heapreplace",
        "itertools": """accumulate chain combinations combinations_with_replacement compress count cycle dropwhile
            filterfalse groupby islice pairwise permutations product repeat starmap takewhile tee zip_longest""",
        "math": """acos asin atan atan2 ceil comb copysign cos cosh degrees dist e erf erfc exp expm1 fabs factorial
            floor fmod frexp fsum gamma gcd hypot inf isclose isfinite isinf isnan isqrt lcm ldexp lgamma log log10
            log1p log2 modf nan perm pi pow prod radians sin sinh sqrt tan tanh tau trunc""",
        "numpy": """bool_ complex128 complex64 e float16 float32 float64 inf int16 int32 int64 int8 int_ intp nan
            ndarray newaxis pi uint16 uint32 uint64 uint8""",
        "operator": "add and_ eq floordiv ge getitem gt index itemgetter le lt mod mul ne neg or_ sub truediv xor",
        "random": """betavariate choice choices expovariate gammavariate gauss getrandbits getstate lognormvariate
            normalvariate paretovariate randbytes randint random randrange sample seed setstate shuffle triangular
            uniform vonmisesvariate weibullvariate""",
        "string": "ascii_letters ascii_lowercase ascii_uppercase digits",
        "sys": "exit maxsize",
        "time": "monotonic perf_counter sleep time time_ns",
        "types": "SimpleNamespace",
        "typing": "TYPE_CHECKING",
        "zlib": "compress crc32 decompress",
    }
)

# These set attributes on what they are given.
SETTERS = _dotted(
    {"abc": "abstractmethod", "dataclasses": "dataclass", "enum": "unique", "functools": "total_ordering wraps"}
)

# A class made from one of these inherits no public function that an attribute could be set on.
BASES = _dotted({"abc": "ABC", "enum": "Enum IntEnum StrEnum", "typing": "Generic NamedTuple Protocol TypedDict"})

_CALLABLE = _dotted(
    {
        "base64": "b64decode b64encode b85decode b85encode",
        "collections": "Counter namedtuple",
        "collections.abc": "Callable Collection Hashable Iterable Iterator Mapping Sequence",
        "copy": "copy deepcopy",
        "dataclasses": "asdict astuple field replace",
        "enum": "auto",
        "fractions": "Fraction",
        "functools": "cache lru_cache",
        "hashlib": "blake2b md5 sha1 sha256 sha512",
        "heapq": "merge nlargest nsmallest",
        "json": "dumps loads",
        "kaggle_environments.envs.rps.utils": "get_score",
        "numpy": """abs absolute add all allclose amax amin any append arange arctan arctan2 argmax argmin argpartition
            argsort argwhere array array_equal asarray ascontiguousarray average bincount broadcast_to ceil clip
            column_stack concatenate conj copy copyto cos count_nonzero cumprod cumsum delete diag diff divide dot
            einsum equal exp expand_dims eye flatnonzero flip floating floor frombuffer full full_like hstack identity
            imag inner insert integer isclose isfinite isnan kron linspace log log10 log1p log2 logical_and logical_not
            logical_or matmul max maximum mean median min minimum mod multiply negative nonzero ones ones_like outer
            pad power prod ravel real repeat reshape roll round searchsorted sign sin sort split sqrt square squeeze
            stack std subtract sum take take_along_axis tanh tensordot tile transpose tril triu unique unravel_index
            var vstack where zeros zeros_like""",
        "numpy.linalg": "inv lstsq norm pinv solve",
        "numpy.random": "Generator default_rng",
        "numpy.typing": "ArrayLike NDArray",
        "pprint": "pformat pprint",
        "random": "Random SystemRandom",
        "re": "compile findall finditer fullmatch match search split sub",
        "rps.errors": "unknown_option",
        "rps.network": "Adam Floats Nesterov Network sigmoid softmax",
        "rps.qtable_file": "pack read",
        "rps.qtable_text": "describe",
        "secrets": "choice randbelow",
        "statistics": "fmean mean median mode multimode pstdev pvariance stdev variance",
        "typing": """Any Callable ClassVar DefaultDict Deque Dict Final Iterable Iterator List Literal Optional Self
            Sequence Set Tuple TypeVar Union""",
    }
)

LIBRARY = IMMUTABLE | SETTERS | BASES | _CALLABLE

# A module with no safe name may still be imported and left unused.
MODULES = {"__future__", "os"} | {
    ".".join(name.split(".")[:length]) for name in LIBRARY for length in range(1, name.count(".") + 1)
}

_VALUES = (str, bytes, bytearray, list, dict, set, tuple, int, float, complex, range, re.Pattern, re.Match)
_CONTAINERS = (collections.Counter, collections.OrderedDict, collections.deque, random.Random)

ATTRIBUTES = {name for kind in _VALUES + _CONTAINERS for name in dir(kind) if name[0] != "_"} | _words(
    """__name__ _asdict _fields _make _replace args cache_clear digest hexdigest from_iterable name setter value
    has_key iteritems iterkeys itervalues actTimeout episodeSteps lastOpponentAction remainingOverageTime reward
    signs step tieRewardThreshold T accumulate all any argmax argmin argsort astype at clip conj cumsum dot dtype
    fill flat flatten item max mean min ndim nonzero outer prod ravel reduce repeat reshape round shape size
    squeeze std sum swapaxes take tobytes tolist transpose var view beta dirichlet integers normal permutation
    standard_normal activation backward forward layers load parameters rate save sizes"""
)

# A bot may use the attributes that it defines, unless Python or numpy gives that name a way out.
REFLECTIVE = re.compile(r"(gi|cr|ag|tb)_\w+|_\w+_|mro|obj|default|default_factory|register|ctypes|cffi|tofile|dump")

METHODS = frozenset(
    f"__{name}__"
    for name in _words(
        """add all author bool call contains doc eq ge getitem gt hash iadd init iter le len lt missing mul ne
        neg next post_init radd repr rmul setitem slots str sub truediv version"""
    )
)
"""The dunders that a bot may define."""
