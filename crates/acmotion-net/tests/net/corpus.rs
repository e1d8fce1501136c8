//! Real messages encode back to their bytes.
//!
//! Recorded traffic is not part of the repository, so this runs only when asked:
//! `ACMOTION_CORPUS=a.pcap:b.jsonl cargo test -p acmotion-net corpus -- --ignored --nocapture`.
//! A `.jsonl` file has one message a line, under `hex`. Any other file is a little-endian pcap of
//! Ethernet and IPv4.

use std::net::SocketAddr;
use std::path::Path;

use acmotion_net::{Message, MessageType, Reassembler};

use crate::messages::bytes;

fn listed(file: &Path) -> Vec<Vec<u8>> {
    let hex = |line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        case.get("error").is_none().then(|| bytes(case["hex"].as_str().unwrap()))
    };
    std::fs::read_to_string(file).unwrap().lines().filter_map(hex).collect()
}

/// `Capture` gives typed messages only, so that no caller is handed a password or chat.
fn recorded(file: &Path) -> Vec<Vec<u8>> {
    let (file, mut reassembler) = (std::fs::read(file).unwrap(), Reassembler::new());
    let (mut rest, mut messages) = (&file[24..], Vec::new());
    while let Some((header, after)) = rest.split_first_chunk::<16>() {
        let size = u32::from_le_bytes(header[8..12].try_into().unwrap());
        let frame;
        (frame, rest) = after.split_at(size as usize);
        let (ip, udp) = frame[14..].split_at(usize::from(frame[14] & 0xF) * 4);
        let end = |host: usize, port: usize| {
            let host: [u8; 4] = ip[host..host + 4].try_into().unwrap();
            SocketAddr::from((host, u16::from_be_bytes([udp[port], udp[port + 1]])))
        };
        reassembler.push(end(12, 0), end(16, 2), &udp[8..], |whole| messages.push(whole.to_vec()));
    }
    messages
}

#[test]
#[ignore = "needs recorded traffic, named by ACMOTION_CORPUS"]
fn every_message_of_a_corpus_encodes_back_to_its_bytes() {
    let files = std::env::var_os("ACMOTION_CORPUS").expect("ACMOTION_CORPUS names no files");
    for file in std::env::split_paths(&files) {
        let is_list = file.extension().is_some_and(|it| it == "jsonl");
        let (mut exact, mut described) = (0, 0);
        for original in if is_list { listed(&file) } else { recorded(&file) } {
            let Some(message) = Message::decode(&original).unwrap() else { continue };
            let encoded = message.encode().unwrap();
            if let MessageType::CreateObject | MessageType::UpdateObject = message.message_type() {
                assert_eq!(Message::decode(&encoded).unwrap(), Some(message));
                described += 1;
            } else {
                assert_eq!(encoded, original, "{}: {message:?}", file.display());
                exact += 1;
            }
        }
        assert!(exact > 0, "{} has no messages", file.display());
        println!("{}: {exact} byte for byte, {described} descriptions by value", file.display());
    }
}
