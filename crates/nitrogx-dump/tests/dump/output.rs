//! Output never damages what is there.

use std::fs;
use std::io::Write;

use nitrogx_dump::{DumpOutput, Output, ensure_distinct};

#[test]
fn a_file_is_replaced_only_when_it_is_finished() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "old").unwrap();
    let mut output = Output::create(&path).unwrap();
    output.write_all(b"new").unwrap();
    output.flush().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    drop(output);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    Output::save(&path, b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
}

#[test]
fn a_dump_needs_a_dumps_name() {
    let error = DumpOutput::create("a.txt").err().unwrap().to_string();
    assert!(error.starts_with("a.txt: a dump's name must end in one of .gxd, .gxd.zst"), "{error}");
}

#[test]
fn a_hard_link_to_the_input_is_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link, other] = ["input", "link", "other"].map(|name| folder.path().join(name));
    fs::write(&input, "a").unwrap();
    fs::hard_link(&input, &link).unwrap();
    assert!(ensure_distinct(&input, &link).unwrap_err().to_string().ends_with("would overwrite its own input"));
    ensure_distinct(&input, &other).unwrap();
    fs::write(&other, "a").unwrap();
    ensure_distinct(&input, &other).unwrap();
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_stay() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, usual] = ["link", "target", "usual"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        Output::save(&link, b"first").unwrap();
        fs::write(&usual, "").unwrap();
        assert_eq!(target.metadata().unwrap().permissions(), usual.metadata().unwrap().permissions());
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        Output::save(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"second");
        assert_eq!(target.metadata().unwrap().permissions().mode() % 0o1000, 0o640);
    }

    #[test]
    fn a_pipe_is_written_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read(&pipe).unwrap());
            Output::save(&pipe, b"through").unwrap();
            assert_eq!(reader.join().unwrap(), b"through");
        });
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
    }
}
