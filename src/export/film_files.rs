//! Writes a film into one file, into a file for each frame, or as a stream of PNGs.

use std::path::{Path, PathBuf};

use anyhow::bail;

use super::{Film, Motion};
use crate::formats::WholeFile;
use crate::formats::film::Container;
use crate::formats::film::numbered::{self, NumberedFrames};
use crate::formats::scene::Scene;
use crate::game::InputError;
use crate::game::count::{counted, grouped};
use crate::simulation::SharedReporter;

/// The files that a film has been written into.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FilmFiles {
    /// The film's one file, or else the file of each frame, in order.
    pub paths: Vec<PathBuf>,
    /// The number of frames, with those on the way back.
    pub frames: u32,
    /// The width and the height of a frame, in pixels.
    pub size: (u32, u32),
}

impl Film {
    /// Writes the film as its path says: by the extension, or as numbered frames. Before any frame is drawn, `create`
    /// is asked for each file that would be replaced, and may refuse it.
    pub fn save(
        mut self,
        path: &Path,
        create: impl Fn(&Path) -> Result<WholeFile, InputError>,
    ) -> anyhow::Result<FilmFiles> {
        let paths = match NumberedFrames::at(path) {
            Some(names) => {
                self.prepare(Container::Png)?;
                numbered::create_named_folder(path)?;
                for path in names.check(self.length())? {
                    create(&path)?;
                }
                self.write_numbered(&names)?;
                (1..=self.length()).map(|number| names.path(number)).collect()
            }
            None => {
                let container = Container::of(path)?;
                self.prepare(container)?;
                self.write_file(container, create(path)?)?;
                vec![path.into()]
            }
        };
        Ok(FilmFiles { paths, frames: self.length(), size: self.size.into() })
    }

    /// Writes one PNG after another.
    pub fn stream(mut self, file: WholeFile) -> anyhow::Result<()> {
        self.prepare(Container::Png)?;
        self.skip_unseen_turns()?;
        let size = self.size;
        self.simulation.control.clone().on_own_threads(|report| {
            file.write(|out| {
                self.number_frames(report, |number, scene, pixels| {
                    numbered::write_frame(out, number, size, scene, pixels)
                })
            })
        })
    }

    /// Finds the turn on which the film ends, and refuses a film that cannot be made.
    fn prepare(&mut self, container: Container) -> anyhow::Result<()> {
        self.check(container)?;
        if let Some(goal) = self.scene.goal {
            self.pieces = self.simulation.turns_to(goal)?;
        }
        if let Motion::Growth { from: Some(from), .. } = self.motion
            && from > self.pieces
        {
            let [from, end] = [counted(from, "piece"), grouped(self.pieces)];
            bail!(InputError::new(format!("the film cannot start at {from}, since it ends at {end}")));
        }
        // The search for a law whose walls are outlined reports to the control, so it must run on the calling thread.
        self.simulation.law_to_outline(&self.scene)?;
        Ok(())
    }

    fn write_file(&mut self, container: Container, file: WholeFile) -> anyhow::Result<()> {
        self.skip_unseen_turns()?;
        self.simulation.control.clone().on_own_threads(|report| {
            file.write(|out| pollster::block_on(self.write(container, out, &mut async |progress| report(progress))))
        })
    }

    fn write_numbered(&mut self, names: &NumberedFrames) -> anyhow::Result<()> {
        self.skip_unseen_turns()?;
        let size = self.size;
        let write = |number: u32, scene: &Scene, pixels: &[u8]| {
            if number == 1 {
                names.remove_earlier_film()?;
            }
            WholeFile::create(&names.path(number))?.write(|out| numbered::write_frame(out, number, size, scene, pixels))
        };
        self.simulation.control.clone().on_own_threads(|report| self.number_frames(report, write))
    }

    /// Calls `write` with each frame's number, scene and pixels.
    fn number_frames(
        &mut self,
        report: &SharedReporter,
        mut write: impl FnMut(u32, &Scene, &[u8]) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut number = 0;
        pollster::block_on(self.draw_frames(false, &mut async |progress| report(progress), |scene, pixels| {
            number += 1;
            write(number, scene, pixels)
        }))
    }
}
