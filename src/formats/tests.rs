//! Tests of scenes in every kind of file and text that holds one.

use std::io::Cursor;
use std::path::Path;

use super::scene::samples::{explored, sample, unusual};
use super::scene::{MAX_SCENE_BYTES, Scene};
use super::{envelope, law, link, shell, text};
use crate::game::{Goal, Rules, random};

const VERSION_1: &str = include_str!("../../tests/samples/scene-v1.toml");

#[test]
fn version_1_opens_and_is_what_we_write() {
    assert_eq!(Scene::from_bytes(VERSION_1.as_bytes()), Ok(sample()));
    assert_eq!(sample().to_string(), text::decode(VERSION_1.as_bytes()));
}

#[test]
fn a_picture_and_the_samples_with_later_options_open() {
    let samples = [
        ("scene-v1.png", sample()),
        ("scene-v1-labels.toml", Scene { has_labels: true, ..sample() }),
        ("link-v1-labels.txt", Scene { has_labels: true, ..sample() }),
        ("scene-v1-walls.toml", Scene { has_walls: true, ..sample() }),
    ];
    for (name, expected) in samples {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name);
        assert_eq!(Scene::open(&path), Ok(expected), "{name}");
    }
}

fn assert_survives(scene: &Scene) {
    assert_eq!(Scene::from_bytes(scene.to_string().as_bytes()).as_ref(), Ok(scene));
    assert_eq!(link::read(&link::fragment(scene)).as_ref(), Ok(scene));
    assert_eq!(Scene::from_bytes(scene.command_line().as_bytes()), Ok(explored(scene)));
}

#[test]
fn every_field_survives_a_file_a_link_and_a_command_line() {
    assert_survives(&unusual());
    assert_survives(&Scene { goal: Some(Goal::Pieces(0)), ..unusual() });
    assert_survives(&Rules::default().into());
}

#[test]
fn rules_of_every_kind_survive_a_round_trip() {
    let mut rng = fastrand::Rng::with_seed(2);
    for players in (1..=8).cycle().take(64) {
        assert_survives(&random::rules(&mut rng, players, 4).into());
    }
}

#[test]
fn only_the_moves_are_required() {
    let scene = Scene::from_bytes(b"[[player]]\nmoves='knight'\n[[player]]\nmoves='1,2'");
    assert_eq!(scene, Ok(Rules::default().into()));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = text::decode(VERSION_1.as_bytes());
    let notepad = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let texts = [
        notepad.clone(),
        clean.replace('\n', "\r"),
        clean.to_uppercase(),
        clean.replacen("[[player]]", "[[Player]]", 2).replacen("[[Player]]", "[[ player ]]", 1),
        clean
            .replace('\n', " \t\n  ")
            .replace(" = ", "\u{a0}=  ")
            .replace('+', " + ")
            .replace("\"knight\"", "\" Knight \""),
        clean.replace("\"all\"", "“all”").replace("color", "colour"),
        clean.replace("5_000", "5e3"),
        clean.replace("5_000", "\"5K\"").replace("[1, 3]", "\"1, 3\""),
    ];
    let encoded = [
        utf16(&notepad, u16::to_le_bytes),
        utf16(&notepad, u16::to_be_bytes),
        [b"# caf\xe9\n", clean.as_bytes()].concat(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(Scene::from_bytes(&bytes), Ok(sample()), "{}", String::from_utf8_lossy(&bytes));
    }
}

fn why_not(bytes: &[u8]) -> String {
    format!("{:#}", Scene::read(Cursor::new(bytes)).unwrap_err())
}

#[test]
fn text_in_another_encoding_is_refused() {
    let unmarked: Vec<_> = VERSION_1.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(why_not(&unmarked).starts_with("it is not a scene"));
    assert!(why_not(b"[[player]]\nmoves = \x93knight\x94").starts_with("line 2: "));
}

#[test]
fn a_scene_is_found_in_any_text_chunk_behind_the_pixels() {
    use png::text_metadata::{ITXtChunk, TEXtChunk, ZTXtChunk};
    for kind in ["tEXt", "zTXt", "iTXt"] {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, 1, 1).write_header().unwrap();
        // These pixels would not unpack.
        writer.write_chunk(png::chunk::IDAT, b"no pixels").unwrap();
        match kind {
            "tEXt" => writer.write_text_chunk(&TEXtChunk::new("knights-scene", VERSION_1)),
            "zTXt" => writer.write_text_chunk(&ZTXtChunk::new("knights-scene", VERSION_1)),
            _ => writer.write_text_chunk(&ITXtChunk::new("knights-scene", VERSION_1)),
        }
        .unwrap();
        drop(writer);
        assert_eq!(Scene::read(Cursor::new(file)).unwrap(), sample(), "{kind}");
    }
}

#[test]
fn an_edited_drawing_and_a_saved_link_open() {
    let escaped = VERSION_1.replace('"', "&quot;").replace('\n', "&#10;");
    let drawing = format!("<?xml version='1.0'?>\n<!-- <desc> -->\n<svg><defs/><desc\n id='d'>{escaped}</desc><rect");
    let address = link::address("https://example.org/", &sample());
    let mail = format!("Look at game #3:\r\n\r\n> {}\r\n> {}\r\n\r\nYours, Ada", &address[..60], &address[60..]);
    for file in [drawing, mail, link::fragment(&sample())] {
        assert_eq!(Scene::read(Cursor::new(&file)).unwrap(), sample(), "{file}");
    }
    // A fault in a scene is not passed over for a link in its comment.
    assert!(why_not(format!("# {address}\n[[player]]\nmoves = 'knigt'").as_bytes()).starts_with("line 3"));
}

