//! The game's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use crate::{DatFile, Era, Error, FileKind, MotionNumbering, Record, Result, Source};

/// The game's DAT files. Clones share the open files, and any number of threads may read at once.
#[derive(Debug, Clone)]
pub struct Dats {
    /// A damaged file that is not needed must not stop the others, so its error waits here.
    files: Arc<[(FileKind, Result<DatFile>)]>,
}

impl Dats {
    /// Opens the files in a folder, reading only their headers. Names match in any letter case, and
    /// only the portal and cell files are needed. The path of a DAT file stands for its folder, and
    /// picks its own era if the folder has both.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let (named, folder) = (folder.as_ref(), folder_of(folder.as_ref()));
        let mut listing =
            Listing::read(folder).map_err(|error| Error::io(folder.display(), &error))?;
        if named != folder
            && named.file_name().is_some_and(|name| is_old_name(&name.to_string_lossy()))
        {
            listing.preferred = Era::Before2005;
        }
        listing.open(&folder.display().to_string(), |path| DatFile::open(path))
    }

    /// Does what [`Self::open`] does in a folder that is not on a disk, such as a browser's or an
    /// archive's. `files` has the name of each file in it, and whatever `open` needs to read that one.
    pub fn open_with<T>(
        folder: &str,
        files: impl IntoIterator<Item = (String, T)>,
        open: impl FnMut(&T) -> Result<DatFile>,
    ) -> Result<Self> {
        Listing::new(files).open(folder, open)
    }

    /// Takes a portal file and a cell file that are open already.
    pub fn from_files(portal: DatFile, cell: DatFile) -> Result<Self> {
        Self::new(portal.expect_kind(FileKind::Portal)?, cell.expect_kind(FileKind::Cell)?, [])
    }

    /// Reads from the whole contents of a portal file and a cell file.
    pub fn from_bytes(
        portal: impl AsRef<[u8]> + Send + Sync + 'static,
        cell: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self> {
        let portal = DatFile::from_bytes(FileKind::Portal.file_name(), portal)?;
        Self::from_files(portal, DatFile::from_bytes(FileKind::Cell.file_name(), cell)?)
    }

    fn new(
        portal: DatFile,
        cell: DatFile,
        others: impl IntoIterator<Item = (FileKind, Result<DatFile>)>,
    ) -> Result<Self> {
        if portal.era() != cell.era() {
            let (old, new) =
                if cell.era() == Era::Before2005 { (cell, portal) } else { (portal, cell) };
            return Err(Error::MixedEras { old: old.name().into(), new: new.name().into() });
        }
        let needed = [(FileKind::Portal, Ok(portal)), (FileKind::Cell, Ok(cell))];
        Ok(Self { files: needed.into_iter().chain(others).collect() })
    }

    /// The era of the portal and cell files.
    pub fn era(&self) -> Era {
        self.portal().map(DatFile::era).unwrap_or_default()
    }

    /// How the files number the motions, and so how their server does.
    pub fn numbering(&self) -> MotionNumbering {
        self.portal().map(DatFile::numbering).unwrap_or_default()
    }

    fn portal(&self) -> Option<&DatFile> {
        self.file(FileKind::Portal).ok().flatten()
    }

    /// The folder that the variable `ACMOTION_DAT` names, or else the first usual install folder
    /// that holds a portal file.
    pub fn find_folder() -> Option<PathBuf> {
        if let Some(folder) = env::var_os("ACMOTION_DAT").filter(|folder| !folder.is_empty()) {
            return Some(folder.into());
        }
        install_folders().find(|folder| {
            Listing::read(folder).is_ok_and(|listing| listing.find(FileKind::Portal).is_some())
        })
    }

    /// Reads and decodes a record. `None` if no record of this type has the id.
    pub fn get<R: Record>(&self, id: u32) -> Result<Option<R>> {
        (self as &dyn Source).get(id)
    }

    /// One of the files: `None` if the folder lacks it, and an error if it could not be opened.
    pub fn file(&self, kind: FileKind) -> Result<Option<&DatFile>> {
        let found = self.files.iter().find(|(other, _)| *other == kind);
        found.map(|(_, file)| file.as_ref().map_err(Error::clone)).transpose()
    }
}

impl Source for Dats {
    fn bytes(&self, file: FileKind, id: u32) -> Result<Option<Vec<u8>>> {
        self.file(file)?.map_or(Ok(None), |file| file.translated_bytes(id))
    }

