use super::*;
use crate::engine::plain::PlainEngine;
use crate::game::random;

impl Board {
    pub fn assert_same_pieces(&self, other: &Board) {
        assert_eq!(self.census.tallies(), other.census.tallies());
        assert_eq!(self.tiles.len(), other.tiles.len());
        for tile in &self.tiles {
            assert!(tile.words() == other.tiles[other.index[&tile.key]].words(), "tile {} differs", tile.key);
        }
    }
}

#[test]
fn holds_exactly_the_plain_engines_pieces() {
    for (seed, players) in [(1, 1), (2, 2), (3, 5), (4, 32)] {
        let rules = random::rules(&mut fastrand::Rng::with_seed(seed), players, 4);
        let board = Board::played(&rules, 400_000);
        let mut reach = I64Vec2::ZERO;
        for piece in PlainEngine::new(&rules).take(400_000) {
            assert_eq!(board.owner(piece.x, piece.y), Some(piece.player - 1), "{rules}");
            reach = reach.max(I64Vec2::new(piece.x, piece.y).abs());
            if piece.turn < 200 || piece.turn % 997 == 0 {
                assert_eq!(board.turn(piece.cell), Some(piece.turn), "{rules}");
            }
        }
        assert_eq!(board.census().extent(), Region::around(-reach, reach));
        let everywhere = Region::around(-reach - 300, reach + 300).points();
        assert_eq!(everywhere.filter_map(|cell| board.owner(cell.x, cell.y)).count(), 400_000);
    }
}

#[test]
fn a_copy_that_applies_every_update_is_the_same_board() {
    let rules: Rules = "king:avoid=all knight:avoid=none pawn".parse().unwrap();
    let (mut engine, mut board, mut copy) = (Engine::new(&rules), Board::new(3), Board::new(3));
    for pieces in [0, 1, 1, 1000, 7, 300_000, 0, 50_000] {
        engine.advance(pieces, &mut board).unwrap();
        copy.apply(board.take_update());
        copy.assert_same_pieces(&Board::played(&rules, engine.pieces()));
    }
    assert_eq!(board.take_update().tiles.len(), 0);
    for piece in PlainEngine::new(&rules).take(351_009).step_by(1009) {
        assert_eq!(copy.turn(piece.cell), Some(piece.turn));
    }
}

#[test]
fn a_bounded_board_keeps_only_its_region() {
    let (rules, region) = (Rules::default(), Region::around(I64Vec2::new(300, -20), I64Vec2::new(400, 20)));
    let (mut part, whole) = (Board::within(2, region), Board::played(&rules, 2_000_000));
    Engine::new(&rules).advance(2_000_000, &mut part).unwrap();
    assert_eq!((part.tiles().len(), part.census().pieces()), (2, 2_000_000));
    assert!(region.points().all(|cell| part.owner(cell.x, cell.y) == whole.owner(cell.x, cell.y)));
}
