"""It behaves as Python's users expect."""

import copy
import doctest
import importlib
import inspect
import io
import multiprocessing
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata, resources
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import knights
from knights import Game

PROJECT = Path(__file__).parent.parent
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither fork nor signals between processes")

# Each would take hours.
ENDLESS = {
    "play": "game.play(1e15, progress=report)",
    "placements": "game.placements(1e15 - 1, 1e15, progress=report)",
    "prove": "knights.prove(game.rules, 1e15, progress=report)",
    "terms": "knights.terms(game.rules, 1, 1e14, player=1, progress=report)",
    "film": "game.film('a.gif', 2000, frames=1e5, progress=report)",
    "verify": "knights.verify('far.toml', sample=9, progress=report)",
}


@unix_only
@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_stops_a_long_call_and_leaves_the_game_intact(call):
    Path("far.toml").write_bytes(b'pieces = "1e15"\n[[player]]\nmoves = "knight"\n[[player]]\nmoves = "zebra"')
    script = f"""
import knights, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
game = knights.Game("knight zebra").play(1000)
told = []
report = lambda *progress: told or told.append(print("at work", flush=True))
try:
    {call}
except KeyboardInterrupt:
    game.play(game.pieces + 1001)
    print(game.last_cells == knights.Game(game.rules, law=False).play(game.pieces).last_cells, game.pieces > 2001)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert process.stdout.readline() == "at work\n"
            # By then it has left the function that printed that.
            time.sleep(0.03)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == f"True {call == ENDLESS['play']}\n"
        finally:
            process.kill()
    assert [path.name for path in Path().iterdir()] == ["far.toml"]


class Enough(Exception):
    pass


def test_other_threads_run_during_a_long_call():
    ticks = []
    is_over = threading.Event()

    def tick():
        while not is_over.wait(0.001):
            ticks.append(game.pieces)

    def report(done, total, unit):
        ticks_at_reports.append(len(ticks))
        if len(ticks_at_reports) == 6:
            raise Enough

    game = Game("knight zebra")
    ticks_at_reports = []
    threading.Thread(target=tick).start()
    try:
        with pytest.raises(Enough):
            game.play(1e15, progress=report)
    finally:
        is_over.set()
    # Holding the GIL, it would let the other thread in once for each report at most.
    assert ticks_at_reports[-1] - ticks_at_reports[0] > 10


def test_threads_can_share_a_game():
    game = Game("3xknight").play(3e6)
    with ThreadPoolExecutor(4) as pool:
        arrays = list(pool.map(lambda x: game.array((x, 0), 99), range(0, 800, 100)))
    assert np.array_equal(arrays[3], Game("3xknight").play(3e6).array((300, 0), 99))


def test_progress_is_shown_only_when_asked(capsys):
    Game().play(1e6).image(50)
    assert capsys.readouterr() == ("", "")
    Game().play(1e6, progress=True)
    shown = capsys.readouterr()
    assert shown.out == "" and shown.err.endswith("100%  1,000,000 of 1,000,000 pieces\n")


@pytest.mark.parametrize("rules, pieces", [("knight zebra:color=teal --board hex", 12_345), ("knight knight", 1e17)])
@pytest.mark.parametrize("duplicate", [lambda game: pickle.loads(pickle.dumps(game)), copy.deepcopy, copy.copy])
def test_a_copy_is_the_same_game_and_goes_its_own_way(rules, pieces, duplicate):
    game = Game(rules).play(pieces)
    twin = duplicate(game)
    assert (twin.rules, twin.pieces, twin.last_cells) == (game.rules, game.pieces, game.last_cells)
    assert np.array_equal(twin.image(40), game.image(40))
    assert duplicate(game).play(0).last_cells == [None, None]
    assert twin.play(99).last_cells == Game(rules).play(99).last_cells and game.pieces == pieces


def test_the_first_version_of_a_pickle_opens():
    game = pickle.loads((PROJECT / "tests/samples/game-v1.pickle").read_bytes())
    assert (game.rules, game.pieces) == ("knight zebra --board hex --turns 1,2,2", 1000)
    assert game.cell(game.last_cells[1]).player == 2


@pytest.mark.parametrize("view", [{"look": "weave", "size": (70, 40)}, {"background": "transparent", "scale": 1 / 3}])
@pytest.mark.parametrize("duplicate", [lambda image: pickle.loads(pickle.dumps(image)), copy.deepcopy])
def test_a_copy_of_an_image_has_its_pixels_and_its_scene(view, duplicate):
    image = Game("knight zebra:color=teal", "hex").play(5000).image(**view)
    twin = duplicate(image)
    assert twin.size == image.size and np.array_equal(twin, image) and twin._repr_png_() == image._repr_png_()


def test_the_first_version_of_a_pickled_image_opens():
    image = pickle.loads((PROJECT / "tests/samples/image-v1.pickle").read_bytes())
    paper, black, red = [246, 241, 231], [17, 17, 17], [214, 40, 40]
    assert np.asarray(image).tolist() == [[red, red, black], [black, black, red], [red, paper, paper]]


@pytest.mark.parametrize("make", [Game, lambda: Game().image(9)], ids=["game", "image"])
def test_a_pickle_of_a_newer_version_is_refused(make):
    with pytest.raises(ValueError, match="version 2: install a newer Knights"):
        make().__setstate__({"version": 2})


@pytest.mark.parametrize(
    "make, read",
    [
        (lambda: Game("3xknight").play(999), lambda path: repr(Game.open(path))),
        (lambda: Game().play(99).image(9), Path.read_bytes),
        (lambda: knights.prove("king king"), Path.read_bytes),
    ],
    ids=["game", "image", "proof"],
)
def test_save_takes_a_path_in_the_home_folder_or_a_file_object(make, read, tmp_path, monkeypatch):
    for variable in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(variable, str(tmp_path))
    result = make()
    result.save("~/text")
    result.save(Path("~/path"))
    file = io.BytesIO()
    result.save(file)
    Path("object").write_bytes(file.getvalue())
    assert file.getvalue() and read(Path("object")) == read(Path("text")) == read(Path("path"))
    for wrong in [io.StringIO(), 3, None]:
        with pytest.raises(TypeError, match="a path or a file object in binary mode"):
            result.save(wrong)


def test_open_takes_a_path_in_the_home_folder_or_a_file_object(tmp_path, monkeypatch):
    for variable in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(variable, str(tmp_path))
    game = Game("3xknight").play(999)
    game.save("saved")
    for source in ["~/saved", io.BytesIO(Path("saved").read_bytes())]:
        assert np.array_equal(Game.open(source).array(), game.array())
    with pytest.raises(ValueError, match="the file object"):
        Game.open(io.BytesIO(b"junk"))


def played_and_drawn(game):
    game.play(1e5)
    on_all_cores = game.film(size=64, frames=2)._repr_html_(), game.verify(), game.verify(sample=2)
    return game, game.image(64), game.cell(18), game.structure(), knights.prove(game.rules, 1e5), *on_all_cores


@pytest.mark.parametrize("method", [pytest.param("fork", marks=unix_only), "spawn"])
def test_processes_can_spread_a_search_even_after_the_parent_has_drawn(method):
    games = [Game(f"knight {piece}") for piece in ["zebra", "camel", "ferz"]]
    expected = [played_and_drawn(copy.copy(game)) for game in games]
    with multiprocessing.get_context(method).Pool(2) as pool:
        found = pool.map_async(played_and_drawn, games).get(timeout=120)
    for (game, image, *rest), (true_game, true_image, *true_rest) in zip(found, expected, strict=True):
        assert game.last_cells == true_game.last_cells and np.array_equal(image, true_image) and rest == true_rest


@pytest.mark.parametrize("pieces", [0, 30, 1e6, 1e17])
def test_a_game_shows_itself(pieces):
    picture = PIL.Image.open(io.BytesIO(Game().play(pieces)._repr_png_()))
    colors = {color for _, color in picture.getcolors(1 << 24)}
    black_and_red = {(17, 17, 17), (214, 40, 40)}
    assert len(colors) > 1 and (black_and_red <= colors) == (pieces > 0)


def test_everything_public_has_a_docstring_and_types():
    assert resources.files(knights).joinpath("py.typed").is_file()
    assert resources.files(knights).joinpath("_native.pyi").is_file()
    for public in [knights, knights.Game, knights.Image, knights.Film, knights.Proof, knights.Verification]:
        for name, member in vars(public).items():
            if not name.startswith("_") and (callable(member) or isinstance(member, property | classmethod)):
                assert inspect.getdoc(member), name


def test_the_examples_in_the_docstrings_and_the_readme_hold():
    modules = [f"knights.{module.name}" for module in pkgutil.iter_modules(knights.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["knights", *modules]]
    assert sum(result.failed for result in results) == 0 and sum(result.attempted for result in results) > 10
    exec((PROJECT / "README.md").read_text(encoding="utf-8").split("```")[1].removeprefix("python"), {})


def test_one_wheel_serves_all_pythons():
    assert "-abi3-" in metadata.distribution("knights").read_text("WHEEL")


def test_the_command_comes_with_it(command):
    assert command("--version") == f"knights {knights.__version__}\n"
    assert command("terms A392177 --count 5 --data") == "0, 2, 5, 9, 11\n"
    assert "Usage: knights" in subprocess.check_output([sys.executable, "-m", "knights", "--help"], encoding="utf-8")


@unix_only
def test_ctrl_c_makes_the_command_save_its_checkpoint(program):
    line = "stats knight zebra --pieces 1e15 --checkpoint saved.knights"
    with subprocess.Popen([program, *line.split()], stderr=subprocess.PIPE, encoding="utf-8") as process:
        while not Path("saved.knights").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert "saved the checkpoint" in process.communicate(timeout=60)[1] and process.returncode == 130
