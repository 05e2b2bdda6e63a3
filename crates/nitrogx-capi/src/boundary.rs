//! What every function does at the boundary: it accepts null, and stops a panic.

use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `body`, and answers zero if it panics. The core is safe Rust, so a handle can still be used and freed then.
#[inline(always)]
pub(crate) fn guard<T: Default>(body: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| {
        report_panic();
        T::default()
    })
}

#[cold]
fn report_panic() {
    log::error!("a call failed because of a bug in nitrogx; standard error has the details");
}

/// Runs `body` on a handle, and answers zero if there is none.
#[inline(always)]
pub(crate) fn with<H, T: Default>(handle: Option<H>, body: impl FnOnce(H) -> T) -> T {
    guard(|| handle.map(body).unwrap_or_default())
}

/// The host's array, or nothing for a pointer that is null or misaligned.
///
/// # Safety
/// Any other pointer must lead to `count` items that do not change during `'a`.
pub(crate) unsafe fn slice<'a, T>(items: *const T, count: usize) -> &'a [T] {
    if items.is_null() || !items.is_aligned() {
        return &[];
    }
    // SAFETY: the caller vouches for the rest.
    unsafe { std::slice::from_raw_parts(items, count) }
}

/// Words for the host to read.
#[derive(Debug, Default)]
pub(crate) struct Text(CString);

impl Text {
    pub(crate) fn new(text: impl Display) -> Self {
        Self(CString::new(text.to_string()).unwrap_or_default())
    }

    pub(crate) fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr()
    }
}
