//! Moves a capture onto level ground, for a replay without the game's files.

use std::collections::BTreeMap;

use acmotion::{CellId, LandblockId, MotionTableId, Position, SetupId, Vec3};

use crate::{Activity, Description, Message, Movement, MovementKind, ObjectId, PhysicsState};

/// A body rests this far above the ground.
const REST_HEIGHT: f32 = 0.005;
/// Dungeons reach a few landblocks beyond their own, so those at the map's edge are moved inward.
const DUNGEON_BLOCKS: (u8, u8) = (4, 250);

/// Rewrites messages so that each object is a human figure on ground of its own at height 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Leveller {
    /// The true height of what each object last stood on.
    grounds: BTreeMap<ObjectId, f32>,
}

impl Leveller {
    /// The state that a levelled object has. Bodies of different floors now share one, and have
    /// the wrong size, so none may block another.
    pub fn state(state: PhysicsState) -> PhysicsState {
        PhysicsState(state.0 | PhysicsState::ETHEREAL.0)
    }

    /// `object` is whom the message is about, which for a client's message is the player.
    pub fn rewrite(&mut self, object: ObjectId, message: &mut Message) {
        match message {
            Message::UpdateMotion { motion, .. } => level_goal(&mut motion.movement),
            Message::UpdatePosition { position, .. } => {
                self.lower(object, &mut position.position, position.contact);
            }
            Message::PositionAndMovement { position, motion, .. } => {
                self.lower(object, &mut position.position, position.contact);
                level_goal(&mut motion.movement);
            }
            Message::SetState { state, .. } => *state = Self::state(*state),
            Message::CreateObject { description, .. }
            | Message::UpdateObject { description, .. } => self.describe(object, description),
            Message::DeleteObject { .. } => drop(self.grounds.remove(&object)),
            Message::MoveToState { report, contact, .. }
            | Message::AutonomousPosition { report, contact } => {
                self.lower(object, &mut report.position, *contact);
            }
            Message::Jump { report, .. } if report.has_position() => {
                self.lower(object, &mut report.position, true);
            }
            _ => {}
        }
    }

    fn describe(&mut self, object: ObjectId, description: &mut Description) {
        description.state = Self::state(description.state);
        description.setup = Some(SetupId::HUMAN);
        // A scale goes with its own clips: a retail player of scale 1.1 runs at the human's speed.
        description.scale = None;
        description.motion_table = description.motion_table.map(|_| MotionTableId::HUMAN);
        if let Some(position) = &mut description.position {
            self.lower(object, position, true);
        }
        if let Some(Activity::Moving { movement, .. }) = &mut description.activity {
            level_goal(movement);
        }
    }

    fn lower(&mut self, object: ObjectId, position: &mut Position, contact: bool) {
        let feet = position.origin.z - REST_HEIGHT;
        let known = self.grounds.get(&object).filter(|ground| !contact && **ground < feet);
        let ground = known.copied().unwrap_or(feet);
        self.grounds.insert(object, ground);
        (position.cell, position.origin) = outdoors(position.cell, position.origin);
        position.origin.z = feet - ground + REST_HEIGHT;
    }
}

fn level_goal(movement: &mut Movement) {
    if let MovementKind::MoveToObject { order, .. } | MovementKind::MoveToPosition(order) =
        &mut movement.kind
    {
        let (cell, origin) = outdoors(order.target_cell, order.target_pos);
        (order.target_cell, order.target_pos) = (cell, origin.with_z(REST_HEIGHT));
    }
}

/// The outdoor cell under a place, and the place in that cell's landblock. One that is off the map
/// stays as it is, for the engine to refuse.
fn outdoors(cell: CellId, origin: Vec3) -> (CellId, Vec3) {
    let mut block = cell.landblock();
    if cell.is_indoors() {
        let (low, high) = DUNGEON_BLOCKS;
        block = LandblockId::new(block.x().clamp(low, high), block.y().clamp(low, high));
    }
    match block.outdoor_cell(origin.x, origin.y) {
        Some(under) => (under, origin + under.landblock().offset_to(block)),
        None => (cell, origin),
    }
}
