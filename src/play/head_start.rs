//! The pieces of a game from a late turn on.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Control, Driver, Halt};
use crate::engine::{OutOfCells, Placement, Tally, Turns};
use crate::game::{Goal, Rules};
use crate::geometry::Place;
use crate::geometry::spiral::place_of;
use crate::law::Law;

pub type Pieces = Box<dyn Iterator<Item = Result<Placement, Halt>>>;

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
    pub fn skip_to(self, rules: &Rules, pieces: u64, control: &Control) -> Result<HeadStart, Halt> {
        let goal = Goal::Pieces(pieces);
        let mut driver = match self {
            HeadStart::Law(law) if law.tallies(goal, u64::MAX).is_some() => return Ok(HeadStart::Law(law)),
            HeadStart::Engine(driver) if driver.engine().pieces() <= pieces => driver,
            _ => Driver::new(rules).into(),
        };
        control.play(&mut driver, goal, &mut ())?;
        Ok(HeadStart::Engine(driver))
    }

    /// The pieces after the first `skipped`, in turn order. Where they cannot go on, there are errors without end.
    pub fn pieces_after(self, rules: &Rules, skipped: u64, control: &Control) -> Result<Pieces, Halt> {
        Ok(match self.skip_to(rules, skipped, control)? {
            HeadStart::Engine(driver) => Box::new(played_pieces(*driver, control.clone())),
            HeadStart::Law(law) => {
                let most = law.most_pieces();
                let pieces = pieces_by_law(law, skipped).take_while(move |piece| piece.turn <= most);
                Box::new(pieces.map(Ok).chain(std::iter::repeat(Err(OutOfCells.into()))))
            }
        })
    }
}

fn played_pieces(mut driver: Driver, control: Control) -> impl Iterator<Item = Result<Placement, Halt>> {
    // The pieces of a slice wait in `turns`, outside the budget.
    driver.largest_slice = 1 << 14;
    let mut turns = Turns::of(driver.engine());
    let mut played = Ok(());
    std::iter::repeat_with(move || {
        loop {
            if let Some(piece) = turns.pop() {
                return Ok(piece);
            }
            // The pieces before the last cell are given out first.
            played.clone()?;
            let goal = Goal::Pieces(driver.a_little_further());
            played = control.play_slice(&mut driver, goal, &mut turns);
        }
    })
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
