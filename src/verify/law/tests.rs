//! The lemmas against plain counting, true laws that pass, and each kind of false law that fails.

use itertools::iproduct;

use super::margins::{ImageCounts, always_precedes};
use super::*;
use crate::engine::plain::PlainEngine;
use crate::formats::law::{read, written};
use crate::game::{Rules, random};
use crate::geometry::CellOrder;
use crate::law::tests::{false_law, law_of};

/// Games with small laws: one or more on each board, with one-way leaps and with several turns for a player.
const GAMES: [&str; 8] = [
    "knight:avoid=all",
    "@2,1+@-1,3 @0,1",
    "king king --turns 1,1,2,2",
    "wazir dabbaba --board hex",
    "knight knight --board diamond",
    "knight:avoid=all --board quadrant",
    "ferz zebra --board quadrant --turns 1,2,2",
    "wazir dromedary --board antidiagonal",
];

fn verdict(rules: &str, law: &WrittenLaw) -> Result<Vec<Ratio<i64>>, LawFault> {
    check_law(rules.parse::<Rules>().unwrap().mechanics(), law, |_, _| Ok(()))
}

/// Why a copy of a law is refused after a change, unless it passes.
fn fault_after(rules: &str, law: &WrittenLaw, change: impl FnOnce(&mut WrittenLaw)) -> Option<LawFault> {
    let mut changed = law.clone();
    change(&mut changed);
    verdict(rules, &changed).err()
}

fn claim_of<'a>(rules: &Rules, law: &'a WrittenLaw) -> ClaimedBoard<'a> {
    ClaimedBoard::new(RingBoard::new(rules.cell_order()).unwrap(), law, rules.player_count()).unwrap()
}

/// The first ring below `end` on which a law differs from the plain engine's game.
fn first_wrong_ring(rules: &Rules, law: &WrittenLaw, end: i64) -> Option<i64> {
    let mut owners = vec![None; rules.cell_order().cells_inside(end as u64) as usize];
    let mut has_left = vec![false; rules.player_count()];
    for piece in PlainEngine::new(rules.mechanics()) {
        match owners.get_mut(piece.cell as usize) {
            Some(owner) => *owner = Some(piece.player - 1),
            None => has_left[piece.player - 1] = true,
        }
        if !has_left.contains(&false) {
            break;
        }
    }
    let claim = claim_of(rules, law);
    let is_wrong =
        |point| claim.cell(point).unwrap().owner() != owners[rules.cell_order().cell_at(point).unwrap() as usize];
    let mut rows = claim.board.rows(law.from_ring..end);
    rows.find(|row| (0..row.length).any(|position| is_wrong(row.point(position)))).map(|row| row.ring)
}

#[test]
fn the_boards_are_those_that_the_engine_plays_on() {
    for (name, board) in CellOrder::ALL.into_iter().filter_map(|name| Some((name, RingBoard::new(name)?))) {
        let places = board.rows(0..40).flat_map(|row| (0..row.length).map(move |position| (row, position)));
        for (cell, (row, position)) in (0..).zip(places) {
            assert_eq!(row.point(position), name.position(cell), "{name:?}");
            assert_eq!(board.locate(row.point(position)), Some((row.number, position)), "{name:?}");
        }
        for point in iproduct!(-9..9, -9..9).map(glam::I64Vec2::from) {
            assert_eq!(board.locate(point).is_some(), name.cell_at(point).is_some(), "{name:?}");
        }
    }
}

#[test]
fn the_counts_before_a_cell_and_its_images_are_those_of_lemma_4() {
    for text in GAMES {
        let rules: Rules = text.parse().unwrap();
        let law = written(&law_of(text));
        let claim = claim_of(&rules, &law);
        let mut pieces = law.pieces_inside.clone();
        for row in claim.board.rows(law.from_ring..law.from_ring + 3 * law.period) {
            for point in (0..row.length).map(|position| row.point(position)) {
                let cell = claim.cell(point).unwrap();
                let [first, second] = cell.segment.vectors;
                let image = claim.cell(point + 2 * first + 5 * second).unwrap();
                assert_eq!(image.owner(), cell.owner(), "{text}");
                for (player, &pieces) in pieces.iter().enumerate() {
                    let counts = ImageCounts::new(&claim, player, cell, [first, second]);
                    assert_eq!([counts.first, counts.at(2, 5)], [pieces, claim.pieces_before(player, image)], "{text}");
                }
                cell.owner().into_iter().for_each(|owner| pieces[owner] += 1);
            }
        }
    }
}

