//! Goldens as hashes.

use std::fs;

use nitrogx_golden::{Check, Failure, Status};

use crate::{Folder, red_frames};

/// A folder with two blessed frames, and the text of their hashes.
fn blessed() -> (Folder, String) {
    let folder = Folder::with(&[("v1.2.gxt", &red_frames(&[1, 2]))]);
    folder.run(Check { bless: true, hashes: true, ..Check::default() });
    let text = fs::read_to_string(folder.path("v1.2.hashes")).unwrap();
    (folder, text)
}

#[test]
fn one_file_takes_the_place_of_the_pictures() {
    let (folder, text) = blessed();
    insta::assert_snapshot!(text);
    folder.write("v1.2.gxt", red_frames(&[1, 3]));
    assert_eq!(folder.check().outcomes[0].failures, [Failure::Hash { frame: 1 }]);
    folder.bless();
    assert_eq!(folder.check().status(), Status::Passed);
    assert!(!folder.path("v1.2").exists());
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let (folder, text) = blessed();
    folder
        .write("v1.2.hashes", format!("\u{FEFF}{}", text.to_uppercase().replace(' ', " \t").replace('\n', "\r\n\r\n")));
    assert_eq!(folder.check().status(), Status::Passed);
    assert_eq!(folder.bless().outcomes[0].written, 0);
}

#[test]
fn a_faulty_line_is_named_and_blessing_repairs_it() {
    let (folder, text) = blessed();
    for (line, cause) in
        [("<<<<<<< HEAD", "expected a frame"), ("2 abc", "expected a hash"), ("1 0123456789abcdef", "this frame")]
    {
        folder.write("v1.2.hashes", text.clone() + line);
        assert!(folder.check().outcomes[0].errors[0].contains(&format!("v1.2.hashes: line 5: {cause}")));
        folder.bless();
        assert_eq!(fs::read_to_string(folder.path("v1.2.hashes")).unwrap(), text);
    }
}

#[test]
fn the_colour_of_transparent_pixels_counts_for_neither_kind_of_golden() {
    for hashes in [false, true] {
        let folder = Folder::with(&[("a.gxt", "CLEAR_COLOR r=1 alpha=0\nvblank")]);
        folder.run(Check { bless: true, hashes, ..Check::default() });
        folder.write("a.gxt", "CLEAR_COLOR r=9 alpha=0\nvblank");
        assert_eq!(folder.check().status(), Status::Passed);
        folder.write("a.gxt", "CLEAR_COLOR r=1 alpha=1\nvblank");
        assert_eq!(folder.check().status(), Status::Failed);
    }
}
