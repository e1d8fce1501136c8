//! Captures.

use acmotion_net::{CaptureWriter, Message, ObjectId, Seq};

use super::Desk;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn empty_pcap() -> Vec<u8> {
    CaptureWriter::new(Vec::new()).unwrap().finish().unwrap()
}

/// A pcap file with a thousand messages to a packet, where `CaptureWriter` would give each its own.
fn dense_pcap(messages: &[&[u8]]) -> Vec<u8> {
    let mut file = empty_pcap();
    for (sequence, messages) in (1..).zip(messages.chunks(1000)) {
        let mut fragments = Vec::<u8>::new();
        for message in messages {
            let count_and_size = 1 | (16 + message.len() as u32) << 16;
            fragments.extend([0, 0, count_and_size, 0].map(u32::to_le_bytes).as_flattened());
            fragments.extend(*message);
        }
        let size = fragments.len() as u32;
        let ([.., ip_high, ip_low], [.., udp_high, udp_low]) =
            ((size + 48).to_be_bytes(), (size + 28).to_be_bytes());
        file.extend(words(&[0, 0, size + 48, size + 48]));
        file.extend([
            0x45, 0, ip_high, ip_low, 0, 0, 0, 0, 64, 17, 0, 0, 192, 0, 2, 1, 192, 0, 2, 2,
        ]);
        file.extend([0x23, 0x28, 0x30, 0x39, udp_high, udp_low, 0, 0]);
        file.extend(words(&[sequence, 4, 0, 0, size]));
        file.extend(fragments);
    }
    file
}

#[test]
fn the_size_of_a_record() {
    let size = (16 << 20) + 1;
    let file = [empty_pcap(), words(&[0, 0, size, size])].concat();
    Desk::new().with("a.pcap", file).gives(&["decode", "a.pcap"], 1, "the limit is 16 MiB");
}

#[test]
fn interfaces_in_a_section() {
    let section = words(&[0x0A0D_0D0A, 28, 0x1A2B_3C4D, 1, !0, !0, 28]);
    let file = [section, words(&[1, 20, 101, 0, 20]).repeat(65_537)].concat();
    Desk::new().with("a.pcap", file).gives(&["decode", "a.pcap"], 1, "more than 65,536 interfaces");
}

#[test]
fn messages_in_a_replay() {
    let message = Message::PlayerTeleport { teleport_seq: Seq(1) }.encode().unwrap();
    let file = dense_pcap(&vec![&message[..]; 1_000_001]);
    Desk::new().with("a.pcap", file).gives(&["replay", "a.pcap"], 2, "over a million messages");
}

#[test]
fn objects_in_a_replay() {
    let create = |id| Message::CreateObject { object: ObjectId(id), description: Box::default() };
    let messages: Vec<_> = (1..=131_073).map(|id| create(id).encode().unwrap()).collect();
    let file = dense_pcap(&messages.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let desk = Desk::new().with("a.pcap", file);
    desk.gives(&["replay", "a.pcap"], 0, "skipped CreateObject of 0x00020001");
}
