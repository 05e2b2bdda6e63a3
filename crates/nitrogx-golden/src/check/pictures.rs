//! Goldens as a folder of PNGs.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use nitrogx::Picture;
use nitrogx_dump::Error;

use super::{Failure, Goldens};
use crate::error::at;
use crate::{Bitmap, Tolerance, compare, frame_file_name};

pub(super) struct Pictures {
    folder: PathBuf,
    frames: BTreeSet<u64>,
    tolerance: Tolerance,
}

impl Pictures {
    pub(super) fn open(folder: &Path, tolerance: Tolerance) -> Result<Self, Error> {
        let mut frames = BTreeSet::new();
        match fs::read_dir(folder) {
            Ok(entries) => {
                for entry in entries {
                    frames.extend(entry.map_err(at(folder))?.file_name().to_str().and_then(frame_of));
                }
            }
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => return Err(at(folder)(error)),
        }
        Ok(Self { folder: folder.into(), frames, tolerance })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    fn path(&self, frame: u64) -> PathBuf {
        self.folder.join(frame_file_name(frame))
    }
}

/// Only a name that blessing could have given is a golden's, so no other file is ever deleted.
fn frame_of(name: &str) -> Option<u64> {
    name.strip_suffix(".png")?.parse().ok().filter(|&frame| frame_file_name(frame) == name)
}

impl Goldens for Pictures {
    fn frames(&self) -> Vec<u64> {
        self.frames.iter().copied().collect()
    }

    fn has(&self, frame: u64) -> bool {
        self.frames.contains(&frame)
    }

    fn compare(&self, frame: u64, picture: &Picture) -> Result<Option<Failure>, Error> {
        let mismatch = compare(&Bitmap::read(self.path(frame))?, picture, self.tolerance).err();
        Ok(mismatch.map(|mismatch| Failure::Picture { frame, mismatch }))
    }

    fn write(&mut self, frame: u64, picture: &Picture) -> Result<(), Error> {
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        Bitmap::from(picture).to_png().save(self.path(frame))
    }

    fn remove(&mut self, frame: u64) -> Result<(), Error> {
        let path = self.path(frame);
        fs::remove_file(&path).map_err(at(&path))
    }
}
