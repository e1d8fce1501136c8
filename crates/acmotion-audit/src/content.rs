use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use acmotion_text::Decoded;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::database::schema::Layouts;
use crate::database::{Change, Database, Source};
use crate::error::{Error, Result};
use crate::files::{self, ContentFile, LARGEST_FILE};
use crate::placement::Placement;
use crate::sheet::{Note, Sheet};
use crate::warning::Warning;
use crate::{lint, placing};

/// So many files are parsed side by side, and then applied in order.
const BATCH: usize = 256;

type ReadText<'a> = dyn Fn(&Path) -> Result<Decoded, acmotion_text::Error> + Sync + 'a;
type Loaded = (Content, Database, Vec<Error>);

/// The spawns, portal drops and encounters that a server holds after loading some files, each with
/// the name and body of its weenie.
///
/// A file is ACE's SQL or GDLE's or Lifestoned's JSON, of up to 1 GiB. A folder stands for every
/// `.sql` and `.json` file under it that is not hidden, in order of name. Files apply in order, as
/// MySQL loads them, so a base world and then its patches give one world.
#[derive(Clone, Debug, Default)]
pub struct Content {
    files: Vec<ContentFile>,
    placements: Vec<Placement>,
    skipped: Vec<Error>,
    warnings: Vec<Warning>,
}

