//! Output that never damages an existing file.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use crate::{BUFFER_SIZE, Error, Fault, STANDARD_STREAM};

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// A buffered file that appears whole at [`finish`](Self::finish), or not at all.
///
/// The bytes go to a temporary file beside the target, which then takes the target's name and permissions. A symbolic
/// link stays, and the file behind it is replaced. Standard output (`-`), pipes and devices are written directly.
///
/// The errors of [`Write`] hold an [`Error`], and keep their kind.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
    replacement: Option<Replacement>,
}

/// A temporary file, which is deleted unless it gets its final name.
struct Replacement {
    file: File,
    temporary: TempPath,
    target: PathBuf,
}

impl Output {
    /// Starts a file.
    ///
    /// # Errors
    /// If the file or its folder cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let (sink, replacement) = open(path).map_err(|error| Error::writing(path, error))?;
        Ok(Self { path: path.into(), writer: BufWriter::with_capacity(BUFFER_SIZE, sink), replacement })
    }

    /// Writes a whole file.
    ///
    /// # Errors
    /// If it cannot be written. An existing file is then as it was.
    pub fn save(path: impl AsRef<Path>, contents: &[u8]) -> Result<(), Error> {
        let mut output = Self::create(path)?;
        output.write_all(contents).map_err(|error| output.error(error))?;
        output.finish()
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If it cannot be written. An existing file is then as it was.
    pub fn finish(self) -> Result<(), Error> {
        let Self { path, mut writer, replacement } = self;
        let flushed = writer.flush();
        drop(writer);
        flushed
            .and_then(|()| replacement.map_or(Ok(()), Replacement::commit))
            .map_err(|error| Error::writing(&path, error))
    }

    fn error(&self, error: io::Error) -> Error {
        Error::writing(&self.path, error)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.error(error).into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.error(error).into())
    }
}

fn open(path: &Path) -> io::Result<(Box<dyn Write + Send>, Option<Replacement>)> {
    if path == Path::new(STANDARD_STREAM) {
        return Ok((Box::new(io::stdout()), None));
    }
    let target = follow_links(path);
    // Opening what is there refuses a folder or a read-only file, and changes nothing.
    let existing = match File::options().append(true).open(path) {
        Ok(file) => match file.metadata()? {
            metadata if metadata.is_file() && !is_descriptor(&target) => Some(metadata),
            _ => return Ok((Box::new(file), None)),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let replacement = Replacement::new(target, existing.as_ref())?;
    Ok((Box::new(replacement.file.try_clone()?), Some(replacement)))
}

/// Whether a path names something that is already open, as `/dev/stdout` does.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Where a path leads, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&target) {
            Ok(next) if !is_descriptor(&target) => target.set_file_name(next),
            _ => break,
        }
    }
    target
}

impl Replacement {
    fn new(target: PathBuf, existing: Option<&Metadata>) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(&target);
        // Unlike `tempfile_in`, this gives a new file the usual permissions, and keeps its name out of errors.
        let created =
            tempfile::Builder::new().prefix(".nitrogx-").suffix(".tmp").make_in(folder, |path| File::create_new(path));
        let (file, temporary) = created?.into_parts();
        if let Some(metadata) = existing {
            // Some file systems, such as a memory card's FAT, have no permissions to set.
            _ = file.set_permissions(metadata.permissions());
        }
        Ok(Self { file, temporary, target })
    }

    fn commit(self) -> io::Result<()> {
        // Good contents give way only to contents that have reached the disk.
        if self.target.exists() {
            self.file.sync_all()?;
        }
        drop(self.file);
        Ok(self.temporary.persist(self.target)?)
    }
}

/// Checks that writing `output` leaves `input` alone, whatever links or redirections join them. Either may be `-`.
///
/// # Errors
/// If they are the same file.
pub fn ensure_distinct(input: impl AsRef<Path>, output: impl AsRef<Path>) -> Result<(), Error> {
    let output = output.as_ref();
    match (regular_file(input.as_ref(), Handle::stdin), regular_file(output, Handle::stdout)) {
        (Some(read), Some(written)) if read == written => Err(Error::writing(output, Fault::SameFile)),
        _ => Ok(()),
    }
}

/// Whether two outputs, which need not exist yet, are both given and have the same path.
pub fn outputs_collide(first: Option<&Path>, second: Option<&Path>) -> bool {
    let [first, second] = [first, second].map(|path| std::path::absolute(path?).ok());
    first.is_some() && first == second
}

fn regular_file(path: &Path, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    if path == Path::new(STANDARD_STREAM) {
        stream().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
    } else {
        // Opening a pipe would wait for its other end.
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}
