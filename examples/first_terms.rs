//! Prints each player's first cells: `cargo run --example first_terms -- knight zebra`

use knights::{InputError, Placements, Rules};

fn main() -> Result<(), InputError> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let rules = if words.is_empty() { Rules::default() } else { words.join(" ").parse()? };
    for player in 1..=rules.player_count() {
        let cells: Vec<_> =
            Placements::new(&rules).filter(|piece| piece.player == player).map(|piece| piece.cell).take(20).collect();
        println!("player {player}: {cells:?}");
    }
    Ok(())
}
