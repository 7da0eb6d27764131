//! A scene as the command that opens it.

use super::Scene;
use super::options::{OPTIONS, Topic};
use super::pairs::Pairs;
use super::syntax::Syntax;
use crate::formats::shell;
use crate::game::InputError;

impl Scene {
    /// The command that opens this scene in the explorer, in any shell.
    pub fn command_line(&self) -> String {
        let mut words = vec!["knights".to_string()];
        words.extend(self.rules.words().iter().map(|word| shell::word(word)));
        let flags = OPTIONS.iter().filter(|option| !matches!(option.topic, Topic::Size | Topic::Print));
        for (key, value) in [self.rules.board_and_turns_pairs(), self.written_options(flags, Syntax::Flag)].concat() {
            words.push(format!("--{key}"));
            // A switch has no value.
            words.extend((value != "true").then(|| shell::word(&value)));
        }
        words.join(" ")
    }
}

/// The arguments of a text that is a `knights` command, which may follow a shell's prompt.
pub fn arguments(text: &str) -> Option<&str> {
    let command = text.trim().trim_start_matches(['$', '>', ' ']).trim_matches('`');
    command.strip_prefix("knights ")
}

/// Reads the arguments that [`Scene::command_line`] writes.
pub fn read(arguments: &str) -> Result<Scene, InputError> {
    // Quotes and line continuations are the shell's, and no value has one.
    let arguments = arguments.replace(['"', '\'', '\\', '\n'], " ");
    let mut parts = arguments.split("--");
    let players = parts.next().unwrap_or_default();
    let pairs = Pairs::split(parts, &[' ', '=']);

    let mut keys = vec!["board", "turns"];
    keys.extend(OPTIONS.iter().map(|option| option.key));
    pairs.check_keys(&keys)?;
    pairs.scene(players, Syntax::Flag)
}
