use super::{Event, EventKind};
use crate::broad_phase::BroadPhase;
use crate::map::Map;
use crate::space::BodyId;

/// All of the world that a step or a command touches, apart from the body itself.
pub(crate) struct StepContext<'a> {
    pub(crate) map: &'a Map,
    pub(crate) broad_phase: &'a mut BroadPhase,
    pub(crate) events: &'a mut Vec<Event>,
    pub(crate) now: f64,
    /// Above that of every earlier step and command. It gives the order of the bodies in a cell.
    pub(crate) order: u64,
    /// The sum of what the steps have added to their bodies' `work`. It says whether threads would pay.
    pub(crate) work: usize,
}

impl StepContext<'_> {
    #[inline]
    pub(crate) fn emit(&mut self, body: BodyId, kind: Option<impl Into<EventKind>>) {
        if let Some(kind) = kind {
            self.events.push(Event { body, kind: kind.into() });
        }
    }
}
