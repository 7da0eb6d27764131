//! Other boards, sparing, turn orders and the nightrider, through every command.

use super::*;

const BOARDS: [&str; 6] = ["spiral", "hex", "diamond", "quadrant", "antidiagonal", "hilbert"];
/// With one-way leaps, so that a mirrored board fails.
const GAME: &str = "@2,1+@-1,3:spare=2 knight @0,-2+ferz:avoid=all --turns 1,2,3,2";

#[cfg(target_os = "linux")]
#[test]
fn whole_b_files_are_those_of_the_oeis() {
    let hashes = [
        ("A392182", 50_000, "368b144e5e31a25b13140ead343973ab157f187b75f49cd219053b87e9cce0a0"),
        ("A395365", 20_000, "24e67f5b0eba50409ffff6de03728d0889e9af9c22a4f633611776b92b6e2e86"),
        ("A396462", 10_000, "c57ff8db31920683e68570eace8ae484754fca3303dbbdf33666ce57e671705e"),
        ("A397052", 10_000, "ede171ab4e732c2a0c192a771be6c906213b98d15a089b56659a3c7f042e0f40"),
    ];
    for (id, count, hash) in hashes {
        Desk::new()
            .shell(&format!("knights terms {id} --count {count} | sha256sum"))
            .assert()
            .stdout(format!("{hash}  -\n"));
    }
}

#[test]
fn the_commands_agree_with_the_list_on_every_board() {
    let desk = Desk::new();
    for board in BOARDS {
        let game = format!("{GAME} --board {board}");
        let list = desk.list(&format!("{game} --rounds 1000"));
        assert!(list.iter().map(|row| row[1]).eq([1, 2, 3, 2].repeat(1000)));
        assert_eq!(desk.list(&format!("{game} --from 2002 --count 3")), list[2001..2004]);

        let stats = desk.json(&format!("stats {game} --pieces 4000"));
        assert_eq!(
            (&stats["players"][1]["pieces"], &stats["players"][1]["last_cell"]),
            (&2000.into(), &list[3999][2].into())
        );
        let below = list.iter().filter(|row| row[2] < 1500).count();
        assert_eq!(desk.json(&format!("stats {game} --cells 1500"))["pieces"], below);

        // Player 2's 502nd piece.
        let [turn, _, cell, x, y] = list[1003];
        assert_eq!(desk.output(&format!("terms {game} --player 2 --from 502 --count 1")), format!("502 {cell}\n"));
        let by_cell = desk.output(&format!("terms {game} --derive turn-by-cell --from {cell} --count 1"));
        assert_eq!(by_cell, format!("{cell} {turn}\n"));
        let held = format!("cell {cell} at ({x}, {y}) is held by player 2 (Red, knight) since turn {turn}\n");
        assert_eq!(desk.output(&format!("cell {game} ({x},{y})")), held);

        for check in ["--pieces 30k", "--cells 3000", "--pieces 300k --sample 20"] {
            assert!(desk.output(&format!("verify {game} {check}")).contains("agree with the definition"));
        }
        let densities = desk.output(&format!("density none --board {board} --cells 500"));
        assert!(densities.lines().count() > 10 && densities.lines().skip(1).all(|row| row.ends_with(",1,0")));
    }
}

#[test]
fn an_array_has_each_piece_at_its_coordinates_and_a_bounded_board_starts_in_its_corner() {
    let desk = Desk::new();
    for (index, board) in BOARDS.into_iter().enumerate() {
        for pieces in [500, 530] {
            let game = format!("{GAME} --board {board} --pieces {pieces}");
            desk.run(&format!("render {game} -o board.npy")).success();
            let file = desk.read("board.npy").unwrap();
            let (header, owners) = file.split_at(128);
            let shape = String::from_utf8_lossy(header).split(['(', ')']).nth(1).unwrap().to_string();
            let [height, width] =
                <[&str; 2]>::from(shape.split_once(", ").unwrap()).map(|side| side.parse::<i64>().unwrap());
            let [left, bottom] = if index < 3 { [-width / 2, -height / 2] } else { [0, 0] };
            let mut expected = vec![0; owners.len()];
            for [_, player, _, x, y] in desk.list(&game) {
                expected[((height - 1 - (y - bottom)) * width + x - left) as usize] = player as u8;
            }
            assert!(owners == expected, "{game}");
        }
    }
}

