//! Which library this is.

use std::ffi::c_char;

/// Rises with each release that adds functions or values. None is ever changed or taken away.
pub const ACM_ABI_VERSION: u32 = 2;

/// The `ACM_ABI_VERSION` of the library that is loaded, which must be at least your header's.
#[unsafe(no_mangle)]
pub extern "C" fn acm_abi_version() -> u32 {
    ACM_ABI_VERSION
}

/// The release, such as `0.1.0`. The text is constant.
#[unsafe(no_mangle)]
pub extern "C" fn acm_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
