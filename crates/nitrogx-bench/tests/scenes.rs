//! What must hold on the game-like scenes.

use anyhow::Result;
use nitrogx::debug::Trace;
use nitrogx::{Picture, Scale, Settings};
use nitrogx_bench::{Host, Workload};

/// The expected counts come from an independent model of the timing rules.
#[test]
fn geometry_cycles_equal_the_models() -> Result<()> {
    let scenes = Workload::scenes()?;
    let lines: Vec<_> = include_str!("../scenes/cycles.tsv").lines().collect();
    assert_eq!(scenes.len(), lines.len());
    for (scene, line) in scenes.iter().zip(lines) {
        let mut cycles = Vec::new();
        let settings = Settings { trace: Trace::Totals, ..Settings::default() };
        scene.for_each_frame(settings, |gpu| cycles.push(gpu.frame_report().geometry_cycles.to_string()))?;
        assert_eq!(format!("{}\t{}", scene.name, cycles.join(" ")), line);
    }
    Ok(())
}

#[test]
fn a_timed_host_draws_the_same_frames() -> Result<()> {
    for scene in Workload::scenes()? {
        let mut frames = [Vec::new(), Vec::new()];
        for (host, frames) in [Host::Player, Host::Timed(2)].into_iter().zip(&mut frames) {
            host.for_each_frame(&scene, Settings::default(), |gpu| frames.push(gpu.picture().clone()))?;
        }
        assert!(frames[0].len() >= 30 && frames[0] == frames[1], "{}", scene.name);
    }
    Ok(())
}

/// The mean colour of each block of 8 x 8 native pixels.
fn block_means(picture: &Picture) -> Vec<f64> {
    let (side, mut sums) = (8 * picture.scale().factor(), vec![0_u32; 32 * 24 * 3]);
    for y in 0..picture.height() {
        for (block, pixels) in picture.row(y).chunks(side).enumerate() {
            let sums = &mut sums[(y / side * 32 + block) * 3..];
            for pixel in pixels {
                sums[0] += u32::from(pixel.red);
                sums[1] += u32::from(pixel.green);
                sums[2] += u32::from(pixel.blue);
            }
        }
    }
    sums.into_iter().map(|sum| f64::from(sum) / (side * side) as f64).collect()
}

/// Each frame takes its turn of the scales from 2 to 8.
#[test]
fn upscaled_frames_are_close_to_the_native_ones() -> Result<()> {
    for scene in Workload::scenes()? {
        let (mut scales, mut worst) = ((2..=8).cycle().filter_map(Scale::new), 0.0_f64);
        scene.for_each_frame(Settings::default(), |gpu| {
            gpu.set_scale(scales.next().unwrap_or_default());
            let (native, upscaled) = (block_means(gpu.frame().native_picture()), block_means(gpu.frame().picture()));
            let error: f64 = native.iter().zip(&upscaled).map(|(a, b)| (a - b).abs()).sum();
            worst = worst.max(error / native.len() as f64);
        })?;
        println!("{}: {worst:.2}", scene.name);
        assert!(worst < 1.5, "{}: a mean error of {worst:.2} of 63", scene.name);
    }
    Ok(())
}
