//! The one description of a scene's options. TOML, links, flags and the copied command line are all made from it.

use super::Scene;
use super::syntax::Syntax;
use crate::game::count::parse_far_count;
use crate::game::scheme::Scheme;
use crate::game::{Color, Goal, InputError, quoted};
use crate::picture::Framing;

/// What an option is about. That decides where it stands in TOML, and which commands have its flag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// At the top, and a flag wherever a game is played to an end. Only one of these may be given.
    Goal,
    /// Under `[view]`, and a flag of the explorer and `render`.
    Camera,
    /// Under `[view]`, and a flag of `render` alone, since the explorer has its window's size.
    Size,
    /// At the top, and a flag of `render` and `animate`.
    Print,
    /// At the top, and a flag of the explorer, `render` and `animate`.
    Look,
}

impl Topic {
    pub fn is_under_view(self) -> bool {
        matches!(self, Topic::Camera | Topic::Size)
    }
}

pub struct SceneOption {
    /// Its key in TOML and in links, and the name of its flag.
    pub key: &'static str,
    pub topic: Topic,
    pub in_links: bool,
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "the web has no command line"))]
    pub flag: Flag,
    /// Puts a value into a scene that already has its rules.
    pub read: fn(&mut Scene, &str, Syntax) -> Result<(), InputError>,
    /// The value as `read` takes it, or None to leave the option out.
    pub write: fn(&Scene, Syntax) -> Option<String>,
}

#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "the web has no command line"))]
pub struct Flag {
    /// Empty for a switch, which needs no value.
    pub value_name: &'static str,
    pub help: &'static str,
    /// A value that starts with a minus is read, and not taken for the next flag.
    pub takes_minus: bool,
}

impl Flag {
    const fn switch(help: &'static str) -> Flag {
        Flag { value_name: "", help, takes_minus: false }
    }
}

