use std::io::ErrorKind;

use glam::I64Vec2;

use super::*;
use crate::engine::plain::PlainEngine;
use crate::engine::{BitPattern, Engine, Placements, Run, Shape, Sink};
use crate::game::{Mechanics, Rules, random};
use crate::geometry::{CellOrder, Place, Region, Row, Side, spiral};
use crate::words::{Reader, Writer};

impl Board {
    pub fn assert_same_pieces(&self, other: &Board) {
        assert_eq!(self.census.tallies(), other.census.tallies());
        let tiles = |board: &Board| board.tiles_in(Region::EVERYWHERE).count();
        assert_eq!(tiles(self), tiles(other));
        for tile in self.tiles_in(Region::EVERYWHERE) {
            assert!(**tile.pattern == **other.tile(tile.key).unwrap().pattern, "tile {} differs", tile.key);
        }
    }
}

fn game_of(players: usize) -> Mechanics {
    format!("{players}xnone").parse::<Rules>().unwrap().mechanics().clone()
}

fn built(rules: &str, pieces: u64, kept: Region) -> Builder {
    let rules: Rules = rules.parse().unwrap();
    let mut builder = Builder::within(rules.mechanics(), kept);
    Engine::new(rules.mechanics()).advance(pieces, &mut builder).unwrap();
    builder
}

fn saved(builder: &mut Builder) -> Vec<u8> {
    let mut bytes = Vec::new();
    builder.save(&mut Writer(&mut bytes)).unwrap();
    bytes
}

fn loaded(mut bytes: &[u8], mechanics: &Mechanics, memory: u64) -> Result<Builder, ErrorKind> {
    Builder::load(&mut Reader { source: &mut bytes, memory, version: 2 }, mechanics).map_err(|error| error.kind())
}

fn stored_pieces(board: &Board) -> u64 {
    let totals = board.tiles_in(Region::EVERYWHERE).flat_map(|tile| tile.pattern.totals.to_vec());
    totals.map(u64::from).sum()
}

#[test]
fn holds_exactly_the_plain_engines_pieces() {
    let sizes = [1, 2, 5, 32].map(|players| (CellOrder::Spiral, players));
    let boards = CellOrder::ALL.into_iter().flat_map(|cell_order| [(cell_order, 2), (cell_order, 5)]);
    for (seed, (cell_order, players)) in (1..).zip(sizes.into_iter().chain(boards)) {
        let rules = random::rules_on(&mut fastrand::Rng::with_seed(seed), cell_order, players, 4);
        let board = Board::played(&rules, 400_000);
        let mut reach = I64Vec2::ZERO;
        for piece in PlainEngine::new(rules.mechanics()).take(400_000) {
            let at = I64Vec2::new(piece.x, piece.y);
            assert_eq!(board.owner(at), Some(piece.player - 1), "{rules}");
            reach = reach.max(at.abs());
            if piece.turn < 200 || piece.turn % 997 == 0 {
                assert_eq!(board.turn(piece.cell), Some(piece.turn), "{rules}");
            }
        }
        let extent = board.census().extent();
        assert!(
            extent == cell_order.extent(reach)
                || cell_order == CellOrder::Hilbert && extent.holds(cell_order.extent(reach))
        );
        let everywhere = Region::around(-reach - 300, reach + 300).points();
        assert_eq!(everywhere.filter_map(|cell| board.owner(cell)).count(), 400_000);
    }
}

/// The boards are wide enough for whole pages, which solid territories fill a row of tiles at a time.
#[test]
fn a_packed_board_holds_exactly_the_engines_runs() {
    for rules in ["knight knight", "alfil dromedary"] {
        let rules = rules.parse().unwrap();
        let board = Board::played(&rules, 90_000_000);
        let mut checked = 0;
        let mut check = |run: Run| {
            let cells = Region::around(run.first().position(), run.last().position());
            let mut grid = CountGrid::around(cells, board.players());
            board.count(cells, &mut grid);
            assert_eq!(grid.counts[run.seat], run.pieces);
            for place in run.places().take(if run.start.ring % 97 == 0 { usize::MAX } else { 1 }) {
                assert_eq!(board.owner(place.position()), Some(run.seat));
            }
            checked += run.pieces;
        };
        Engine::new(rules.mechanics()).advance(90_000_000, &mut check).unwrap();
        assert_eq!((checked, stored_pieces(&board)), (90_000_000, 90_000_000));
    }
}

