//! The reference replayer that `NITROGX_MODEL` names: a slow program written from the hardware's rules alone.

use std::io::Write;
use std::process::{Command, Stdio};

use nitrogx::{HEIGHT, WIDTH};

use super::Frame;

const VARIABLE: &str = "NITROGX_MODEL";

pub(crate) fn is_present() -> bool {
    std::env::var_os(VARIABLE).is_some()
}

/// The dump with each read expecting what the model gives.
pub(crate) fn resolve(dump: &[u8]) -> Vec<u8> {
    run(dump, "--resolve")
}

/// The dump's frames. Fails if a read differs.
#[track_caller]
pub(crate) fn frames(dump: &[u8]) -> Vec<Frame> {
    let raw = run(dump, "--raw");
    raw.chunks(4 * WIDTH * HEIGHT).map(|bytes| Frame { pixels: bytemuck::pod_collect_to_vec(bytes) }).collect()
}

#[track_caller]
fn run(dump: &[u8], option: &str) -> Vec<u8> {
    let path = std::env::var_os(VARIABLE).expect("NITROGX_MODEL should be the reference replayer's path");
    let spawned = Command::new(&path).args(["-", option, "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {}: {error}", path.display()));
    // The model reads all of its input before it writes.
    child.stdin.take().unwrap().write_all(dump).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "the model refuses the dump, or reads other values");
    output.stdout
}
