//! Checking and blessing pictures.

use std::fs;

use nitrogx::{Scale, Settings};
use nitrogx_golden::{Check, Failure, Status, Tolerance, assert_goldens};

use crate::{Folder, red_frames};

#[test]
fn each_kind_of_failure_is_told() {
    let two = red_frames(&[1, 2]);
    let names = ["changed.gxt", "damaged.gxt", "deep/fine.gxt", "longer.gxt", "read.gxt", "shorter.gxt"];
    let folder = Folder::with(&names.map(|name| (name, two.as_str())));
    folder.bless();
    folder.write("changed.gxt", red_frames(&[1, 3]));
    folder.write("damaged.gxt", red_frames(&[1]) + "NONSENSE");
    folder.write("longer.gxt", red_frames(&[1, 2, 3, 4]));
    folder.write("new.gxt", red_frames(&[1]));
    folder.write("read.gxt", two + "read32 RAM_COUNT 7");
    folder.write("shorter.gxt", red_frames(&[1]));

    let summary = folder.check();
    assert_eq!(summary.status(), Status::Error);
    insta::assert_snapshot!(folder.relative(&summary));
}

#[test]
fn blessing_touches_only_what_changed() {
    let folder = Folder::with(&[("a.gxt", &red_frames(&[1, 2, 3]))]);
    folder.bless();
    let others = ["a/notes.txt", "a/7.png", "a/00009.png", "a/0002.png.orig", "orphan/0005.png"];
    for name in others {
        folder.write(name, "kept");
    }
    let first = fs::File::options().write(true).open(folder.path("a/0000.png")).unwrap();
    first.set_modified(std::time::UNIX_EPOCH).unwrap();

    folder.write("a.gxt", red_frames(&[1, 9]));
    let outcome = &folder.bless().outcomes[0];
    assert_eq!((outcome.written, outcome.removed), (1, 1));
    assert_eq!(fs::metadata(folder.path("a/0000.png")).unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    assert!(others.iter().all(|name| folder.path(name).exists()) && !folder.path("a/0002.png").exists());
    assert_eq!(folder.check().status(), Status::Passed);
}

#[test]
fn a_damaged_dump_changes_no_golden() {
    let folder = Folder::with(&[("a.gxt", &red_frames(&[1, 2]))]);
    folder.bless();
    folder.write("a.gxt", red_frames(&[5]) + "NONSENSE");
    assert_eq!(folder.bless().status(), Status::Error);
    folder.write("a.gxt", red_frames(&[1, 2]));
    assert_eq!(folder.check().status(), Status::Passed);
}

#[test]
fn a_damaged_golden_is_an_error_until_it_is_blessed() {
    let folder = Folder::with(&[("a.gxt", &red_frames(&[1])), ("a/0000.png", "version https://git-lfs")]);
    assert!(folder.check().outcomes[0].errors[0].contains("0000.png: this is not a sound PNG"));
    folder.bless();
    assert_eq!(folder.check().status(), Status::Passed);
}

#[test]
fn dumps_that_share_goldens_are_not_blessed() {
    let folder = Folder::with(&[("a.gxt", &red_frames(&[1])), ("a.gxd", "")]);
    assert!(folder.bless().outcomes.iter().all(|outcome| outcome.errors[0].contains("the same goldens")));
    assert!(!folder.path("a").exists());
}

#[test]
fn a_tolerance_is_exact_at_its_bounds() {
    let folder = Folder::with(&[("a.gxt", &red_frames(&[1]))]);
    folder.bless();
    folder.write("a.gxt", red_frames(&[2]));
    let status =
        |channel, pixels| folder.run(Check { tolerance: Tolerance { channel, pixels }, ..Check::default() }).status();
    assert_eq!([status(1, 0), status(2, 0)], [Status::Failed, Status::Passed]);
    assert_eq!([status(0, 256 * 192 - 1), status(0, 256 * 192)], [Status::Failed, Status::Passed]);
}

#[test]
fn goldens_of_another_scale_fail_by_their_size() {
    for hashes in [false, true] {
        let folder = Folder::with(&[("a.gxt", &red_frames(&[1]))]);
        let settings = Settings { scale: Scale::new(2).unwrap(), ..Settings::default() };
        folder.run(Check { settings, hashes, bless: true, ..Check::default() });
        assert_eq!(folder.run(Check { settings, ..Check::default() }).status(), Status::Passed);
        assert!(folder.check().to_string().contains("the golden is 512x384, and the frame is 256x192"));
    }
}

#[test]
fn shards_take_each_dump_once() {
    let folder = Folder::with(&["a.gxt", "b/c.gxt", "b/d.gxt", "e.gxt", "f.gxt"].map(|name| (name, "vblank")));
    let dumps = |shard: &str| {
        let outcomes = folder.run(Check { shard: shard.parse().unwrap(), ..Check::default() }).outcomes;
        outcomes.into_iter().map(|outcome| outcome.dump).collect::<Vec<_>>()
    };
    let mut all = ["1/3", "2/3", "3/3"].map(dumps).concat();
    all.sort();
    assert_eq!((all.len(), all), (5, dumps("1/1")));
    assert!(["0/3", "4/3", "1/0", "1"].iter().all(|text| text.parse::<nitrogx_golden::Shard>().is_err()));
}

#[test]
fn endless_failures_are_counted_and_not_kept() {
    let folder = Folder::with(&[("a.gxt", &"read32 RAM_COUNT 7\n".repeat(250))]);
    let outcome = &folder.check().outcomes[0];
    assert_eq!((outcome.failures.len(), outcome.unlisted), (100, 150));
    assert!(matches!(outcome.failures[99], Failure::Read { line: Some(100), expected: 7, actual: 0, .. }));
}

#[test]
#[should_panic = "there are no dumps here"]
fn a_folder_with_no_dumps_fails() {
    assert_goldens(Folder::with(&[("notes.txt", "")]).path(""));
}

#[test]
#[should_panic = "frame 0: no golden"]
fn a_missing_golden_fails_a_test() {
    assert_goldens(Folder::with(&[("a.gxt", "vblank")]).path(""));
}
