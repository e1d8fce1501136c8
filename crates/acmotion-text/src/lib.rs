//! Reads text files as people save them, and shows their text safely.
//!
//! This crate is internal to acmotion: its API may change in any release.
//!
//! ```
//! let saved = b"Caf\xE9 1\r\n";
//! assert_eq!(acmotion_text::decode(saved.to_vec())?.text, "Café 1\r\n");
//! assert_eq!(acmotion_text::splice(saved, &[(6..7, "23")]).unwrap(), b"Caf\xE9 23\r\n");
//! # Ok::<(), acmotion_text::Error>(())
//! ```

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Why a file is not text. It does not name the file: the caller does.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is longer than the caller allows.
    #[error("the file is over the limit of {mebibytes} MiB")]
    TooLarge {
        /// The limit.
        mebibytes: u64,
    },
    /// The file holds a zero, as no text does.
    #[error(
        "line {line}: this is not a text file: it holds a zero byte (UTF-16 needs its byte-order mark)"
    )]
    Binary {
        /// Counted from 1.
        line: usize,
    },
}

/// A file's text.
#[derive(Clone, Debug)]
pub struct Decoded {
    /// Without the byte-order mark. Line ends are as saved, and a stray byte is U+FFFD.
    pub text: String,
}

/// Reads and [`decode`]s a file or a pipe of at most so many MiB.
pub fn read(path: &Path, mebibytes: u64) -> Result<Decoded, Error> {
    decode(read_bytes(path, mebibytes)?)
}

/// Reads and [`decode`]s a stream of at most so many MiB.
pub fn read_from(stream: impl Read, mebibytes: u64) -> Result<Decoded, Error> {
    decode(take(stream, 0, mebibytes)?)
}

/// Reads a file or a pipe of at most so many MiB.
pub fn read_bytes(path: &Path, mebibytes: u64) -> Result<Vec<u8>, Error> {
    let file = std::fs::File::open(path)?;
    take(&file, file.metadata()?.len(), mebibytes)
}

/// `length` is the stream's, or 0 if that is not known.
fn take(stream: impl Read, length: u64, mebibytes: u64) -> Result<Vec<u8>, Error> {
    let limit = mebibytes.saturating_mul(1 << 20);
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.try_reserve_exact(usize::try_from(length).unwrap_or(0)).map_err(io::Error::from)?;
        stream.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        return Err(Error::TooLarge { mebibytes });
    }
    Ok(bytes)
}

/// Decodes as Firefox does a file: by its byte-order mark, or else by chardetng's guess.
pub fn decode(mut bytes: Vec<u8>) -> Result<Decoded, Error> {
    let text = match guess(&bytes).decode(&bytes).0 {
        Cow::Owned(text) => text,
        // A dump of a world is too large to copy.
        Cow::Borrowed(text) => {
            bytes.drain(..bytes.len() - text.len());
            String::from_utf8(bytes).map_err(io::Error::other)?
        }
    };
    match text.find('\0') {
        Some(at) => Err(Error::Binary { line: 1 + text[..at].matches('\n').count() }),
        None => Ok(Decoded { text }),
    }
}

/// The detector reads a few MB a second, so it is shown one line: that with the most to go by.
fn guess(bytes: &[u8]) -> &'static Encoding {
    const MOST_SHOWN: usize = 1 << 16;
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let evidence = |line: &&[u8]| line.iter().filter(|byte| !byte.is_ascii()).count();
    let line = if bytes.is_ascii() { &[] } else { lines.max_by_key(evidence).unwrap_or(bytes) };
    let end = line.iter().take_while(|byte| byte.is_ascii()).count() + MOST_SHOWN;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&line[..end.min(line.len())], end >= line.len());
    // The game's own text is Western, which is what this domain tells the detector to expect.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// The file `bytes` with some ranges of its [`decode`]d text replaced, and every other byte as it
/// was. The ranges are in order. `None` if the file's encoding lacks a letter of a replacement.
pub fn splice(bytes: &[u8], edits: &[(Range<usize>, impl AsRef<str>)]) -> Option<Vec<u8>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut read, mut written, mut scratch) = (mark, 0, [0; 4096]);
    // Decodes in shrinking steps, none of which can pass the place, and gives its byte.
    let mut byte_at = |place: usize| {
        while written < place {
            let step = ((place - written) / 8).clamp(1, 512);
            let (_, more_read, more_written, _) =
                decoder.decode_to_utf8(bytes.get(read..read + step)?, &mut scratch, false);
            (read, written) = (read + more_read, written + more_written);
        }
        (written == place).then_some(read)
    };
    let (mut copy, mut copied_to) = (Vec::with_capacity(bytes.len()), 0);
    for (range, text) in edits {
        copy.extend_from_slice(&bytes[copied_to..byte_at(range.start)?]);
        copied_to = byte_at(range.end)?;
        let units = text.as_ref().encode_utf16();
        match encoding.encode(text.as_ref()) {
            // The library writes no UTF-16.
            _ if encoding == UTF_16LE => copy.extend(units.flat_map(u16::to_le_bytes)),
            _ if encoding == UTF_16BE => copy.extend(units.flat_map(u16::to_be_bytes)),
            (_, _, true) => return None,
            (encoded, ..) => copy.extend_from_slice(&encoded),
        }
    }
    copy.extend_from_slice(&bytes[copied_to..]);
    Some(copy)
}

