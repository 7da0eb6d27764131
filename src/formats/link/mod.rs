//! A scene as the fragment of a web address. `docs/web.md` has the format.

mod extract;

use super::scene::options::{self, SceneOption};
use super::scene::pairs::Pairs;
use super::scene::syntax::Syntax;
use super::scene::{MAX_SCENE_BYTES, Scene};
use super::version::check_version;
use crate::game::InputError;
use crate::game::notation::split;

const VERSION: u64 = 1;

/// A link's options, in the order of a scene's file.
fn options_in_order() -> impl Iterator<Item = &'static SceneOption> {
    options::at_top().chain(options::under_view())
}

fn keys() -> Vec<&'static str> {
    let mut keys = vec!["v", "players", "board", "turns"];
    keys.extend(options_in_order().map(|option| option.key));
    keys
}

/// A scene's link from the `#` on. None of its characters needs escaping in an address.
pub fn fragment(scene: &Scene) -> String {
    let mut fragment = format!("#v={VERSION}&players={}", scene.rules.words().join("/"));
    for (key, value) in
        [scene.rules.board_and_turns_pairs(), scene.written_options(options_in_order(), Syntax::Link)].concat()
    {
        fragment += &format!("&{key}={value}");
    }
    fragment
}

/// A link to a scene in the web explorer at `base`, which may itself be a link.
pub fn address(base: &str, scene: &Scene) -> String {
    format!("{}{}", page_of(base), fragment(scene))
}

/// An address without its fragment.
pub fn page_of(address: &str) -> &str {
    address.trim().split('#').next().unwrap_or_default()
}

/// Whether a text is meant as a link rather than as the name of a file.
pub fn is_link(text: &str) -> bool {
    let lower = text.trim_start().chars().take(8).collect::<String>().to_lowercase();
    let starts_like_one = ["http://", "https://", "#"].iter().any(|start| lower.starts_with(start));
    starts_like_one || text.contains("#v=") || is_within(text)
}

/// Whether a link with a scene stands somewhere in a text.
pub fn is_within(text: &str) -> bool {
    extract::fragment(text, &keys()).is_some()
}

/// Converts a link's players to words. Only `/` separates players, so a space between two moves was a `+`.
fn players_words(players: &str) -> String {
    let mut words = String::new();
    for player in players.split('/') {
        let mut has_moves_open = false;
        for word in split::at_spaces(player) {
            let is_another_move = has_moves_open && split::copies(&word).is_none();
            words.push(if is_another_move { '+' } else { ' ' });
            words.push_str(&word);
            has_moves_open = !word.contains(':');
        }
    }
    words
}

/// Reads a whole address, or its fragment.
pub fn read(link: &str) -> Result<Scene, InputError> {
    let fragment = unwrapped_fragment(link)?;
    let parts = fragment.split('&').filter(|part| !part.trim().is_empty());
    let pairs = Pairs::split(parts, &['=']);

    // The version comes first, since a newer one may have keys that this one does not know.
    pairs.read("v", |version| check_version("link", version, VERSION))?;
    pairs.check_keys(&keys())?;
    let players = pairs.read("players", |players| Ok(players_words(players)))?;
    pairs.scene(&players.ok_or(InputError::new("it names no players"))?, Syntax::Link)
}

/// What follows a link's `#`, without what mail or chat has added.
fn unwrapped_fragment(link: &str) -> Result<String, InputError> {
    if link.len() > MAX_SCENE_BYTES {
        return Err(InputError::new("it is too long: the limit is 1 MiB"));
    }
    let any_fragment = || link.trim().split_once('#').map(|(_, fragment)| extract::unescaped(fragment));
    let fragment = extract::fragment(link, &keys()).or_else(any_fragment);
    let fragment = fragment.ok_or(InputError::new("it has no # with a scene after it"))?;
    if fragment.ends_with('…') || fragment.ends_with("...") {
        return Err(InputError::new("it has been cut short: copy the address that it leads to, not its text"));
    }
    Ok(fragment)
}

