//! Hands the core's log to the host.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::{PoisonError, RwLock};

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::boundary::Text;

/// How bad a logged event is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum NitrogxLogLevel {
    /// The host has done something wrong, or the library has.
    Error = 1,
    /// The guest has done something that would hang or break a console.
    Warning = 2,
}

/// Takes one line, with no line break. `message` lasts until it returns.
pub type NitrogxLogCallback =
    Option<unsafe extern "C" fn(context: *mut c_void, level: NitrogxLogLevel, message: *const c_char)>;

/// The callback, and the address of its context.
struct Logger(RwLock<(NitrogxLogCallback, usize)>);

static LOGGER: Logger = Logger(RwLock::new((None, 0)));

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record<'_>) {
        // The lock is held during the call, so a context can be freed once its callback has been replaced.
        let target = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let (Some(callback), context) = *target {
            let level = if record.level() == Level::Error { NitrogxLogLevel::Error } else { NitrogxLogLevel::Warning };
            // SAFETY: the caller of `nitrogx_set_log` vouches for the callback and its context.
            unsafe { callback(ptr::with_exposed_provenance_mut(context), level, Text::new(record.args()).as_ptr()) };
        }
    }

    fn flush(&self) {}
}

/// Sends the log of every handle in the process to `callback`. NULL, as at the start, drops it.
///
/// # Safety
/// `callback` runs on whichever thread called the library. It must return, and must not call the library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_set_log(callback: NitrogxLogCallback, context: *mut c_void) {
    *LOGGER.0.write().unwrap_or_else(PoisonError::into_inner) = (callback, context.expose_provenance());
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}