#[test]
fn another_programs_file_gets_one_sentence() {
    let files: [&[u8]; 6] = [
        b"\xff\xd8\xff\xe0\0\x10JFIF\0",
        b"%PDF-1.7\n%\xe2\xe3\n1 0 obj",
        b"[package]\nname = 'knights'\nversion = '2.0.0'",
        b"{\"pieces\": 5, \"players\": [{\"moves\": \"knight\"}]}",
        b"turn,player,cell,x,y\n1,1,0,0,0",
        b"\x93NUMPY\x01\0v\0{'descr': '|u1'}",
    ];
    for file in files {
        assert_eq!(why_not(file), "it is not a scene, a link, or a picture or checkpoint that Knights saved");
    }
    for drawing in ["<svg><rect/></svg>", "<svg><desc>A cat</desc></svg>"] {
        assert!(why_not(drawing.as_bytes()).starts_with("this picture carries no scene"));
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    let cases = [
        ("version = 1", "version = 2\nfuture = true", "line 1: the scene has version 2"),
        ("pieces", "peices", "line 2: \"peices\" is not a key: did you mean pieces?"),
        ("5_000", "-5", "line 2: \"-5\" is not a count"),
        ("5_000", "1e19", "line 2: \"1e19\" is too large: the limit is 10^18"),
        ("5_000", "5\nPIECES = 6", "is given twice"),
        ("5_000", "5\ncells = 6", "line 3: give only one of"),
        ("\"#101820\"", "\"#10182\"", "line 3: \"#10182\" is not a color"),
        ("\"knight\"", "knight", "line 6: "),
        ("\"knight\"", "\"knigt\"", "line 6: \"knigt\" is not a piece: did you mean knight?"),
        ("moves = \"knight\"", "", "line 5: this player has no moves"),
        ("[1, 3]", "[1, 4]", "line 16: \"avoid=1,4\" names player 4"),
        ("[3, -4.5]", "[3]", "line 20: \"3\" is not valid"),
        ("0.5", "0", "line 21: the scale cannot be 0"),
        ("0.5", "nan", "line 21: the scale cannot be NaN"),
    ];
    for (right, wrong, expected) in cases {
        let message = Scene::from_bytes(VERSION_1.replacen(right, wrong, 1).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{wrong}: {message}");
    }
    let why = |text: String| Scene::from_bytes(text.as_bytes()).unwrap_err().to_string();
    assert!(why("players = 'knight zebra'".into()).contains("line 1: this must be a [[player]] section"));
    assert!(why(String::new()).contains("no players"));
    assert!(why("[[player]]\nmoves='ferz'\n".repeat(33)).contains("the limit is 32"));
    assert!(why(VERSION_1.to_string() + &" ".repeat(MAX_SCENE_BYTES)).contains("1 MiB"));
}

#[test]
fn the_command_line_spells_the_scene_out() {
    let expected = "knights knight:color=ffffff wazir+knight:avoid=all:color=d62828 \"@2,-1:avoid=1,3:color=16b3cf\" \
                    --pieces 5000 --center \"3,-4.5\" --scale 0.5 --background 101820";
    assert_eq!(sample().command_line(), expected);
}

#[test]
fn a_pasted_command_line_opens_as_a_terminal_or_a_chat_shows_it() {
    let line = sample().command_line();
    let pasted = [
        format!("$ {line}\r\n"),
        format!("`{line}`"),
        format!("Try this:\n```sh\n{line}\n```\nNice, no?"),
        line.replace(" --", " \\\n    --"),
        line.replace('"', "'").replace("--scale ", "--scale="),
    ];
    for text in pasted {
        assert!(Scene::is_in(&text), "{text}");
        assert_eq!(Scene::from_bytes(text.as_bytes()), Ok(explored(&sample())), "{text}");
    }
    assert!(!Scene::is_in("knight knight --board hex"));
    assert_eq!(why_not(b"knights ferz --peices 5"), "\"peices\" is not a key: did you mean pieces?");
}

#[test]
fn a_law_or_a_scene_reads_inside_a_markdown_fence() {
    let json = include_str!("../../tests/samples/law-v1.json");
    let read = |text: &str| law::read(text.as_bytes()).map(|(rules, law)| (rules, serde_json::json!(law))).unwrap();
    for (opening, closing) in [("```json", "```"), ("# {A} law:\r\n\r\n~~~\r", "\r\n~~~\r\nEnjoy {it}")] {
        let fenced = format!("{opening}\n{json}{closing}");
        assert!(law::is_law(&fenced.as_bytes()[..64]));
        assert_eq!(read(&fenced), read(json));
    }
    assert!(!law::is_law(include_bytes!("../../tests/samples/checkpoint-v2.knights")));
    assert_eq!(Scene::from_bytes(format!("Mine:\n```toml\n{VERSION_1}```\n").as_bytes()), Ok(sample()));
    assert!(why_not(b"Mine:\n```toml\n[[player]]\nmoves = 'knigt'\n```").starts_with("line 4: "));
}

#[test]
fn a_newer_version_is_named_and_never_called_damaged() {
    let mut checkpoint = Vec::new();
    envelope::write(&mut checkpoint, |out| out.bytes(VERSION_1.replace("version = 1", "version = 2").as_bytes()))
        .unwrap();
    for file in [&checkpoint[..], b"https://example.org/#v=2&teams=knight"] {
        let message = why_not(file);
        assert!(message.contains("has version 2") && message.ends_with("install a newer Knights"), "{message}");
    }
}

#[test]
fn ordinary_names_are_quoted_as_every_shell_reads_them() {
    let quote = |name: &str| shell::path(Path::new(name));
    assert_eq!(["runs/é-1.json", "my law (2).json", "-x"].map(quote), ["runs/é-1.json", "\"my law (2).json\"", "./-x"]);
}
