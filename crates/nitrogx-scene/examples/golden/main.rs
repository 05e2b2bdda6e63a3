//! Writes the dumps of `golden/`: `cargo run -p nitrogx-scene --example golden -- golden`.

mod features;

use std::path::PathBuf;

use anyhow::Context;
use nitrogx_dump::DumpOutput;

fn main() -> anyhow::Result<()> {
    let directory = PathBuf::from(std::env::args_os().nth(1).context("usage: golden DIRECTORY")?);
    let dumps = [
        ("showcase", nitrogx_scene::showcase()),
        ("textures", features::textures().finish()),
        ("lighting", features::lighting().finish()),
        ("translucency", features::translucency().finish()),
        ("final-pass", features::final_pass().finish()),
        ("rear-bitmap", features::rear_bitmap().finish()),
    ];
    for (name, dump) in dumps {
        DumpOutput::save(directory.join(name).with_extension("gxd.zst"), &dump)?;
    }
    Ok(())
}
