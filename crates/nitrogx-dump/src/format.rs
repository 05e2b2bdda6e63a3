//! Which format a file has.

use std::path::{Path, PathBuf};

/// A way to store a dump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Binary records.
    Gxd,
    /// Binary records, through zstd.
    GxdZst,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 2] = [Self::Gxd, Self::GxdZst];

    /// How the name of such a file ends, from the first dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Gxd => ".gxd",
            Self::GxdZst => ".gxd.zst",
        }
    }

    /// The format that a file's name says it has, in any letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.as_encoded_bytes().to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| name.ends_with(format.extension().as_bytes()))
    }
}

/// A dump's path without its whole extension, or `None` if the name is not a dump's.
///
/// ```
/// assert_eq!(nitrogx_dump::dump_stem("scenes/v1.2.GXD.zst"), Some("scenes/v1.2".into()));
/// assert_eq!(nitrogx_dump::dump_stem("scenes/0000.png"), None);
/// ```
pub fn dump_stem(path: impl AsRef<Path>) -> Option<PathBuf> {
    let mut stem = path.as_ref().to_owned();
    for _ in Format::from_path(&stem)?.extension().matches('.') {
        // `..gxd` would give the folder itself, and `.gxd` has no stem.
        let name = stem.extension().and(stem.file_stem()).filter(|&name| name != "." && name != "..")?;
        stem = stem.with_file_name(name);
    }
    Some(stem)
}
