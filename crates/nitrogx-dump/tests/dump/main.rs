//! Dump files, through the public interface.

mod convert;
mod frame_dump;
mod input;
mod output;
mod text;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use nitrogx::{Pixel, Settings};
use nitrogx_dump::{Error, Replay};

/// A folder with a dump to convert.
struct Workshop {
    folder: tempfile::TempDir,
    input: PathBuf,
}

impl Workshop {
    fn new(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join(name);
        fs::write(&input, contents).unwrap();
        Self { folder, input }
    }

    fn convert(&self, name: &str, frames: Option<Range<u64>>) -> Result<PathBuf, Error> {
        let output = self.folder.path().join(name);
        nitrogx_dump::convert(&self.input, &output, frames, |_| {}).map(|()| output)
    }
}

/// Every frame of a file.
fn pictures(path: &Path) -> Vec<Vec<Pixel>> {
    let mut replay = Replay::open(path, Settings::default()).unwrap();
    std::iter::from_fn(|| replay.next_frame().unwrap().map(|_| replay.gpu().picture().pixels().to_vec())).collect()
}
