//! What is said of a game, with a proof and without one, against its played board.

use glam::I64Vec2;
use itertools::Itertools;

use super::layout::Wall;
use super::notation::pattern;
use super::tests::{law_of, played};
use super::{Notation, Observation, Part, Repetition, RingPolynomial, Statement};
use crate::engine::{Engine, Run, Sink};
use crate::game::{Goal, Rules};
use crate::geometry::CellOrder;
use crate::simulation::{Control, Simulation};

/// Games on each board, with lattices, slanted walls, one-way leaps, and turns.
const GAMES: [&str; 12] = [
    "ferz zebra",
    "knight:avoid=all",
    "@2,1+@-1,3 @0,1",
    "king king --turns 1,2,2",
    "knight:avoid=all --board hex",
    "king king --board hex",
    "knight knight --board diamond",
    "knight:avoid=all --board diamond",
    "king king --board quadrant",
    "3xknight --board quadrant",
    "knight knight --board antidiagonal",
    "king king --board antidiagonal",
];

fn holds(wall: &Wall, point: I64Vec2) -> bool {
    let (form, [least, most]) = wall.place();
    (least..=most).contains(&form.dot(point)) && wall.vector.dot(point) > 0
}

#[test]
fn between_the_stated_walls_the_played_board_has_the_stated_sectors() {
    for text in GAMES {
        let rules: Rules = text.parse().unwrap();
        let (law, order) = (law_of(text), rules.cell_order());
        let first_ring = law.formula().from_ring + 200;
        let rings = first_ring..first_ring + law.formula().period;
        let longest = law.sectors().map(|sector| sector.cells).max().unwrap().max(law.formula().period);
        let board = played(&rules, Goal::Cells(order.cells_inside((rings.end + 2 * longest) as u64)));
        let owner = |point: I64Vec2| board.owner(point);
        let cells = order.cells_inside(rings.start as u64)..order.cells_inside(rings.end as u64);
        for point in cells.map(|cell| order.position(cell)) {
            if let Some(wall) = law.walls().find(|wall| holds(wall, point)) {
                assert_eq!(owner(point), owner(point + wall.vector), "{text}: {point}");
                continue;
            }
            // Outside the walls, a cell repeats by the vectors of the two walls of some sector.
            let is_in_a_sector = law.sectors().any(|sector| {
                let repeats = sector.directions.iter().all(|&vector| owner(point) == owner(point + vector));
                repeats && owner(point).is_none_or(|player| sector.pieces[player] > 0)
            });
            assert!(is_in_a_sector, "{text}: {point}");
        }
        for player in 0..rules.player_count() {
            let share = law.sectors().map(|sector| sector.share * sector.pieces[player] / sector.cells);
            assert_eq!(share.sum::<num_rational::Ratio<i64>>(), law.densities()[player], "{text}");
        }
    }
}

#[test]
fn red_and_black_has_four_walls_and_its_counts_are_polynomials() {
    let (law, rules) = (law_of("knight knight"), Rules::default());
    let statement = Statement::new(&law, &rules, Notation::Plain);
    assert!(statement.theorem().contains("4 straight walls and 4 periodic sectors"));
    assert!(statement.count(0).starts_with("For even r ≥ 4,210, Black has 2r² − 57r + 4674 pieces inside ring r"));
    assert_eq!(statement.part(&law.parts()[0]), ["wall", "0°", "y = −231 to 247, repeating by (2, 0)"]);
    assert_eq!(statement.part(&law.parts()[7]), ["sector", "270° to 360°", "1/4 of the board: solid Black"]);
}

#[test]
fn one_pattern_all_over_a_board_is_one_sector_with_no_wall() {
    for board in ["spiral", "hex", "diamond", "quadrant", "antidiagonal"] {
        let law = law_of(&format!("none --board {board}"));
        assert!(matches!(law.parts(), [Part::Sector(sector)] if sector.share == 1.into()), "{board}");
    }
    let law = law_of("none");
    let part = Statement::new(&law, &"none".parse().unwrap(), Notation::Plain).part(&law.parts()[0]);
    assert_eq!(part, ["sector", "0° to 360°", "solid Black"]);
    // The cells of one color of a chessboard run through the corners unchanged.
    assert!(matches!(law_of("wazir:avoid=all").parts(), [Part::Sector(sector)] if sector.cells == 2));
}

#[test]
fn the_polynomials_are_the_played_counts_and_the_bounds_on_the_terms_are_reached() {
    for text in GAMES {
        let rules: Rules = text.parse().unwrap();
        let law = law_of(text);
        let formula = law.formula();
        let rings = formula.from_ring as u64..(formula.from_ring + 4 * formula.period) as u64;
        let board = played(&rules, Goal::Cells(rules.cell_order().cells_inside(rings.end)));
        for player in 0..rules.player_count() {
            let RingPolynomial { denominator, square, by_remainder } = formula.ring_polynomial(player);
            for ring in rings.clone() {
                let ([b, c], r) = (by_remainder[ring as usize % by_remainder.len()], i128::from(ring));
                let pieces = i128::from(board.census().pieces_inside(player, ring));
                assert_eq!(square * r * r + b * r + c, pieces * denominator, "{text}, ring {ring}");
            }

            let terms = formula.leading_terms(player);
            let factor_at = |n: u64| {
                let excess =
                    i128::from(law.nth_cell(player, n)) * terms.slope.denom() - i128::from(n) * terms.slope.numer();
                excess as f64 / *terms.slope.denom() as f64 / (n as f64).sqrt()
            };
            let first = 10u64.pow(16);
            let in_a_band = (2.0 * first as f64 * formula.in_band[player].step as f64).sqrt() as u64;
            let factors = (0..2000).map(|step| factor_at(first + in_a_band * step / 2000));
            let (least, most) = factors.minmax().into_option().unwrap();
            let [low, high] = terms.float_bounds();
            let near = 0.02 * (high - low) + 0.01;
            assert!(
                (low - 0.01..low + near).contains(&least) && (high - near..high + 0.01).contains(&most),
                "{text}: {least} to {most}, {low} to {high}"
            );
        }
    }
}

