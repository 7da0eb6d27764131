//! The commands that move the view.

use glam::{DVec2, I64Vec2};

use super::{Command, Explorer};
use crate::geometry::spiral::SIDES;
use crate::law::{Law, SectorEdge};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Navigation {
    /// Drags the board by this many pixels.
    Pan(DVec2),
    /// Zooms while the board stays put under the pixel `anchor`.
    Zoom { factor: f64, anchor: DVec2 },
    /// Shows the whole board as it is now.
    Fit,
    /// Returns to the origin, and keeps the whole board in view as it grows.
    Center,
    /// Shows a cell from close up.
    GoTo(u64),
    /// Shows a wall of the game's law. Walls are counted from 0, in the order of [`Law::parts`].
    GoToWall(usize),
}

impl From<Navigation> for Command {
    fn from(navigation: Navigation) -> Command {
        Command::Navigate(navigation)
    }
}

impl Explorer {
    pub(super) fn navigate(&mut self, navigation: Navigation) {
        self.awaited_board = None;
        let census = self.playback.census();
        match navigation {
            Navigation::Pan(_) | Navigation::Zoom { .. } if self.is_unrolled => {}
            Navigation::Pan(pixels) => self.viewpoint.pan(pixels),
            Navigation::Zoom { factor, anchor } => self.viewpoint.zoom(factor, anchor, census),
            Navigation::Fit => self.viewpoint.fit(census),
            Navigation::Center => self.viewpoint.follow(),
            Navigation::GoTo(cell) => self.go_to(census.cell_order().position(cell)),
            Navigation::GoToWall(wall) => {
                let ring = census.cell_order().radius_within(census.settled()) as f64 / 2.0;
                if let Some(point) = self.law().and_then(|law| point_of_wall(law, wall, ring)) {
                    self.go_to(point.round().as_i64vec2());
                }
            }
        }
    }

    fn go_to(&mut self, cell: I64Vec2) {
        self.is_unrolled = false;
        self.viewpoint.go_to(cell);
    }
}

/// The point at which a wall ends on a ring.
fn point_of_wall(law: &Law, wall: usize, ring: f64) -> Option<DVec2> {
    let starts_on = |side| law.sector_edges(side).into_iter().step_by(2).map(move |edge| (side, edge));
    let (side, SectorEdge { offset, slope }) = SIDES.into_iter().flat_map(starts_on).nth(wall)?;
    let [out, along] = [side.to_board(1, 0), side.to_board(0, 1)].map(|axis| I64Vec2::from(axis).as_dvec2());
    Some(out * ring + along * (offset + slope * ring))
}