#[cfg(test)]
mod tests {
    use percent_encoding::NON_ALPHANUMERIC;

    use super::*;
    use crate::formats::scene::samples::sample;
    use crate::game::Rules;

    const VERSION_1: &str = include_str!("../../../tests/samples/link-v1.txt");

    #[test]
    fn version_1_opens_and_is_what_we_write() {
        assert_eq!(read(VERSION_1), Ok(sample()));
        assert_eq!(address(" https://example.org/knights/#old ", &sample()), VERSION_1.trim());
        assert_eq!(read("#players=2xknight"), Ok(Rules::default().into()));
    }

    #[test]
    fn links_as_they_are_passed_on_read_like_clean_ones() {
        let escaped = VERSION_1.replace('@', "%40").replace(',', "%2C").replace('&', "%26").replace('+', "%2b");
        for link in
            [escaped, VERSION_1.to_uppercase(), VERSION_1.replace("&pieces", "\r\n&& pieces"), format!(" {VERSION_1}&")]
        {
            assert!(is_link(&link));
            assert_eq!(read(&link), Ok(sample()), "{link}");
        }
        assert!(!is_link("scenes/no#1.toml"));
    }

    #[test]
    fn links_that_mail_and_chat_have_wrapped_read_like_clean_ones() {
        let link = VERSION_1.trim();
        let escape = |text: &str| percent_encoding::utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        let redirect = |to: &str| format!("https://safelinks.example.com/?url={}&data=05%7C01&reserved=0", escape(to));
        let wrapped = [
            link.replace('+', " "),
            link.replace('+', "%20"),
            link.replace('&', "&amp;"),
            link.replace('&', "&amp;amp;"),
            link.replace(',', "%252C"),
            link.replace('#', "%23"),
            format!("<{link}>"),
            format!("See <{link}> for more"),
            format!("{}\n\n{}\n\n\nYours, Ada", &link[..link.len() - 1], &link[link.len() - 1..]),
            format!("({link})."),
            format!("[{link}]({link})"),
            format!("<a href=\"{link}\">here</a>"),
            format!("“{link}”,"),
            format!("> > {}\r\n> > {}\r\n> >   {}!", &link[..31], &link[31..90], &link[90..]),
            escape(&escape(link)),
            redirect(link),
            redirect(&redirect(link)).replace('&', "&amp;"),
        ];
        for text in wrapped {
            assert!(is_link(&text), "{text}");
            assert_eq!(read(&text), Ok(sample()), "{text}");
        }
    }

    #[test]
    fn a_space_is_a_plus_only_where_one_could_stand() {
        let rules = |players| read(&format!("#players={players}")).unwrap().rules.to_string();
        assert_eq!(rules("0,1 @2,1/ wazir + ferz"), "wazir+@2,1 king");
        assert_eq!(rules("king:avoid=all ferz 2x(1, 2)"), "king:avoid=all ferz knight knight");
    }

    #[test]
    fn faults_name_their_cause() {
        let cases = [
            ("v=1", "v=2&future=1", "the link has version 2"),
            ("pieces", "peices", "did you mean pieces?"),
            ("pieces=5000", "pieces=1e19", "10^18"),
            ("pieces=5000", "pieces=1&cells=1", "both"),
            ("pieces=5000", "pieces=1&PIECES=1", "given twice"),
            ("players=", "players=<b>", "\"<b>knight\" is not a piece"),
            ("scale=0.5", "scale=NaN", "the scale cannot be"),
            ("size=41x31", "size=41x", "800x600"),
            ("#", "", "no #"),
            ("size=41x31", "size=41x31|this one", "800x600"),
            ("size=41x31", "size=41x3...", "cut short"),
        ];
        for (right, wrong, expected) in cases {
            let message = read(&VERSION_1.replacen(right, wrong, 1)).unwrap_err().to_string();
            assert!(message.contains(expected), "{wrong}: {message}");
        }
    }
}
