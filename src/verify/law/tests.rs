//! True laws pass, and each kind of change to one fails.

use super::*;
use crate::formats::law::{read, written};
use crate::game::Rules;
use crate::geometry::CellOrder;
use crate::law::tests::{false_law, law_of};

fn verdict(rules: &str, law: &WrittenLaw) -> Result<Vec<Ratio<i64>>, LawFault> {
    check_law(rules.parse::<Rules>().unwrap().mechanics(), law, |_, _| Ok(()))
}

const GAMES: [&str; 3] = ["ferz zebra", "knight:avoid=all", "@2,1+@-1,3 @0,1"];

#[test]
fn the_boards_are_those_that_the_engine_plays_on() {
    for (name, board) in CellOrder::ALL.into_iter().filter_map(|name| Some((name, RingBoard::new(name)?))) {
        let places = board.rows(0..40).flat_map(|row| (0..row.length).map(move |position| (row, position)));
        for (cell, (row, position)) in (0..).zip(places) {
            assert_eq!(row.point(position), name.position(cell), "{name:?}");
            assert_eq!(board.locate(row.point(position)), Some((row.number, position)), "{name:?}");
        }
        for point in itertools::iproduct!(-9..9, -9..9).map(glam::I64Vec2::from) {
            assert_eq!(board.locate(point).is_some(), name.cell_at(point).is_some(), "{name:?}");
        }
    }
}

#[test]
fn the_sample_of_version_1_is_right() {
    let (rules, law) = read(include_bytes!("../../../tests/samples/law-v1.json")).unwrap();
    assert_eq!((rules.to_string().as_str(), law.period), ("ferz zebra", 3));
    assert!(verdict("ferz zebra", &law).is_ok());
    for other in ["zebra ferz", "ferz knight", "ferz zebra:avoid=all", "ferz zebra+rook", "ferz"] {
        assert!(verdict(other, &law).is_err(), "{other}");
    }
}

#[test]
fn any_change_of_a_cell_or_a_length_is_refused() {
    for rules in GAMES {
        let law = written(&law_of(rules));
        assert!(verdict(rules, &law).is_ok());
        let mut changes = 0;
        for (side, row) in (0..4).flat_map(|side| (0..law.period as usize).map(move |row| (side, row))) {
            let text = &law.sides[side].rows[row];
            for (index, digit) in text.char_indices().filter(|(_, letter)| letter.is_ascii_digit()) {
                // The word of a wall with no cells says nothing.
                if text[index..].starts_with("0*0") && !text[..index].ends_with(|letter: char| letter != ' ') {
                    continue;
                }
                let mut changed = law.clone();
                changed.sides[side].rows[row].replace_range(index..=index, if digit == '1' { "0" } else { "1" });
                assert!(verdict(rules, &changed).is_err(), "{rules}: {}", changed.sides[side].rows[row]);
                changes += 1;
            }
        }
        assert!(changes > 20);
    }
}

#[test]
fn any_change_of_a_move_or_a_count_is_refused() {
    for rules in GAMES {
        let law = written(&law_of(rules));
        let is_refused = |change: &dyn Fn(&mut WrittenLaw)| {
            let mut changed = law.clone();
            change(&mut changed);
            verdict(rules, &changed).is_err()
        };
        for by in [-6, -2, -1, 1, 2, 6] {
            for (side, written) in law.sides.iter().enumerate() {
                assert!(
                    (0..written.moves.len()).all(|wall| is_refused(&|law| law.sides[side].moves[wall] += by)),
                    "{rules}"
                );
            }
            assert!((0..law.pieces_inside.len()).all(|player| is_refused(&|law| law.pieces_inside[player] += by)));
            // This leaves every margin as it was, so only the replay can tell.
            assert!(is_refused(&|law| law.pieces_inside.iter_mut().for_each(|pieces| *pieces += by)));
            assert!(is_refused(&|law| law.from_ring += by) && is_refused(&|law| law.period += by));
        }
    }
}

/// The formula gives every piece for another 2,800 rings.
#[test]
fn a_formula_that_fits_for_long_but_has_a_closing_margin_is_refused() {
    let law = written(&false_law("knight knight", 1300, 2).unwrap());
    let claim = ClaimedBoard::new(RingBoard::new(CellOrder::Spiral).unwrap(), &law, 2).unwrap();
    let mut rules = LeaperRules::new(Rules::default().mechanics()).unwrap();
    rules.reach = 100;
    assert_eq!(replay::check(&rules, &claim, |_, _| Ok(())), Ok(()));
    assert!(verdict("knight knight", &law).unwrap_err().contains("sure to"));
}