#[test]
fn each_position_stays_as_it_was_while_the_game_goes_on() {
    let rules: Rules = "king:avoid=all knight:avoid=none pawn".parse().unwrap();
    let mut engine = Engine::new(rules.mechanics());
    let mut builder = Builder::new(&game_of(3));
    let positions = [0, 1, 1, 1000, 7, 300_000, 0, 50_000].map(|pieces| {
        engine.advance(pieces, &mut builder).unwrap();
        builder.sweep();
        builder.board().clone()
    });
    positions.iter().for_each(|board| board.assert_same_pieces(&Board::played(&rules, board.census().pieces())));
    assert_eq!(positions[6].tiles_unlike(&positions[5], Region::EVERYWHERE).count(), 0);
    assert_eq!(positions[2].tiles_unlike(&positions[1], Region::EVERYWHERE).count(), 1);
}

#[test]
fn turns_are_counted_across_many_rings() {
    let rules = "3xknight".parse().unwrap();
    let board = Board::played(&rules, 5_000_000);
    for piece in Placements::new(&rules).take(5_000_000).step_by(4999) {
        assert_eq!(board.turn(piece.cell), Some(piece.turn));
    }
}

#[test]
fn on_any_board_a_builder_keeps_all_of_its_region_and_no_other_tile() {
    let on_the_axis = ("knight knight".into(), Region::around(I64Vec2::new(300, -20), I64Vec2::new(400, 20)));
    let off_the_axis = Region::around(I64Vec2::new(300, 500), I64Vec2::new(400, 530));
    let games = CellOrder::ALL.map(|cell_order| (format!("knight @1,3 --board {}", cell_order.name()), off_the_axis));
    for (rules, region) in games.into_iter().chain([on_the_axis]) {
        let [whole, part] = [Region::EVERYWHERE, region].map(|kept| built(&rules, 2_000_000, kept).board().clone());
        assert_eq!((part.tiles_in(Region::EVERYWHERE).count(), part.census().pieces()), (2, 2_000_000), "{rules}");
        assert!(part.owners(region.points()).eq(whole.owners(region.points())), "{rules}");
    }
}

/// A solid row would go to a whole page at once, if all of that page were kept.
#[test]
fn a_long_run_stops_where_the_kept_region_does() {
    let kept = Region::around(I64Vec2::new(0, -10_000), I64Vec2::new(4096 + 300, -10_000));
    let mut builder = Builder::within(&game_of(1), kept);
    let start = Place { ring: 10_000, side: Side::Bottom, along: -64 };
    builder.take(Run::new(0, start, Shape::Periodic { pattern: BitPattern::FULL, words: 150 }).unwrap());
    assert_eq!(stored_pieces(builder.board()), 4096 + 512);
}

/// Runs of many periods begin and end anywhere, in a budget so small that most are merged on the second thread.
#[test]
fn periodic_runs_leave_the_same_board_as_their_bits() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let mut periodic = Builder::new(&game_of(3));
    let mut by_bits = Builder::new(&game_of(3));
    assert!(periodic.shrink_to(1 << 20));
    for ring in 20_000..20_600 {
        for side in spiral::SIDES {
            let mut along = -19_000 + rng.i64(0..500);
            for (player, period) in [1, 6, 35].into_iter().enumerate() {
                let pattern =
                    BitPattern::repeating(rng.u64(..) | 1, if ring % 300 < 250 { period } else { rng.u32(1..=64) });
                let start = Place { ring, side, along };
                let bits: Vec<_> = pattern.words_from(along).take(rng.usize(180..190)).collect();
                periodic.take(Run::new(player, start, Shape::Periodic { pattern, words: bits.len() }).unwrap());
                by_bits.take(Run::new(player, start, Shape::Words(&bits)).unwrap());
                along += bits.len() as i64 * 64;
            }
        }
    }
    assert!(periodic.board.pages_mut().is_empty() && periodic.memory() > periodic.census().memory() + (1 << 16));
    periodic.board().assert_same_pieces(by_bits.board());
    assert_eq!(stored_pieces(by_bits.board()), by_bits.census().pieces());
}

/// A run that owns its words.
struct DrawnRun {
    seat: usize,
    start: Place,
    pattern: Option<BitPattern>,
    words: Vec<u64>,
}

impl DrawnRun {
    fn run(&self) -> Option<Run<'_>> {
        let periodic = |pattern| Shape::Periodic { pattern, words: self.words.len() };
        Run::new(self.seat, self.start, self.pattern.map_or(Shape::Words(&self.words), periodic))
    }
}

