//! Long runs: killed, interrupted, resumed, and held to a budget of memory.

use super::*;

const SAMPLE: &[u8] = include_bytes!("../samples/checkpoint-v1.knights");
/// The command that made the samples, with `--pieces 70000`.
const SAMPLE_GAME: &str = "knight @2,-1+ferz:avoid=all zebra:avoid=1";

impl Desk {
    /// Stops a command at random moments until it has finished, and returns how often it was resumed.
    /// Every other time it is killed outright, perhaps while it is saving.
    #[cfg(unix)]
    fn run_with_kills(&self, line: &str) -> usize {
        let mut rng = fastrand::Rng::with_seed(6);
        let finishes = |round: &i32| {
            let mut child = self.start(line);
            let mut pause = |longest: u64| std::thread::sleep(Duration::from_millis(rng.u64(..longest)));
            pause((40.0 * 1.15f64.powi(*round)) as u64);
            signal("INT", &child.0);
            if round % 2 == 1 {
                pause(20);
                child.0.kill().unwrap();
            }
            let status = child.0.wait().unwrap();
            assert!(!matches!(status.code(), Some(1 | 2 | 101)), "{status} in round {round}");
            status.success()
        };
        (0..).find(finishes).unwrap() as usize
    }
}

#[cfg(unix)]
#[test]
fn stats_killed_at_random_moments_equal_an_unbroken_run() {
    let desk = Desk::new();
    let game = "stats 4xknight --pieces 2e8";
    assert!(desk.run_with_kills(&format!("{game} --checkpoint run")) > 1);
    assert_eq!(desk.json(&format!("{game} --checkpoint run")), desk.json(game));
    assert_eq!(desk.files(), ["run"]);
}

#[cfg(unix)]
#[test]
fn soak_a_picture_in_bands_killed_at_random_moments_equals_one_from_the_whole_board() {
    let desk = Desk::new();
    let game = "knight zebra --pieces 8e7 --size 1300x1100 --cpu";
    assert!(desk.run_with_kills(&format!("render {game} --memory 14M --checkpoint run -o bands.png")) > 1);
    assert!(Picture::open(&desk.path("bands.png")) == desk.render(game));
    assert_eq!(desk.files(), ["bands.png", "out.png", "run"]);
}

