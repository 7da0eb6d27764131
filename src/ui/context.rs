//! What the panels share within a frame.

use super::host::{Host, Request, UiOutput};
use super::visibility::Visibility;
use crate::explorer::{Command, Explorer};
use crate::game::Rules;

/// The state that each panel reads in a frame, and the output that it adds to.
pub struct UiContext<'a> {
    pub explorer: &'a Explorer,
    pub host: &'a mut Host,
    pub visible: &'a mut Visibility,
    pub output: &'a mut UiOutput,
}

impl UiContext<'_> {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.output.commands.push(command.into());
    }

    pub fn request(&mut self, request: Request) {
        self.output.requests.push(request);
    }

    pub fn edit_rules(&mut self, change: impl FnOnce(&mut Rules)) {
        let mut rules = self.explorer.rules().clone();
        change(&mut rules);
        self.send(Command::Edit(rules));
    }
}
