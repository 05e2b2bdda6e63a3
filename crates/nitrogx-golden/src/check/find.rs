//! Finds the dumps under a folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, io};

use nitrogx_dump::{Error, Format, dump_stem};
use walkdir::WalkDir;

use crate::error::{at, invalid};

/// One of several equal parts of a folder's dumps, written `2/4`. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, count): (&str, &str)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse);
        shard.filter(|shard| (1..=shard.count).contains(&shard.number)).ok_or("expected I/N, with I from 1 to N")
    }
}

impl Shard {
    pub(super) fn select<T>(self, all: Vec<T>) -> Vec<T> {
        all.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }
}

/// A dump, or a place that may hide some.
pub(super) struct Found {
    pub(super) path: PathBuf,
    /// The path without its extension, or why nothing can be done with it.
    pub(super) stem: Result<PathBuf, Error>,
    /// Whether another dump has the same stem, and so the same goldens.
    pub(super) has_twin: bool,
}

/// Every dump under `root`, in the order of their names.
pub(super) fn dumps(root: &Path) -> Result<Vec<Found>, Error> {
    fs::metadata(root).map_err(at(root))?;
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name();
    let mut dumps: Vec<_> = entries.into_iter().filter_map(classify).collect();
    if dumps.is_empty() {
        let extensions = Format::ALL.map(Format::extension).join(", ");
        return Err(invalid(root, format!("there are no dumps here ({extensions})")));
    }

    let mut counts = HashMap::<PathBuf, usize>::new();
    for stem in dumps.iter().flat_map(|dump| &dump.stem) {
        *counts.entry(stem.clone()).or_default() += 1;
    }
    for dump in &mut dumps {
        dump.has_twin = dump.stem.as_ref().is_ok_and(|stem| counts[stem] > 1);
    }
    Ok(dumps)
}

fn classify(entry: walkdir::Result<walkdir::DirEntry>) -> Option<Found> {
    let (path, stem) = match entry {
        Ok(entry) if entry.file_type().is_file() => {
            Format::from_path(entry.path())?;
            let stem = dump_stem(entry.path()).ok_or_else(|| invalid(entry.path(), "the dump has no name"));
            (entry.into_path(), stem)
        }
        Ok(_) => return None,
        Err(error) => {
            // A link back to a folder above has no system error, and hides nothing.
            let (path, error) = (error.path()?.to_owned(), error.into_io_error()?);
            if error.kind() == io::ErrorKind::NotFound {
                Format::from_path(&path)?;
            }
            let error = at(&path)(error);
            (path, Err(error))
        }
    };
    Some(Found { path, stem, has_twin: false })
}
