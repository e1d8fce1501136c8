//! The files that the user picked, which stay in the browser and are read by handle.

use std::io;

use acmotion_dat::{DatFile, Dats};
use serde::Deserialize;

use super::host;
use crate::jobs::Dropped;

/// The browser holds a copy of each read, so a large file is read in parts of this size.
const PART: usize = 16 << 20;

#[derive(Deserialize)]
pub struct Picked {
    handle: Handle,
    path: String,
    size: u64,
}

/// The worker forgets the file when this is dropped.
#[derive(Deserialize)]
struct Handle(u32);

impl Handle {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        host::read(self.0, offset as f64, buffer)
            .map_err(|_| io::Error::other("it has changed or moved since it was picked"))
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        host::close(self.0);
    }
}

impl From<Picked> for Dropped {
    fn from(Picked { handle, path, size }: Picked) -> Self {
        Self::new(path, size, move || {
            let (mut bytes, size) = (Vec::new(), size.try_into().map_err(io::Error::other)?);
            bytes.try_reserve_exact(size)?;
            bytes.resize(size, 0);
            for (offset, part) in (0..).step_by(PART).zip(bytes.chunks_mut(PART)) {
                handle.read_at(offset, part)?;
            }
            Ok(bytes)
        })
    }
}

/// Opens the DAT files of one folder, reading only their headers.
pub fn open_game(files: Vec<Picked>) -> acmotion_dat::Result<Dats> {
    let folder = files.first().and_then(|file| file.path.rsplit_once('/'));
    let folder = folder.map_or("what was picked", |(folder, _)| folder).to_owned();
    let named = files.into_iter().map(|Picked { handle, path, size }| {
        let name = path.rsplit('/').next().unwrap_or_default().to_owned();
        (name.clone(), (name, size, std::sync::Arc::new(handle)))
    });
    Dats::open_with(&folder, named, |(name, size, handle)| {
        let handle = handle.clone();
        DatFile::from_slow_reader(name, *size, move |offset, into| handle.read_at(offset, into))
    })
}
