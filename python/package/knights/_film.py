"""A film of a game."""

import base64
from dataclasses import dataclass, field
from pathlib import Path

# A notebook stores every film that it shows, and a browser stalls on a larger one.
MAX_BYTES_SHOWN = 32 << 20


@dataclass(frozen=True, repr=False)
class Film:
    """A film, from ``Game.film``. It shows itself in a notebook, unless it is numbered frames or is over 32 MiB."""

    paths: list[Path]
    """The film's file, or the file of each frame. It is empty if the film was given no path."""
    frames: int
    """The number of frames, with those on the way back."""
    size: tuple[int, int]
    """The width and the height, in pixels."""
    _shown: bytes | None = field(compare=False)

    def __repr__(self) -> str:
        frames = "1 frame" if self.frames == 1 else f"{self.frames:,} frames"
        place = f" in {str(self.paths[0])!r}" if self.paths else ""
        more = f" to {self.paths[-1].name!r}" if len(self.paths) > 1 else ""
        return f"<knights.Film of {frames} of {self.size[0]}x{self.size[1]} pixels{place}{more}>"

    def _repr_html_(self) -> str | None:
        if self._shown is None:
            return None
        data = base64.b64encode(self._shown).decode("ascii")
        if self._shown[4:8] == b"ftyp":
            return f'<video src="data:video/mp4;base64,{data}" controls autoplay loop muted playsinline></video>'
        kind = "gif" if self._shown.startswith(b"GIF") else "png"
        return f'<img src="data:image/{kind};base64,{data}" alt="A film of a game of Knights">'


def bytes_to_show(paths: list[Path]) -> bytes | None:
    """The contents of a film's one file, if it is small enough. A pipe or a device cannot be read back."""
    is_shown = len(paths) == 1 and paths[0].is_file() and paths[0].stat().st_size <= MAX_BYTES_SHOWN
    return paths[0].read_bytes() if is_shown else None