#[test]
fn observing_a_game_with_a_law_finds_its_sectors_and_the_vectors_of_its_walls() {
    for text in GAMES {
        let rules: Rules = text.parse().unwrap();
        let law = law_of(text);
        let observation = Observation::of(rules.mechanics(), 3000..3200, u64::MAX, |copy| {
            let mut engine = Engine::new(rules.mechanics());
            while engine.settled() < copy.end() {
                engine.advance(100_000, copy)?;
            }
            Ok::<_, crate::engine::OutOfCells>(())
        });
        let observation = observation.unwrap().unwrap();
        assert!(observation.failing_degrees().is_empty(), "{text}");
        for wall in law.walls() {
            let is_along = |vector: I64Vec2| vector.perp_dot(wall.vector) == 0 && vector.dot(wall.vector) > 0;
            let is_found = observation
                .parts
                .iter()
                .any(|part| matches!(part.repetition, Repetition::Vector(vector) if is_along(vector)));
            assert!(is_found, "{text}: {wall:?}");
        }
        for part in &observation.parts {
            let Repetition::Periodic { cells } = part.repetition else { continue };
            let pieces = part.densities.iter().map(|density| (density * cells as f64).round() as i64).collect_vec();
            assert!(law.sectors().any(|sector| sector.cells == cells && sector.pieces == pieces), "{text}");
        }
    }
}

#[test]
fn the_observed_densities_are_the_played_ones_though_the_players_are_far_apart() {
    let rules: Rules = "knight:avoid=2 zebra:avoid=1 king:avoid=3 --turns 1,2,3,3".parse().unwrap();
    let observation = observed_game(&rules, 2_000_000);
    let inside = |ring: i64| Goal::Cells(rules.cell_order().cells_inside(ring as u64));
    let [inner, outer] =
        [observation.rings.start, observation.rings.end].map(|ring| played(&rules, inside(ring)).census().tallies());
    let cells = (inside(observation.rings.end).count() - inside(observation.rings.start).count()) as f64;
    for player in 0..3 {
        let observed: f64 = observation.parts.iter().map(|part| observation.share(part) * part.densities[player]).sum();
        let counted = (outer[player].pieces - inner[player].pieces) as f64 / cells;
        assert!((observed - counted).abs() < 0.02, "{observed} for {counted}");
    }
}

/// Observes rings 1,000 to 1,199 of a board on which one player holds some points.
fn observed_points(board: &str, is_taken: impl Fn(I64Vec2) -> bool) -> Observation {
    let rules: Rules = format!("none --board {board}").parse().unwrap();
    let order = rules.cell_order();
    let observation = Observation::of(rules.mechanics(), 1000..1200, u64::MAX, |copy| {
        let places = (order.cells_inside(999)..copy.end()).map(|cell| order.place_of(cell));
        places.filter(|place| is_taken(place.position())).for_each(|place| copy.take(Run::single(0, place)));
        Ok::<_, ()>(())
    });
    observation.unwrap().unwrap()
}

fn observed_game(rules: &Rules, pieces: u64) -> Observation {
    Simulation::new(rules, Control::new()).observe(Goal::Pieces(pieces)).unwrap().unwrap()
}

#[test]
fn no_observed_sector_and_no_failure_all_around_is_given_as_one_angle() {
    // The cells along the x axis are empty, and so look like a sector of their own.
    let lines = observed_points("antidiagonal", |point| point.y % 64 == 32);
    assert_eq!(lines.parts[0].repetition, Repetition::Periodic { cells: 64 });
    // Only the seam interrupts this sector, and the wall there has no cells.
    let slipped = observed_points("spiral", |point| CellOrder::Spiral.place_at(point).unwrap().ring % 2 == 0);
    for observation in [lines, slipped] {
        for sector in observation.parts.iter().filter(|part| part.is_periodic()) {
            assert!(!observation.degrees(sector).iter().all_equal(), "{:?}", observation.degrees(sector));
        }
    }

    let chaos = observed_game(&"6xknight".parse().unwrap(), 50_000);
    assert!(chaos.parts.len() > 1 && chaos.summary().ends_with("fails at every angle."), "{}", chaos.summary());
    assert_eq!(chaos.failing_degrees(), [[0.0, 360.0]]);
}

#[test]
fn a_share_that_several_players_have_is_given_once() {
    let names = ["A", "B", "C", "D"].map(String::from);
    let cases = [
        ([1, 1, 1, 1], "1/12 each for A, B, C and D"),
        ([4, 2, 0, 4], "1/3 each for A and D, and 1/6 for B"),
        ([6, 0, 3, 2], "1/2 for A, 1/4 for C and 1/6 for D"),
    ];
    for (pieces, shares) in cases {
        assert_eq!(pattern(&names, 12, &pieces), format!("{shares}, repeating in 12 cells"));
    }
}

#[test]
fn latex_takes_a_formula_as_mathematics_and_a_users_text_as_text() {
    assert_eq!(Notation::Latex.math("-54√2 ≤ k√n + r²"), r"$-54\sqrt{2} \le k\sqrt{n} + r^2$");
    let quoted = Notation::Latex.quoted(r"@2,-1 }\%");
    assert_eq!(quoted, r"\texttt{@2,{-}1 \symbol{125}\symbol{92}\symbol{37}}");
}
