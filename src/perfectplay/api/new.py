"""The function `new`, which writes a rules file to start from."""

import os
from importlib.resources import files

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief, suggest

SHAPES = ("number", "list", "string", "tree", "grid", "graph")


def new(path: str | os.PathLike[str], shape: str = "number") -> None:
    """Write a short commented rules file whose input has this shape. A file that exists is never replaced."""
    if shape not in SHAPES:
        raise InputError(f"there is no shape {brief(shape)}: choose {', '.join(SHAPES)}.{suggest(str(shape), SHAPES)}")
    if not os.fspath(path).endswith(".py"):
        raise InputError(f"a rules file is Python, so its name ends in .py: {os.fspath(path)}.py")
    text = files("perfectplay").joinpath("starters", f"{shape}.txt").read_text(encoding="utf-8")
    try:
        with open(path, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{os.fspath(path)} exists already. Choose another name, or remove it.") from None
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
