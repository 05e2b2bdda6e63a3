//! The frame debugger: takes one frame of a dump apart.

mod command;
mod history;
mod origins;
mod pictures;
mod polygons;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use nitrogx::debug::{Inspection, Scene, Trace};
use nitrogx::{HEIGHT, Settings, WIDTH};
use nitrogx_dump::{Error, Fault, Output, Replay, ensure_distinct};

use self::command::Lines;
use self::origins::{Bank, Origins};
use crate::error::at;

/// One frame of a dump, with the commands that made its polygons.
///
/// It works at the console's own resolution, and its coordinates are the displayed picture's, after `BG0HOFS`. A
/// polygon's number is its place in the drawing order.
///
/// ```no_run
/// let mut inspector = nitrogx_golden::Inspector::open("title.gxd", 12, Default::default())?;
/// print!("{}", inspector.pixel_history([128, 96]));
/// # Ok::<(), nitrogx_golden::Error>(())
/// ```
pub struct Inspector {
    dump: PathBuf,
    replay: Replay,
    frame: u64,
    scene: Scene,
    /// Where the polygons came from, unless that is lost.
    bank: Option<Bank>,
    lines: Lines,
    /// The numbers of the polygons to draw.
    drawn: Range<usize>,
}

impl Inspector {
    /// Replays a dump as far as a frame, counted from 0.
    ///
    /// # Errors
    /// If the dump cannot be read that far.
    pub fn open(dump: impl AsRef<Path>, frame: u64, settings: Settings) -> Result<Self, Error> {
        let mut replay = Replay::open(&dump, Settings { trace: Trace::Steps, ..settings })?;
        let mut origins = Origins::default();
        for number in 0..=frame {
            if replay.next_frame()?.is_none() {
                return Err(replay.error(Fault::NoSuchFrame { frame, count: number }));
            }
            origins.follow_frame(number, replay.gpu());
        }
        let scene = replay.gpu().frame().scene().clone();
        let bank = origins.into_shown(scene.polygons.polygons.len());
        let lines = Lines::find(dump.as_ref(), bank.iter().flat_map(Bank::commands))?;
        Ok(Self { dump: dump.as_ref().into(), replay, frame, drawn: 0..scene.polygons.order.len(), scene, bank, lines })
    }

    /// From now on, draws only the polygons with these numbers.
    ///
    /// # Errors
    /// If the frame has none of them.
    pub fn draw_only(&mut self, polygons: Range<usize>) -> Result<(), Error> {
        let count = self.scene.polygons.order.len();
        if polygons.start >= count {
            let cause = format!("there is no polygon {}: frame {} has {count}", polygons.start, self.frame);
            return Err(self.replay.error(io::Error::new(io::ErrorKind::InvalidInput, cause)));
        }
        self.drawn = polygons.start..polygons.end.min(count);
        Ok(())
    }

    /// Every polygon that covered a pixel, and what the final pass then did, as text.
    ///
    /// # Panics
    /// If the pixel is outside 256 x 192.
    pub fn pixel_history(&mut self, [x, y]: [usize; 2]) -> String {
        assert!(x < WIDTH && y < HEIGHT, "{x},{y} is outside the picture");
        let (title, scroll) = (format!("{}\npixel {x},{y}", self.title()), self.replay.gpu().scroll());
        let Some(column) = drawn_column(x, scroll) else {
            return format!("{title} is transparent: BG0HOFS {scroll} has scrolled the picture away from it\n");
        };
        let inspection = self.draw(Some([column, y]));
        let history = history::History { inspector: self, inspection: &inspection, pixel: [column, y] };
        let scrolled =
            if column == x { String::new() } else { format!(", drawn at {column},{y} under BG0HOFS {scroll}") };
        format!("{title}{scrolled}\n\n{history}")
    }

    /// The polygons that were drawn, then those that were dropped and why, as text.
    pub fn polygon_list(&self) -> String {
        format!("{}\n{}", self.title(), polygons::List(self))
    }

    /// Fills a folder with a picture of each of the engine's buffers, the decoded textures, and the polygon list. Answers
    /// with a key to the files.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn write_folder(&mut self, folder: impl AsRef<Path>) -> Result<String, Error> {
        let (inspection, scroll) = (self.draw(None), self.replay.gpu().scroll());
        let folder = &Folder { path: folder.as_ref(), dump: &self.dump };
        let mut key = pictures::write_buffers(folder, &inspection, scroll)?;
        key.push(pictures::write_textures(folder, &self.scene, self.drawn.clone())?);
        folder.save("polygons.txt", self.polygon_list().as_bytes())?;
        key.push(("polygons.txt", "every polygon, and why each dropped one was dropped".into()));
        Ok(key.iter().map(|(file, meaning)| format!("{file:20} {meaning}\n")).collect::<Vec<_>>().concat())
    }

    fn draw(&mut self, watched: Option<[usize; 2]>) -> Inspection {
        self.replay.gpu().frame().inspect(self.drawn.clone(), watched)
    }

    fn title(&self) -> String {
        let list = &self.scene.polygons;
        let depth = if list.w_buffering { "W" } else { "Z" };
        let mut parts = vec![format!("frame {}: {} in polygon RAM", self.frame, list.order.len())];
        parts.push(format!("{depth} depth"));
        if self.drawn.len() < list.order.len() {
            parts.push(format!("drawing only {:?}", self.drawn));
        }
        if let Some(swapped) = self.bank.as_ref().map(|bank| bank.swapped_at).filter(|&frame| frame != self.frame) {
            parts.push(format!("kept from frame {swapped}, as there has been no swap since"));
        }
        parts.join(", ")
    }
}

/// Where the files go, and the dump that none of them may replace.
struct Folder<'a> {
    path: &'a Path,
    dump: &'a Path,
}

impl Folder<'_> {
    fn save(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let file = self.path.join(name);
        file.parent().map_or(Ok(()), |parent| fs::create_dir_all(parent).map_err(at(parent)))?;
        ensure_distinct(self.dump, &file)?;
        Output::save(file, contents)
    }
}

/// Which of the engine's columns the display shows at `x`. The picture is the left half of a layer twice as wide.
fn drawn_column(x: usize, scroll: u16) -> Option<usize> {
    Some((x + usize::from(scroll)) % (2 * WIDTH)).filter(|&column| column < WIDTH)
}
