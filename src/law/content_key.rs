//! Recognizes equal rectangles without reading them, by the wall or sector that they repeat with.

use std::ops::Range;

use glam::I64Vec2;

use super::formula::{Formula, FormulaSide};
use super::sector::Sector;
use crate::geometry::Region;

/// The smallest rectangle in the frame of a side that holds a region. On a slanted side it has other cells too.
pub struct SideRect {
    /// The side's index in [`Formula::sides`].
    pub side: usize,
    pub rings: Range<i64>,
    pub alongs: Range<i64>,
}

/// Identifies a rectangle's contents: rectangles of one size with equal keys hold the same cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ContentKey {
    /// A rectangle within a sector, by the side, the sector's number and the phase.
    Sector(usize, usize, [i64; 2]),
    /// A rectangle across a wall, by the wall's vector and by the lowest cell when moved back along it to band 0.
    Wall(I64Vec2, I64Vec2),
    /// Any other rectangle, by its lowest cell.
    Unique(I64Vec2),
}

impl Formula {
    #[inline]
    pub fn rect_on(&self, side: usize, cells: Region) -> SideRect {
        let [a, b, c, d] = self.sides[side].side.corners_in_frame(cells);
        let Region { min, max } = Region::around(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        SideRect { side, rings: min.x..max.x, alongs: min.y..max.y }
    }

    /// A region's rectangle on each side that may have some of its cells.
    #[inline]
    pub fn rects_of(&self, cells: Region) -> impl Iterator<Item = SideRect> {
        let touches_side = |rect: &SideRect| {
            let last_ring = rect.rings.end - 1;
            let span = self.sides[rect.side].side.span(last_ring);
            last_ring > 0 && rect.alongs.start < span.end && rect.alongs.end > span.start
        };
        (0..self.sides.len()).map(move |side| self.rect_on(side, cells)).filter(touches_side)
    }

    pub fn content_key(&self, cells: Region) -> ContentKey {
        if let Some((rect, number)) = self.sector_holding(cells) {
            let sector = &self.sides[rect.side].sectors[number];
            let phase = sector.phase(rect.rings.start, rect.alongs.start);
            return ContentKey::Sector(rect.side, number, phase);
        }
        self.wall_key(cells).unwrap_or(ContentKey::Unique(cells.min))
    }

    /// The cells in the frame of their side, and the number of the sector that has them all.
    pub fn sector_holding(&self, cells: Region) -> Option<(SideRect, usize)> {
        let holder = |rect: SideRect| {
            let bands = self.bands_of(&rect)?;
            let holds = |sector: &Sector| sector.starts_before(&rect, bands) && sector.ends_after(&rect, bands);
            let number = self.sides[rect.side].sectors.iter().position(holds)?;
            Some((rect, number))
        };
        self.rects_of(cells).find_map(holder)
    }

    /// The key of cells that lie within one wall and the two sectors beside it.
    fn wall_key(&self, cells: Region) -> Option<ContentKey> {
        let rects: Vec<_> = self.rects_of(cells).collect();
        let first = rects.first()?;
        let is_common = |&vector: &I64Vec2| rects.iter().all(|rect| self.vectors_of(rect).any(|own| own == vector));
        let vector = self.vectors_of(first).find(is_common)?;
        let [band, _] = self.bands_of(first)?;
        Some(ContentKey::Wall(vector, cells.min - band * vector))
    }

    /// The vectors under which the rectangle's part of its side repeats.
    fn vectors_of(&self, rect: &SideRect) -> impl Iterator<Item = I64Vec2> {
        let FormulaSide { side, moves, sectors, .. } = &self.sides[rect.side];
        let bands = self.bands_of(rect);
        let follows = move |wall: usize, bands: [i64; 2]| {
            let before = wall.checked_sub(1).map(|before| &sectors[before]);
            let after = sectors.get(wall);
            before.is_none_or(|sector| sector.starts_before(rect, bands))
                && after.is_none_or(|sector| sector.ends_after(rect, bands))
        };
        let walls = moves.iter().enumerate();
        walls
            .filter(move |&(wall, _)| bands.is_some_and(|bands| follows(wall, bands)))
            .map(|(_, &along)| self.vector(*side, along))
    }

    /// The first and the last band of a rectangle, unless it extends below the formula's first ring.
    fn bands_of(&self, rect: &SideRect) -> Option<[i64; 2]> {
        (rect.rings.start >= self.from_ring)
            .then(|| [rect.rings.start, rect.rings.end - 1].map(|ring| self.band_of(ring)))
    }
}

impl Sector {
    fn starts_before(&self, rect: &SideRect, bands: [i64; 2]) -> bool {
        bands.into_iter().all(|band| self.start.at(band) <= rect.alongs.start)
    }

    fn ends_after(&self, rect: &SideRect, bands: [i64; 2]) -> bool {
        bands.into_iter().all(|band| self.end.at(band) >= rect.alongs.end)
    }
}
