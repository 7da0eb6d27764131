//! Reads a scene's TOML leniently, and names the line of anything that is wrong.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::pairs::{Location, Pair, Pairs};
use super::syntax::Syntax;
use super::{Scene, VERSION, options};
use crate::formats::version::check_version;
use crate::game::notation::{
    BoardAndTurns, PlayerSelector, WrittenPlayer, build_rules, check_player_count, parse_moves,
};
use crate::game::{InputError, Rules, quoted};
use crate::geometry::CellOrder;

type Value<'a> = Spanned<DeValue<'a>>;

pub fn scene(text: &str) -> Result<Scene, InputError> {
    let document = DeTable::parse(text).map_err(|error| {
        let location = Location { text, at: error.span().unwrap_or_default().start };
        let line = text.lines().nth(location.line_index()).unwrap_or_default();
        location.error(format!("{} in {}", error.message(), quoted(line.trim())))
    })?;
    let document = document.get_ref();
    let mut top = pairs_of(text, document);
    top.0.retain(|pair| !pair.has_key("player"));
    // The version comes first, since a newer one may have keys that this one does not know.
    top.read("version", |version| check_version("scene", version, VERSION))?;
    let mut keys = vec!["version", "board", "turns", "player"];
    keys.extend(options::at_top().map(|option| option.key));
    keys.push("view");
    top.check_keys(&keys)?;

    let rules = read_rules(text, document, top.read("board", str::parse)?.unwrap_or_default())?;
    let with_turns = |text: &str| BoardAndTurns { cell_order: None, turns: Some(text.into()) }.apply_to(rules.clone());
    let mut scene = Scene::from(top.read("turns", with_turns)?.unwrap_or(rules));
    top.read_options(&mut scene, Syntax::Toml)?;
    for view in values_of(document, "view") {
        let keys: Vec<_> = options::under_view().map(|option| option.key).collect();
        section(text, "[view]", view, &keys)?.read_options(&mut scene, Syntax::Toml)?;
    }
    Ok(scene)
}

fn read_rules(text: &str, document: &DeTable, cell_order: CellOrder) -> Result<Rules, InputError> {
    // [[player]] and [[Player]] are two lists to TOML, and one to us.
    let mut players = Vec::new();
    for list in values_of(document, "player") {
        players.extend(list.get_ref().as_array().map_or(std::slice::from_ref(list), |items| &items[..]));
    }
    players.sort_by_key(|player| player.span().start);
    let last = Location { text, at: players.last().map_or(0, |last| last.span().start) };
    if players.is_empty() {
        return Err(last.error("there are no players: add a [[player]] section with moves = \"knight\""));
    }
    check_player_count(players.len()).map_err(|error| last.error(error))?;

    let mut written = Vec::new();
    for (index, player) in players.iter().enumerate() {
        let pairs = section(text, "[[player]]", player, &["moves", "avoid", "spare", "color"])?;
        let location = Location { text, at: player.span().start };
        let no_moves = || location.error("this player has no moves: add moves = \"knight\"");
        let whom = |key: &str| {
            pairs.read(key, |text| {
                let whom = PlayerSelector::parse(key, if text.is_empty() { "none" } else { text })?;
                // A number that is no player's is refused here, where its line is known.
                whom.resolve(key, index, players.len())?;
                Ok(whom)
            })
        };
        written.push(WrittenPlayer {
            moves: pairs.read("moves", |text| parse_moves(text, cell_order.lattice()))?.ok_or_else(no_moves)?,
            avoid: whom("avoid")?.unwrap_or(PlayerSelector::Others),
            spare: whom("spare")?.unwrap_or(PlayerSelector::NOBODY),
            color: pairs.read("color", str::parse)?,
        });
    }
    build_rules(cell_order, written).map_err(|error| last.error(error))
}

/// The pairs of a section with this `header`, which may have only the `known` keys.
fn section<'a>(text: &'a str, header: &str, value: &'a Value, known: &[&str]) -> Result<Pairs<'a>, InputError> {
    let no_table = || Location { text, at: value.span().start }.error(format!("this must be a {header} section"));
    let pairs = pairs_of(text, value.get_ref().as_table().ok_or_else(no_table)?);
    pairs.check_keys(known)?;
    Ok(pairs)
}

fn pairs_of<'a>(text: &'a str, table: &'a DeTable) -> Pairs<'a> {
    let pairs = table.iter().map(|(key, value)| {
        let location = Some(Location { text, at: key.span().start });
        Pair { key: canonical(key.get_ref()), value: as_text(value), location }
    });
    Pairs(pairs.collect())
}

/// The values of a key, in all its spellings.
fn values_of<'a>(table: &'a DeTable<'a>, key: &str) -> impl Iterator<Item = &'a Value<'a>> {
    table.iter().filter(move |(own, _)| canonical(own.get_ref()).eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

/// A key in its one canonical spelling, but for the case of its letters.
fn canonical(key: &str) -> &str {
    match key.trim().to_lowercase().as_str() {
        "players" => "player",
        "colour" => "color",
        "centre" => "center",
        _ => key.trim(),
    }
}

/// A value as the command line would spell it, so that `5e3` and `"5e3"`, or `[1, 2]` and `"1,2"`, read alike.
fn as_text(value: &Value) -> String {
    match value.get_ref() {
        DeValue::String(text) => text.trim().into(),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => format!("a {}", other.type_str()),
    }
}
