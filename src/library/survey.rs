//! The results of surveys.

use std::path::{Path, PathBuf};

use super::{Control, Error, Progress};
use crate::survey::SurveyResults;

/// The games in the folders of some surveys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// A JSON object for each game, as its shard's file has it, in the order of the games' indices.
    pub lines: Vec<String>,
    /// For each survey that lacks some games, a sentence that names its missing or unfinished shards.
    pub missing: Vec<String>,
}

/// Reads folders that `knights survey` has written, with each game of a survey once. As `knights rank` does, it plays
/// again the games that the first release may have misplayed, and leaves the folders as they are.
pub fn read_survey(folders: &[impl AsRef<Path>], control: &Control) -> Result<Survey, Error> {
    let folders: Vec<PathBuf> = folders.iter().map(|folder| folder.as_ref().into()).collect();
    let mut survey = Survey::default();
    let mut bytes = 0;
    for mut results in SurveyResults::read_by_survey(&folders, control).map_err(Error::of)? {
        results.replay_doubtful(control, |_, _| Ok(())).map_err(Error::of)?;
        survey.missing.extend(results.describe_missing());
        let mut report = control.reporter();
        for (done, game) in (1..).zip(&results.games) {
            let (_, line) = results.record_and_line(game).map_err(Error::of)?;
            bytes += line.len() as u64;
            control.check_room(bytes, "the survey's lines")?;
            survey.lines.push(line);
            report(Progress { done, total: results.games.len() as u64, unit: "games" }).map_err(Error::of)?;
        }
    }
    Ok(survey)
}
