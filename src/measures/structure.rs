//! Order and chaos on the settled board, from windows around its outer rings, and whether the pattern still changes.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::IntoStaticStr;

use super::sampling::{SampledRing, Sampling};
use super::territories::{self, DEGREES, Territory};
use super::window::{Texture, WindowKind};
use crate::board::{Board, Census, profile};
use crate::geometry::{CELL_LIMIT, CellOrder};
use crate::law::{CountPeriod, Law};

const MOST_PERIODS: usize = 5;

/// A board's kind, as a whole. It converts into the words that `knights stats` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// Most windows are periodic, and most of those have one player on every cell.
    #[strum(serialize = "solid territories")]
    SolidTerritories,
    /// Most windows are periodic, but many of those are not solid.
    #[strum(serialize = "periodic textures")]
    PeriodicTextures,
    /// Periodic windows lie beside many others.
    #[strum(serialize = "order and chaos")]
    Mixed,
    /// Few windows are periodic, and many are irregular.
    Chaotic,
    /// Over 99% of the cells are empty.
    Sparse,
}

/// A pair of periods, and how common it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PeriodShare {
    /// The two shifts, as in a [`Texture`].
    pub periods: [[i32; 2]; 2],
    /// How many cells the repeating part has.
    pub cells: u32,
    /// The share of the sampled windows that have these periods.
    pub share: f64,
}

/// Order and chaos on a settled board, as small windows around its outer rings show them.
/// Apart from a proof, these are heuristics about a finite board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Structure {
    /// The board's kind, as a whole.
    pub class: Class,
    /// How many rings are settled.
    pub rings: i64,
    /// The angle that a ring spans: 360, or 90 on a board with a corner.
    #[serde(default = "full_circle", skip_serializing_if = "is_full_circle")]
    pub degrees: usize,
    /// The share of the settled rings' cells that are empty.
    pub empty_share: f64,
    /// The share of the sampled windows that repeat in two directions.
    pub periodic_share: f64,
    /// The share of the sampled windows in which one player holds every cell.
    pub solid_share: f64,
    /// The share of the sampled windows that repeat in only one direction.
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

fn full_circle() -> usize {
    DEGREES
}

fn is_full_circle(degrees: &usize) -> bool {
    *degrees == DEGREES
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
    /// Whether a board has rings, along which its structure is measured.
    pub(crate) fn is_measured_on(cell_order: CellOrder) -> bool {
        cell_order != CellOrder::Hilbert
    }

    /// What is said in place of the structure of a game with so many settled cells.
    pub(crate) fn why_missing(cell_order: CellOrder, settled: u64) -> &'static str {
        // A survey's file could hold any number.
        let rings = cell_order.place_of(settled.min(CELL_LIMIT)).ring;
        match Sampling::new(cell_order, rings) {
            _ if !Structure::is_measured_on(cell_order) => "not measured on the Hilbert curve",
            None => "too small to tell",
            Some(_) => "not measured by this older survey",
        }
    }

    /// Measures the first `settled` cells, unless they are too few to tell or lie on the Hilbert curve.
    /// `law` gives the game's law, and is called only if the board looks regular.
    pub(crate) fn of(board: &Board, settled: u64, law: impl FnOnce() -> Option<Arc<Law>>) -> Option<Structure> {
        let cell_order = board.cell_order();
        let rings = cell_order.place_of(settled).ring;
        let sampling = Sampling::new(cell_order, rings).filter(|_| Structure::is_measured_on(cell_order))?;
        let sampled = sampling.rings_of(board);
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
            degrees: sampled[0].windows.len(),
            empty_share,
            periodic_share,
            solid_share,
            striped_share,
            periods: most_common_periods(textures, windows.len()),
            territories: territories::find(&sampled[0].windows, sampling.widest_border()),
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
        // Those surveys measured only the spiral.
        let widest_border = Sampling::new(CellOrder::Spiral, self.rings).map_or(0, |sampling| sampling.widest_border());
        let degrees = self.degrees.clamp(1, DEGREES);
        let territories = territories::restore(self.territories, vec![in_gaps; degrees], widest_border);
        Structure { degrees, territories, ..self }
    }

    /// The JSON object that `knights stats --json` prints under `structure`.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("all keys are text")
    }

    /// The texture of each periodic territory.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.territories.iter().filter_map(|territory| territory.texture.as_ref())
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

/// Whether a pattern still changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stability {
    /// A law holds forever.
    #[strum(serialize = "proved forever")]
    Proved,
    /// The counts by ring have a period, but no law is proved.
    #[strum(serialize = "regular, not proved")]
    Regular,
    /// The counts by ring have no period so far.
    #[strum(serialize = "still changing")]
    Changing,
}

impl Stability {
    /// The stability after `rings` settled rings, and the ring since which it holds.
    /// `law` is called only if the counts have a period.
    fn of(census: &Census, rings: i64, law: impl FnOnce() -> Option<Arc<Law>>) -> (Stability, i64) {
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
