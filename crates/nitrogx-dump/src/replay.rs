//! Replays a file, a frame at a time.

use std::path::Path;

use nitrogx::gxd::{self, Mismatch, Player};
use nitrogx::{Gpu, Settings};

use crate::words::Words;
use crate::{Error, Fault, Input, Progress};

/// Something that a [`Replay`] has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The frame with this number, from 0, has started. It is drawn if [`Gpu::picture`] asks for it.
    Frame(u64),
    /// A read differs. Replay goes on.
    Mismatch(Mismatch),
}

/// Replays a dump of any format as it is read. A damaged dump gives its whole frames, then one error, and then ends.
///
/// ```
/// use nitrogx::{Pixel, Settings};
/// use nitrogx_dump::{Event, Input, Replay};
///
/// let input = Input::from_reader("red.gxt", "CLEAR_COLOR r=31 alpha=31\nvblank".as_bytes())?;
/// let mut replay = Replay::new(input, Settings::default());
/// while let Some(event) = replay.next() {
///     match event? {
///         Event::Frame(_) => assert_eq!(replay.gpu().row(0)[0], Pixel::new(63, 0, 0, 31)),
///         Event::Mismatch(mismatch) => eprintln!("{mismatch}"),
///     }
/// }
/// assert_eq!(replay.frames(), 1);
/// # Ok::<(), nitrogx_dump::Error>(())
/// ```
pub struct Replay {
    input: Input,
    words: Words,
    player: Player,
    frames: u64,
    has_ended: bool,
}

impl Replay {
    /// Opens a file, or standard input for `-`. The dump decides [`Settings::timing`].
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn open(path: impl AsRef<Path>, settings: Settings) -> Result<Self, Error> {
        Ok(Self::new(Input::open(path)?, settings))
    }

    /// Starts from power-on.
    pub fn new(input: Input, settings: Settings) -> Self {
        Self { input, words: Words::default(), player: Player::new(settings), frames: 0, has_ended: false }
    }

    /// The hardware, as the last event left it.
    pub fn gpu(&mut self) -> &mut Gpu {
        self.player.gpu()
    }

    /// The player, which has the memories and the place in the dump.
    pub fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    /// How many frames have started.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// How much of the file has been read.
    pub fn progress(&self) -> Progress {
        self.input.progress()
    }

    /// Names this dump as the one with a fault.
    pub fn error(&self, fault: impl Into<Fault>) -> Error {
        self.input.error(fault)
    }

    /// Plays to the next frame, whatever the reads give, and answers its number; `None` at the end of the dump.
    ///
    /// # Errors
    /// If the dump is damaged.
    pub fn next_frame(&mut self) -> Result<Option<u64>, Error> {
        self.next_frame_with(|_| {})
    }

    /// Plays on until the frame with this number has started, whatever the reads give.
    ///
    /// # Errors
    /// If the dump is damaged, or ends first.
    pub fn play_to(&mut self, frame: u64) -> Result<(), Error> {
        while self.frames <= frame {
            self.next_frame()?.ok_or_else(|| self.missing(frame))?;
        }
        Ok(())
    }

    /// Words that have been read and not played. They start with a record.
    pub(crate) fn unplayed(&self) -> &[u32] {
        self.words.get()
    }

    /// The error for a frame that the dump has ended without.
    pub(crate) fn missing(&self, frame: u64) -> Error {
        self.error(Fault::NoSuchFrame { frame, count: self.frames })
    }

    /// [`next_frame`](Self::next_frame), which shows `played` the words of the header and of each whole record.
    pub(crate) fn next_frame_with(&mut self, mut played: impl FnMut(&[u32])) -> Result<Option<u64>, Error> {
        loop {
            match self.step(&mut played).transpose()? {
                Some(Event::Frame(number)) => return Ok(Some(number)),
                Some(Event::Mismatch(_)) => {}
                None => return Ok(None),
            }
        }
    }

    fn step(&mut self, played: impl FnMut(&[u32])) -> Option<Result<Event, Error>> {
        let event = if self.has_ended { Ok(None) } else { self.play(played) };
        self.has_ended = !matches!(event, Ok(Some(_)));
        event.map_err(|fault| self.error(fault)).transpose()
    }

    fn play(&mut self, mut played: impl FnMut(&[u32])) -> Result<Option<Event>, Fault> {
        loop {
            let mut rest = self.words.get();
            let event = self.player.play(&mut rest)?;
            let count = self.words.get().len() - rest.len();
            played(&self.words.get()[..count]);
            self.words.consume(count);
            match event {
                gxd::Event::Frame => {
                    self.frames += 1;
                    return Ok(Some(Event::Frame(self.frames - 1)));
                }
                gxd::Event::Mismatch(mismatch) => return Ok(Some(Event::Mismatch(mismatch))),
                gxd::Event::Incomplete(_) if self.words.fill(&mut self.input)? != 0 => {}
                gxd::Event::Incomplete(_) => {
                    return Ok(self.player.reader().finish(self.words.bytes()).map(|()| None)?);
                }
            }
        }
    }
}

impl Iterator for Replay {
    type Item = Result<Event, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.step(|_| {})
    }
}
