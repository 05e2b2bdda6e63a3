//! Null pointers, values out of range, and damaged input.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Mutex;

use nitrogx::gxd::{Header, Record, Width, Writer};
use nitrogx::register::{CLIPMTX_RESULT, GXSTAT};

use super::*;

#[test]
fn a_panic_stops_at_the_boundary() {
    assert_eq!(boundary::guard::<u32>(|| panic!("on purpose")), 0);
}

#[test]
fn null_is_accepted() {
    nitrogx_free(None);
    nitrogx_write32(None, GXSTAT, 0);
    nitrogx_attach_frame(None, nitrogx_detach_frame(None));
    assert_eq!(nitrogx_read32(None, GXSTAT), 0);
    assert_eq!(nitrogx_next_event(None), NITROGX_NEVER);
    assert!(nitrogx_row(None, 0).is_null() && nitrogx_frame_picture(None).is_null());
    assert_eq!((nitrogx_polygons(None).count, nitrogx_save_state(None).size), (0, 0));
    assert_eq!(nitrogx_player_next(None), NitrogxEvent::Error);
    unsafe {
        let mut gpu = nitrogx_new(None);
        assert_eq!(nitrogx_write_fifo(gpu.as_deref_mut(), null(), 9), 0);
        assert!(!nitrogx_load_state(gpu.as_deref_mut(), null(), 9));
        nitrogx_start_frame_from_slots(gpu.as_deref_mut(), None);
        nitrogx_to_rgba8(nitrogx_row(gpu.as_deref_mut(), 0), 9, null_mut());
        nitrogx_dealloc(null_mut(), 9);
        nitrogx_free(gpu);
    }
}

#[test]
fn values_out_of_range_are_refused() {
    let mut gpu = new(NitrogxSettings { scale: 2, vector_level: c"Scalar".as_ptr(), ..Default::default() });
    assert_eq!(text(nitrogx_vector_level(Some(&gpu))), "scalar");
    assert!(!nitrogx_set_scale(Some(&mut gpu), 0) && !nitrogx_set_scale(Some(&mut gpu), 9));
    assert!(!nitrogx_row(Some(&mut gpu), 383).is_null() && nitrogx_row(Some(&mut gpu), 384).is_null());
    assert!(nitrogx_native_row(Some(&mut gpu), 192).is_null());
    assert!(nitrogx_alloc(usize::MAX).is_null());
}

#[test]
fn the_log_says_why_settings_are_refused() {
    static LINES: Mutex<Vec<(NitrogxLogLevel, String)>> = Mutex::new(Vec::new());
    unsafe extern "C" fn keep(lines: *mut c_void, level: NitrogxLogLevel, message: *const c_char) {
        unsafe { &*lines.cast::<Mutex<Vec<_>>>() }.lock().unwrap().push((level, text(message)));
    }
    unsafe {
        nitrogx_set_log(Some(keep), (&raw const LINES).cast_mut().cast());
        assert!(nitrogx_new(Some(&NitrogxSettings { vector_level: c"mmx".as_ptr(), ..Default::default() })).is_none());
        nitrogx_set_log(None, null_mut());
    }
    let is_reason = |(level, line): &(_, String)| *level == NitrogxLogLevel::Error && line.contains("\"mmx\"");
    assert!(LINES.lock().unwrap().iter().any(is_reason));
}

#[test]
fn the_player_reports_a_mismatch_then_goes_on_to_the_damage() {
    let mut dump = Writer::new(Header::default());
    dump.record(&Record::Read { width: Width::Word, offset: CLIPMTX_RESULT, expected: 7, mask: !0 });
    dump.record(&Record::Vblank);
    let dump = dump.finish();
    let mut player = player(&dump[..dump.len() - 1]);
    let mut next = || (nitrogx_player_next(Some(&mut player)), text(nitrogx_player_message(Some(&player))));
    assert!(matches!(next(), (NitrogxEvent::Mismatch, message) if message.contains("reads 0x1000")));
    assert_eq!(next().0, NitrogxEvent::Frame);
    assert!(matches!(next(), (NitrogxEvent::Error, message) if message.contains("cut short")));
}
