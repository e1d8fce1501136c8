//! Finding and sharing the files of a folder.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use acmotion_dat::records::{LandBlock, Setup, Texture};
use acmotion_dat::{DatFile, DatWriter, Dats, FileKind, Source};
use tempfile::TempDir;

use crate::{WORLD, assert_fails};

fn folder_with(portal: &str, cell: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{WORLD}/client_portal.dat"), folder.path().join(portal)).unwrap();
    fs::copy(format!("{WORLD}/client_cell_1.dat"), folder.path().join(cell)).unwrap();
    folder
}

#[test]
fn names_match_in_any_case_and_never_decide_the_era() {
    for (portal, cell) in [("CLIENT_Portal.DAT", "Client_Cell_1.dat"), ("portal.dat", "CELL.DAT")] {
        let folder = folder_with(portal, cell);
        for path in [folder.path(), &folder.path().join(portal)] {
            let dats = Dats::open(path).unwrap();
            assert!(dats.get::<Setup>(0x0200_0001).unwrap().is_some());
            assert!(dats.get::<LandBlock>(0xA9B4_FFFF).unwrap().is_some());
        }
    }
}

#[test]
fn a_callers_reader_is_asked_only_for_what_is_needed() {
    let asked = Arc::new(AtomicUsize::new(0));
    let names = ["notes.txt", "client_portal.dat", "client_cell_1.dat"];
    let dats = Dats::open_with("the archive", names.map(|it| (it.to_uppercase(), it)), |name| {
        let (bytes, asked) = (fs::read(format!("{WORLD}/{name}")).unwrap(), asked.clone());
        DatFile::from_reader(name, bytes.len() as u64, move |offset, buffer| {
            asked.fetch_add(buffer.len(), Ordering::Relaxed);
            buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]);
            Ok(())
        })
    });
    let dats = dats.unwrap();
    assert!(dats.get::<LandBlock>(0xA9B4_FFFF).unwrap().is_some());
    // Two headers, the directory nodes on one path and the record, out of a megabyte.
    assert!(asked.load(Ordering::Relaxed) < 16_000, "{asked:?}");
    assert_eq!(dats.verify(1, |_, _, _| {}).fault_count(), 0);
}

#[test]
fn missing_and_swapped_files_are_named() {
    assert_fails(
        Dats::open(folder_with("client_portal.dat", "x")),
        "there is no client_cell_1.dat in",
    );
    let swapped = folder_with("client_cell_1.dat", "client_portal.dat");
    assert_fails(
        Dats::open(&swapped),
        "client_portal.dat: its header is that of a client_cell_1.dat",
    );
    assert_fails(Dats::open(swapped.path().join("nowhere")), "nowhere");
}

#[test]
fn textures_may_be_in_the_high_resolution_file_and_a_bad_optional_file_stops_nothing() {
    let folder = folder_with("client_portal.dat", "client_cell_1.dat");
    fs::write(folder.path().join("client_local_English.dat"), "rubbish").unwrap();
    let texture =
        Texture { id: 0x0600_7000, width: 1, height: 1, data: vec![9], ..Texture::default() };
    let file = fs::File::create(folder.path().join("client_highres.dat")).unwrap();
    let mut writer = DatWriter::new(file, FileKind::HighRes).unwrap();
    writer.insert(&texture).unwrap();
    writer.finish().unwrap();

    let dats = Dats::open(&folder).unwrap();
    assert_eq!(dats.get(texture.id), Ok(Some(texture)));
    assert_fails(dats.file(FileKind::Language), "client_local_English.dat: cut short");
}

#[test]
fn a_game_may_hold_the_files_and_cutting_them_short_meanwhile_is_an_error() {
    let folder = folder_with("client_portal.dat", "client_cell_1.dat");
    let game =
        fs::File::options().write(true).open(folder.path().join("client_portal.dat")).unwrap();
    let dats = Dats::open(&folder).unwrap();
    game.set_len(0x400).unwrap();
    // That the look-up fails also shows that opening read nothing but the header.
    assert_fails(dats.get::<Setup>(0x0200_0001), "cannot be read");
}

#[test]
fn many_threads_read_at_once() {
    let dats = Dats::open(WORLD).unwrap();
    let read_all = |dats: &Dats| -> Vec<_> {
        let ids = dats.ids(FileKind::Portal).unwrap();
        ids.into_iter().map(|id| dats.bytes(FileKind::Portal, id).unwrap().unwrap()).collect()
    };
    let expected = read_all(&Dats::open(WORLD).unwrap());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert!(read_all(&dats) == expected));
        }
    });
}
