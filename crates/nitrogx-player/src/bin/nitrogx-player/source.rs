//! Where frames come from: a ROM or a dump.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nitrogx::{Gpu, Settings};
use nitrogx_dump::{Event, Replay};
use nitrogx_player::{Console, Keys, Rom, SavedConsole};

pub(crate) trait Source {
    type Saved;

    fn gpu(&mut self) -> &mut Gpu;
    /// Starts the next frame, and answers whether there was one.
    fn advance(&mut self, keys: Keys) -> Result<bool>;
    fn save(&mut self) -> Self::Saved;
    fn load(&mut self, saved: &Self::Saved) -> Result<()>;
}

pub(crate) struct Program {
    path: PathBuf,
    console: Console,
}

impl Program {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let read = || -> Result<Console> {
            let mut file = Vec::new();
            File::open(path)?.take(Rom::MAX_SIZE as u64 + 1).read_to_end(&mut file)?;
            Ok(Console::new(&Rom::parse(&file)?))
        };
        Ok(Self { path: path.into(), console: read().with_context(|| path.display().to_string())? })
    }
}

impl Source for Program {
    type Saved = SavedConsole;

    fn gpu(&mut self) -> &mut Gpu {
        self.console.gpu()
    }

    fn advance(&mut self, keys: Keys) -> Result<bool> {
        self.console.run_frame(keys).with_context(|| self.path.display().to_string())?;
        Ok(true)
    }

    fn save(&mut self) -> SavedConsole {
        self.console.save()
    }

    fn load(&mut self, saved: &SavedConsole) -> Result<()> {
        Ok(self.console.load(saved)?)
    }
}

/// A dump is a stream. Loading a state shows its picture at once, and the stream is wound there when play goes on.
pub(crate) struct Dump {
    path: PathBuf,
    replay: Replay,
    /// How many frames had started when the state that is now loaded was saved.
    loaded_at: Option<u64>,
    has_mismatch: bool,
}

impl Dump {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let replay = Replay::open(path, Settings::default())?;
        Ok(Self { path: path.into(), replay, loaded_at: None, has_mismatch: false })
    }

    pub(crate) fn has_mismatch(&self) -> bool {
        self.has_mismatch
    }

    fn wind_to(&mut self, frames: u64) -> Result<()> {
        self.replay = Replay::open(&self.path, *self.replay.gpu().settings())?;
        Ok(frames.checked_sub(1).map_or(Ok(()), |last| self.replay.play_to(last))?)
    }
}

impl Source for Dump {
    type Saved = (u64, Vec<u8>);

    fn gpu(&mut self) -> &mut Gpu {
        self.replay.gpu()
    }

    fn advance(&mut self, _: Keys) -> Result<bool> {
        if let Some(frames) = self.loaded_at.take() {
            self.wind_to(frames)?;
        }
        for event in &mut self.replay {
            match event? {
                Event::Frame(_) => return Ok(true),
                Event::Mismatch(mismatch) if !self.has_mismatch => {
                    eprintln!("{}: {mismatch}", self.path.display());
                    self.has_mismatch = true;
                }
                Event::Mismatch(_) => {}
            }
        }
        Ok(false)
    }

    fn save(&mut self) -> Self::Saved {
        (self.loaded_at.unwrap_or(self.replay.frames()), self.gpu().save_state())
    }

    fn load(&mut self, (frames, state): &Self::Saved) -> Result<()> {
        self.gpu().load_state(state)?;
        self.loaded_at = Some(*frames);
        Ok(())
    }
}
