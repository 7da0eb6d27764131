//! The structure of boards other than the spiral.

use serde_json::{Value, json};

use super::*;

/// Each territory's first degree and its motif.
fn territories(structure: &Value) -> Vec<(u64, &str)> {
    let arcs = structure["territories"].as_array().unwrap().iter();
    arcs.map(|arc| (arc["from_degree"].as_u64().unwrap(), arc["texture"]["motif"].as_str().unwrap())).collect()
}

/// The angles and the owners are those that pictures of these games show.
#[test]
fn a_board_that_a_law_gives_has_the_territories_of_the_played_one() {
    let desk = Desk::new();
    for (game, expected) in [
        ("knight knight --board hex", [(90, "2"), (270, "1")]),
        ("knight knight --board diamond", [(135, "2"), (315, "1")]),
        ("knight zebra --board antidiagonal", [(0, "2"), (45, "1")]),
    ] {
        for (pieces, tolerance) in [("3e6", 1), ("1e17", 0)] {
            let structure = &desk.json(&format!("stats {game} --pieces {pieces} --structure"))["structure"];
            let found = territories(structure);
            assert_eq!((&structure["outlook"], found.len()), (&json!("proved"), 2), "{game}: {structure}");
            for ((degree, motif), (true_degree, true_motif)) in found.into_iter().zip(expected) {
                assert!(degree.abs_diff(true_degree) <= tolerance && motif == true_motif, "{game}: {structure}");
            }
        }
    }
    let [near, far] = ["3e6", "1e17"]
        .map(|pieces| desk.json(&format!("stats 3xknight --board quadrant --pieces {pieces} --structure")));
    assert_eq!(territories(&near["structure"]), territories(&far["structure"]));
    assert_eq!((&far["structure"]["degrees"], &far["structure"]["periodic_share"]), (&json!(90), &json!(1.0)));
}

#[test]
fn stats_says_why_a_structure_that_was_asked_for_is_missing() {
    let desk = Desk::new();
    assert_says(
        desk.run("stats --board hilbert --pieces 1e6 --structure").success(),
        "not measured on the Hilbert curve",
    );
    assert_says(desk.run("stats --board hex --pieces 1e4 --structure").success(), "too small to tell");
}

#[test]
fn a_survey_of_a_board_with_a_corner_keeps_its_quarter_circle_and_an_older_one_has_no_measures() {
    let desk = Desk::new();
    desk.run("survey --players 2 --pool knight --board antidiagonal --pieces 1e5 -o s").success();
    let mut line: Value = serde_json::from_slice(&desk.read("s/shard-1-of-1.jsonl").unwrap()).unwrap();
    assert_eq!(line["structure"], desk.json("stats --board antidiagonal --pieces 1e5")["structure"]);
    let page = || {
        desk.run("atlas s -o a").success();
        String::from_utf8(desk.read("a/index.html").unwrap()).unwrap()
    };
    assert!(page().contains("0° to 90°: Black and Red, repeating in 16 cells (4 + 4 taken)"));

    line["structure"] = Value::Null;
    std::fs::write(desk.path("s/shard-1-of-1.jsonl"), format!("{line}\n")).unwrap();
    assert!(page().contains("not measured by this older survey"));
}
