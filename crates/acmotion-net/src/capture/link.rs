//! From a captured frame to the UDP datagram in it.

use std::net::{IpAddr, SocketAddr};

use etherparse::{EtherType, LaxNetSlice, LaxSlicedPacket, TransportSlice, UdpHeader};

const BSD_LOOPBACK: u16 = 0;
const ETHERNET: u16 = 1;
/// Raw IP had these numbers on some systems before it got one of its own.
const OLD_RAW_IP: [u16; 2] = [12, 14];
pub(super) const RAW_IP: u16 = 101;
const OPENBSD_LOOPBACK: u16 = 108;
const LINUX_COOKED: u16 = 113;
const RAW_IPV4: u16 = 228;
const RAW_IPV6: u16 = 229;
const LINUX_COOKED_V2: u16 = 276;

/// What a frame holds.
pub(super) enum Content<'a> {
    Udp(Datagram<'a>),
    OtherTraffic,
    UnknownLink,
}

pub(super) struct Datagram<'a> {
    pub from: SocketAddr,
    pub to: SocketAddr,
    /// As much of the payload as was captured.
    pub payload: &'a [u8],
    /// The size of the payload as it was sent.
    pub full_size: usize,
}

/// Slices laxly: the logger inside the client writes 0 for the IP length and the checksums.
pub(super) fn unwrap(link_type: u16, frame: &[u8]) -> Content<'_> {
    let ip_from = |start| LaxSlicedPacket::from_ip(frame.get(start..)?).ok();
    let cooked = |type_at: usize, start: usize| {
        let ether_type = u16::from_be_bytes(*frame.get(type_at..)?.first_chunk()?);
        Some(LaxSlicedPacket::from_ether_type(EtherType(ether_type), frame.get(start..)?))
    };
    let sliced = match link_type {
        ETHERNET => LaxSlicedPacket::from_ethernet(frame).ok(),
        BSD_LOOPBACK | OPENBSD_LOOPBACK => ip_from(4),
        RAW_IP | RAW_IPV4 | RAW_IPV6 => ip_from(0),
        LINUX_COOKED => cooked(14, 16),
        LINUX_COOKED_V2 => cooked(0, 20),
        _ if OLD_RAW_IP.contains(&link_type) => ip_from(0),
        _ => return Content::UnknownLink,
    };
    sliced.as_ref().and_then(datagram).map_or(Content::OtherTraffic, Content::Udp)
}

fn datagram<'a>(sliced: &LaxSlicedPacket<'a>) -> Option<Datagram<'a>> {
    let Some(TransportSlice::Udp(udp)) = &sliced.transport else { return None };
    let (from, to, segment): (IpAddr, IpAddr, _) = match sliced.net.as_ref()? {
        LaxNetSlice::Ipv4(ip) => {
            (ip.header().source().into(), ip.header().destination().into(), ip.payload().payload)
        }
        LaxNetSlice::Ipv6(ip) => {
            (ip.header().source().into(), ip.header().destination().into(), ip.payload().payload)
        }
        LaxNetSlice::Arp(_) => return None,
    };
    Some(Datagram {
        from: SocketAddr::new(from, udp.source_port()),
        to: SocketAddr::new(to, udp.destination_port()),
        // The game's own header says where the packet ends, so the UDP length need not be right.
        payload: segment.get(UdpHeader::LEN..)?,
        full_size: usize::from(udp.length()).saturating_sub(UdpHeader::LEN),
    })
}
