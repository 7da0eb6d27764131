//! Pairs of a key and a value, which is how TOML, links and command lines all give a scene.

use std::fmt::Display;

use super::Scene;
use super::options::{OPTIONS, Topic};
use super::syntax::Syntax;
use crate::game::notation::BoardAndTurns;
use crate::game::{InputError, Rules, quoted, suggestion};
use crate::geometry::CellOrder;

/// A place in a file's text, by its byte offset.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl Location<'_> {
    pub fn line_index(self) -> usize {
        self.text.bytes().take(self.at).filter(|&byte| byte == b'\n').count()
    }

    pub fn error(self, cause: impl Display) -> InputError {
        InputError::new(format!("line {}: {cause}", self.line_index() + 1))
    }
}

/// A key as it was written, with its value as the command line would spell it.
pub struct Pair<'a> {
    pub key: &'a str,
    pub value: String,
    /// Where the pair stands, if it is from a file.
    pub location: Option<Location<'a>>,
}

impl Pair<'_> {
    pub fn has_key(&self, key: &str) -> bool {
        self.key.trim().eq_ignore_ascii_case(key)
    }

    fn error(&self, cause: impl Display) -> InputError {
        self.location.map_or_else(|| InputError::new(cause.to_string()), |location| location.error(&cause))
    }
}

pub struct Pairs<'a>(pub Vec<Pair<'a>>);

impl<'a> Pairs<'a> {
    /// Splits each part into its key and its value, at the first of the `separators`.
    pub fn split(parts: impl Iterator<Item = &'a str>, separators: &[char]) -> Pairs<'a> {
        let halves = parts.map(|part| part.split_once(separators).unwrap_or((part, "")));
        Pairs(halves.map(|(key, value)| Pair { key, value: value.trim().into(), location: None }).collect())
    }

    fn get(&self, key: &str) -> Option<&Pair<'a>> {
        self.0.iter().find(|pair| pair.has_key(key))
    }

    /// Parses a key's value, if the key is given.
    pub fn read<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).map(|pair| parse(&pair.value).map_err(|error| pair.error(error))).transpose()
    }

    /// Refuses a key that is not `known`, or is given twice.
    pub fn check_keys(&self, known: &[&str]) -> Result<(), InputError> {
        for (index, pair) in self.0.iter().enumerate() {
            let Some(key) = known.iter().find(|key| pair.has_key(key)) else {
                let advice = suggestion(pair.key.trim(), known.iter().copied());
                let advice = advice.unwrap_or_else(|| format!("the keys here are {}", known.join(", ")));
                return Err(pair.error(format!("{} is not a key: {advice}", quoted(pair.key))));
            };
            if self.0[..index].iter().any(|earlier| earlier.has_key(key)) {
                return Err(pair.error(format!("{} is given twice", quoted(pair.key))));
            }
        }
        Ok(())
    }

    /// Applies the options among the pairs to a scene.
    pub fn read_options(&self, scene: &mut Scene, syntax: Syntax) -> Result<(), InputError> {
        let mut goals =
            OPTIONS.iter().filter(|option| option.topic == Topic::Goal).filter_map(|goal| self.get(goal.key));
        if let (Some(first), Some(second)) = (goals.next(), goals.next()) {
            return Err(second.error(format!("give only one of {} and {}, not both", first.key, second.key)));
        }
        for option in OPTIONS {
            self.read(option.key, |text| (option.read)(scene, text, syntax))?;
        }
        Ok(())
    }

    /// The scene of these pairs, whose players are given as words.
    pub fn scene(&self, players: &str, syntax: Syntax) -> Result<Scene, InputError> {
        let turns = self.read("turns", |text| Ok(text.into()))?;
        let setting = BoardAndTurns { cell_order: self.read("board", str::parse)?, turns };
        let mut scene = Scene::from(Rules::parse(players, &setting, CellOrder::default())?);
        self.read_options(&mut scene, syntax)?;
        Ok(scene)
    }
}
