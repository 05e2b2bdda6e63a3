//! Which format a file has.

use std::path::{Path, PathBuf};

use crate::ndsfd;

/// A way to store a dump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Binary records.
    Gxd,
    /// Binary records, through zstd.
    GxdZst,
    /// Text.
    Gxt,
    /// Text, through zstd.
    GxtZst,
    /// One frame, for a console.
    Ndsfd,
    /// One frame, inside its screenshot.
    NdsfdPng,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] = [Self::Gxd, Self::GxdZst, Self::Gxt, Self::GxtZst, Self::Ndsfd, Self::NdsfdPng];

    /// How the name of such a file ends, from the first dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Gxd => ".gxd",
            Self::GxdZst => ".gxd.zst",
            Self::Gxt => ".gxt",
            Self::GxtZst => ".gxt.zst",
            Self::Ndsfd => ".ndsfd",
            Self::NdsfdPng => ".ndsfd.png",
        }
    }

    /// The format that a file's name says it has, in any letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.as_encoded_bytes().to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| name.ends_with(format.extension().as_bytes()))
    }

    /// The format of an uncompressed stream that starts with these bytes. Whatever cannot be text is a damaged `.gxd`.
    pub(crate) fn from_head(head: &[u8]) -> Self {
        let marked = [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFE\xFF"].iter().any(|mark| head.starts_with(mark));
        let plain = head.first().is_some_and(u8::is_ascii) && !head.contains(&0);
        match head {
            _ if head.starts_with(&ndsfd::MAGIC) => Self::Ndsfd,
            _ if head.starts_with(&ndsfd::PNG_MAGIC) => Self::NdsfdPng,
            _ if marked || plain => Self::Gxt,
            _ => Self::Gxd,
        }
    }

    pub(crate) fn is_compressed(self) -> bool {
        matches!(self, Self::GxdZst | Self::GxtZst)
    }

    pub(crate) fn is_one_frame(self) -> bool {
        matches!(self, Self::Ndsfd | Self::NdsfdPng)
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Gxt | Self::GxtZst)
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
