//! Reading by position, so that threads share no cursor and no address space is spent on a map.

use std::fs::File;
use std::io;

type ReadAt = dyn Fn(u64, &mut [u8]) -> io::Result<()> + Send + Sync;

pub(super) enum Storage {
    Reader(Box<ReadAt>),
    Memory(Box<dyn AsRef<[u8]> + Send + Sync>),
}

impl Storage {
    pub fn of_file(file: File) -> Self {
        Self::Reader(Box::new(move |offset, buffer| read_file(&file, offset, buffer)))
    }

    pub fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Reader(read_at) => read_at(offset, buffer),
            Self::Memory(bytes) => {
                let rest = usize::try_from(offset).ok().and_then(|at| (**bytes).as_ref().get(at..));
                io::Read::read_exact(&mut rest.unwrap_or_default(), buffer)
            }
        }
    }
}

#[cfg(unix)]
fn read_file(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_file(file: &File, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
    while !buffer.is_empty() {
        let count = std::os::windows::fs::FileExt::seek_read(file, buffer, offset)?;
        if count == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        offset += count as u64;
        buffer = &mut buffer[count..];
    }
    Ok(())
}

#[cfg(not(any(unix, windows)))]
fn read_file(mut file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _held = CURSOR.lock();
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    io::Read::read_exact(&mut file, buffer)
}
