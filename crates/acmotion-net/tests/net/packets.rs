//! Packets become each message exactly once, in bounded memory.

use std::net::SocketAddr;

use acmotion_net::Reassembler;

pub fn packet(sequence: u32, flags: u32, body: &[u8]) -> Vec<u8> {
    let header = [sequence, flags, 0, 0, body.len() as u32].map(u32::to_le_bytes);
    [header.as_flattened(), body].concat()
}

pub fn fragment(id: u64, index: u16, count: u16, bytes: &[u8]) -> Vec<u8> {
    let header = [count, bytes.len() as u16 + 16, index, 10].map(u16::to_le_bytes);
    [&id.to_le_bytes(), header.as_flattened(), bytes].concat()
}

fn whole(sequence: u32, text: &str) -> Vec<u8> {
    packet(sequence, 0x4, &fragment(1, 0, 1, text.as_bytes()))
}

#[derive(Default)]
struct Client {
    reassembler: Reassembler,
    heard: Vec<String>,
}

impl Client {
    fn hear(&mut self, server_port: u16, datagram: &[u8]) -> bool {
        let server = SocketAddr::from(([198, 51, 100, 1], server_port));
        let client = SocketAddr::from(([192, 0, 2, 1], 12345));
        let deliver = |bytes: &[u8]| self.heard.push(String::from_utf8_lossy(bytes).into());
        self.reassembler.push(server, client, datagram, deliver)
    }
}

#[test]
fn a_repeated_packet_is_dropped_but_a_late_one_and_a_repeated_message_are_not() {
    let mut client = Client::default();
    for (sequence, text) in [(5, "a"), (5, "a"), (900, "c"), (u32::MAX, "d"), (4, "b"), (901, "a")]
    {
        client.hear(9001, &whole(sequence, text));
    }
    client.hear(9001, &whole(900, "c"));
    client.hear(9003, &whole(900, "another server"));
    assert_eq!(client.heard, ["a", "c", "d", "b", "a", "another server"]);
}

#[test]
fn an_acknowledgement_does_not_use_up_its_number() {
    let mut client = Client::default();
    assert!(client.hear(9001, &packet(5, 0x4000, &[0; 4])));
    client.hear(9001, &whole(5, "a"));
    assert_eq!(client.heard, ["a"]);
}

#[test]
fn optional_headers_are_skipped() {
    let mut client = Client::default();
    let retransmit_request = [2u32, 7, 8].map(u32::to_le_bytes);
    let body = [retransmit_request.as_flattened(), &[0; 4 + 8 + 6], &fragment(1, 0, 1, b"a")];
    client.hear(9001, &packet(1, 0x4 | 0x1000 | 0x4000 | 0x100_0000 | 0x800_0000, &body.concat()));
    assert_eq!(client.heard, ["a"]);
}

#[test]
fn a_datagram_whose_sizes_do_not_add_up_gives_nothing() {
    let mut client = Client::default();
    let one_and_a_bit = [fragment(1, 0, 1, b"a"), vec![0; 7]].concat();
    assert!(!client.hear(9001, &packet(1, 0x4, &one_and_a_bit)));
    assert!(!client.hear(9001, &whole(1, "abc")[..38]));
    assert!(!client.hear(9001, &packet(1, 0x1000, &u32::MAX.to_le_bytes())));
    assert!(client.heard.is_empty());
}

#[test]
fn fragments_join_in_any_order_and_with_repeats() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let mut client = Client::default();
        let mut order = [0, 1, 1, 2, 2];
        rng.shuffle(&mut order);
        for (sequence, index) in (1..).zip(order.into_iter().chain([3])) {
            let piece = fragment(9, index, 4, &[b'a' + index as u8]);
            client.hear(9001, &packet(sequence, 0x4, &piece));
        }
        assert_eq!(client.heard, ["abcd"]);
        assert_eq!(client.reassembler.unfinished_bytes(), 0);
    }
}

#[test]
fn a_new_connection_starts_afresh_on_both_ports() {
    let mut client = Client::default();
    client.hear(9001, &whole(2, "first login"));
    client.hear(9001, &packet(3, 0x4, &fragment(9, 0, 2, b"old ")));
    client.hear(9000, &packet(0, 0x4_0000, &[0; 32]));
    client.hear(9001, &whole(2, "second login"));
    client.hear(9001, &packet(4, 0x4, &fragment(9, 1, 2, b"new")));
    assert_eq!(client.heard, ["first login", "second login"]);
}

#[test]
fn unfinished_messages_are_bounded_and_recent_ones_still_finish() {
    let mut client = Client::default();
    for id in 0..6000 {
        client.hear(9001, &packet(id, 0x4, &fragment(id.into(), 0, 2, &[b'a'; 4000])));
        assert!(client.reassembler.unfinished_bytes() <= 8 << 20);
    }
    for id in [0u32, 5990] {
        client.hear(9001, &packet(7000 + id, 0x4, &fragment(id.into(), 1, 2, b"z")));
    }
    assert_eq!(client.heard.iter().map(String::len).collect::<Vec<_>>(), [4001]);
}

#[test]
fn dead_flows_are_forgotten_before_live_ones() {
    let mut client = Client::default();
    for port in 10_000..20_000 {
        client.hear(port, &whole(1, "once"));
        client.hear(9001, &whole(1, "again and again"));
        assert!(client.reassembler.flow_count() <= 4096);
    }
    assert_eq!(client.heard.iter().filter(|text| *text != "once").count(), 1);
}
