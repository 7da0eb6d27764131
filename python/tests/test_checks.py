"""``verify`` finds what ``knights verify`` finds."""

import io
import json
import zlib
from pathlib import Path

import pytest

import knights
from knights import Game


@pytest.mark.parametrize("sample", [None, 7])
def test_a_right_game(game, command, sample):
    found = game.verify(sample)
    assert found and found.wrong_cell is None
    assert f"{found}\n" == command(
        f"verify {game.rules} --pieces {game.pieces} {f'--sample {sample}' if sample else ''}"
    )


def test_a_checkpoint_and_a_picture(command):
    game = Game("3xknight").play(5000)
    game.save("a.knights")
    game.image(20).save("a.png")
    for name in ["a.knights", "a.png"]:
        assert f"{knights.verify(name)}\n" == command(f"verify {name}")
        assert f"{knights.verify(io.BytesIO(Path(name).read_bytes()), sample=3)}\n" == command(
            f"verify {name} --sample 3"
        )


def test_a_wrong_board_is_false_with_its_first_wrong_cell(command):
    # The checkpoint of one game is made to name another.
    Game("knight zebra").play(5000).save("a.knights")
    saved = Path("a.knights").read_bytes()
    words = zlib.decompress(saved[16:-4], wbits=-15).replace(b"zebra", b"camel")
    deflater = zlib.compressobj(wbits=-15)
    forged = saved[:16] + deflater.compress(words) + deflater.flush()
    Path("a.knights").write_bytes(forged + zlib.crc32(forged).to_bytes(4, "little"))

    played, named = (Game(f"knight {piece}").placements(stop=99).tolist() for piece in ["zebra", "camel"])
    first_difference = min(next((ours, true) for ours, true in zip(played, named, strict=True) if ours != true))
    for found in [knights.verify("a.knights"), Game.open("a.knights").verify()]:
        assert not found and found.wrong_cell == first_difference
        assert f"{found}\n" == command("verify a.knights", status=1, stream="stdout")


def test_a_game_that_a_law_gives_has_its_law_checked(command):
    game = Game("king king").play(1e17)
    game.save("far.knights")
    found = game.verify()
    assert found and f"{found}\n" == command("verify far.knights").replace("checkpoint's", "game's")
    with pytest.raises(ValueError, match="verify checks the pieces that are played"):
        game.verify(sample=5)


def test_a_true_law_and_a_false_one(command):
    knights.prove("king king").save("law.json")
    found = knights.verify("law.json")
    assert found and f"{found}\n" == command("verify law.json")

    law = json.loads(Path("law.json").read_bytes())
    law["pieces_inside"][0] += 1
    Path("law.json").write_bytes(json.dumps(law).encode())
    found = knights.verify("law.json")
    assert not found and found.wrong_cell is None and str(found) in command("verify law.json", status=1)
