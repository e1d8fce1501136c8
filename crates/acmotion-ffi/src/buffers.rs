//! The caller's texts and arrays: all the raw memory that the library touches.
//!
//! Each function here needs its pointer to be null or valid for the call: up to a zero for a text,
//! and for the stated length for an array. An array that is written overlaps no other argument.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{AcmStatus, Failure, Result, put};

pub(crate) unsafe fn text<'a>(name: &str, start: *const c_char) -> Result<&'a str> {
    if start.is_null() {
        return Err(Failure::invalid(format_args!("{name} is null")));
    }
    // SAFETY: the module's contract.
    let text = unsafe { CStr::from_ptr(start) };
    text.to_str().map_err(|_| Failure::invalid(format_args!("{name} is not UTF-8")))
}

pub(crate) unsafe fn slice<'a, T>(name: &str, start: *const T, length: usize) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(name, start, length)?;
    // SAFETY: the module's contract, and the checks above.
    Ok(unsafe { std::slice::from_raw_parts(start, length) })
}

fn check_array<T>(name: &str, start: *const T, length: usize) -> Result<()> {
    let cause = if start.is_null() {
        "is null"
    } else if !start.is_aligned() {
        "is not aligned"
    } else if length > isize::MAX as usize / size_of::<T>() {
        "is longer than any array can be"
    } else {
        return Ok(());
    };
    Err(Failure::invalid(format_args!("{name}, of length {length}, {cause}")))
}

/// An array for the library to fill, and the place for the count.
pub(crate) struct Buffer<'a, T> {
    start: *mut T,
    capacity: usize,
    count: Option<&'a mut MaybeUninit<usize>>,
}

impl<'a, T> Buffer<'a, T> {
    pub(crate) unsafe fn new(
        start: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Self {
        Self { start, capacity, count }
    }

    /// Writes all of the items. If they do not fit, it does not even take them from the iterator.
    pub(crate) fn fill(self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.fill_counted(items.len(), items)
    }

    /// As [`Self::fill`], for items that the caller has counted.
    pub(crate) fn fill_counted(self, needed: usize, items: impl Iterator<Item = T>) -> Result<()> {
        self.fill_by(needed, |filler| {
            items.for_each(|item| filler.push(item));
            Ok(())
        })
    }

    /// As [`Self::fill_counted`], for items that `write` pushes one by one.
    pub(crate) fn fill_by(
        self,
        needed: usize,
        write: impl FnOnce(&mut Filler<T>) -> Result<()>,
    ) -> Result<()> {
        let capacity = self.capacity;
        if capacity > 0 {
            check_array("the buffer", self.start, capacity)?;
        } else if self.count.is_none() {
            return Ok(());
        }
        put(self.count, needed);
        if needed > capacity {
            let message = format_args!("the buffer holds {capacity}, and {needed} are needed");
            return Err(Failure::new(AcmStatus::ShortBuffer, message));
        }
        write(&mut Filler { start: self.start, indices: 0..capacity })
    }
}

/// The part of a checked array that is not written yet.
pub(crate) struct Filler<T> {
    start: *mut T,
    indices: std::ops::Range<usize>,
}

impl<T> Filler<T> {
    pub(crate) fn push(&mut self, item: T) {
        if let Some(index) = self.indices.next() {
            // SAFETY: the module's contract, and the index is below the capacity.
            unsafe { self.start.add(index).write(item) };
        }
    }
}

impl Buffer<'_, c_char> {
    /// The count includes the zero at the end.
    pub(crate) fn fill_text(self, text: &str) -> Result<()> {
        let bytes = text.as_bytes();
        self.fill((0..bytes.len() + 1).map(|at| bytes.get(at).map_or(0, |&byte| byte as c_char)))
    }
}

/// The item at a caller's index. `what` names one, for the message.
pub(crate) fn item<'a, T>(what: &str, items: &'a [T], index: u32) -> Result<&'a T> {
    items.get(index as usize).ok_or_else(|| {
        Failure::invalid(format_args!("there is no {what} {index} among {}", items.len()))
    })
}
