//! The pieces of a game from a late turn on.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Driver, Halt};
use crate::engine::{Placement, Tally};
use crate::game::bytes::Bytes;
use crate::game::{Goal, Rules};
use crate::geometry::Place;
use crate::geometry::spiral::place_of;
use crate::law::Law;

/// What a search leaves to go on from.
pub enum HeadStart {
    Law(Arc<Law>),
    /// It has been played for its counts alone.
    Engine(Box<Driver>),
}

impl HeadStart {
    pub fn none(rules: &Rules) -> HeadStart {
        HeadStart::Engine(Driver::new(rules).into())
    }

    /// Makes it ready to give the pieces after the first so many, playing for counts alone if it must.
    pub fn skip_to(
        self,
        rules: &Rules,
        pieces: u64,
        budget: u64,
        mut report: impl FnMut(u64),
    ) -> Result<HeadStart, Halt> {
        let goal = Goal::Pieces(pieces);
        let mut driver = match self {
            HeadStart::Law(law) if law.tallies(goal, u64::MAX).is_some() => return Ok(HeadStart::Law(law)),
            HeadStart::Engine(driver) if driver.engine().pieces() <= pieces => driver,
            _ => Driver::new(rules).into(),
        };
        while !driver.has_reached(goal) {
            if driver.engine().memory() > budget {
                return Err(Halt::PlayersTooFarApart(Bytes(budget)));
            }
            driver.play_slice(goal, &mut ())?;
            report(driver.progress(goal));
        }
        Ok(HeadStart::Engine(driver))
    }
}

/// The pieces after the first `skipped`, in turn order and without end. Every player must have left the law's centre by then.
pub fn pieces_by_law(law: Arc<Law>, skipped: u64) -> impl Iterator<Item = Placement> {
    let players = law.formula().players();
    let ahead_of = |player: usize| Ahead {
        cell: law.cell_in_round(player, Tally::share(skipped, player, players)),
        places: VecDeque::new(),
    };
    let mut searches: Vec<_> = (0..players).map(ahead_of).collect();
    let in_turn = (0..players).cycle().skip((skipped % players as u64) as usize);
    (skipped + 1..).zip(in_turn).map(move |(turn, player)| {
        let place = searches[player].next(&law, player);
        let (x, y) = place.position();
        Placement { turn, player: player + 1, cell: place.cell(), x, y }
    })
}

/// A player's next few pieces, since a law is read faster by the row than by the cell.
struct Ahead {
    places: VecDeque<Place>,
    /// The first that has not been read.
    cell: u64,
}

impl Ahead {
    #[inline]
    fn next(&mut self, law: &Law, player: usize) -> Place {
        const CELLS_AT_ONCE: u64 = 1024;
        if self.places.is_empty() {
            let first = place_of(law.next_cell_of(Some(player), self.cell));
            let end = first.ahead(first.cells_left().min(CELLS_AT_ONCE) as i64);
            law.formula().read_row(first.ring, first.side, first.along..end.along, |along, code| {
                if usize::from(code) == player + 1 {
                    self.places.push_back(Place { along, ..first });
                }
            });
            self.cell = end.cell();
        }
        self.places.pop_front().expect("the first cell that was read is the player's")
    }
}
