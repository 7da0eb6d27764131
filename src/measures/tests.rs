//! The measures on boards whose structure is known by construction.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::DVec2;

use super::structure::{Class, Stability};
use super::territories::Territory;
use super::territories::TerritoryKind::{Irregular, Periodic, Striped};
use super::{Structure, Summary};
use crate::board::{Board, Builder};
use crate::engine::{Run, Sink};
use crate::game::{Rules, random};
use crate::geometry::{CellOrder, Lattice};

const RINGS: u64 = 700;
const OTHER_BOARDS: [CellOrder; 4] = [CellOrder::Hex, CellOrder::Diamond, CellOrder::Quadrant, CellOrder::Antidiagonal];

fn measure(owner: impl Fn(i64, i64) -> Option<usize>) -> Structure {
    measure_on(CellOrder::Spiral, RINGS, owner).unwrap()
}

/// Measures a board of three players and so many rings, with a given owner for each (x, y).
fn measure_on(cell_order: CellOrder, rings: u64, owner: impl Fn(i64, i64) -> Option<usize>) -> Option<Structure> {
    let rules: Rules = format!("3xnone --board {}", cell_order.name()).parse().unwrap();
    let mut builder = Builder::new(rules.mechanics());
    let cells = cell_order.cells_inside(rings + 1);
    for place in (0..cells).map(|cell| cell_order.place_of(cell)) {
        let (x, y) = place.position().into();
        owner(x, y).into_iter().for_each(|player| builder.take(Run::single(player, place)));
    }
    let found = Structure::of(builder.board(), cells, || None)?;
    assert_covers_the_circle(&found, cell_order.name());
    Some(found)
}

fn measure_game(rules: &Rules, pieces: u64) -> Option<Structure> {
    let board = Board::played(rules, pieces);
    Structure::of(&board, board.census().settled(), || None)
}

fn territory_lines(structure: &Structure, names: &[String]) -> Vec<String> {
    let rows = structure.describe(names).into_iter().skip_while(|(title, _)| *title != "territories");
    rows.map(|(_, text)| text).collect()
}

/// Each territory must begin where the one before ends and differ from it, in its values and in its text.
fn assert_covers_the_circle(structure: &Structure, game: &str) {
    let territories = &structure.territories;
    assert_eq!(territories.iter().map(|territory| territory.degrees).sum::<usize>(), structure.degrees, "{game}");
    let lines = territory_lines(structure, &["A", "B", "C", "D"].map(String::from));
    let contents = |index: usize| lines[index].split_once(": ").unwrap().1;
    for (index, territory) in territories.iter().enumerate() {
        let next = (index + 1) % territories.len();
        if next == 0 && structure.degrees == 90 {
            assert_eq!((territories[0].from_degree, territory.from_degree + territory.degrees), (0, 90), "{game}");
            break;
        }
        let Territory { from_degree, kind, ref texture, .. } = territories[next];
        assert_eq!((territory.from_degree + territory.degrees) % 360, from_degree, "{game}");
        let differs = (territory.kind, &territory.texture) != (kind, texture) && contents(index) != contents(next);
        assert!(differs || next == index, "{game}: {lines:?}");
    }
    let json = serde_json::to_string(structure).unwrap();
    let reread: Structure = serde_json::from_str(&json).unwrap();
    assert_eq!((reread.degrees, &reread.territories), (structure.degrees, territories), "{game}");
}

fn degrees(x: i64, y: i64) -> f64 {
    (y as f64).atan2(x as f64).to_degrees().rem_euclid(360.0)
}

fn noise(x: i64, y: i64) -> Option<usize> {
    let mut hasher = DefaultHasher::new();
    (x, y).hash(&mut hasher);
    (hasher.finish() as usize % 4).checked_sub(1)
}

/// One player on a slanted lattice of a cell in five, and another beside it.
fn lattice(x: i64, y: i64) -> Option<usize> {
    [Some(0), Some(2), None, None, None][(x - 2 * y).rem_euclid(5) as usize]
}

#[test]
fn solid_wedges_are_found_with_their_angles_and_owners() {
    let found = measure(|x, y| Some([70.0, 200.0, 330.0].iter().filter(|&&border| degrees(x, y) > border).count() % 3));
    assert_eq!((found.class, found.empty_share), (Class::SolidTerritories, 0.0));
    assert!(found.solid_share > 0.9 && found.solid_share == found.periodic_share && found.territories.len() == 3);
    for (territory, (from, to, owner)) in found.territories.iter().zip([(70, 200, 1), (200, 330, 2), (330, 430, 0)]) {
        let end = territory.from_degree + territory.degrees;
        assert!(territory.from_degree.abs_diff(from) <= 6 && end.abs_diff(to) <= 6, "{territory:?}");
        assert_eq!(territory.texture.as_ref().unwrap().pieces[owner], 1);
    }
}

