//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use super::output::Inputs;
use super::print::note;
use super::progress::showing_progress;
use super::scene_flags::{CameraFlags, GoalFlags, LookFlags};
use crate::formats::link;
use crate::formats::scene::Scene;
use crate::game::bytes::Bytes;
use crate::game::count::parse_count_from_1;
use crate::game::notation::BoardAndTurns;
use crate::game::presets::Preset;
use crate::game::{Goal, InputError, Rules, quoted};
use crate::geometry::CellOrder;
use crate::memory::memory_allowance;
use crate::simulation::{Control, Simulation};

#[derive(clap::Args)]
pub struct RulesArgs {
    /// One word for each player, in turn order; or a scene, picture, checkpoint or link [default: knight knight]
    #[arg(value_name = "PLAYER")]
    pub players: Vec<String>,
    /// A built-in game (see `knights presets`)
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// A scene file, a picture that Knights saved, or a share link; flags beside it override it
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    #[command(flatten)]
    pub setting: SettingArgs,
}

#[derive(clap::Args)]
pub struct SettingArgs {
    /// The cells and their order: spiral, hex, diamond, quadrant, antidiagonal or hilbert [default: spiral]
    #[arg(long, value_name = "NAME", value_parser = str::parse::<CellOrder>)]
    board: Option<CellOrder>,
    /// Who moves in each round, such as 1,2,3,2,3 [default: each player once]
    #[arg(long, value_name = "ORDER")]
    turns: Option<String>,
}

impl SettingArgs {
    pub fn is_given(&self) -> bool {
        self.board.is_some() || self.turns.is_some()
    }

    pub fn setting(&self) -> BoardAndTurns {
        BoardAndTurns { cell_order: self.board, turns: self.turns.clone() }
    }
}

impl RulesArgs {
    /// Whether the user named a game, rather than leaving the default.
    pub fn names_a_game(&self) -> bool {
        !self.players.is_empty() || self.names_a_scene()
    }

    /// Whether a flag names the game, or a part of its rules.
    pub fn names_a_scene(&self) -> bool {
        self.preset.is_some() || self.scene.is_some() || self.setting.is_given()
    }

    /// The file or link that stands alone in place of the players.
    pub fn lone_file(&self) -> Option<&Path> {
        let [word] = &self.players[..] else { return None };
        is_file_or_link(word).then_some(Path::new(word))
    }

    pub fn inputs(&self) -> Inputs<'_> {
        Inputs { scene: self.scene.as_deref().or(self.lone_file()), ..Inputs::default() }
    }

    /// The scene of the file, if there is one, with the rules that the other arguments give.
    pub fn scene(&self) -> Result<Scene, InputError> {
        self.override_rules(self.saved_scene()?)
    }

    /// Reads the scene of the file, if there is one. Call this only once, since the file may be a pipe.
    pub fn saved_scene(&self) -> Result<Option<Scene>, InputError> {
        if let (Some(_), Some(path)) = (&self.scene, self.lone_file()) {
            return Err(not_both("--scene", "a file", &path.to_string_lossy()));
        }
        self.inputs().scene.map(Scene::open).transpose()
    }

    /// Gives the file's scene, or else the default one, the rules of the other arguments.
    pub fn override_rules(&self, saved: Option<Scene>) -> Result<Scene, InputError> {
        let mut scene = saved.unwrap_or_else(|| Rules::default().into());
        let players = if self.lone_file().is_some() { &[] } else { &self.players[..] };
        let setting = self.setting.setting();
        scene.rules = match (&self.preset, players.first()) {
            (Some(_), Some(word)) => return Err(not_both("--preset", "players", word)),
            (Some(name), None) => setting.apply_to(Preset::find(name)?.rules())?,
            (None, Some(_)) => with_players(&scene.rules, players, &setting)?,
            (None, None) => setting.apply_to(scene.rules)?,
        };
        if scene.rules.should_avoid_itself() {
            let moves = &scene.rules.players()[0].moves;
            note(format_args!(
                "note: a lone player that does not avoid itself fills the board solid; try {moves}:avoid=all"
            ));
        }
        Ok(scene)
    }
}

