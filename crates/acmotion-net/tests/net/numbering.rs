//! Motions in the numberings of older clients, in files and in messages.

use acmotion::MotionNumbering::{Before2014, January2002, Last};
use acmotion::{Motion, MotionNumbering};
use acmotion_dat::records::{MotionData, MotionTable};
use acmotion_dat::{Dats, FileKind, RecordSet};
use acmotion_net::*;

use crate::random::Random;

const HUMAN: u32 = 0x0900_0001;

/// A human that has these commands, as a stance's links and cycles.
fn table(stance: u32, commands: &[u32]) -> MotionTable {
    let motion = |command| (command, MotionData::default());
    MotionTable {
        id: HUMAN,
        default_style: stance,
        style_defaults: vec![(stance, Motion::READY.0)],
        cycles: commands.iter().map(|&it| motion(MotionTable::key(stance, it))).collect(),
        modifiers: Vec::new(),
        links: vec![(MotionTable::key(stance, 3), commands.iter().copied().map(motion).collect())],
    }
}

fn read_back(table: &MotionTable) -> (MotionNumbering, MotionTable) {
    let mut records = RecordSet::new();
    records.insert(table).unwrap();
    let [portal, cell] = [FileKind::Portal, FileKind::Cell].map(|it| records.to_dat(it).unwrap());
    let dats = Dats::from_bytes(portal, cell).unwrap();
    (dats.numbering(), dats.get(HUMAN).unwrap().unwrap())
}

#[test]
fn a_table_in_any_numbering_reads_as_the_last_clients() {
    let atlatl = 0x8000_013B;
    for (numbering, kept) in [(Last, 412), (Before2014, 407), (January2002, 335)] {
        let pair = |it: Motion| Some((it.0, Last.translate(it.0, numbering)?));
        let (last, stored): (Vec<_>, Vec<_>) = Motion::all().filter_map(pair).unzip();
        assert_eq!(last.len(), kept);
        let stored = table(Last.translate(atlatl, numbering).unwrap(), &stored);
        assert_eq!(read_back(&stored), (numbering, table(atlatl, &last)));
    }
}

#[test]
fn no_single_motion_of_the_last_client_passes_for_an_older_one() {
    for motion in Motion::all().skip(0x100) {
        assert_eq!(read_back(&table(Motion::NON_COMBAT.0, &[motion.0])).0, Last, "{motion}");
    }
}

#[test]
fn a_servers_own_motion_is_kept_and_one_that_was_dropped_is_left_out() {
    let (peace, own, point_up) = (Motion::NON_COMBAT.0, 0x1000_0200, 0x1300_0152);
    let log_out = [0x1000_011B, 0x1000_011E];
    assert_eq!(
        read_back(&table(peace, &[log_out[0], own])),
        (Before2014, table(peace, &[log_out[1], own]))
    );
    assert_eq!(
        read_back(&table(peace, &[log_out[0], point_up])),
        (January2002, table(peace, &[log_out[1]]))
    );
}

#[test]
fn an_old_servers_message_gets_the_last_numbers() {
    let message = |stance, forward, actions: &[u16]| {
        let action =
            |&it| WireAction { command: MotionIndex(it), seq: 1, autonomous: false, speed: 1.0 };
        let kind = MovementKind::Interpreted(InterpretedState {
            style: Some(MotionIndex(stance)),
            forward_command: Some(MotionIndex(forward)),
            actions: actions.iter().map(action).collect(),
            ..InterpretedState::default()
        });
        let movement = Movement { stance: MotionIndex(stance), kind };
        let motion = MotionUpdate {
            movement_seq: Seq(1),
            server_control_seq: Seq(0),
            autonomous: false,
            movement,
        };
        Message::UpdateMotion { object: ObjectId(1), instance_seq: Seq(0), motion }
    };
    let mut old = message(0x138, 0x13A, &[0x87, 0x15E, 0x11B]);
    assert_eq!(old.renumber(Before2014, Last), 1);
    assert_eq!(old, message(0x13B, 0x13D, &[0x87, 0x11E]));
}

#[test]
fn a_message_that_loses_nothing_translates_back() {
    let (mut random, mut changed) = (Random::new(5), 0);
    for _ in 0..3000 {
        let original = random.any_message();
        let mut message = original.clone();
        if message.renumber(Last, Before2014) == 0 {
            changed += usize::from(message.encode().unwrap() != original.encode().unwrap());
            assert_eq!(message.renumber(Before2014, Last), 0);
            assert_eq!(message.encode().unwrap(), original.encode().unwrap());
        }
    }
    assert!(changed > 0);
}
