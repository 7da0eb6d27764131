//! The flags that override a scene's options. They are made from the options' description, a set for each topic.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::formats::scene::Scene;
use crate::formats::scene::options::{OPTIONS, SceneOption, Topic};
use crate::formats::scene::syntax::Syntax;
use crate::game::{Goal, InputError, Rules};

pub type GoalFlags = SceneFlags<{ Topic::Goal as u8 }>;
pub type CameraFlags = SceneFlags<{ Topic::Camera as u8 }>;
pub type SizeFlags = SceneFlags<{ Topic::Size as u8 }>;
pub type PrintFlags = SceneFlags<{ Topic::Print as u8 }>;
pub type LookFlags = SceneFlags<{ Topic::Look as u8 }>;

/// The flags of all scene options that have one [`Topic`].
pub struct SceneFlags<const TOPIC: u8> {
    /// The flags that were given, each with a value that is known to parse.
    given: Vec<(&'static SceneOption, String)>,
}

impl<const TOPIC: u8> SceneFlags<TOPIC> {
    fn options() -> impl Iterator<Item = &'static SceneOption> {
        OPTIONS.iter().filter(|option| option.topic as u8 == TOPIC)
    }

    pub fn given(&self) -> &[(&'static SceneOption, String)] {
        &self.given
    }

    pub fn given_keys(&self) -> impl Iterator<Item = &'static str> {
        self.given.iter().map(|(option, _)| option.key)
    }

    /// Applies the given flags to a scene. This fails only for a value that does not suit the scene's rules.
    pub fn override_in(&self, scene: &mut Scene) -> Result<(), InputError> {
        self.given.iter().try_for_each(|(option, text)| (option.read)(scene, text, Syntax::Flag))
    }
}

impl GoalFlags {
    pub fn missing() -> InputError {
        InputError::new("say how far to play with --pieces N, --rounds N or --cells N")
    }

    /// The goal in a game whose rounds have `seats` turns, for a command that has no scene.
    pub fn among(&self, seats: usize) -> Result<Goal, InputError> {
        let mut scene = placeholder_scene(seats);
        self.override_in(&mut scene)?;
        scene.goal.ok_or_else(GoalFlags::missing)
    }
}

fn placeholder_scene(players: usize) -> Scene {
    let rules: Rules = format!("{players}xknight").parse().expect("the players have been counted");
    rules.into()
}

fn flag_of(option: &'static SceneOption) -> Arg {
    // The scene is not known yet, but a wrong value is clap's to report, with the flag's name.
    let check = |text: &str| (option.read)(&mut placeholder_scene(1), text, Syntax::Flag).map(|()| text.to_string());
    let flag = Arg::new(option.key).long(option.key).help(option.help).value_parser(check);
    let Some(value_name) = option.value_name else {
        // clap's own switches are false unless given, which would override a scene's true.
        return flag.action(ArgAction::Set).num_args(0).default_missing_value("true");
    };
    // A number may start with a minus, but after a look's flag that is the next flag.
    let flag = flag.value_name(value_name).allow_hyphen_values(option.topic != Topic::Look);
    if option.topic == Topic::Goal { flag.group("goal") } else { flag }
}

impl<const TOPIC: u8> clap::Args for SceneFlags<TOPIC> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::options().map(flag_of))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const TOPIC: u8> clap::FromArgMatches for SceneFlags<TOPIC> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let with_value = |option: &'static SceneOption| Some((option, matches.get_one::<String>(option.key)?.clone()));
        Ok(SceneFlags { given: Self::options().filter_map(with_value).collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.given.extend(Self::from_arg_matches(matches)?.given);
        Ok(())
    }
}
