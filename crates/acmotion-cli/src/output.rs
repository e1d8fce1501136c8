//! Where results go: standard output, standard error and files.

use std::fmt::Display;
use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion::Assets;
pub use acmotion_report::{counted, has_extension};
use acmotion_text::printable;
use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

/// Buffered standard output. Flush it before returning, so that a failed write is reported.
pub fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Prints a finished report. A reader that leaves early, as `head` does, is no error, so that the
/// exit status still tells what was found.
pub fn print(report: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = stdout();
    match report(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => Ok(printed?),
    }
}

/// The exit status of a command that did its work: 1 if it found something wrong. An error is 2.
pub fn status(is_well: bool) -> ExitCode {
    ExitCode::from(u8::from(!is_well))
}

/// Writes `value` as one line of JSON, which no text in it can make drive a terminal.
pub fn json_line(out: &mut (impl Write + ?Sized), value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", acmotion_text::printable_json(&serde_json::to_string(value)?))
}

/// Prints a line on standard error. Unlike `eprintln!`, it survives a closed stream, and no name in
/// it can drive the terminal.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

pub fn warn_of(warnings: impl IntoIterator<Item: Display>) {
    warnings.into_iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// Warns of each bad record that the engine did without. True if there was none.
pub fn warn_of_faults(assets: &Assets) -> bool {
    let faults = acmotion_report::left_out(assets);
    warn_of(&faults);
    faults.is_empty()
}

/// Whether the reader of our output went away, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Refuses, before the work begins, a file for `flag` that is of another kind or in no folder.
pub fn check_target(flag: &str, path: &Path, kinds: &[&str]) -> Result<()> {
    let (name, endings) = (path.display(), kinds.join(" or ."));
    ensure!(has_extension(path, kinds), "{flag} needs a name that ends in .{endings}, not {name}");
    check_folder(flag, path)
}

/// Refuses a file for `flag` that is in no folder.
pub fn check_folder(flag: &str, path: &Path) -> Result<()> {
    match folder_of(path) {
        folder if folder.is_dir() => Ok(()),
        folder => bail!("{flag}: there is no folder {}", folder.display()),
    }
}

/// `maps/town.png` with the suffix `2` is `maps/town-2.png`.
pub fn with_suffix(path: &Path, suffix: impl Display) -> PathBuf {
    let [stem, extension] = [path.file_stem(), path.extension()].map(Option::unwrap_or_default);
    path.with_file_name(format!("{}-{suffix}.{}", stem.display(), extension.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses a file that is marked read-only. A rename would replace it all the same.
pub fn check_writable(path: &Path) -> Result<()> {
    let is_read_only = path.metadata().is_ok_and(|it| it.permissions().readonly());
    ensure!(!is_read_only, "{} is read-only, and will not be overwritten", path.display());
    Ok(())
}

/// Writes a picture, and says so.
pub fn write_picture(path: &Path, bytes: &[u8]) -> Result<()> {
    write_file(path, bytes)?;
    note(format_args!("Drew {}.", path.display()));
    Ok(())
}

/// Writes a file so that no failure loses what it held. A file that is there already keeps its
/// links, its owner and its mode.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    check_writable(path)?;
    let write = || match path.metadata().ok() {
        Some(former) if !former.is_file() => std::fs::write(path, bytes),
        Some(former) if has_hard_links(&former) => rewrite(&link_target(path)?, &former, bytes),
        former => replace(&link_target(path)?, former.as_ref(), bytes),
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a whole file or nothing: the bytes go to a neighbour, which is then renamed.
fn replace(path: &Path, former: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    let mut draft = neighbour(path, former, ".tmp")?;
    draft.write_all(bytes)?;
    if former.is_some() {
        draft.as_file().sync_all()?;
    }
    draft.persist(path)?;
    Ok(())
}

/// Writes in place, since a rename would part the file from its hard links. Meanwhile a neighbour
/// holds the old contents, which are put back after an error and are left there by a crash.
fn rewrite(path: &Path, former: &Metadata, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut backup = neighbour(path, Some(former), ".old")?;
    io::copy(&mut file, &mut backup)?;
    backup.as_file().sync_all()?;
    // This makes the backup's name outlast a power cut. Not every file system can do it.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());

    let Err(error) = overwrite(&mut file, bytes) else { return Ok(()) };
    if backup.rewind().and_then(|()| overwrite(&mut file, &mut backup)).is_ok() {
        return Err(error);
    }
    backup.disable_cleanup(true);
    Err(io::Error::other(format!("{error}; what it held is in {}", backup.path().display())))
}

/// Cuts the file only at the end, so that a full disk still has room for the old contents.
fn overwrite(file: &mut File, mut contents: impl Read) -> io::Result<()> {
    file.rewind()?;
    let length = io::copy(&mut contents, file)?;
    file.set_len(length)?;
    file.sync_all()
}

/// A new file beside `path` and named after it, with the owner and the mode of `former`.
fn neighbour(path: &Path, former: Option<&Metadata>, ending: &str) -> io::Result<NamedTempFile> {
    // The name may be as long as a name can be.
    let start = format!("{:.40}.", path.file_name().unwrap_or_default().to_string_lossy());
    let file = tempfile::Builder::new()
        .prefix(&start)
        .suffix(ending)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(former) = former {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and anyone else's own files need no change.
            let _ = fchown(file.as_file(), Some(former.uid()), Some(former.gid()));
        }
        file.as_file().set_permissions(former.permissions())?;
    }
    Ok(file)
}

/// Where symbolic links lead, whether or not a file is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

#[cfg(unix)]
fn has_hard_links(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_hard_links(_: &Metadata) -> bool {
    false
}
