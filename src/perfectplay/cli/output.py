"""The files that commands write. Nothing that a person has written or edited is replaced without --force."""

from pathlib import Path

from perfectplay.model.checksum import is_unedited
from perfectplay.model.errors import InputError


def require_room(file: Path, force: bool, game: str) -> None:
    """Raises InputError if the file may not be written. Call this before long work, and not only after it."""
    if file.is_dir() or not file.absolute().parent.is_dir():
        raise InputError(f"cannot write {file}: {'it is a folder' if file.is_dir() else 'its folder does not exist'}")
    if not file.is_file():
        return
    if Path(game).is_file() and file.samefile(game):
        raise InputError(f"{file} is the rules file. Choose another name")
    if file.stat().st_size and not force and not is_unedited(file.read_text(encoding="utf-8", errors="replace")):
        raise InputError(f"{file} exists, and may hold your own work. Choose another name, or add --force")


def save(file: Path, text: str, force: bool, game: str) -> None:
    require_room(file, force, game)  # It may have been edited meanwhile.
    try:
        file.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
