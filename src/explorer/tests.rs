mod edits;
mod intro;
mod replays;

use glam::DVec2;

use super::*;
use crate::board::Board;
use crate::formats::scene::Scene;
use crate::game::{Color, Goal, Rules};
use crate::simulation::LawStatus;
use crate::stream::Stream;

impl Explorer {
    /// An explorer with no limit on memory, whose simulation runs only inside `tick`.
    fn inline(scene: Scene) -> Explorer {
        Explorer::new(scene, Stream::inline(), u64::MAX)
    }

    /// An inline explorer that has come to rest on a scene.
    fn settled(scene: Scene) -> Explorer {
        let mut explorer = Explorer::inline(scene);
        explorer.settle();
        explorer
    }

    /// An inline explorer that has come to rest at this many pieces.
    pub fn paused(rules: &str, pieces: u64) -> Explorer {
        Explorer::settled(scene(rules, Goal::Pieces(pieces)))
    }

    /// An explorer that uses laws, and has come to rest at this many pieces after its search for one.
    pub fn with_law(rules: &str, pieces: u64) -> Explorer {
        let stream = Stream::inline().using_laws(true);
        let mut explorer = Explorer::new(scene(rules, Goal::Pieces(pieces)), stream, u64::MAX);
        while matches!(explorer.law_status(), LawStatus::Looking) {
            explorer.frames(1);
        }
        explorer.settle();
        explorer
    }

    /// Applies a command, and ticks until nothing moves any more.
    pub(super) fn finish(&mut self, command: impl Into<Command>) -> &Explorer {
        self.apply(command.into());
        self.settle();
        self
    }

    /// The command that opens a checkpoint of the present game.
    pub fn reopening(&mut self) -> Command {
        let (sender, saved) = std::sync::mpsc::channel();
        self.visit_game(move |scene, game| {
            let mut bytes = Vec::new();
            game.write(&mut bytes, &scene).unwrap();
            sender.send(bytes).unwrap();
        });
        self.settle();
        Command::from_file(std::io::Cursor::new(saved.recv().unwrap()), u64::MAX).unwrap()
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.tick(self.now + 1.0 / 60.0));
    }

    /// Ticks until nothing moves any more.
    pub fn settle(&mut self) {
        let at_rest = (0..1_000_000).any(|_| {
            // The clock stands still during a replay, so that a busy machine does not shorten it.
            self.tick(self.now + if self.running_replay().is_some() { 0.0 } else { 1.0 / 60.0 });
            std::thread::yield_now();
            !self.is_active()
        });
        assert!(at_rest);
    }

    pub fn assert_shows(&self, rules: &str, pieces: u64) {
        let rules: Rules = rules.parse().unwrap();
        assert_eq!(self.shown().rules.mechanics(), rules.mechanics(), "{} is on show", self.shown().rules);
        self.shown().board.assert_same_pieces(&Board::played(&rules, pieces));
    }
}

pub fn scene(rules: &str, goal: Goal) -> Scene {
    Scene { goal: Some(goal), ..rules.parse::<Rules>().unwrap().into() }
}

fn edit(rules: &str) -> Command {
    Command::Edit(rules.parse().unwrap())
}

#[test]
fn the_intro_starts_slowly_follows_the_board_and_pauses_at_a_hundred_million() {
    let mut explorer = Explorer::inline(Rules::default().into());
    explorer.frames(60);
    assert!(explorer.shown().pieces() == 1 && explorer.camera().scale > 50.0);
    assert_eq!(explorer.caption().unwrap(), "The cells are numbered along a spiral.\nBlack takes cell 0.");
    explorer.frames(6 * 60);
    assert!(explorer.caption().unwrap().ends_with("no enemy attacks.\nCell 4 is under attack, so Black takes cell 5."));
    explorer.frames(7 * 60);
    assert!((10_000..100_000).contains(&explorer.playback.goal().count()));
    explorer.frames(6 * 60);
    assert!(explorer.playback.goal().count() > 9_500_000 && explorer.caption().is_none());
    explorer.settle();
    assert_eq!(explorer.shown().pieces(), 100_000_000);
    assert_eq!(explorer.notice(), Some(&Notice::Milestone { pieces: 100_000_000, next: 1_000_000_000 }));
    let extent = explorer.shown().board.census().extent();
    assert_eq!(explorer.camera().cells().intersection(extent), extent);

    explorer.apply(Command::Run(true));
    explorer.frames(5);
    assert!(explorer.shown().pieces() > 100_000_000 && explorer.notice().is_none());
}

