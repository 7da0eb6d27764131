//! Draws the explorer's view at any size, or a film of its game, in the background.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};

use super::saving::SaveJob;
use crate::explorer::{Explorer, FilmOptions, PictureOptions};
use crate::export::Poster;
use crate::formats::WholeFile;
use crate::simulation::{Halt, Monitor, Progress};

/// An export on another thread. Dropping this cancels the export, which then leaves no file.
pub struct Export {
    /// The share that is done, as the bits of an `f32`.
    share: Arc<AtomicU32>,
    pub job: SaveJob,
}

impl Export {
    pub fn picture(explorer: &Explorer, options: PictureOptions, path: PathBuf) -> Export {
        let mut view = explorer.export(options);
        Export::start(path, move |file, share| pollster::block_on(view.write_png(file, None, &mut monitor(share))))
    }

    pub fn poster(poster: Poster, path: PathBuf) -> Export {
        Export::start(path, move |file, share| pollster::block_on(poster.write(file, &mut monitor(share))))
    }

    pub fn film(explorer: &Explorer, options: FilmOptions, path: PathBuf) -> Export {
        let mut film = explorer.film(options);
        Export::start(path, move |file, share| {
            film.check(options.container)?;
            pollster::block_on(film.write(options.container, file, &mut monitor(share)))
        })
    }

    fn start(
        path: PathBuf,
        fill: impl FnOnce(&mut dyn Write, Weak<AtomicU32>) -> anyhow::Result<()> + Send + 'static,
    ) -> Export {
        let share = Arc::default();
        let weak_share = Arc::downgrade(&share);
        let (job, finish) = SaveJob::new(path.clone());
        let write = move || WholeFile::create(&path)?.write(|file| fill(file, weak_share));
        std::thread::spawn(move || finish(write()));
        Export { share, job }
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.share.load(Ordering::Relaxed))
    }
}

fn monitor(share: Weak<AtomicU32>) -> impl Monitor {
    async move |progress: Progress| {
        share.upgrade().ok_or(Halt::Stopped)?.store(progress.share().to_bits(), Ordering::Relaxed);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explorer::FilmKind;
    use crate::formats::film::Container;
    use crate::formats::scene::Scene;
    use crate::game::Goal;

    #[test]
    fn an_export_carries_the_game_and_the_view() {
        let folder = tempfile::tempdir().unwrap();
        let explorer = Explorer::paused("knight zebra", 5000);
        let options = PictureOptions::plain(explorer.camera().size * 2);
        let export = Export::picture(&explorer, options, folder.path().join("view.png"));
        export.job.wait().unwrap();
        let scene = Scene::open(&export.job.path).unwrap();
        assert_eq!((export.progress(), &scene.rules, scene.goal), (1.0, explorer.rules(), Some(Goal::Pieces(5000))));
        assert_eq!(scene.view.scale, Some(explorer.camera().scale * 2.0));
    }

    #[test]
    fn a_board_that_does_not_fit_is_exported_all_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let goal = Goal::Pieces(100_000_000);
        let scene = Scene { goal: Some(goal), ..Scene::from("knight zebra".parse::<crate::Rules>().unwrap()) };
        let mut explorer = Explorer::new(scene, crate::stream::Stream::inline(), 2 << 20);
        explorer.settle();
        assert!(explorer.pieces() < goal.count() && explorer.unreached_goal() == Some(goal));
        let export = Export::poster(
            explorer.poster(goal, PictureOptions::plain((20, 20).into())),
            folder.path().join("all.png"),
        );
        export.job.wait().unwrap();

        let mut game = crate::Game::new(explorer.rules());
        game.play(goal.count()).unwrap();
        let expected = game.draw(&crate::ViewOptions::new().size(20, 20).with("look", "vivid")).unwrap();
        let exported = crate::Picture::from_png(&std::fs::read(folder.path().join("all.png")).unwrap()).unwrap();
        assert_eq!(exported.pixels(), expected.pixels());
        explorer.apply(crate::explorer::Command::Seek(5));
        assert_eq!(explorer.unreached_goal(), None);
    }

    #[test]
    fn a_canceled_export_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let explorer = Explorer::paused("knight zebra", 5000);
        let picture = PictureOptions::plain(glam::UVec2::splat(99));
        let film =
            FilmOptions { kind: FilmKind::Growth, picture, container: Container::Gif, seconds: 600, bounces: false };
        let huge = PictureOptions { size: glam::UVec2::splat(100_000), ..picture };
        let exports = [
            Export::picture(&explorer, huge, folder.path().join("view.png")),
            Export::film(&explorer, film, folder.path().join("film.gif")),
        ];
        for job in exports.map(|export| export.job) {
            assert!(job.wait().is_err());
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
