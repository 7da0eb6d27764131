//! The envelope of a checkpoint: a signature, a version, deflated words, and a checksum of all that.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, CrcReader, CrcWriter};

use super::with_retries;
use crate::game::InputError;
use crate::game::bytes::Bytes;
use crate::words::{Reader, Writer, require};

pub const SIGNATURE: &[u8] = b"\x89KNIGHTS\r\n\x1a\n";
const VERSION: u32 = 4;
const HEADER_BYTES: u64 = SIGNATURE.len() as u64 + 4;
const CHECKSUM_BYTES: u64 = 4;

/// Whether the file at `path` begins as a checkpoint does.
pub fn is_at(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    let read_start = || {
        // Opening a pipe would wait for its writer.
        require(path.metadata()?.is_file())?;
        File::open(path)?.read_exact(&mut start)
    };
    with_retries(read_start).is_ok() && start == SIGNATURE
}

pub fn write(out: &mut dyn Write, fill: impl FnOnce(&mut Writer) -> io::Result<()>) -> io::Result<()> {
    let mut summed = CrcWriter::new(out);
    summed.write_all(&[SIGNATURE, &VERSION.to_le_bytes()].concat())?;
    let deflated = DeflateEncoder::new(&mut summed, Compression::new(2));
    let mut words = BufWriter::with_capacity(1 << 16, deflated);
    fill(&mut Writer(&mut words))?;
    words.into_inner()?.finish()?;
    let checksum = summed.crc().sum();
    summed.write_all(&checksum.to_le_bytes())
}

/// Calls `parse` only if the whole file is intact. What it reads may take `memory` bytes.
pub fn read<T>(
    mut file: impl Read + Seek,
    memory: u64,
    parse: impl FnOnce(&mut Reader) -> io::Result<T>,
) -> Result<T, InputError> {
    let explain = |error: io::Error| {
        InputError::new(match error.kind() {
            ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => "it is damaged".into(),
            ErrorKind::OutOfMemory => format!("it needs more than the limit of {} of memory", Bytes(memory)),
            _ => error.to_string(),
        })
    };
    let version = read_version(&mut file).map_err(explain)?;
    let version = version.ok_or(InputError::new("it is not a checkpoint of Knights, or is damaged"))?;
    let body_bytes = verify(&mut file).map_err(explain)?;
    if version > VERSION {
        let advice = format!("this Knights reads up to version {VERSION}: install a newer Knights");
        return Err(InputError::new(format!("it has version {version}, and {advice}")));
    }
    read_words(file.take(body_bytes), version, memory, parse).map_err(explain)
}

/// Reads the version after the signature. Returns None if the signature is missing.
pub(super) fn read_version(file: &mut impl Read) -> io::Result<Option<u32>> {
    let mut header = Vec::new();
    file.take(HEADER_BYTES).read_to_end(&mut header)?;
    let Some(version) = header.strip_prefix(SIGNATURE) else { return Ok(None) };
    let version = version.try_into().map_err(|_| ErrorKind::UnexpectedEof)?;
    Ok(Some(u32::from_le_bytes(version)))
}

/// Parses the deflated words, without checking their checksum.
pub(super) fn read_words<T>(
    deflated: impl Read,
    version: u32,
    memory: u64,
    parse: impl FnOnce(&mut Reader) -> io::Result<T>,
) -> io::Result<T> {
    require((1..=VERSION).contains(&version))?;
    let source = &mut BufReader::with_capacity(1 << 16, DeflateDecoder::new(deflated));
    parse(&mut Reader { source, memory, version })
}

/// Checks the checksum, and returns the length of the deflated words, at whose start it leaves the file.
fn verify(file: &mut (impl Read + Seek)) -> io::Result<u64> {
    let file_bytes = file.seek(SeekFrom::End(0))?;
    let body_bytes = file_bytes.checked_sub(HEADER_BYTES + CHECKSUM_BYTES).ok_or(ErrorKind::UnexpectedEof)?;
    file.rewind()?;
    let mut summed = CrcReader::new(file.by_ref().take(HEADER_BYTES + body_bytes));
    io::copy(&mut summed, &mut io::sink())?;
    let checksum = summed.crc().sum();
    let mut stored = [0; CHECKSUM_BYTES as usize];
    file.read_exact(&mut stored)?;
    require(stored == checksum.to_le_bytes())?;
    file.seek(SeekFrom::Start(HEADER_BYTES))?;
    Ok(body_bytes)
}