#[test]
fn hexagons_are_polygons_in_an_svg() {
    let desk = Desk::new();
    let svg = desk.output("render knight knight --board hex --cells 7 --scale 100 --size 400x400 --numbers -o -");
    // Cell 1 is Red's (A395366), at (0, 1).
    let corners = "300,142.26 300,84.53 250,55.66 200,84.53 200,142.26 250,171.13";
    assert!(svg.contains(&format!("<polygon points=\"{corners}\" fill=\"#d62828\"")), "{svg}");
    assert_eq!(svg.matches("<polygon").count(), 7);
}

#[test]
fn a_picture_of_hexagons_is_the_same_without_room_for_its_board() {
    let desk = Desk::new();
    let game = "dromedary wazir dromedary --board hex --pieces 6M --size 300 --cpu";
    let whole = desk.render(game);
    assert!(whole.count(PAPER) < 300 * 300 / 2);
    let in_bands = desk.render(&format!("{game} --memory 1M"));
    let channels = whole.pixels.as_flattened().iter().zip(in_bands.pixels.as_flattened());
    assert!(channels.into_iter().all(|(a, &b)| a.abs_diff(b) <= 1));
}

#[test]
fn a_diagram_follows_its_board() {
    let desk = Desk::new();
    // OEIS A395365 and A392182.
    let hexagons = "  #1--#2\n  /   /\n#2  #1  #1\n  \\     /\n  #1--#2\n";
    assert_eq!(desk.output("diagram --board hex --rings 1"), hexagons);
    assert_eq!(desk.output("diagram --board quadrant --rings 1"), "#2--#1\n     |\n#1--#2\n");
}

#[test]
fn pictures_scenes_and_links_carry_the_whole_game() {
    let desk = Desk::new();
    let game = format!("{GAME} --board hex --pieces 300");
    let expected = desk.list(&game);
    desk.render(&game);
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    for name in ["scene-v1-hex.toml", "link-v1-hex.txt"] {
        std::fs::copy(samples.join(name), desk.path(name)).unwrap();
    }
    for file in ["out.png", "scene-v1-hex.toml", "link-v1-hex.txt"] {
        assert_eq!(desk.list(&format!("--scene {file}")), expected, "{file}");
    }
    assert_eq!(desk.list("--scene out.png --board diamond"), desk.list(&game.replace("hex", "diamond")));
    assert_eq!(desk.list("--scene out.png 2xzebra"), desk.list("2xzebra --board hex --pieces 300"));
    assert_eq!(desk.list("--scene out.png 3xzebra"), desk.list("3xzebra --board hex --turns 1,2,3,2 --pieces 300"));
}

#[test]
fn a_checkpoint_resumes_on_its_own_board_and_in_its_own_order_only() {
    let desk = Desk::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    for board in ["hex", "hilbert"] {
        std::fs::copy(samples.join(format!("checkpoint-v2-{board}.knights")), desk.path("c.knights")).unwrap();
        let before = desk.read("c.knights");
        let resume = |game: &str| desk.run(&format!("stats {game} --pieces 9000 --json --checkpoint c.knights"));
        assert_says(resume(GAME).code(2), &format!("it is from another board, {board}"));
        let game = format!("{GAME} --board {board}");
        assert_says(resume(&game.replace("1,2,3,2", "1,2,2,3")).code(2), "another turn order, 1,2,3,2");
        assert_says(resume(&game.replace(":spare=2", "")).code(2), "other rules");
        assert!(desk.read("c.knights") == before);
        assert!(desk.output("verify c.knights").starts_with("all 5,001 pieces agree"));
        let unbroken = desk.output(&format!("stats {game} --pieces 9000 --json"));
        assert_says(resume(&game).success().stdout(unbroken), "resuming at 5,001");
    }
}

