"""What to do about an import that failed."""

import sys

_PACKAGES = {"sklearn": "scikit-learn", "cv2": "opencv-python", "PIL": "pillow", "yaml": "PyYAML"}
_BOILERPLATE = ("RPS", "RPS_game", "test_module")


def advice(error: ImportError, where: str, folder: str) -> str:
    """Empty if the error says it best itself. `where` is the bot's line, and `folder` holds its own files."""
    name = error.name if type(error.name) is str else ""
    top, is_module = name.partition(".")[0], isinstance(error, ModuleNotFoundError)
    found = getattr(sys.modules.get(top), "__dict__", {})
    home = str(found.get("__file__") or next(iter(found.get("__path__", ())), ""))
    is_pythons = top in sys.stdlib_module_names
    if is_pythons or (home and not (folder and home.startswith(folder))):
        version = sys.version.split()[0] if is_pythons else found.get("__version__", "")
        library = f"{'Python' if is_pythons else top} {version}".strip()
        lack = f"has no module {name}" if is_module else f"raised ImportError: {str(error).partition(' (')[0][:200]}"
        return f"was written for a version that differs from the one here{where}: {library} is installed, and {lack}"
    if home or not name or not is_module:
        return ""
    source = "If it is a library that you trust (the name comes from the bot's own file)"
    install = f". {source}: python -m pip install {_PACKAGES.get(top, top)}"
    return f"needs the module {name}{where}; put it beside the bot" + install * (top not in _BOILERPLATE)
