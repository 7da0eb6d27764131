//! Draws the explorer's view at any size, in the background.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};

use anyhow::Context;
use glam::UVec2;

use crate::explorer::Explorer;
use crate::formats::{WholeFile, png};

/// Dropping it cancels the export, which then leaves no file.
pub struct Export {
    pub path: PathBuf,
    bytes: u64,
    bytes_done: Arc<AtomicU64>,
    pub outcome: Receiver<anyhow::Result<()>>,
}

impl Export {
    pub fn start(explorer: &Explorer, size: UVec2, path: PathBuf) -> Export {
        let ((scene, bands), target, bytes_done) = (explorer.export(size), path.clone(), Arc::new(AtomicU64::new(0)));
        let (progress, (finished, outcome)) = (Arc::downgrade(&bytes_done), mpsc::channel());
        std::thread::spawn(move || {
            let bands = bands.map(|band| {
                progress.upgrade().context("cancelled")?.fetch_add(band.len() as u64, Ordering::Relaxed);
                Ok(band)
            });
            let write = || WholeFile::create(&target)?.write(|file| png::write(file, size, &scene, bands));
            finished.send(write()).ok()
        });
        Export { path, bytes: size.as_u64vec2().element_product() * 3, bytes_done, outcome }
    }

    pub fn progress(&self) -> f32 {
        self.bytes_done.load(Ordering::Relaxed) as f32 / self.bytes as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::scene::Scene;
    use crate::game::Goal;

    #[test]
    fn an_export_carries_the_game_and_the_view() {
        let (folder, explorer) = (tempfile::tempdir().unwrap(), Explorer::paused("knight zebra", 5000));
        let export = Export::start(&explorer, explorer.camera().size * 2, folder.path().join("view.png"));
        export.outcome.recv().unwrap().unwrap();
        let scene = Scene::open(&export.path).unwrap();
        assert_eq!((export.progress(), &scene.rules, scene.goal), (1.0, explorer.rules(), Some(Goal::Pieces(5000))));
        assert_eq!(scene.view.scale, Some(explorer.camera().scale * 2.0));
    }

    #[test]
    fn a_cancelled_export_leaves_no_file() {
        let (folder, explorer) = (tempfile::tempdir().unwrap(), Explorer::paused("knight zebra", 5000));
        let Export { outcome, bytes_done, .. } =
            Export::start(&explorer, UVec2::splat(100_000), folder.path().join("view.png"));
        drop(bytes_done);
        assert!(outcome.recv().unwrap().is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
