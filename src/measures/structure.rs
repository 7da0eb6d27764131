//! Order and chaos on the settled board, from windows around its outer rings, and whether the pattern still changes.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::DVec2;
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::IntoStaticStr;

use super::territories::{self, DEGREES, Territory};
use super::window::{Texture, WIDEST_WINDOW, WindowGrid, WindowKind};
use crate::board::{Board, Census, profile};
use crate::geometry::CellOrder;
use crate::geometry::spiral::place_of;
use crate::law::{CountPeriod, Law};

/// The radius is divided into this many steps, and the sampled rings lie one step apart.
const RADIUS_STEPS: i64 = 32;
/// How many rings are sampled, from the outermost inward.
const SAMPLED_RINGS: usize = 8;
const SMALLEST_WINDOW: i64 = 16;
const MOST_PERIODS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    #[strum(serialize = "solid territories")]
    SolidTerritories,
    #[strum(serialize = "periodic textures")]
    PeriodicTextures,
    #[strum(serialize = "order and chaos")]
    Mixed,
    Chaotic,
    Sparse,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeriodShare {
    /// The two shifts, as in a [`Texture`].
    pub periods: [[i32; 2]; 2],
    pub cells: u32,
    /// The share of the sampled windows that have these periods.
    pub share: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Structure {
    pub class: Class,
    /// How many rings are settled.
    pub rings: i64,
    pub empty_share: f64,
    pub periodic_share: f64,
    pub solid_share: f64,
    pub striped_share: f64,
    /// The most common periods, in falling order of their shares.
    pub periods: Vec<PeriodShare>,
    /// The territories of the outermost sampled ring.
    pub territories: Vec<Territory>,
    /// The ring since which `stability` holds: the outermost, if the pattern is still changing.
    pub last_change_ring: i64,
    /// Whether the pattern still changes. The first release's surveys lack this, and only guess `last_change_ring`.
    #[serde(rename = "outlook", default, skip_serializing_if = "Option::is_none")]
    pub stability: Option<Stability>,
}

impl Serialize for Structure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Structure::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Structure {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Structure, D::Error> {
        Structure::deserialize(deserializer).map(Structure::with_gaps_filled)
    }
}

impl Structure {
    /// What is said in place of the structure of any other board.
    pub const ONLY_ON_THE_SPIRAL: &str = "measured only on the square spiral";

    /// Measures the first `settled` cells, unless they are too few to tell or not on the square spiral.
    /// `law` gives the game's law, and is called only if the board looks regular.
    pub fn of(board: &Board, settled: u64, law: impl FnOnce() -> Option<Arc<Law>>) -> Option<Structure> {
        let rings = place_of(settled).ring;
        let width = window_width(rings).filter(|_| board.cell_order() == CellOrder::Spiral)?;
        let mut grid = WindowGrid::new(board, width);
        let inward = (1..=RADIUS_STEPS).rev().map(|step| (rings - 1 - width) * step / RADIUS_STEPS);
        // Nearer the center, one window would span several territories.
        let radii = inward.filter(|&radius| radius >= 2 * width).take(SAMPLED_RINGS);
        let sampled: Vec<_> = radii.map(|radius| SampledRing::new(&mut grid, radius)).collect();
        let windows: Vec<_> = sampled.iter().flat_map(|ring| &ring.windows).collect();
        let textures: Vec<_> = windows.iter().filter_map(|window| window.texture()).collect();

        let share = |count: usize| count as f64 / windows.len() as f64;
        let periodic_share = share(textures.len());
        let solid_share = share(textures.iter().filter(|texture| texture.is_solid()).count());
        let striped_share = share(windows.iter().filter(|&&window| *window == WindowKind::Striped).count());
        let irregular_share = share(sampled.iter().map(SampledRing::irregular_windows).sum());
        let empty_share = profile::bands(board.census(), settled, 1).next()?.empty;
        let class = match () {
            () if empty_share > 0.99 => Class::Sparse,
            () if periodic_share < 0.15 && irregular_share > 0.25 => Class::Chaotic,
            () if irregular_share > 0.15 || periodic_share < 0.3 => Class::Mixed,
            () if solid_share > periodic_share * 0.75 => Class::SolidTerritories,
            () => Class::PeriodicTextures,
        };
        let (stability, last_change_ring) = Stability::of(board.census(), rings, law);
        Some(Structure {
            class,
            rings,
            empty_share,
            periodic_share,
            solid_share,
            striped_share,
            periods: most_common_periods(textures, windows.len()),
            territories: territories::find(&sampled[0].windows, 2 * sampled[0].seam_degrees),
            last_change_ring,
            stability: Some(stability),
        })
    }

    /// Fills the gaps that earlier surveys left between territories. Those surveys did not record what a gap holds, but
    /// their shares tell if nearly all windows without a texture were striped, or nearly none.
    fn with_gaps_filled(self) -> Structure {
        const NEARLY_ALL: f64 = 0.85;
        let in_gaps = match self.striped_share / (1.0 - self.periodic_share) {
            striped if striped > NEARLY_ALL => Some(WindowKind::Striped),
            striped if striped < 1.0 - NEARLY_ALL => Some(WindowKind::Irregular),
            _ => None,
        };
        let seam = window_width(self.rings).map_or(0, |width| seam_degrees(width, self.rings - 1 - width));
        Structure { territories: territories::restore(self.territories, in_gaps, 2 * seam), ..self }
    }

    /// The texture of each periodic territory.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.territories.iter().filter_map(|territory| territory.texture.as_ref())
    }
}

