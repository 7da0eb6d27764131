//! The one description of a scene's options. TOML, links, flags and the copied command line are all made from it.

use super::Scene;
use super::syntax::Syntax;
use crate::game::count::parse_far_count;
use crate::game::scheme::Scheme;
use crate::game::{Color, Goal, InputError, quoted};
use crate::picture::Framing;

/// What an option is about, which decides where its key stands in TOML and which commands have its flag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// How far to play, for every command that plays to an end. Only one goal may be given.
    Goal,
    /// The camera of the explorer and of `render`, under `[view]`.
    Camera,
    /// A picture's size, under `[view]`. The explorer has no flag for it, and uses its window's size.
    Size,
    /// Options of saved pictures and films, which the explorer does not have.
    Print,
    /// Colors and looks, for the explorer, `render` and `animate`.
    Look,
}

impl Topic {
    fn is_under_view(self) -> bool {
        matches!(self, Topic::Camera | Topic::Size)
    }
}

pub struct SceneOption {
    /// The option's key in TOML and in links, which is also the name of its flag.
    pub key: &'static str,
    pub topic: Topic,
    /// The placeholder for the flag's value in the help. A switch has none.
    pub value_name: Option<&'static str>,
    pub help: &'static str,
    /// Puts a value into a scene that already has its rules.
    pub read: fn(&mut Scene, &str, Syntax) -> Result<(), InputError>,
    /// Writes the scene's value as `read` takes it, or returns `None` to leave the option out.
    pub write: fn(&Scene, Syntax) -> Option<String>,
}

