//! Text as people save it: any common encoding, line ending and width of character.

use std::io::Read;

use crate::error::{Error, ErrorKind, Result};

/// The most bytes read from one file, so that an endless input is refused.
const MOST_BYTES: u64 = 64 << 20;

/// Reads a map, a judge's input or a b-file into plain text with `\n` line endings.
///
/// It accepts UTF-8 and UTF-16, with or without a byte-order mark, and drops a trailing Ctrl-Z.
/// Full-width characters, unusual spaces and typeset punctuation become their ASCII twins. Over 64 MiB
/// is refused.
///
/// ```
/// assert_eq!(nonattack::read_text(&b"\xEF\xBB\xBF3 2\r\n"[..])?, "3 2\n");
/// # Ok::<(), nonattack::Error>(())
/// ```
pub fn read_text(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let read = reader.take(MOST_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot read the input: {cause}")))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Error::too_big(format!(
            "the input is over the limit of {} MiB",
            MOST_BYTES >> 20
        )));
    }
    Ok(tidy(&decode(&bytes)))
}

/// Bytes that are not text become U+FFFD, which each reader reports in its place.
fn decode(bytes: &[u8]) -> String {
    let zeros_at =
        |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ if zeros_at(1) * 4 > bytes.len() => u16::from_le_bytes,
        _ if zeros_at(0) * 4 > bytes.len() => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text =
        String::from_utf16_lossy(&pairs.iter().map(|&pair| unit(pair)).collect::<Vec<_>>());
    if !matches!(odd, [] | [0x1A]) {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    text
}

/// The text with plain characters and `\n` line endings.
pub(crate) fn tidy(text: &str) -> String {
    let end = text.trim_end_matches(|c: char| c == '\x1A' || c.is_whitespace()).len();
    let text = &text[..text[end..].find('\x1A').map_or(text.len(), |at| end + at)];
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    // Office programs turn three dots into one character as they are typed.
    let text = text.replace('…', "...");
    text.chars().filter(|c| !matches!(c, '\u{FEFF}' | '\u{200B}')).map(plain).collect()
}

/// The ASCII character that `c` stands for, or else `c`.
pub(crate) fn plain(c: char) -> char {
    match c {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(c) - 0xFF01) as u8 + b'!'),
        '\u{2212}' | '\u{2013}' => '-',
        '。' => '.',
        '“' | '”' => '"',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let files = [
            b"8 6\r\n.x\r\n\x1A".to_vec(),
            b"8 6\r.x\r".to_vec(),
            "\u{FEFF}８\u{3000}６\n．ｘ\n".into(),
            "8\u{A0}6\n。x\n".into(),
            utf16("\u{FEFF}8 6\r\n.x\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}8 6\n.x\n", u16::to_be_bytes),
            utf16("8 6\n.x\n", u16::to_le_bytes),
        ];
        for file in files {
            assert_eq!(read_text(&file[..]).unwrap(), "8 6\n.x\n");
        }
    }

    #[test]
    fn an_endless_input_is_refused() {
        assert_eq!(read_text(std::io::repeat(b'.')).unwrap_err().kind(), ErrorKind::TooBig);
    }
}
