//! The ids of motions, and their kinds.

use std::fmt;
use std::str::FromStr;

use super::motion_names::{ALIASES, NAMES};
use crate::{Error, Result};

/// Something that a body can be told to do: a stance, a cycle, an action or a modifier.
///
/// The high bits of the id give its kinds, and the low 16 are its index on the wire. Every motion
/// of the game has a name, which it prints as and parses from; the common ones have a constant too.
///
/// ```
/// use acmotion::Motion;
///
/// assert_eq!("RunForward".parse::<Motion>()?, Motion::RUN_FORWARD);
/// assert_eq!(Motion::from_index(0x87), Some(Motion::WAVE));
/// assert_eq!(Motion(0x1300_007D).to_string(), "BowDeep");
/// # Ok::<(), acmotion::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Motion(pub u32);

impl Motion {
    /// Standing still.
    pub const READY: Self = Self(0x4100_0003);
    /// Walking. As a key it runs while run is held.
    pub const WALK_FORWARD: Self = Self(0x4500_0005);
    /// Backing away, which plays as [`Self::WALK_FORWARD`] at −0.65 times the speed.
    pub const WALK_BACKWARDS: Self = Self(0x4500_0006);
    /// Running, as a server states it. The key is [`Self::WALK_FORWARD`] with [`Hold::Run`](crate::Hold::Run).
    pub const RUN_FORWARD: Self = Self(0x4400_0007);
    /// Lying where it fell.
    pub const FALLEN: Self = Self(0x4000_0008);
    /// A door that is open, or a switch that is on.
    pub const ON: Self = Self(0x4000_000B);
    /// A door that is shut, or a switch that is off.
    pub const OFF: Self = Self(0x4000_000C);
    /// Turning clockwise, seen from above.
    pub const TURN_RIGHT: Self = Self(0x6500_000D);
    /// Turning anticlockwise, which plays as [`Self::TURN_RIGHT`] in reverse.
    pub const TURN_LEFT: Self = Self(0x6500_000E);
    /// Stepping to the right.
    pub const SIDE_STEP_RIGHT: Self = Self(0x6500_000F);
    /// Stepping to the left, which plays as [`Self::SIDE_STEP_RIGHT`] in reverse.
    pub const SIDE_STEP_LEFT: Self = Self(0x6500_0010);
    /// Dying, and then lying dead.
    pub const DEAD: Self = Self(0x4000_0011);
    /// Crouching.
    pub const CROUCH: Self = Self(0x4100_0012);
    /// Sitting.
    pub const SITTING: Self = Self(0x4100_0013);
    /// Lying asleep.
    pub const SLEEPING: Self = Self(0x4100_0014);
    /// What a creature plays while it is off walkable ground.
    pub const FALLING: Self = Self(0x4000_0015);
    /// The stance of unarmed combat.
    pub const HAND_COMBAT: Self = Self(0x8000_003C);
    /// The stance of peace, which most bodies start in.
    pub const NON_COMBAT: Self = Self(0x8000_003D);
    /// The stance with a one-handed weapon.
    pub const SWORD_COMBAT: Self = Self(0x8000_003E);
    /// The stance with a bow.
    pub const BOW_COMBAT: Self = Self(0x8000_003F);
    /// The stance for casting spells.
    pub const MAGIC: Self = Self(0x8000_0049);
    /// An emote: cheering.
    pub const CHEER: Self = Self(0x1300_004C);
    /// An emote: waving.
    pub const WAVE: Self = Self(0x1300_0087);

    /// The motion with this 16-bit index on the wire, if the game has one.
    pub fn from_index(index: u16) -> Option<Self> {
        let &(kinds, _) = NAMES.get(usize::from(index))?;
        Some(Self(u32::from(kinds) << 24 | u32::from(index)))
    }

    /// Its 16-bit index on the wire.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    /// The game's name for it, if it has one.
    pub fn name(self) -> Option<&'static str> {
        let &(_, name) = NAMES.get(usize::from(self.index()))?;
        (Self::from_index(self.index()) == Some(self)).then_some(name)
    }

    /// Every motion that has a name, in order of index.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(Self::from_index)
    }

    /// Whether it is a stance, which decides what every other motion plays.
    #[inline]
    pub const fn is_stance(self) -> bool {
        self.0 & 0x8000_0000 != 0
    }

    /// Whether it can be a cycle: a loop that plays until another replaces it.
    #[inline]
    pub const fn is_cycle(self) -> bool {
        self.0 & 0x4000_0000 != 0
    }

    /// Whether it can be a modifier: a velocity or spin added to the cycle. Turns and sidesteps are
    /// both cycles and modifiers.
    #[inline]
    pub const fn is_modifier(self) -> bool {
        self.0 & 0x2000_0000 != 0
    }

    /// Whether it is an action, which plays once.
    #[inline]
    pub const fn is_action(self) -> bool {
        self.0 & 0x1000_0000 != 0
    }

    /// Whether it is an emote, which needs [`Self::NON_COMBAT`].
    #[inline]
    pub const fn is_emote(self) -> bool {
        self.0 & 0x0200_0000 != 0
    }

    /// Left and backwards as right and forwards, played in reverse.
    pub(crate) fn mirrored(self, speed: f32) -> (Self, f32) {
        match self {
            Self::WALK_BACKWARDS => (Self::WALK_FORWARD, speed * -0.65),
            Self::TURN_LEFT => (Self::TURN_RIGHT, -speed),
            Self::SIDE_STEP_LEFT => (Self::SIDE_STEP_RIGHT, -speed),
            _ => (self, speed),
        }
    }
}

impl fmt::Display for Motion {
    /// Prints its name, or else its id in hex.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => f.pad(&format!("0x{:08X}", self.0)),
        }
    }
}

impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Motion {
    type Err = Error;

    /// Reads a name in any letter case, or an id in hex such as `0x44000007`.
    fn from_str(text: &str) -> Result<Self> {
        let word = text.trim();
        let found = match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(digits) if digits.starts_with('+') => None,
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(Self),
            None => ((0..).zip(NAMES.iter().map(|&(_, name)| name)).chain(ALIASES))
                .find(|(_, name)| name.eq_ignore_ascii_case(word))
                .and_then(|(index, _)| Self::from_index(index)),
        };
        found.ok_or_else(|| {
            let shown: String = text.chars().take(60).collect();
            let cause = format!("must be a name such as RunForward or a hex id, not {shown:?}");
            Error::invalid("motion", cause)
        })
    }
}
