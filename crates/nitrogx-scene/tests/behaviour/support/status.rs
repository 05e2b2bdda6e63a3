//! The flags of `GXSTAT`.

use nitrogx::gxd::{Record, Width};
use nitrogx::register;
use nitrogx_scene::Scene;

pub(crate) const TEST_BUSY: u32 = 1 << 0;
pub(crate) const BOX_INSIDE: u32 = 1 << 1;
pub(crate) const STACK_BUSY: u32 = 1 << 14;
pub(crate) const STACK_ERROR: u32 = 1 << 15;
pub(crate) const BUSY: u32 = 1 << 27;
pub(crate) const INTERRUPT_UNDER_HALF: u32 = 1 << 30;

pub(crate) fn expect_flag(scene: &mut Scene, flag: u32, set: bool) {
    let expected = if set { flag } else { 0 };
    scene.record(&Record::Read { width: Width::Word, offset: register::GXSTAT, expected, mask: flag });
}
