//! The game's files are verified and exported.

use acmotion_dat::{DatFile, Dats};
use acmotion_web::jobs::{Jobs, Tone};

use crate::{WORLD, assert_says, game, only_report, run};

#[test]
fn verify_gives_the_commands_text_and_its_progress_for_each_file() {
    let (reports, slices) = run(game().verify());
    let expected = Dats::open(WORLD).unwrap().verify(1, |_, _, _| {}).to_string();
    assert_eq!((reports[0].tone, &reports[0].text), (Tone::Good, &expected));
    for file in ["client_portal.dat", "client_cell_1.dat"] {
        assert!(slices.iter().any(|it| it.doing.ends_with(file) && it.fraction == Some(1.0)));
    }
    assert_eq!(only_report(Jobs::demo().verify()).tone, Tone::Good);
}

#[test]
fn verify_names_a_damaged_record() {
    let [mut portal, cell] = ["client_portal.dat", "client_cell_1.dat"]
        .map(|name| std::fs::read(format!("{WORLD}/{name}")).unwrap());
    let entry = DatFile::from_bytes("", portal.clone()).unwrap().entry(0x0200_0001).unwrap();
    portal[entry.unwrap().offset as usize + 12..][..8].fill(0x7F);
    let report = only_report(Jobs::game(Dats::from_bytes(portal, cell).unwrap()).verify());
    assert_eq!((report.tone, &*report.rows[0].cells[2]), (Tone::Fault, "1"));
    assert_says(&report, "client_portal.dat: record 0x02000001");
}

#[test]
fn an_export_is_named_by_an_id_or_a_location() {
    let jobs = Jobs::demo();
    for (what, collision, name, contents) in [
        ("01d9", false, "01D9.glb", "landblock 0x01D9"),
        ("crypt", true, "01D9-collision.glb", "what collides in landblock 0x01D9"),
        ("0x02000001", true, "02000001-collision.glb", "what collides of 0x02000001"),
    ] {
        let report = only_report(jobs.export(what, collision));
        assert_says(&report, contents);
        assert_eq!(
            (&*report.downloads[0].name, &report.downloads[0].bytes[..4]),
            (name, &b"glTF"[..])
        );
    }
    let [own, named] =
        ["0x02000001", "02000001, 09000001"].map(|it| only_report(jobs.export(it, false)));
    assert_eq!(own.downloads[0].bytes, named.downloads[0].bytes);
    for (what, message) in [("", "Name a landblock"), ("1234", "there is no landblock 0x1234")] {
        assert_says(&only_report(jobs.export(what, false)), message);
    }
}
