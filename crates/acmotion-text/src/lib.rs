//! Reads text files as people save them, and shows their text safely.
//!
//! This crate is internal to acmotion: its API may change in any release.
//!
//! ```
//! let saved = b"Caf\xE9 1\r\n";
//! let file = acmotion_text::decode(saved.to_vec())?;
//! assert_eq!(file.text, "Café 1\r\n");
//! assert_eq!(file.encoding.encode(&file.text).unwrap(), saved);
//! # Ok::<(), acmotion_text::Error>(())
//! ```

use std::fmt::{self, Write};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::WINDOWS_1252;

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
    #[error("line {line}: this is not a text file: it holds a zero byte")]
    Binary {
        /// Counted from 1.
        line: usize,
    },
    /// The file starts as UTF-16 and does not go on so.
    #[error("line {line}: the UTF-16 text is damaged or cut short")]
    BadUtf16 {
        /// Counted from 1.
        line: usize,
    },
}

/// A file's text, and how it was saved.
#[derive(Clone, Debug)]
pub struct Decoded {
    /// Without the byte-order mark. Line ends are as saved.
    pub text: String,
    /// What turns the text back into the same bytes.
    pub encoding: Encoding,
}

/// A character set, and whether a byte-order mark comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: Charset,
    mark: &'static [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Charset {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    fn guess(bytes: &[u8]) -> Self {
        let (charset, mark): (_, &[u8]) = match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Charset::Utf8, b"\xEF\xBB\xBF"),
            [0xFF, 0xFE, ..] => (Charset::Utf16Le, b"\xFF\xFE"),
            [0xFE, 0xFF, ..] => (Charset::Utf16Be, b"\xFE\xFF"),
            // Every format that we read starts with ASCII, which UTF-16 pads with zeros.
            [1..=0x7F, 0, 1..=0x7F, 0, ..] => (Charset::Utf16Le, b""),
            [0, 1..=0x7F, 0, 1..=0x7F, ..] => (Charset::Utf16Be, b""),
            _ => (Charset::Utf8, b""),
        };
        Self { charset, mark }
    }

    /// Saves `text` this way. `None` if it has a character that the character set lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = self.mark.to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Charset::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Windows1252 => match WINDOWS_1252.encode(text) {
                (_, _, true) => return None,
                (encoded, ..) => bytes.extend_from_slice(&encoded),
            },
        }
        Some(bytes)
    }
}

/// Reads and [`decode`]s a file or a pipe of at most so many MiB.
pub fn read(path: &Path, mebibytes: u64) -> Result<Decoded, Error> {
    let limit = mebibytes.saturating_mul(1 << 20);
    let file = std::fs::File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.try_reserve_exact(usize::try_from(length).unwrap_or(0)).map_err(io::Error::from)?;
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        return Err(Error::TooLarge { mebibytes });
    }
    decode(bytes)
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Anything else is Windows-1252.
pub fn decode(mut bytes: Vec<u8>) -> Result<Decoded, Error> {
    let mut encoding = Encoding::guess(&bytes);
    bytes.drain(..encoding.mark.len());
    let text = match encoding.charset {
        Charset::Utf16Le => utf16(&bytes, u16::from_le_bytes)?,
        Charset::Utf16Be => utf16(&bytes, u16::from_be_bytes)?,
        Charset::Utf8 | Charset::Windows1252 => String::from_utf8(bytes).unwrap_or_else(|error| {
            encoding.charset = Charset::Windows1252;
            WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
        }),
    };
    match text.find('\0') {
        Some(at) => Err(Error::Binary { line: last_line(&text[..at]) }),
        None => Ok(Decoded { text, encoding }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| Error::BadUtf16 { line: last_line(&text) })?);
    }
    if odd.is_empty() { Ok(text) } else { Err(Error::BadUtf16 { line: last_line(&text) }) }
}

fn last_line(text: &str) -> usize {
    1 + text.matches('\n').count()
}

/// Shows users' text on one line of a terminal: control characters, line ends and the marks that
/// reorder text become escapes such as `\n` and `\u{1b}`. Widths and precisions work as for a `str`.
pub fn printable(text: impl fmt::Display) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut shown = String::new();
        for c in text.to_string().chars() {
            // Line and paragraph separators, then the controls of bidirectional text.
            if c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
                write!(shown, "{}", c.escape_default())?;
            } else {
                shown.push(c);
            }
        }
        f.pad(&shown)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text_and_the_same_bytes_back() {
        let text = "Café’s €1\r\n";
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = format!("\u{FEFF}{text}");
        let saved: [Vec<u8>; 8] = [
            text.into(),
            marked.clone().into(),
            little(text),
            little(&marked),
            big(text),
            big(&marked),
            b"Caf\xE9\x92s \x801\r\n".into(),
            b"\xEF\xBB\xBFCaf\xE9\x92s \x801\r\n".into(),
        ];
        for bytes in saved {
            let file = decode(bytes.clone()).unwrap();
            assert_eq!(file.text, text);
            assert_eq!(file.encoding.encode(text), Some(bytes));
        }
    }

    #[test]
    fn whatever_decodes_encodes_back_unchanged() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let mut bytes = [&b""[..], b"\xFF\xFE", b"\xEF\xBB\xBF"][random.usize(..3)].to_vec();
            bytes.extend((0..random.usize(..12)).map(|_| random.u8(..)));
            if let Ok(file) = decode(bytes.clone()) {
                assert_eq!(file.encoding.encode(&file.text), Some(bytes));
            }
        }
    }

    #[test]
    fn what_is_not_text_is_refused_with_its_line() {
        assert!(matches!(decode(b"one\ntwo\0".into()), Err(Error::Binary { line: 2 })));
        assert!(matches!(decode(b"\xFF\xFEa\0\n\0b".into()), Err(Error::BadUtf16 { line: 2 })));
        assert!(matches!(decode(b"\xFF\xFE\0\xD8".into()), Err(Error::BadUtf16 { line: 1 })));
        assert_eq!(decode(b"\xE9".into()).unwrap().encoding.encode("日"), None);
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
}