/// The lattice is not its own mirror image, so this fails if tiles of columns are read as rows.
#[test]
fn a_lattice_has_its_periods_and_its_pieces_on_every_side() {
    let found = measure(lattice);
    assert_eq!((found.class, found.periodic_share, found.solid_share), (Class::PeriodicTextures, 1.0, 0.0));
    let ([period], [territory]) = (&found.periods[..], &found.territories[..]) else { panic!("{found:?}") };
    assert_eq!((period.periods, period.cells, period.share), ([[2, 1], [-1, 2]], 5, 1.0));
    assert_eq!((territory.degrees, &territory.texture.as_ref().unwrap().pieces[..]), (360, &[1, 0, 1][..]));
    assert!((found.empty_share - 0.6).abs() < 0.001);
}

#[test]
fn periods_are_found_up_to_half_a_window_and_need_two_directions() {
    let long = measure(|x, y| noise(x.rem_euclid(31), y.rem_euclid(29)));
    assert_eq!((long.periods[0].periods, long.periods[0].cells), ([[0, 29], [31, 0]], 31 * 29));
    let stripes = measure(|x, _| noise(x, 0));
    assert_eq!((stripes.class, stripes.periodic_share, stripes.striped_share), (Class::Mixed, 0.0, 1.0));
}

/// A speck in a window's corner is missed by many long shifts.
#[test]
fn specks_and_slanted_borders_give_a_solid_board_no_period_and_no_second_territory() {
    let found = measure(|x, y| {
        let is_speck = (x + 1).rem_euclid(192) < 2 && (y + 1).rem_euclid(128) < 2;
        (!is_speck).then_some(usize::from(x > y + 61))
    });
    let periods: Vec<_> = found.periods.iter().map(|period| period.periods).collect();
    assert_eq!(periods, [[[1, 0], [0, 1]]]);
    let motifs: Vec<_> = found.textures().map(|texture| texture.motif.as_str()).collect();
    assert_eq!(motifs, ["1", "2"]);
}

#[test]
fn a_texture_has_one_description_wherever_it_starts_and_no_other_shares_it() {
    let mut rng = fastrand::Rng::with_seed(3);
    let stripes = |order: [usize; 4], x: i64, y: i64| order[(x + 3 * y).rem_euclid(4) as usize].checked_sub(1);
    let [dx, dy] = [(); 2].map(|()| rng.i64(1..99));
    // The lower half is the upper one shifted, but for a wedge that has the same pieces in another order.
    let found = measure(|x, y| match () {
        () if y >= 0 => stripes([1, 2, 3, 0], x, y),
        () if x.abs() < -y => stripes([2, 1, 3, 0], x, y),
        () => stripes([1, 2, 3, 0], x + dx, y + dy),
    });
    let motifs: Vec<_> = found.textures().map(|texture| texture.motif.as_str()).collect();
    assert_eq!(motifs, ["0213", "0123"]);
    let lines = territory_lines(&found, &["A", "B", "C"].map(String::from));
    assert!(lines[1].ends_with("°: A and B and C, repeating in 4 cells (1 + 1 + 1 taken), variant 2"), "{lines:?}");
}

#[test]
fn the_territories_of_any_game_cover_the_circle_and_differ_from_their_neighbors() {
    let named = ["4xknight", "fourleaper knight", "knight wazir", "camel commuter", "giraffe stag", "antelope ferz"];
    let mut rng = fastrand::Rng::with_seed(8);
    let drawn = (0..60).map(|game| (random::rules(&mut rng, 2 + game % 3, 3), 60_000 << (game % 4)));
    let mut measured = 0;
    for (rules, pieces) in named.into_iter().map(|rules| (rules.parse().unwrap(), 1_000_000)).chain(drawn) {
        let Some(found) = measure_game(&rules, pieces) else { continue };
        measured += 1;
        assert_covers_the_circle(&found, &rules.to_string());
        for texture in found.textures() {
            assert!(!texture.is_solid() || texture.periods == [[1, 0], [0, 1]], "{rules}: {texture:?}");
        }
    }
    assert!(measured > 50, "{measured}");
}