/// Whether a word names a file, which may be missing, or is a link. A piece's or a preset's name is neither.
fn is_file_or_link(word: &str) -> bool {
    let path = Path::new(word);
    let extension = path.extension().and_then(|extension| extension.to_str());
    let has_extension = extension.is_some_and(|extension| extension.starts_with(char::is_alphabetic));
    let is_like_a_path = has_extension || word.contains(std::path::is_separator);
    word.parse::<Rules>().is_err() && (is_like_a_path || path.is_file() || link::is_link(word))
}

fn not_both(flag: &str, kind: &str, word: &str) -> InputError {
    InputError::new(format!("give either {flag} or {kind} such as {}, not both", quoted(word)))
}

/// Rules with other players. The board stays, and so does the turn order if it still fits, unless `setting` has its own.
fn with_players(base: &Rules, players: &[String], setting: &BoardAndTurns) -> Result<Rules, InputError> {
    let rules = Rules::parse(&players.join(" "), setting, base.cell_order()).map_err(|error| {
        let file = players.iter().find(|word| is_file_or_link(word) && Path::new(word).is_file());
        file.map_or(error, |file| {
            InputError::new(format!("{} is a file: give it alone, or as --scene beside the players", quoted(file)))
        })
    })?;
    let keeps_turns =
        setting.turns.is_none() && rules.turns().is_usual() && rules.player_count() == base.player_count();
    let turns = keeps_turns.then(|| base.turns().to_string());
    BoardAndTurns { cell_order: None, turns }.apply_to(rules)
}

#[derive(clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    pub rules: RulesArgs,
    #[command(flatten)]
    pub goal: GoalFlags,
}

impl GameArgs {
    pub fn scene(&self) -> Result<Scene, InputError> {
        self.with_goal(self.rules.scene()?)
    }

    /// Gives a scene the goal of the flags, if they have one.
    pub fn with_goal(&self, mut scene: Scene) -> Result<Scene, InputError> {
        self.goal.override_in(&mut scene)?;
        Ok(scene)
    }

    /// The scene and its goal, for a command that must know when to stop.
    pub fn scene_and_goal(&self) -> Result<(Scene, Goal), InputError> {
        let scene = self.scene()?;
        let goal = scene.goal.ok_or_else(GoalFlags::missing)?;
        Ok((scene, goal))
    }
}

#[derive(clap::Args)]
pub struct SimulationArgs {
    /// Play every piece, even where a proved law would give the same answer sooner
    #[arg(long)]
    pub no_law: bool,
    #[command(flatten)]
    pub memory: MemoryArgs,
}

impl SimulationArgs {
    pub fn control(&self) -> Control {
        self.memory.control().laws(!self.no_law)
    }

    pub fn simulation(&self, rules: &Rules) -> Simulation {
        Simulation::new(rules, self.control())
    }
}

#[derive(clap::Args)]
pub struct MemoryArgs {
    /// The memory limit, such as 512M or 4G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Bytes>,
}

impl MemoryArgs {
    pub fn budget(&self) -> u64 {
        self.memory.map_or_else(memory_allowance, |bytes| bytes.0)
    }

    /// A control with this budget, which shows its progress on the terminal.
    pub fn control(&self) -> Control {
        showing_progress().memory(self.budget())
    }
}

#[derive(clap::Args)]
pub struct ViewArgs {
    #[command(flatten)]
    pub camera: CameraFlags,
    #[command(flatten)]
    pub look: LookFlags,
}

impl ViewArgs {
    pub fn override_in(&self, scene: &mut Scene) -> Result<(), InputError> {
        self.camera.override_in(scene)?;
        self.look.override_in(scene)
    }
}

/// A parser for a flag that takes a count from 1 to `most`.
pub fn count_from_1<T: TryFrom<u64>>(most: u64) -> impl Fn(&str) -> Result<T, InputError> + Clone {
    move |text| Ok(parse_count_from_1(text, most)?.try_into().ok().expect("the flag's type holds its limit"))
}
