//! Compares a frame with its golden, at the hardware's own precision.

use std::fmt;

use nitrogx::{Picture, Pixel};
use serde::Serialize;

use crate::Bitmap;

/// How far a frame may be from its golden. The default is not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tolerance {
    /// How far each channel may be off: colour counts to 63, and alpha to 31.
    pub channel: u8,
    /// How many pixels may be further off than that.
    pub pixels: usize,
}

/// A pixel's channels: colour of 0 to 63, and alpha of 0 to 31.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Sample {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    /// `None` in a golden with no alpha channel.
    pub alpha: Option<u8>,
}

/// The pixels that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// How many there are.
    pub count: usize,
    /// The first one's column.
    pub x: usize,
    /// The first one's row.
    pub y: usize,
    /// The golden's pixel there.
    pub expected: Sample,
    /// The frame's pixel there.
    pub actual: Sample,
}

/// How a frame differs from its golden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mismatch {
    /// In width or height.
    Size {
        /// The golden's.
        expected: [usize; 2],
        /// The frame's.
        actual: [usize; 2],
    },
    /// In some pixels.
    Pixels(Difference),
}

/// Compares a frame with its golden. A golden with no alpha channel is compared on colour alone, and colour is not
/// compared where both alphas are 0.
///
/// ```
/// use nitrogx::Picture;
/// use nitrogx_golden::{Bitmap, Tolerance, compare};
///
/// let picture = Picture::default();
/// assert_eq!(compare(&Bitmap::from(&picture), &picture, Tolerance::default()), Ok(()));
/// ```
///
/// # Errors
/// If they differ by more than the tolerance.
pub fn compare(golden: &Bitmap, picture: &Picture, tolerance: Tolerance) -> Result<(), Mismatch> {
    let size = [picture.width(), picture.height()];
    if golden.size != size {
        return Err(Mismatch::Size { expected: golden.size, actual: size });
    }
    let beyond = || distances(golden, picture).map(|distance| distance > tolerance.channel);
    let count = beyond().map(usize::from).sum();
    let first = (count > tolerance.pixels).then(|| beyond().position(|is_beyond| is_beyond));
    let Some(first) = first.flatten() else { return Ok(()) };
    let mut expected = Sample::from(Pixel::from_rgba8(golden.pixels()[first]));
    expected.alpha = expected.alpha.filter(|_| golden.has_alpha);
    let (x, y) = (first % picture.width(), first / picture.width());
    Err(Mismatch::Pixels(Difference { count, x, y, expected, actual: picture.pixels()[first].into() }))
}

/// For each pixel, how far off its worst channel is.
pub(crate) fn distances(golden: &Bitmap, picture: &Picture) -> impl Iterator<Item = u8> {
    let has_alpha = golden.has_alpha;
    golden.pixels().iter().zip(picture.pixels()).map(move |(&expected, &actual)| {
        let expected = Pixel::from_rgba8(expected);
        let [red, green, blue, alpha] = [
            expected.red.abs_diff(actual.red),
            expected.green.abs_diff(actual.green),
            expected.blue.abs_diff(actual.blue),
            expected.alpha.abs_diff(actual.alpha),
        ];
        let color = red.max(green).max(blue);
        match (has_alpha, expected.alpha | actual.alpha) {
            (false, _) => color,
            (true, 0) => 0,
            (true, _) => color.max(alpha),
        }
    })
}

impl From<Pixel> for Sample {
    fn from(Pixel { red, green, blue, alpha }: Pixel) -> Self {
        Self { red, green, blue, alpha: Some(alpha) }
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { red, green, blue, alpha } = self;
        match alpha {
            Some(alpha) => write!(out, "rgba({red}, {green}, {blue}, {alpha})"),
            None => write!(out, "rgb({red}, {green}, {blue})"),
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { expected: [golden_width, golden_height], actual: [width, height] } => {
                write!(out, "the golden is {golden_width}x{golden_height}, and the frame is {width}x{height}")
            }
            Self::Pixels(Difference { count, x, y, expected, actual }) => {
                let differ = if count == 1 { "pixel differs," } else { "pixels differ, first" };
                write!(out, "{count} {differ} at {x},{y}: expected {expected}, got {actual}")
            }
        }
    }
}
