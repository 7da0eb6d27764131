//! Scenes: a game, how far it has been played, and a view of it. `docs/scenes.md` has the format.

mod read;
#[cfg(test)]
pub mod tests;

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use super::{WholeFile, link, png, sealed, text};
use crate::game::notation::Avoid;
use crate::game::{Color, Goal, InputError, Rules};
use crate::picture::{Framing, Palette};
use crate::words::{Reader, Writer};
pub(super) use read::{check_version, numbers};

const VERSION: u64 = 1;
pub const MAX_SCENE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub rules: Rules,
    pub goal: Option<Goal>,
    pub background: Color,
    pub view: Framing,
}

impl From<Rules> for Scene {
    fn from(rules: Rules) -> Scene {
        Scene { rules, goal: None, background: Color::PAPER, view: Framing::default() }
    }
}

impl Scene {
    /// Reads a scene file, the scene inside a picture, or a share link.
    pub fn open(path: &Path) -> Result<Scene, InputError> {
        if let Some(text) = path.to_str().filter(|text| link::is_link(text) && !path.exists()) {
            return link::read(text).map_err(|error| InputError::new(format!("cannot open the link: {error}")));
        }
        let read = || Scene::read(BufReader::new(File::open(path)?));
        read().map_err(|error| InputError::new(format!("cannot open \"{}\": {error}", path.display())))
    }

    pub fn read(mut file: impl BufRead + Seek) -> anyhow::Result<Scene> {
        let mut bytes = Vec::new();
        if file.fill_buf()?.starts_with(png::SIGNATURE) {
            let text = png::scene_text(file)?;
            bytes =
                text.ok_or(InputError::new("this picture carries no scene; only those that Knights saves do"))?.into();
        } else if file.fill_buf()?.starts_with(sealed::SIGNATURE) {
            anyhow::bail!("it is a checkpoint, so give it to --checkpoint");
        } else {
            file.take(MAX_SCENE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        }
        Ok(Scene::from_bytes(&bytes)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Scene, InputError> {
        if bytes.len() > MAX_SCENE_BYTES {
            return Err(InputError::new("it is too large: the limit is 1 MiB of scene text"));
        }
        read::scene(&text::decode(bytes))
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        WholeFile::create(path)?.write(|file| Ok(write!(file, "{self}")?))
    }

    /// Writes the scene into a checkpoint.
    pub fn store(&self, out: &mut Writer) -> io::Result<()> {
        out.bytes(self.to_string().as_bytes())
    }

    pub fn load(from: &mut Reader) -> io::Result<Scene> {
        Scene::from_bytes(&from.bytes(MAX_SCENE_BYTES)?).map_err(|_| io::ErrorKind::InvalidData.into())
    }

    pub fn palette(&self) -> Palette {
        Palette::new(&self.rules, self.background)
    }

    /// The command that opens this scene, in any shell.
    pub fn command_line(&self) -> String {
        // PowerShell reads a bare comma or @ as syntax, and all shells read double quotes alike.
        let safe = |word: String| if word.contains([',', '@']) { format!("\"{word}\"") } else { word };
        let mut words = vec!["knights".to_string()];
        words.extend(self.rules.words().into_iter().map(safe));
        words.extend(self.goal.map(|goal| format!("--{} {}", goal.unit(), goal.count())));
        words.extend(self.view.center.map(|center| format!("--center {}", safe(format!("{},{}", center.x, center.y)))));
        words.extend(self.view.scale.map(|scale| format!("--scale {scale}")));
        if self.background != Color::PAPER {
            words.push(format!("--background {}", &self.background.to_string()[1..]));
        }
        words.join(" ")
    }
}

/// The scene as TOML. No value holds free text, so none needs escaping.
impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "version = {VERSION}")?;
        if let Some(goal) = self.goal {
            writeln!(f, "{} = {}", goal.unit(), crate::game::count::grouped(goal.count()).replace(',', "_"))?;
        }
        writeln!(f, "background = \"{}\"", self.background)?;
        for (index, player) in self.rules.players().iter().enumerate() {
            writeln!(f, "\n[[player]]\nmoves = \"{}\"", player.moves)?;
            match Avoid::of(&self.rules, index) {
                Avoid::Others => {}
                Avoid::Listed(numbers) if !numbers.is_empty() => writeln!(f, "avoid = {numbers:?}")?,
                word => writeln!(f, "avoid = \"{word}\"")?,
            }
            writeln!(f, "color = \"{}\"", player.color)?;
        }
        let Framing { center, scale, size } = self.view;
        let view = [
            center.map(|center| format!("center = [{}, {}]\n", center.x, center.y)),
            scale.map(|scale| format!("scale = {scale}\n")),
            size.map(|size| format!("size = [{}, {}]\n", size.x, size.y)),
        ];
        let view: String = view.into_iter().flatten().collect();
        if view.is_empty() { Ok(()) } else { write!(f, "\n[view]\n{view}") }
    }
}
