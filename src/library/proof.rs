//! Proofs that a pattern goes on forever.

use std::fmt;
use std::sync::Arc;

use super::{Control, Error, Sequence};
use crate::formats::{self, verdict};
use crate::game::{Goal, InputError, Rules};
use crate::law::{Law, ProofFailure};
use crate::sequences::{Listing, NamedSequence};
use crate::simulation::{Simulation, USUAL_SEARCH};

/// Looks for a law within so many pieces, by default 10^10, as `knights prove` does.
///
/// ```
/// use knights::{Control, Rules, Verdict};
///
/// let Verdict::Proved(theorem) = knights::prove(&Rules::default(), None, &Control::new())? else { panic!() };
/// assert_eq!(theorem.period(), 2);
/// assert_eq!(theorem.densities(), [(1, 2), (1, 2)]);
/// # Ok::<(), knights::Error>(())
/// ```
pub fn prove(rules: &Rules, up_to: Option<u64>, control: &Control) -> Result<Verdict, Error> {
    verdict_of(&mut Simulation::new(rules, control.clone()), search_limit(up_to)?)
}

/// Looks for a law as [`prove`] does. Without one, it also observes what repeats on the search's outer rings, if those
/// are enough.
///
/// ```
/// let (_, observation) = knights::prove_or_observe(&"4xknight".parse()?, Some(1_000_000), &knights::Control::new())?;
/// assert!(observation.unwrap().to_string().starts_with("As measured on rings"));
/// # Ok::<(), knights::Error>(())
/// ```
pub fn prove_or_observe(
    rules: &Rules,
    up_to: Option<u64>,
    control: &Control,
) -> Result<(Verdict, Option<Observation>), Error> {
    let limit = search_limit(up_to)?;
    let mut simulation = Simulation::new(rules, control.clone());
    let observed = simulation.observe(limit).map_err(Error::of)?;
    let verdict = verdict_of(&mut simulation, limit)?;
    let (Verdict::Unproved(Unproved(failure)), Some(observed)) = (&verdict, observed) else {
        return Ok((verdict, None));
    };
    let json = verdict::unproved_in_full(rules, *failure, Some(&observed))["observed"].to_string();
    Ok((verdict, Some(Observation { summary: observed.summary(), json })))
}

fn search_limit(up_to: Option<u64>) -> Result<Goal, InputError> {
    up_to.map_or(USUAL_SEARCH, Goal::Pieces).without_law("a search for one must play them")
}

fn verdict_of(simulation: &mut Simulation, limit: Goal) -> Result<Verdict, Error> {
    Ok(match simulation.prove(limit).map_err(Error::of)? {
        Ok(law) => Verdict::Proved(Theorem { rules: simulation.rules().clone(), law }),
        Err(failure) => Verdict::Unproved(Unproved(failure)),
    })
}

/// What [`prove`] has found.
#[derive(Debug)]
pub enum Verdict {
    /// The game has a law.
    Proved(Theorem),
    /// No law was proved, though the game may have one.
    Unproved(Unproved),
}

/// A proved law: from some ring outward, the board is straight walls and periodic sectors. It prints as its statement.
#[derive(Debug)]
pub struct Theorem {
    pub(super) rules: Rules,
    pub(super) law: Arc<Law>,
}

impl Theorem {
    /// The ring from which the law holds.
    pub fn first_ring(&self) -> u64 {
        self.law.formula().from_ring as u64
    }

    /// After how many rings the pattern repeats.
    pub fn period(&self) -> u64 {
        self.law.formula().period as u64
    }

    /// Each player's share of all cells in the limit, as a numerator and a denominator in lowest terms.
    pub fn densities(&self) -> Vec<(u64, u64)> {
        self.law.densities().iter().map(|share| (*share.numer() as u64, *share.denom() as u64)).collect()
    }

    /// The law as `knights prove --formula` writes it. In `pari` or `python` it is a program for the n-th cell of a
    /// player, by default the first. In `latex` it is the theorem, by default for all players.
    ///
    /// ```
    /// use knights::{Control, Verdict};
    ///
    /// let Verdict::Proved(theorem) = knights::prove(&"king king".parse()?, None, &Control::new())? else { panic!() };
    /// assert!(theorem.formula("python", Some(2), &Control::new())?.contains("def a(n)"));
    /// # Ok::<(), knights::Error>(())
    /// ```
    pub fn formula(&self, language: &str, player: Option<usize>, control: &Control) -> Result<String, Error> {
        let sequence =
            NamedSequence { rules: self.rules.clone(), listing: player.map(Listing::Player), ..Default::default() };
        self.formula_for(&Sequence(sequence), language, control)
    }

    /// The [formula](Theorem::formula) for a sequence of a player's cells in the theorem's game. For an OEIS entry, it
    /// has that entry's name and offset.
    pub fn formula_for(&self, sequence: &Sequence, language: &str, control: &Control) -> Result<String, Error> {
        if sequence.rules().mechanics() != self.rules.mechanics() || sequence.0.is_differenced {
            return Err(InputError::new(format!("the sequence is not a player's cells in \"{}\"", self.rules)).into());
        }
        let sequence = NamedSequence { control: control.clone(), ..sequence.0.clone() };
        sequence.formula(language.parse()?, &self.law).map_err(Error::of)
    }

    /// The JSON object that `knights prove --json` prints, which also has each player's count by ring as polynomials.
    pub fn statement_json(&self) -> String {
        verdict::proved_in_full(&self.rules, &self.law).to_string()
    }

    /// The text of the file that `knights verify` checks.
    pub fn to_json(&self) -> String {
        let mut file = Vec::new();
        formats::law::write(&mut file, &self.rules, &self.law).expect("a vector takes any bytes");
        String::from_utf8_lossy(&file).into()
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.law.theorem(&self.rules))
    }
}

/// Why no law is proved. It prints as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unproved(ProofFailure);

impl Unproved {
    /// The ring since which the counts by ring have had a period, if they have one.
    pub fn regular_since_ring(&self) -> Option<u64> {
        self.0.regular_since_ring().map(|ring| ring as u64)
    }

    /// The approximate ring at which a pattern that repeats can first change, if that is known.
    pub fn can_change_at_ring(&self) -> Option<u64> {
        self.0.can_change_at_ring().map(|ring| ring as u64)
    }
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What repeats on the outer rings of a game without a law. None of it is proved. It prints as a summary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    summary: String,
    json: String,
}

impl Observation {
    /// The JSON object that `knights prove --json` prints under `observed`, with each part's angles and densities.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
