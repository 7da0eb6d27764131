//! `knights list`

use std::io::{self, Write};
use std::path::PathBuf;

use super::args::{GameArgs, write_output};
use super::play::{Output, play};
use crate::engine::{Run, Sink, Turns};
use crate::formats::csv;
use crate::game::{Goal, Rules};
use crate::stream::Driver;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  knights list knight:avoid=all --pieces 1000 -o knights.csv")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (scene, goal) = args.game.scene_and_goal()?;
    write_output(args.output, |out| list(&scene.rules, goal, out))
}

fn list(rules: &Rules, goal: Goal, out: &mut dyn Write) -> anyhow::Result<()> {
    out.write_all(csv::HEADER)?;
    let mut driver = Driver::new(rules);
    // Small slices keep the pieces and their text in cache.
    driver.largest_slice = 4096;
    play(&mut driver, goal, &mut Rows { turns: Turns::new(rules.player_count()), text: Vec::new(), out })
}

struct Rows<'a> {
    turns: Turns,
    text: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Sink for Rows<'_> {
    fn take(&mut self, run: Run) {
        self.turns.take(run);
    }
}

impl Output for Rows<'_> {
    fn between_slices(&mut self) -> io::Result<u64> {
        self.text.clear();
        while let Some(piece) = self.turns.pop() {
            csv::push_row(&mut self.text, piece);
        }
        self.out.write_all(&self.text).map(|()| 0)
    }
}
