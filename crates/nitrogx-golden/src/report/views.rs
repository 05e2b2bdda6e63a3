//! The pictures of a failed frame, ready to go in a page.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use nitrogx::Picture;
use nitrogx_dump::{Replay, dump_stem};

use crate::compare::distances;
use crate::{Bitmap, Check, Difference, Failure, Mismatch, frame_file_name};

const BEYOND_TOLERANCE: [u8; 4] = [255, 0, 96, 255];
const WITHIN_TOLERANCE: [u8; 4] = [255, 200, 0, 255];

/// A picture as two opaque ones in base64. A browser would multiply colour by alpha, and lose the exact values.
pub(super) struct Planes {
    pub(super) color: String,
    pub(super) alpha: Option<String>,
}

/// What only a golden picture can show, and a hash cannot.
pub(super) struct Comparison {
    pub(super) expected: Planes,
    pub(super) difference: String,
}

pub(super) struct Views {
    pub(super) actual: Planes,
    pub(super) comparison: Option<Comparison>,
    /// Where the zoom starts.
    pub(super) focus: [usize; 2],
}

impl Views {
    pub(super) fn bytes(&self) -> usize {
        let planes = |planes: &Planes| planes.color.len() + planes.alpha.as_ref().map_or(0, String::len);
        planes(&self.actual) + self.comparison.as_ref().map_or(0, |it| planes(&it.expected) + it.difference.len())
    }
}

/// Replays a dump once for the pictures of its failures, which must come in order.
pub(super) struct Photographer<'a> {
    check: &'a Check,
    dump: &'a Path,
    replay: Option<Replay>,
}

impl<'a> Photographer<'a> {
    pub(super) fn new(check: &'a Check, dump: &'a Path) -> Self {
        Self { check, dump, replay: Replay::open(dump, check.settings).ok() }
    }

    /// `None` if the failure is not in a frame's pixels, or a file has changed since the check.
    pub(super) fn views(&mut self, failure: &Failure) -> Option<Views> {
        let (frame, replay) = (failure.drawn_frame()?, self.replay.as_mut()?);
        replay.play_to(frame).ok()?;
        let picture = replay.gpu().picture();
        let actual = Bitmap::from(picture);
        let Failure::Picture { mismatch: Mismatch::Pixels(Difference { x, y, .. }), .. } = *failure else {
            return Some(Views { actual: planes(&actual), comparison: None, focus: actual.size.map(|side| side / 2) });
        };
        let golden = Bitmap::read(dump_stem(self.dump)?.join(frame_file_name(frame))).ok();
        let golden = golden.filter(|golden| golden.size == actual.size)?;
        let difference = embed(&difference(&golden, picture, self.check.tolerance.channel));
        let comparison = Some(Comparison { expected: planes(&golden), difference });
        Some(Views { actual: planes(&actual), comparison, focus: [x, y] })
    }
}

/// The pixels that differ, in bright colours over a dim copy of the frame.
fn difference(golden: &Bitmap, picture: &Picture, tolerance: u8) -> Bitmap {
    let pixels = distances(golden, picture).zip(picture.pixels()).map(|(distance, pixel)| match distance {
        0 => {
            let gray = (pixel.red + pixel.green + pixel.blue) / 16 * 8;
            [gray, gray, gray, u8::MAX]
        }
        _ if distance <= tolerance => WITHIN_TOLERANCE,
        _ => BEYOND_TOLERANCE,
    });
    Bitmap::new(golden.size, pixels)
}

fn planes(bitmap: &Bitmap) -> Planes {
    let plane =
        |convert: fn(&[u8; 4]) -> [u8; 4]| embed(&Bitmap::new(bitmap.size, bitmap.pixels().iter().map(convert)));
    Planes {
        color: plane(|&[red, green, blue, _]| [red, green, blue, u8::MAX]),
        alpha: bitmap.has_alpha.then(|| plane(|&[.., alpha]| [alpha, alpha, alpha, u8::MAX])),
    }
}

fn embed(bitmap: &Bitmap) -> String {
    STANDARD.encode(bitmap.to_png().bytes)
}
