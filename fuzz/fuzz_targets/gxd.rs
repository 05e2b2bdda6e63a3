//! Any `.gxd` or `.gxd.zst` replays without a panic. A valid one survives the text form, and its frames survive cutting.

#![no_main]

use nitrogx_dump::{Fault, ndsfd::Refusal};
use nitrogx_fuzz::{Case, pictures, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let case = Case::new(if bytes.starts_with(b"\x89") { "a.gxd" } else { "a.gxd.zst" }, bytes);
    if plain(&case.path).is_none() {
        return;
    }
    // Binary to binary keeps padding bytes, which are no part of a record, so the text is compared.
    if let Ok(text) = case.convert("b.gxt", None) {
        let again = Case::new("c.gxd", &plain(&text).unwrap());
        assert!(std::fs::read(again.convert("d.gxt", None).unwrap()).unwrap() == std::fs::read(text).unwrap());
    }
    let frames = pictures(&case.path);
    let Some(last) = frames.len().checked_sub(1) else { return };
    for name in ["e.gxd", "f.ndsfd"] {
        match case.convert(name, Some(last as u64..last as u64 + 1)).map_err(|error| error.fault) {
            Ok(path) => assert!(pictures(&path) == frames[last..], "{name}"),
            Err(Fault::Refused { reason, .. }) => assert_ne!(reason, Refusal::Differs),
            Err(Fault::Inseparable(_)) => {}
            Err(fault) => panic!("{name}: {fault}"),
        }
    }
});