#[test]
fn wide_stripes_and_noise_are_territories_and_a_thin_flaw_is_not() {
    let found = measure(|x, y| match degrees(x, y) as u32 {
        _ if y == 0 && x > 0 => noise(x, y),
        45..135 => noise(x, 0),
        225..315 => noise(x, y),
        _ => Some(0),
    });
    let expected = [(Striped, 45), (Periodic, 135), (Irregular, 225), (Periodic, 315)];
    assert_eq!(found.territories.len(), expected.len(), "{found:?}");
    for (territory, (kind, from_degree)) in found.territories.iter().zip(expected) {
        assert!(territory.kind == kind && territory.from_degree.abs_diff(from_degree) <= 6, "{territory:?}");
    }
}

#[test]
fn the_territories_of_an_old_survey_are_merged_and_share_their_borders() {
    let line = include_str!("../../tests/samples/survey-v1/shard-2-of-2.jsonl").lines().last().unwrap();
    let found = serde_json::from_str::<Summary>(line).unwrap().structure.unwrap();
    let expected =
        ["45° to 183°: solid Black", "183° to 225°: solid Red", "225° to 273°: solid Black", "273° to 45°: solid Red"];
    assert_eq!(territory_lines(&found, &Rules::default().player_names()), expected);
}

#[test]
fn the_wide_gaps_of_an_old_survey_are_named_as_a_new_survey_names_them() {
    let reread = |old: &Structure| serde_json::from_str::<Structure>(&serde_json::to_string(old).unwrap()).unwrap();
    let stripes = |_, y| noise(0, y);
    for (in_gap, kind) in [(stripes as fn(i64, i64) -> _, Striped), (noise, Irregular)] {
        let new = measure(|x, y| if y >= 0 { lattice(x, y) } else { in_gap(x, y) });
        assert!(new.territories.iter().any(|territory| territory.kind == kind));
        let mut old = new.clone();
        old.territories.retain(|territory| territory.texture.is_some());
        assert_eq!(reread(&old), new);

        old.striped_share = (1.0 - old.periodic_share) / 2.0;
        let lines = territory_lines(&reread(&old), &Rules::default().player_names());
        assert!(lines.iter().any(|line| line.ends_with("not recorded by this older survey")), "{lines:?}");
    }
}

#[test]
fn noise_is_chaotic_and_half_of_it_is_mixed() {
    let found = measure(noise);
    assert_eq!((found.class, found.periodic_share, found.textures().count()), (Class::Chaotic, 0.0, 0));
    assert_eq!(territory_lines(&found, &[]), ["0° to 360°: irregular"]);
    let found = measure(|x, y| if y >= 0 { lattice(x, y) } else { noise(x, y) });
    assert_eq!((found.class, found.periodic_share), (Class::Mixed, 0.5));
    assert_eq!((found.territories[0].from_degree, found.territories[0].degrees), (0, 180));
}

#[test]
fn the_last_change_is_where_the_center_ends() {
    for center in [noise, |_, _| Some(1)] {
        let found = measure(|x, y| if x.abs().max(y.abs()) < 384 { center(x, y) } else { lattice(x, y) });
        assert_eq!(
            (found.class, found.stability, found.last_change_ring),
            (Class::PeriodicTextures, Some(Stability::Regular), 384)
        );
    }
    let found = measure(|x, y| if y == 0 { noise(x, y) } else { lattice(x, y) });
    assert_eq!((found.stability, found.last_change_ring), (Some(Stability::Changing), found.rings));
}

#[test]
fn known_games_have_their_classes() {
    let class = |rules: &str, pieces| measure_game(&rules.parse().unwrap(), pieces).map(|found| found.class);
    assert_eq!([1_000_000, 10_000_000].map(|pieces| class("2xknight", pieces)), [Some(Class::SolidTerritories); 2]);
    assert_eq!(class("knight:avoid=all", 1_000_000), Some(Class::PeriodicTextures));
    assert_eq!(class("knight zebra", 10_000_000), Some(Class::Chaotic));
    assert_eq!(class("queen:avoid=all", 2000), Some(Class::Sparse));
    assert_eq!([0, 1000].map(|pieces| class("2xknight", pieces)), [None; 2]);
}

/// The angle of a cell as it is drawn.
fn drawn_degrees(cell_order: CellOrder, x: i64, y: i64) -> f64 {
    cell_order.lattice().drawn(DVec2::new(x as f64, y as f64)).to_angle().to_degrees().rem_euclid(360.0)
}

