//! `knights cell`

use std::io::{self, Write};

use super::args::{MemoryArgs, RulesArgs};
use super::print::note;
use super::progress::ProgressMeter;
use super::shortcut::LawArgs;
use crate::board::{Board, Inspection, Piece};
use crate::game::cell::{parse_cell, two_readings};
use crate::game::{Goal, InputError, Leap, MAX_REACH, Rules};
use crate::geometry::{Course, Region};
use crate::law::HORIZON;
use crate::play::{Halt, LazyBoard};

#[derive(clap::Args)]
#[command(
    override_usage = "knights cell [OPTIONS] [PLAYER]... <N or X,Y>",
    after_help = "Examples:\n  knights cell knight knight 1e6\n  knights cell queen:avoid=all -3,2"
)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    law: LawArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let word =
        args.rules.players.pop().ok_or(InputError::new("name a cell after the players, by its number or as X,Y"))?;
    let rules = args.rules.scene()?.rules;
    let cell = parse_cell(&word, rules.course())?;
    if let Some(readings) = two_readings(&word) {
        note(format_args!("note: answering for X,Y, though {readings}"));
    }
    let budget = args.memory.budget();
    let by_law =
        args.law.proved_game(&rules, Goal::Cells(cell), budget)?.and_then(|game| game.board(Goal::Cells(HORIZON)));
    let board = by_law.map_or_else(|| played_around(&rules, cell, budget), Ok)?;

    let mut out = io::stdout().lock();
    let (x, y) = rules.course().position(cell).into();
    let names = rules.player_names();
    let player = |index: usize| format!("player {} ({}, {})", index + 1, names[index], rules.players()[index].moves);
    match board.inspect(&rules, cell) {
        Inspection::Taken(piece) => {
            writeln!(out, "cell {cell} at ({x}, {y}) is held by {} since turn {}", player(piece.player), piece.turn)?
        }
        Inspection::Empty(fates) => {
            writeln!(out, "cell {cell} at ({x}, {y}) stays empty")?;
            for (index, fate) in fates.iter().enumerate() {
                writeln!(out, "  {} is kept out by", player(index))?;
                for &Piece { player: other, cell: number, at, turn } in fate.pieces() {
                    let is_avoided = rules.players()[index].avoids.contains(other);
                    let attacks = rules.players()[other].moves.attacks(Leap::new(x - at.x, y - at.y));
                    let why = if is_avoided && attacks { "" } else { ", which it spares" };
                    writeln!(
                        out,
                        "    {} on cell {number} at ({}, {}), since turn {turn}{why}",
                        player(other),
                        at.x,
                        at.y
                    )?;
                }
            }
        }
    }
    Ok(())
}

/// A board with all the pieces that decide a cell.
fn played_around(rules: &Rules, cell: u64, budget: u64) -> Result<Board, Halt> {
    let mut game = LazyBoard::new(rules, Region::EVERYWHERE, budget);
    let mut progress = ProgressMeter::new(cell, "cells");
    // On the Hilbert curve, a cell's neighbours may come at any time.
    if !rules.mechanics().has_lines() && rules.course() != Course::Hilbert {
        let ring = rules.course().place_of(cell).ring;
        game.builder().keep_rings(ring - 2 * MAX_REACH..=ring + 2 * MAX_REACH);
    }
    game.final_owner_reporting(cell, |settled| progress.set(settled))?;
    Ok(game.builder().board().clone())
}
