//! Lines of any length, in chunks of bounded length.

use std::io::{self, Read};
use std::ops::Range;

/// The length beyond which a line is cut, after a separator.
const CHUNK_BYTES: usize = 1 << 14;
const READ_BYTES: usize = 4 * CHUNK_BYTES;

/// Reads lines, and cuts a long one into chunks between its numbers.
pub struct Chunks<'a> {
    /// The rest of the file, unless it has all been read.
    source: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// The current chunk's part of `buffer`, with its line break if it has one.
    chunk: Range<usize>,
    /// The line of the current chunk, counted from 1.
    pub line: u64,
    pub starts_line: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Chunks<'a> {
        Chunks { source: Some(source), buffer: Vec::new(), chunk: 0..0, line: 0, starts_line: true }
    }

    /// Moves on to the next chunk. Returns false at the end of the file.
    pub fn advance(&mut self) -> io::Result<bool> {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        self.starts_line = self.buffer[self.chunk.clone()].last().is_none_or(is_break);
        self.line += u64::from(self.starts_line);
        let mut start = self.chunk.end;
        if let Some(source) = self.source.as_mut().filter(|_| self.buffer.len() - start <= CHUNK_BYTES) {
            self.buffer.drain(..std::mem::take(&mut start));
            let bytes = source.take(READ_BYTES as u64).read_to_end(&mut self.buffer)?;
            self.source.take_if(|_| bytes < READ_BYTES);
        }
        let rest = &self.buffer[start..];
        let last_separator = || rest[..CHUNK_BYTES].iter().rposition(|byte| b" \t,;".contains(byte));
        let length = match rest.iter().take(CHUNK_BYTES).position(is_break) {
            Some(end) => end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 },
            None if rest.len() <= CHUNK_BYTES => rest.len(),
            None => last_separator().map_or(CHUNK_BYTES, |separator| separator + 1),
        };
        self.chunk = start..start + length;
        Ok(length > 0)
    }

    pub fn chunk(&self) -> &[u8] {
        self.buffer[self.chunk.clone()].trim_ascii_end()
    }
}
