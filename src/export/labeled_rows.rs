//! Puts labels on a picture as its rows pass by, whoever has drawn them.

use std::io::{self, Write};

use crate::formats::scene::Scene;
use crate::picture::labels::{LabelImage, Labels};

/// A writer that takes a picture's pixels from the top row down, and passes them on with the labels, if there are any.
pub struct LabeledRows<'a> {
    out: &'a mut dyn Write,
    labels: Option<LabelImage>,
    channels: usize,
    row_bytes: usize,
    /// The bytes so far of row `y`.
    row: Vec<u8>,
    y: u32,
}

impl<'a> LabeledRows<'a> {
    pub fn new(out: &'a mut dyn Write, labels: Option<&Labels>, scene: &Scene, width: u32) -> LabeledRows<'a> {
        let labels = labels.map(|labels| labels.draw(scene.palette().background));
        let channels = scene.channels();
        LabeledRows { out, labels, channels, row_bytes: width as usize * channels, row: Vec::new(), y: 0 }
    }
}

impl Write for LabeledRows<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(labels) = &self.labels else { return self.out.write(bytes) };
        let taken = bytes.len().min(self.row_bytes - self.row.len());
        self.row.extend_from_slice(&bytes[..taken]);
        if self.row.len() == self.row_bytes {
            labels.cover_row(self.y, &mut self.row, self.channels);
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
