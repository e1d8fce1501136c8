//! Writes the corrected copies for `--fix`.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use acmotion_audit::{Content, ContentFile};
use acmotion_report::content::Report;
use acmotion_text::printable;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::progress;
use crate::output::{self, counted};

/// Where each file's copy goes.
pub struct Plan<'a> {
    folder: &'a Path,
    targets: Vec<PathBuf>,
}

impl<'a> Plan<'a> {
    /// Fails, with nothing written, if a copy would replace an input.
    pub fn new(content: &Content, files: &[&ContentFile], folder: &'a Path) -> Result<Self> {
        let shown = printable(folder.display());
        ensure!(folder.is_dir() || !folder.exists(), "--fix needs a folder, and {shown} is a file");
        let targets: Vec<_> = names(files).into_iter().map(|name| folder.join(name)).collect();
        let inputs: HashSet<_> = content.files().iter().map(|file| &file.real).collect();
        // A copy is written through a hard link too, which no path gives away.
        let is_input = |(file, target): &(&&ContentFile, &PathBuf)| {
            inputs.contains(&resolve(target))
                || file.real.is_file()
                    && target.is_file()
                    && same_file::is_same_file(&file.real, target).unwrap_or(false)
        };
        if let Some((_, target)) = files.iter().zip(&targets).find(is_input) {
            let target = printable(target.display());
            anyhow::bail!("--fix would overwrite {target}, which is an input; name another folder");
        }
        Ok(Self { folder, targets })
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        let files = &report.files;
        // Ctrl-C waits for the copies that are being written, so that it leaves no draft behind.
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        let (progress, done) = (progress("writing copies"), AtomicUsize::new(0));
        files.par_iter().zip(&self.targets).try_for_each(|(file, target)| {
            let goes_on = !is_interrupted.load(Ordering::Relaxed);
            ensure!(goes_on, "interrupted: each copy is whole, but some are missing");
            let placements = &report.content.placements()[file.placements.clone()];
            let findings = &report.findings[file.placements.clone()];
            let bytes = acmotion_audit::corrected_copy(&file.path, placements, findings)?;
            let parent = target.parent().unwrap_or(self.folder);
            std::fs::create_dir_all(parent).with_context(|| {
                format!("cannot make the folder {}", printable(parent.display()))
            })?;
            output::write_file(target, &bytes)?;
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
            anyhow::Ok(())
        })?;
        drop(progress);

        output::note(format_args!(
            "Copied {} to {}, with {}.",
            counted(files.len(), "file"),
            printable(self.folder.display()),
            report.corrections(),
        ));
        Ok(())
    }
}

/// Each file's path within the folder that it was found in. If two of those are alike, every file
/// keeps instead its path from the deepest folder that holds them all.
fn names(files: &[&ContentFile]) -> Vec<PathBuf> {
    // Windows and macOS take names that differ only in case for the same.
    let distinct: HashSet<_> =
        files.iter().map(|file| file.relative.to_string_lossy().to_lowercase()).collect();
    if distinct.len() == files.len() {
        return files.iter().map(|file| file.relative.clone()).collect();
    }
    let holds_all = |folder: &&Path| files.iter().all(|file| file.real.starts_with(folder));
    let shared =
        files[0].real.ancestors().find(holds_all).map_or(0, |path| path.components().count());
    let plain = |part: Component<'_>| match part {
        Component::Normal(name) => Some(PathBuf::from(name)),
        // Files on two drives share no folder.
        Component::Prefix(drive) => {
            Some(drive.as_os_str().to_string_lossy().replace(['\\', '?', ':'], "").into())
        }
        _ => None,
    };
    files
        .iter()
        .map(|file| file.real.components().skip(shared).filter_map(plain).collect())
        .collect()
}

/// The real path that `path` will have once its folders exist: `new/../old` leads into `old`.
fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    if !path.components().any(|part| part == Component::ParentDir) {
        return path.canonicalize().unwrap_or(path);
    }
    let mut real = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
