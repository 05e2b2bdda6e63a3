//! Save states, recordings and frame calls, at any moment of a random stream.

use nitrogx::gxd::Record;
use nitrogx::{Gpu, Scale, Settings, StateError, TextureMemory, VectorLevel};
use nitrogx_scene::random;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::support::host::{records, timed, words};
use crate::support::{Frame, Host, play};

fn stream(seed: u64, is_timed: bool) -> (Vec<u32>, Settings) {
    if is_timed {
        (words(&random::timed_stream(seed)), timed())
    } else {
        (words(&random::stream(seed)), Settings::default())
    }
}

fn host_after(records: &[Record<'_>], settings: Settings) -> Host {
    let mut host = Host::new(settings);
    host.run(records);
    host
}

fn count_reads(dump: &[u8]) -> usize {
    records(&words(dump)).iter().filter(|record| matches!(record, Record::Read { .. })).count()
}

/// The records, cut at these places.
fn pieces<'a>(records: &'a [Record<'a>], cuts: &[Index]) -> Vec<&'a [Record<'a>]> {
    let mut ends: Vec<usize> = cuts.iter().map(|cut| cut.index(records.len())).chain([0, records.len()]).collect();
    ends.sort_unstable();
    ends.windows(2).map(|ends| &records[ends[0]..ends[1]]).collect()
}

/// One of the calls that a host makes in each frame.
fn frame_call(host: &mut Host, call: u8) {
    let gpu = &mut host.gpu;
    match call {
        0 => _ = gpu.vblank(),
        1 => gpu.start_frame(&host.memory.as_texture_memory()),
        2 => gpu.start_frame(&TextureMemory::default()),
        3 => assert_eq!(gpu.row(191).len(), gpu.settings().scale.width()),
        4 => gpu.set_scale(Scale::new(gpu.settings().scale.factor() % 2 + 1).unwrap()),
        5 => gpu.detach_frame().picture().pixels().iter().for_each(|pixel| assert!(pixel.alpha < 32)),
        6 => assert!(gpu.next_event().is_none_or(|time| time > gpu.now())),
        _ => {
            let state = gpu.save_state();
            gpu.load_state(&state).unwrap();
        }
    }
}

/// A few fixed cases, unless `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
fn config() -> ProptestConfig {
    let few = ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 64, ..Default::default() };
    ProptestConfig { failure_persistence: None, ..few }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_fresh_gpu_carries_on_from_a_state_saved_at_any_write(seed: u64, is_timed: bool, cuts: [Index; 24]) {
        let (words, settings) = stream(seed, is_timed);
        let records = records(&words);
        let (expected, mut host) = (host_after(&records, settings), Host::new(settings));
        let levels: Vec<_> = VectorLevel::available().collect();
        for (piece, &vector_level) in pieces(&records, &cuts).into_iter().zip(levels.iter().cycle()) {
            host.run(piece);
            let mut fresh = Gpu::new(Settings { vector_level, ..settings });
            fresh.load_state(&host.gpu.save_state()).unwrap();
            prop_assert_eq!(Frame::of(&mut fresh), Frame::of(&mut host.gpu));
            host.gpu = fresh;
        }
        prop_assert_eq!(host.frames, expected.frames);
        prop_assert!(host.reads == expected.reads);
    }

    #[test]
    fn frame_calls_in_any_order_leave_a_state_that_loads(
        seed: u64,
        is_timed: bool,
        cuts: [Index; 16],
        calls in prop::collection::vec(0..8u8, 64),
    ) {
        let (words, settings) = stream(seed, is_timed);
        let mut records = records(&words);
        records.retain(|record| *record != Record::Vblank);
        let mut host = Host::new(settings);
        for (piece, calls) in pieces(&records, &cuts).into_iter().zip(calls.chunks(4)) {
            host.run(piece);
            for &call in calls {
                frame_call(&mut host, call);
            }
        }
        let mut fresh = Gpu::new(*host.gpu.settings());
        fresh.load_state(&host.gpu.save_state()).unwrap();
        prop_assert_eq!(Frame::of(&mut fresh), Frame::of(&mut host.gpu));
    }

    #[test]
    fn a_recording_from_the_middle_replays_the_same_frames_and_reads(seed: u64, is_timed: bool, start: Index) {
        let (words, settings) = stream(seed, is_timed);
        let records = records(&words);
        let (before, after) = records.split_at(start.index(records.len()));
        let mut host = host_after(before, settings);
        host.frames.clear();
        host.reads.clear();
        host.gpu.start_recording(true);
        let mut dump = Vec::new();
        for piece in after.chunks(500) {
            host.run(piece);
            dump.extend(host.gpu.take_recording());
        }
        dump.extend(host.gpu.stop_recording());

        let replayed = play(&dump, Settings::default());
        prop_assert_eq!(replayed.frames, host.frames);
        prop_assert_eq!(replayed.mismatches, []);
        prop_assert_eq!(count_reads(&dump), host.reads.len());
    }

    #[test]
    fn a_damaged_state_is_refused_and_changes_nothing(seed: u64, is_timed: bool, places: [Index; 8], bit in 0..8u8) {
        let (words, settings) = stream(seed, is_timed);
        let records = records(&words);
        let saved = host_after(&records[..records.len() / 2], settings).gpu.save_state();
        let mut gpu = host_after(&records, settings).gpu;
        let (state, frame) = (gpu.save_state(), Frame::of(&mut gpu));
        for place in places.map(|place| place.index(saved.len())) {
            let mut flipped = saved.clone();
            flipped[place] ^= 1u8 << bit;
            prop_assert!(gpu.load_state(&flipped).is_err());
            prop_assert!(gpu.load_state(&saved[..place]).is_err());
        }
        prop_assert!(gpu.save_state() == state);
        prop_assert_eq!(Frame::of(&mut gpu), frame);
    }

    #[test]
    fn a_wrong_state_with_a_right_checksum_is_refused_or_runs(seed: u64, is_timed: bool, edits: [(Index, u8); 24]) {
        let (words, settings) = stream(seed, is_timed);
        let records = records(&words);
        let (before, after) = records.split_at(records.len() / 2);
        let mut host = host_after(before, settings);
        let saved = host.gpu.save_state();
        for (place, byte) in edits {
            // The registers and counters are near the start, after the magic number and the version.
            let mut edited = saved[..saved.len() - 4].to_vec();
            let place = 10 + place.index((edited.len() - 10).min(6000));
            edited[place] = byte;
            edited.extend(crc32fast::hash(&edited).to_le_bytes());
            prop_assert!(matches!(host.gpu.load_state(&edited), Ok(()) | Err(StateError::Invalid)));
            host.run(&after[..after.len().min(300)]);
            host.blank();
        }
    }
}
