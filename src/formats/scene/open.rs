//! Finds the scene in any file or text that holds one: TOML, a link, a command line, a picture, a film or a checkpoint.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use anyhow::Context;

use super::{MAX_SCENE_BYTES, Scene, command_line, read};
use crate::formats::film::{gif, mp4};
use crate::formats::{envelope, link, png, svg, text, with_retries};
use crate::game::InputError;
use crate::words::{Reader, Writer};

impl Scene {
    /// Reads a file that holds a scene, or a share link given in place of its path.
    pub fn open(path: &Path) -> Result<Scene, InputError> {
        if let Some(text) = path.to_str().filter(|text| link::is_link(text) && !path.exists()) {
            return link::read(text).map_err(|error| InputError::new(format!("cannot open the link: {error}")));
        }
        let read = || Scene::read(BufReader::new(with_retries(|| File::open(path))?));
        read().map_err(|error| InputError::new(format!("cannot open \"{}\": {error:#}", path.display())))
    }

    /// Reads the scene of a file of any kind, which its first bytes tell.
    pub fn read(mut file: impl BufRead + Seek) -> anyhow::Result<Scene> {
        let is_pipe = file.stream_position().is_err();
        let start = file.fill_buf()?;
        let needs_file = mp4::is_mp4(start) || start.starts_with(envelope::SIGNATURE);
        anyhow::ensure!(
            !(is_pipe && needs_file),
            "a checkpoint or a video cannot come from a pipe: save it to a file first"
        );
        let scene = if start.starts_with(png::SIGNATURE) {
            from_picture(png::scene_text(file).context("the picture is damaged")?)
        } else if start.starts_with(gif::SIGNATURE) {
            from_picture(gif::comment(file).context("the GIF is damaged")?)
        } else if mp4::is_mp4(start) {
            from_picture(mp4::comment(file).context("the video is damaged")?)
        } else if start.starts_with(envelope::SIGNATURE) {
            envelope::read(file, u64::MAX, Scene::load)
        } else {
            let mut bytes = Vec::new();
            file.take(MAX_SCENE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Scene::from_bytes(&bytes)
        };
        Ok(scene?)
    }

    /// Reads the scene of a text. Of a long SVG, `bytes` need only be the start.
    pub fn from_bytes(bytes: &[u8]) -> Result<Scene, InputError> {
        let text = text::decode(bytes);
        if svg::is_svg(&text) {
            return from_picture(svg::description(&text));
        }
        if bytes.len() > MAX_SCENE_BYTES {
            let why =
                "it is not a scene, which has at most 1 MiB of text, or a picture or checkpoint that Knights saved";
            return Err(InputError::new(why));
        }
        let unfenced = text::without_fence(&text);
        if let Some(arguments) = command_line::arguments(&unfenced) {
            command_line::read(arguments)
        } else if !has_toml_players(&text) && link::is_within(&text) {
            link::read(&text)
        } else if has_toml_players(&text) || has_scene_key(&text) || text.trim().is_empty() {
            read::scene(&unfenced)
        } else {
            Err(InputError::new("it is not a scene, a link, or a picture or checkpoint that Knights saved"))
        }
    }

    /// Whether a pasted text is meant as a scene, in any form, and not as players' words.
    pub fn is_in(text: &str) -> bool {
        let is_command = command_line::arguments(&text::without_fence(&text::plain(text))).is_some();
        is_command || link::is_link(text) || text.contains("[[") || text.contains('<')
    }

    /// Writes the scene into a checkpoint.
    pub fn store(&self, out: &mut Writer) -> io::Result<()> {
        out.bytes(self.to_string().as_bytes())
    }

    /// Reads the scene that [`Scene::store`] wrote into a checkpoint.
    pub fn load(from: &mut Reader) -> io::Result<Scene> {
        let text = from.bytes(MAX_SCENE_BYTES)?;
        // The checksum has ruled out damage, so the scene is a newer version's, and the error says how.
        let unreadable = |error| io::Error::new(io::ErrorKind::Unsupported, format!("in its scene, {error}"));
        Scene::from_bytes(&text).map_err(unreadable)
    }
}

/// Reads the text that a picture or a film holds, which may be another program's comment.
fn from_picture(text: Option<String>) -> Result<Scene, InputError> {
    let no_scene = InputError::new("this picture carries no scene; only those that Knights saves do");
    let text = text.filter(|text| has_toml_players(text)).ok_or(no_scene)?;
    read::scene(&text::plain(&text))
}

/// Whether a text has the players of a scene in TOML, valid or not.
fn has_toml_players(text: &str) -> bool {
    let letters = text.to_lowercase().replace(' ', "");
    letters.contains("[player") || letters.contains("moves=")
}

/// Whether a line of a text sets one of a scene's main keys. A link that is broken into lines may do so too.
fn has_scene_key(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim().to_lowercase()));
    keys.any(|key| ["player", "players", "pieces", "rounds", "cells"].contains(&key.as_str()))
}