/// Controls, line and paragraph separators, and the marks that reorder bidirectional text.
fn drives_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}')
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Shows users' text on one line of a terminal: control characters, line ends and the marks that
/// reorder text become escapes such as `\n` and `\u{1b}`. Widths and precisions work as for a `str`.
pub fn printable(text: impl fmt::Display) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut shown = String::new();
        for c in text.to_string().chars() {
            if drives_terminal(c) {
                write!(shown, "{}", c.escape_default())?;
            } else {
                shown.push(c);
            }
        }
        f.pad(&shown)
    })
}

/// The same JSON, with `\u` escapes for those of [`printable`]'s characters that JSON allows bare.
pub fn printable_json(json: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        if json.is_ascii() && !json.contains('\x7F') {
            return f.write_str(json);
        }
        json.chars().try_for_each(|c| match c > ' ' && drives_terminal(c) {
            true => write!(f, "\\u{:04x}", u32::from(c)),
            false => f.write_char(c),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVERS: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];

    #[test]
    fn every_way_of_saving_gives_the_same_text_and_changes_only_where_it_is_edited() {
        for name in
            ["Café’s €1", "Café", "Ñandú", "Größe", "it’s", "“Åse” – naïve…", "½ × 90°", "É"]
        {
            for save in SAVERS {
                let text = format!("(1, '{name}', 105);\r\n");
                assert_eq!(decode(save(&text)).unwrap().text, text);
                let at = text.find("105").unwrap();
                let edited = splice(&save(&text), &[(at..at + 3, "é")]);
                assert_eq!(edited, Some(save(&text.replace("105", "é"))));
            }
        }
    }

    #[test]
    fn a_stray_byte_spoils_no_other_letter_and_is_kept() {
        let saved = b"-- it\x92s\nCaf\xC3\xA9 1\n-- \xFF\n";
        let text = decode(saved.into()).unwrap().text;
        assert_eq!(text, "-- it\u{FFFD}s\nCafé 1\n-- \u{FFFD}\n");
        let at = text.find('1').unwrap();
        let edited = splice(saved, &[(at..at + 1, "22")]).unwrap();
        assert_eq!(edited, b"-- it\x92s\nCaf\xC3\xA9 22\n-- \xFF\n");
    }

    #[test]
    fn an_edit_leaves_any_bytes_around_it_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut noise =
                || (0..random.usize(..40)).map(|_| random.u8(b'a'..)).collect::<Vec<_>>();
            let (before, after) = (noise(), noise());
            let file =
                |number: &[u8]| [b" ", &before[..], b" ,", number, b", ", &after[..]].concat();
            let at = decode(file(b"1")).unwrap().text.find(",1,").unwrap() + 1;
            assert_eq!(splice(&file(b"1"), &[(at..at + 1, "23")]), Some(file(b"23")));
        }
    }

    #[test]
    fn what_is_not_text_is_refused_with_its_line() {
        assert!(matches!(decode(b"one\ntwo\0".into()), Err(Error::Binary { line: 2 })));
        assert_eq!(splice(b"Caf\xE9 1", &[(6..7, "日")]), None);
    }

    #[test]
    fn a_file_over_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, vec![b' '; 1 << 20]).unwrap();
        assert_eq!(read(file.path(), 1).unwrap().text.len(), 1 << 20);
        file.as_file().set_len((1 << 20) + 1).unwrap();
        assert!(matches!(read(file.path(), 1), Err(Error::TooLarge { mebibytes: 1 })));
    }

    #[test]
    fn a_name_cannot_drive_the_terminal() {
        let shown = printable("é'\x1b[2J\n\u{9b}\u{202E}").to_string();
        assert_eq!(shown, r"é'\u{1b}[2J\n\u{9b}\u{202e}");
        assert_eq!(format!("{:4}|", printable("é")), "é   |");
    }

    #[test]
    fn nor_can_it_in_json() {
        let shown = printable_json("{\n\"é\u{7F}\u{9b}\u{202E}\\n\"}").to_string();
        assert_eq!(shown, "{\n\"é\\u007f\\u009b\\u202e\\n\"}");
    }
}
