//! Remembers the scene from one start to the next.

use std::path::{Path, PathBuf};

use web_time::{Duration, Instant};

use crate::explorer::Explorer;
use crate::formats::scene::Scene;
use crate::game::Rules;

/// Edits are saved as they happen, so that a crash loses none, but no more often than this.
const EDIT_INTERVAL: Duration = Duration::from_secs(1);

/// The path of a file in which the explorer remembers something, if the system has a folder for that.
pub fn state_file(name: &str) -> Option<PathBuf> {
    dirs::state_dir().or_else(dirs::data_local_dir).map(|folder| folder.join("knights").join(name))
}

pub struct LastScene {
    path: Option<PathBuf>,
    saved_rules: Rules,
    saved_at: Option<Instant>,
}

impl LastScene {
    /// Starts tracking edits, and returns the remembered scene too if it is wanted and readable.
    pub fn load(starting: &Scene, wanted: bool) -> (LastScene, Option<Scene>) {
        let path = state_file("last-scene.toml");
        let scene = path.as_deref().filter(|_| wanted).and_then(|path| Scene::open(path).ok());
        (LastScene { path, saved_rules: starting.rules.clone(), saved_at: None }, scene)
    }

    /// Saves an edit of the rules, or returns how long that save must still wait.
    pub fn save_if_edited(&mut self, explorer: &Explorer) -> Option<Duration> {
        if *explorer.rules() == self.saved_rules {
            return None;
        }
        let wait = self.saved_at.and_then(|saved| EDIT_INTERVAL.checked_sub(saved.elapsed()));
        if wait.is_none() {
            self.save(explorer);
        }
        wait
    }

    /// Saves the scene and returns its path. The default game does not replace a scene that is still on offer.
    pub fn save_at_exit(&mut self, explorer: &Explorer, still_on_offer: bool) -> Option<&Path> {
        if still_on_offer && *explorer.rules() == Rules::default() {
            return None;
        }
        self.save(explorer)
    }

    fn save(&mut self, explorer: &Explorer) -> Option<&Path> {
        self.saved_rules = explorer.rules().clone();
        self.saved_at = Some(Instant::now());
        // This is a convenience, and a home folder that cannot be written is no reason to complain.
        let path = self.path.as_deref()?;
        std::fs::create_dir_all(path.parent()?).ok()?;
        explorer.scene().save(path).ok().map(|()| path)
    }
}
