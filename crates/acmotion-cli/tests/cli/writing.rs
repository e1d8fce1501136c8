//! A write that fails loses nothing, whether or not the file has hard links.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A folder in which `a.glb` holds `old`, and perhaps has the hard link `b.glb`.
fn folder_with(old: &[u8], is_linked: bool) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.glb"), old).unwrap();
    if is_linked {
        fs::hard_link(folder.path().join("a.glb"), folder.path().join("b.glb")).unwrap();
    }
    folder
}

/// A write fails once its file is a kilobyte or two long, as on a full disk.
const FAILS: &str = "ulimit -f 2; trap '' XFSZ;";
/// The process is killed there instead.
const CRASHES: &str = "ulimit -f 2; ulimit -c 0;";

fn export(folder: &TempDir, limits: &str) -> Output {
    let script = format!("{limits} exec \"$0\" export 0x02000001 --dat demo --out a.glb");
    let args = ["-c", &script, env!("CARGO_BIN_EXE_acmotion")];
    Command::new("sh").args(args).current_dir(folder).output().unwrap()
}

/// Each file's name and bytes, by name.
fn files(folder: &TempDir) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
        .collect();
    files.sort();
    files
}

#[test]
fn a_failed_write_leaves_the_folder_as_it_was() {
    for is_linked in [false, true] {
        // There is no room for a backup of the second.
        for old in [&b"mine"[..], &[7; 10_000]] {
            let folder = folder_with(old, is_linked);
            let before = files(&folder);
            let output = export(&folder, FAILS);
            assert_eq!(output.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.glb"));
            assert!(files(&folder) == before, "linked: {is_linked}, {} bytes", old.len());
        }
    }
}

#[test]
fn a_crash_leaves_the_old_contents_in_the_file_or_if_it_is_linked_beside_it() {
    for (is_linked, ending) in [(false, ".glb"), (true, ".old")] {
        let folder = folder_with(b"mine", is_linked);
        assert!(!export(&folder, CRASHES).status.success());
        let kept = files(&folder).into_iter().find(|(_, bytes)| bytes == b"mine");
        assert!(kept.is_some_and(|(name, _)| name.starts_with("a.glb") && name.ends_with(ending)));
    }
}

#[test]
fn a_linked_file_gets_just_the_new_contents_under_both_names() {
    let [plain, linked] = [false, true].map(|is_linked| {
        let folder = folder_with(&vec![7; 4 << 20], is_linked);
        assert!(export(&folder, "").status.success());
        files(&folder)
    });
    assert!(linked.len() == 2 && linked.iter().all(|(_, bytes)| *bytes == plain[0].1));
}
