//! Divides a ring into territories, given the window that was sampled in each of its degrees.
//!
//! Each degree gets a label: its window's kind, or `None` while it belongs to no territory. Narrow runs of labels
//! are given to their neighbors, and each run that remains is a territory. On a board with a corner, a ring has only
//! 90 degrees, and its ends do not meet.

use serde::{Deserialize, Serialize};

use super::window::{Texture, WindowKind};

pub const DEGREES: usize = 360;
/// The fewest degrees of one texture that make a territory.
const NARROWEST_TERRITORY: usize = 3;

/// An arc of a ring. The territories of a ring cover it exactly once, and no two neighbors hold the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Territory {
    /// Where the arc begins, counterclockwise from the positive x axis, as the board is drawn.
    pub from_degree: usize,
    /// The arc's width, which may take it past 360°.
    pub degrees: usize,
    /// How the arc's windows repeat.
    #[serde(default)]
    pub kind: TerritoryKind,
    /// The texture of a periodic territory.
    pub texture: Option<Texture>,
}

/// How the windows of a [`Territory`] repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TerritoryKind {
    /// The windows have one texture. Earlier surveys recorded only this kind.
    #[default]
    Periodic,
    /// The windows repeat in only one direction.
    Striped,
    /// The windows do not repeat.
    Irregular,
    /// No one texture or kind of window lasts for long enough to make a territory.
    Mixed,
    /// An earlier survey left a gap here, and nothing else that it recorded tells what the gap holds.
    Unrecorded,
}

type Label = Option<WindowKind>;

/// The degree that lies `offset` further along a ring of so many `degrees`, unless the ring ends before that.
pub fn degree_after(degree: usize, offset: isize, degrees: usize) -> Option<usize> {
    let around_the_circle = (degree as isize + offset).rem_euclid(DEGREES as isize) as usize;
    (around_the_circle < degrees).then_some(around_the_circle)
}

/// The territories of a ring with one window for each degree, in the order of their first degrees.
pub fn find(windows: &[WindowKind], widest_border: usize) -> Vec<Territory> {
    let mut labels: Vec<Label> = windows.iter().cloned().map(Some).collect();
    share_out_borders(&mut labels, widest_border);
    runs(&labels).into_iter().map(Territory::from).collect()
}

/// Up to `widest_border` degrees without a texture are only a border, which the territories beside it share.
fn share_out_borders(labels: &mut [Label], widest_border: usize) {
    let is_border = |run: &LabelRun| run.label.is_none() && run.degrees <= widest_border;
    for run in runs(labels).iter().filter(|run| run.texture().is_none() && run.degrees <= widest_border) {
        paint(labels, run.from_degree, run.degrees, &None);
    }
    // Flaws within one texture are closed first, so that they do not cut it into pieces too narrow to count.
    for run in runs(labels).into_iter().filter(is_border) {
        let [before, after] = run.neighbors(labels);
        if before == after {
            paint(labels, run.from_degree, run.degrees, &before);
        }
    }
    for run in runs(labels).iter().filter(|run| run.degrees < NARROWEST_TERRITORY) {
        paint(labels, run.from_degree, run.degrees, &None);
    }
    for run in runs(labels).into_iter().filter(is_border) {
        let [before, after] = run.neighbors(labels);
        // A border at an end of the ring goes wholly to its one neighbor.
        paint(labels, run.from_degree, run.degrees, &after.clone().or(before.clone()));
        paint(labels, run.from_degree, run.degrees / 2, &before.or(after));
    }
}

/// Makes a survey's territories cover the ring. Earlier surveys left gaps between the periodic ones. A gap is a border
/// if it is narrow, and otherwise keeps its `labels`, of which the ring has one for each degree.
pub fn restore(recorded: Vec<Territory>, mut labels: Vec<Label>, widest_border: usize) -> Vec<Territory> {
    let covered = recorded.iter().map(|territory| territory.degrees.min(DEGREES)).sum::<usize>();
    for Territory { from_degree, degrees, kind, texture } in recorded {
        let label = match kind {
            TerritoryKind::Periodic => texture.map(Texture::normalized).map(WindowKind::Periodic),
            TerritoryKind::Striped => Some(WindowKind::Striped),
            TerritoryKind::Irregular => Some(WindowKind::Irregular),
            TerritoryKind::Mixed | TerritoryKind::Unrecorded => None,
        };
        paint(&mut labels, from_degree % DEGREES, degrees.min(DEGREES), &label);
    }
    let has_gaps = covered < labels.len();
    if has_gaps {
        share_out_borders(&mut labels, widest_border);
    }
    let territory = |run: LabelRun| match run.label {
        None if has_gaps => Territory { kind: TerritoryKind::Unrecorded, ..run.into() },
        _ => run.into(),
    };
    runs(&labels).into_iter().map(territory).collect()
}

/// Consecutive degrees with one label.
struct LabelRun {
    from_degree: usize,
    degrees: usize,
    label: Label,
}

impl LabelRun {
    fn texture(&self) -> Option<&Texture> {
        self.label.as_ref()?.texture()
    }

    /// The labels of the degrees just before and just after this run. Beyond an end of the ring there is none.
    fn neighbors(&self, labels: &[Label]) -> [Label; 2] {
        let label_at = |offset| labels[degree_after(self.from_degree, offset, labels.len())?].clone();
        [-1, self.degrees as isize].map(label_at)
    }
}

impl From<LabelRun> for Territory {
    fn from(run: LabelRun) -> Territory {
        let kind = match run.label {
            Some(WindowKind::Periodic(_)) => TerritoryKind::Periodic,
            Some(WindowKind::Striped) => TerritoryKind::Striped,
            Some(WindowKind::Irregular) => TerritoryKind::Irregular,
            None => TerritoryKind::Mixed,
        };
        Territory { from_degree: run.from_degree, degrees: run.degrees, kind, texture: run.texture().cloned() }
    }
}

/// The longest runs of equal labels. On a whole circle, the last may go on past 0°.
fn runs(labels: &[Label]) -> Vec<LabelRun> {
    let begins_a_run =
        |&degree: &usize| degree_after(degree, -1, labels.len()).is_none_or(|before| labels[before] != labels[degree]);
    let mut starts: Vec<_> = (0..labels.len()).filter(begins_a_run).collect();
    if starts.is_empty() {
        starts.push(0);
    }
    starts.push(starts[0] + labels.len());
    let run = |&[start, end]: &[usize; 2]| LabelRun {
        from_degree: start,
        degrees: end - start,
        label: labels[start].clone(),
    };
    starts.array_windows().map(run).collect()
}

fn paint(labels: &mut [Label], from_degree: usize, degrees: usize, label: &Label) {
    for degree in from_degree..from_degree + degrees {
        labels[degree % labels.len()].clone_from(label);
    }
}
