//! From UDP datagrams to whole messages.

pub(crate) mod packet;

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;

use packet::{FragmentHeader, Packet};
use rustc_hash::FxHashMap;

/// Past this many flows, the half that has been silent longest is forgotten.
const MAX_FLOWS: usize = 4096;
/// Past this many bytes of unfinished messages, the half that has waited longest is dropped.
const MAX_UNFINISHED_BYTES: usize = 8 << 20;
/// What holding a fragment costs beside its bytes, at most: a node of the tree, a slot of the map.
const FRAGMENT_OVERHEAD: usize = 512;

/// Joins the game's UDP packets into whole messages, and drops repeated packets.
///
/// It opens no socket, checks no checksum and sends no acknowledgement. It takes any number of
/// connections in both directions, and its memory is bounded whatever it is fed.
#[derive(Default)]
pub struct Reassembler {
    flows: FxHashMap<(SocketAddr, SocketAddr), Flow>,
    unfinished: Unfinished,
    /// Counts packets with fragments. It is the only clock here.
    now: u64,
}

impl Reassembler {
    /// A reassembler that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the payload of one datagram, and calls `deliver` with each message that it completes,
    /// opcode first. Returns whether it was a game packet, which it is when its sizes add up.
    pub fn push(
        &mut self,
        from: SocketAddr,
        to: SocketAddr,
        datagram: &[u8],
        mut deliver: impl FnMut(&[u8]),
    ) -> bool {
        let Some(packet) = Packet::parse(datagram) else { return false };
        if packet.is_connect_request {
            self.forget_connection(from, to);
        }
        // A packet without fragments may reuse a number, so it must not mark that number as seen.
        if packet.has_fragments()
            && let Some(flow) = self.admit(from, to, packet.sequence)
        {
            for (header, bytes) in packet.fragments().filter(|(it, _)| it.index < it.count) {
                if header.count == 1 {
                    deliver(bytes);
                } else if let Some(whole) = self.unfinished.add(flow, header, bytes, self.now) {
                    deliver(&whole);
                }
            }
        }
        true
    }

    /// How many one-way flows it remembers: at most 4,096. For tests: it is no stable API.
    #[doc(hidden)]
    pub fn flow_count(&self) -> usize {
        self.flows.len()
    }

    /// The memory that unfinished messages take: at most 8 MiB. For tests, likewise.
    #[doc(hidden)]
    pub fn unfinished_bytes(&self) -> usize {
        self.unfinished.cost
    }

    /// The id of the packet's flow, or `None` if the flow has already delivered that packet.
    fn admit(&mut self, from: SocketAddr, to: SocketAddr, sequence: u32) -> Option<u64> {
        self.now += 1;
        if self.flows.len() == MAX_FLOWS && !self.flows.contains_key(&(from, to)) {
            let cutoff = median(self.flows.values().map(|flow| flow.last_heard));
            self.flows.retain(|_, flow| flow.last_heard > cutoff);
        }
        let flow = self.flows.entry((from, to)).or_insert_with(|| Flow::new(self.now));
        flow.last_heard = self.now;
        flow.mark_delivered(sequence).then_some(flow.id)
    }

    /// A server listens on one port and sends from the next, so a connection has four flows.
    fn forget_connection(&mut self, server: SocketAddr, client: SocketAddr) {
        for port in [server.port(), server.port().wrapping_add(1)] {
            let server = SocketAddr::new(server.ip(), port);
            self.flows.remove(&(server, client));
            self.flows.remove(&(client, server));
        }
    }
}

/// The packets from one address and port to another.
struct Flow {
    /// Never reused, so that a new connection cannot finish an old one's messages.
    id: u64,
    last_heard: u64,
    /// The last 16,384 sequence numbers, in pages of 32: the page's number and a bit for each.
    /// Unlike a sliding window, one wild number disturbs only one page.
    delivered: Box<[(u32, u32); 512]>,
}

impl Flow {
    fn new(now: u64) -> Self {
        Self { id: now, last_heard: now, delivered: Box::new([(0, 0); 512]) }
    }

    /// Returns whether the number is new.
    fn mark_delivered(&mut self, sequence: u32) -> bool {
        let (page, bit) = (sequence / 32, 1 << (sequence % 32));
        let slot = &mut self.delivered[page as usize % self.delivered.len()];
        let seen = if slot.0 == page { slot.1 } else { 0 };
        *slot = (page, seen | bit);
        seen & bit == 0
    }
}

/// The messages that still lack a fragment, by flow and message id.
#[derive(Default)]
struct Unfinished {
    messages: HashMap<(u64, u64), Pieces>,
    cost: usize,
}

#[derive(Default)]
struct Pieces {
    count: u16,
    by_index: BTreeMap<u16, Vec<u8>>,
    cost: usize,
    last_heard: u64,
}

impl Unfinished {
    /// Returns the message if this fragment completes it.
    fn add(&mut self, flow: u64, at: FragmentHeader, bytes: &[u8], now: u64) -> Option<Vec<u8>> {
        let cost = bytes.len() + FRAGMENT_OVERHEAD;
        while self.cost + cost > MAX_UNFINISHED_BYTES {
            let cutoff = median(self.messages.values().map(|pieces| pieces.last_heard));
            self.messages.retain(|_, pieces| pieces.last_heard > cutoff);
            self.cost = self.messages.values().map(|pieces| pieces.cost).sum();
        }
        let key = (flow, at.message_id);
        let pieces = self.messages.entry(key).or_default();
        if pieces.count != at.count {
            self.cost -= pieces.cost;
            *pieces = Pieces { count: at.count, ..Pieces::default() };
        }
        pieces.last_heard = now;
        pieces.by_index.entry(at.index).or_insert_with(|| {
            pieces.cost += cost;
            self.cost += cost;
            bytes.to_vec()
        });
        if pieces.by_index.len() < at.count.into() {
            return None;
        }
        let whole = self.messages.remove(&key)?;
        self.cost -= whole.cost;
        Some(whole.by_index.into_values().collect::<Vec<_>>().concat())
    }
}

fn median(times: impl Iterator<Item = u64>) -> u64 {
    let mut times: Vec<u64> = times.collect();
    let middle = times.len() / 2;
    *times.select_nth_unstable(middle).1
}