/// All options, in the order of the help and of the copied command line.
pub const OPTIONS: &[SceneOption] = &[
    SceneOption {
        key: "pieces",
        topic: Topic::Goal,
        value_name: Some("N"),
        help: "How many pieces to place, of all players together: 1000000, 1e6, 2.5M",
        read: |scene, text, _| parse_far_count(text).map(|pieces| scene.goal = Some(Goal::Pieces(pieces))),
        write: |scene, syntax| match scene.goal? {
            Goal::Pieces(pieces) => Some(syntax.write_count(pieces)),
            Goal::Cells(_) => None,
        },
    },
    SceneOption {
        key: "rounds",
        topic: Topic::Goal,
        value_name: Some("N"),
        help: "How many rounds to play: usually a piece of each color",
        read: |scene, text, _| {
            let rounds = parse_far_count(text)?;
            scene.goal = Some(Goal::rounds(rounds, scene.rules.turns())?);
            Ok(())
        },
        // Rounds become pieces as they are read.
        write: |_, _| None,
    },
    SceneOption {
        key: "cells",
        topic: Topic::Goal,
        value_name: Some("N"),
        help: "Play until the first N cells are settled, and show only those",
        read: |scene, text, _| parse_far_count(text).map(|cells| scene.goal = Some(Goal::Cells(cells))),
        write: |scene, syntax| match scene.goal? {
            Goal::Cells(cells) => Some(syntax.write_count(cells)),
            Goal::Pieces(_) => None,
        },
    },
    SceneOption {
        key: "center",
        topic: Topic::Camera,
        value_name: Some("X,Y"),
        help: "The cell in the middle of the picture [default: 0,0, or the board's corner at the lower left]",
        read: |scene, text, syntax| syntax.read_center(text).map(|center| scene.view.center = Some(center)),
        write: |scene, syntax| Some(syntax.write_pair(scene.view.center?.into(), ',')),
    },
    SceneOption {
        key: "scale",
        topic: Topic::Camera,
        value_name: Some("S"),
        help: "Pixels per cell, such as 8, 0.25 or 1/3 [default: fit the board]",
        read: |scene, text, syntax| syntax.read_scale(text).map(|scale| scene.view.scale = Some(scale)),
        write: |scene, _| Some(scene.view.scale?.to_string()),
    },
    SceneOption {
        key: "size",
        topic: Topic::Size,
        value_name: Some("WxH"),
        help: "The picture's size in pixels [default: just large enough for the board]",
        read: |scene, text, syntax| {
            let size = Some(syntax.read_size(text)?);
            // A scene that had another size changes its scale, and so shows the same cells.
            scene.view = Framing { size, ..Framing::default() }.or(scene.view);
            Ok(())
        },
        write: |scene, syntax| Some(syntax.write_pair(scene.view.size?.into(), 'x')),
    },
    SceneOption {
        key: "look",
        topic: Topic::Look,
        value_name: Some("LOOK"),
        help: "mix, the true average; vivid, in which an empty cell counts for less than a piece; or weave, which is \
               vivid with periodic territories magnified [default: mix, and vivid in the explorer]",
        read: |scene, text, _| text.parse().map(|look| scene.look = Some(look)),
        write: |scene, syntax| Some(syntax.write_word(scene.look?.name())),
    },
    SceneOption {
        key: "unroll",
        topic: Topic::Look,
        value_name: None,
        help: "Lay each ring out from left to right, with the logarithm of its radius upward",
        read: |scene, text, _| read_switch(text).map(|is_on| scene.is_unrolled = is_on),
        write: |scene, _| write_switch(scene.is_unrolled),
    },
    SceneOption {
        key: "palette",
        topic: Topic::Look,
        value_name: Some("NAME"),
        help: "The background and the players' colors: paper, neon, ember, lagoon, print or color-blind",
        read: |scene, text, _| {
            let scheme = Scheme::find(text)?;
            scene.background = scheme.background;
            scene.rules.fill_from_scheme(scheme, scheme.background);
            Ok(())
        },
        // A palette becomes colors as it is read.
        write: |_, _| None,
    },
    SceneOption {
        key: "background",
        topic: Topic::Look,
        value_name: Some("COLOR"),
        help: "The color of empty cells, or transparent",
        read: |scene, text, _| {
            scene.is_transparent = ["transparent", "none"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
            scene.background = if scene.is_transparent { Color::PAPER } else { text.parse()? };
            Ok(())
        },
        write: |scene, syntax| {
            if scene.is_transparent {
                return Some(syntax.write_word("transparent"));
            }
            let is_written = syntax == Syntax::Toml || scene.background != Color::PAPER;
            is_written.then(|| syntax.write_color(scene.background))
        },
    },
    SceneOption {
        key: "fill",
        topic: Topic::Print,
        value_name: None,
        help: "Zoom in until the board covers the whole size, with no margin",
        read: |scene, text, _| read_switch(text).map(|is_on| scene.fills = is_on),
        write: |scene, _| write_switch(scene.fills),
    },
    SceneOption {
        key: "figures",
        topic: Topic::Print,
        value_name: None,
        help: "Draw close-ups as the explorer does: chess figures, cell numbers and the path",
        read: |scene, text, _| read_switch(text).map(|is_on| scene.has_figures = is_on),
        write: |scene, _| write_switch(scene.has_figures),
    },
    SceneOption {
        key: "labels",
        topic: Topic::Print,
        value_name: None,
        help: "Show the count of pieces and a scale bar, in a corner",
        read: |scene, text, _| read_switch(text).map(|is_on| scene.has_labels = is_on),
        write: |scene, _| write_switch(scene.has_labels),
    },
    SceneOption {
        key: "walls",
        topic: Topic::Print,
        value_name: None,
        help: "Prove the game's law, and outline its walls from the law's first ring on",
        read: |scene, text, _| read_switch(text).map(|is_on| scene.has_walls = is_on),
        write: |scene, _| write_switch(scene.has_walls),
    },
];

pub fn read_switch(text: &str) -> Result<bool, InputError> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" | "" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(InputError::new(format!("{} is not valid: write true or false", quoted(text)))),
    }
}

fn write_switch(is_on: bool) -> Option<String> {
    is_on.then(|| "true".into())
}

/// The options that stand before TOML's first section.
pub fn at_top() -> impl Iterator<Item = &'static SceneOption> {
    OPTIONS.iter().filter(|option| !option.topic.is_under_view())
}

/// The options in TOML's `[view]` section.
pub fn under_view() -> impl Iterator<Item = &'static SceneOption> {
    OPTIONS.iter().filter(|option| option.topic.is_under_view())
}

impl Scene {
    /// Writes each of `options` that this scene sets, as a key and a value.
    pub(in crate::formats) fn written_options(
        &self,
        options: impl IntoIterator<Item = &'static SceneOption>,
        syntax: Syntax,
    ) -> Vec<(&'static str, String)> {
        let write = |option: &SceneOption| Some((option.key, (option.write)(self, syntax)?));
        options.into_iter().filter_map(write).collect()
    }
}
