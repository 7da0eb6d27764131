//! The measures on boards whose structure is known by construction.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Structure;
use super::outlook::Outlook;
use super::structure::Class;
use crate::board::{Board, Builder};
use crate::engine::{Run, Sink};
use crate::game::Rules;
use crate::geometry::spiral::{cells_through, place_of};

const RINGS: u64 = 700;

/// A board of three players with a given owner for each (x, y).
fn measure(owner: impl Fn(i64, i64) -> Option<usize>) -> Structure {
    let mut builder = Builder::new("3xnone".parse::<Rules>().unwrap().mechanics());
    for place in (0..cells_through(RINGS)).map(place_of) {
        let (x, y) = place.position();
        owner(x, y).into_iter().for_each(|player| builder.take(Run::single(player, place)));
    }
    Structure::of(builder.board(), cells_through(RINGS), || None).unwrap()
}

fn noise(x: i64, y: i64) -> Option<usize> {
    let mut hasher = DefaultHasher::new();
    (x, y).hash(&mut hasher);
    (hasher.finish() as usize % 4).checked_sub(1)
}

/// One player on a slanted lattice of a cell in five, and another beside it.
fn weave(x: i64, y: i64) -> Option<usize> {
    [Some(0), Some(2), None, None, None][(x - 2 * y).rem_euclid(5) as usize]
}

#[test]
fn solid_wedges_are_found_with_their_angles_and_owners() {
    let degrees = |x: i64, y: i64| (y as f64).atan2(x as f64).to_degrees().rem_euclid(360.0);
    let found = measure(|x, y| Some([70.0, 200.0, 330.0].iter().filter(|&&border| degrees(x, y) > border).count() % 3));
    assert_eq!((found.class, found.empty_share), (Class::SolidTerritories, 0.0));
    assert!(found.solid_share > 0.9 && found.solid_share == found.periodic_share && found.territories.len() == 3);
    for (territory, (from, to, owner)) in found.territories.iter().zip([(70, 200, 1), (200, 330, 2), (330, 430, 0)]) {
        let end = territory.from_degree + territory.degrees;
        assert!(territory.from_degree.abs_diff(from) <= 6 && end.abs_diff(to) <= 6, "{territory:?}");
        assert_eq!(territory.texture.pieces[owner], 1);
    }
}

/// The lattice is not its own mirror image, so this fails if tiles of columns are read as rows.
#[test]
fn a_weave_has_its_periods_and_its_pieces_on_every_side() {
    let found = measure(weave);
    assert_eq!((found.class, found.periodic_share, found.solid_share), (Class::PeriodicTextures, 1.0, 0.0));
    let ([period], [territory]) = (&found.periods[..], &found.territories[..]) else { panic!("{found:?}") };
    assert_eq!((period.periods, period.cells, period.share), ([[2, 1], [-1, 2]], 5, 1.0));
    assert_eq!((territory.degrees, &territory.texture.pieces[..]), (360, &[1, 0, 1][..]));
    assert!((found.empty_share - 0.6).abs() < 0.001);
}

#[test]
fn periods_are_found_up_to_half_a_window_and_need_two_directions() {
    let long = measure(|x, y| noise(x.rem_euclid(31), y.rem_euclid(29)));
    assert_eq!((long.periods[0].periods, long.periods[0].cells), ([[0, 29], [31, 0]], 31 * 29));
    let stripes = measure(|x, _| noise(x, 0));
    assert_eq!((stripes.class, stripes.periodic_share, stripes.striped_share), (Class::Mixed, 0.0, 1.0));
}

/// A speck in a window's corner is missed by many a long shift.
#[test]
fn specks_and_slanted_borders_give_a_solid_board_no_period_and_no_second_territory() {
    let found = measure(|x, y| {
        let is_speck = (x + 1).rem_euclid(192) < 2 && (y + 1).rem_euclid(128) < 2;
        (!is_speck).then_some(usize::from(x > y + 61))
    });
    let periods: Vec<_> = found.periods.iter().map(|period| period.periods).collect();
    assert_eq!(periods, [[[1, 0], [0, 1]]]);
    let motifs: Vec<_> = found.territories.iter().map(|territory| territory.texture.motif.as_str()).collect();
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
    let motifs: Vec<_> = found.territories.iter().map(|territory| territory.texture.motif.as_str()).collect();
    assert_eq!(motifs, ["0213", "0123"]);
}

#[test]
fn in_no_short_pair_does_a_territory_only_continue_the_one_before() {
    for rules in ["fourleaper knight", "knight wazir", "camel commuter", "giraffe stag", "antelope ferz"] {
        let board = Board::played(&rules.parse().unwrap(), 1_000_000);
        let found = Structure::of(&board, board.census().settled(), || None).unwrap();
        for texture in found.territories.iter().map(|territory| &territory.texture) {
            assert!(!texture.is_solid() || texture.periods == [[1, 0], [0, 1]], "{rules}: {texture:?}");
        }
        for [before, after] in found.territories.array_windows() {
            let gap = (after.from_degree + 720 - before.from_degree - before.degrees) % 360;
            assert!(before.texture != after.texture || gap >= 3, "{rules}: {before:?} and {after:?}");
        }
    }
}

#[test]
fn noise_is_chaotic_and_half_of_it_is_mixed() {
    let found = measure(noise);
    assert_eq!((found.class, found.periodic_share, found.territories.len()), (Class::Chaotic, 0.0, 0));
    let found = measure(|x, y| if y >= 0 { weave(x, y) } else { noise(x, y) });
    assert_eq!((found.class, found.periodic_share), (Class::Mixed, 0.5));
    assert_eq!((found.territories[0].from_degree, found.territories[0].degrees), (0, 180));
}

#[test]
fn the_last_change_is_where_the_centre_ends() {
    for centre in [noise, |_, _| Some(1)] {
        let found = measure(|x, y| if x.abs().max(y.abs()) < 384 { centre(x, y) } else { weave(x, y) });
        assert_eq!(
            (found.class, found.outlook, found.last_change_ring),
            (Class::PeriodicTextures, Some(Outlook::Regular), 384)
        );
    }
    let found = measure(|x, y| if y == 0 { noise(x, y) } else { weave(x, y) });
    assert_eq!((found.outlook, found.last_change_ring), (Some(Outlook::Changing), found.rings));
}

#[test]
fn known_games_have_their_classes() {
    let class = |rules: &str, pieces| {
        let board = Board::played(&rules.parse().unwrap(), pieces);
        Structure::of(&board, board.census().settled(), || None).map(|found| found.class)
    };
    assert_eq!([1_000_000, 10_000_000].map(|pieces| class("2xknight", pieces)), [Some(Class::SolidTerritories); 2]);
    assert_eq!(class("knight:avoid=all", 1_000_000), Some(Class::PeriodicTextures));
    assert_eq!(class("knight zebra", 10_000_000), Some(Class::Chaotic));
    assert_eq!(class("queen:avoid=all", 2000), Some(Class::Sparse));
    assert_eq!([0, 1000].map(|pieces| class("2xknight", pieces)), [None; 2]);
}
