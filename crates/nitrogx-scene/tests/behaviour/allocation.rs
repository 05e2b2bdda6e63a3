//! A steady frame allocates nothing.

use nitrogx::gxd::{Event, Memory, Player, Record};
use nitrogx::{Gpu, Settings};
use nitrogx_scene::SHOWCASE_FRAMES;

use crate::support::host::{at_scale, records, timed, words};
use crate::support::{Host, SHOWCASE};

/// Frames in which buffers may still grow.
const WARM_UP: usize = 4;

#[test]
fn the_counter_sees_an_allocation() {
    assert!(allocation_counter::measure(|| drop(Gpu::default())).count_total > 0);
}

#[test]
fn replay_allocates_nothing_the_second_time_round() {
    let words = words(&SHOWCASE);
    for settings in [Settings::default(), at_scale(2)] {
        let mut player = Player::new(settings);
        let play = |player: &mut Player, rest: &mut &[u32], frames| {
            for _ in 0..frames {
                assert_eq!(player.play(rest), Ok(Event::Frame));
                player.gpu().picture();
            }
        };
        play(&mut player, &mut &words[..], SHOWCASE_FRAMES / 4);
        player.rewind();
        let mut rest = &words[..];
        play(&mut player, &mut rest, WARM_UP);
        let counted = allocation_counter::measure(|| play(&mut player, &mut rest, SHOWCASE_FRAMES / 4 - WARM_UP));
        assert_eq!(counted.count_total, 0, "at scale {}", settings.scale);
    }
}

#[test]
fn a_timed_host_that_writes_single_words_allocates_nothing() {
    let words = words(&SHOWCASE);
    let records = records(&words);
    let frames: Vec<_> = records.split(|record| *record == Record::Vblank).take(2).collect();
    let mut host = Host::new(Settings::default());
    host.run(frames[0]);
    host.blank();
    let (mut gpu, memory) = (Gpu::new(timed()), host.memory);
    gpu.load_state(&host.gpu.save_state()).unwrap();
    (0..WARM_UP).for_each(|_| run_timed_frame(&mut gpu, frames[1], &memory));
    assert_eq!(allocation_counter::measure(|| run_timed_frame(&mut gpu, frames[1], &memory)).count_total, 0);
    assert!(gpu.polygons().polygons.len() > 500);
}

fn run_timed_frame(gpu: &mut Gpu, records: &[Record<'_>], memory: &Memory) {
    for record in records {
        let Record::Write { offset, value, .. } = *record else { panic!("a later frame has {record:?}") };
        gpu.write32(offset, value);
        while gpu.stall().is_some() {
            let time = gpu.next_event().unwrap();
            gpu.run_until(time);
        }
    }
    gpu.run_until(gpu.now() + 100_000);
    gpu.vblank();
    gpu.start_frame(&memory.as_texture_memory());
    gpu.line_budget();
    gpu.row(0);
}
