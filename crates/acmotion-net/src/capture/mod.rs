//! Messages out of pcap and pcapng files.

mod container;
mod input;
mod link;
mod warning;
mod writer;

use std::collections::{BTreeSet, VecDeque};
use std::io::Read;
use std::net::SocketAddr;

use container::{Container, Frame, Record};
use input::{Input, Stop};
use link::Content;
pub use warning::Warning;
pub use writer::CaptureWriter;

use crate::transport::packet::Packet;
use crate::{DecodeError, Direction, Error, Looks, Message, Reassembler, Result};

const MAX_WAITING_LOOKS: usize = 1024;

/// A message as a capture holds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Captured {
    /// Seconds from the capture's first packet to the one that completed the message.
    pub time: f64,
    /// The address and port of the client that sent or received it.
    pub client: SocketAddr,
    /// The message.
    pub message: Message,
    /// Those that came with it, after any changes of clothes since the message before.
    pub looks: Vec<Looks>,
}

/// One thing read from a capture.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A whole message.
    Message(Captured),
    /// A fault that does not spoil what was read.
    Warning(Warning),
}

/// Reads the messages of a pcap or pcapng capture, gzipped or not, in file order.
///
/// It streams: memory does not grow with the file, and a pipe works. It buffers for itself.
///
/// ```no_run
/// use acmotion_net::{Capture, Entry};
///
/// for entry in Capture::new(std::fs::File::open("session.pcap")?)? {
///     match entry? {
///         Entry::Message(found) => println!("{} {:?}", found.time, found.message),
///         Entry::Warning(warning) => eprintln!("{warning}"),
///     }
/// }
/// # Ok::<(), acmotion_net::Error>(())
/// ```
pub struct Capture<R> {
    input: Input<R>,
    /// `None` once the file has ended.
    container: Option<Container>,
    traffic: Traffic,
}

impl<R: Read> Capture<R> {
    /// Reads the file's header. The kind of file is told from its bytes, not its name.
    pub fn new(reader: R) -> Result<Self> {
        let mut input = Input::new(reader)?;
        let refusal = |stop| match stop {
            Stop::CutShort => Error::NotACapture("it ends inside its header".into()),
            Stop::Damaged(cause) => Error::NotACapture(cause),
            Stop::Io(error) => Error::Io(error),
        };
        let container = Container::open(&mut input).map_err(refusal)?;
        if container.is_none() {
            let start = input.peek_up_to(4).map_err(refusal)?;
            return Err(Error::NotACapture(container::describe(start).into()));
        }
        Ok(Self { input, container, traffic: Traffic::default() })
    }

    /// How many packets of any kind have been read so far.
    pub fn packet_count(&self) -> u64 {
        self.traffic.packets
    }

    /// How many of those were the game's.
    pub fn game_packet_count(&self) -> u64 {
        self.traffic.game_packets
    }

    fn read_record(&mut self) -> Result<()> {
        let Some(container) = &mut self.container else { return Ok(()) };
        let (offset, time) = (self.input.offset(), self.traffic.time);
        let outcome = match container.next(&mut self.input) {
            Ok(Record::Frame(frame)) => {
                self.traffic.take(&frame);
                return Ok(());
            }
            Ok(Record::Other) => return Ok(()),
            Ok(Record::End) => Ok(None),
            Err(Stop::CutShort) => Ok(Some(Warning::CutShort { time, offset })),
            Err(Stop::Damaged(cause)) => Ok(Some(Warning::Damaged { time, offset, cause })),
            Err(Stop::Io(error)) => Err(error),
        };
        self.container = None;
        let clipped = self.traffic.clipped_packets;
        let warnings = [(clipped > 0).then_some(Warning::ClippedPackets(clipped)), outcome?];
        self.traffic.ready.extend(warnings.into_iter().flatten().map(Entry::Warning));
        Ok(())
    }
}

impl<R: Read> Iterator for Capture<R> {
    type Item = Result<Entry>;

    /// An error is a failure of the reader itself, and ends the capture.
    fn next(&mut self) -> Option<Self::Item> {
        while self.traffic.ready.is_empty() && self.container.is_some() {
            if let Err(error) = self.read_record() {
                return Some(Err(error));
            }
        }
        self.traffic.ready.pop_front().map(Ok)
    }
}

/// Turns frames into entries.
#[derive(Default)]
struct Traffic {
    reassembler: Reassembler,
    ready: VecDeque<Entry>,
    /// For the next message.
    looks: Vec<Looks>,
    first_nanoseconds: Option<i128>,
    time: f64,
    unknown_links: BTreeSet<u16>,
    packets: u64,
    game_packets: u64,
    clipped_packets: u64,
}

impl Traffic {
    fn take(&mut self, frame: &Frame) {
        self.packets += 1;
        if let Some(now) = frame.nanoseconds {
            self.time = (now - *self.first_nanoseconds.get_or_insert(now)) as f64 / 1e9;
        }
        match link::unwrap(frame.link_type, frame.bytes) {
            Content::Udp(datagram) => self.take_datagram(&datagram),
            Content::UnknownLink if self.unknown_links.insert(frame.link_type) => {
                self.ready.push_back(Entry::Warning(Warning::UnknownLinkType(frame.link_type)));
            }
            Content::UnknownLink | Content::OtherTraffic => {}
        }
    }

    fn take_datagram(&mut self, datagram: &link::Datagram) {
        let &link::Datagram { from, to, payload, full_size } = datagram;
        let time = self.time;
        let deliver = |bytes: &[u8]| match decode(bytes, &mut self.looks) {
            Ok(Some(message)) => {
                let client = match message.message_type().direction() {
                    Direction::ServerToClient => to,
                    Direction::ClientToServer => from,
                };
                let looks = std::mem::take(&mut self.looks);
                self.ready.push_back(Entry::Message(Captured { time, client, message, looks }));
            }
            Ok(None) => {}
            Err(error) => self.ready.push_back(Entry::Warning(Warning::BadMessage { time, error })),
        };
        if self.reassembler.push(from, to, payload, deliver) {
            self.game_packets += 1;
        } else if payload.len() < full_size && Packet::is_start_of(payload, full_size) {
            self.clipped_packets += 1;
        }
    }
}

/// Adds the message's looks to `looks`, of which a run with no other message keeps only so many.
fn decode(bytes: &[u8], looks: &mut Vec<Looks>) -> Result<Option<Message>, DecodeError> {
    let message = Message::decode(bytes)?;
    looks.truncate(MAX_WAITING_LOOKS);
    looks.extend(Looks::decode(bytes)?);
    Ok(message)
}
