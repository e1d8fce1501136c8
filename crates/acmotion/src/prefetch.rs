//! A crowd of a thousand outgrows a core's own cache, so a tick asks for each body's memory early.

const CACHE_LINE: usize = 64;

/// Starts to bring the first `bytes` of `value` into the cache.
#[inline]
pub(crate) fn prefetch<T>(value: &T, bytes: usize) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * CACHE_LINE));
    }
}

/// Starts to take the first cache line of `value` from the other cores that have read it.
#[inline]
pub(crate) fn prefetch_to_write<T>(value: &T) {
    branches::prefetch_write_data::<T, 0>(value);
}
