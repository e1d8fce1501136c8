//! The records of pcap and pcapng files.
//!
//! The `pcap-file` crate cannot tell a damaged length from a file that is cut short, and refuses
//! options and lengths that do not matter here, so the little that is needed is read directly.

use std::io::Read;

use super::input::{Input, Stop};

pub(super) const PCAP_MICROSECONDS: u32 = 0xA1B2_C3D4;
const PCAP_NANOSECONDS: u32 = 0xA1B2_3C4D;
const PCAP_HEADER_SIZE: usize = 24;
const PCAP_RECORD_HEADER_SIZE: usize = 16;

const SECTION_BLOCK: u32 = 0x0A0D_0D0A;
const BYTE_ORDER_MARK: u32 = 0x1A2B_3C4D;
const INTERFACE_BLOCK: u32 = 1;
const OLD_PACKET_BLOCK: u32 = 2;
const SIMPLE_PACKET_BLOCK: u32 = 3;
const PACKET_BLOCK: u32 = 6;
const TIME_RESOLUTION_OPTION: u16 = 9;
const TIME_OFFSET_OPTION: u16 = 14;
const MAX_INTERFACES: usize = 1 << 16;

const NANOSECONDS: i128 = 1_000_000_000;

/// One record of the file.
pub(super) enum Record<'a> {
    Frame(Frame<'a>),
    /// Something other than a packet, such as a comment or statistics.
    Other,
    End,
}

pub(super) struct Frame<'a> {
    /// Since 1970. A simple packet block has no time.
    pub nanoseconds: Option<i128>,
    pub link_type: u16,
    pub bytes: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// The order in which `bytes` read as `magic`.
    fn of(bytes: &[u8], magic: u32) -> Option<Self> {
        [Self::Little, Self::Big].into_iter().find(|order| order.u32(bytes, 0) == Some(magic))
    }

    #[inline]
    fn little_endian<const N: usize>(self, bytes: &[u8], at: usize) -> Option<[u8; N]> {
        let mut number: [u8; N] = *bytes.get(at..)?.first_chunk()?;
        if let Self::Big = self {
            number.reverse();
        }
        Some(number)
    }

    fn u16(self, bytes: &[u8], at: usize) -> Option<u16> {
        self.little_endian(bytes, at).map(u16::from_le_bytes)
    }

    fn u32(self, bytes: &[u8], at: usize) -> Option<u32> {
        self.little_endian(bytes, at).map(u32::from_le_bytes)
    }
}

/// Where packets were captured, and by what clock.
#[derive(Clone, Copy)]
pub(super) struct Interface {
    link_type: u16,
    ticks_per_second: i128,
    offset_seconds: i64,
}

impl Interface {
    fn nanoseconds(&self, ticks: u64) -> i128 {
        i128::from(ticks) * NANOSECONDS / self.ticks_per_second
            + i128::from(self.offset_seconds) * NANOSECONDS
    }
}

pub(super) enum Container {
    Pcap { order: ByteOrder, link_type: u16, nanoseconds_per_tick: i128 },
    Pcapng { order: ByteOrder, interfaces: Vec<Interface> },
}

impl Container {
    /// Reads the file's header. `None` if the file is of neither kind.
    pub fn open(input: &mut Input<impl Read>) -> Result<Option<Self>, Stop> {
        let start = input.peek_up_to(12)?;
        if ByteOrder::of(start, SECTION_BLOCK).is_some() {
            let order = start.get(8..).and_then(|mark| ByteOrder::of(mark, BYTE_ORDER_MARK));
            return Ok(order.map(|order| Self::Pcapng { order, interfaces: Vec::new() }));
        }
        let found = [(PCAP_MICROSECONDS, 1000), (PCAP_NANOSECONDS, 1)]
            .into_iter()
            .find_map(|(magic, tick)| Some((ByteOrder::of(start, magic)?, tick)));
        let Some((order, nanoseconds_per_tick)) = found else { return Ok(None) };
        // The upper half of the link type says whether frames end in a checksum.
        let link_type = order.u32(input.take(PCAP_HEADER_SIZE)?, 20).ok_or(Stop::CutShort)? as u16;
        Ok(Some(Self::Pcap { order, link_type, nanoseconds_per_tick }))
    }

    pub fn next<'a>(&mut self, input: &'a mut Input<impl Read>) -> Result<Record<'a>, Stop> {
        match self {
            &mut Self::Pcap { order, link_type, nanoseconds_per_tick } => {
                let Some(header) = input.peek::<PCAP_RECORD_HEADER_SIZE>()? else {
                    return Ok(Record::End);
                };
                if starts_another_file(&header) {
                    *self = Self::open(input)?.ok_or(Stop::CutShort)?;
                    return Ok(Record::Other);
                }
                // The original length is not read: the client's own logger gets it wrong.
                let [seconds, ticks, length] =
                    [0, 4, 8].map(|at| order.u32(&header, at).unwrap_or(0));
                let record = input.take(PCAP_RECORD_HEADER_SIZE.saturating_add(length as usize))?;
                let nanoseconds =
                    i128::from(seconds) * NANOSECONDS + i128::from(ticks) * nanoseconds_per_tick;
                let bytes = &record[PCAP_RECORD_HEADER_SIZE..];
                Ok(Record::Frame(Frame { nanoseconds: Some(nanoseconds), link_type, bytes }))
            }
            Self::Pcapng { order, interfaces } => next_block(order, interfaces, input),
        }
    }
}

