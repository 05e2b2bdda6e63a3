//! The web page, JUnit and JSON.

use crate::{Folder, red_frames};

/// A folder in which one dump passes, one fails and one is damaged.
fn mixed(failing: &str) -> Folder {
    let folder = Folder::with(&[(failing, &red_frames(&[1])), ("fine.gxt", "vblank")]);
    folder.bless();
    folder.write(failing, red_frames(&[2, 2]));
    folder.write("damaged.gxd", "");
    folder
}

#[test]
fn json_has_every_dump() {
    let folder = mixed("changed.gxt");
    insta::assert_snapshot!(folder.relative(&folder.check().to_json()));
}

#[test]
fn junit_has_a_case_for_each_dump() {
    let folder = mixed("changed.gxt");
    insta::assert_snapshot!(folder.relative(&folder.check().to_junit()));
}

#[test]
#[cfg(unix)]
fn a_dumps_name_stays_text() {
    let summary = mixed("<b>&\"'\u{1}.gxt").check();
    for text in [summary.to_html(), summary.to_junit()] {
        assert!(text.contains("&#60;b&#62;&#38;&#34;&#39;") && !text.contains("<b>"));
    }
    assert!(!summary.to_junit().contains('\u{1}'));
}

#[test]
fn the_page_has_pictures_for_only_so_many_frames() {
    let folder = Folder::with(&[("a.gxt", &red_frames(&[1; 60])), ("b.gxt", &red_frames(&[1; 60]))]);
    folder.run(nitrogx_golden::Check { bless: true, hashes: true, ..Default::default() });
    folder.write("a.gxt", red_frames(&[2; 60]));
    folder.write("b.gxt", red_frames(&[2; 60]));
    let page = folder.check().to_html();
    let viewers = page.split("<section>").map(|section| section.matches("class=\"viewer\"").count());
    assert_eq!(viewers.collect::<Vec<_>>(), [0, 50, 50]);
    assert_eq!(page.matches("<code>nitrogx inspect").count(), 120);
}
