//! A cache of pages, in front of a reader whose every call is slow.

use std::io;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

const PAGE: usize = 64 << 10;
const MOST_PAGES: usize = 256;

pub(super) struct Pages<R> {
    read_at: R,
    length: u64,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    /// By its offset, each page with the count of uses at its last.
    pages: FxHashMap<u64, (Vec<u8>, u64)>,
    uses: u64,
}

impl<R: Fn(u64, &mut [u8]) -> io::Result<()>> Pages<R> {
    pub fn new(length: u64, read_at: R) -> Self {
        Self { read_at, length, held: Mutex::default() }
    }

    pub fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        if offset.saturating_add(buffer.len() as u64) > self.length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // A long read is one call as it is, and would only push out pages that are in use.
        if buffer.len() > PAGE {
            return (self.read_at)(offset, buffer);
        }
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        while !buffer.is_empty() {
            let within = offset % PAGE as u64;
            let rest = &self.page(&mut held, offset - within)?[within as usize..];
            let count = rest.len().min(buffer.len());
            buffer[..count].copy_from_slice(&rest[..count]);
            (offset, buffer) = (offset + count as u64, &mut buffer[count..]);
        }
        Ok(())
    }

    fn page<'a>(&self, held: &'a mut Held, start: u64) -> io::Result<&'a [u8]> {
        if !held.pages.contains_key(&start) {
            let mut bytes = vec![0; (self.length - start).min(PAGE as u64) as usize];
            (self.read_at)(start, &mut bytes)?;
            if held.pages.len() == MOST_PAGES {
                let oldest = held.pages.values().map(|&(_, used)| used).min();
                held.pages.retain(|_, &mut (_, used)| Some(used) != oldest);
            }
            held.pages.insert(start, (bytes, 0));
        }
        held.uses += 1;
        let (bytes, used) = held.pages.entry(start).or_default();
        *used = held.uses;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    fn byte_at(offset: u64) -> u8 {
        (offset % 251) as u8
    }

    #[test]
    fn any_reads_give_the_files_bytes_and_hold_no_more_than_the_limit() {
        let length = (MOST_PAGES as u64 + 20) * PAGE as u64 + 123;
        let pages = Pages::new(length, |offset: u64, buffer: &mut [u8]| {
            assert!(offset + buffer.len() as u64 <= length);
            (offset..).zip(buffer).for_each(|(at, byte)| *byte = byte_at(at));
            Ok(())
        });
        let mut random = fastrand::Rng::with_seed(1);
        for edge in (1..length / PAGE as u64).map(|page| page * PAGE as u64).chain([length]) {
            let offset = edge - random.u64(0..300);
            let most = if random.u8(..20) == 0 { 2 * PAGE as u64 } else { 600 };
            let mut buffer = vec![0; random.u64(0..=most.min(length - offset)) as usize];
            pages.read_at(offset, &mut buffer).unwrap();
            assert!((offset..).zip(buffer).all(|(at, byte)| byte == byte_at(at)));
        }
        assert_eq!(pages.held.lock().unwrap().pages.len(), MOST_PAGES);
        assert!(pages.read_at(length - 1, &mut [0; 2]).is_err());
    }

    #[test]
    fn a_page_is_read_once_unless_its_read_failed() {
        let calls = Cell::new(0);
        let pages = Pages::new(1 << 20, |_, _: &mut [u8]| {
            calls.set(calls.get() + 1);
            if calls.get() == 1 { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
        });
        let outcomes = [0, 100, 60_000].map(|offset| pages.read_at(offset, &mut [0; 8]).is_ok());
        assert_eq!((outcomes, calls.get()), ([false, true, true], 2));
    }
}
