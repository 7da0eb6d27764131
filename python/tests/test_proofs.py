"""A proof has what ``knights prove`` prints."""

import json
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import PIL.Image
import pytest

import knights

LAWFUL = [
    ("king king", {}),
    ("king king", {"turns": [1, 2, 2]}),
    ("king king", {"board": "hex"}),
    ("knight knight", {"board": "diamond"}),
    ("3xknight", {"board": "quadrant"}),
    ("knight zebra", {"board": "antidiagonal"}),
]


@pytest.mark.parametrize("players, setting", LAWFUL)
def test_a_proof_is_the_commands(command, players, setting):
    proof = knights.prove(players, **setting)
    proof.save("ours.json")
    printed = json.loads(command(f"prove {knights.Game(players, **setting).rules} --json -o theirs.json"))
    assert proof and proof.densities == [Fraction(share) for share in printed["densities"]]
    for key in ["from_ring", "period", "statement", "walls", "sectors", "players"]:
        assert getattr(proof, key) == printed[key]
    assert pd.DataFrame(proof.sectors)["share"].map(Fraction).sum() == 1 and proof.observed is None
    assert json.loads(Path("ours.json").read_bytes()) == json.loads(Path("theirs.json").read_bytes())
    assert knights.verify("ours.json")


@pytest.mark.parametrize("language, player", [("pari", None), ("python", 2), ("latex", None), ("LaTeX", 2)])
def test_a_formula_is_the_commands_even_after_pickling(command, language, player):
    printed = command(f"prove --board diamond --formula {language} {f'--player {player}' if player else ''}")
    proof = knights.prove(board="diamond")
    twin = pickle.loads(pickle.dumps(proof))
    assert twin == proof and proof.formula(language, player) == twin.formula(language, player) == printed


def test_the_formula_of_an_oeis_entry_has_its_name_and_its_offset(command):
    formula = knights.prove("A308885").formula("python")
    assert formula == command("prove A308885 --formula python") and "A308885" in formula
    program = {}
    exec(formula, program)
    assert [program["a"](10**15)] == knights.terms("A308885", 1, start=10**15)


@pytest.mark.parametrize("rules", ["4xknight", "knight zebra --board hex", "queen queen", "2xknight --board hilbert"])
def test_finding_no_law_is_an_answer(command, rules):
    proof = knights.prove(rules, up_to=1e6)
    printed = json.loads(command(f"prove {rules} --up-to 1e6 --json", status=1, stream="stdout"))
    assert not proof and proof.period is proof.walls is None
    assert (proof.reason, proof.observed) == (printed["reason"], printed.get("observed"))
    assert ("As measured on rings" in str(proof)) == (rules in ["4xknight", "knight zebra --board hex"])
    with pytest.raises(ValueError, match="there is no law"):
        proof.formula("pari")


@pytest.mark.parametrize(
    "flags, arguments", [("--formula maple", ["maple"]), ("--formula pari --player 3", ["pari", 3])]
)
def test_a_wrong_formula_is_refused_as_by_the_command(command, flags, arguments):
    with pytest.raises(ValueError) as raised:
        knights.prove("king king").formula(*arguments)
    assert str(raised.value) in command(f"prove king king {flags}", status=2)


def test_pictures_and_films_outline_the_walls(command):
    game = knights.Game(board="diamond").play(1e5)
    command("render --board diamond --pieces 1e5 --size 99 --walls --cpu -o theirs.png")
    command("animate --board diamond --pieces 1e5 --size 99 --walls --frames 2 -o theirs.gif")
    assert not np.array_equal(game.image(99), game.image(99, walls=True))
    assert np.array_equal(game.image(99, walls=True), PIL.Image.open("theirs.png"))
    game.film("ours.gif", 99, frames=2, walls=True)
    assert Path("ours.gif").read_bytes() == Path("theirs.gif").read_bytes()
