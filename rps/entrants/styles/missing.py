"""What to do about an import that failed."""

import sys

_PACKAGES = {"sklearn": "scikit-learn", "cv2": "opencv-python", "PIL": "pillow", "yaml": "PyYAML"}
_BOILERPLATE = ("RPS", "RPS_game", "test_module")


def advice(error: ImportError, where: str, folder: str) -> str:
    """Empty if the error says it best itself. `where` is the bot's line, and `folder` holds its own files."""
    name = error.name if type(error.name) is str else ""
    top, is_module = name.partition(".")[0], isinstance(error, ModuleNotFoundError)
    if top not in sys.modules:
        if not name or not is_module:
            return ""
        if top in _BOILERPLATE:
            return f"needs the module {name}{where}; put it beside the bot"
        return (
            f"needs the module {name}{where}; put it beside the bot. If it is a library that you trust (the name comes "
            f"from the bot's own file): python -m pip install {_PACKAGES.get(top, top)}"
        )
    home = str(vars(sys.modules[top]).get("__file__") or next(iter(vars(sys.modules[top]).get("__path__", ())), ""))
    if not home or (folder and home.startswith(folder)):
        return ""
    library = "Python" if top in sys.stdlib_module_names else top
    version = sys.version.split()[0] if library == "Python" else vars(sys.modules[top]).get("__version__", "")
    lack = f"has no module {name}" if is_module else f"raised ImportError: {str(error).partition(' (')[0][:200]}"
    installed = f"{library} {version}".strip()
    return f"needs another version of {library}{where}: the version here differs. {installed} is installed, and {lack}"