/// The width of the windows on a board of so many settled rings, unless that is too small to measure.
fn window_width(rings: i64) -> Option<i64> {
    let width = WIDEST_WINDOW.min(1 << (rings / 6).checked_ilog2()?);
    (width >= SMALLEST_WINDOW).then_some(width)
}

/// The angle of a window and a half, on the ring of this radius.
fn seam_degrees(width: i64, radius: i64) -> usize {
    (1.5 * width as f64 / radius as f64).to_degrees().ceil() as usize
}

struct SampledRing {
    /// The window in the middle of each degree.
    windows: Vec<WindowKind>,
    /// An irregular window this near to a periodic one is only a seam.
    seam_degrees: usize,
}

impl SampledRing {
    fn new(grid: &mut WindowGrid, radius: i64) -> SampledRing {
        let point = |degree: usize| {
            let direction = DVec2::from_angle((degree as f64 + 0.5).to_radians());
            let on_unit_square = direction / direction.abs().max_element();
            (on_unit_square * radius as f64).round().as_i64vec2()
        };
        let windows = (0..DEGREES).map(|degree| grid.at(point(degree))).collect();
        SampledRing { windows, seam_degrees: seam_degrees(grid.width, radius) }
    }

    /// Counts the irregular windows that are not seams.
    fn irregular_windows(&self) -> usize {
        let is_seam = |degree: usize| {
            let mut nearby = DEGREES + degree - self.seam_degrees..=DEGREES + degree + self.seam_degrees;
            nearby.any(|other| self.windows[other % DEGREES].texture().is_some())
        };
        (0..DEGREES).filter(|&degree| self.windows[degree] == WindowKind::Irregular && !is_seam(degree)).count()
    }
}

/// Ranks the periods of some windows' `textures`, by their share of `windows` windows in all.
fn most_common_periods(textures: Vec<&Texture>, windows: usize) -> Vec<PeriodShare> {
    let counts = textures.into_iter().counts_by(|texture| (texture.cells, texture.periods));
    let ranked = counts.into_iter().sorted_by_key(|&(lattice, count)| (Reverse(count), lattice));
    let shares =
        ranked.map(|((cells, periods), count)| PeriodShare { periods, cells, share: count as f64 / windows as f64 });
    shares.filter(|period| period.share >= 0.01).take(MOST_PERIODS).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
pub enum Stability {
    /// A law holds forever.
    #[strum(serialize = "proved for ever")]
    Proved,
    /// The counts by ring have a period, but no law is proved.
    #[strum(serialize = "regular, not proved")]
    Regular,
    #[strum(serialize = "still changing")]
    Changing,
}

impl Stability {
    /// The stability after `rings` settled rings, and the ring since which it holds.
    /// `law` is called only if the counts have a period.
    pub fn of(census: &Census, rings: i64, law: impl FnOnce() -> Option<Arc<Law>>) -> (Stability, i64) {
        /// How many of the last rings are tested first. They show any period, and a law's board has millions.
        const RECENT_RINGS: i64 = 1 << 14;
        let period_from = |first: i64| {
            let pieces_on = |ring: i64, player: usize| {
                let [inside, through] = [0, 1].map(|step| census.pieces_inside(player, (first + ring + step) as u64));
                (through - inside) as i64
            };
            CountPeriod::of(rings - first, census.tallies().len(), pieces_on)
        };
        let changing = (Stability::Changing, rings);
        if period_from((rings - RECENT_RINGS).max(0)).is_none() {
            return changing;
        }
        match law().map(|law| law.formula().from_ring) {
            Some(from_ring) if from_ring < rings => (Stability::Proved, from_ring),
            _ => period_from(0).map_or(changing, |period| (Stability::Regular, period.since)),
        }
    }
}
