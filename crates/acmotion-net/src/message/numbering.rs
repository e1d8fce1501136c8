//! Translates the motions in a message, for a server or a client from before 2014.

use acmotion::{Motion, MotionNumbering};

use super::{Activity, Message, MotionIndex, Movement, MovementKind, RawState, WireAction};

impl Message {
    /// Gives every motion in the message the number that `to` has for it.
    ///
    /// The engine and [`Mirror`](crate::Mirror) use [`MotionNumbering::Last`]. A motion that `to`
    /// lacks is left out, or if it is the stance, becomes `NonCombat`. Returns how many were.
    ///
    /// ```
    /// # use acmotion::{Assets, MotionNumbering, World};
    /// # use acmotion_net::{Message, Mirror, ObjectId};
    /// # let assets = Assets::new(acmotion_build::demo::world());
    /// # let mut message = Message::PlayerCreate { object: ObjectId(0x5000_0001) };
    /// let servers = assets.source().numbering();
    /// let mut mirror = Mirror::new(World::new(assets));
    ///
    /// message.renumber(servers, MotionNumbering::Last);
    /// mirror.receive(&message)?;
    /// for mut answer in mirror.take_outgoing() {
    ///     answer.renumber(MotionNumbering::Last, servers);
    /// }
    /// # Ok::<(), acmotion_net::Error>(())
    /// ```
    pub fn renumber(&mut self, from: MotionNumbering, to: MotionNumbering) -> usize {
        let mut translator = Translator { from, to, left_out: 0 };
        match self {
            Self::UpdateMotion { motion, .. } | Self::PositionAndMovement { motion, .. } => {
                translator.movement(&mut motion.movement);
            }
            Self::CreateObject { description, .. } | Self::UpdateObject { description, .. } => {
                if let Some(Activity::Moving { movement, .. }) = &mut description.activity {
                    translator.movement(movement);
                }
            }
            Self::MoveToState { state, .. } => translator.keys(state),
            _ => {}
        }
        translator.left_out
    }
}

struct Translator {
    from: MotionNumbering,
    to: MotionNumbering,
    left_out: usize,
}

impl Translator {
    fn motion(&mut self, motion: Motion) -> Option<Motion> {
        let translated = self.from.translate(motion.0, self.to);
        self.left_out += usize::from(translated.is_none());
        translated.map(Motion)
    }

    fn index(&mut self, index: MotionIndex) -> Option<MotionIndex> {
        self.motion(Motion(index.0.into())).map(MotionIndex::from)
    }

    fn actions(&mut self, actions: &mut Vec<WireAction>) {
        actions.retain_mut(|it| self.index(it.command).map(|new| it.command = new).is_some());
    }

    fn movement(&mut self, movement: &mut Movement) {
        movement.stance = self.index(movement.stance).unwrap_or(Motion::NON_COMBAT.into());
        let MovementKind::Interpreted(state) = &mut movement.kind else { return };
        for command in [
            &mut state.style,
            &mut state.forward_command,
            &mut state.sidestep_command,
            &mut state.turn_command,
        ] {
            *command = command.and_then(|index| self.index(index));
        }
        self.actions(&mut state.actions);
    }

    fn keys(&mut self, state: &mut RawState) {
        let RawState { style, forward, sidestep, turn, .. } = state;
        for command in [style, &mut forward.command, &mut sidestep.command, &mut turn.command] {
            *command = command.and_then(|motion| self.motion(motion));
        }
        self.actions(&mut state.actions);
    }
}
