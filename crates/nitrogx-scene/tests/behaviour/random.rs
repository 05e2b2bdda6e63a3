//! Random command streams give the same frames and reads however they are run.

use std::ops::Range;

use nitrogx::{Settings, VectorLevel, WIDTH};
use nitrogx_scene::random;

use crate::support::host::timed;
use crate::support::{Frame, Host, Playback, model, play};

/// The seeds in `NITROGX_SEEDS`, written as `A..B`, or else `default`.
fn seeds(default: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("NITROGX_SEEDS") else { return default };
    let parse = |(first, end): (&str, &str)| Some(first.trim().parse().ok()?..end.trim().parse().ok()?);
    text.split_once("..")
        .and_then(parse)
        .filter(|seeds| !seeds.is_empty())
        .expect("NITROGX_SEEDS should be like 0..500")
}

fn first_difference(actual: &Playback, expected: &[Frame]) -> Option<String> {
    if let Some(mismatch) = actual.mismatches.first() {
        return Some(mismatch.to_string());
    }
    let Some(frame) = actual.frames.iter().zip(expected).position(|(actual, expected)| actual != expected) else {
        let counts = (actual.frames.len(), expected.len());
        return (counts.0 != counts.1).then(|| format!("{} frames, not {}", counts.0, counts.1));
    };
    let (actual, expected) = (&actual.frames[frame], &expected[frame]);
    let index = actual.pixels.iter().zip(&expected.pixels).position(|(actual, expected)| actual != expected)?;
    let (x, y) = (index % WIDTH, index / WIDTH);
    Some(format!("frame {frame} has {:?} at ({x}, {y}), not {:?}", actual.at(x, y), expected.at(x, y)))
}

#[test]
#[ignore = "needs the reference replayer that NITROGX_MODEL names"]
fn every_vector_level_equals_the_model() {
    let mut failures = Vec::new();
    for seed in seeds(0..400) {
        let dump = model::resolve(&random::stream(seed));
        let expected = model::frames(&dump);
        for vector_level in VectorLevel::available() {
            let actual = play(&dump, Settings { vector_level, ..Settings::default() });
            let difference = first_difference(&actual, &expected);
            failures.extend(difference.map(|difference| format!("seed {seed}, {vector_level}: {difference}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// This stream clips a vertex's red to -45, which `docs/accuracy.md` lists as a difference from the model.
#[test]
fn a_colour_that_clipping_extrapolates_wraps_to_five_bits() {
    let frames = play(&random::stream(100_837), Settings::default()).frames;
    assert_eq!(frames[1].at(1, 5), [37, 63, 35, 15]);
}

#[test]
fn vector_levels_and_thread_counts_agree() {
    for seed in seeds(0..12) {
        let dump = if seed % 4 == 0 { random::timed_stream(seed) } else { random::stream(seed) };
        let expected = play(&dump, Settings::default());
        for (vector_level, threads) in VectorLevel::available().chain([VectorLevel::best()]).zip([2, 1, 3, 1, 7]) {
            let actual = play(&dump, Settings { vector_level, threads, ..Settings::default() });
            assert!(actual == expected, "seed {seed}, {vector_level}, {threads} threads");
        }
    }
}

#[test]
fn single_writes_without_hints_or_reuse_give_what_the_player_does() {
    for seed in seeds(0..12) {
        for (dump, settings) in [(random::stream(seed), Settings::default()), (random::timed_stream(seed), timed())] {
            let host = Host::after(&dump, Settings { reuse_frames: false, ..settings });
            assert_eq!(host.frames, play(&dump, settings).frames, "seed {seed}, {:?}", settings.timing);
        }
    }
}

#[test]
fn most_random_frames_show_plenty() {
    let frames: Vec<Frame> = (0..12).flat_map(|seed| play(&random::stream(seed), Settings::default()).frames).collect();
    let changes = |frame: &Frame| frame.pixels.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let busy = frames.iter().filter(|frame| changes(frame) > 2000).count();
    assert!(2 * busy > frames.len(), "{busy} of {}", frames.len());
}