#[test]
fn a_margin_that_meets_the_inequalities_of_lemma_6_stays_positive_in_any_turn_order() {
    let mut rng = fastrand::Rng::with_seed(6);
    for turns in ["1,2", "2,1,2", "1,2,2,1", "1,1,2,2,2", "1,2,1,1,2,1"] {
        let game: Rules = format!("none none --turns {turns}").parse().unwrap();
        let rules = LeaperRules::new(game.mechanics()).unwrap();
        let mut accepted = 0;
        for _ in 0..4000 {
            // The players gain at nearly the same pace, so that the margin is often close to 0 for long.
            let pace = [(); 4].map(|()| rng.i64(0..9));
            let [early, late] = [0, 1].map(|player| {
                let [first, alpha, beta, growth] = pace.map(|pace| pace * rules.turns_of(player) / 2 + rng.i64(0..2));
                ImageCounts { player, first, gains: [alpha, beta], growth }
            });
            if always_precedes(&rules, &early, &late) {
                accepted += 1;
                let precedes = |(m, n)| {
                    game.turns().turn_after(0, early.at(m, n) as u64) < game.turns().turn_after(1, late.at(m, n) as u64)
                };
                assert!(iproduct!(0..30, 0..3).flat_map(|(m, n)| [(m, n), (n, m)]).all(precedes), "{turns}");
            }
        }
        assert!(accepted > 50, "{turns}: {accepted}");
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
        for (side, row) in iproduct!(0..law.sides.len(), 0..law.period as usize) {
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
        assert!(changes > 15, "{rules}");
    }
}

#[test]
fn any_change_of_a_move_or_a_count_is_refused() {
    for rules in GAMES {
        let law = written(&law_of(rules));
        let is_refused = |change: &dyn Fn(&mut WrittenLaw)| fault_after(rules, &law, change).is_some();
        for by in [-6, -2, -1, 1, 2, 6] {
            for (side, WrittenSide { moves, .. }) in law.sides.iter().enumerate() {
                assert!((0..moves.len()).all(|wall| is_refused(&|law| law.sides[side].moves[wall] += by)), "{rules}");
            }
            assert!((0..law.pieces_inside.len()).all(|player| is_refused(&|law| law.pieces_inside[player] += by)));
            // This leaves every margin as it was, so only the replay can tell.
            assert!(is_refused(&|law| law.pieces_inside.iter_mut().for_each(|pieces| *pieces += by)));
            assert!(is_refused(&|law| law.from_ring += by) && is_refused(&|law| law.period += by));
        }
    }
}

#[test]
fn a_law_of_the_wrong_shape_or_with_extreme_numbers_is_refused() {
    for rules in GAMES {
        let law = written(&law_of(rules));
        let fault = |change: &dyn Fn(&mut WrittenLaw)| fault_after(rules, &law, change).unwrap();
        for extreme in [i64::MIN, -1, i64::MAX] {
            assert!(fault(&|law| law.from_ring = extreme).contains("first ring must be"));
            assert!(fault(&|law| law.period = extreme).contains("period must be"));
            assert!(fault(&|law| law.pieces_inside[0] = extreme).contains("out of range"));
            assert!(fault(&|law| law.sides[0].moves.insert(0, extreme)).contains("do not rise"));
        }
        assert!(fault(&|law| law.pieces_inside.push(0)).contains("each player"));
        assert!(fault(&|law| law.sides.truncate(law.sides.len() - 1)).contains("as many sides"));
        assert!(fault(&|law| law.sides[0].rows.clear()).contains("a row for each ring"));
        assert!(fault(&|law| law.sides[0].rows[0] += " 0*0 0*0").contains("do not match the moves"));
        for segment in [" *1", " z*1", " 1*-1", " 1*4294967296"] {
            assert!(fault(&|law| law.sides[0].rows[0] += segment).contains("WORD*LENGTH"));
        }
    }
    let odd = WrittenLaw { period: 1, ..written(&law_of("none --board quadrant")) };
    assert!(verdict("none --board quadrant", &odd).unwrap_err().contains("must be even"));
    assert!(verdict("none --board hilbert", &odd).unwrap_err().contains("straight sides"));
}

/// Each formula gives every piece for several periods, until one of its margins changes its sign.
#[test]
fn a_formula_with_a_closing_margin_is_refused_on_every_board() {
    let cases = [
        ("camel zebra", 100, 3, 160),
        ("dromedary alfil --board hex", 120, 6, 215),
        ("ferz camel --board diamond", 150, 4, 221),
        ("zebra ferz zebra --board quadrant", 470, 12, 559),
        ("camel ferz --board antidiagonal --turns 1,1,2,2", 160, 4, 252),
    ];
    for (rules, ring, period, wrong_ring) in cases {
        let law = written(&false_law(rules, ring, period).unwrap());
        assert!(verdict(rules, &law).unwrap_err().contains("sure to"), "{rules}");
        assert_eq!(first_wrong_ring(&rules.parse().unwrap(), &law, wrong_ring + 1), Some(wrong_ring), "{rules}");
    }
}

#[test]
fn a_formula_that_is_fitted_to_early_rings_passes_only_if_the_game_keeps_to_it() {
    let mut rng = fastrand::Rng::with_seed(29);
    for board in CellOrder::ALL.into_iter().filter(|&board| board != CellOrder::Hilbert) {
        let mut passed = 0;
        for game in 0..60 {
            let rules = random::rules_on(&mut rng, board, 1 + game % 3, 2);
            let text = rules.to_string();
            let fit = |period| false_law(&text, 40, period);
            let Some(law) = [2, 6].into_iter().find_map(fit).map(|law| written(&law)) else { continue };
            if verdict(&text, &law).is_ok() {
                passed += 1;
                assert_eq!(first_wrong_ring(&rules, &law, 120), None, "{text}");
            }
        }
        assert!(passed >= 5, "{board:?}: {passed}");
    }
}
