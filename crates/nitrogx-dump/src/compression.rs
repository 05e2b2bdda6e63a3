//! zstd streams.

use std::io::{self, BufRead, Read, Write};

use zstd::stream::raw::{DParameter, Decoder, Operation};

use crate::Fault;

/// The largest window that a compressed dump may need, in bytes: that of `zstd --ultra -22` and of `zstd --long`.
const MAX_ZSTD_WINDOW: u32 = 128 << 20;

/// The first bytes of a zstd stream.
pub(crate) const MAGIC: [u8; 4] = zstd::zstd_safe::MAGICNUMBER.to_le_bytes();

/// Dumps repeat themselves from frame to frame, so the window must span a few frames.
const WRITTEN_WINDOW: u32 = 8 << 20;

/// Starts a compressed stream, with a checksum.
pub(crate) fn compress<W: Write>(sink: W) -> io::Result<zstd::Encoder<'static, W>> {
    let mut encoder = zstd::Encoder::new(sink, zstd::DEFAULT_COMPRESSION_LEVEL)?;
    encoder.include_checksum(true)?;
    encoder.window_log(WRITTEN_WINDOW.ilog2())?;
    Ok(encoder)
}

/// Gives every good block of a stream before it reports a bad one.
///
/// `zstd::Decoder` does not: a call that meets a bad block also loses the blocks that it has just decoded. So no call
/// here both takes input and gives output.
pub(crate) struct Decompressor<R> {
    source: R,
    decoder: Decoder<'static>,
    inside_frame: bool,
    offset: u64,
}

impl<R: BufRead> Decompressor<R> {
    pub(crate) fn new(source: R) -> io::Result<Self> {
        let mut decoder = Decoder::new()?;
        decoder.set_parameter(DParameter::WindowLogMax(MAX_ZSTD_WINDOW.ilog2()))?;
        Ok(Self { source, decoder, inside_frame: false, offset: 0 })
    }

    fn fault(&self, cause: String) -> io::Error {
        Fault::Compression { offset: self.offset, cause }.into()
    }

    fn damaged(&self, error: &io::Error) -> io::Error {
        self.fault(match error.to_string() {
            cause if cause.contains("too much memory") => {
                format!("the zstd window is over the limit of {} MiB", MAX_ZSTD_WINDOW >> 20)
            }
            cause => format!("the zstd stream is damaged: {cause}"),
        })
    }
}

impl<R: BufRead> Read for Decompressor<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            if self.inside_frame {
                let status = self.decoder.run_on_buffers(&[], buffer).map_err(|error| self.damaged(&error))?;
                self.inside_frame = status.remaining != 0;
                if status.bytes_written != 0 {
                    self.offset += status.bytes_written as u64;
                    return Ok(status.bytes_written);
                }
            }
            let status = match self.source.fill_buf()? {
                [] if self.inside_frame => return Err(self.fault("the zstd stream is cut short".into())),
                [] => break,
                input => self.decoder.run_on_buffers(input, &mut []).map_err(|error| self.damaged(&error))?,
            };
            self.inside_frame = status.remaining != 0;
            self.source.consume(status.bytes_read);
        }
        Ok(0)
    }
}
