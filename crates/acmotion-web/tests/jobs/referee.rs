//! Players' reports are refereed, from a file of them or from a capture.

use acmotion_web::jobs::{Jobs, Place, Tone};

use crate::{assert_says, captures, game, only_report, open};

/// One report a second, so many metres north.
pub fn reports(norths: &[f32]) -> String {
    let line = |(time, y)| {
        format!(
            "{{\"time\": {time}, \"body\": 7, \"cell\": \"0xA8B4001C\", \"pos\": [80, {y}, 100.005]}}\n"
        )
    };
    norths.iter().enumerate().map(line).collect()
}

#[test]
fn a_refusal_is_a_row_that_leads_to_the_claimed_place() {
    let jobs = game();
    let honest = only_report(open(&jobs, &[("r.jsonl", reports(&[73.0, 75.0, 77.0]))]));
    assert_eq!((honest.tone, honest.rows.len()), (Tone::Good, 0));

    let report = only_report(open(&jobs, &[("r.json", reports(&[73.0, 74.0, 95.0]))]));
    assert_eq!(
        (report.tone, &*report.summary[0]),
        (Tone::Fault, "Refused 1 of 3 reports from 1 player.")
    );
    assert_eq!(report.rows[0].cells[..3], ["3", "7", "2.00"]);
    let claimed = "0xA8B4001C [80 95 100.005]".parse().unwrap();
    assert_eq!(report.rows[0].place, Some(Place::Near(claimed)));
}

#[test]
fn a_line_that_is_no_report_is_named() {
    for text in [reports(&[73.0]) + "{}", "\n{}".into()] {
        let report = only_report(open(&game(), &[("r.jsonl", text)]));
        assert_eq!(report.tone, Tone::Error);
        assert_says(&report, "r.jsonl: line 2: missing field");
    }
}

#[test]
fn a_captures_report_has_the_referees_totals() {
    let report = only_report(open(&Jobs::demo(), &[("s.pcap", captures::session())]));
    assert_says(&report, "refused 0 of 3 reports from 1 player on speed and flight alone");
}
