//! A scene as the command that opens it.

use super::Scene;
use super::options::{OPTIONS, Topic};
use super::syntax::Syntax;

impl Scene {
    /// The command that opens this scene in the explorer, in any shell.
    pub fn command_line(&self) -> String {
        let mut words = vec!["knights".to_string()];
        words.extend(self.rules.words().into_iter().map(safe_in_shells));
        let flags = OPTIONS.iter().filter(|option| !matches!(option.topic, Topic::Size | Topic::Print));
        for (key, value) in [self.rules.stated_setting(), self.stated(flags, Syntax::Flag)].concat() {
            words.push(format!("--{key}"));
            // A switch has no value.
            words.extend((value != "true").then(|| safe_in_shells(value)));
        }
        words.join(" ")
    }
}

/// PowerShell reads a bare comma or @ as syntax, and all shells read double quotes alike.
fn safe_in_shells(word: String) -> String {
    if word.contains([',', '@']) { format!("\"{word}\"") } else { word }
}
