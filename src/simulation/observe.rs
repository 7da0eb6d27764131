//! Two more uses of the search for a law: to observe what repeats where none is proved, and to outline a law's walls.

use std::sync::Arc;

use anyhow::{anyhow, bail};

use super::pacer::play_into;
use super::{Halt, LawUse, Simulation, USUAL_SEARCH};
use crate::engine::{Engine, Tally};
use crate::formats::scene::Scene;
use crate::game::{Goal, InputError};
use crate::law::{Law, Observation};

impl Simulation {
    /// Searches for a law as [`Simulation::prove`] does, and if none is found, observes the outer rings of the search.
    pub fn observe(&mut self, limit: Goal) -> Result<Option<Observation>, Halt> {
        let cell_order = self.rules.cell_order();
        let ring_of = |cell: u64| cell_order.place_of(cell).ring;
        // The search pauses about where the outer rings begin, so that only those have to be played again.
        let least_rings = ring_of(limit.count());
        let inner_rings = least_rings - Observation::rings_wanted(least_rings);
        let _ = self.prove(limit.with_count(cell_order.cells_inside(inner_rings as u64)))?;
        let paused = self.search.engine().map(|engine| (engine.state(), Tally::furthest(engine.tallies_by_seat())));
        let _ = self.prove(limit)?;
        let Some(mut engine) = self.search.end(limit.count()) else { return Ok(None) };

        // A corridor reaches a little way into the rings on either side.
        let end = ring_of(engine.settled()) - 1;
        let wanted = Observation::rings_wanted(end);
        let (start, first_ring) = match paused.map(|(state, furthest)| (state, ring_of(furthest) + 2)) {
            Some((state, first_ring)) if first_ring <= end - wanted / 2 => (state, first_ring.max(end - wanted)),
            // The players are far apart, and the fastest was already past those rings.
            _ => (Engine::new(self.rules.mechanics()).state(), end - wanted),
        };
        Observation::of(self.rules.mechanics(), first_ring.max(1)..end, self.control.budget() / 4, |copy| {
            engine.return_to(&start);
            play_into(&mut engine, Goal::Cells(copy.end()), copy, &self.control)
        })
    }

    /// Proves the game's law, if the scene asks for its walls. A simulation that must play every piece does not use that law.
    pub fn law_to_outline(&mut self, scene: &Scene) -> anyhow::Result<Option<Arc<Law>>> {
        if !scene.has_walls {
            return Ok(None);
        }
        if scene.is_unrolled {
            bail!(InputError::new("walls cannot be outlined in an unrolled view"));
        }
        let proof = match &self.outlined_law {
            Some(law) => Ok(law.clone()),
            None if self.control.law_use == LawUse::WhereQuicker => self.prove(USUAL_SEARCH)?,
            None => self.fresh_copy().prove(USUAL_SEARCH)?,
        };
        let law = proof.map_err(|failure| anyhow!("only a proved law has walls to outline, but {failure}"))?;
        self.outlined_law = Some(law);
        Ok(self.outlined_law.clone())
    }
}
