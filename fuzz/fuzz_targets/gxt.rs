//! Any text is read without a panic. What assembles is a valid dump, and survives being written as text again.

#![no_main]

use nitrogx_fuzz::{Case, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::new("a.gxt", bytes);
    if let Some(records) = plain(&case.path) {
        assert!(plain(&case.convert("b.gxt", None).unwrap()) == Some(records));
    }
});
