//! What must hold between ticks. Debug builds check it after each.

use super::World;
use crate::sweep::GroundState;

impl World {
    pub(super) fn check_invariants(&self) {
        let proxies = self.broad_phase.iter().count();
        assert_eq!(proxies, self.bodies().count(), "each proxy has a body in the order of steps");
        for body in self.bodies() {
            let (id, position, state) = (body.id, body.position(), body.physics.contact_state);
            assert!(position.origin.is_finite() && body.velocity().is_finite(), "{id} is finite");
            assert!(
                state.ground == GroundState::Airborne || state.contact.is_some(),
                "{id} has ground"
            );
            assert!(body.has_finished_step(), "{id} has finished its step");

            let proxy = self.broad_phase.get(id).expect("each body has a proxy");
            assert!(proxy.position == position, "{id} and its proxy are in one place");
            assert!(proxy.filter == body.mover.filter, "{id} and its proxy have one filter");
            assert!(proxy.arrival <= self.order, "{id} arrived in the past");
            let stored = self.broad_phase.proxies[id.index as usize].disc();
            assert!(stored == proxy.disc(), "{id} has its disc in its slot");
            let is_peaceful = proxy.filter.is_peaceful();
            assert!(
                self.broad_phase.bounds.hold(id.index, &proxy.disc(), is_peaceful),
                "{id} is filed"
            );

            if let Some(target) = body.steering.target() {
                assert!(self.body(target).is_ok(), "{id} follows a body that is there");
                assert!(self.followers.has(id, target), "{id} is listed as a follower");
            }
        }
    }
}
