//! Warnings about what would hang or break a console.

use nitrogx_geometry::Hazards;

const MESSAGES: [(Hazards, &str); 3] = [
    (Hazards::SWAP_MID_POLYGON, "SWAP_BUFFERS came in mid-polygon, which would lock up a console's geometry engine"),
    (Hazards::STACK_ERROR, "a matrix stack overflowed or underflowed"),
    (Hazards::RAM_OVERFLOW, "polygon or vertex RAM overflowed, and polygons were dropped"),
];

/// How many frames have had each hazard.
#[derive(Debug, Default)]
pub(crate) struct Warnings([u64; MESSAGES.len()]);

impl Warnings {
    /// Logs a frame's hazards, but each only in the 1st, 10th, 100th... frame that has it.
    pub(crate) fn report(&mut self, hazards: Hazards) {
        for (count, (_, message)) in
            self.0.iter_mut().zip(MESSAGES).filter(|(_, (hazard, _))| hazards.contains(*hazard))
        {
            *count += 1;
            match *count {
                1 => log::warn!("{message}"),
                count if count == 10_u64.pow(count.ilog10()) => log::warn!("{message} (in {count} frames so far)"),
                _ => {}
            }
        }
    }
}
