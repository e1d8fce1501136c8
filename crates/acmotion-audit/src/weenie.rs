//! The few properties of a weenie that decide its name and body.

use std::sync::Arc;

use acmotion::{MotionTableId, SetupId};

use crate::error::Flaw;
use crate::placement::{Class, Figure};
use crate::sheet::Value;

const MOST_NAME_LETTERS: usize = 256;
const ETHEREAL_FLAG: u32 = 0x4;
const GRAVITY_FLAG: u32 = 0x400;

/// The tables of properties. Each numbers its own keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stats {
    Int,
    Bool,
    Float,
    String,
    DataId,
}

/// What one file says of a weenie.
#[derive(Debug, Default)]
pub(crate) struct Weenie {
    /// Only a weenie's own row has this, so it marks the start of a definition.
    pub weenie_type: Option<u32>,
    pub name: Option<Arc<str>>,
    has_properties: bool,
    setup: Option<SetupId>,
    motion_table: Option<MotionTableId>,
    scale: Option<f32>,
    physics_state: Option<u32>,
    ethereal: Option<bool>,
    gravity: Option<bool>,
    hidden: Option<bool>,
}

impl Weenie {
    /// Keeps a property if it matters. The values of the others are not looked at.
    pub fn set(&mut self, stats: Stats, key: u32, value: &Value) -> Result<(), Flaw> {
        self.has_properties = true;
        if value.is_null() {
            return Ok(());
        }
        match (stats, key) {
            (Stats::String, 1) => self.name = Some(name(value)?),
            (Stats::DataId, 1) => self.setup = Some(SetupId(value.id("the Setup")?)),
            (Stats::DataId, 2) => {
                self.motion_table = Some(MotionTableId(value.id("the motion table")?));
            }
            (Stats::Float, 39) => self.scale = Some(value.float("the scale")?),
            (Stats::Int, 93) => self.physics_state = Some(value.id("the physics state")?),
            (Stats::Bool, 13) => self.ethereal = Some(value.flag("Ethereal")?),
            (Stats::Bool, 14) => self.gravity = Some(value.flag("GravityStatus")?),
            (Stats::Bool, 18) => self.hidden = Some(value.flag("Visibility")?),
            _ => {}
        }
        Ok(())
    }

    /// Takes in what a later file says. A whole definition replaces this one, as a patch replaces
    /// the base world's weenie; loose rows only add to it.
    pub fn update(&mut self, later: Self) {
        if later.weenie_type.is_some() && later.has_properties {
            *self = later;
            return;
        }
        *self = Self {
            weenie_type: later.weenie_type.or(self.weenie_type),
            name: later.name.or(self.name.take()),
            has_properties: later.has_properties || self.has_properties,
            setup: later.setup.or(self.setup),
            motion_table: later.motion_table.or(self.motion_table),
            scale: later.scale.or(self.scale),
            physics_state: later.physics_state.or(self.physics_state),
            ethereal: later.ethereal.or(self.ethereal),
            gravity: later.gravity.or(self.gravity),
            hidden: later.hidden.or(self.hidden),
        };
    }

    pub fn figure(&self) -> Option<Figure> {
        let flag = |flag: u32| self.physics_state.map(|state| state & flag != 0);
        Some(Figure {
            setup: self.setup.filter(|setup| setup.0 != 0 && self.hidden != Some(true))?,
            motion_table: self.motion_table.filter(|table| table.0 != 0),
            scale: self.scale.unwrap_or(1.0),
            gravity: self.gravity.or(flag(GRAVITY_FLAG)).unwrap_or(true),
            ethereal: self.ethereal.or(flag(ETHEREAL_FLAG)).unwrap_or(false),
            class: match self.weenie_type {
                Some(19) => Class::Door,
                // Creature, admin, vendor, cow, sentinel, game piece, pet and combat pet.
                Some(10 | 11 | 12 | 15 | 41 | 61 | 69 | 71) => Class::Creature,
                // The second is a house's.
                Some(7 | 59) => Class::Portal,
                _ => Class::Object,
            },
        })
    }
}

impl Figure {
    /// The scale at which players see it, for the engine. ACE sends a client no scale that is
    /// within 0.001 of 0, which leaves it at 1. Any other is brought within 0.01 to 1,000.
    pub fn size(&self) -> f32 {
        if self.scale.abs() < 0.001 { 1.0 } else { self.scale.abs().clamp(0.01, 1000.0) }
    }
}

fn name(value: &Value) -> Result<Arc<str>, Flaw> {
    let name = value.string("the name")?;
    if name.chars().nth(MOST_NAME_LETTERS).is_some() {
        return Err(Flaw::new(
            value.span.start,
            format!("the name has over {MOST_NAME_LETTERS} letters"),
        ));
    }
    Ok(name.into())
}
