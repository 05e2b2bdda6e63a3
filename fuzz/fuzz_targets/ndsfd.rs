//! Any `.ndsfd` or `.ndsfd.png` is read without a panic. A valid one gives one frame, and can be written again.

#![no_main]

use nitrogx_dump::{Fault, ndsfd::Refusal};
use nitrogx_fuzz::{Case, pictures, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::new(if bytes.starts_with(b"\x89") { "a.ndsfd.png" } else { "a.ndsfd" }, bytes);
    if plain(&case.path).is_none() {
        return;
    }
    let frames = pictures(&case.path);
    assert_eq!(frames.len(), 1);
    match case.convert("b.ndsfd", None).map_err(|error| error.fault) {
        Ok(path) => assert!(pictures(&path) == frames),
        Err(fault) => assert!(matches!(fault, Fault::Refused { reason: Refusal::TooManyCommands, .. }), "{fault}"),
    }
});