/// Two players' runs on each of three stretches of a row. The middle one is long, and its `style` is periodic, dense but
/// repeating, or chaotic. The others are chaotic and sparse.
fn drawn_runs(rng: &mut fastrand::Rng, row: Row, players: usize, style: usize) -> Vec<DrawnRun> {
    let alongs = row.along_range();
    let mut along = alongs.start + rng.i64(0..64);
    let middle_words = (alongs.end - along) as usize / 64 - 4;
    let mut runs = Vec::new();
    for (words, style) in [(rng.usize(1..=2), 3), (middle_words, style), (rng.usize(1..=2), 3)] {
        let period = [[1, 2, 3, 4, 12], [1, 2, 4, 16, 64]][style % 2][rng.usize(..5)];
        let pattern = BitPattern::repeating(rng.u64(..), period);
        let mut own: Vec<_> = pattern.words_from(along).take(words).collect();
        match style {
            1 if rng.u8(..200) == 0 => own[rng.usize(..words)] ^= 1 << rng.u32(..64),
            2 | 3 => own.fill_with(|| rng.u64(..)),
            _ => {}
        }
        let others = own.iter().map(|word| !word).collect();
        if style == 3 {
            own.iter_mut().for_each(|word| *word &= 1 << rng.u32(..64));
        }
        for (pattern, words) in [(pattern, own), (pattern.complement(), others)] {
            let pattern = (style == 0).then_some(pattern);
            runs.push(DrawnRun { seat: rng.usize(..players), start: row.place(along), pattern, words });
        }
        along += words as i64 * 64;
    }
    runs
}

/// The plain twin of merging is to look at each piece by itself. The rows cross three tiles, and are merged in parts.
#[test]
fn runs_of_any_shape_on_any_side_land_on_their_cells_and_no_others() {
    let rng = &mut fastrand::Rng::with_seed(28);
    for &side in CellOrder::ALL[..5].iter().flat_map(|cell_order| cell_order.sides()) {
        for style in 0..3 {
            let players = [1, 2, 3, 5, 32][rng.usize(..5)];
            let first_ring = if style == 0 { rng.i64(2300..2600) } else { rng.i64(1000..1300) };
            let rows = (first_ring..first_ring + 520).filter(|&ring| side.lies_on(ring)).map(|ring| Row { ring, side });
            let runs: Vec<_> = rows.flat_map(|row| drawn_runs(rng, row, players, style)).collect();
            let [a, b] = [(); 2].map(|()| runs[rng.usize(..runs.len())].start.ahead(rng.i64(0..500)));
            for kept in [Region::EVERYWHERE, Region::around(a.position(), b.position())] {
                let mut builder = Builder::with_census(Census::new(side.cell_order(), game_of(players).turns), kept);
                for part in runs.chunks(rng.usize(1000..4000)) {
                    part.iter().filter_map(DrawnRun::run).for_each(|run| builder.take(run));
                    builder.board();
                }
                let board = builder.board();
                let kept = kept.in_blocks_of(TILE_CELLS).in_cells(TILE_LEVEL);
                let mut pieces = 0;
                for run in runs.iter().filter_map(DrawnRun::run) {
                    let cells = run.places().map(Place::position).filter(|&cell| kept.contains(cell));
                    let mut owners = board.owners(cells).inspect(|_| pieces += 1);
                    assert!(owners.all(|owner| owner == Some(run.seat)), "{side:?}, style {style}");
                }
                assert_eq!(stored_pieces(board), pieces, "{side:?}, style {style}");
                let is_empty = |tile: Tile| tile.pattern.totals.iter().all(|&total| total == 0);
                assert!(!board.tiles_in(Region::EVERYWHERE).any(is_empty), "{side:?}, style {style}");
            }
        }
    }
}

#[test]
fn a_requested_board_is_that_of_its_moment_unless_it_is_withdrawn() {
    let rules: Rules = "knight zebra --board diamond".parse().unwrap();
    let mut engine = Engine::new(rules.mechanics());
    let mut builder = Builder::new(rules.mechanics());
    // In so small a budget, further merges begin before the board is taken.
    assert!(builder.shrink_to(1 << 20));
    for (before, after) in [(0, 10), (300_000, 0), (1, 1_000_000)] {
        engine.advance(before, &mut builder).unwrap();
        builder.request_board();
        let expected = Board::played(&rules, engine.pieces());
        engine.advance(after, &mut builder).unwrap();
        let requested = std::iter::repeat_with(|| builder.take_requested()).flatten().next().unwrap();
        requested.assert_same_pieces(&expected);
        assert!(builder.take_requested().is_none());
    }
    let present = builder.board().clone();
    present.assert_same_pieces(&Board::played(&rules, engine.pieces()));

    let withdrawals: [&dyn Fn(&mut Builder); 3] =
        [&|builder| _ = builder.board(), &|builder| builder.return_to(&present), &|builder| _ = builder.shrink_to(0)];
    for withdraw in withdrawals {
        builder.request_board();
        withdraw(&mut builder);
        builder.finish_merge_job();
        assert!(builder.take_requested().is_none());
    }
}

#[test]
fn only_the_rings_that_are_asked_for_are_kept() {
    let mut builder = Builder::new(&game_of(2));
    builder.keep_rings(100..=101);
    Engine::new(&game_of(2)).advance(100_000, &mut builder).unwrap();
    assert_eq!(stored_pieces(builder.board()), 8 * 100 + 8 * 101);
    builder.keep_nothing();
    assert_eq!(stored_pieces(builder.board()), 0);
    assert_eq!(builder.census().pieces(), 100_000);
}

