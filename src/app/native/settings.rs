//! Remembers the window's size and theme from one start to the next.

use egui::ThemePreference;
use serde::{Deserialize, Serialize};
use winit::dpi::LogicalSize;

use super::last_scene::state_file;
use crate::formats::WholeFile;

const FILE_NAME: &str = "window.toml";
const VERSION: u32 = 1;

pub const LEAST_SIZE: LogicalSize<u32> = LogicalSize::new(360, 360);
const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 820);
/// The title bar and a task bar take about this much of the screen's height.
const BARS: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowSettings {
    version: u32,
    /// The width and height in logical pixels, while the window is neither maximized nor in full screen.
    size: [u32; 2],
    pub maximized: bool,
    #[serde(with = "ThemeName")]
    pub theme: ThemePreference,
    /// The size before the last frame, if that changed it. A window may grow just before it says that it is maximized.
    #[serde(skip)]
    earlier_size: Option<[u32; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ThemePreference", rename_all = "lowercase")]
enum ThemeName {
    Dark,
    Light,
    System,
}

/// What the window manager has made of a window.
#[derive(Clone, Copy, PartialEq)]
pub enum WindowMode {
    Normal,
    Maximized,
    FullScreen,
}

impl WindowSettings {
    /// The remembered settings, or else the usual ones, for a screen of this size.
    pub fn load(screen: Option<LogicalSize<u32>>) -> WindowSettings {
        let text = state_file(FILE_NAME).and_then(|path| std::fs::read_to_string(path).ok());
        WindowSettings::read(&text.unwrap_or_default(), screen)
    }

    /// Reads a file of settings. One that is damaged, or of another version, gives the usual settings.
    fn read(text: &str, screen: Option<LogicalSize<u32>>) -> WindowSettings {
        let stored = toml::from_str::<WindowSettings>(text).ok().filter(|stored| stored.version == VERSION);
        let Some(stored) = stored else { return WindowSettings::usual(screen) };
        let room = screen.unwrap_or(USUAL_SIZE);
        let [width, height] = stored.size;
        let height = if height > room.height { room.height.saturating_sub(BARS) } else { height };
        let size = [width.min(room.width).max(LEAST_SIZE.width), height.max(LEAST_SIZE.height)];
        WindowSettings { size, ..stored }
    }

    fn usual(screen: Option<LogicalSize<u32>>) -> WindowSettings {
        let room = screen.unwrap_or(USUAL_SIZE);
        let width = room.width.clamp(LEAST_SIZE.width, USUAL_SIZE.width);
        let height = room.height.clamp(LEAST_SIZE.height, USUAL_SIZE.height);
        let maximized = screen.is_some_and(|screen| screen.height < USUAL_SIZE.height + BARS);
        WindowSettings {
            version: VERSION,
            size: [width, height],
            maximized,
            theme: ThemePreference::System,
            earlier_size: None,
        }
    }

    pub fn size(&self) -> LogicalSize<u32> {
        self.size.into()
    }

    /// Takes note of the window as it is in this frame.
    pub fn observe(&mut self, size: LogicalSize<u32>, mode: WindowMode) {
        let size = <[u32; 2]>::from(size);
        if mode == WindowMode::Normal {
            self.earlier_size = Some(std::mem::replace(&mut self.size, size)).filter(|&earlier| earlier != size);
        } else if let Some(earlier) = self.earlier_size.take().filter(|_| size == self.size) {
            self.size = earlier;
        }
        if mode != WindowMode::FullScreen {
            self.maximized = mode == WindowMode::Maximized;
        }
    }

    /// Saves the settings if that is possible. They are a convenience, so a failure is no reason to complain.
    pub fn save(&self) -> Option<()> {
        let path = state_file(FILE_NAME)?;
        std::fs::create_dir_all(path.parent()?).ok()?;
        let text = toml::to_string(self).ok()?;
        WholeFile::create(&path).ok()?.write(|out| Ok(out.write_all(text.as_bytes())?)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../../tests/samples/window-v1.toml");
    const SCREEN: Option<LogicalSize<u32>> = Some(LogicalSize::new(1920, 1080));

    #[test]
    fn the_sample_is_read_whole_and_written_the_same() {
        let settings = WindowSettings::read(SAMPLE, SCREEN);
        assert_eq!((settings.size, settings.maximized, settings.theme), ([1500, 950], true, ThemePreference::Dark));
        assert_eq!(toml::to_string(&settings).unwrap(), SAMPLE);
    }

    #[test]
    fn a_damaged_or_foreign_file_gives_the_usual_window() {
        let changed = [("version = 1", "version = 2"), ("1500", "-1"), ("1500", "nan"), ("dark", "plaid"), ("]", "")];
        let others = ["", "\0\0", include_str!("../../../tests/samples/scene-v1.toml")].map(String::from);
        for text in changed.map(|(from, to)| SAMPLE.replace(from, to)).iter().chain(&others) {
            let settings = WindowSettings::read(text, SCREEN);
            assert_eq!(
                (settings.size, settings.maximized, settings.theme),
                ([1280, 820], false, ThemePreference::System)
            );
        }
    }

    #[test]
    fn the_size_is_kept_within_the_screen_and_above_the_least() {
        assert_eq!(WindowSettings::read(SAMPLE, Some(LogicalSize::new(1366, 768))).size, [1366, 688]);
        assert_eq!(WindowSettings::read(&SAMPLE.replace("1500, 950", "0, 1"), SCREEN).size, [360, 360]);
    }

    #[test]
    fn a_window_that_fills_the_screen_keeps_the_size_that_it_had_before() {
        use WindowMode::{FullScreen, Maximized, Normal};
        for (mode, grows_first) in [(Maximized, false), (Maximized, true), (FullScreen, false), (FullScreen, true)] {
            let mut settings = WindowSettings::usual(SCREEN);
            settings.observe(LogicalSize::new(900, 600), Normal);
            for mode in [if grows_first { Normal } else { mode }, mode, mode] {
                settings.observe(LogicalSize::new(1920, 1050), mode);
            }
            assert_eq!((settings.size, settings.maximized), ([900, 600], mode == Maximized));
        }
    }
}
