import itertools
import re

import numpy as np
import pytest

import knights
from knights import Game

FLAG = re.compile(r"(?<![\w-])--?[a-z]")


@pytest.mark.parametrize(
    "line, call",
    [
        ("stats knigth --pieces 1", lambda: Game("knigth")),
        ("stats 33xknight --pieces 1", lambda: Game("33xknight")),
        ("stats --board hexx --pieces 1", lambda: Game(board="hexx")),
        ("stats --turns 1,3 --pieces 1", lambda: Game(turns=[1, 3])),
        ("stats --memory 5 --pieces 1", lambda: Game(memory=5)),
        ("stats --pieces -1", lambda: Game().play(-1)),
        ("stats --pieces 1.5", lambda: Game().play(1.5)),
        ("stats --pieces nan", lambda: Game().play(float("nan"))),
        ("stats --pieces 1e17 --no-law", lambda: Game(law=False).play(1e17)),
        ("stats 2xqueen --pieces 1e17", lambda: Game("2xqueen").play(1e17)),
        ("render --pieces 1 --size 0x5 -o a.npy", lambda: Game().array(size=(0, 5))),
        ("render --pieces 1 --center 2e9,0 -o a.npy", lambda: Game().array(center=(2e9, 0))),
        ("render --pieces 1 --look wave -o a.png", lambda: Game().image(look="wave")),
        ("render --pieces 1 --fill --scale 2 -o a.png", lambda: Game().image(scale=2, fill=True)),
        ("render --pieces 1 -o missing/a.png", lambda: Game().image(9).save("missing/a.png")),
        ("animate --pieces 9 -o a.avi", lambda: Game().play(9).film("a.avi")),
        ("animate --pieces 9 -o missing/a.gif", lambda: Game().play(9).film("missing/a.gif")),
        ("animate --pieces 9 --frames 0 -o a.gif", lambda: Game().film(frames=0)),
        ("animate --pieces 9 --fps 100 -o a.gif", lambda: Game().film(fps=100)),
        ("animate --pieces 9 --size 9000 -o a.gif", lambda: Game().film(size=9000)),
        ("animate --pieces 9 --from 10 -o a.gif", lambda: Game().play(9).film(start=10)),
        ("animate --pieces 9 --fill --scale 2 -o a.gif", lambda: Game().film(fill=True, scale=2)),
        ("animate --pieces 9 --zoom --unroll -o a.gif", lambda: Game().film(zoom=True, unroll=True)),
        ("density --pieces 9 --rows 1.5", lambda: Game().densities(1.5)),
        ("verify --pieces 9 --sample 0", lambda: Game().verify(0)),
        ("verify --pieces 9 --sample 1e5 --memory 2M", lambda: Game(memory="2M").verify(1e5)),
        ("verify lost.knights", lambda: knights.verify("lost.knights")),
        ("cell --board quadrant (-1,0)", lambda: Game(board="quadrant").cell(-1, 0)),
        ("terms A000045 --count 1", lambda: knights.terms("A000045", 1)),
        ("terms A392177 --count 1 --from -4", lambda: knights.terms("A392177", 1, start=-4)),
        ("terms 2xking --player 3 --count 1", lambda: knights.terms("2xking", 1, player=3)),
    ],
)
def test_it_raises_the_command_lines_message(command, line, call):
    with pytest.raises(ValueError) as raised:
        call()
    assert len(str(raised.value)) > 20 and str(raised.value) in command(line, status=2)
    assert not FLAG.search(str(raised.value))


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game().image(center=(1, 1), unroll=True),
        lambda: Game().image(scale=2, unroll=True),
        lambda: Game().film(zoom=True, start=1),
        lambda: Game("knight zebra", memory="1M").play(2e7).verify(),
        lambda: Game().cell("12,345"),
        lambda: Game("knight zebra", memory="1M").play(1e8).image(9, look="weave"),
        lambda: knights.terms("2xknight:avoid=none", 1, empty=True, search=1000),
    ],
)
def test_no_message_names_a_flag_of_the_command_line(call):
    with pytest.raises((ValueError, RuntimeError)) as raised:
        call()
    assert not FLAG.search(str(raised.value))


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.array(size=(90_000, 90_000)),
        lambda game: game.play(1e9).array(),
        lambda game: game.image(50_000),
        lambda game: game.placements(stop=1e12),
        lambda game: game.play(1e17).densities(),
        lambda game: knights.terms("A392177", 1e15),
    ],
)
def test_what_is_too_large_is_refused(call):
    with pytest.raises(MemoryError, match="would take") as raised:
        call(Game(memory="200M"))
    assert isinstance(raised.value, ValueError)


def test_a_refused_goal_leaves_the_game_where_it_was():
    game = Game().play(1000)
    with pytest.raises(ValueError, match="10\\^18"):
        game.play(1e18)
    assert game.pieces == 1000 and game.cell(18).settled


ODD = [None, True, -1, 0, 1, 0.5, 2**63, 10**18, 10**18 - 1, 10**400, 1e308, float("inf"), 1j, "", "\0", "é,☃", b"7"]
ODD += [(), (1,), (0, 0), (-(2**63), 2**63), (5e8, -5e8), (1, 2, 3), ("a", None), np.zeros((2, 2)), np.array(3), {}]


@pytest.mark.parametrize("board", ["spiral", "hex", "hilbert"])
def test_no_odd_value_crashes_anything(board):
    game = Game(board=board, memory="64M").play(50)
    calls = [
        Game,
        lambda odd: Game(board=odd),
        lambda odd: Game(turns=odd),
        lambda odd: Game(memory=odd).play(9),
        lambda odd: Game("rook rook", board).play(odd),
        game.cell,
        lambda odd: game.cell(3, odd),
        lambda odd: game.array(odd, 9, unsettled=9),
        lambda odd: game.array(size=odd),
        lambda odd: game.array(unsettled=odd),
        lambda odd: game.placements(odd),
        lambda odd: game.placements(0, odd),
        lambda odd: game.image(odd),
        lambda odd: game.image(9, center=odd, figures=True, scale=20),
        lambda odd: game.image(9, scale=odd, look="weave"),
        lambda odd: game.image(9, background=odd),
        lambda odd: game.film(size=9, frames=2, fps=odd),
        lambda odd: game.film(size=9, frames=odd or 0),
        lambda odd: game.film(size=9, frames=2, start=odd),
        lambda odd: game.film(size=9, frames=2, center=odd, zoom=True),
        game.densities,
        game.verify,
        knights.verify,
        knights.read_survey,
        lambda odd: knights.terms(odd, 1, player=1),
        lambda odd: knights.terms("A392177", odd),
        lambda odd: knights.terms("2xrook", 1, odd, player=1, board=board),
        lambda odd: knights.terms("2xking", 1, player=odd),
        lambda odd: knights.terms("2xking", 1, derive=odd),
        lambda odd: knights.prove("2xking", odd),
    ]
    refused = 0
    for call, odd in itertools.product(calls, ODD):
        try:
            call(odd)
        except (ValueError, TypeError):
            refused += 1
    assert len(calls) * len(ODD) / 2 < refused < len(calls) * len(ODD)
    assert game.pieces == 50
