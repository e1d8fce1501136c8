//! Writes messages as a capture.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddrV4};

use etherparse::PacketBuilder;

use super::container::PCAP_MICROSECONDS;
use super::link::RAW_IP;
use crate::transport::packet;
use crate::{Direction, Error, Message, Result};

// Both addresses are reserved for documentation.
const CLIENT: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(192, 0, 2, 1), 12345);
const SERVER: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(198, 51, 100, 1), 9000);

/// Writes messages as a pcap file, between a made-up client and server.
///
/// Use it to log a bot's session or to make test input. The game's checksums are left at zero.
pub struct CaptureWriter<W> {
    out: W,
    /// The next packet number in each direction.
    from_server: u32,
    from_client: u32,
}

impl<W: Write> CaptureWriter<W> {
    /// Writes the file's header. Give it a buffered writer.
    pub fn new(mut out: W) -> Result<Self> {
        let (version, snap_length) = (0x0004_0002, 0xFFFF);
        let header = [PCAP_MICROSECONDS, version, 0, 0, snap_length, RAW_IP.into()];
        out.write_all(header.map(u32::to_le_bytes).as_flattened())?;
        Ok(Self { out, from_server: 1, from_client: 1 })
    }

    /// Adds a message at `time`, in seconds from any start that is not after it.
    pub fn write(&mut self, time: f64, message: &Message) -> Result<()> {
        self.write_bytes(time, message.message_type().direction(), &message.encode()?)
    }

    /// Adds a message of any kind, given as its bytes with the opcode first.
    pub fn write_bytes(&mut self, time: f64, direction: Direction, message: &[u8]) -> Result<()> {
        if !(0.0..u32::MAX.into()).contains(&time) {
            return Err(Error::Encode("a time that is negative or too large for pcap"));
        }
        let micros = (time * 1e6).round() as u64;
        let (from, to, sequence) = match direction {
            Direction::ServerToClient => (SERVER, CLIENT, &mut self.from_server),
            Direction::ClientToServer => (CLIENT, SERVER, &mut self.from_client),
        };
        for packet in packet::split(message, *sequence)? {
            *sequence = sequence.wrapping_add(1);
            let frame = PacketBuilder::ipv4(from.ip().octets(), to.ip().octets(), 64)
                .udp(from.port(), to.port());
            let size = frame.size(packet.len()) as u32;
            let header = [(micros / 1_000_000) as u32, (micros % 1_000_000) as u32, size, size];
            self.out.write_all(header.map(u32::to_le_bytes).as_flattened())?;
            frame.write(&mut self.out, &packet).map_err(|error| match error {
                etherparse::err::packet::BuildWriteError::Io(error) => error,
                other => io::Error::other(other),
            })?;
        }
        Ok(())
    }

    /// Flushes the writer and gives it back.
    pub fn finish(mut self) -> Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }
}
