//! The files that a run writes. The recording and the raw frames replace an old file only once they are whole.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use nitrogx::Gpu;
use nitrogx_dump::{DumpOutput, Output, ensure_distinct, outputs_collide};
use nitrogx_golden::{Bitmap, frame_file_name};

use crate::Options;

pub(crate) struct Outputs {
    input: PathBuf,
    recording: Option<DumpOutput>,
    raw: Option<Output>,
    folder: Option<PathBuf>,
    frames: u64,
}

impl Outputs {
    pub(crate) fn create(options: &Options, gpu: &mut Gpu) -> Result<Self> {
        for output in [&options.record, &options.raw].into_iter().flatten() {
            ensure_distinct(&options.file, output)?;
        }
        ensure!(
            !outputs_collide(options.raw.as_deref(), options.record.as_deref()),
            "--raw and --record need a file each"
        );
        if let Some(folder) = &options.out {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        if options.record.is_some() {
            gpu.start_recording(true);
        }
        Ok(Self {
            input: options.file.clone(),
            recording: options.record.as_ref().map(DumpOutput::create).transpose()?,
            raw: options.raw.as_ref().map(Output::create).transpose()?,
            folder: options.out.clone(),
            frames: 0,
        })
    }

    pub(crate) fn add_frame(&mut self, gpu: &mut Gpu) -> Result<()> {
        if let Some(recording) = &mut self.recording {
            recording.write_all(&gpu.take_recording())?;
        }
        if let Some(raw) = &mut self.raw {
            raw.write_all(gpu.picture().as_bytes())?;
        }
        if let Some(folder) = &self.folder {
            let path = folder.join(frame_file_name(self.frames));
            ensure_distinct(&self.input, &path)?;
            Bitmap::from(gpu.picture()).to_png().save(path)?;
        }
        self.frames += 1;
        Ok(())
    }

    pub(crate) fn finish(self, gpu: &mut Gpu) -> Result<()> {
        if let Some(mut recording) = self.recording {
            recording.write_all(&gpu.stop_recording())?;
            recording.finish()?;
        }
        Ok(self.raw.map_or(Ok(()), Output::finish)?)
    }
}
