//! The window: 60 frames a second, and its keys.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use minifb::{Key, KeyRepeat, ScaleMode, Window, WindowOptions};
use nitrogx::{HEIGHT, Pixel, Scale, WIDTH};
use nitrogx_golden::Bitmap;
use nitrogx_player::Keys;

use crate::outputs::Outputs;
use crate::source::Source;

pub(crate) const HELP: &str = "\
Keys in the window:
  arrows, X, Z, A, S  the pad, A, B, L, R     Enter, right Shift  Start, Select
  1 to 8              scale                   Space, .            pause, one frame on
  F5, F7              save state, load it     Backspace (held)    rewind
  F12                 screenshot              R, Escape           restart, quit";

const BUTTONS: [(Key, Keys); 10] = [
    (Key::Left, Keys::LEFT),
    (Key::Right, Keys::RIGHT),
    (Key::Up, Keys::UP),
    (Key::Down, Keys::DOWN),
    (Key::X, Keys::A),
    (Key::Z, Keys::B),
    (Key::A, Keys::L),
    (Key::S, Keys::R),
    (Key::Enter, Keys::START),
    (Key::RightShift, Keys::SELECT),
];
const SCALE_KEYS: [Key; 8] = [Key::Key1, Key::Key2, Key::Key3, Key::Key4, Key::Key5, Key::Key6, Key::Key7, Key::Key8];

const FRAMES_A_SECOND: usize = 60;
const REWIND_FRAMES: usize = 10 * FRAMES_A_SECOND;
/// The window opens at this many times the console's size, and the picture is stretched to fit it.
const ZOOM: usize = 4;

/// What the keys act on.
struct Session<'a, S: Source> {
    source: &'a mut S,
    outputs: &'a mut Outputs,
    name: String,
    /// The moments before each of the last frames.
    history: VecDeque<S::Saved>,
    start: S::Saved,
    slot: Option<S::Saved>,
    is_paused: bool,
    /// What last happened, for the title.
    message: String,
}

pub(crate) fn run(source: &mut impl Source, outputs: &mut Outputs, file: &Path, held: Keys) -> Result<()> {
    let mut window = open()?;
    let mut session = Session::new(source, outputs, file);
    let (mut title, mut screen) = (String::new(), Vec::new());
    while window.is_open() && !window.is_key_down(Key::Escape) {
        let buttons = BUTTONS.iter().filter(|(key, _)| window.is_key_down(*key)).map(|&(_, button)| button);
        let buttons = held | buttons.collect();
        for key in window.get_keys_pressed(KeyRepeat::No) {
            session.press(key, buttons)?;
        }
        if window.is_key_down(Key::Backspace) {
            session.rewind()?;
        } else if !session.is_paused {
            session.advance(buttons)?;
        }

        if title != session.title() {
            title = session.title();
            window.set_title(&title);
        }
        let picture = session.source.gpu().picture();
        screen.clear();
        screen.extend(picture.pixels().iter().map(|&pixel| on_black(pixel)));
        window.update_with_buffer(&screen, picture.width(), picture.height())?;
    }
    Ok(())
}

fn open() -> Result<Window> {
    let options = WindowOptions { resize: true, scale_mode: ScaleMode::AspectRatioStretch, ..WindowOptions::default() };
    let mut window = Window::new("nitrogx-player", WIDTH * ZOOM, HEIGHT * ZOOM, options)
        .map_err(|error| anyhow!("there is no display ({error}). Add --frames N to run without one"))?;
    window.set_target_fps(FRAMES_A_SECOND);
    Ok(window)
}

/// With no 2D engine, the backdrop behind a transparent pixel is black.
fn on_black(pixel: Pixel) -> u32 {
    let [red, green, blue, _] = pixel.to_rgba8();
    if pixel.alpha == 0 { 0 } else { u32::from_be_bytes([0, red, green, blue]) }
}

impl<'a, S: Source> Session<'a, S> {
    fn new(source: &'a mut S, outputs: &'a mut Outputs, file: &Path) -> Self {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (start, history) = (source.save(), VecDeque::new());
        Self { source, outputs, name, history, start, slot: None, is_paused: false, message: String::new() }
    }

    fn press(&mut self, key: Key, buttons: Keys) -> Result<()> {
        match key {
            Key::Space => (self.is_paused, self.message) = (!self.is_paused, String::new()),
            Key::Period if self.is_paused => self.advance(buttons)?,
            Key::R => {
                self.source.load(&self.start)?;
                (self.is_paused, self.message) = (false, String::new());
            }
            Key::F5 => (self.slot, self.message) = (Some(self.source.save()), "state saved".into()),
            Key::F7 => self.load_slot()?,
            // A screenshot that cannot be written is no reason to end the run.
            Key::F12 => self.message = self.screenshot().unwrap_or_else(|error| error.to_string()),
            _ => {
                let factor = SCALE_KEYS.iter().position(|&digit| digit == key).map(|index| index + 1);
                if let Some(scale) = factor.and_then(Scale::new) {
                    self.source.gpu().set_scale(scale);
                }
            }
        }
        Ok(())
    }

    fn advance(&mut self, buttons: Keys) -> Result<()> {
        let before = self.source.save();
        if !self.source.advance(buttons)? {
            (self.is_paused, self.message) = (true, "end of the dump; R restarts".into());
            return Ok(());
        }
        if self.history.len() == REWIND_FRAMES {
            self.history.pop_front();
        }
        self.history.push_back(before);
        self.outputs.add_frame(self.source.gpu())
    }

    fn rewind(&mut self) -> Result<()> {
        self.message.clear();
        self.history.pop_back().map_or(Ok(()), |saved| self.source.load(&saved))
    }

    fn load_slot(&mut self) -> Result<()> {
        self.message = if self.slot.is_some() { "state loaded" } else { "no state saved yet" }.into();
        self.slot.as_ref().map_or(Ok(()), |saved| self.source.load(saved))
    }

    /// Takes the first free name in the current folder.
    fn screenshot(&mut self) -> Result<String> {
        let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("{}-{number}.png", self.name)));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        Bitmap::from(self.source.gpu().picture()).to_png().save(&path)?;
        Ok(format!("wrote {}", path.display()))
    }

    fn title(&mut self) -> String {
        let scale = format!("{}x", self.source.gpu().settings().scale);
        let parts = [self.name.as_str(), &scale, if self.is_paused { "paused" } else { "" }, &self.message];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" - ")
    }
}
