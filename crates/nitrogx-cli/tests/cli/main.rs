//! The program, run as a user would.

mod replay;
mod subcommands;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const FRAME_SIZE: usize = 256 * 192 * 4;

/// A folder to run the program in. Frame `n` of its `count.gxt` is all one colour, with an alpha of `n + 1`.
struct Workspace(TempDir);

struct Run {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Run {
    fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }
}

fn counting_frames(count: u8) -> String {
    (1..=count).map(|alpha| format!("CLEAR_COLOR r=31 alpha={alpha}\nvblank\n")).collect::<Vec<_>>().concat()
}

impl Workspace {
    fn new() -> Self {
        let workspace = Self(TempDir::new().unwrap());
        workspace.write("count.gxt", counting_frames(20));
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nitrogx"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        run(&mut self.command(arguments))
    }
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
