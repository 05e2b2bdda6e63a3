//! The library, through its public interface.

mod check;
mod hashes;
mod inspect;
mod png_files;
mod report;

use std::fs;
use std::path::PathBuf;

use nitrogx_golden::{Check, Summary};
use tempfile::TempDir;

/// A frame of one opaque colour for each of these reds.
fn red_frames(reds: &[u8]) -> String {
    reds.iter().map(|red| format!("CLEAR_COLOR r={red} alpha=31\nvblank\n")).collect::<Vec<_>>().concat()
}

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn run(&self, check: Check) -> Summary {
        check.run(self.0.path()).unwrap()
    }

    fn check(&self) -> Summary {
        self.run(Check::default())
    }

    fn bless(&self) -> Summary {
        self.run(Check { bless: true, ..Check::default() })
    }

    /// Text that does not depend on where the folder is.
    fn relative(&self, text: &impl ToString) -> String {
        text.to_string().replace(self.path("").to_str().unwrap(), "")
    }
}
