//! Puts a law's walls and the labels on a picture as its rows pass by, whoever has drawn them.

use std::io::{self, Write};

use super::FramedView;
use crate::picture::WallOutlines;
use crate::picture::labels::LabelImage;

/// A writer that takes a picture's pixels from the top row down, and passes them on with the walls and the labels, if
/// there are any.
pub struct OverlaidRows<'a> {
    out: &'a mut dyn Write,
    walls: Option<WallOutlines>,
    labels: Option<LabelImage>,
    channels: usize,
    row_bytes: usize,
    /// The bytes so far of row `y`.
    row: Vec<u8>,
    y: u32,
}

impl<'a> OverlaidRows<'a> {
    pub fn new(out: &'a mut dyn Write, view: &FramedView) -> OverlaidRows<'a> {
        let labels = view.labels.as_ref().map(|labels| labels.draw(view.scene.palette().background));
        let channels = view.scene.channels();
        let row_bytes = view.camera.size.x as usize * channels;
        OverlaidRows { out, walls: view.walls.clone(), labels, channels, row_bytes, row: Vec::new(), y: 0 }
    }
}

impl Write for OverlaidRows<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.walls.is_none() && self.labels.is_none() {
            return self.out.write(bytes);
        }
        let taken = bytes.len().min(self.row_bytes - self.row.len());
        self.row.extend_from_slice(&bytes[..taken]);
        if self.row.len() == self.row_bytes {
            if let Some(walls) = &self.walls {
                walls.cover_row(self.y, &mut self.row, self.channels);
            }
            if let Some(labels) = &self.labels {
                labels.cover_row(self.y, &mut self.row, self.channels);
            }
            self.out.write_all(&self.row)?;
            self.row.clear();
            self.y += 1;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