/// Whether this is a pcap header in place of a record, as `cat` or `zcat` of several files gives.
/// The version, 2.4, tells it from a time stamp that happens to equal a magic number.
#[inline]
fn starts_another_file(header: &[u8]) -> bool {
    [PCAP_MICROSECONDS, PCAP_NANOSECONDS].into_iter().any(|magic| {
        ByteOrder::of(header, magic)
            .is_some_and(|order| (order.u16(header, 4), order.u16(header, 6)) == (Some(2), Some(4)))
    })
}

fn next_block<'a>(
    order: &mut ByteOrder,
    interfaces: &mut Vec<Interface>,
    input: &'a mut Input<impl Read>,
) -> Result<Record<'a>, Stop> {
    let damaged = |cause: &str| Stop::Damaged(cause.into());
    let Some(header) = input.peek::<12>()? else { return Ok(Record::End) };
    if ByteOrder::of(&header, SECTION_BLOCK).is_some() {
        *order = ByteOrder::of(&header[8..], BYTE_ORDER_MARK)
            .ok_or_else(|| damaged("a section has no byte order"))?;
        interfaces.clear();
    }
    let [kind, length] = [0, 4].map(|at| order.u32(&header, at).unwrap_or(0));
    if length < 12 {
        return Err(damaged("a block is shorter than its own header"));
    }
    let block = input.take(length as usize)?;
    if order.u32(block, block.len() - 4) != Some(length) {
        return Err(damaged("a block's two lengths differ"));
    }
    let body = &block[8..block.len() - 4];
    match kind {
        INTERFACE_BLOCK if interfaces.len() == MAX_INTERFACES => {
            Err(damaged("a section has more than 65,536 interfaces"))
        }
        INTERFACE_BLOCK => {
            let interface = read_interface(*order, body);
            interfaces.push(interface.ok_or_else(|| damaged("an interface cannot be read"))?);
            Ok(Record::Other)
        }
        OLD_PACKET_BLOCK | SIMPLE_PACKET_BLOCK | PACKET_BLOCK => {
            read_packet(*order, interfaces, kind, body)
                .map(Record::Frame)
                .ok_or_else(|| damaged("a packet overruns its block or names no interface"))
        }
        _ => Ok(Record::Other),
    }
}

fn read_interface(order: ByteOrder, body: &[u8]) -> Option<Interface> {
    let mut interface = Interface {
        link_type: order.u16(body, 0)?,
        ticks_per_second: 1_000_000,
        offset_seconds: 0,
    };
    let mut at = 8;
    while let (Some(option @ 1..), Some(length)) = (order.u16(body, at), order.u16(body, at + 2)) {
        match option {
            TIME_RESOLUTION_OPTION => {
                let resolution = *body.get(at + 4)?;
                let base: i128 = if resolution & 0x80 == 0 { 10 } else { 2 };
                interface.ticks_per_second = base.checked_pow((resolution & 0x7F).into())?;
            }
            TIME_OFFSET_OPTION => {
                interface.offset_seconds = i64::from_le_bytes(order.little_endian(body, at + 4)?);
            }
            _ => {}
        }
        at += 4 + usize::from(length).next_multiple_of(4);
    }
    Some(interface)
}

fn read_packet<'a>(
    order: ByteOrder,
    interfaces: &[Interface],
    kind: u32,
    body: &'a [u8],
) -> Option<Frame<'a>> {
    let index = match kind {
        SIMPLE_PACKET_BLOCK => {
            let link_type = interfaces.first()?.link_type;
            return Some(Frame { nanoseconds: None, link_type, bytes: body.get(4..)? });
        }
        OLD_PACKET_BLOCK => order.u16(body, 0)?.into(),
        _ => order.u32(body, 0)?,
    };
    let interface = interfaces.get(index as usize)?;
    let ticks = u64::from(order.u32(body, 4)?) << 32 | u64::from(order.u32(body, 8)?);
    Some(Frame {
        nanoseconds: Some(interface.nanoseconds(ticks)),
        link_type: interface.link_type,
        bytes: body.get(20..)?.get(..order.u32(body, 12)? as usize)?,
    })
}

/// What a file that is no capture seems to be, and what to do about it. None of it is quoted.
pub(super) fn describe(start: &[u8]) -> &'static str {
    match start {
        [] => "it is empty",
        [b'P', b'K', 3 | 5, ..] => "it is a zip archive; unpack it first",
        [b'7', b'z', 0xBC, 0xAF, ..] => "it is a 7z archive; unpack it first",
        [b'R', b'a', b'r', b'!', ..] => "it is a rar archive; unpack it first",
        [0xFD, b'7', b'z', b'X', ..] => "it is packed with xz; pipe it through `xz -dc`",
        [0x28, 0xB5, 0x2F, 0xFD, ..] => "it is packed with zstd; pipe it through `zstd -dc`",
        [b'B', b'Z', b'h', ..] => "it is packed with bzip2; pipe it through `bzip2 -dc`",
        [0x1F, 0x8B, ..] => "it is gzipped twice; pipe it through `gzip -dc`",
        [0xFF, 0xFE, ..] => "it is UTF-16 text, which PowerShell's `>` makes of a binary file",
        [b'{', ..] => "it looks like JSON; give the capture that it was decoded from",
        _ => "it does not begin as either does",
    }
}
