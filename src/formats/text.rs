//! Text as editors and word processors really save it.

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, into text with `\n` line ends,
/// plain spaces, plain minus signs and straight quotes.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        // What is not UTF-8 is an old Windows code page, whose letters can only be in comments.
        _ => str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), String::from),
    };
    let plain = |letter: char| match letter {
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        '\r' | '\n' => Some('\n'),
        '“' | '”' | '„' | '\u{93}' | '\u{94}' => Some('"'),
        '‘' | '’' => Some('\''),
        '−' => Some('-'),
        _ => Some(if letter.is_whitespace() { ' ' } else { letter }),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}