#[test]
fn the_camera_stops_following_when_the_user_takes_over() {
    let mut explorer = Explorer::paused("knight knight", 1000);
    explorer.apply(Navigation::Pan(DVec2::new(30.0, 0.0)).into());
    let camera = explorer.camera();
    assert!(explorer.finish(Command::Step(100_000)).camera() == camera && camera.center.x < 0.0);
}

#[test]
fn zooming_keeps_the_point_under_the_cursor_and_stays_finite() {
    let mut explorer = Explorer::paused("knight knight", 100_000);
    let home = explorer.camera();
    let anchor = DVec2::new(100.0, 600.0);
    for factor in [1.3, 0.7] {
        (0..1000).for_each(|_| explorer.apply(Navigation::Zoom { factor, anchor }.into()));
        assert!(explorer.camera().point_at(anchor).distance(home.point_at(anchor)) < 1e-6);
        assert!((0.01..=400.0).contains(&explorer.camera().scale));
    }
    explorer.apply(Navigation::Pan(DVec2::splat(1e300)).into());
    assert_eq!(explorer.finish(Navigation::Center).camera(), home);
}

#[test]
fn an_edit_keeps_the_camera_and_the_old_picture_until_the_new_one_is_whole() {
    let mut explorer = Explorer::paused("knight knight", 300_000);
    let camera = explorer.camera();
    explorer.apply(edit("king:avoid=all"));
    // With the clock stopped, the half second never runs out.
    while explorer.is_playing() {
        explorer.assert_shows("knight knight", 300_000);
        explorer.tick(explorer.now);
    }
    explorer.assert_shows("king:avoid=all", 300_000);
    explorer.settle();
    assert_eq!(explorer.camera(), camera);
}

#[test]
fn the_old_picture_waits_only_a_moment_for_a_slow_game() {
    let mut explorer = Explorer::paused("knight knight", 1000);
    explorer.playback.restart(&"queen queen".parse().unwrap(), Goal::Pieces(1 << 30), Some(explorer.now));
    explorer.tick(explorer.now + 0.7);
    explorer.assert_shows("knight knight", 1000);
    explorer.tick(explorer.now + 0.1);
    assert_eq!(explorer.shown().rules.to_string(), "queen queen");
}

#[test]
fn random_commands_on_a_real_thread_end_on_the_board_of_a_fresh_game() {
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut explorer = Explorer::new(Rules::default().into(), Stream::threaded(), u64::MAX);
        explorer.rng.seed(seed);
        for _ in 0..150 {
            let commands = [
                Command::Run(rng.bool()),
                Command::SetBudget(Some(rng.u64(1..20_000))),
                Command::Step(rng.u64(..20_000)),
                Command::Seek(rng.u64(..200_000)),
                Command::Reset,
                Command::AddPlayer,
                Command::Choose(crate::game::random::surprise(&mut rng, Default::default())),
                Command::WatchItGrow,
                Command::Mutate,
                Command::Undo,
                Command::Redo,
                Command::Step(1),
                Command::FinishReplay,
            ];
            explorer.apply(rng.choice(commands).unwrap());
            explorer.frames(rng.usize(..3));
        }
        explorer.apply(Command::Step(1));
        let pieces = explorer.pieces();
        while explorer.is_playing() {
            explorer.frames(1);
        }
        explorer.assert_shows(&explorer.rules().to_string(), pieces);
    }
}

#[test]
fn a_drag_in_the_color_picker_is_one_step_to_undo_and_no_replay() {
    let mut explorer = Explorer::paused("knight knight", 1000);
    let board = explorer.shown().board.version();
    for blue in 1..20 {
        explorer.apply(Command::Recolor(Some(1), Color::hex(blue)));
        explorer.frames(1);
    }
    assert_eq!(explorer.palette().players[1].color, Color::hex(19));
    assert_eq!(explorer.shown().board.version(), board);
    explorer.apply(Command::Undo);
    assert!(explorer.rules() == &Rules::default() && !explorer.history.can_undo());
}

#[test]
fn a_scene_of_cells_shows_only_those_and_can_be_played_on() {
    let mut explorer = Explorer::paused("knight knight", 0);
    explorer.finish(Command::Open(scene("knight knight", Goal::Cells(9))));
    assert_eq!(explorer.shown().pieces(), 7);
    assert_eq!(explorer.scene().goal, Some(Goal::Cells(9)));
    explorer.finish(Command::Step(3)).assert_shows("knight knight", 10);
}

