//! Splits MySQL text into tokens, without copying any of it.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::Flaw;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A keyword, a name, a variable, or a number with no sign.
    Word,
    /// In backticks.
    Name,
    /// In single or double quotes.
    String,
    Mark(u8),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// As written, quotes included.
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Token<'a> {
    pub fn is(&self, keyword: &str) -> bool {
        self.kind == Kind::Word && self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }

    pub fn ends_statement(&self) -> bool {
        matches!(self.kind, Kind::End | Kind::Mark(b';'))
    }

    pub fn span(&self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }

    /// The text without its quotes and escapes.
    pub fn contents(&self) -> Cow<'a, str> {
        if !matches!(self.kind, Kind::Name | Kind::String) {
            return self.text.into();
        }
        let quote = char::from(self.text.as_bytes()[0]);
        let inner = &self.text[1..self.text.len() - 1];
        if memchr::memchr2(quote as u8, b'\\', inner.as_bytes()).is_none() {
            return inner.into();
        }
        let mut contents = String::with_capacity(inner.len());
        let mut chars = inner.chars();
        while let Some(c) = chars.next() {
            if c == quote {
                contents.extend(chars.next());
            } else if c == '\\' && self.kind == Kind::String {
                match chars.next() {
                    Some('0') => contents.push('\0'),
                    Some('b') => contents.push('\x08'),
                    Some('n') => contents.push('\n'),
                    Some('r') => contents.push('\r'),
                    Some('t') => contents.push('\t'),
                    Some('Z') => contents.push('\x1A'),
                    Some(wildcard @ ('%' | '_')) => contents.extend(['\\', wildcard]),
                    other => contents.extend(other),
                }
            } else {
                contents.push(c);
            }
        }
        contents.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    at: usize,
    /// Whether this is inside `/*!40101 ... */`, which MySQL runs.
    is_in_versioned: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, is_in_versioned: false }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Token<'a>, Flaw> {
        self.skip_blanks()?;
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let (kind, end) = match bytes.get(start) {
            None => (Kind::End, start),
            Some(b'`') => (Kind::Name, self.closing_quote(b'`', b'`')?),
            Some(&quote @ (b'\'' | b'"')) => (Kind::String, self.closing_quote(quote, b'\\')?),
            _ if matches!(bytes[start..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) => {
                (Kind::Word, start + number_length(&bytes[start..]))
            }
            Some(&byte) if is_word(byte) => {
                let length = bytes[start..].iter().take_while(|&&byte| is_word(byte)).count();
                refuse_wide_space(&self.text[start..start + length], start)?;
                (Kind::Word, start + length)
            }
            Some(&mark) => (Kind::Mark(mark), start + 1),
        };
        self.at = end;
        Ok(Token { kind, text: &self.text[start..end], at: start })
    }

    pub fn peek(&self) -> Result<Token<'a>, Flaw> {
        { *self }.next()
    }

    /// Moves past the next token if it is one that is wanted.
    pub fn next_if(
        &mut self,
        wanted: impl Fn(&Token<'a>) -> bool,
    ) -> Result<Option<Token<'a>>, Flaw> {
        let mut ahead = *self;
        let token = Some(ahead.next()?).filter(wanted);
        if token.is_some() {
            *self = ahead;
        }
        Ok(token)
    }

    /// Moves past this keyword or symbol, if it is next.
    #[inline]
    pub fn accept(&mut self, wanted: &str) -> Result<bool, Flaw> {
        if is_word(wanted.as_bytes()[0]) {
            return Ok(self.next_if(|token| token.is(wanted))?.is_some());
        }
        self.skip_blanks()?;
        let is_next = self.text.as_bytes()[self.at..].starts_with(wanted.as_bytes());
        self.at += if is_next { wanted.len() } else { 0 };
        Ok(is_next)
    }

    /// Moves past these keywords, if all of them are next.
    pub fn accept_all(&mut self, keywords: &[&str]) -> Result<bool, Flaw> {
        let mut ahead = *self;
        for keyword in keywords {
            if !ahead.accept(keyword)? {
                return Ok(false);
            }
        }
        *self = ahead;
        Ok(true)
    }

    /// Moves past a number that a `,` or a `)` follows at once, as most values are written.
    #[inline]
    pub fn plain_number(&mut self) -> Option<Range<usize>> {
        let bytes = self.text.as_bytes();
        let start = self.at + usize::from(bytes.get(self.at) == Some(&b' '));
        let is_numeric = |byte: &&u8| byte.is_ascii_hexdigit() || b".-x".contains(byte);
        let end = start + bytes[start..].iter().take_while(is_numeric).count();
        (end > start && matches!(bytes.get(end), Some(b',' | b')'))).then(|| {
            self.at = end;
            start..end
        })
    }

    pub fn skip_line(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }

    /// Moves past white space and comments.
    #[inline]
    fn skip_blanks(&mut self) -> Result<(), Flaw> {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [0..=b' ', ..] => self.at += 1,
                [b'#', ..] | [b'-', b'-'] | [b'-', b'-', 0..=b' ', ..] => self.skip_line(),
                [b'/', b'*', b'!', rest @ ..]
                    if rest.iter().take_while(|byte| byte.is_ascii_digit()).count() == 5 =>
                {
                    (self.at, self.is_in_versioned) = (self.at + 8, true);
                }
                [b'*', b'/', ..] if self.is_in_versioned => {
                    (self.at, self.is_in_versioned) = (self.at + 2, false);
                }
                [b'/', b'*', rest @ ..] => {
                    let star = memchr::memchr_iter(b'*', rest)
                        .find(|&star| rest.get(star + 1) == Some(&b'/'))
                        .ok_or_else(|| Flaw::new(self.at, "this comment is never closed"))?;
                    self.at += star + 4;
                }
                // Files that were joined keep their byte-order marks.
                [0xEF, 0xBB, 0xBF, ..] => self.at += 3,
                _ => return Ok(()),
            }
        }
    }

    /// Where the quoted token that starts here ends.
    fn closing_quote(&self, quote: u8, escape: u8) -> Result<usize, Flaw> {
        let bytes = self.text.as_bytes();
        let mut from = self.at + 1;
        while let Some(found) =
            bytes.get(from..).and_then(|rest| memchr::memchr2(quote, escape, rest))
        {
            let at = from + found;
            if bytes[at] == quote && bytes.get(at + 1) != Some(&quote) {
                return Ok(at + 1);
            }
            from = at + 2;
        }
        Err(Flaw::new(self.at, format!("this {} is never closed", char::from(quote))))
    }
}

/// Text that is copied from a web page has no-break spaces, which MySQL takes for letters. One
/// beside a table's name would make it another table, whose rows are passed over.
#[inline]
fn refuse_wide_space(word: &str, at: usize) -> Result<(), Flaw> {
    if word.is_ascii() {
        return Ok(());
    }
    word.chars().find(|c| c.is_whitespace()).map_or(Ok(()), |space| {
        let code = u32::from(space);
        Err(Flaw::new(at, format!("U+{code:04X} only looks like a space; type a plain one")))
    })
}

/// Of `12`, `0x1F` or `1.5E-3`, at the start of `bytes`.
#[inline]
fn number_length(bytes: &[u8]) -> usize {
    let goes_on = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].eq_ignore_ascii_case(&b'e') && bytes[1] != b'x',
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
}

#[inline]
fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'@' | 0x80..)
}
