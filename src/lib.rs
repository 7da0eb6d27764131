mod bits;
pub mod engine;
pub mod game;
pub use game::{InputError, Rules};