    fn ids(&self, file: FileKind) -> Result<Vec<u32>> {
        self.file(file)?.map_or(Ok(Vec::new()), DatFile::translated_ids)
    }

    fn contains(&self, file: FileKind, id: u32) -> Result<bool> {
        Ok(self.file(file)?.map_or(Ok(None), |file| file.entry(file.stored_id(id)?))?.is_some())
    }

    fn name(&self, file: FileKind) -> &str {
        self.file(file).ok().flatten().map_or(file.file_name(), DatFile::name)
    }

    fn numbering(&self) -> MotionNumbering {
        Self::numbering(self)
    }
}

fn folder_of(path: &Path) -> &Path {
    let is_dat = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat"));
    match path.parent().filter(|_| is_dat && path.is_file()) {
        Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
        Some(parent) => parent,
        None => path,
    }
}

/// Where the installer puts the game, on Windows and under Wine.
fn install_folders() -> impl Iterator<Item = PathBuf> {
    let mut drives: Vec<PathBuf> = Vec::new();
    if cfg!(windows) {
        drives.extend(["C:\\", "D:\\"].map(PathBuf::from));
    } else {
        let prefixes = env::var_os("WINEPREFIX").map(PathBuf::from).into_iter();
        let prefixes = prefixes.chain(env::home_dir().map(|home| home.join(".wine")));
        drives.extend(prefixes.map(|prefix| prefix.join("drive_c")));
    }
    drives.into_iter().flat_map(|drive| {
        ["Turbine", "Program Files (x86)/Turbine", "Program Files/Turbine", "Games"]
            .map(|parent| drive.join(parent).join("Asheron's Call"))
    })
}

fn is_old_name(name: &str) -> bool {
    let kinds = [FileKind::Portal, FileKind::Cell];
    kinds.iter().any(|&kind| name.eq_ignore_ascii_case(Era::Before2005.file_name(kind)))
}

/// A folder's files, each with its name.
struct Listing<T> {
    files: Vec<(String, T)>,
    /// Whose names win if the folder has both eras'. The header, not the name, tells a file's era.
    preferred: Era,
}

impl Listing<PathBuf> {
    fn read(folder: &Path) -> std::io::Result<Self> {
        let named =
            |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let files: std::io::Result<Vec<_>> =
            fs::read_dir(folder)?.map(|it| it.map(named)).collect();
        files.map(Self::new)
    }
}

impl<T> Listing<T> {
    fn new(files: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut files: Vec<_> = files.into_iter().collect();
        // Of names that differ only in case, the same one must win on every run.
        files
            .sort_by_cached_key(|(name, _)| std::cmp::Reverse((name.to_lowercase(), name.clone())));
        Self { files, preferred: Era::Since2005 }
    }

    fn find(&self, kind: FileKind) -> Option<&T> {
        let named = |era: Era| {
            self.files.iter().find(|(name, _)| name.eq_ignore_ascii_case(era.file_name(kind)))
        };
        let in_any_language = || {
            self.files.iter().filter(|_| kind == FileKind::Language).find(|(name, _)| {
                let name = name.to_lowercase();
                name.starts_with("client_local_") && name.ends_with(".dat")
            })
        };
        let usual = [self.preferred, Era::Since2005, Era::Before2005].into_iter().find_map(named);
        usual.or_else(in_any_language).map(|(_, file)| file)
    }

    fn open(&self, folder: &str, mut open: impl FnMut(&T) -> Result<DatFile>) -> Result<Dats> {
        let mut open = |kind| self.find(kind).map(|file| open(file)?.expect_kind(kind));
        let missing = |era: Era, kind| Error::MissingFile {
            folder: folder.into(),
            name: era.file_name(kind),
        };
        let has_old_name = self.files.iter().any(|(name, _)| is_old_name(name));
        let era = if has_old_name { Era::Before2005 } else { Era::Since2005 };
        let portal = open(FileKind::Portal).ok_or_else(|| missing(era, FileKind::Portal))??;
        let cell = open(FileKind::Cell).ok_or_else(|| missing(portal.era(), FileKind::Cell))??;
        let others = [FileKind::HighRes, FileKind::Language];
        Dats::new(portal, cell, others.into_iter().filter_map(|kind| Some((kind, open(kind)?))))
    }
}