#[test]
fn a_survey_keeps_to_its_board() {
    let desk = Desk::new();
    let survey = |more: &str| desk.run(&format!("survey --players 2 --reach 1 --rounds 300 -o s {more}"));
    survey("--board hex --turns 1,2,2").success();
    assert_says(survey("--board hex").code(2), "different settings");
    let lines = String::from_utf8(desk.read("s/shard-1-of-1.jsonl").unwrap()).unwrap();
    for line in lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let replayed = desk.json(&format!("stats --scene s/{}", line["thumbnail"].as_str().unwrap()));
        assert_eq!(
            (&replayed["board"], &replayed["pieces"], &replayed["players"]),
            (&"hex".into(), &900.into(), &line["players"])
        );
    }
    desk.run("atlas s -o a").success();
    assert!(String::from_utf8(desk.read("a/index.html").unwrap()).unwrap().contains("&board=hex&turns=1,2,2&"));
}

#[test]
fn laws_say_that_the_hilbert_curve_has_none() {
    let desk = Desk::new();
    desk.run("prove --board hilbert")
        .code(1)
        .stdout("No law can be proved: a law needs rings with straight sides, and the Hilbert curve has none.\n");
    assert_says(desk.run("stats --board hilbert --pieces 1e17").code(2), "the Hilbert curve has none");
}

#[test]
fn a_game_with_sparing_can_be_proved() {
    let desk = Desk::new();
    let game = "knight:spare=others zebra:spare=others";
    desk.run(&format!("prove {game} -o law.json")).success();
    assert!(desk.output("verify law.json").contains("is right forever"));
    assert_eq!(
        desk.json(&format!("stats {game} --pieces 2e9")),
        desk.json(&format!("stats {game} --pieces 2e9 --no-law"))
    );
    let law = String::from_utf8(desk.read("law.json").unwrap()).unwrap();
    std::fs::write(desk.path("law.json"), law.replace(":spare=others", "")).unwrap();
    desk.run("verify law.json").code(1);
}

#[test]
fn first_differences_and_records_start_anywhere() {
    let desk = Desk::new();
    let terms = |arguments: &str| desk.output(&format!("terms {arguments} --data"));
    // OEIS A392177 begins 0, 2, 5, 9, 11, A392179 7, 8, 13, and A393236 1, 2, 3, 4, 5, 4, 5.
    assert_eq!(terms("A392177 --derive first-differences --count 4"), "2, 3, 4, 2\n");
    assert_eq!(terms("--derive first-differences --from 3 --count 2"), "4, 2\n");
    assert_eq!(terms("--empty --derive first-differences --count 2"), "1, 5\n");
    assert_eq!(terms("A393236 --from 5 --count 3"), "5, 4, 5\n");
    assert_eq!(terms("--derive record-balance-by-turn --derive first-differences --from 4 --count 3"), "1, -1, 1\n");
    assert_eq!(terms("--preset A395645 --player 1 --count 9"), terms("A400005 --count 9"));
    assert_says(desk.run("terms --player 1 --derive turn-by-cell --count 1").code(2), "cannot be used with");
    assert_says(desk.run("terms A392177 --board hex --count 1").code(2), "already says who plays");
    assert_says(desk.run("terms --board hilbert --derive negative-x-axis --count 1").code(2), "off the board");
}

#[test]
fn an_empty_cell_names_the_piece_that_was_spared() {
    let answer = Desk::new().output("cell wazir:avoid=none:spare=all 1");
    assert!(answer.ends_with("on cell 0 at (0, 0), since turn 1, which it spares\n"), "{answer}");
}
