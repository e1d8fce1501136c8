//! The game's packets: a header, optional headers, then fragments of messages.

use crate::message::wire::{Decoded, Reader, Wire, Writer, wire_fields};

const HEADER_SIZE: usize = 20;
const FRAGMENT_HEADER_SIZE: usize = 16;
/// What each fragment but a message's last carries.
const FRAGMENT_SIZE: usize = 448;

const FRAGMENTS: u32 = 0x4;
const CONNECT_REQUEST: u32 = 0x4_0000;

/// How long an optional header is.
enum Length {
    Bytes(usize),
    /// A count, then that many sequence numbers.
    Counted,
    /// All that is left. The login request, with its account and password, is never looked into.
    Rest,
}

/// The optional headers, by flag, in the order in which they come.
const OPTIONAL_HEADERS: [(u32, Length); 17] = [
    (0x100, Length::Bytes(8)),            // server switch
    (0x200, Length::Bytes(16)),           // logon server address
    (0x800, Length::Bytes(32)),           // referral
    (0x1000, Length::Counted),            // retransmit request
    (0x2000, Length::Counted),            // retransmit refusal
    (0x4000, Length::Bytes(4)),           // acknowledgement
    (0x1_0000, Length::Rest),             // login request
    (0x2_0000, Length::Bytes(8)),         // world login request
    (CONNECT_REQUEST, Length::Bytes(32)), // connect request
    (0x8_0000, Length::Bytes(8)),         // connect response
    (0x10_0000, Length::Bytes(8)),        // error
    (0x20_0000, Length::Bytes(8)),        // error and disconnect
    (0x40_0000, Length::Bytes(8)),        // connectionless command
    (0x100_0000, Length::Bytes(8)),       // time sync
    (0x200_0000, Length::Bytes(4)),       // echo request
    (0x400_0000, Length::Bytes(8)),       // echo response
    (0x800_0000, Length::Bytes(6)),       // flow
];

#[derive(Default)]
struct Header {
    sequence: u32,
    flags: u32,
    checksum: u32,
    connection: u16,
    time: u16,
    size: u16,
    iteration: u16,
}

/// Which piece of which message a fragment is.
#[derive(Clone, Copy)]
pub(crate) struct FragmentHeader {
    pub message_id: u64,
    pub count: u16,
    size: u16,
    pub index: u16,
    queue: u16,
}

wire_fields! {
    Header { sequence, flags, checksum, connection, time, size, iteration }
    FragmentHeader { message_id, count, size, index, queue }
}

/// A datagram whose sizes add up.
pub(crate) struct Packet<'a> {
    pub sequence: u32,
    pub is_connect_request: bool,
    fragments: &'a [u8],
}

impl<'a> Packet<'a> {
    /// `None` if the datagram is not a game packet. Bytes past the header's size are ignored.
    pub fn parse(datagram: &'a [u8]) -> Option<Self> {
        let mut from = Reader::new(datagram);
        let header: Header = from.get().ok()?;
        let body = from.bytes(header.size.into()).ok()?;
        let fragments = skip_optional_headers(header.flags, body)?;
        let mut rest = Reader::new(fragments);
        while !rest.is_empty() {
            read_fragment(&mut rest)?;
        }
        (fragments.is_empty() || header.flags & FRAGMENTS != 0).then_some(Self {
            sequence: header.sequence,
            is_connect_request: header.flags & CONNECT_REQUEST != 0,
            fragments,
        })
    }

    /// Whether `start` begins a game packet with fragments, of `size` bytes in all.
    pub fn is_start_of(start: &[u8], size: usize) -> bool {
        Reader::new(start).get::<Header>().is_ok_and(|header| {
            header.flags & FRAGMENTS != 0 && HEADER_SIZE + usize::from(header.size) == size
        })
    }

    pub fn has_fragments(&self) -> bool {
        !self.fragments.is_empty()
    }

    pub fn fragments(&self) -> impl Iterator<Item = (FragmentHeader, &'a [u8])> {
        let mut from = Reader::new(self.fragments);
        std::iter::from_fn(move || read_fragment(&mut from))
    }
}

fn skip_optional_headers(flags: u32, mut body: &[u8]) -> Option<&[u8]> {
    let candidates = OPTIONAL_HEADERS.iter().take_while(|(flag, _)| *flag <= flags);
    for (_, length) in candidates.filter(|(flag, _)| flags & flag != 0) {
        let length = match length {
            Length::Bytes(length) => *length,
            Length::Counted => (u32::from_le_bytes(*body.first_chunk()?) as usize)
                .checked_add(1)?
                .checked_mul(4)?,
            Length::Rest => body.len(),
        };
        body = body.get(length..)?;
    }
    Some(body)
}

#[inline]
fn read_fragment<'a>(from: &mut Reader<'a>) -> Option<(FragmentHeader, &'a [u8])> {
    let header: FragmentHeader = from.get().ok()?;
    let bytes = from.bytes(usize::from(header.size).checked_sub(FRAGMENT_HEADER_SIZE)?).ok()?;
    Some((header, bytes))
}

/// Splits a message into packets of one fragment each, numbered from `first`, with no checksum.
pub(crate) fn split(message: &[u8], first: u32) -> crate::Result<Vec<Vec<u8>>> {
    let pieces = message.chunks(FRAGMENT_SIZE);
    let count = u16::try_from(pieces.len())
        .map_err(|_| crate::Error::Encode("a message of more than 65,535 fragments"))?;
    let packet = |(index, piece): (u16, &[u8])| {
        let size = (FRAGMENT_HEADER_SIZE + piece.len()) as u16;
        let sequence = first.wrapping_add(index.into());
        let mut to = Writer::default();
        to.put(&Header { sequence, flags: FRAGMENTS, size, ..Header::default() });
        to.put(&FragmentHeader { message_id: first.into(), count, size, index, queue: 10 });
        to.list(piece);
        to.finish()
    };
    (0..count).zip(pieces).map(packet).collect()
}
