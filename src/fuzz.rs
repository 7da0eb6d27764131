//! Every parser on seeded mutations of good input: none may panic, and what is accepted must be usable.

use std::io::Cursor;

use glam::{DVec2, UVec2};

use crate::formats::scene::Scene;
use crate::formats::{bfile, envelope, link};
use crate::game::bytes::Bytes;
use crate::game::cell::parse_cell;
use crate::game::count::{grouped, parse_count};
use crate::game::{Goal, Rules};
use crate::geometry::CellOrder;
use crate::measures::Structure;
use crate::picture::{Camera, cpu};
use crate::simulation::{Control, Need, Resumed};
use crate::survey::{Choices, GameFamily, Shard, SurveySettings};

/// Damages `good` in many ways, and calls `accepts` on each result. Some must be accepted, and some refused.
fn fuzz(good: &[u8], rounds: usize, accepts: impl Fn(&[u8]) -> bool) {
    const TOKENS: [&[u8]; 14] = [
        b"-",
        b"0",
        b"99999999999999999999",
        b"1e999",
        b"nan",
        b"%",
        b"\0",
        b"\xff\xfe",
        b"\n",
        b"[[",
        b"\"",
        b"x",
        "×İ…".as_bytes(),
        &[0xff; 8],
    ];
    let mut rng = fastrand::Rng::with_seed(good.len() as u64);
    let mut damaged = || {
        let mut bytes = good.to_vec();
        for _ in 0..rng.usize(1..4) {
            // Most of a format's structure is near its start.
            let within = if rng.bool() { bytes.len() } else { bytes.len().min(400) };
            let start = rng.usize(..=within);
            let source = rng.usize(..good.len());
            let end = bytes.len().min(start + rng.usize(..9));
            let replacement = match rng.u8(..4) {
                0 => rng.choice(TOKENS).unwrap().to_vec(),
                1 => good[source..good.len().min(source + rng.usize(..20))].to_vec(),
                2 => bytes[start..end].iter().map(|byte| byte ^ u8::from(rng.u8(..3) == 0) << rng.u8(..8)).collect(),
                _ => vec![rng.u8(..2) * 255; end - start],
            };
            bytes.splice(start..end, replacement);
        }
        bytes
    };
    assert!(accepts(good));
    let accepted = (0..rounds).filter(|_| accepts(&damaged())).count();
    assert!((1..rounds).contains(&accepted), "{accepted} of {rounds}");
}

fn fuzz_text(good: &str, rounds: usize, accepts: impl Fn(&str) -> bool) {
    fuzz(good.as_bytes(), rounds, |bytes| accepts(&String::from_utf8_lossy(bytes)));
}

fn check_scene(scene: Scene) {
    assert_eq!(Scene::from_bytes(scene.to_string().as_bytes()).as_ref(), Ok(&scene));
    assert_eq!(link::read(&link::fragment(&scene)), Ok(scene));
}

#[test]
fn laws() {
    fuzz(include_bytes!("../tests/samples/law-v1.json"), 2000, |bytes| {
        let Ok((rules, law)) = crate::formats::law::read(bytes) else { return false };
        crate::verify::check_law(rules.mechanics(), &law, |_, _| Ok(())).is_ok()
    });
}

#[test]
fn soak_players() {
    for good in [
        "2xKnight+@2,-1:avoid=1,3 queen+0,32:color=#d62828 none:color=teal",
        "(1, 2), WFR2; [3,−1], eland",
        "NN:spare=2 16,16 --board hex --turns 1,2,2",
    ] {
        fuzz_text(good, 2000, |text| {
            text.parse::<Rules>().map(|rules| assert_eq!(rules.to_string().parse(), Ok(rules))).is_ok()
        });
    }
}

#[test]
fn counts_cells_sizes_and_shards() {
    for good in ["1,000,000", "2.5e6", "1_000k", "2×10⁹", "3*2^{10}"] {
        fuzz_text(good, 5000, |text| {
            parse_count(text).map(|count| assert_eq!(parse_count(&grouped(count)), Ok(count))).is_ok()
        });
    }
    fuzz_text("(-120, 77)", 5000, |text| {
        parse_cell(text, CellOrder::Spiral).map(|cell| assert!(crate::position(cell).is_some())).is_ok()
    });
    fuzz_text("1.5 GiB", 5000, |text| text.parse::<Bytes>().map(|bytes| assert!(bytes.0 >= 1 << 20)).is_ok());
    fuzz_text("12/340", 5000, |text| {
        text.parse::<Shard>().map(|shard| assert_eq!(shard.games(shard.of).count(), 1)).is_ok()
    });
}

#[test]
fn scenes_links_and_pictures() {
    for good in [&include_bytes!("../tests/samples/scene-v1.toml")[..], include_bytes!("../tests/samples/scene-v1.png")]
    {
        fuzz(good, 2000, |bytes| Scene::read(Cursor::new(bytes)).map(check_scene).is_ok());
    }
    fuzz_text(include_str!("../tests/samples/link-v1.txt"), 2000, |text| link::read(text).map(check_scene).is_ok());
}

#[test]
fn b_files() {
    let files = [
        "# A392177\n1 0\n2 2\n3 5\n",
        "0, 2,\n5, 9",
        "%S A392177 0,2,\n%T A392177 5",
        "n;a\nOut[1]= {{1, 0.0}, {2, 2}}",
    ];
    for good in files {
        fuzz(good.as_bytes(), 5000, |bytes| {
            let terms = bfile::TermReader::new(bytes, None).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            terms.map(|terms| assert!(!terms.is_empty())).is_ok()
        });
    }
}

#[test]
fn files_of_games_and_of_results() {
    fuzz(b"# Mine\nknight zebra # a maze\n3xferz\n", 1000, |bytes| {
        let family = Choices::from_file(bytes, &Default::default()).map(GameFamily::whole);
        family.map(|family| family.member(family.games - 1)).is_ok()
    });
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/survey-v1");
    let settings = SurveySettings::read(&folder).unwrap().unwrap();
    fuzz(include_bytes!("../tests/samples/survey-v1/shard-2-of-2.jsonl"), 1000, |bytes| {
        let describe = |structure: Structure| drop(structure.describe(&["Red".into()]));
        settings
            .read_records(&folder, bytes, |record, _| {
                record.measurements.summary.structure.into_iter().for_each(describe);
                Ok(())
            })
            .is_ok()
    });
}

/// Damages the words inside a checkpoint and writes a new checksum, since the old one would catch nearly all damage.
#[test]
fn checkpoints() {
    let mut words = Vec::new();
    let sample = Cursor::new(include_bytes!("../tests/samples/checkpoint-v3.knights"));
    envelope::read(sample, u64::MAX, |from| from.source.read_to_end(&mut words)).unwrap();
    fuzz(&words, 400, |words| {
        let mut file = Vec::new();
        envelope::write(&mut file, |out| out.0.write_all(words)).unwrap();
        Resumed::read(Cursor::new(file), None, Control::new().memory(32 << 20)).map(use_checkpoint).is_ok()
    });
}

fn use_checkpoint(Resumed { scene, simulation: mut game, .. }: Resumed) {
    _ = game.reach(Goal::Pieces(game.played_pieces() + 1000), Need::Census);
    let board = &game.board();
    board.inspect(&scene.rules, 5000);
    Structure::of(board, board.census().settled(), || None);
    let camera =
        Camera { center: DVec2::ZERO, scale: 0.1, size: UVec2::splat(40), lattice: board.cell_order().lattice() };
    cpu::render_alone(board, camera, &scene.palette());
    game.write(&mut std::io::sink(), &scene).unwrap();
}