#[test]
fn a_saved_scene_reopens_with_its_view() {
    let mut explorer = Explorer::paused("knight zebra", 5000);
    explorer.apply(Navigation::Zoom { factor: 3.3, anchor: DVec2::new(17.0, 99.0) }.into());
    let mut other = Explorer::paused("ferz", 1);
    let saved = Scene::from_bytes(explorer.scene().to_string().as_bytes()).unwrap();
    other.finish(Command::Open(saved)).assert_shows("knight zebra", 5000);
    assert!(other.camera().pixel_of(explorer.camera().point_at(DVec2::ZERO)).length() < 0.2);
}

#[test]
fn the_copied_command_line_opens_the_same_game_and_view_when_pasted() {
    for rules in ["knight knight", "zebra:color=teal @1,3+rook:spare=1 --turns 1,2,2", "knight ferz --board hex"] {
        let mut explorer = Explorer::paused(rules, 500);
        explorer.apply(Command::Recolor(None, Color::hex(0x102030)));
        explorer.apply(Navigation::Zoom { factor: 3.3, anchor: DVec2::new(17.0, 99.0) }.into());
        let mut other = Explorer::paused("ferz", 1);
        other.finish(Command::from_pasted_text(&explorer.scene().command_line())).assert_shows(rules, 500);
        assert_eq!(other.scene(), explorer.scene());
    }
}

#[test]
fn a_board_that_outgrows_its_room_stops_with_an_explanation() {
    let rules: Rules = "knight zebra".parse().unwrap();
    let mut explorer = Explorer::new(rules.into(), Stream::inline(), 1 << 20);
    explorer.settle();
    assert!(matches!(explorer.notice(), Some(Notice::Problem(text)) if text.contains("memory")));
    assert_eq!(explorer.pieces(), explorer.shown().pieces());
}

#[test]
fn a_saved_game_reopens_without_a_replay_and_plays_on() {
    let mut explorer = Explorer::paused("knight zebra", 300_000);
    let mut other = Explorer::paused("ferz", 1);
    other.apply(explorer.reopening());
    other.assert_shows("knight zebra", 300_000);
    other.finish(Command::Step(5000)).assert_shows("knight zebra", 305_000);
    other.apply(Command::Undo);
    assert_eq!(other.rules().to_string(), "ferz");
}

#[test]
fn a_scene_shows_the_same_cells_on_a_screen_of_any_size_or_density() {
    for saved_at in [(960, 720), (944, 646)] {
        let mut explorer = Explorer::paused("knight zebra", 5000);
        explorer.apply(Command::Resize(saved_at.into()));
        explorer.apply(Navigation::Zoom { factor: 3.3, anchor: DVec2::new(17.0, 99.0) }.into());
        for scene in [explorer.scene(), explorer.linked_scene()] {
            let mut other = Explorer::inline(scene);
            // A new window has a size or two before it has its own.
            for size in [(960, 720), (300, 150), (saved_at.0 * 2, saved_at.1 * 2)] {
                other.apply(Command::Resize(size.into()));
                other.frames(1);
            }
            assert_eq!(other.camera().cells(), explorer.camera().cells());
        }
    }
}

#[test]
fn a_camera_that_was_following_still_follows_in_a_link() {
    let mut other = Explorer::inline(Explorer::paused("knight zebra", 500).linked_scene());
    other.finish(Command::Step(100_000));
    let extent = other.shown().board.census().extent();
    assert!(other.camera().cells().holds(extent) && extent.area() > 100_000);
}

#[test]
fn a_goal_in_cells_is_reached_in_few_frames() {
    let frames = |goal: Goal| {
        let mut explorer = Explorer::inline(scene("knight knight", goal));
        (1..).find(|_| {
            explorer.frames(1);
            !explorer.is_playing()
        })
    };
    // Growing by a sixteenth in each slice would take 30.
    assert!(frames(Goal::Cells(2000)) <= Some(15));
}

#[test]
fn a_goal_in_cells_that_is_stopped_early_becomes_what_was_played() {
    // In the second game one search passes the cut long before the other.
    for (rules, cells, is_cut) in
        [("knight zebra", 1 << 40, false), ("queen:avoid=all none:avoid=none", 3_000_000, true)]
    {
        let mut explorer = Explorer::inline(scene(rules, Goal::Cells(cells)));
        while explorer.shown().board.census().tallies()[1].pieces < 2500 {
            explorer.frames(1);
        }
        explorer.finish(Command::Run(false));
        let exported = explorer.export(PictureOptions::plain((9, 9).into())).scene;
        let goal = exported.goal.unwrap();
        assert_eq!(explorer.scene().goal, Some(goal), "{rules}");
        assert_eq!(matches!(goal, Goal::Cells(_)), is_cut, "{rules}");
        assert!(explorer.settled_cells() < cells, "{rules}");
        Explorer::settled(scene(rules, goal)).shown().board.assert_same_pieces(&explorer.shown().board);
    }
}

