"""A film is the one that ``knights animate`` makes."""

import base64
import io
import pickle
import re
from pathlib import Path

import PIL.Image
import pytest

from knights import Game

RULES = "@2,1+@-1,3 knight --board hex"


@pytest.fixture
def game():
    return Game(RULES).play(3000)


@pytest.mark.parametrize(
    "name, flags, options",
    [
        ("a.gif", "--fps 12.5 --look vivid --palette neon", {"fps": 12.5, "look": "vivid", "palette": "neon"}),
        ("a.gif", "--from 100 --bounce --fill", {"start": 100, "bounce": True, "fill": True}),
        ("a.png", "--center 9,-4 --scale 4 --labels", {"center": (9, -4), "scale": 4, "labels": True}),
        ("a.png", "--zoom --figures --background none", {"zoom": True, "figures": True, "background": "none"}),
        ("a.png", "--unroll --fps 30000/1001", {"unroll": True, "fps": "30000/1001"}),
    ],
)
def test_a_film_is_the_commands(game, command, name, flags, options):
    command(f"animate {RULES} --pieces 3000 --size 96x64 --frames 5 {flags} -o their-{name}")
    film = game.film(name, (96, 64), frames=5, **options)
    assert Path(name).read_bytes() == Path(f"their-{name}").read_bytes()
    assert (film.paths, film.size, film.frames) == ([Path(name)], (96, 64), 8 if "bounce" in options else 5)
    assert Game.open(name).last_cells == game.last_cells


def test_a_film_has_the_commands_defaults(command):
    command("animate --pieces 50 --size 8 -o their-frames.gif")
    command("animate --pieces 50 --frames 1 -o their-size.png")
    Game().play(50).film("frames.gif", 8)
    Game().play(50).film("size.png", frames=1)
    assert all(Path(name).read_bytes() == Path(f"their-{name}").read_bytes() for name in ["frames.gif", "size.png"])


def test_numbered_frames(game, command):
    command(f"animate {RULES} --pieces 3000 --size 40 --frames 3 -o theirs/")
    film = game.film("ours/", 40, frames=3)
    assert [path.read_bytes() for path in film.paths] == [
        path.read_bytes() for path in sorted(Path("theirs").iterdir())
    ]
    assert film._repr_html_() is None and repr(film).endswith("frame-0001.png' to 'frame-0003.png'>")


def shown(film):
    """The element's name, its media type and its bytes."""
    element, kind, data = re.match(r'<(\w+) src="data:([\w/]+);base64,([^"]+)"', film._repr_html_()).groups()
    return element, kind, base64.b64decode(data)


@pytest.mark.parametrize("name, kind", [("a.gif", "image/gif"), ("a.png", "image/png")])
def test_a_film_shows_itself_even_after_its_file_is_gone(game, name, kind):
    film = game.film(name, 40, frames=3)
    written = Path(name).read_bytes()
    Path(name).unlink()
    assert shown(film) == shown(pickle.loads(pickle.dumps(film))) == ("img", kind, written)


def test_an_mp4_shows_itself_as_a_video(game):
    film = game.film("a.mp4", 64, frames=3)
    assert shown(film) == ("video", "video/mp4", Path("a.mp4").read_bytes())
    assert Game.open("a.mp4").pieces == 3000


def test_a_film_needs_no_path(game, tmp_path, monkeypatch):
    unsaved = game.film(size=40, frames=3)
    in_memory = io.BytesIO()
    game.film(in_memory, 40, frames=3)
    assert unsaved.paths == [] and not list(tmp_path.iterdir())
    for variable in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(variable, str(tmp_path))
    game.film("~/a.gif", 40, frames=3)
    assert shown(unsaved)[2] == in_memory.getvalue() == Path("a.gif").read_bytes()
    with open("named.png", "wb") as file:
        game.film(file, 40, frames=3)
    with PIL.Image.open("named.png") as picture:
        assert picture.format == "PNG" and picture.is_animated
