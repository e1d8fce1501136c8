//! A pcap or pcapng file, gzipped or not, which is read and then replayed.

#![no_main]

use std::io::Write;

use acmotion_fuzz::conformance::ASSETS;
use acmotion_fuzz::{assert_finite, session};
use acmotion_net::{Capture, CaptureWriter, Entry, Replay, ReplayOptions};
use flate2::{Compression, write::GzEncoder};

const MOST_TICKS: usize = 40;

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("captures", seeds()), |bytes: &[u8]| {
    let Ok(capture) = Capture::new(bytes) else { return };
    let messages = capture.filter_map(|entry| match entry.unwrap() {
        Entry::Message(captured) => Some(captured),
        Entry::Warning(_) => None,
    });
    let mut replay = Replay::new(ASSETS.clone(), messages.collect(), ReplayOptions::default());
    for _ in 0..MOST_TICKS {
        replay.step().unwrap();
    }
    assert_finite(replay.world());
    replay.scores();
});

/// The link types of raw IP, Ethernet, loopback and Linux's two cooked forms, each with its header.
const LINKS: [(u32, &[u8]); 5] = [
    (101, b""),
    (1, b"MAC-toMACfro\x08\0"),
    (0, b"\x02\0\0\0"),
    (113, b"\0\0\0\x01\0\x06MAC-from\x08\0"),
    (276, b"\x08\0\0\0\0\0\0\x01\0\x01\0\x06MAC-from"),
];

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    (0..20).flat_map(|seed| {
        let mut writer = CaptureWriter::new(Vec::new()).unwrap();
        for (index, message) in (0..).zip(session(seed)) {
            writer.write(f64::from(index) / 10.0, &message).unwrap();
        }
        if seed % 4 == 0 {
            // Long enough to be split into fragments.
            let direction = acmotion_net::Direction::ServerToClient;
            writer.write_bytes(1.2, direction, &[0x45, 0xF7, 0, 0].repeat(130)).unwrap();
        }
        let pcap = writer.finish().unwrap();
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(&pcap).unwrap();
        [to_pcapng(&pcap, LINKS[seed as usize % LINKS.len()]), gzip.finish().unwrap(), pcap]
    })
}

fn to_pcapng(pcap: &[u8], (link_type, link_header): (u32, &[u8])) -> Vec<u8> {
    let mut file = block(0x0A0D_0D0A, &[0x1A2B_3C4D, 1, !0, !0], &[]);
    // The option says that times are in microseconds.
    file.extend(block(1, &[link_type, 0xFFFF, 0x0001_0009, 6, 0], &[]));
    let mut rest = &pcap[24..];
    while let Some((header, after)) = rest.split_first_chunk::<16>() {
        let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
        let packet;
        (packet, rest) = after.split_at(word(2) as usize);
        let frame = [link_header, packet].concat();
        let (micros, size) = (word(0) * 1_000_000 + word(1), frame.len() as u32);
        file.extend(block(6, &[0, 0, micros, size, size], &frame));
    }
    file
}

fn block(kind: u32, fields: &[u32], data: &[u8]) -> Vec<u8> {
    let mut body: Vec<_> = fields.iter().flat_map(|field| field.to_le_bytes()).collect();
    body.extend(data);
    body.resize(body.len().next_multiple_of(4), 0);
    let length = (body.len() as u32 + 12).to_le_bytes();
    [&kind.to_le_bytes()[..], &length, &body, &length].concat()
}
