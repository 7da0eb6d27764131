"""The package gives what the command line gives."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import PIL.Image
import pytest

import knights


def words(game):
    return f"{game.rules} --pieces {game.pieces}"


def assert_counts_are_those_of_stats(game, command):
    stats = json.loads(command(f"stats {words(game)} --json"))
    assert game.last_cells == [player["last_cell"] for player in stats["players"]]
    assert game.counts == [player["pieces"] for player in stats["players"]]
    assert game.settled_cells == stats["settled_cells"]


def test_counts(game, command):
    assert game.rules.endswith("--turns 1,2,3,2") and game.turns == [1, 2, 3, 2]
    assert_counts_are_those_of_stats(game, command)


@pytest.mark.parametrize("rules, pieces", [("knight knight", 1e17), ("3xknight", "1.1G"), ("mandala", np.int64(7))])
def test_counts_far_and_near(rules, pieces, command):
    assert_counts_are_those_of_stats(knights.Game(rules).play(pieces), command)


def test_presets(command):
    listed = [re.split(r"\s\s+", line) for line in command("presets").splitlines()[1:]]
    frame = pd.DataFrame(knights.presets()).fillna("-")
    assert frame[["name", "oeis", "title", "players"]].to_numpy().tolist() == listed
    assert all(knights.Game(preset.name).rules == knights.Game(preset.players).rules for preset in knights.presets())


def test_the_structure(game, command):
    assert game.play(1000).structure() is None
    structure = game.play(120_000).structure()
    assert structure == json.loads(command(f"stats {words(game)} --json"))["structure"]
    assert (structure is None) == (game.board == "hilbert")


@pytest.mark.parametrize("rules", ["king king", "king king --board hex", "knight knight --board antidiagonal"])
def test_the_structure_and_the_densities_of_a_board_that_a_law_gives(rules, command):
    game = knights.Game(rules).play(1e17)
    assert game.structure() == json.loads(command(f"stats {words(game)} --structure --json"))["structure"]
    assert game.structure()["outlook"] == "proved"
    assert_densities_are_the_commands(game, 5, command)


def assert_densities_are_the_commands(game, rows, command):
    printed = command(f"density {words(game)} {'' if rows is None else f'--rows {rows}'}")
    header, *lines = csv.reader(printed.splitlines())
    frame = pd.DataFrame(game.densities(rows))
    assert list(frame.columns) == header and frame["radius"].dtype == np.int64
    assert lines and frame.to_numpy().tolist() == [[float(field) for field in line] for line in lines]


@pytest.mark.parametrize("rows", [None, 7])
def test_densities_make_a_data_frame(game, command, rows):
    # A window leaves the board short of the game's position.
    game.array(size=3, center=(1, 1))
    assert_densities_are_the_commands(game, rows, command)
    assert game.play(0).densities(rows).dtype.names == ("radius", "player_1", "player_2", "player_3", "empty")


@pytest.mark.parametrize(
    "flags, view",
    [
        ("", {}),
        ("--size 40x31", {"size": (40, 31)}),
        ("--size 9x300 --center 17,-5", {"size": np.array([9, 300]), "center": [17, -5.0]}),
    ],
)
def test_arrays(game, command, flags, view):
    command(f"render {words(game)} {flags} -o board.npy")
    array = game.array(**view)
    assert array.dtype == np.uint8 and array.flags.writeable
    assert np.array_equal(array, np.load("board.npy"))


def test_an_array_tells_what_stays_empty_from_what_is_not_settled(game):
    view = {"center": (0, 0), "size": 601}
    now = game.array(**view, unsettled=255)
    assert np.array_equal(np.where(now == 255, 0, now), game.array(**view))
    later = game.play(200_000).array(**view)
    assert np.array_equal(now[now != 255], later[now != 255])
    assert (now == 0).any() and later[now == 255].any()


def test_placements_make_a_data_frame(game, command):
    listed = pd.read_csv(io.StringIO(command(f"list {words(game)}")))
    pd.testing.assert_frame_equal(pd.DataFrame(game.placements()), listed)
    assert np.array_equal(game.placements(100, 200), game.placements()[100:200])
    assert len(game.placements(5, 5)) == len(game.placements(9, 2)) == 0


def test_far_placements(command):
    listed = pd.read_csv(io.StringIO(command("list --from 1e17 --count 9")))
    pd.testing.assert_frame_equal(pd.DataFrame(knights.Game().placements(10**17 - 1, 10**17 + 8)), listed)


@pytest.mark.parametrize(
    "flags, view",
    [
        ("--size 300x200 --look weave", {"size": (300, 200), "look": "weave"}),
        ("--size 90 --fill --palette neon", {"size": 90, "fill": True, "palette": "neon"}),
        ("--size 99 --scale 30 --center 3,2 --figures", {"size": 99, "scale": 30, "center": (3, 2), "figures": True}),
        ("--scale 1/3 --background transparent", {"scale": "1/3", "background": "transparent"}),
        ("--size 120x60 --unroll", {"size": "120x60", "unroll": True}),
    ],
)
def test_images(game, command, flags, view):
    command(f"render {words(game)} {flags} --cpu -o theirs.png")
    image = game.image(**view)
    image.save(Path("ours.png"))
    theirs, ours = PIL.Image.open("theirs.png"), PIL.Image.open("ours.png")
    assert image.size == theirs.size
    assert np.array_equal(np.asarray(image), theirs) and np.array_equal(ours, theirs)
    assert ours.text["knights-scene"] == theirs.text["knights-scene"]


def test_cells(game, command):
    for number in [0, 18, 19, 20, 21, 5000]:
        cell = game.cell(number)
        assert f"{cell}\n" == command(f"cell {game.rules} {number}")
        assert cell.settled and cell == game.cell(cell.x, cell.y) == game.cell((cell.x, cell.y))
        assert (cell.player or 0) == game.array((cell.x, cell.y), 1)[0, 0]
    far = game.cell(10**17)
    assert not far.settled and far.player is None and "may still take it" in str(far)


@pytest.mark.parametrize(
    "line, sequence, options",
    [
        ("A392177", "A392177", {}),
        ("A392177 --from 1e12", "a392177", {"start": 10**12}),
        ("A392177 --derive first-differences", "A392177", {"derive": "first-differences"}),
        ("A397052 --from 500", "A397052", {"start": 500}),
        ("knight zebra --player 2 --board hex", ["knight", "zebra"], {"player": 2, "board": "hex"}),
        ("2xking --empty --turns 1,2,2", "2xking", {"empty": True, "turns": "1,2,2"}),
        ("3xknight --derive turn-by-cell --from 70", "3xknight", {"derive": "Turn-by-cell", "start": 70}),
    ],
)
def test_terms(command, line, sequence, options):
    printed = command(f"terms {line} --count 30 --data")
    assert knights.terms(sequence, count=30, **options) == json.loads(f"[{printed}]")


def test_a_sequence_by_cell_starts_at_cell_0():
    # OEIS A395364 begins 1, 2, 3, 4, 6, 5, 8 at index 0.
    assert knights.terms("2xknight", 2, start=0, derive="turn-by-cell") == [1, 2]
    assert knights.terms("2xknight", 2, start=4, derive="turn-by-cell") == [6, 5]


def test_checkpoints_go_both_ways(game, command):
    game.save("ours.knights")
    command("verify ours.knights")
    command(f"stats {game.rules} --pieces 30000 --checkpoint ours.knights")
    resumed = knights.Game.open("ours.knights")
    assert (resumed.pieces, resumed.rules) == (30_000, game.rules)
    assert np.array_equal(resumed.play(40_000).array(), game.play(40_000).array())
