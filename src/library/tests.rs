use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::plain::PlainEngine;
use crate::*;

fn game_at(rules: &str, pieces: u64) -> Game {
    let mut game = Game::new(&rules.parse().unwrap());
    game.play(pieces).unwrap();
    game
}

fn position_of(game: &Game) -> (u64, Vec<Option<u64>>) {
    (game.pieces(), (1..=game.rules().player_count()).map(|player| game.last_cell(player)).collect())
}

fn sample(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

fn stopping_after(questions: u64) -> Control {
    let asked = AtomicU64::new(0);
    Control::new().stop_when(move || asked.fetch_add(1, Relaxed) >= questions)
}

#[test]
fn games_can_be_shared_between_threads() {
    fn is_shareable<T: Send + Sync>(_: T) {}
    let rules = Rules::default();
    is_shareable((Game::new(&rules), Placements::new(&rules), rules));
}

#[test]
fn windows_cells_and_placements_are_those_of_the_plain_engine_on_every_board() {
    for board in ["spiral", "hex", "diamond", "quadrant", "antidiagonal", "hilbert"] {
        let mut game = game_at(&format!("@2,1+@-1,3 king:avoid=all zebra:spare=1 --turns 1,2,3,1 --board {board}"), 0);
        let kind = game.rules().board();
        assert_eq!(kind.to_string(), board);
        for count in [900, 301, 2000] {
            game.play(count).unwrap();
            let pieces: Vec<_> = PlainEngine::new(game.rules().mechanics()).take(count as usize).collect();
            assert_eq!(game.placements(7..count).unwrap(), pieces[7..]);
            let last_of = |player| pieces.iter().rfind(|piece| piece.player == player).unwrap().cell;
            let settled = (1..=3).map(last_of).min().unwrap() + 1;

            let window = game.window(&ViewOptions::new().center(9, 4).size(41, 31), 255).unwrap();
            assert_eq!((window.top_left, window.width, window.height), ((-11, 19), 41, 31));
            for (index, &byte) in (0..).zip(&window.cells) {
                let number = kind.cell_at(-11 + index % 41, 19 - index / 41);
                let piece = pieces.iter().copied().find(|piece| Some(piece.cell) == number);
                let if_empty = if number.is_some_and(|cell| cell >= settled) { 255 } else { 0 };
                assert_eq!(byte, piece.map_or(if_empty, |piece| piece.player as u8), "{board}, cell {number:?}");
                if let Some(number) = number.filter(|_| index % 7 == 0) {
                    let cell = game.cell(number).unwrap();
                    assert_eq!((cell.piece, cell.is_settled), (piece, number < settled));
                }
            }
        }
    }
}

#[test]
fn a_board_too_large_for_the_memory_still_gives_windows_and_cells() {
    let mut whole = game_at("knight zebra", 30_000_000);
    let mut tight = game_at("knight zebra", 30_000_000);
    tight.set_control(Control::new().memory(3 << 20));
    for center in [(2800, 100), (0, 0), (-2850, -2850)] {
        let view = ViewOptions::new().center(center.0, center.1).size(200, 100);
        assert_eq!(tight.window(&view, 9), whole.window(&view, 9));
        let cell = cell_at(center.0, center.1).unwrap();
        assert_eq!(tight.cell(cell), whole.cell(cell));
    }
    let small = ViewOptions::new().size(99, 99);
    assert_eq!(tight.draw(&small).unwrap().pixels(), whole.draw(&small).unwrap().pixels());
    assert_eq!(tight.draw(&small.with("look", "weave")).err().unwrap().kind(), ErrorKind::Memory);
    assert_eq!(tight.window(&ViewOptions::new(), 0).unwrap_err().kind(), ErrorKind::Memory);
    assert_eq!(position_of(&tight), position_of(&whole));
}

#[test]
fn a_game_that_is_stopped_at_any_point_goes_on_rightly() {
    // The goal is far enough for a search to come first.
    for questions in [0, 1, 5, 40] {
        let mut game = game_at("knight zebra", 1000);
        game.set_control(stopping_after(questions));
        assert_eq!(game.play(1_000_000_000_000).unwrap_err().kind(), ErrorKind::Stopped);
        game.set_control(stopping_after(0));
        assert_eq!(game.window(&ViewOptions::new().size(9, 9), 0).unwrap_err().kind(), ErrorKind::Stopped);

        game.set_control(Control::new());
        game.play(game.pieces() + 777).unwrap();
        let mut fresh = game_at("knight zebra", game.pieces());
        assert_eq!(position_of(&game), position_of(&fresh));
        assert_eq!(game.cell(999), fresh.cell(999));
    }
}

#[test]
fn a_measure_a_check_and_a_film_stop_when_they_are_told_and_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_at("knight zebra", 200_000);
    let structure = game.structure().unwrap();
    // The board is at hand now, so each call is stopped in its own work.
    game.set_control(stopping_after(0));
    let film = ViewOptions::new().size(9, 9);
    let errors = [
        game.structure().unwrap_err(),
        game.densities(None).unwrap_err(),
        game.verify(None).unwrap_err(),
        game.verify(Some(9)).unwrap_err(),
        game.film(folder.path().join("a.gif"), &film).unwrap_err(),
        game.film(folder.path().join("%d.png"), &film).unwrap_err(),
        verify(sample("law-v1.json"), None, &stopping_after(0)).unwrap_err(),
        verify(sample("checkpoint-v1.knights"), None, &stopping_after(0)).unwrap_err(),
        verify(sample("checkpoint-v1.knights"), Some(9), &stopping_after(0)).unwrap_err(),
        read_survey(&[sample("survey-v1")], &stopping_after(0)).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Stopped; 10]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    game.set_control(Control::new());
    assert!(structure.is_some() && game.structure().unwrap() == structure);
}

