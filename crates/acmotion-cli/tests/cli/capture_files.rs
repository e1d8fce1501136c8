//! `decode` and `replay` of several captures, folders and zips.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::replay::session;
use crate::support::{json_lines, run_in};

fn zip(path: &Path, members: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(File::create(path).unwrap());
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn files(out: &str) -> Vec<Value> {
    let mut files: Vec<_> = json_lines(out).iter().map(|line| line["file"].clone()).collect();
    files.dedup();
    files
}

#[test]
fn each_capture_is_read_by_itself_and_a_broken_one_stops_no_other() {
    let folder = session();
    let bytes = fs::read(folder.path().join("session.pcap")).unwrap();
    let members: [(_, &[u8]); 5] = [
        ("z.PCAP", &bytes),
        ("a/b.pcap", &bytes),
        ("bad.pcap", b"?"),
        ("notes.txt", b""),
        ("__MACOSX/z.pcap", b""),
    ];
    zip(&folder.path().join("old.zip"), &members);
    for command in [&["decode"][..], &["replay", "--stand-in", "--json"]] {
        let (status, out, err) =
            run_in(folder.path(), &[command, &["old.zip", "session.pcap"]].concat());
        assert_eq!(files(&out), ["old.zip/a/b.pcap", "old.zip/z.PCAP", "session.pcap"]);
        assert!(status == 2 && err.contains("error: old.zip/bad.pcap: not a pcap"), "{err}");
        assert!(err.contains("passed over 1 file"), "{err}");
        assert_eq!(files(&run_in(folder.path(), &[command, &["."]].concat()).1).len(), 3);
    }
}

#[test]
fn a_zip_that_unpacks_to_too_much_is_refused_unread() {
    let folder = session();
    zip(&folder.path().join("a.zip"), &[("a.pcap", b"x")]);
    let mut bytes = fs::read(folder.path().join("a.zip")).unwrap();
    let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&((64_u32 << 20) + 1).to_le_bytes());
    fs::write(folder.path().join("a.zip"), bytes).unwrap();
    zip(&folder.path().join("b.zip"), &[("a.pcap.gz", b"\x1F\x8B")]);
    let (status, _, err) = run_in(folder.path(), &["decode", "a.zip", "b.zip"]);
    assert!(
        status == 2 && err.contains("a.zip: it unpacks to over") && err.contains("gzipped"),
        "{err}"
    );
}

#[test]
fn the_players_id_finds_its_own_messages_in_mid_session() {
    let (_, out, err) =
        run_in(session().path(), &["decode", "session.pcap", "--object", "0x50000001"]);
    assert_eq!((json_lines(&out).len(), &*err), (5, ""));
}