#[test]
fn wedges_are_found_at_their_drawn_angles_on_every_board() {
    for cell_order in OTHER_BOARDS {
        // The first and the last wedge are equal. They are one territory only where a ring is a whole circle.
        let (borders, starts, motifs): (_, &[usize], &[&str]) = match cell_order.is_bounded() {
            true => ([20.0, 42.0, 68.0], &[0, 20, 42, 68], &["1", "2", "3", "1"]),
            false => ([45.0, 160.0, 290.0], &[45, 160, 290], &["2", "3", "1"]),
        };
        let owner = |x, y| Some(borders.iter().filter(|&&border| drawn_degrees(cell_order, x, y) > border).count() % 3);
        let found = measure_on(cell_order, RINGS, owner).unwrap();
        assert_eq!((found.class, found.empty_share, found.rings), (Class::SolidTerritories, 0.0, RINGS as i64 + 1));
        assert!(found.textures().map(|texture| &texture.motif).eq(motifs), "{cell_order:?}: {found:?}");
        for (territory, start) in found.territories.iter().zip(starts) {
            assert!(territory.from_degree.abs_diff(*start) <= 3, "{cell_order:?}: {territory:?}");
        }
    }
}

/// A window that reached beyond the last ring or a wall would hold empty cells, and so would not be periodic.
#[test]
fn every_window_lies_on_the_settled_board_from_the_least_size_on() {
    for cell_order in OTHER_BOARDS {
        let least = if cell_order == CellOrder::Quadrant { 96 } else { 192 };
        assert_eq!(measure_on(cell_order, least - 2, lattice), None);
        assert_eq!(Structure::why_missing(cell_order, cell_order.cells_inside(least) - 1), "too small to tell");
        for rings in [least, least + 21, 2 * least + 1] {
            let found = measure_on(cell_order, rings - 1, lattice).unwrap();
            let degrees = if cell_order.is_bounded() { 90 } else { 360 };
            assert_eq!((found.periodic_share, found.degrees, found.territories.len()), (1.0, degrees, 1));
            assert_eq!(found.textures().next().unwrap().pieces, [1, 0, 1]);
            assert!((found.empty_share - 0.6).abs() < 0.01);
        }
    }
    assert_eq!(measure_on(CellOrder::Hilbert, 200, lattice), None);
}

/// On squares, (1, 2) is shorter than (-2, 2). On hexagons, it is √7 long and the other is 2 long.
#[test]
fn periods_on_hexagons_are_the_shortest_as_they_are_drawn() {
    let periods_on = |cell_order: CellOrder| {
        let found = measure_on(cell_order, 200, |x, y| ((x + y).rem_euclid(3) == 0 && y % 2 == 0).then_some(0));
        (cell_order.lattice(), found.unwrap().periods[0].periods)
    };
    assert_eq!(periods_on(CellOrder::Diamond), (Lattice::Square, [[1, 2], [-2, 2]]));
    assert_eq!(periods_on(CellOrder::Hex), (Lattice::Hex, [[-2, 2], [1, 2]]));
}

#[test]
fn the_walls_of_a_board_with_a_corner_are_not_neighbors() {
    for cell_order in [CellOrder::Quadrant, CellOrder::Antidiagonal] {
        let found = measure_on(cell_order, RINGS, |x, y| match degrees(x, y) as u32 {
            _ if y < 3 => noise(x, y),
            ..50 => lattice(x, y),
            _ => noise(x, y),
        });
        let found = found.unwrap();
        // The thin flaw along the x axis is a border of the lattice, and no part of the noise along the y axis.
        let [periodic, irregular] = &found.territories[..] else { panic!("{found:?}") };
        assert_eq!((found.class, periodic.kind, irregular.kind), (Class::Mixed, Periodic, Irregular));
        assert!(irregular.from_degree.abs_diff(50) <= 6, "{found:?}");
        assert!(territory_lines(&found, &[])[1].ends_with("° to 90°: irregular"));
    }
}

#[test]
fn the_last_change_is_found_on_every_board() {
    for cell_order in OTHER_BOARDS {
        let is_central = |x, y| cell_order.place_at((x, y).into()).unwrap().ring < 100;
        let found = measure_on(cell_order, 250, |x, y| if is_central(x, y) { Some(1) } else { lattice(x, y) }).unwrap();
        assert_eq!((found.stability, found.last_change_ring), (Some(Stability::Regular), 100), "{cell_order:?}");
        let found = measure_on(cell_order, 250, noise).unwrap();
        assert_eq!((found.class, found.stability), (Class::Chaotic, Some(Stability::Changing)), "{cell_order:?}");
    }
}

#[test]
fn the_territories_of_games_on_every_board_cover_their_rings() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut measured = 0;
    for (game, cell_order) in OTHER_BOARDS.into_iter().cycle().take(32).enumerate() {
        let rules = random::rules_on(&mut rng, cell_order, 2 + game % 3, 3);
        // A player with few turns may have settled too few rings.
        let Some(found) = measure_game(&rules, 200_000) else { continue };
        measured += 1;
        assert_covers_the_circle(&found, &rules.to_string());
    }
    assert!(measured >= 24, "{measured}");
}
