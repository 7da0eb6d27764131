//! Shows the share of empty cells shrinking as Red & Black grows: `cargo run --release --example empty_share`

use knights::{Game, OutOfCells, Rules};

fn main() -> Result<(), OutOfCells> {
    let mut game = Game::new(&Rules::default());
    for power in 3..=10 {
        game.advance(10u64.pow(power) - game.pieces())?;
        let empty = 1.0 - game.pieces() as f64 / game.settled_cells() as f64;
        println!("10^{power:<2} pieces: about {:.3}% of the cells are empty", 100.0 * empty);
    }
    Ok(())
}