#[test]
fn settled_tiles_are_taken_and_the_rest_stay() {
    // The four tiles at the center reach to -256, so ring 256 must be settled too.
    for (settled, taken_pieces) in [(513 * 513 - 1, 256 * 256), (513 * 513, 512 * 512)] {
        let mut builder = built("2xnone", 300_000, Region::EVERYWHERE);
        let before = builder.board().version();
        assert_eq!(stored_pieces(&builder.take_settled(settled)), taken_pieces);
        assert_eq!(stored_pieces(builder.board()), 300_000 - taken_pieces);
        assert!(builder.board().version() > before);
    }
}

#[test]
fn memory_counts_runs_until_they_are_merged_and_then_patterns() {
    let mut builder = Builder::new(&game_of(1));
    let when_empty = builder.memory();
    for ring in 256..512 {
        (0..4).for_each(|along| builder.take(Run::single(0, Place { ring, side: Side::Right, along })));
    }
    let per_run = (builder.memory() - when_empty) / 1024;
    assert!((size_of::<pattern::LineBits>() as u64..100).contains(&per_run), "{per_run}");

    builder.board();
    let table = builder.memory() - when_empty - builder.interner.bytes();
    assert!((1..1000).contains(&table) && builder.interner.bytes() < 5000, "{table}, {}", builder.interner.bytes());
}

#[test]
fn a_builder_shrinks_to_a_budget_only_if_its_board_fits() {
    let mut builder = built("knight zebra", 500_000, Region::EVERYWHERE);
    let unmerged = builder.memory();
    assert!(builder.shrink_to(unmerged) && builder.memory() == unmerged);
    assert!(builder.shrink_to(unmerged - 1));
    let least = builder.memory();
    assert!(least < unmerged && !builder.shrink_to(least - 1));
    builder.board().assert_same_pieces(&Board::played(&"knight zebra".parse().unwrap(), 500_000));
}

#[test]
fn a_stored_board_is_the_same_board() {
    for (rules, players) in [("none", 1), ("knight zebra", 2), ("@2,1+@-1,3 3xknight ferz:avoid=all", 5)] {
        let mut original = built(rules, 1_200_000, Region::around(I64Vec2::new(-900, -300), I64Vec2::new(200, 900)));
        let bytes = saved(&mut original);
        let mut copy = loaded(&bytes, &game_of(players), u64::MAX).unwrap();
        copy.board().assert_same_pieces(original.board());
        assert_eq!(copy.kept(), original.kept());
        assert_eq!(copy.census().extent(), original.census().extent());
        for ring in 0..700 {
            assert_eq!(copy.census().pieces_inside(0, ring), original.census().pieces_inside(0, ring));
        }
        assert!(saved(&mut copy) == bytes, "{rules}");
        assert_eq!(loaded(&bytes, &game_of(players), copy.interner.bytes()).err(), Some(ErrorKind::OutOfMemory));
    }
}

#[test]
fn a_stored_cell_that_belongs_to_no_player_is_refused() {
    let mut bytes = saved(&mut built("2xknight", 1, Region::EVERYWHERE));
    assert!(loaded(&bytes, &game_of(2), u64::MAX).is_ok());
    // The one pattern ends with its empty line, and the page's 255 empty tiles follow.
    let last_line = bytes.len() - 255 * 8 - 64;
    bytes[last_line] = 1;
    assert!(loaded(&bytes, &game_of(2), u64::MAX).is_ok());
    bytes[last_line + 32] = 1;
    assert_eq!(loaded(&bytes, &game_of(2), u64::MAX).err(), Some(ErrorKind::InvalidData));
}

/// `verify` goes along a board's own cells, and would never come to such pieces.
#[test]
fn stored_pieces_that_lie_off_a_bounded_board_are_refused() {
    for cell_order in CellOrder::ALL {
        let text = format!("knight knight --board {}", cell_order.name());
        let rules: Rules = text.parse().unwrap();
        for key in [[-1, 0], [0, -1], [-3, -3], [2, 0]].map(I64Vec2::from) {
            let mut builder = built(&text, 100, Region::EVERYWHERE);
            let page = builder.board().page(I64Vec2::ZERO).unwrap().clone();
            builder.board.pages_mut().insert(key, page);
            let bytes = saved(&mut builder);
            let refusal = loaded(&bytes, rules.mechanics(), u64::MAX).err();
            let is_off_the_board = cell_order.is_bounded() && key.min_element() < 0;
            assert_eq!(refusal, is_off_the_board.then_some(ErrorKind::InvalidData), "{rules}, page {key}");
        }
    }
}
