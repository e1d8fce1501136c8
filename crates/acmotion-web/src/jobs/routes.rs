//! Walks a bot's routes, as `acmotion route check --fix` does.

use std::path::Path;
use std::sync::Arc;

use acmotion::Position;
use acmotion_nav::{Cause, Route, RouteFile, Skipped, Walker};
use acmotion_report::route::check::{self, Checked, Totals};
use acmotion_report::route::{Rules, Setting};
use acmotion_report::{Frontend, counted};
use acmotion_text::printable;
use anyhow::{Context, Result};

use super::dropped::File;
use super::job::Pace;
use super::report::written;
use super::{Column, Download, Jobs, Place, Report, Row, Show, Spawn, Tone};

/// The places that the search for one leg's fix may visit. A search is one slice, so it must be short.
const FIX_BUDGET: u32 = 50_000;
/// Later legs are drawn straight, which bounds the memory.
const MOST_WHOLE_TRAILS: usize = 5000;

/// What the files of a drop add up to.
#[derive(Default)]
struct Findings<'a> {
    totals: Totals,
    rows: Vec<Row>,
    text: String,
    notes: Vec<String>,
    marks: Vec<Spawn>,
    trails: Vec<Vec<Position>>,
    copies: Vec<(&'a str, Vec<u8>)>,
    /// Of the files that have a copy: the points that they gain, and the legs that no longer stick.
    added: usize,
    mended: usize,
}

pub async fn run(jobs: &Jobs, title: &str, files: &[&File], pace: &Pace) -> Result<Report> {
    let columns = [
        Column::number("From"),
        Column::number("To"),
        Column::text("Verdict"),
        Column::text("Route"),
    ];
    let mut report = Report::new(title, columns);
    let mut setting = jobs.setting()?;
    setting.navigator.set_budget(FIX_BUDGET);
    let mut found = Findings::default();
    for file in files {
        match found.add(&mut setting, file, files.len() > 1, pace).await {
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => report.note(Tone::Error, format_args!("{error:#}")),
            Ok(()) => {}
        }
    }
    let Findings { totals, mut rows, text, notes, marks, trails, copies, added, mended } = found;
    report.warn_of(notes);
    rows.sort_by_key(|row| std::cmp::Reverse(row.tone));
    rows.into_iter().for_each(|row| report.push(row.tone, row.cells, row.place));
    report.summary.push(totals.to_string());
    report.text = format!("{text}{totals}\n");
    if added > 0 {
        let (points, left) = (counted(added, "point"), totals.stuck - mended);
        report.summary.push(format!("The download has {points} added, and {left} still stuck"));
    } else if marks.iter().any(|mark| mark.finding.is_some()) {
        let further = "`acmotion route check --fix` searches further";
        report.summary.push(format!("No way round was found. {further}."));
    }
    if totals.stuck > 0 {
        jobs.qualify_faults(&mut report);
    }
    report.downloads.extend(Download::corrected(copies)?);
    jobs.describe_setting(&setting, &mut report);
    let start = report.first_place();
    report.show = Some(Show::Live { spawns: marks, routes: trails, start });
    Ok(report)
}

impl<'a> Findings<'a> {
    async fn add(
        &mut self,
        setting: &mut Setting,
        File { name, bytes }: &'a File,
        is_one_of_many: bool,
        pace: &Pace,
    ) -> Result<()> {
        let path = Path::new(name);
        pace.begin(format!("Walking {}", printable(name))).await;
        let file = RouteFile::parse(&bytes[..]).with_context(|| name.clone())?;
        let mut checked = Vec::new();
        for route in file.routes() {
            checked.push(Checked::new(setting, path, route.clone())?);
            pace.reach(checked.len(), file.routes().len()).await;
        }
        self.totals.add(&file, &checked);
        let named = is_one_of_many.then_some(path);
        self.text +=
            &written(|out| check::write_table(out, setting, named, file.skipped(), &checked))?;
        if checked.is_empty() {
            self.notes.push(format!("{name} is a meta without routes"));
        }
        for Skipped { line, cause, .. } in file.skipped() {
            self.notes.push(format!("{name}: line {line} is not understood: {cause}"));
        }
        for checked in &checked {
            let own = checked.route.name.as_deref();
            let names = [Some(&**name).filter(|_| is_one_of_many || own.is_none()), own];
            self.add_legs(
                setting,
                &names.into_iter().flatten().collect::<Vec<_>>().join(": "),
                checked,
            )?;
        }
        self.repair(setting, (name.as_str(), &file), checked, pace).await
    }

