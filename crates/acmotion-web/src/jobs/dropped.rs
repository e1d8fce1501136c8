//! Tells what each dropped file is, and hands it to its job.

use std::io;
use std::path::Path;

use acmotion::Location;
use acmotion_net::Capture;
use acmotion_report::route::save::Names;
use acmotion_report::{counted, has_extension, is_hidden};
use anyhow::{Context, Result, bail, ensure};

use super::job::Pace;
use super::{Jobs, Report, Tone, capture, content, places, referee, routes, scenario};

/// The most that is read of one drop, in MiB. A dump of a whole world is about half of this.
const MOST_MEBIBYTES: u64 = 400;
const MOST_FILES: usize = 200_000;
/// Each report of a capture or a scenario holds its whole run.
const MOST_REPORTS: usize = 20;
/// A file's kind shows within so many bytes.
const HEAD: usize = 8192;

const KINDS_READ: &str = "The page reads content (.sql, .json), routes (.nav, .af, .met), captures \
                          (.pcap, .pcapng, or a .zip of them), scenarios (.json), players' reports \
                          (.jsonl) and lists of locations.";

/// A file that was dropped or picked. It is read only if it is of use and within the limits.
pub struct Dropped {
    name: String,
    size: u64,
    read: Box<dyn FnOnce() -> io::Result<Vec<u8>>>,
}

impl Dropped {
    /// A file of `size` bytes, all of which `read` gives. One that came in a folder has its path from
    /// that folder on as its `name`, such as `my-patch/A9B4.sql`.
    pub fn new(
        name: impl Into<String>,
        size: u64,
        read: impl FnOnce() -> io::Result<Vec<u8>> + 'static,
    ) -> Self {
        Self { name: name.into(), size, read: Box::new(read) }
    }

    /// A file that has been read.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self::new(name, bytes.len() as u64, || Ok(bytes))
    }

    /// Of a folder, only the files whose names tell their kind are read, as the command has it.
    fn is_wanted(&self) -> bool {
        let path = Path::new(&self.name);
        !self.name.contains('/')
            || Kind::by_name(path).is_some()
                && !path.iter().skip(1).any(|it| is_hidden(it.as_ref()))
    }
}

/// A file that has been read.
pub(super) struct File {
    /// No other file of its drop has it.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Content,
    Routes,
    Capture,
    Scenario,
    Places,
    Reports,
}

impl Kind {
    fn by_name(path: &Path) -> Option<Self> {
        let kinds: [(&[&str], _); 4] = [
            (&["sql", "json"], Self::Content),
            (&["jsonl"], Self::Reports),
            (&["nav", "af", "met"], Self::Routes),
            (&["pcap", "pcapng", "cap"], Self::Capture),
        ];
        let is_gzipped = has_extension(path, &["gz"]);
        let path = if is_gzipped { path.with_extension("") } else { path.into() };
        let kind = kinds.into_iter().find(|(endings, _)| has_extension(&path, endings));
        kind.map(|(_, kind)| kind).filter(|&kind| !is_gzipped || kind == Self::Capture)
    }

    /// A name that tells is trusted, so that a broken file gets its own reader's message.
    fn of(File { name, bytes }: &File) -> Result<Self> {
        ensure!(!bytes.is_empty() || Self::by_name(name.as_ref()).is_some(), "The file is empty.");
        let head = acmotion_text::decode(bytes[..bytes.len().min(HEAD)].to_vec());
        let head = head.map(|head| head.text).unwrap_or_default();
        let has_key =
            |key: &str| head.split(key).skip(1).any(|rest| rest.trim_start().starts_with(':'));
        let starts_a_line = |starts: &[&str]| {
            let mut lines = head.split(['\n', '\r']).map(|line| line.trim_start().to_lowercase());
            lines.any(|line| starts.iter().any(|start| line.starts_with(start)))
        };
        let by_name = Self::by_name(name.as_ref());
        let is_json = has_extension(name.as_ref(), &["json", "jsonl"])
            || by_name.is_none() && head.trim_start().starts_with('{');
        Ok(match by_name {
            _ if is_json && ["\"bodies\"", "\"ticks\""].into_iter().any(has_key) => Self::Scenario,
            _ if is_json && ["\"time\"", "\"body\"", "\"cell\""].into_iter().all(has_key) => {
                Self::Reports
            }
            Some(kind) => kind,
            None if capture::is_zip(bytes) || Capture::new(&bytes[..]).is_ok() => Self::Capture,
            None if starts_a_line(&["utank2 nav", "condact", "nav:", "state:"]) => Self::Routes,
            None if is_json || starts_a_line(&["insert ", "replace ", "delete from"]) => {
                Self::Content
            }
            None if head.split(['\n', '\r']).any(|it| it.parse::<Location>().is_ok()) => {
                Self::Places
            }
            None if bytes.starts_with(b"acmotion") && head.is_empty() => {
                bail!(
                    "This is a saved state. Drop its scenario, which plays the same from the start."
                )
            }
            None => bail!("This is no file that acmotion knows. {KINDS_READ}"),
        })
    }
}

