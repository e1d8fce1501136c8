//! Route files.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion_nav::{Action, Format, Mode, Node, Route};

use crate::AcmPosition;
use crate::buffers::{self, Buffer, item};
use crate::handles::{self, read};
use crate::status::{AcmStatus, Failure, Result, answer, run};

/// Places to go to and things to do, in order, as VTank and metaf keep them.
#[derive(Clone)]
pub struct AcmRoute(pub(crate) Route);

/// A format that a route is saved in.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmRouteFormat(pub u32);

impl AcmRouteFormat {
    /// VTank's `.nav`.
    pub const NAV: Self = Self(0);
    /// metaf's `.af`.
    pub const AF: Self = Self(1);
}

/// How a route is followed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmRouteMode {
    /// To the last node, and no further.
    #[default]
    Once = 0,
    /// From the last node on to the first.
    Circular = 1,
    /// Back and forth.
    Linear = 2,
    /// Behind someone.
    Follow = 3,
}

/// What a bot does at a node.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmNodeKind {
    /// Goes there.
    #[default]
    Point = 0,
    /// Goes there, and waits until the server agrees.
    Checkpoint = 1,
    /// Uses the portal with an id.
    Portal = 2,
    /// Casts the spell in its text.
    Recall = 3,
    /// Waits.
    Pause = 4,
    /// Types its text into the chat box.
    Chat = 5,
    /// Opens the window of the vendor with an id.
    Vendor = 6,
    /// Uses a portal or another object, which it seeks by name and class.
    Use = 7,
    /// Talks to someone, whom it seeks likewise.
    Talk = 8,
    /// Turns and jumps.
    Jump = 9,
    /// Follows someone with an id.
    Follow = 10,
    /// Something that this interface has no name for.
    Other = 11,
}

/// One step of a route. Its place is that of the object, if it seeks one. Fields that its kind lacks
/// are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmNode {
    /// In map units of 240 m, and negative in the west.
    pub east: f64,
    /// In map units, and negative in the south.
    pub north: f64,
    /// The height, in metres.
    pub z: f64,
    /// Of a pause, or of a jump's charge, whose fifth decimal is 4 for left and 5 for right.
    pub milliseconds: f64,
    /// Of a jump, in degrees clockwise from north.
    pub heading: f64,
    /// What the bot does.
    pub kind: AcmNodeKind,
    /// Of a portal, a vendor or someone to follow.
    pub object_id: u32,
    /// Decal's class of the object that it seeks.
    pub object_class: i32,
    /// Whether a jump is at a walk.
    pub shift: bool,
}

impl From<&Node> for AcmNode {
    fn from(node: &Node) -> Self {
        let at = node.place().unwrap_or(node.at);
        let plain =
            |kind| Self { east: at.east, north: at.north, z: at.z(), kind, ..Self::default() };
        match node.action {
            Action::Point => plain(AcmNodeKind::Point),
            Action::Checkpoint => plain(AcmNodeKind::Checkpoint),
            Action::Portal(object_id) => Self { object_id, ..plain(AcmNodeKind::Portal) },
            Action::Recall(_) => plain(AcmNodeKind::Recall),
            Action::Pause(milliseconds) => Self { milliseconds, ..plain(AcmNodeKind::Pause) },
            Action::Chat(_) => plain(AcmNodeKind::Chat),
            Action::Vendor(ref it) => Self { object_id: it.id, ..plain(AcmNodeKind::Vendor) },
            Action::Use(ref it) => Self { object_class: it.class, ..plain(AcmNodeKind::Use) },
            Action::Talk(ref it) => Self { object_class: it.class, ..plain(AcmNodeKind::Talk) },
            Action::Jump { heading, shift, ms } => {
                Self { heading, shift, milliseconds: ms, ..plain(AcmNodeKind::Jump) }
            }
            Action::Follow(ref it) => Self { object_id: it.id, ..plain(AcmNodeKind::Follow) },
            _ => plain(AcmNodeKind::Other),
        }
    }
}