#[test]
fn a_check_tells_a_fault_from_a_lack_of_memory() {
    let found = verify(sample("checkpoint-v1-misplayed.knights"), None, &Control::new()).unwrap();
    let wrong = WrongCell { number: 17_997, position: (-67, 26), player: 3, turn: 11_382 };
    assert_eq!((found.is_right(), found.wrong_cell()), (false, Some(wrong)));
    assert_eq!(verify(sample("law-v1.json"), None, &Control::new().memory(1)).unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn a_theorem_s_walls_and_sectors_are_those_on_the_board() {
    let mut game = game_at("2xknight --board diamond", 400_000);
    let Verdict::Proved(theorem) = prove(game.rules(), None, &Control::new()).unwrap() else { panic!() };
    let sectors = theorem.sectors();
    let held: Vec<_> =
        sectors.iter().map(|sector| (sector.degrees, sector.share, sector.cells, &sector.pieces[..])).collect();
    let [black, red] = [&[1, 0][..], &[0, 1]];
    let expected = [((45.0, 135.0), black), ((135.0, 225.0), red), ((225.0, 315.0), red), ((315.0, 45.0), black)];
    assert_eq!(held, expected.map(|(degrees, pieces)| (degrees, (1, 4), 1, pieces)));

    // The first wall parts two solid sectors of Black's, so the cells just beside it are Black's and some in it are not.
    let wall = &theorem.walls()[0];
    assert_eq!((wall.degrees, wall.form), (45.0, (-1, 1)));
    let mut piece_at = |x: i64, y: i64| game.cell(BoardKind::Diamond.cell_at(x, y).unwrap()).unwrap().piece;
    let mut is_black = |value: i64| (150..170).all(|x| piece_at(x, x + value).is_some_and(|piece| piece.player == 1));
    let [least, most] = [*wall.values.start(), *wall.values.end()];
    assert_eq!([least - 1, least, most, most + 1].map(&mut is_black), [true, false, false, true]);

    let other_game = Sequence::oeis("A392177").unwrap();
    assert_eq!(theorem.formula_for(&other_game, "pari", &Control::new()).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn measuring_a_game_gives_it_no_law_to_use() {
    let mut game = game_at("king king", 1_000_000);
    assert_eq!(game.structure().unwrap().unwrap().stability, Some(Stability::Proved));
    assert!(!game.has_law());
}

#[test]
fn a_search_for_empty_cells_that_would_never_end_can_be_stopped() {
    let solid = Sequence::empty_cells(&"none none --board hex".parse().unwrap(), Some(1 << 50));
    assert_eq!(solid.terms(1, 1, &stopping_after(20)).unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn with_a_law_a_game_goes_anywhere_and_back() {
    let mut game = game_at("knight knight", 100_000_000_000_000_000);
    let far = position_of(&game);
    assert_eq!(game.play(1_000_000_000_000_000_000).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(position_of(&game), far);
    let last = game.placements(game.pieces() - 1..game.pieces()).unwrap()[0];
    assert_eq!(game.cell(last.cell).unwrap().piece, Some(last));

    let view = ViewOptions::new().center(4470, 0).size(64, 64);
    for pieces in [79_000_000, 1000] {
        game.play(pieces).unwrap();
        game.advance(5).unwrap();
        let mut played = game_at("knight knight", pieces + 5);
        assert!(game.has_law() && !played.has_law());
        assert_eq!(position_of(&game), position_of(&played));
        assert_eq!(game.window(&view, 9), played.window(&view, 9));
    }
}

#[test]
fn a_saved_game_opens_where_it_stood_and_no_save_loses_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.knights");
    let mut game = game_at("knight knight", 0);
    // So little memory leaves the board out of the second and third.
    for (pieces, memory) in [(5000, 1 << 30), (2_000_000, 4 << 20), (3_000_000, 4 << 20), (1 << 55, 1 << 30)] {
        game.set_control(Control::new().memory(memory));
        game.play(pieces).unwrap();
        game.save(&path).unwrap();
        let mut opened = Game::open(&path, Control::new()).unwrap();
        assert_eq!(position_of(&opened), position_of(&game));
        opened.advance(100).unwrap();
        assert_eq!(position_of(&opened), position_of(&game_at("knight knight", pieces + 100)));
    }
    for (rules, pieces) in [("knight knight", 10), ("knight zebra", 10)] {
        assert!(game_at(rules, pieces).save(&path).is_err(), "{rules}");
        assert_eq!(Game::open(&path, Control::new()).unwrap().pieces(), 1 << 55);
    }
}

#[test]
fn every_released_checkpoint_opens_as_the_true_game() {
    for name in ["v1", "v1-misplayed", "v2", "v2-hex", "v2-hilbert", "v2-misplayed", "v2-cut", "v3", "v3-cut"] {
        let mut opened = Game::open(sample(&format!("checkpoint-{name}.knights")), Control::new()).unwrap();
        let mut fresh = game_at(&opened.rules().to_string(), opened.pieces());
        assert!(opened.pieces() > 0);
        assert_eq!(opened.window(&ViewOptions::new(), 99), fresh.window(&ViewOptions::new(), 99), "{name}");
    }
}
