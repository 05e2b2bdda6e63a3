//! Results on standard output; notes and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nitrogx_dump::{Error, Output};

/// A run that is shorter than this shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

/// Prints a result.
pub(crate) fn print(text: impl Display) -> Result<(), Error> {
    save(Path::new("-"), &text.to_string())
}

/// Writes a result. A pipe whose reader has gone is no error, so the exit status still tells the verdict.
pub(crate) fn save(path: &Path, text: &str) -> Result<(), Error> {
    match Output::save(path, text.as_bytes()) {
        Err(error) if error.is_closed_pipe() => Ok(()),
        result => result,
    }
}

/// Prints a line on standard error, and unlike `eprintln!` does not panic if that is closed.
pub(crate) fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Shows the library's warnings from now on. It repeats each only at the 10th, 100th... frame.
pub(crate) fn show_warnings() {
    struct Warnings;

    impl log::Log for Warnings {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            note(format_args!("warning: {}", record.args()));
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

/// A bar that appears during a long run at a terminal, and goes when it is dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    started: Instant,
    unit: &'static str,
}

impl Progress {
    pub(crate) fn new(unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("the template is sound");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, started: Instant::now(), unit }
    }

    /// `count` units are done, which is `part` of the `whole` job, if its size is known.
    pub(crate) fn set(&self, count: u64, part: u64, whole: Option<u64>) {
        if !self.bar.is_hidden() && self.started.elapsed() > LONG_RUN {
            self.bar.update(|state| {
                state.set_pos(part);
                state.set_len(whole.unwrap_or(u64::MAX));
            });
            self.bar.set_message(format!("{count} {}", self.unit));
        }
    }
}