/// In the order of the help and of the copied command line.
pub const OPTIONS: &[SceneOption] = &[
    SceneOption {
        key: "pieces",
        topic: Topic::Goal,
        in_links: true,
        flag: Flag {
            value_name: "N",
            help: "How many pieces to place, of all players together: 1000000, 1e6, 2.5M",
            takes_minus: true,
        },
        read: |scene, text, _| {
            scene.goal = Some(Goal::Pieces(parse_far_count(text)?));
            Ok(())
        },
        write: |scene, syntax| match scene.goal? {
            Goal::Pieces(pieces) => Some(syntax.write_count(pieces)),
            Goal::Cells(_) => None,
        },
    },
    SceneOption {
        key: "rounds",
        topic: Topic::Goal,
        in_links: false,
        flag: Flag {
            value_name: "N",
            help: "How many rounds to play: usually a piece of each color",
            takes_minus: true,
        },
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
        in_links: true,
        flag: Flag {
            value_name: "N",
            help: "Play until the first N cells are settled, and show only those",
            takes_minus: true,
        },
        read: |scene, text, _| {
            scene.goal = Some(Goal::Cells(parse_far_count(text)?));
            Ok(())
        },
        write: |scene, syntax| match scene.goal? {
            Goal::Cells(cells) => Some(syntax.write_count(cells)),
            Goal::Pieces(_) => None,
        },
    },
    SceneOption {
        key: "center",
        topic: Topic::Camera,
        in_links: true,
        flag: Flag {
            value_name: "X,Y",
            help: "The cell in the middle of the picture [default: 0,0, or the board's corner at the lower left]",
            takes_minus: true,
        },
        read: |scene, text, syntax| {
            scene.view.center = Some(syntax.read_center(text)?);
            Ok(())
        },
        write: |scene, syntax| Some(syntax.write_center(scene.view.center?)),
    },
    SceneOption {
        key: "scale",
        topic: Topic::Camera,
        in_links: true,
        flag: Flag {
            value_name: "S",
            help: "Pixels per cell, such as 8, 0.25 or 1/3 [default: fit the board]",
            takes_minus: true,
        },
        read: |scene, text, syntax| {
            scene.view.scale = Some(syntax.read_scale(text)?);
            Ok(())
        },
        write: |scene, _| Some(scene.view.scale?.to_string()),
    },
    SceneOption {
        key: "size",
        topic: Topic::Size,
        in_links: true,
        flag: Flag {
            value_name: "WxH",
            help: "The picture's size in pixels [default: just large enough for the board]",
            takes_minus: true,
        },
        read: |scene, text, syntax| {
            let size = Some(syntax.read_size(text)?);
            // A scene that had another size changes its scale, and so shows the same cells.
            scene.view = Framing { size, ..Framing::default() }.or(scene.view);
            Ok(())
        },
        write: |scene, syntax| Some(syntax.write_size(scene.view.size?)),
    },
    SceneOption {
        key: "look",
        topic: Topic::Look,
        in_links: true,
        flag: Flag {
            value_name: "LOOK",
            help: "mix, the true average; vivid, the players' colors alone; or weave, which also magnifies \
                   periodic territories [default: mix, and weave in the explorer]",
            takes_minus: false,
        },
        read: |scene, text, _| {
            scene.look = Some(text.parse()?);
            Ok(())
        },
        write: |scene, syntax| Some(syntax.write_word(scene.look?.name())),
    },
    SceneOption {
        key: "unroll",
        topic: Topic::Look,
        in_links: true,
        flag: Flag::switch("Lay each ring out from left to right, with the logarithm of its radius upward"),
        read: |scene, text, _| read_switch(text).map(|is_on| scene.is_unrolled = is_on),
        write: |scene, _| write_switch(scene.is_unrolled),
    },
    SceneOption {
        key: "palette",
        topic: Topic::Look,
        in_links: true,
        flag: Flag {
            value_name: "NAME",
            help: "The background and the players' colors: paper, neon, ember, lagoon, print or color-blind",
            takes_minus: false,
        },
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
        in_links: true,
        flag: Flag { value_name: "COLOR", help: "The color of empty cells, or transparent", takes_minus: false },
        read: |scene, text, _| {
            scene.is_transparent = ["transparent", "none"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
            scene.background = if scene.is_transparent { Color::PAPER } else { text.parse()? };
            Ok(())
        },
        write: |scene, syntax| {
            if scene.is_transparent {
                return Some(syntax.write_word("transparent"));
            }
            let is_stated = syntax == Syntax::Toml || scene.background != Color::PAPER;
            is_stated.then(|| syntax.write_color(scene.background))
        },
    },
    SceneOption {
        key: "fill",
        topic: Topic::Print,
        in_links: true,
        flag: Flag::switch("Zoom in until the board covers the whole size, with no margin"),
        read: |scene, text, _| read_switch(text).map(|is_on| scene.fills = is_on),
        write: |scene, _| write_switch(scene.fills),
    },
    SceneOption {
        key: "figures",
        topic: Topic::Print,
        in_links: true,
        flag: Flag::switch("Draw close-ups as the explorer does: chess figures, cell numbers and the path"),
        read: |scene, text, _| read_switch(text).map(|is_on| scene.has_figures = is_on),
        write: |scene, _| write_switch(scene.has_figures),
    },
];

fn read_switch(text: &str) -> Result<bool, InputError> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" | "" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(InputError::new(format!("{} will not do: write true or false", quoted(text)))),
    }
}

fn write_switch(is_on: bool) -> Option<String> {
    is_on.then(|| "true".into())
}

/// The options that stand before TOML's first section.
pub fn at_top() -> impl Iterator<Item = &'static SceneOption> {
    OPTIONS.iter().filter(|option| !option.topic.is_under_view())
}

pub fn under_view() -> impl Iterator<Item = &'static SceneOption> {
    OPTIONS.iter().filter(|option| option.topic.is_under_view())
}

impl Scene {
    /// The keys and values of those among `options` that this scene states.
    pub(in crate::formats) fn stated(
        &self,
        options: impl IntoIterator<Item = &'static SceneOption>,
        syntax: Syntax,
    ) -> Vec<(&'static str, String)> {
        let state = |option: &SceneOption| Some((option.key, (option.write)(self, syntax)?));
        options.into_iter().filter_map(state).collect()
    }
}
