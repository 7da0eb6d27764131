use super::*;

const VERSION_1: &str = include_str!("../../../tests/samples/scene-v1.toml");

pub fn sample() -> Scene {
    Scene {
        rules: "knight:color=white knight+wazir:avoid=all:color=d62828 @2,-1:avoid=1,3:color=16b3cf".parse().unwrap(),
        goal: Some(Goal::Pieces(5000)),
        background: Color::hex(0x101820),
        view: Framing { center: Some((3.0, -4.5).into()), scale: Some(0.5), size: Some((41, 31).into()) },
    }
}

#[test]
fn version_1_opens_and_is_what_we_write() {
    assert_eq!(Scene::from_bytes(VERSION_1.as_bytes()), Ok(sample()));
    assert_eq!(sample().to_string(), text::decode(VERSION_1.as_bytes()));
}

#[test]
fn a_picture_with_a_version_1_scene_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/scene-v1.png");
    assert_eq!(Scene::open(&path), Ok(sample()));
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
        utf16(&clean, u16::to_le_bytes),
        [b"# caf\xe9\n", clean.as_bytes()].concat(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(Scene::from_bytes(&bytes), Ok(sample()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    let cases = [
        ("version = 1", "version = 2\nfuture = true", "line 1: the scene has version 2"),
        ("pieces", "peices", "line 2: \"peices\" is not a key: did you mean pieces?"),
        ("5_000", "-5", "line 2: \"-5\" is not a count"),
        ("5_000", "1e16", "line 2: \"1e16\" is too large: the limit is 10^15"),
        ("5_000", "5\nPIECES = 6", "is given twice"),
        ("5_000", "5\ncells = 6", "line 3: give only one of"),
        ("\"#101820\"", "\"#10182\"", "line 3: \"#10182\" is not a color"),
        ("\"knight\"", "knight", "line 6: "),
        ("\"knight\"", "\"knigt\"", "line 6: \"knigt\" is not a piece: did you mean knight?"),
        ("moves = \"knight\"", "", "line 5: this player has no moves"),
        ("[1, 3]", "[1, 4]", "line 16: \"avoid=1,4\" names player 4"),
        ("[3, -4.5]", "[3]", "line 20: \"3\" will not do"),
        ("0.5", "0", "line 21: the scale cannot be 0"),
        ("0.5", "nan", "line 21: the scale cannot be NaN"),
    ];
    for (right, wrong, expected) in cases {
        let message = Scene::from_bytes(VERSION_1.replacen(right, wrong, 1).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{wrong}: {message}");
    }
    let why = |text: String| Scene::from_bytes(text.as_bytes()).unwrap_err().to_string();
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
