//! `terms`, `check`, `cell` and `diagram`.

use super::*;

const FIRST_TERMS: &str = include_str!("../samples/oeis-first-terms.tsv");

#[test]
fn every_listed_sequence_begins_as_published() {
    let desk = Desk::new();
    let rows: Vec<_> = FIRST_TERMS.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()).collect();
    let listed = desk.output("terms --list");
    assert!(listed.lines().skip(1).map(|row| &row[..7]).eq(rows.iter().map(|row| row[0])));
    for row in rows {
        let (id, offset, terms) = (row[0], row[1].parse::<i64>().unwrap(), row[2]);
        let expected: String =
            (offset..).zip(terms.split(", ")).map(|(index, term)| format!("{index} {term}\n")).collect();
        assert_eq!(desk.output(&format!("terms {id} --count 10")), expected, "{id}");
    }
}

#[test]
fn any_rules_give_terms_from_index_1_or_another() {
    let desk = Desk::new();
    assert_eq!(desk.output("terms knight knight --player 2 --count 3"), "1 1\n2 3\n3 4\n");
    assert_eq!(desk.output("terms --empty --count 2 --offset -1"), "-1 7\n0 8\n");
    assert_eq!(desk.output("terms a392177 --count 5 --data"), "0, 2, 5, 9, 11\n");
    assert_eq!(
        desk.output("terms --preset one-queen --derive signed-piece-by-cell --count 10 --data"),
        "1, 0, 0, 0, 0, 0, 0, 0, 0, 2\n"
    );
}

#[test]
fn empty_cells_are_settled_even_where_one_player_lags_far_behind() {
    let (desk, rules) = (Desk::new(), "king:avoid=all @3,1:avoid=all knight:avoid=2");
    let taken: Vec<_> = desk.list(&format!("{rules} --pieces 60k")).into_iter().map(|row| row[2]).collect();
    let empty: Vec<_> = (0..).filter(|cell| !taken.contains(cell)).take(200).map(|cell| cell.to_string()).collect();
    assert_eq!(desk.output(&format!("terms {rules} --empty --count 200 --data")), empty.join(", ") + "\n");
}

#[test]
fn the_search_for_empty_cells_is_bounded() {
    let desk = Desk::new();
    assert_says(
        desk.run("terms knight knight:avoid=none --empty --count 1 --search 1e5").code(1).stdout(""),
        "none found below cell 100000",
    );
    assert_says(
        desk.run("terms --empty --count 5 --search 13").code(1).stdout("1 7\n2 8\n"),
        "only 2 found below cell 13",
    );
    desk.run("terms --empty --count 5 --search 13 -o b.txt").code(1);
    assert!(desk.files().is_empty());
}

#[test]
fn check_accepts_a_right_file_and_names_the_first_difference() {
    let desk = Desk::new();
    let check = |sequence: &str, text: &str| {
        std::fs::write(desk.path("b.txt"), text).unwrap();
        desk.run(&format!("check {sequence} b.txt"))
    };
    check("A395355", &desk.output("terms A395355 --count 5000"))
        .success()
        .stdout("all 5,000 terms agree with A395355\n");
    check("A392177", "\u{feff}# from the middle\r\n3\t5\r\n4\t9\r\n").success();
    check("knight knight", "7, 8, 13, 14").success().stdout("all 4 terms agree with knight knight (empty)\n");
    check("--preset red-black --player 2", "0 1\n1 3\n").success();
    let difference = "first difference at index 3, line 4: the file has 6, and A392177 has 5\n";
    check("A392177", "# wrong\n1 0\n2 2\n3 6\n4 8\n").code(1).stdout(difference);
    assert_says(check("A392177", "0 0\n1 2\n").code(1), "the sequence starts at index 1");
    assert_says(check("A392177", "1 0\n2 two\n").code(2), "line 2");
}

#[test]
fn cell_says_who_holds_it_or_who_keeps_it_empty() {
    let desk = Desk::new();
    let held = "cell 4 at (-1, 1) is held by player 2 (Red, knight) since turn 6\n";
    assert_eq!([desk.output("cell knight knight 4"), desk.output("cell -1,1")], [held, held]);
    let empty = desk.output("cell queen:avoid=all 0,-7");
    assert!(empty.contains("stays empty") && empty.contains("on cell 0 at (0, 0), since turn 1"), "{empty}");
    let [turn, _, cell, ..] = *desk.list("3xknight --pieces 300k").last().unwrap();
    assert!(desk.output(&format!("cell 3xknight {cell}")).ends_with(&format!("since turn {turn}\n")));
}

/// The example of OEIS A396116.
#[test]
fn the_diagram_is_drawn_the_oeis_way() {
    let expected = [
        " *---*---*---*---*",
        " |               |",
        "#1  #2--#4--#3  #1",
        " |   |       |   |",
        "#4  #3  #1--#2  #4",
        " |   |           |",
        " *   *---*---*---*",
        " |",
        "#3---*---*---*--#2\n",
    ];
    let desk = Desk::new();
    assert_eq!(desk.output("diagram 4xknight --rings 2"), expected.join("\n"));
    assert!(desk.output("diagram 12xnone --rings 2").contains("\n #7   #6   #1---#2  #11\n"));
}
