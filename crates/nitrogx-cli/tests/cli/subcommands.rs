//! `check`, `inspect`, `bench`, `demo` and `completions`.

use serde_json::Value;

use crate::{FRAME_SIZE, Workspace, counting_frames, run};

#[test]
fn a_failure_leads_to_the_guilty_command() {
    let (workspace, triangle) = (Workspace::new(), |color| {
        format!(
            "VIEWPORT x2=255 y2=191\nPOLYGON_ATTR front alpha=31\nBEGIN_VTXS triangles\nCOLOR {color}\n\
             VTX_XY x=-0.5 y=-0.5\nVTX_XY x=0.5 y=-0.5\nVTX_XY x=0.0 y=0.5\nSWAP_BUFFERS\nvblank"
        )
    });
    workspace.write("triangle.gxt", triangle("r=31"));
    assert_eq!(["check .", "check . --bless", "check ."].map(|arguments| workspace.run(arguments).status), [1, 0, 0]);

    workspace.write("triangle.gxt", triangle("r=30"));
    let failed = workspace.run("check . --report report.html --junit junit.xml");
    let next = failed.text().lines().find_map(|line| line.trim().strip_prefix("nitrogx ")).unwrap();
    assert!(failed.status == 1 && workspace.run(next).text().contains("line 4: COLOR r=30"));
    for report in ["report.html", "junit.xml"] {
        assert!(String::from_utf8(workspace.read(report)).unwrap().contains(next));
    }
    assert_eq!(workspace.run("check . --tolerance 2").status, 0);
}

#[test]
fn an_unreadable_dump_gives_status_2_and_stops_no_other() {
    let workspace = Workspace::new();
    workspace.write("bad.gxd", "");
    let run = workspace.run("check . --bless --hashes --json");
    let results: Value = serde_json::from_str(run.text()).unwrap();
    assert_eq!((run.status, &results["errors"], &results["dumps"][1]["written"]), (2, &1.into(), &20.into()));
}

#[test]
fn a_report_never_replaces_a_dump() {
    let workspace = Workspace::new();
    assert_eq!(workspace.run("check . --report count.gxt").status, 2);
    assert_eq!(workspace.read("count.gxt"), counting_frames(20).as_bytes());
}

#[test]
fn bench_gives_its_figures_at_the_capped_level() {
    let workspace = Workspace::new();
    let run = run(workspace.command("bench count.gxt --seconds 0 --json").env("NITROGX_SIMD", "scalar"));
    let figures: Value = serde_json::from_str(run.text()).unwrap();
    let [geometry, render, total] = ["geometry_us", "render_us", "total_us"].map(|key| figures[key].as_f64().unwrap());
    assert!(render > 0.0 && (geometry + render - total).abs() < 0.01);
    assert_eq!((&figures["frames"], &figures["simd"]), (&20.into(), &"scalar".into()));
}

#[test]
fn a_wrong_value_gives_status_2_and_its_name() {
    let workspace = Workspace::new();
    let unknown_level = run(workspace.command("replay count.gxt").env("NITROGX_SIMD", "mmx"));
    assert!(unknown_level.status == 2 && unknown_level.stderr.contains("NITROGX_SIMD"));
    for (arguments, name) in [
        ("replay count.gxt --scale 9", "--scale"),
        ("replay count.gxt --frames 3..3", "--frames"),
        ("replay count.gxt --threads 0", "--threads"),
        ("replay absent.gxd", "absent.gxd"),
        ("bench count.gxt --seconds nan", "--seconds"),
        ("check absent", "absent"),
        ("inspect count.gxt --pixel 256,0", "--pixel"),
        ("inspect count.gxt --frame 20", "frame 20"),
        ("demo", "--out"),
    ] {
        let run = workspace.run(arguments);
        assert!(run.status == 2 && run.stderr.contains(name), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn the_demo_needs_no_file() {
    let run = Workspace::new().run("demo --raw - --frames 0 --scale 2");
    assert_eq!((run.status, run.stdout.len()), (0, 4 * FRAME_SIZE));
    assert!(run.stdout.chunks(4).collect::<std::collections::HashSet<_>>().len() > 500, "it has many colours");
}

#[test]
fn completions_know_the_options() {
    assert!(Workspace::new().run("completions bash").text().contains("--bless"));
}
