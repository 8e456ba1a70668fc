//! Names for the characters that a message cannot show.

/// Those that come with text from a web page, a word processor or another file.
const NAMES: [(char, &str); 6] = [
    ('\u{A0}', "a no-break space"),
    ('\u{AD}', "a soft hyphen"),
    ('\u{200B}', "a zero-width space"),
    ('\u{2028}', "a line separator"),
    ('\u{202F}', "a narrow no-break space"),
    ('\u{FEFF}', "a byte-order mark"),
];

/// `None` for a character that can be seen.
pub(super) fn name(character: char) -> Option<String> {
    let is_invisible = character.is_control() || (!character.is_ascii() && character.escape_debug().len() > 1);
    let name = NAMES.iter().find(|row| row.0 == character).map_or("an invisible character", |row| row.1);
    is_invisible.then(|| format!("{name} (U+{:04X})", u32::from(character)))
}
