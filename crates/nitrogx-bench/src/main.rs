//! Times nitrogx on whole frames, beside a rival if one is given, and prints Markdown tables.

mod chart;

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use nitrogx::{Scale, Settings, VectorLevel};
use nitrogx_bench::{Host, Workload, extremes};

/// Times whole frames. With a rival, prints how many times faster than it each configuration is.
#[derive(Parser)]
struct Arguments {
    /// A rival's replayer. It is run as `RIVAL DUMP.gxd --bench SECONDS`, and prints microseconds per frame last
    rival: Option<PathBuf>,
    /// Another folder of untimed dumps to time
    #[arg(long, value_name = "DIR")]
    scenes: Vec<PathBuf>,
    /// Another replayer to time, as NAME=COMMAND; it is run as the rival is
    #[arg(long, value_name = "NAME=COMMAND")]
    also: Vec<String>,
    /// Only the suites and configurations whose names contain one of these
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Seconds for each measurement
    #[arg(long, default_value_t = 0.3)]
    seconds: f64,
    /// Draw the first suite's ratios as an SVG chart
    #[arg(long, value_name = "FILE", requires = "rival")]
    chart: Option<PathBuf>,
}

/// One column of a table.
enum Configuration {
    Library(Host, Settings),
    Program(Vec<String>),
}

/// A suite's results: for each configuration, its name and its figure on each workload.
struct Table {
    rows: Vec<String>,
    columns: Vec<(String, Vec<f64>)>,
}

impl Configuration {
    fn time(&self, workload: &Workload, seconds: f64) -> Result<f64> {
        let command = match self {
            Self::Library(host, settings) => {
                return Ok(host.time(workload, *settings, Duration::try_from_secs_f64(seconds)?)?.total);
            }
            Self::Program(command) => command,
        };
        let mut file = tempfile::Builder::new().suffix(".gxd").tempfile()?;
        file.write_all(bytemuck::cast_slice(&workload.words))?;
        let (program, arguments) = command.split_first().context("a command is empty")?;
        let output = Command::new(program)
            .args(arguments)
            .arg(file.path())
            .args(["--bench", &seconds.to_string()])
            .output()
            .with_context(|| program.clone())?;
        ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8_lossy(&output.stdout);
        text.split_whitespace()
            .last()
            .and_then(|figure| figure.parse().ok())
            .with_context(|| format!("{program} printed no time"))
    }
}

fn configurations(arguments: &Arguments, with_upscaling: bool) -> Result<Vec<(String, Configuration)>> {
    let best = Settings::default();
    let at_level = |vector_level: VectorLevel| {
        (vector_level.to_string(), Configuration::Library(Host::Player, Settings { vector_level, ..best }))
    };
    let mut all: Vec<_> = VectorLevel::available().map(at_level).collect();
    // DMA outruns the engine and is stalled all the time; a CPU seldom is.
    all.push(("timed DMA".into(), Configuration::Library(Host::Timed(2), best)));
    all.push(("timed CPU".into(), Configuration::Library(Host::Timed(12), best)));
    all.push(("2 threads".into(), Configuration::Library(Host::Player, Settings { threads: 2, ..best })));
    for (name, factor, threads) in [("4x", 4, 1), ("8x, 2 threads", 8, 2)].into_iter().filter(|_| with_upscaling) {
        let scale = Scale::new(factor).context("no such scale")?;
        all.push((name.into(), Configuration::Library(Host::Player, Settings { scale, threads, ..best })));
    }
    for also in &arguments.also {
        let (name, command) = also.split_once('=').context("--also takes NAME=COMMAND")?;
        all.push((name.into(), Configuration::Program(command.split_whitespace().map(Into::into).collect())));
    }
    Ok(all)
}

/// The items that `--only` names, or all of them if it names none.
fn chosen<T>(mut items: Vec<(String, T)>, only: &[String]) -> Vec<(String, T)> {
    let is_named = |(name, _): &(String, T)| only.iter().any(|text| name.contains(text));
    if items.iter().any(is_named) {
        items.retain(is_named);
    }
    items
}

fn geometric_mean(figures: &[f64]) -> f64 {
    (figures.iter().map(|figure| figure.ln()).sum::<f64>() / figures.len() as f64).exp()
}

fn print_row(name: &str, cells: impl Iterator<Item = String>) {
    println!("| {name:28} |{}", cells.map(|cell| format!(" {cell:>9} |")).collect::<Vec<_>>().concat());
}

/// Times each workload under the rival and then under each configuration, so that they share the machine's mood.
fn run_suite(name: &str, workloads: &[Workload], arguments: &Arguments) -> Result<Table> {
    let configurations = chosen(configurations(arguments, name != "extremes")?, &arguments.only);
    let rival = arguments.rival.as_ref().map(|path| Configuration::Program(vec![path.to_string_lossy().into()]));
    let unit = if rival.is_some() { "times the rival's speed" } else { "microseconds per frame" };
    println!("\n### {name}: {unit}\n");
    print_row("", rival.iter().map(|_| "rival, us".into()).chain(configurations.iter().map(|(name, _)| name.clone())));
    print_row("---", (0..configurations.len() + rival.iter().len()).map(|_| "---:".into()));

    let mut table = Table {
        rows: Vec::new(),
        columns: configurations.iter().map(|(name, _)| (name.clone(), Vec::new())).collect(),
    };
    for workload in workloads {
        let rival_time = rival.as_ref().map(|rival| rival.time(workload, arguments.seconds)).transpose()?;
        for ((_, configuration), (_, figures)) in configurations.iter().zip(&mut table.columns) {
            let time = configuration.time(workload, arguments.seconds)?;
            figures.push(rival_time.map_or(time, |rival_time| rival_time / time));
        }
        let figures = table.columns.iter().map(|(_, figures)| format!("{:.2}", figures[table.rows.len()]));
        print_row(&workload.name, rival_time.map(|time| format!("{time:.0}")).into_iter().chain(figures));
        table.rows.push(workload.name.clone());
    }
    let means = table.columns.iter().map(|(_, figures)| format!("{:.2}", geometric_mean(figures)));
    print_row("**geometric mean**", rival.iter().map(|_| String::new()).chain(means));
    Ok(table)
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut suites = vec![("scenes".into(), Workload::scenes()?), ("extremes".into(), extremes())];
    for folder in &arguments.scenes {
        suites.push((folder.file_name().unwrap_or_default().to_string_lossy().into(), Workload::in_folder(folder)?));
    }
    let mut chart = arguments.chart.as_ref();
    for (name, workloads) in chosen(suites, &arguments.only) {
        let table = run_suite(&name, &workloads, &arguments)?;
        if let Some(path) = chart.take() {
            std::fs::write(path, chart::draw(&table)?).with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}
