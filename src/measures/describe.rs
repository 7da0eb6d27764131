//! A board's structure in words.

use itertools::Itertools;

use super::structure::{PeriodShare, Stability, Structure};
use super::territories::{DEGREES, Territory, TerritoryKind};
use super::window::Texture;
use crate::game::count::grouped;

/// A share as a percentage with one decimal.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

impl Structure {
    /// The title and the text of each measure, for players with these names.
    pub(crate) fn describe(&self, names: &[String]) -> Vec<(&'static str, String)> {
        let [since, rings] = [self.last_change_ring, self.rings].map(|ring| grouped(ring as u64));
        let last_change = match self.stability {
            Some(Stability::Proved) => format!("proved from ring {since} on"),
            Some(Stability::Regular) => format!("regular since ring {since} but not proved, at ring {rings}"),
            Some(Stability::Changing) => format!("still changing at ring {rings}"),
            None => format!("not judged, at ring {rings}"),
        };
        let [periodic, solid, striped] = [self.periodic_share, self.solid_share, self.striped_share].map(percent);
        let mut rows = vec![
            ("class", <&str>::from(self.class).into()),
            ("empty cells", percent(self.empty_share)),
            ("outer rings", format!("{periodic} periodic ({solid} solid), {striped} striped")),
            ("last change", last_change),
        ];
        rows.extend(listed("periods", self.periods.iter().map(PeriodShare::describe).collect()));
        let territories = self.territories.iter().map(|territory| self.describe_territory(territory, names));
        rows.extend(listed("territories", territories.collect()));
        rows
    }

    fn describe_territory(&self, territory: &Territory, names: &[String]) -> String {
        let contents = match (&territory.texture, territory.kind) {
            (Some(texture), _) => self.describe_texture(texture, names),
            (None, TerritoryKind::Striped) => "striped".into(),
            (None, TerritoryKind::Irregular) => "irregular".into(),
            (None, TerritoryKind::Unrecorded) => "not recorded by this older survey".into(),
            (None, _) => "no single texture".into(),
        };
        let to_degree = (territory.from_degree + territory.degrees - 1) % DEGREES + 1;
        format!("{}° to {to_degree}°: {contents}", territory.from_degree)
    }

    /// Numbers the different textures that would read the same, in the order of their first territories.
    fn describe_texture(&self, texture: &Texture, names: &[String]) -> String {
        let text = texture.describe(names);
        let variants: Vec<_> = self.textures().filter(|other| other.describe(names) == text).unique().collect();
        match variants.iter().position(|&variant| variant == texture) {
            Some(index) if variants.len() > 1 => format!("{text}, variant {}", index + 1),
            _ => text,
        }
    }
}

/// A row for each item, of which only the first has the title.
fn listed(title: &'static str, mut items: Vec<String>) -> impl Iterator<Item = (&'static str, String)> {
    if items.is_empty() {
        items.push("none".into());
    }
    [title].into_iter().chain(std::iter::repeat("")).zip(items)
}

impl PeriodShare {
    fn describe(&self) -> String {
        let [[a, b], [c, d]] = self.periods;
        format!("({a}, {b}) and ({c}, {d}) in {}", percent(self.share))
    }
}

impl Texture {
    fn describe(&self, names: &[String]) -> String {
        let present = names.iter().zip(&self.pieces).filter(|&(_, &pieces)| pieces > 0);
        let (holders, pieces): (Vec<_>, Vec<_>) = present.map(|(name, pieces)| (&**name, pieces.to_string())).unzip();
        match holders[..] {
            [] => "empty".into(),
            [holder] if self.is_solid() => format!("solid {holder}"),
            _ => format!("{}, repeating in {} cells ({} taken)", holders.join(" and "), self.cells, pieces.join(" + ")),
        }
    }
}
