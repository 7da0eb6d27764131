//! Encodes H.264 in an MP4, with the ffmpeg on the `PATH`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, anyhow, bail, ensure};
use tempfile::TempDir;

use super::EncoderSettings;

/// ffmpeg's names for H.264 encoders, best first. The last two are those of macOS and Windows.
const CODECS: [&str; 4] = ["libx264", "libopenh264", "h264_videotoolbox", "h264_mf"];
/// The bit rate of the codecs that cannot aim at a constant quality. A board is close to noise.
const BITS_PER_PIXEL: f64 = 1.0;

const ADVICE: &str = "`sudo apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, or write a .gif";

// The files in ffmpeg's temporary folder. An MP4 cannot be streamed, since its index goes at its start.
const VIDEO: &str = "film.mp4";
const METADATA: &str = "metadata.txt";
const LOG: &str = "log.txt";

/// A running ffmpeg. Dropping it ends the process, and then deletes the folder, which Windows refuses before.
struct FfmpegProcess {
    child: Child,
    _folder: TempDir,
}

impl Drop for FfmpegProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Every running ffmpeg, by its folder.
fn processes() -> MutexGuard<'static, BTreeMap<PathBuf, FfmpegProcess>> {
    static PROCESSES: Mutex<BTreeMap<PathBuf, FfmpegProcess>> = Mutex::new(BTreeMap::new());
    PROCESSES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every ffmpeg and deletes its files, for a program that is about to exit without unwinding.
/// No thread can start another while the result is held.
pub fn stop_all() -> impl Sized {
    let mut processes = processes();
    processes.clear();
    processes
}

/// The first of [`CODECS`] that encodes a blank frame of this film. ffmpeg also lists encoders that cannot run.
pub fn choose_codec(settings: EncoderSettings) -> anyhow::Result<&'static str> {
    let blank = vec![0; 3 * settings.size.element_product() as usize];
    let mut failures = String::new();
    for codec in CODECS {
        let mut trial = Mp4Encoder::with_codec(settings, codec)?;
        match trial.add(&blank).and_then(|()| trial.finish(&mut io::sink())) {
            Ok(()) => return Ok(codec),
            Err(error) => failures += &format!("\n  {codec}: {}", error.to_string().lines().next().unwrap_or_default()),
        }
    }
    let [width, height] = settings.size.to_array();
    bail!("this ffmpeg cannot encode H.264 at {width}x{height}. Install one that has libx264 with {ADVICE}{failures}")
}

/// Writes an MP4, frame by frame. Dropping it ends ffmpeg.
pub struct Mp4Encoder {
    folder: PathBuf,
    /// ffmpeg's input, until the last frame is written.
    stdin: Option<ChildStdin>,
    /// ffmpeg writes nothing here, so this only tells when it has ended.
    stdout: ChildStdout,
}

impl Mp4Encoder {
    pub fn new(settings: EncoderSettings) -> anyhow::Result<Mp4Encoder> {
        Mp4Encoder::with_codec(settings, choose_codec(settings)?)
    }

    fn with_codec(settings: EncoderSettings, codec: &str) -> anyhow::Result<Mp4Encoder> {
        let mut processes = processes();
        let temporary = tempfile::tempdir()?;
        let folder = temporary.path().to_path_buf();
        fs::write(folder.join(METADATA), metadata_with_comment(&settings.scene.to_string()))?;
        let mut command = command(settings, codec, &folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(folder.join(LOG))?);
        let mut child = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                anyhow!("an MP4 needs the program ffmpeg, which is not on the PATH. Install it with {ADVICE}")
            }
            _ => anyhow!("cannot start ffmpeg: {error}"),
        })?;
        let stdin = child.stdin.take();
        let stdout = child.stdout.take().expect("the output is piped");
        processes.insert(folder.clone(), FfmpegProcess { child, _folder: temporary });
        Ok(Mp4Encoder { folder, stdin, stdout })
    }

    pub fn add(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        if self.stdin.as_mut().context("the video has ended")?.write_all(pixels).is_err() {
            self.wait()?;
            bail!("ffmpeg stopped before the last frame");
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut dyn Write) -> anyhow::Result<()> {
        self.wait()?;
        let mut video = File::open(self.folder.join(VIDEO)).map_err(|_| anyhow!("ffmpeg wrote no video"))?;
        io::copy(&mut video, out)?;
        Ok(())
    }

    fn wait(&mut self) -> anyhow::Result<()> {
        self.stdin = None;
        // The long wait is outside the lock, so that `stop_all` can cut it short.
        io::copy(&mut self.stdout, &mut io::sink())?;
        let status = processes().get_mut(&self.folder).context("ffmpeg was stopped")?.child.wait()?;
        let log = fs::read(self.folder.join(LOG))?;
        ensure!(status.success(), "ffmpeg failed ({status}): {}", String::from_utf8_lossy(&log).trim());
        Ok(())
    }
}

impl Drop for Mp4Encoder {
    fn drop(&mut self) {
        processes().remove(&self.folder);
    }
}

fn command(settings: EncoderSettings, codec: &str, folder: &Path) -> Command {
    let EncoderSettings { size, rate, scene, .. } = settings;
    let filters = [
        // Players want even sides, so an odd one gets a line of background.
        &format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{}", scene.palette().background.hex_digits()),
        "scale=out_color_matrix=bt709",
        "format=yuv420p",
        // Newer ffmpegs take the color tags from the frames, and older ones from the options below.
        "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
    ];
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24"]);
    command.args(["-video_size", &format!("{}x{}", size.x, size.y), "-framerate", &rate.to_string(), "-i", "-"]);
    command.args(["-f", "ffmetadata", "-i"]).arg(folder.join(METADATA));
    command.args(["-map_metadata", "1", "-vf", &filters.join(","), "-c:v", codec]);
    command.args(["-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"]);
    if codec != "libx264" {
        let bit_rate = BITS_PER_PIXEL * size.as_dvec2().element_product() * rate.per_second();
        command.args(["-b:v", &format!("{:.0}", bit_rate.clamp(1e6, 1e8))]);
    }
    command.args(["-movflags", "+faststart+write_colr"]).arg(folder.join(VIDEO));
    command
}

/// A file in ffmpeg's format for metadata. A scene may be too long for a command line.
fn metadata_with_comment(comment: &str) -> String {
    let mut file = String::from(";FFMETADATA1\ncomment=");
    for letter in comment.chars() {
        if "=;#\\\n".contains(letter) {
            file.push('\\');
        }
        file.push(letter);
    }
    file
}
