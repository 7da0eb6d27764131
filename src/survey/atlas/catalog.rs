//! What the atlas's page holds of every game: enough to search, sort and show its card. `web/atlas/catalog.js` reads it.
//!
//! The catalog has a column for each fact and stores each word once, so that 100,000 games take a few megabytes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::details::Details;
use crate::formats::link;
use crate::game::count::counted;
use crate::game::notation;
use crate::measures::{Structure, percent};
use crate::picture::Look;
use crate::survey::ranking::Embedding;
use crate::survey::records::{GameRecord, SurveySettings};
use crate::survey::results::SurveyResults;
use crate::survey::thumbnail::ThumbnailView;

/// How many games share one file of details.
pub const GAMES_PER_FILE: usize = 250;

/// A position in [`Catalog::words`].
type WordId = u32;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalog<'a> {
    subject: String,
    /// A sentence about the missing shards, or nothing.
    gaps: String,
    /// The address of the web explorer, if there is one to link to.
    explorer: Option<&'a str>,
    synonyms: BTreeMap<String, String>,
    words: Vec<String>,
    #[serde(skip)]
    word_ids: FxHashMap<String, WordId>,
    /// An estimate of the memory that the words, their ids and the notes take.
    #[serde(skip)]
    pub text_bytes: usize,
    #[serde(flatten)]
    columns: Columns,
    games_per_file: usize,
    /// The details of the first games, which the page holds itself.
    pub first_details: Vec<Details>,
}

/// Each column has an item for each game, the most interesting game first.
#[derive(Default, Serialize)]
struct Columns {
    indices: Vec<u64>,
    /// Each game's players, and then any flags.
    titles: Vec<Box<[WordId]>>,
    /// Each game's command line, whose words the page joins with spaces.
    commands: Vec<Box<[WordId]>>,
    /// Each game's link, whose words the page appends to the explorer's address.
    links: Vec<Box<[WordId]>>,
    /// How each thumbnail differs from a true picture of the whole board, if it does.
    views: Vec<Option<WordId>>,
    kinds: Vec<WordId>,
    outlooks: Vec<Option<WordId>>,
    notes: Vec<Option<Box<str>>>,
    embeddings: Vec<Embedding>,
    /// A column for each measure, with `None` for a game that is not measured.
    measures: BTreeMap<&'static str, Vec<Option<serde_json::Number>>>,
}

impl<'a> Catalog<'a> {
    pub fn new(results: &SurveyResults, link_base: Option<&'a str>) -> Catalog<'a> {
        let SurveySettings { count, unit, .. } = &results.settings;
        let family = results.settings.family_in_words();
        Catalog {
            subject: format!("{family}, at {} each", counted(*count, unit.trim_end_matches('s'))),
            gaps: results.describe_missing().unwrap_or_default(),
            explorer: link_base.map(link::page_of),
            synonyms: notation::synonyms(),
            games_per_file: GAMES_PER_FILE,
            ..Catalog::default()
        }
    }

    pub fn add(&mut self, record: &GameRecord, thumbnail: &ThumbnailView, embedding: Embedding, interest: f64) {
        let scene = &thumbnail.scene;
        let summary = &record.measurements.summary;
        let structure = summary.structure.as_ref();
        let unmeasured = Structure::why_missing(scene.rules.cell_order(), summary.settled_cells);

        let title = self.intern_all(words_and_flags(&scene.rules.bare_text()));
        let command = self.intern_all(words_and_flags(&scene.command_line()));
        let link = self.intern_all(link::fragment(scene).split_inclusive(['/', '&']));
        let view = match scene.look {
            _ if thumbnail.is_cropped => Some(self.intern("Close-up")),
            Some(Look::Weave) => Some(self.intern("Weave")),
            _ => None,
        };
        let kind = self.intern(structure.map_or(unmeasured, |structure| structure.class.into()));
        let outlook = structure.and_then(|structure| structure.stability).map(|outlook| self.intern(outlook.into()));
        self.text_bytes += record.note.as_ref().map_or(0, String::len);
        let columns = &mut self.columns;
        columns.indices.push(record.index);
        columns.titles.push(title);
        columns.commands.push(command);
        columns.links.push(link);
        columns.views.push(view);
        columns.kinds.push(kind);
        columns.outlooks.push(outlook);
        columns.notes.push(record.note.as_deref().map(Box::from));
        columns.embeddings.push(embedding);

        let to_tenths = |value: f64| serde_json::Number::from_f64((value * 10.0).round() / 10.0);
        // The page prints these digits as they are, so a card and its details agree.
        let percentage = |share: fn(&Structure) -> f64| percent(share(structure?)).trim_end_matches('%').parse().ok();
        let longest_period = structure.and_then(|structure| structure.periods.iter().map(|period| period.cells).max());
        let measures = [
            ("interest", to_tenths(interest)),
            ("periodic", percentage(|structure| structure.periodic_share)),
            ("solid", percentage(|structure| structure.solid_share)),
            ("empty", percentage(|structure| structure.empty_share)),
            ("territories", structure.map(|structure| structure.textures().count().into())),
            ("period", longest_period.map(Into::into)),
            ("change", structure.map(|structure| structure.last_change_ring.into())),
            ("drift", Some(summary.drift_cells.into())),
        ];
        for (name, value) in measures {
            columns.measures.entry(name).or_default().push(value);
        }
    }

    fn intern(&mut self, word: &str) -> WordId {
        // A new word is stored twice, and both containers have spare room.
        const OVERHEAD: usize = 160;
        self.text_bytes += size_of::<WordId>();
        *self.word_ids.entry(word.into()).or_insert_with(|| {
            self.text_bytes += 2 * word.len() + OVERHEAD;
            self.words.push(word.into());
            self.words.len() as WordId - 1
        })
    }

    fn intern_all(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Box<[WordId]> {
        words.into_iter().map(|word| self.intern(word.as_ref())).collect()
    }
}

/// Splits a command line at spaces, but keeps each flag together with its value.
fn words_and_flags(line: &str) -> Vec<String> {
    let mut parts = line.split(" --");
    let before_flags = parts.next().unwrap_or_default().split(' ').map(String::from);
    before_flags.chain(parts.map(|flag| format!("--{flag}"))).collect()
}
