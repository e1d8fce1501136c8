//! The game's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use crate::{DatFile, Error, FileKind, Record, Result, Source};

/// The game's DAT files. Clones share the open files, and any number of threads may read at once.
#[derive(Debug, Clone)]
pub struct Dats {
    /// A damaged file that is not needed must not stop the others, so its error waits here.
    files: Arc<[(FileKind, Result<DatFile>)]>,
}

impl Dats {
    /// Opens the files in a folder, reading only their headers. Names match in any letter case, and
    /// only the portal and cell files are needed. The path of a DAT file stands for its folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder_of(folder.as_ref());
        let listing = Listing::read(folder).map_err(|error| Error::io(folder.display(), &error))?;
        let mut files = Vec::new();
        for &kind in FileKind::ALL {
            let file = listing.find(kind).map(|path| DatFile::open(path)?.expect_kind(kind));
            match (file, kind) {
                (Some(file), FileKind::Portal | FileKind::Cell) => files.push((kind, Ok(file?))),
                (Some(file), _) => files.push((kind, file)),
                (None, FileKind::Portal | FileKind::Cell) => {
                    let folder = folder.display().to_string();
                    return Err(Error::MissingFile { folder, name: kind.file_name() });
                }
                (None, _) => {}
            }
        }
        Ok(Self { files: files.into() })
    }

    /// Reads from the whole contents of a portal file and a cell file.
    pub fn from_bytes(
        portal: impl AsRef<[u8]> + Send + Sync + 'static,
        cell: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self> {
        let portal = DatFile::from_bytes(FileKind::Portal.file_name(), portal)?;
        let cell = DatFile::from_bytes(FileKind::Cell.file_name(), cell)?;
        let files = [
            (FileKind::Portal, Ok(portal.expect_kind(FileKind::Portal)?)),
            (FileKind::Cell, Ok(cell.expect_kind(FileKind::Cell)?)),
        ];
        Ok(Self { files: files.into() })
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
        self.file(file)?.map_or(Ok(None), |file| file.bytes(id))
    }

    fn ids(&self, file: FileKind) -> Result<Vec<u32>> {
        let entries = self.file(file)?.map_or(Ok(Vec::new()), DatFile::entries)?;
        Ok(entries.iter().map(|entry| entry.id).collect())
    }

    fn contains(&self, file: FileKind, id: u32) -> Result<bool> {
        Ok(self.file(file)?.map_or(Ok(None), |file| file.entry(id))?.is_some())
    }

    fn name(&self, file: FileKind) -> &str {
        self.file(file).ok().flatten().map_or(file.file_name(), DatFile::name)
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

/// A folder's files, each with its name in lower case.
struct Listing(Vec<(String, PathBuf)>);

impl Listing {
    fn read(folder: &Path) -> std::io::Result<Self> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            files.push((entry.file_name().to_string_lossy().to_lowercase(), entry.path()));
        }
        // Of names that differ only in case, the same one must win on every run.
        files.sort_by(|a, b| b.cmp(a));
        Ok(Self(files))
    }

    /// The old names are tried too: the header, not the name, tells the era.
    fn find(&self, kind: FileKind) -> Option<&Path> {
        let is_other_name = |name: &str| match kind {
            FileKind::Portal => name == "portal.dat",
            FileKind::Cell => name == "cell.dat",
            FileKind::HighRes => false,
            FileKind::Language => name.starts_with("client_local_") && name.ends_with(".dat"),
        };
        let usual = self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(kind.file_name()));
        let (_, path) = usual.or_else(|| self.0.iter().find(|(name, _)| is_other_name(name)))?;
        Some(path)
    }
}
