//! Draws a game, and says what is known of it: `cargo run --release --example wallpaper -- 4xknight`

use knights::{Control, Error, Game, Rules, Verdict, ViewOptions};

fn main() -> Result<(), Error> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let rules = if words.is_empty() { Rules::default() } else { words.join(" ").parse()? };

    let mut game = Game::new(&rules);
    game.play(10_000_000)?;
    let view = ViewOptions::new().size(2560, 1440).with("look", "vivid").with("fill", true);
    game.draw(&view)?.save("wallpaper.png")?;

    match knights::prove(&rules, Some(1_000_000_000), &Control::new())? {
        Verdict::Proved(theorem) => println!("{theorem}"),
        Verdict::Unproved(reason) => println!("No law is proved: {reason}."),
    }
    Ok(())
}
