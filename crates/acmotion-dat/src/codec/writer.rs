//! Gathers a record's bytes.

use super::Wire;

/// Keeps the first fault and goes on, so that layouts read as straight lists of fields.
#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    fault: Option<String>,
}

impl Writer {
    pub fn require(&mut self, holds: bool, cause: impl FnOnce() -> String) {
        if !holds && self.fault.is_none() {
            self.fault = Some(cause());
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn put<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    /// Writes items with no count: a list's, or an `Option`'s.
    pub fn all<'a, T: Wire + 'a>(&mut self, items: impl IntoIterator<Item = &'a T>) {
        items.into_iter().for_each(|item| item.write(self));
    }

    /// Writes a list whose length another field has already given.
    pub fn exactly<T: Wire>(&mut self, count: usize, items: &[T], what: &str) {
        self.require(items.len() == count, || {
            format!("it needs {count} {what}, not {}", items.len())
        });
        self.all(items);
    }

    /// Writes a count as a `T`.
    pub fn count<T: Wire + TryFrom<usize>>(&mut self, count: usize, what: &str) {
        match T::try_from(count) {
            Ok(count) => self.put(&count),
            Err(_) => {
                self.require(false, || format!("{count} {what} are more than the format counts"))
            }
        }
    }

    /// Writes a list after a count of one, two or four bytes.
    pub fn packed_list<T: Wire>(&mut self, items: &[T]) {
        let count = items.len();
        self.require(count < 1 << 30, || format!("{count} items are more than the format counts"));
        let [low, second, third, high] = (count as u32).to_le_bytes();
        match count {
            ..0x80 => self.bytes(&[low]),
            0x80..0x4000 => self.bytes(&[0x80 | second, low]),
            _ => self.bytes(&[0xC0 | high, third, low, second]),
        }
        self.all(items);
    }

    /// Writes the low half of an id whose high half is implied.
    pub fn short_id(&mut self, id: u32, base: u32) {
        let last = base + 0xFFFF;
        self.require((base..=last).contains(&id), || {
            format!("0x{id:08X} must be an id from 0x{base:08X} to 0x{last:08X}")
        });
        self.put(&(id as u16));
    }

    pub fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        self.fault.map_or(Ok(self.bytes), Err)
    }
}
