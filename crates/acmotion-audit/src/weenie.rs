//! The few properties of a weenie that decide its name and body.

use std::sync::Arc;

use acmotion::{MotionTableId, SetupId};

use crate::database::{Database, Table};
use crate::placement::{Class, Figure};

const ETHEREAL_FLAG: u32 = 0x4;
const GRAVITY_FLAG: u32 = 0x400;
/// The weenie that marks a spot for others to link to. ACE never puts it into the world.
const LINK_SPOT: u32 = 10762;

pub(crate) struct Weenie {
    pub name: Option<Arc<str>>,
    pub body: Option<Figure>,
    pub is_unseen: bool,
}

impl Weenie {
    /// It may ask only for the [types](Table::property_types) that the database keeps.
    pub fn of(database: &Database, wcid: u32) -> Self {
        let row = |table, key| {
            let mut rows = database.rows_of(table, wcid).map(|stored| &stored.row);
            rows.find(|row| row.id(1) == Some(key))
        };
        let id = |table, key| row(table, key)?.id(2);
        let truth = |key| id(Table::Bool, key).map(|value| value != 0);
        let flag = |flag: u32| id(Table::Int, 93).map(|state| state & flag != 0);
        let weenie_type = database.rows_of(Table::Weenie, wcid).next().and_then(|it| it.row.id(1));

        let is_unseen = truth(18) == Some(true);
        let setup = id(Table::DataId, 1).filter(|&setup| setup != 0 && !is_unseen);
        let scale = row(Table::Float, 39).and_then(|row| row.number(2)).unwrap_or(1.0);
        let body = setup.map(|setup| Figure {
            setup: SetupId(setup),
            motion_table: id(Table::DataId, 2).filter(|&table| table != 0).map(MotionTableId),
            scale: (scale as f32).clamp(f32::MIN, f32::MAX),
            gravity: truth(14).or(flag(GRAVITY_FLAG)).unwrap_or(true),
            ethereal: truth(13).or(flag(ETHEREAL_FLAG)).unwrap_or(false),
            // Corpses and a house's storage.
            stays_as_written: matches!(weenie_type, Some(14 | 57)) || wcid == LINK_SPOT,
            class: match weenie_type {
                Some(19) => Class::Door,
                // Creature, admin, vendor, cow, sentinel, game piece, pet and combat pet.
                Some(10 | 11 | 12 | 15 | 41 | 61 | 69 | 71) => Class::Creature,
                // The second is a house's.
                Some(7 | 59) => Class::Portal,
                _ => Class::Object,
            },
        });
        Self { name: row(Table::String, 1).and_then(|row| row.text.clone()), body, is_unseen }
    }
}

impl Figure {
    /// The scale at which players see it, for the engine. ACE sends a client no scale that is
    /// within 0.001 of 0, which leaves it at 1. Any other is brought within 0.01 to 1,000.
    pub fn size(&self) -> f32 {
        if self.scale.abs() < 0.001 { 1.0 } else { self.scale.abs().clamp(0.01, 1000.0) }
    }
}
