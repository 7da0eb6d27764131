//! The cells that one seat's leaps close to some set of seats.

use glam::I64Vec2;

use super::cell_set::CellSet;
use super::corners::{RowEnd, cells_round_corner};
use crate::bits::{low_bits, ones};
use crate::engine::rows::{Offsets, RowPlan, add_attacks};
use crate::game::{Exclusion, Leap, SeatSet};
use crate::geometry::{CellOrder, Row, Side};

/// The cells that one [`Exclusion`] attacks. With maps by attacker and not by victim, a commit costs the same however
/// many seats avoid the attacker.
#[derive(Clone)]
pub struct AttackMap {
    pub leaps: Vec<I64Vec2>,
    /// The leaps in the frame of each of the cell order's sides.
    by_side: Vec<SideLeaps>,
    /// The seats to which `attacked` is closed. A row is dropped once all of them have passed it.
    pub victims: SeatSet,
    /// Whether `attacked` has the attacker's own cells too. That saves a set if all other seats are victims.
    pub holds_own_cells: bool,
    pub attacked: CellSet,
}

#[derive(Clone)]
struct SideLeaps {
    /// The offsets of the leaps for each number of rings outward, the furthest ring first.
    rows: Vec<(i64, Offsets)>,
    /// For each [`RowEnd`], the leaps that go round its corner, each with its [`cells_round_corner`].
    corner_leaps: [Vec<(I64Vec2, usize)>; 2],
}

impl AttackMap {
    pub fn new(exclusion: &Exclusion, cell_order: CellOrder, seats: usize) -> AttackMap {
        let leaps: Vec<_> = exclusion.moves.leaps.iter().map(|leap| leap.vector()).collect();
        let holds_own_cells =
            !leaps.is_empty() && SeatSet::others(exclusion.from, seats).without(exclusion.to).is_empty();
        let corner_leaps = |side: Side, end: RowEnd| {
            let with_cells = |&leap: &Leap| (leap.vector(), cells_round_corner(leap, side, end));
            exclusion.moves.leaps.iter().map(with_cells).filter(|&(_, cells)| cells > 0).collect()
        };
        let on_side = |&side: &Side| SideLeaps {
            rows: Offsets::by_row(&exclusion.moves, side, holds_own_cells).into_iter().rev().collect(),
            corner_leaps: [RowEnd::Head, RowEnd::Tail].map(|end| corner_leaps(side, end)),
        };
        let by_side = cell_order.sides().iter().map(on_side).collect();
        AttackMap { leaps, by_side, victims: exclusion.to, holds_own_cells, attacked: CellSet::new(cell_order) }
    }

    #[inline(always)]
    pub fn attack_from(&mut self, point: I64Vec2) {
        for &leap in &self.leaps {
            self.attacked.insert_at(point + leap);
        }
    }

    /// Adds what a plan's pieces attack on their own side.
    #[inline(always)]
    pub fn attack_along(&mut self, plan: &RowPlan) {
        let side = plan.row.side;
        for &(out, offsets) in &self.by_side[side.index()].rows {
            let ring = plan.row.ring + out;
            if side.lies_on(ring) {
                let Some(set) = self.attacked.row_mut(Row { ring, side }) else { break };
                add_attacks(plan, offsets, set, i64::MIN);
            }
        }
    }

    /// Adds what a plan's pieces attack round the corner at one end of their row. These attacks go one at a time.
    #[inline(always)]
    pub fn attack_round_corner(&mut self, plan: &RowPlan, end: RowEnd) {
        let start = if end == RowEnd::Head { plan.row_range.start } else { plan.row_range.end - 64 };
        let pieces = plan.taken.read(start);
        if pieces == 0 {
            return;
        }
        let side = plan.row.side;
        let point = plan.row.place(start).position();
        let ahead = side.ahead();
        for &(vector, cells) in &self.by_side[side.index()].corner_leaps[end as usize] {
            let near_corner = if end == RowEnd::Head { low_bits(cells) } else { !low_bits(64 - cells) };
            for bit in ones(pieces & near_corner) {
                self.attacked.insert_at(point + vector + ahead * bit as i64);
            }
        }
    }
}