pub(super) async fn open(jobs: &Jobs, mut dropped: Vec<Dropped>, pace: &Pace) -> Vec<Report> {
    let all = dropped.len();
    dropped.retain(Dropped::is_wanted);
    let passed_over = all - dropped.len();
    if let Err(error) = check_limits(&dropped) {
        let title =
            if let [only] = &dropped[..] { only.name.as_str() } else { "The dropped files" };
        return vec![Report::failure(title, error)];
    }
    let (files, mut failures) = read(dropped, pace).await;
    let mut reports = run(jobs, &files, pace).await;
    if failures.len() > MOST_REPORTS {
        let more = counted(failures.drain(MOST_REPORTS..).len(), "more file");
        failures.push(Report::failure(more, "They could not be read either."));
    }
    reports.extend(failures);
    if let Some(first) = reports.first_mut().filter(|_| passed_over > 0) {
        let others = counted(passed_over, "other file");
        first.note(Tone::Plain, format_args!("Passed over {others} of the folder."));
    }
    reports
}

fn check_limits(dropped: &[Dropped]) -> Result<()> {
    ensure!(!dropped.is_empty(), "There is no file here to read. {KINDS_READ}");
    ensure!(
        !dropped.iter().any(|file| has_extension(file.name.as_ref(), &["dat"])),
        "The game's files belong together: open or drop the folder that holds them."
    );
    let (count, elsewhere) = (dropped.len(), "The acmotion command reads more.");
    ensure!(
        count <= MOST_FILES,
        "These are {count} files, and the page reads {MOST_FILES}. {elsewhere}"
    );
    let size = dropped.iter().fold(0_u64, |sum, file| sum.saturating_add(file.size));
    ensure!(
        size <= MOST_MEBIBYTES << 20,
        "This is {} MiB, and the page reads up to {MOST_MEBIBYTES} MiB at a time. {elsewhere}",
        size.div_ceil(1 << 20)
    );
    Ok(())
}

/// The files in the order of their names, which is that of the command in a folder, and a report for
/// each that cannot be used.
async fn read(mut dropped: Vec<Dropped>, pace: &Pace) -> (Vec<(Kind, File)>, Vec<Report>) {
    dropped.sort_by(|a, b| Path::new(&a.name).cmp(Path::new(&b.name)));
    let (mut files, mut failures, mut names) = (Vec::new(), Vec::new(), Names::default());
    let count = dropped.len();
    pace.begin("Reading the files").await;
    for (done, Dropped { name, read, .. }) in (1..).zip(dropped) {
        let name = match name.rsplit_once('.') {
            _ if names.unique(&name) == name => name,
            Some((stem, ending)) => format!("{stem} ({done}).{ending}"),
            None => format!("{name} ({done})"),
        };
        let file = read().context("The file cannot be read").and_then(|bytes| {
            let file = File { name: name.clone(), bytes };
            Ok((Kind::of(&file)?, file))
        });
        match file {
            Ok(file) => files.push(file),
            Err(error) => failures.push(Report::or_failure(name, Err(error))),
        }
        pace.reach(done, count).await;
    }
    (files, failures)
}

/// Content goes first, since routes go round it.
async fn run(jobs: &Jobs, files: &[(Kind, File)], pace: &Pace) -> Vec<Report> {
    let of = |kind| files.iter().filter(move |(own, _)| *own == kind).map(|(_, file)| file);
    let mut reports = Vec::new();
    for kind in [Kind::Content, Kind::Routes] {
        let files: Vec<_> = of(kind).collect();
        let title = match (&files[..], kind) {
            ([], _) => continue,
            ([only], _) => only.name.clone(),
            (_, Kind::Content) => counted(files.len(), "content file"),
            _ => counted(files.len(), "route file"),
        };
        let outcome = match kind {
            Kind::Content => content::run(jobs, &title, &files, pace).await,
            _ => routes::run(jobs, &title, &files, pace).await,
        };
        reports.push(Report::or_failure(title, outcome));
    }
    let mut omitted = 0;
    for (kind, file) in files {
        let room = MOST_REPORTS.saturating_sub(reports.len());
        let outcome = match kind {
            Kind::Content | Kind::Routes => continue,
            Kind::Capture if capture::is_zip(&file.bytes) => {
                omitted += capture::run_zip(jobs, file, room, &mut reports, pace).await;
                continue;
            }
            _ if room == 0 => {
                omitted += 1;
                continue;
            }
            Kind::Capture => capture::run(jobs, &file.name, &file.bytes[..], pace).await,
            Kind::Scenario => scenario::run(jobs, file, pace).await,
            Kind::Reports => referee::run(jobs, file, pace).await,
            Kind::Places => places::run(jobs, file, pace).await,
        };
        reports.push(Report::or_failure(&file.name, outcome));
    }
    if omitted > 0 {
        let why = format!("They were not read: one drop gives up to {MOST_REPORTS} reports.");
        reports.push(Report::failure(counted(omitted, "more file"), why));
    }
    reports
}
