"""A survey's lines reach pandas as they are stored."""

import json
from pathlib import Path

import pandas as pd
import pytest

import knights

PAIRS = "survey --players 2 --pool wazir knight --pieces 1e5 --board diamond"


def stored(*folders):
    files = [file for folder in folders for file in Path(folder).glob("*.jsonl")]
    lines = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    return sorted(lines, key=lambda line: line["index"])


def test_shards_in_several_folders_make_one_data_frame(command):
    command(f"{PAIRS} --shard 1/2 -o first")
    with pytest.warns(UserWarning, match="2 of 4 games are missing.*2/2"):
        assert knights.read_survey("first") == stored("first")

    command(f"{PAIRS} --shard 2/2 -o second")
    lines = knights.read_survey("second", Path("first"), "first")
    assert lines == stored("first", "second")
    frame = pd.DataFrame(lines)
    assert frame["index"].tolist() == [0, 1, 2, 3] and frame["rules"][1] == ["wazir", "knight"]
    structure = knights.Game("wazir knight", "diamond").play(1e5).structure()
    assert frame["structure"][1] == structure
    assert pd.json_normalize(lines)["structure.periodic_share"][1] == structure["periodic_share"]


def test_a_doubtful_line_is_played_again_and_an_unfinished_one_is_left_out(command):
    command("survey --players 3 --pool ferz --pieces 500 -o triples")
    [true] = stored("triples")
    doubtful = {key: value for key, value in true.items() if key != "sound"} | {"settled_cells": 1}
    text = json.dumps(doubtful).encode() + b'\n{"version": 1, "sur'
    shard = Path("triples/shard-1-of-1.jsonl")
    shard.write_bytes(text)
    assert knights.read_survey("triples") == [true] and shard.read_bytes() == text


def test_what_is_no_survey_is_refused_as_by_the_commands(command):
    command("survey --players 1 --pool ferz --pieces 9 -o damaged")
    Path("damaged/shard-1-of-1.jsonl").write_bytes(b"junk\n")
    for folder in ["missing", ".", "damaged"]:
        with pytest.raises(ValueError) as raised:
            knights.read_survey(folder)
        assert str(raised.value) in command(f"rank {folder}", status=2)
