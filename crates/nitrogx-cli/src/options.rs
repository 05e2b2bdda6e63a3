//! The values that several subcommands take.

use std::env;
use std::num::NonZero;
use std::ops::Range;

use anyhow::{Context, Result};
use nitrogx::{Scale, VectorLevel};
use nitrogx_dump::OPEN_END;

const MAX_THREADS: usize = 256;

/// The processor's best vector level, capped by `NITROGX_SIMD`.
pub(crate) fn vector_level() -> Result<VectorLevel> {
    let Some(name) = env::var_os("NITROGX_SIMD").filter(|name| !name.is_empty()) else {
        return Ok(VectorLevel::best());
    };
    let name = name.to_string_lossy();
    VectorLevel::at_most(name.trim())
        .with_context(|| format!("NITROGX_SIMD is `{name}`, which is not one of {}", VectorLevel::NAMES.join(", ")))
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

pub(crate) fn threads(text: &str) -> Result<usize> {
    let count = text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.with_context(|| format!("expected 1 to {MAX_THREADS}"))
}

pub(crate) fn scale(text: &str) -> Result<Scale> {
    text.parse().ok().and_then(Scale::new).with_context(|| format!("expected 1 to {}", Scale::MAX))
}

/// `A..B`, `A..`, `..B`, or `A` alone.
pub(crate) fn range(text: &str) -> Result<Range<u64>> {
    let bound = |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
    let range = match text.split_once("..") {
        Some((start, end)) => bound(start, 0).zip(bound(end, OPEN_END)),
        None => text.parse().ok().map(|only: u64| (only, only.saturating_add(1))),
    };
    let range = range.map(|(start, end)| start..end).filter(|range| !range.is_empty());
    range.context("expected A..B, which counts from 0 and stops before B, with A less than B")
}
