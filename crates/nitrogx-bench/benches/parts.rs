//! Times each part of the core on its own.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use criterion::Criterion;
use nitrogx::gxd::{Event, Player};
use nitrogx::{Gpu, Settings};
use nitrogx_bench::Workload;

fn main() -> Result<()> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .configure_from_args();
    let settings = Settings { reuse_frames: false, ..Settings::default() };
    for workload in Workload::scenes()? {
        let mut group = criterion.benchmark_group(&workload.name);
        let mut player = Player::new(settings);
        group.bench_function("geometry of all frames", |bencher| {
            bencher.iter(|| {
                player.rewind();
                let mut words = &workload.words[..];
                // Frames with shadows are drawn all the same, for their stencil.
                while let Ok(Event::Frame | Event::Mismatch(_)) = player.play(&mut words) {}
            });
        });

        let mut state = Vec::new();
        workload.for_each_frame(settings, |gpu| state = gpu.save_state())?;
        let (mut gpu, memory) = (Gpu::new(settings), player.memory().clone());
        gpu.load_state(&state)?;
        group.bench_function("last frame", |bencher| {
            bencher.iter(|| {
                gpu.start_frame(&memory.as_texture_memory());
                black_box(gpu.picture());
            });
        });
        group.bench_function("save", |bencher| bencher.iter(|| gpu.save_state()));
        group.bench_function("load", |bencher| bencher.iter(|| gpu.load_state(&state)));
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
