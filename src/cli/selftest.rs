//! `knights selftest`

use std::io::{self, Write};

use anyhow::ensure;
use fastrand::Rng;
use itertools::Itertools;

use crate::engine::plain::PlainEngine;
use crate::engine::{Placement, Placements};
use crate::game::presets::PRESETS;
use crate::game::{MAX_PLAYERS, Rules, random};
use crate::geometry::CellOrder;

const SEED: u64 = 392_177;

/// The listed terms of OEIS A396116 (Rémy Sigrist): the first player's cells among four knights.
const A396116: [u64; 55] = [
    0, 11, 17, 30, 36, 47, 50, 58, 59, 61, 86, 89, 92, 101, 116, 128, 132, 138, 144, 162, 168, 180, 186, 187, 191, 193,
    214, 239, 240, 242, 244, 248, 257, 276, 294, 298, 300, 302, 306, 312, 318, 324, 348, 360, 378, 381, 384, 385, 386,
    391, 395, 397, 404, 420, 456,
];

pub fn run() -> anyhow::Result<()> {
    let game = |rules: &str| rules.parse().map(|rules| Placements::new(&rules));
    let checks = [
        (
            "no two of 2,000 self-avoiding knights are a knight's move apart",
            no_knight_attacks_another(game("knight:avoid=all")?, 2000),
        ),
        ("four knights give the 55 published terms of A396116", gives_a396116(game("4xknight")?)),
        ("the fast engine agrees with the plain one on the presets and on long random games", long_games_agree()),
        ("it does so on 400 short games of 3 to 32 players, whose corners are crowded", short_games_agree(400)),
        ("and on 50 more on each board, with spared players, turn orders and riders", boards_agree(50)),
    ];
    for (claim, outcome) in &checks {
        match outcome {
            Ok(()) => writeln!(io::stdout(), "ok      {claim}")?,
            Err(why) => writeln!(io::stdout(), "FAILED  {claim}: {why}")?,
        }
    }
    ensure!(checks.iter().all(|(_, outcome)| outcome.is_ok()), "the self-test failed");
    Ok(())
}

fn no_knight_attacks_another(game: impl Iterator<Item = Placement>, count: usize) -> anyhow::Result<()> {
    let pieces: Vec<_> = game.take(count).collect();
    ensure!(pieces.len() == count, "only {} were placed", pieces.len());
    for [a, b] in pieces.iter().array_combinations() {
        ensure!(a.cell != b.cell, "two stand on cell {}", a.cell);
        let is_a_leap_apart = ((a.x - b.x) * (a.y - b.y)).abs() == 2;
        ensure!(!is_a_leap_apart, "those on cells {} and {} are", a.cell, b.cell);
    }
    Ok(())
}

fn gives_a396116(game: impl Iterator<Item = Placement>) -> anyhow::Result<()> {
    let cells: Vec<_> = game.filter(|piece| piece.player == 1).map(|piece| piece.cell).take(A396116.len()).collect();
    ensure!(cells == A396116, "they give {cells:?}");
    Ok(())
}

fn long_games_agree() -> anyhow::Result<()> {
    let mut rng = Rng::with_seed(SEED);
    let random = [(2, 4), (3, 2), (5, 4), (8, 3), (4, 32), (32, 4)]
        .map(|(players, reach)| random::rules(&mut rng, players, reach));
    for rules in PRESETS.iter().map(|preset| preset.rules()).chain(random) {
        let pieces = if rules.mechanics().has_lines() { 300 } else { 200_000 };
        engines_agree(&rules, pieces)?;
    }
    Ok(())
}

fn short_games_agree(games: usize) -> anyhow::Result<()> {
    let mut rng = Rng::with_seed(SEED);
    (0..games).try_for_each(|game| {
        let players = if game % 4 == 0 { rng.usize(9..=MAX_PLAYERS) } else { rng.usize(3..=8) };
        let reach = rng.i64(1..=4);
        engines_agree(&random::rules(&mut rng, players, reach), 4000)
    })
}

fn boards_agree(games: usize) -> anyhow::Result<()> {
    let mut rng = Rng::with_seed(SEED);
    for cell_order in CellOrder::ALL {
        for game in 0..games {
            let players = rng.usize(1..=5);
            match game % 10 {
                0 => engines_agree(&random::riders_on(&mut rng, cell_order, players), 100)?,
                _ => engines_agree(&random::rules_on(&mut rng, cell_order, players, 4), 4000)?,
            }
        }
    }
    Ok(())
}

fn engines_agree(rules: &Rules, pieces: usize) -> anyhow::Result<()> {
    let mut fast = Placements::new(rules);
    for expected in PlainEngine::new(rules.mechanics()).take(pieces) {
        ensure!(fast.next() == Some(expected), "they differ on turn {} of {rules}", expected.turn);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checks_fail_on_the_wrong_game() {
        assert!(no_knight_attacks_another(Placements::new(&Rules::default()), 2000).is_err());
        assert!(gives_a396116(Placements::new(&"5xknight".parse().unwrap())).is_err());
    }
}
