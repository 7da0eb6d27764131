//! Which wall or sector a whole rectangle repeats with.

use std::ops::Range;

use glam::I64Vec2;

use super::Formula;
use super::sector::Sector;
use crate::geometry::spiral::SIDES;
use crate::geometry::{Region, Side};

/// A rectangle in the frame of a side.
pub struct Window {
    pub side: Side,
    pub rings: Range<i64>,
    pub alongs: Range<i64>,
}

impl Window {
    #[inline]
    pub fn on(side: Side, cells: Region) -> Window {
        let [a, b] = [cells.min, cells.max - 1].map(|corner| I64Vec2::from(side.to_frame(corner.x, corner.y)));
        let Region { min, max } = Region::around(a, b);
        Window { side, rings: min.x..max.x, alongs: min.y..max.y }
    }

    /// Whether any of its cells lies on its side.
    fn touches_side(&self) -> bool {
        let ring = self.rings.end - 1;
        ring > 0 && self.alongs.start <= ring && self.alongs.end > 1 - ring
    }
}

/// Rectangles of one size with the same likeness hold the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Likeness {
    /// The side, the sector's number and its phase.
    Sector(usize, usize, [i64; 2]),
    /// A wall's vector, and the lowest cell of the rectangle when it is moved back by that to band 0.
    Wall(I64Vec2, I64Vec2),
    /// Its lowest cell.
    Unique(I64Vec2),
}

impl Formula {
    pub fn likeness(&self, cells: Region) -> Likeness {
        if let Some((window, number)) = self.sector_holding(cells) {
            let sector = &self.sectors[window.side as usize][number];
            return Likeness::Sector(
                window.side as usize,
                number,
                sector.phase(window.rings.start, window.alongs.start),
            );
        }
        self.wall_likeness(cells).unwrap_or(Likeness::Unique(cells.min))
    }

    /// The cells in the frame of their side, and the number of the sector that has them all.
    pub fn sector_holding(&self, cells: Region) -> Option<(Window, usize)> {
        let holder = |side: Side| {
            let window = Window::on(side, cells);
            let bands = self.bands_of(&window)?;
            let holds = |sector: &Sector| sector.starts_before(&window, bands) && sector.ends_after(&window, bands);
            let number = self.sectors[side as usize].iter().position(holds)?;
            Some((window, number))
        };
        SIDES.into_iter().find_map(holder)
    }

    /// For cells that lie within one wall and the two sectors beside it.
    fn wall_likeness(&self, cells: Region) -> Option<Likeness> {
        let windows: Vec<_> =
            SIDES.map(|side| Window::on(side, cells)).into_iter().filter(Window::touches_side).collect();
        let first = windows.first()?;
        let vector = self
            .vectors_of(first)
            .find(|&vector| windows.iter().all(|other| self.vectors_of(other).any(|own| own == vector)))?;
        let [band, _] = self.bands_of(first)?;
        Some(Likeness::Wall(vector, cells.min - band * vector))
    }

    /// Those under which the window's part of its side repeats.
    fn vectors_of(&self, window: &Window) -> impl Iterator<Item = I64Vec2> {
        let sectors = &self.sectors[window.side as usize];
        let bands = self.bands_of(window);
        let follows = move |wall: usize, bands: [i64; 2]| {
            let before = wall.checked_sub(1).map(|before| &sectors[before]);
            let after = sectors.get(wall);
            before.is_none_or(|sector| sector.starts_before(window, bands))
                && after.is_none_or(|sector| sector.ends_after(window, bands))
        };
        let walls = self.moves[window.side as usize].iter().enumerate();
        walls
            .filter(move |&(wall, _)| bands.is_some_and(|bands| follows(wall, bands)))
            .map(|(_, &along)| self.vector(window.side, along))
    }

    /// The first and the last. None if it reaches below the first ring.
    fn bands_of(&self, window: &Window) -> Option<[i64; 2]> {
        (window.rings.start >= self.from_ring)
            .then(|| [window.rings.start, window.rings.end - 1].map(|ring| self.band_of(ring)))
    }
}

impl Sector {
    fn starts_before(&self, window: &Window, bands: [i64; 2]) -> bool {
        bands.into_iter().all(|band| self.start.at(band) <= window.alongs.start)
    }

    fn ends_after(&self, window: &Window, bands: [i64; 2]) -> bool {
        bands.into_iter().all(|band| self.end.at(band) >= window.alongs.end)
    }
}
