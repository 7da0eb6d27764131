//! Pictures, posters in bands and films, for the commands, the library and the explorer. A simulation and a view go in,
//! and pixels come out. Each long call takes a [`Monitor`](crate::simulation::Monitor), which hears of its progress
//! and can cancel it.
//!
//! A picture starts at [`PicturePlan::play`], and a film at [`FilmPlan::film`].

mod film;
mod film_files;
mod film_plan;
mod finished_rows;
mod overlaid_rows;
mod picture;
mod preview;
mod spool;

pub use film::{Film, Motion, turns_in_view};
pub use film_files::FilmFiles;
pub use film_plan::{FilmPlan, Fit};
pub use picture::{FramedView, PicturePlan, Poster};
pub use preview::{Preview, Subject};
