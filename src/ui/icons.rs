//! Icons, from Cole Bemis's Feather set.

use egui::{Align2, Atom, Color32, FontData, FontFamily, FontId, Painter, Pos2, Vec2};
use iconflow::{Pack, Size, Style};

/// An icon's side in points.
const SIDE: f32 = 15.0;

/// An icon, by its name in Feather. A button takes one in place of its text, or with it as a pair.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Icon {
    ArrowDown,
    ArrowLeft,
    ArrowRight,
    ArrowUp,
    ChevronDown,
    ChevronRight,
    ChevronUp,
    CornerUpLeft,
    CornerUpRight,
    Flag,
    Folder,
    GitBranch,
    HelpCircle,
    Home,
    MapPin,
    #[strum(serialize = "maximize-2")]
    FullScreen,
    Menu,
    Minus,
    Pause,
    Play,
    PlayCircle,
    Plus,
    RotateCcw,
    Search,
    Share,
    Shuffle,
    Sidebar,
    Sliders,
    X,
    Zap,
}

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        // The font sets its icons a little above the middle of the line.
        painter.text(center + Vec2::DOWN, Align2::CENTER_CENTER, self.glyph(), FontId::new(SIDE, font_family()), color);
    }

    fn glyph(self) -> char {
        let icon = iconflow::try_icon(Pack::Feather, self.into(), Style::Regular, Size::Regular).ok();
        icon.and_then(|icon| char::from_u32(icon.codepoint)).expect("every icon is in Feather")
    }
}

/// An icon is painted and is not text, so screen readers do not read its code point.
impl From<Icon> for Atom<'_> {
    fn from(icon: Icon) -> Self {
        Atom::paint(Vec2::splat(SIDE), move |ui, at| icon.paint(ui.painter(), at.rect.center(), at.fallback_text_color))
    }
}

pub fn font_data() -> FontData {
    FontData::from_static(iconflow::fonts()[0].bytes)
}

/// The icons have a family of their own, since Inter uses some of their code points.
pub fn font_family() -> FontFamily {
    FontFamily::Name("icons".into())
}

#[test]
fn each_icon_has_a_glyph_of_its_own() {
    let icons = <Icon as strum::IntoEnumIterator>::iter();
    assert_eq!(icons.clone().map(Icon::glyph).collect::<std::collections::BTreeSet<_>>().len(), icons.len());
}