impl Content {
    /// Reads files and folders, on all cores. It fails if any file is broken.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let (content, errors) = Self::read_all(paths, |_, _| {});
        errors.into_iter().next().map_or(Ok(content), Err)
    }

    /// Reads the files that are sound, and says what is wrong with each of the others.
    /// After each file, `progress` is told how many are done and how many there are.
    pub fn read_all(
        paths: &[impl AsRef<Path>],
        progress: impl Fn(usize, usize) + Sync,
    ) -> (Self, Vec<Error>) {
        Self::linted(Self::load_paths(paths, Database::new(false), progress))
    }

    /// As [`Self::read_all`], for files that are not on a disk. `open` gives the contents of each of
    /// `names`, which stand for no folders.
    ///
    /// ```
    /// # use acmotion_audit::Content;
    /// let json = br#"{"wcid": 7, "stringStats": [{"key": 1, "value": "Drudge"}]}"#;
    /// let (content, broken) = Content::read_with(&["7.json"], |_| Ok(&json[..]), |_, _| {});
    /// assert_eq!((content.files().len(), broken.len()), (1, 0));
    /// ```
    pub fn read_with<R: Read>(
        names: &[impl AsRef<Path>],
        open: impl Fn(&Path) -> io::Result<R> + Sync,
        progress: impl Fn(usize, usize) + Sync,
    ) -> (Self, Vec<Error>) {
        let found: Vec<_> = names.iter().map(|name| files::named(name.as_ref())).collect();
        let read = |name: &Path| acmotion_text::read_from(open(name)?, LARGEST_FILE);
        Self::linted(Self::load(&found, &read, Database::new(false), &progress))
    }

    /// As [`Self::read_all`], but with every placement as it is written, even if a later statement
    /// deletes or changes it. That is no world to warn of, so there are no warnings.
    pub fn list_all(
        paths: &[impl AsRef<Path>],
        progress: impl Fn(usize, usize) + Sync,
    ) -> (Self, Vec<Error>) {
        let (content, _, errors) = Self::load_paths(paths, Database::new(true), progress);
        (content, errors)
    }

    /// The files that were read, in order.
    pub fn files(&self) -> &[ContentFile] {
        &self.files
    }

    /// In the order of the files and their rows. One that an `UPDATE` moved counts as written there.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// What is valid and could change an answer, but is not understood: a fork's tables and
    /// columns, statements and values that only a database can work out, JSON of another shape,
    /// and empty files.
    pub fn skipped(&self) -> &[Error] {
        &self.skipped
    }

    /// The slips that show without game files, in the order of the files and their lines.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn linted((mut content, database, errors): Loaded) -> (Self, Vec<Error>) {
        content.warnings = lint::warnings(&database, &content.files, &mut content.placements);
        (content, errors)
    }

    fn load_paths(
        paths: &[impl AsRef<Path>],
        database: Database,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Loaded {
        let mut errors = Vec::new();
        let found = files::find(paths, &mut errors);
        let read = |path: &Path| acmotion_text::read(path, LARGEST_FILE);
        let (content, database, broken) = Self::load(&found, &read, database, &progress);
        errors.extend(broken);
        (content, database, errors)
    }

    fn load(
        found: &[ContentFile],
        read: &ReadText,
        mut database: Database,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Loaded {
        let (mut errors, done) = (Vec::new(), AtomicUsize::new(0));
        let (mut files, mut fingerprints, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for batch in found.chunks(BATCH) {
            let layouts = database.layouts.clone();
            let drafts: Vec<_> = batch
                .par_iter()
                .map(|file| Draft::read(&file.path, read, &layouts))
                .inspect(|_| progress(done.fetch_add(1, Ordering::Relaxed) + 1, found.len()))
                .collect();
            for (file, Draft { mut sheet, text }) in batch.iter().zip(drafts) {
                if let Some(text) = text.filter(|_| database.layouts != layouts) {
                    sheet = Sheet::parse(&file.path, &text, &database.layouts);
                }
                match sheet {
                    Ok(sheet) => {
                        fingerprints.push(sheet.fingerprint);
                        apply(sheet, files.len() as u32, &mut database, &mut notes);
                        files.push(file.clone());
                    }
                    Err(error) => errors.push(error),
                }
            }
        }
        let placements = placing::placements(&database, &mut files, &fingerprints);
        let skipped = summarize(notes, &files);
        (Self { files, placements, skipped, warnings: Vec::new() }, database, errors)
    }
}

/// A file as it reads under the columns that the tables had before its batch.
struct Draft {
    sheet: Result<Sheet>,
    /// Kept if other columns could give another reading.
    text: Option<String>,
}

impl Draft {
    fn read(path: &Path, read: &ReadText, layouts: &Layouts) -> Self {
        let text = match read(path) {
            Ok(file) => file.text,
            Err(error) => return Self { sheet: Err(Error::new(path, None, error)), text: None },
        };
        let sheet = Sheet::parse(path, &text, layouts);
        let is_final = sheet.as_ref().is_ok_and(|sheet| !sheet.uses_layouts);
        Self { sheet, text: (!is_final).then_some(text) }
    }
}

fn apply(sheet: Sheet, file: u32, database: &mut Database, notes: &mut Vec<Note>) {
    for note in sheet.notes {
        notes.push(Note { source: Source { file, ..note.source }, ..note });
    }
    for change in sheet.changes {
        let source = Source { file, ..change.source };
        if let Err(cause) = database.apply(Change { source, ..change }) {
            let cause = format!("the statement is not applied: {cause}");
            notes.push(Note { source, cause, rows: None });
        }
    }
}

/// A table or a column is named once, where it first comes, with the count of all its rows.
fn summarize(mut notes: Vec<Note>, files: &[ContentFile]) -> Vec<Error> {
    notes.sort_by_key(|note| note.source);
    let mut totals: FxHashMap<&str, usize> = FxHashMap::default();
    for (cause, rows) in notes.iter().filter_map(|note| Some((&note.cause, note.rows?))) {
        *totals.entry(cause).or_default() += rows;
    }
    let errors = notes.iter().filter_map(|Note { source, cause, rows }| {
        let cause = match rows.map(|_| totals.remove(&**cause)) {
            None => cause.clone(),
            Some(Some(1)) => format!("{cause} (1 row)"),
            Some(total) => format!("{cause} ({} rows)", total?),
        };
        Some(Error::new(&files[source.file as usize].path, Some(source.line as usize), cause))
    });
    errors.collect()
}
