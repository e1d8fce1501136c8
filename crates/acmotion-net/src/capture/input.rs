//! A stream of bytes, gzipped or not, read through one bounded buffer.

use std::io::{self, Chain, Cursor, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

/// The largest record or block. Capture tools write packets of at most 256 KiB.
pub(super) const MAX_RECORD: usize = 16 << 20;

/// Why no further record can be read.
pub(super) enum Stop {
    /// The file ends inside a record.
    CutShort,
    /// The framing is lost, for this reason.
    Damaged(String),
    Io(io::Error),
}

/// The source, with the bytes that were read to recognise it put back in front.
type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

enum Source<R> {
    Plain(Rewound<R>),
    Gzip(Box<MultiGzDecoder<Rewound<R>>>),
}

pub(super) struct Input<R> {
    source: Source<R>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read and not yet taken.
    start: usize,
    end: usize,
    offset: u64,
}

impl<R: Read> Input<R> {
    pub fn new(mut reader: R) -> io::Result<Self> {
        let mut magic = Vec::new();
        reader.by_ref().take(2).read_to_end(&mut magic)?;
        let is_gzip = magic == [0x1F, 0x8B];
        let rewound = Cursor::new(magic).chain(reader);
        let source = if is_gzip {
            Source::Gzip(Box::new(MultiGzDecoder::new(rewound)))
        } else {
            Source::Plain(rewound)
        };
        Ok(Self { source, buffer: vec![0; 1 << 17], start: 0, end: 0, offset: 0 })
    }

    /// How many bytes have been taken, after unpacking.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The next `count` bytes, or as many as are left. It waits for no more than that, so a live
    /// pipe's packets come through as they arrive.
    #[inline]
    pub fn peek_up_to(&mut self, count: usize) -> Result<&[u8], Stop> {
        if self.end - self.start < count {
            self.fill(count)?;
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + count)])
    }

    /// The next `N` bytes, or `None` at the very end.
    #[inline]
    pub fn peek<const N: usize>(&mut self) -> Result<Option<[u8; N]>, Stop> {
        match self.peek_up_to(N)? {
            [] => Ok(None),
            bytes => bytes.try_into().map(Some).map_err(|_| Stop::CutShort),
        }
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&[u8], Stop> {
        if count > MAX_RECORD {
            let cause = format!("a record claims {count} bytes, and the limit is 16 MiB");
            return Err(Stop::Damaged(cause));
        }
        if self.peek_up_to(count)?.len() < count {
            return Err(Stop::CutShort);
        }
        self.start += count;
        self.offset += count as u64;
        Ok(&self.buffer[self.start - count..self.start])
    }

    fn fill(&mut self, count: usize) -> Result<(), Stop> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.buffer.len() < count {
            self.buffer.resize(count, 0);
        }
        while self.end < count {
            let room = &mut self.buffer[self.end..];
            let (outcome, is_gzip) = match &mut self.source {
                Source::Plain(reader) => (reader.read(room), false),
                Source::Gzip(reader) => (reader.read(room), true),
            };
            match outcome {
                Ok(0) => break,
                Ok(read) => self.end += read,
                Err(error) => match error.kind() {
                    ErrorKind::Interrupted => {}
                    ErrorKind::UnexpectedEof => return Err(Stop::CutShort),
                    ErrorKind::InvalidInput | ErrorKind::InvalidData if is_gzip => {
                        return Err(Stop::Damaged(format!("gzip reports \"{error}\"")));
                    }
                    _ => return Err(Stop::Io(error)),
                },
            }
        }
        Ok(())
    }
}
