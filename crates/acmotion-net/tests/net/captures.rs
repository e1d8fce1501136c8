//! Every framing of a capture gives the same messages, and damage costs no more than it must.

use std::io::{Read, Write};

use acmotion_net::*;
use etherparse::PacketBuilder;
use flate2::{Compression, write::GzEncoder};

use crate::packets::{fragment, packet};
use crate::random::Random;

/// What was read: the timed messages, and the warnings as text.
fn read(file: impl Read) -> (Vec<(f64, Message)>, Vec<String>) {
    let (mut messages, mut warnings) = (Vec::new(), Vec::new());
    for entry in Capture::new(file).unwrap() {
        match entry.unwrap() {
            Entry::Message(found) => messages.push((found.time, found.message)),
            Entry::Warning(warning) => warnings.push(warning.to_string()),
        }
    }
    (messages, warnings)
}

fn teleport(number: u16) -> Message {
    Message::PlayerTeleport { teleport_seq: Seq(number) }
}

fn two_teleports() -> (Vec<(f64, Message)>, Vec<String>) {
    (vec![(0.0, teleport(1)), (1.5, teleport(2))], Vec::new())
}

fn game_packet(number: u16) -> Vec<u8> {
    packet(number.into(), 0x4, &fragment(1, 0, 1, &teleport(number).encode().unwrap()))
}

fn ipv4(number: u16) -> Vec<u8> {
    let mut frame = Vec::new();
    let headers = PacketBuilder::ipv4([198, 51, 100, 1], [192, 0, 2, 1], 1).udp(9001, 12345);
    headers.write(&mut frame, &game_packet(number)).unwrap();
    frame
}

/// Turns a word into bytes, in one order or the other.
type Order = fn(u32) -> [u8; 4];

fn words(order: Order, words: &[u32]) -> Vec<u8> {
    words.iter().copied().flat_map(order).collect()
}

/// A pcap of two frames, 1.5 s apart, whose original lengths are wrong.
fn pcap(order: Order, per_second: u32, link: u32, frame: impl Fn(u16) -> Vec<u8>) -> Vec<u8> {
    let magic = if per_second == 1_000_000 { 0xA1B2_C3D4 } else { 0xA1B2_3C4D };
    let record = |number, seconds, fraction| {
        let frame = frame(number);
        [words(order, &[seconds, fraction, frame.len() as u32, 7]), frame].concat()
    };
    let version = if order(1)[0] == 1 { 0x0004_0002 } else { 0x0002_0004 };
    let header = words(order, &[magic, version, 0, 0, 0xFFFF, link]);
    [header, record(1, 1000, 0), record(2, 1001, per_second / 2)].concat()
}

fn plain_pcap(link: u32, frame: impl Fn(u16) -> Vec<u8>) -> Vec<u8> {
    pcap(u32::to_le_bytes, 1_000_000, link, frame)
}

fn block(order: Order, kind: u32, fields: &[u32], bytes: &[u8]) -> Vec<u8> {
    let mut body = [&words(order, fields), bytes].concat();
    body.resize(body.len().next_multiple_of(4), 0);
    let length = body.len() as u32 + 12;
    [words(order, &[kind, length]), body, words(order, &[length])].concat()
}

fn section(order: Order) -> Vec<u8> {
    block(order, 0x0A0D_0D0A, &[0x1A2B_3C4D, 0, u32::MAX, u32::MAX], &[])
}

/// Two sections in opposite byte orders, with different clocks and a block of an unknown kind.
fn pcapng() -> Vec<u8> {
    let (little, big): (Order, Order) = (u32::to_le_bytes, u32::to_be_bytes);
    let size = ipv4(1).len() as u32;
    [
        section(little),
        block(little, 1, &[101, 0], &[]),
        block(little, 6, &[0, 0, 1_000_000_000, size, size], &ipv4(1)),
        block(little, 0xBAD, &[], b"comment"),
        section(big),
        block(big, 1, &[1 << 16, 0], &[]),
        // Eighths of a second, counted from 1,000 s.
        block(big, 1, &[101 << 16, 0, 0x0009_0001, 0x8300_0000, 0x000E_0008, 0, 1000], &[]),
        block(big, 6, &[1, 0, 12, size, size], &ipv4(2)),
    ]
    .concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn written(count: u32) -> (Vec<u8>, Vec<(f64, Message)>) {
    let mut random = Random::new(5);
    let messages: Vec<_> =
        (0..count).map(|at| (f64::from(at) / 4.0, random.any_message())).collect();
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    messages.iter().for_each(|(time, message)| writer.write(*time, message).unwrap());
    (writer.finish().unwrap(), messages)
}

#[test]
fn what_is_written_is_read_back() {
    let (file, messages) = written(500);
    assert_eq!(read(&file[..]), (messages, Vec::new()));
}

#[test]
fn every_container_gives_the_same_messages() {
    let plain = plain_pcap(101, ipv4);
    let files = [
        pcap(u32::to_be_bytes, 1_000_000, 101, ipv4),
        pcap(u32::to_le_bytes, 1_000_000_000, 101, ipv4),
        pcapng(),
        gzip(&pcapng()),
        [gzip(&plain[..50]), gzip(&plain[50..])].concat(),
        // Two files joined, each with its own header. The second repeats the first's packet.
        [&plain[..24 + 16 + ipv4(1).len()], &pcap(u32::to_be_bytes, 1_000_000_000, 101, ipv4)]
            .concat(),
    ];
    for file in files {
        assert_eq!(read(&file[..]), two_teleports());
    }
}

#[test]
fn every_link_type_gives_the_same_messages() {
    let ethernet = [&[0; 12][..], &[8, 0]].concat();
    let links = [
        (0, vec![2, 0, 0, 0]),
        (1, ethernet.clone()),
        (1, [&[0; 12][..], &[0x81, 0, 0, 5, 8, 0]].concat()),
        (113, [&[0; 14][..], &[8, 0]].concat()),
        (276, [&[8, 0][..], &[0; 18]].concat()),
    ];
    for (link, header) in links {
        let file = plain_pcap(link, |number| [&header[..], &ipv4(number), b"trailer"].concat());
        assert_eq!(read(&file[..]), two_teleports(), "link type {link}");
    }
    let ipv6 = |number| {
        let mut frame = Vec::new();
        let headers = PacketBuilder::ipv6([1; 16], [2; 16], 1).udp(9001, 12345);
        headers.write(&mut frame, &game_packet(number)).unwrap();
        frame
    };
    assert_eq!(read(&plain_pcap(101, ipv6)[..]), two_teleports());
    let as_the_client_logs = |number| {
        let mut frame = ipv4(number);
        frame[2..4].fill(0);
        [&ethernet[..], &frame].concat()
    };
    assert_eq!(read(&plain_pcap(1, as_the_client_logs)[..]), two_teleports());
}

#[test]
fn a_pipe_may_give_one_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut into[..1])
        }
    }
    for file in [pcapng(), gzip(&pcapng())] {
        assert_eq!(read(Trickle(&file)), two_teleports());
    }
}

