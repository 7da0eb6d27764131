"""Where a result is saved or a game is read from: a path, or a file object."""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import IO, TypeAlias

File: TypeAlias = str | os.PathLike[str] | IO[bytes]
FILM_SUFFIXES = [".gif", ".mp4", ".png", ".apng"]


@contextmanager
def path_to_write(file: File, suffix: str = "") -> Iterator[str]:
    """A path with ``~`` expanded, or for a file object a temporary path with this suffix, whose contents it gets."""
    if isinstance(file, str | os.PathLike):
        yield os.path.expanduser(file)
        return
    check_binary(file, "write")
    with temporary_path(suffix) as path:
        yield path
        with open(path, "rb") as written:
            shutil.copyfileobj(written, file)


@contextmanager
def path_for_film(file: File | None) -> Iterator[str]:
    """A path as ``path_to_write`` gives it, or else a temporary one. Unless a name says otherwise, it is a GIF's."""
    if file is None:
        with temporary_path(".gif") as path:
            yield path
        return
    suffix = os.path.splitext(str(getattr(file, "name", "")))[1].lower()
    with path_to_write(file, suffix if suffix in FILM_SUFFIXES else ".gif") as path:
        yield path


@contextmanager
def path_to_read(file: File) -> Iterator[str]:
    """A path with ``~`` expanded, or for a file object the path of a temporary copy."""
    if isinstance(file, str | os.PathLike):
        yield os.path.expanduser(file)
        return
    check_binary(file, "read")
    with temporary_path() as path:
        with open(path, "wb") as copy:
            shutil.copyfileobj(file, copy)
        try:
            yield path
        except ValueError as error:
            raise type(error)(str(error).replace(f'"{path}"', "the file object")) from None


@contextmanager
def temporary_path(suffix: str = "") -> Iterator[str]:
    with TemporaryDirectory() as folder:
        yield os.path.join(folder, "file" + suffix)


def check_binary(file: object, method: str) -> None:
    if not hasattr(file, method) or isinstance(file, io.TextIOBase):
        raise TypeError(f"expected a path or a file object in binary mode, not {type(file).__name__}")