fn hand_over(routes: Vec<Route>, out: Buffer<*mut AcmRoute>) -> Result<()> {
    out.fill(routes.into_iter().map(|route| handles::register(AcmRoute(route))))
}

/// Reads the routes in a `.nav`, `.af` or `.met` file of up to 64 MiB. Free each of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_read(
    path: *const c_char,
    routes: *mut *mut AcmRoute,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (path, routes) =
        unsafe { (buffers::text("path", path), Buffer::new(routes, capacity, count)) };
    run(|| hand_over(acmotion_nav::read(path?)?, routes))
}

/// As `acm_route_read`, from a file's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_parse(
    bytes: *const u8,
    length: usize,
    routes: *mut *mut AcmRoute,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (bytes, routes) =
        unsafe { (buffers::slice("bytes", bytes, length), Buffer::new(routes, capacity, count)) };
    run(|| hand_over(acmotion_nav::parse(bytes?)?, routes))
}

/// A route that goes once through some positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_through(
    positions: *const AcmPosition,
    length: usize,
    route: Option<&mut MaybeUninit<*mut AcmRoute>>,
) -> AcmStatus {
    handles::create(route, || {
        // SAFETY: the caller's contract.
        let positions = unsafe { buffers::slice("positions", positions, length) }?;
        let positions = positions.iter().map(|position| position.finite("a position"));
        Ok(AcmRoute(Route::through(&positions.collect::<Result<Vec<_>>>()?)))
    })
}

/// Frees a route.
#[unsafe(no_mangle)]
pub extern "C" fn acm_route_free(route: *mut AcmRoute) -> AcmStatus {
    handles::free(route)
}

/// Its name within a meta or an `.af` file. That of a `.nav` file is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_name(
    route: *const AcmRoute,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| read(route, |route| text.fill_text(route.0.name.as_deref().unwrap_or_default())))
}

/// What the bot does at the end.
#[unsafe(no_mangle)]
pub extern "C" fn acm_route_mode(
    route: *const AcmRoute,
    mode: Option<&mut MaybeUninit<AcmRouteMode>>,
) -> AcmStatus {
    answer(mode, || {
        read(route, |route| {
            Ok(match route.0.mode {
                Mode::Circular => AcmRouteMode::Circular,
                Mode::Linear => AcmRouteMode::Linear,
                Mode::Follow => AcmRouteMode::Follow,
                _ => AcmRouteMode::Once,
            })
        })
    })
}

/// Its steps, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_nodes(
    route: *const AcmRoute,
    nodes: *mut AcmNode,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let nodes = unsafe { Buffer::new(nodes, capacity, count) };
    run(|| read(route, |route| nodes.fill(route.0.nodes.iter().map(Into::into))))
}

/// The spell, the chat line or the object's name of the node with an index. Others have it empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_node_text(
    route: *const AcmRoute,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| {
        read(route, |AcmRoute(Route { nodes, .. })| {
            text.fill_text(item("node", nodes, index)?.action.text().unwrap_or_default())
        })
    })
}

/// For each leg that no check can judge, the index of the node at fault: a portal, a recall, a chat
/// command that may move the player, or a jump that lacks a heading or a point at either end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_unjudged(
    route: *const AcmRoute,
    nodes: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let nodes = unsafe { Buffer::new(nodes, capacity, count) };
    run(|| read(route, |route| nodes.fill(route.0.unjudged().iter().map(|leg| leg.node as u32))))
}

/// The text of a file that holds the route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_format(
    route: *const AcmRoute,
    format: AcmRouteFormat,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| {
        read(route, |route| {
            let format = match format {
                AcmRouteFormat::NAV => Format::Nav,
                AcmRouteFormat::AF => Format::Af,
                AcmRouteFormat(code) => return Err(Failure::unknown("a route format", code)),
            };
            text.fill_text(&format.write(std::slice::from_ref(&route.0))?)
        })
    })
}
