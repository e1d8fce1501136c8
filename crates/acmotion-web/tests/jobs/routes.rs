//! Routes are checked, corrected and found.

use acmotion_nav::{Format, Route};
use acmotion_web::jobs::{Place, Tone};

use crate::{assert_says, game, only_report, open, run};

const OUTSIDE: &str = "0xA9B40013 [60.7 50 100]";
const HALL: &str = "0xA9B40101 [60.7 60.5 100.025]";
const UPSTAIRS: &str = "0xA9B40105 [60.7 60.5 103.625]";

pub fn straight(from: &str, to: &str) -> String {
    Format::Nav.write(&[Route::through(&[from, to].map(|it| it.parse().unwrap()))]).unwrap()
}

pub fn stuck_route() -> String {
    straight(OUTSIDE, UPSTAIRS)
}

#[test]
fn a_stuck_leg_has_a_place_and_its_corrected_file_is_walked() {
    let jobs = game();
    let report = only_report(open(&jobs, &[("up.nav", stuck_route())]));
    assert_eq!((report.tone, &*report.summary[0]), (Tone::Fault, "1 leg, 1 stuck"));
    assert!(report.rows[0].cells[2].contains("the node is 3.6 m above this floor"));
    let Some(Place::Near(reached)) = report.rows[0].place else { panic!("no place") };
    assert!(reached.distance_to(&HALL.parse().unwrap()) < 1.0, "{reached}");
    assert_says(&report, "added, and 0 still stuck");

    let again = only_report(open(&jobs, &[("up.nav", &report.downloads[0].bytes)]));
    assert_eq!((again.tone, again.downloads.len()), (Tone::Good, 0));
}

#[test]
fn a_found_route_downloads_in_both_formats() {
    let jobs = game();
    let found = only_report(jobs.find_route(OUTSIDE, UPSTAIRS, false));
    assert_eq!((found.tone, found.downloads.len()), (Tone::Good, 2));
    for download in &found.downloads {
        let walked = only_report(open(&jobs, &[(&download.name, &download.bytes)]));
        assert_eq!((walked.tone, walked.rows.len() + 1), (Tone::Good, found.rows.len()));
    }
    assert_says(&only_report(jobs.find_route(OUTSIDE, "up there", false)), "The end `up there`");
}

#[test]
fn routes_meet_the_content_that_was_dropped() {
    let guard =
        crate::content::spawns(1, &[100.0]).replace("0xA8B4001C, 80, 90", "0xA9B40013, 60.7, 52");
    let (jobs, route) = (game(), straight(OUTSIDE, HALL));
    assert_eq!(only_report(open(&jobs, &[("in.nav", &route)])).tone, Tone::Good);

    let files = [("in.nav", &*route), ("x.sql", &guard), ("x.json", crate::content::WEENIE)];
    let (reports, _) = run(open(&jobs, &files));
    assert!(reports[1].rows[0].cells[2].contains("blocked by <b>Guard"), "{}", reports[1].text);
    assert_eq!(only_report(open(&jobs, &[("in.nav", &route)])).tone, Tone::Fault);
}

#[test]
fn a_broken_route_among_others_is_named_and_they_are_still_walked() {
    let files = [("a.nav", "uTank2 NAV 1.2\n9\n".into()), ("b.nav", straight(OUTSIDE, HALL))];
    let report = only_report(open(&game(), &files));
    assert_eq!((report.tone, &*report.summary[0]), (Tone::Error, "1 leg, 0 stuck"));
    assert_says(&report, "a.nav: line 2: ");
}

#[test]
fn a_route_where_the_files_have_no_land_is_stuck_with_no_place_and_no_error() {
    let route = straight("0x12340001 [5 5 0]", "0x12340001 [15 5 0]");
    let report = only_report(open(&game(), &[("far.nav", route)]));
    assert_eq!((report.tone, &report.rows[0].place), (Tone::Fault, &None));
    assert_eq!(report.summary, ["1 leg, 1 stuck"]);
}