#[test]
fn watching_it_grow_replays_any_game_to_its_count_at_the_chosen_speed() {
    let mut explorer = Explorer::paused("ferz zebra", 54_321);
    explorer.apply(Command::WatchItGrow);
    explorer.apply(Command::SetSpeed(4.0));
    explorer.frames(60);
    assert_eq!((explorer.shown().pieces(), explorer.speed()), (2, Some(4.0)));
    explorer.apply(Command::SkipCaptions);
    explorer.frames(3);
    assert!(explorer.caption().is_none() && explorer.is_running() && explorer.shown().pieces() >= 6);
    explorer.settle();
    explorer.assert_shows("ferz zebra", 54_321);
    assert_eq!(explorer.speed(), None);
}

#[test]
fn each_game_of_the_gallery_opens_whole_at_its_own_count_after_any_other() {
    let mut explorer = Explorer::paused("queen queen", 50);
    for preset in crate::game::presets::PRESETS.iter().rev() {
        explorer.apply(Navigation::Zoom { factor: 40.0, anchor: DVec2::ZERO }.into());
        explorer.apply(Command::Unroll(true));
        explorer.finish(Command::OpenPreset(preset));
        let camera = explorer.camera();
        let span = explorer.shown().board.census().bounds().span_around(camera.center);
        assert!((0.9..1.0).contains(&(span * camera.scale / camera.size.as_dvec2()).max_element()), "{}", preset.name);
        assert!(explorer.shown().pieces() == preset.pieces && explorer.shown().rules == preset.rules());
        assert!(explorer.preset().is_some_and(|open| open.name == preset.name) && !explorer.is_unrolled);
    }
}

#[test]
fn undo_and_redo_bring_back_the_rules_the_count_the_view_and_the_palette_together() {
    use crate::game::{presets::PRESETS, scheme::SCHEMES};

    let mut explorer = Explorer::paused("knight zebra", 5000);
    let other = Scene { background: Color::hex(0), ..scene("camel", Goal::Cells(700)) };
    let changes = [
        Command::UseScheme(SCHEMES[1]),
        Command::OpenPreset(&PRESETS[1]),
        Command::Reset,
        Command::Open(other),
        Command::Surprise,
    ];
    let mut scenes = Vec::new();
    for change in changes {
        explorer.apply(Navigation::Zoom { factor: 1.7, anchor: DVec2::new(17.0, 99.0) }.into());
        scenes.push((explorer.scene(), explorer.scheme()));
        explorer.finish(change);
    }
    let last = explorer.scene();
    for earlier in scenes.iter().rev() {
        explorer.finish(Command::Undo);
        assert_eq!((explorer.scene(), explorer.scheme()), *earlier);
    }
    explorer.assert_shows("knight zebra", 5000);
    scenes.iter().for_each(|_| explorer.apply(Command::Redo));
    explorer.settle();
    assert_eq!(explorer.scene(), last);
}

#[test]
fn auto_run_pauses_early_among_riders() {
    let mut explorer = Explorer::settled("queen:avoid=all".parse::<Rules>().unwrap().into());
    assert_eq!(explorer.notice(), Some(&Notice::Milestone { pieces: 10_000, next: 100_000 }));
    explorer.apply(edit("king:avoid=all"));
    assert_eq!(explorer.notice(), None);
}

#[test]
fn a_surprise_is_chosen_for_its_looks_and_its_colors_show() {
    let visual_score = |rules: &str| surprise::visual_score(&rules.parse().unwrap());
    let striking = ["dabbaba knight antelope", "camel zebra giraffe dromedary knight"].map(visual_score);
    let dull = ["knight:avoid=all", "knight:avoid=3 knight:avoid=1 knight:avoid=2"].map(visual_score);
    assert!(striking.iter().all(|high| dull.iter().all(|low| *high > 2.0 * low)), "{striking:?}, {dull:?}");

    let mut explorer = Explorer::paused("knight knight", 10);
    explorer.apply(Command::Recolor(None, Color::hex(0)));
    explorer.apply(Command::Surprise);
    explorer.apply(Command::AddPlayer);
    let colors = explorer.rules().colors();
    assert!(colors.iter().all(|color| color.shows_on(Color::hex(0))) && !colors[0].is_standard());
}