    fn add_legs(&mut self, setting: &Setting, name: &str, checked: &Checked) -> Result<()> {
        let Checked { route, legs, unjudged } = checked;
        let places = setting.navigator.locate(route)?;
        let mut push = |tone, ends: [Option<usize>; 2], verdict, place: Option<Position>| {
            let [from, to] = ends.map(|end| end.map_or("-".into(), |end| (end + 1).to_string()));
            let cells = vec![from, to, verdict, name.into()];
            self.rows.push(Row { cells, tone, place: place.map(Place::Near) });
        };
        for leg in legs {
            let (tone, place) = match leg.stuck {
                Some(stuck) if stuck.cause == Cause::NoLand => (Tone::Fault, None),
                Some(stuck) => (Tone::Fault, Some(stuck.reached)),
                None => (Tone::Good, places[leg.from]),
            };
            let verdict = check::verdict(setting, leg);
            if let Some(stuck) = leg.stuck.filter(|_| place.is_some()) {
                let label = format!("{} to {}: stuck", leg.from + 1, leg.to + 1);
                self.marks
                    .push(Spawn { finding: Some(verdict.clone()), ..mark(label, stuck.reached) });
            }
            push(tone, [Some(leg.from), Some(leg.to)], verdict, place);
            self.trails.push(match (self.trails.len(), &leg.trail[..]) {
                (MOST_WHOLE_TRAILS.., &[first, .., last]) => vec![first, last],
                _ => leg.trail.clone(),
            });
        }
        for leg in unjudged {
            let verdict = format!("not judged: {}", check::why_unjudged(route, leg));
            let place = leg.from.or(leg.to).and_then(|index| places[index]);
            push(Tone::Warning, [leg.from, leg.to], verdict, place);
        }
        let nodes = (1..).zip(places).filter_map(|(number, place)| Some((number, place?)));
        self.marks.extend(nodes.map(|(number, place): (usize, _)| mark(number.to_string(), place)));
        Ok(())
    }

    async fn repair(
        &mut self,
        setting: &mut Setting,
        (name, file): (&'a str, &RouteFile),
        checked: Vec<Checked>,
        pace: &Pace,
    ) -> Result<()> {
        let stuck = |it: &Checked| it.legs.iter().filter(|leg| leg.stuck.is_some()).count();
        let (mut routes, mut mended): (Vec<Route>, _) = (Vec::new(), 0);
        for mut checked in checked {
            if checked.sticks() {
                pace.begin(format!("Looking for ways round in {}", printable(name))).await;
                let before = stuck(&checked);
                checked = checked.repaired(setting, name.as_ref())?;
                mended += before.saturating_sub(stuck(&checked));
            }
            routes.push(checked.route);
        }
        if let added @ 1.. = check::added_points(file, &routes) {
            let copy = file.with_routes(&routes).with_context(|| format!("cannot fix {name}"))?;
            self.copies.push((name, copy));
            (self.added, self.mended) = (self.added + added, self.mended + mended);
        }
        Ok(())
    }
}

/// A labelled point in the viewer.
pub fn mark(name: String, position: Position) -> Spawn {
    Spawn { name, position, body: None, is_door: false, finding: None }
}

impl Jobs {
    pub(super) fn setting(&self) -> Result<Setting> {
        let walker = Walker::HUMAN.with_skills(self.skills);
        let rules = Rules { walker, has_portals: false, has_creatures: true };
        Setting::new(self.world(), Arc::clone(&self.content.borrow()), rules, self.places())
    }

    /// Says who walked among what, and what the answer had to do without.
    pub(super) fn describe_setting(&self, setting: &Setting, report: &mut Report) {
        let (run, jump) = (self.skills.run, self.skills.jump);
        let among = match setting.fixture_count() {
            0 => "Drop a server's content too, and its doors and solid things count.".into(),
            count => format!(
                "It met the doors and solid things of the content that was dropped last ({count})."
            ),
        };
        let walker = format!("The walker is a human with run skill {run} and jump skill {jump}.");
        report.note(Tone::Plain, format_args!("{walker} {among}"));
        report.warn_of(Setting::gaps_in(setting.content(), Frontend::Page));
        report.warn_of(setting.unplaced());
        report.warn_of(acmotion_report::left_out(&self.assets));
    }
}