#[test]
fn a_capture_cut_anywhere_gives_every_whole_message_and_a_warning() {
    let file = plain_pcap(101, ipv4);
    let second_record = 24 + 16 + ipv4(1).len();
    for length in second_record + 1..file.len() {
        let warning = "the capture is cut short in the record at byte 112, after 0.000000 s";
        assert_eq!(read(&file[..length]), (vec![(0.0, teleport(1))], vec![warning.into()]));
    }
    let (file, messages) = written(300);
    let packed = gzip(&file);
    let (found, warnings) = read(&packed[..packed.len() * 3 / 4]);
    assert!(found.len() > 200 && messages.starts_with(&found));
    assert!(warnings[0].contains("cut short"));
}

#[test]
fn a_bad_message_is_reported_with_its_time_and_skipped() {
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    writer.write(10.0, &teleport(1)).unwrap();
    writer.write_bytes(10.25, Direction::ServerToClient, &[0x48, 0xF7, 0, 0, 1]).unwrap();
    writer.write(11.5, &teleport(2)).unwrap();
    let warning = "skipped a message at 0.250000 s: UpdatePosition is cut short at byte 5";
    assert_eq!(read(&writer.finish().unwrap()[..]), (two_teleports().0, vec![warning.into()]));
}

#[test]
fn a_record_past_the_limit_is_damage_and_not_an_allocation() {
    let file = [plain_pcap(101, ipv4), words(u32::to_le_bytes, &[0, 0, 16 << 20, 0])].concat();
    let (messages, warnings) = read(&file[..]);
    assert_eq!(messages.len(), 2);
    assert!(warnings[0].contains("damaged at byte 200") && warnings[0].contains("limit is 16 MiB"));
}

#[test]
fn interfaces_are_limited() {
    let interface = block(u32::to_le_bytes, 1, &[101, 0], &[]);
    let file = [section(u32::to_le_bytes), interface.repeat(65_537)].concat();
    assert!(read(&file[..]).1[0].contains("more than 65,536 interfaces"));
}

#[test]
fn packets_that_cannot_be_read_are_warned_of_once() {
    let (_, warnings) = read(&plain_pcap(127, ipv4)[..]);
    assert!(matches!(&warnings[..], [only] if only.contains("link type 127")));
    let (_, warnings) = read(&plain_pcap(101, |number| ipv4(number)[..60].to_vec())[..]);
    assert!(matches!(&warnings[..], [only] if only.contains("only in part (2)")));
}

#[test]
fn a_file_that_is_no_capture_is_refused_with_what_it_is() {
    let cases: [(&[u8], &str); 5] = [
        (b"", "it is empty"),
        (b"PK\x03\x04....", "zip archive"),
        (b"\n\r\r\nsome text that begins like pcapng", "does not begin as either"),
        (&gzip(b"{\"time\":0}"), "JSON"),
        (&plain_pcap(1, ipv4)[..20], "ends inside its header"),
    ];
    for (file, cause) in cases {
        let error = Capture::new(file).err().unwrap().to_string();
        assert!(error.starts_with("not a pcap or pcapng") && error.contains(cause), "{error}");
    }
}

#[test]
fn damage_after_a_message_never_costs_that_message() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (file, first_message_ends) in [(plain_pcap(101, ipv4), 112), (pcapng(), 152)] {
        for _ in 0..300 {
            let mut damaged = file.clone();
            for _ in 0..3 {
                damaged[rng.usize(first_message_ends..file.len())] = rng.u8(..);
            }
            assert_eq!(read(&damaged[..]).0[0], (0.0, teleport(1)));
        }
    }
}

#[test]
fn a_long_message_is_split_and_joined_again() {
    let held = |id| Attachment { object: ObjectId(id), location: id };
    let description =
        Description { children: Some((0..200).map(held).collect()), ..<_>::default() };
    let message = Message::CreateObject { object: ObjectId(1), description: description.into() };
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    writer.write(0.0, &message).unwrap();
    let file = writer.finish().unwrap();
    let mut capture = Capture::new(&file[..]).unwrap();
    assert!(matches!(capture.next(), Some(Ok(Entry::Message(found))) if found.message == message));
    assert_eq!(capture.game_packet_count(), 4);
}
