//! A dump in memory.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use nitrogx::gxd::{Event, Player};
use nitrogx::{Gpu, Settings};
use nitrogx_dump::{Input, dump_stem};

/// An untimed dump, uncompressed.
#[derive(Clone, Debug)]
pub struct Workload {
    /// What tables call it.
    pub name: String,
    /// The whole dump.
    pub words: Vec<u32>,
}

impl Workload {
    /// From a dump's bytes.
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.into(), words: bytemuck::pod_collect_to_vec(bytes) }
    }

    /// Every dump in a folder, by name.
    ///
    /// # Errors
    /// If the folder or a dump cannot be read.
    pub fn in_folder(folder: &Path) -> Result<Vec<Self>> {
        let mut workloads = Vec::new();
        for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
            let path = entry?.path();
            if let Some(stem) = dump_stem(&path) {
                let mut bytes = Vec::new();
                Input::open(&path)?.read_to_end(&mut bytes)?;
                workloads.push(Self::new(&Path::new(&stem).file_name().unwrap_or_default().to_string_lossy(), &bytes));
            }
        }
        workloads.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(workloads)
    }

    /// The seven generated scenes, each shaped like a kind of game.
    ///
    /// # Errors
    /// If the checkout lacks them.
    pub fn scenes() -> Result<Vec<Self>> {
        Self::in_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes"))
    }

    /// Replays it, and visits the hardware as each frame starts.
    ///
    /// # Errors
    /// If the dump is damaged.
    pub fn for_each_frame(&self, settings: Settings, visit: impl FnMut(&mut Gpu)) -> Result<()> {
        self.play(&mut Player::new(settings), visit)
    }

    pub(crate) fn play(&self, player: &mut Player, mut visit: impl FnMut(&mut Gpu)) -> Result<()> {
        let mut words = &self.words[..];
        loop {
            match player.play(&mut words).with_context(|| self.name.clone())? {
                Event::Frame => visit(player.gpu()),
                Event::Mismatch(_) => {}
                Event::Incomplete(_) => return Ok(()),
            }
        }
    }
}