#[test]
fn with_too_little_memory_even_for_the_front_only_the_rounding_differs() {
    let desk = Desk::new();
    let game = "knight zebra --pieces 2e7 --center 100,-50 --scale 0.05 --size 200x200";
    let squeezed = desk.render(&format!("{game} --memory 1M"));
    let whole = desk.render(game);
    assert_eq!(squeezed.size(), whole.size());
    assert!(squeezed.pixels.as_flattened().iter().zip(whole.pixels.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn a_run_saves_by_itself_and_a_larger_count_continues_it() {
    let desk = Desk::new();
    let mut child = desk.start("stats queen:avoid=all --pieces 1e9 --checkpoint run");
    desk.wait_for_change("run", None, &mut child.0);
    drop(child);
    assert_says(desk.run("stats queen:avoid=all --pieces 5 --checkpoint run").code(2), "already further on");

    desk.render("3xknight --pieces 1000 --checkpoint picture");
    assert_says(desk.run("stats 3xknight --pieces 50k --checkpoint picture").success(), "resuming at 1,000 pieces");
    assert!(desk.render("3xknight --pieces 90k --checkpoint picture") == desk.render("3xknight --pieces 90k"));
}

#[test]
fn any_command_can_go_on_from_any_checkpoint() {
    let desk = Desk::new();
    for view in ["", "--size 90x70 --scale 0.4", "--size 51x51 --scale 1 --center 100,0"] {
        let _ = std::fs::remove_file(desk.path("run"));
        desk.run("stats --pieces 999 --checkpoint run").success();
        let resumed = desk.run(&format!("render --pieces 70k {view} --checkpoint run -o resumed.png"));
        assert_says(resumed.success(), "resuming at 999 pieces");
        assert!(Picture::open(&desk.path("resumed.png")) == desk.render(&format!("--pieces 70k {view}")));
    }
    for goal in ["--cells 1e5", "--cells 1e5", "--cells 2e5", "--pieces 3e5"] {
        assert_eq!(desk.json(&format!("stats {goal} --checkpoint run")), desk.json(&format!("stats {goal}")));
    }
    assert_says(desk.run("render --pieces 3e5 --checkpoint run -o a.npy").success(), "lacks the cells in view");
}

#[test]
fn a_goal_in_cells_loses_neither_the_game_nor_its_board() {
    for game in ["knight zebra", "king:avoid=all none:avoid=none"] {
        let desk = Desk::new();
        desk.run(&format!("stats {game} --pieces 1e5 --structure --checkpoint run")).success();
        let mut last_start = 0;
        for goal in ["--cells 8e5", "--cells 16e5", "--pieces 2e6"] {
            let line = format!("stats {game} {goal} --json");
            let resumed = desk.run(&format!("{line} --checkpoint run")).success().stdout(desk.output(&line));
            let said = String::from_utf8_lossy(&resumed.get_output().stderr);
            let start = said.trim().strip_prefix("resuming at ").unwrap().replace(|c: char| !c.is_ascii_digit(), "");
            let start: u64 = start.parse().unwrap();
            assert!(start > last_start * 3 / 2, "{game} {goal}: {said}");
            last_start = start;
        }
        assert_says(
            desk.run(&format!("stats {game} --pieces 3e6 --checkpoint run")).success(),
            "resuming at 2,000,000",
        );
        assert!(desk.output("verify run").starts_with("all 3,000,000 pieces agree"));
    }
}

#[test]
fn a_board_that_is_played_for_a_picture_is_saved_beside_counts_that_are_further_on() {
    let desk = Desk::new();
    desk.run("stats 3xknight --pieces 1e5 --checkpoint run").success();
    let line = "render 3xknight --cells 1.2e5 --look weave --size 64 --checkpoint run -o a.png";
    assert_says(desk.run(line).success(), "starting again");
    let said = desk.run(line).success().get_output().stderr.clone();
    assert!(!String::from_utf8_lossy(&said).contains("again"));
}

/// A command of version 2 left its goal in the file when it stopped short of it, as the explorer left a count by law.
#[test]
fn a_goal_that_version_2_had_not_reached_is_no_count_by_law() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let game = knights::Game::open(samples.join("checkpoint-v2-close-up.knights"), knights::Control::new()).unwrap();
    assert!((1000..10_000).contains(&game.pieces()));
}

#[test]
fn a_checkpoint_that_cells_have_cut_off_opens_in_either_version() {
    let samples: [&[u8]; 2] = [
        include_bytes!("../samples/checkpoint-v2-cut.knights"),
        include_bytes!("../samples/checkpoint-v3-cut.knights"),
    ];
    for sample in samples {
        let desk = Desk::new();
        std::fs::write(desk.path("run"), sample).unwrap();
        assert!(desk.output("verify run").starts_with("the first "));
        assert_says(desk.run("stats knight zebra --cells 9000 --checkpoint run").code(2), "further on");
        for goal in ["--cells 2e4", "--pieces 3e4"] {
            let game = format!("knight zebra {goal}");
            assert!(desk.render(&format!("{game} --checkpoint run")) == desk.render(&game));
        }
        assert!(desk.output("verify run").starts_with("all 30,000 pieces"));
    }
}

#[test]
fn every_version_opens_whole() {
    let samples: [(&[u8], _); 4] = [
        (SAMPLE, "playing the checkpoint's 70,000 pieces again"),
        (include_bytes!("../samples/checkpoint-v2.knights"), "resuming at 70,000 pieces"),
        (include_bytes!("../samples/checkpoint-v3.knights"), "resuming at 70,000 pieces"),
        (include_bytes!("../samples/checkpoint-v4.knights"), "resuming at 70,000 pieces"),
    ];
    for (sample, start) in samples {
        let desk = Desk::new();
        std::fs::write(desk.path("run"), sample).unwrap();
        assert!(desk.output("verify run").starts_with("all 70,000 pieces agree"));
        let resumed = format!("render {SAMPLE_GAME} --pieces 200k --checkpoint run -o resumed.png");
        assert_says(desk.run(&resumed).success(), start);
        assert!(Picture::open(&desk.path("resumed.png")) == desk.render(&format!("{SAMPLE_GAME} --pieces 200k")));
        assert!(desk.output("verify run").starts_with("all 200,000 pieces agree"));
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_by_name_and_left_untouched() {
    let desk = Desk::new();
    let flipped = |at: usize| [&SAMPLE[..at], &[SAMPLE[at] ^ 4], &SAMPLE[at + 1..]].concat();
    let mut newer = flipped(12)[..SAMPLE.len() - 4].to_vec();
    let mut checksum = flate2::Crc::new();
    checksum.update(&newer);
    newer.extend(checksum.sum().to_le_bytes());
    let cases = [
        (SAMPLE.to_vec(), "2xknight", "from other rules"),
        (flipped(SAMPLE.len() / 2), SAMPLE_GAME, "damaged"),
        (flipped(12), SAMPLE_GAME, "damaged"),
        (SAMPLE[..SAMPLE.len() - 1].to_vec(), SAMPLE_GAME, "damaged"),
        (SAMPLE[..13].to_vec(), SAMPLE_GAME, "damaged"),
        (newer, SAMPLE_GAME, "version 5"),
        (b"my notes".to_vec(), SAMPLE_GAME, "not a checkpoint"),
        (Vec::new(), SAMPLE_GAME, "not a checkpoint"),
    ];
    for (bytes, rules, why) in cases {
        std::fs::write(desk.path("run"), &bytes).unwrap();
        let line = format!("stats {rules} --pieces 1M --checkpoint run");
        [why, "\"run\""].into_iter().for_each(|expected| assert_says(desk.run(&line).code(2).stdout(""), expected));
        assert_eq!((desk.read("run"), desk.files().len()), (Some(bytes), 1));
    }
}

#[test]
fn a_game_that_cannot_fit_says_why_and_goes_on_with_more_memory() {
    let desk = Desk::new();
    let game = "stats king:avoid=all none:avoid=none --pieces 2e7";
    assert_says(desk.run(&format!("{game} --memory 1M")).code(1), "the slowest and the fastest player");
    assert_says(desk.run(&format!("{game} --memory 1M --checkpoint run")).code(1), "--memory");
    assert_says(desk.run(&format!("{game} --checkpoint run")).success(), "resuming");
    assert_says(desk.run("render knight zebra --pieces 1e8 --memory 1M -o a.npy").code(1), "regular parts");
}
