//! Messages keep their layout, go both ways, and survive any bytes.

use acmotion_net::*;

use crate::random::Random;

pub fn bytes(hex: &str) -> Vec<u8> {
    let digits: Vec<u8> = hex.chars().filter_map(|it| Some(it.to_digit(16)? as u8)).collect();
    digits.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect()
}

fn json(message: &Message) -> String {
    let mut line = String::new();
    message.write_json(None, &mut line);
    line
}

/// Cell 0xA9B40001, at (1, 2, 4), facing north.
const PLACE: &str = "0100b4a9 0000803f 00000040 00008040 0000803f 00000000 00000000 00000000";
const PLACE_JSON: &str = r#""cell":"0xA9B40001","pos":[1.0,2.0,4.0],"rot":[1.0,0.0,0.0,0.0]"#;
const STAMPS: &str = "0100 0200 0300 0400";
const STAMPS_JSON: &str =
    r#""instance_seq":1,"server_control_seq":2,"teleport_seq":3,"force_position_seq":4"#;

/// A round trip cannot see a layout that is wrong both ways, so each one is spelled out once.
#[test]
fn each_layout_gives_its_line_and_encodes_back() {
    let motion = "4cf70000 01000050 0100 0200 0300 0000";
    let motion_json = r#""s2c","type":"UpdateMotion","object":"0x50000001","instance_seq":1,"movement_seq":2,"server_control_seq":3,"autonomous":false"#;
    let order = "0100b4a9 0000803f 00000040 00008040 0fee0100 0000003f 00000000 00004842 0000803f 00007041 0000b442 00000040";
    let order_json = r#""target_cell":"0xA9B40001","target_pos":[1.0,2.0,4.0],"move_flags":"0x0001EE0F","distance_to_object":0.5,"min_distance":0.0,"fail_distance":50.0,"speed":1.0,"walk_run_threshold":15.0,"heading":90.0,"run_rate":2.0"#;
    let cases = [
        (
            format!("{motion} 00 03 3d00 e6000000 0700 ff0f 00000040 0000c0bf 8700 0580 0000803f 02000080"),
            format!(r#"{motion_json},"movement":"Interpreted","stance":"NonCombat","forward_command":"RunForward","turn_command":"0x0FFF","forward_speed":2.0,"turn_speed":-1.5,"actions":[{{"command":"Wave","seq":5,"autonomous":true,"speed":1.0}}],"sticky_object":"0x80000002","standing_long_jump":true"#),
        ),
        (
            format!("{motion} 06 00 4900 02000080 {order}"),
            format!(r#"{motion_json},"movement":"MoveToObject","stance":"Magic","target":"0x80000002",{order_json}"#),
        ),
        (
            format!("{motion} 08 00 3d00 02000080 0000b442 0fee0100 0000803f 00000040"),
            format!(r#"{motion_json},"movement":"TurnToObject","stance":"NonCombat","target":"0x80000002","target_heading":90.0,"move_flags":"0x0001EE0F","speed":1.0,"heading":2.0"#),
        ),
        (
            "48f70000 01000050 3e000000 0100b4a9 0000803f 00000040 00008040 000080bf 65000000 0100 0200 0300 0400".into(),
            r#""s2c","type":"UpdatePosition","object":"0x50000001","cell":"0xA9B40001","pos":[1.0,2.0,4.0],"rot":[0.0,0.0,0.0,-1.0],"placement":101,"contact":true,"instance_seq":1,"position_seq":2,"teleport_seq":3,"force_position_seq":4"#.into(),
        ),
        (
            "4ef70000 01000050 0000803f 00000040 00008040 00000000 00000000 0000003f 0100 0200".into(),
            r#""s2c","type":"VectorUpdate","object":"0x50000001","velocity":[1.0,2.0,4.0],"omega":[0.0,0.0,0.5],"instance_seq":1,"vector_seq":2"#.into(),
        ),
        (
            "4bf70000 01000050 08040000 0100 0200".into(),
            r#""s2c","type":"SetState","object":"0x50000001","state":"0x00000408","instance_seq":1,"state_seq":2"#.into(),
        ),
        (
            format!("45f70000 01000080 11000000 c3800200 08040000 65000000 {PLACE} 01000009 01000002 01000000 02000080 01000000 0000003f 0100 0200 0300 0400 0500 0600 0700 0800 0900 0000"),
            format!(r#""s2c","type":"CreateObject","object":"0x80000001","state":"0x00000408","placement":101,{PLACE_JSON},"motion_table":"0x09000001","setup":"0x02000001","children":[{{"object":"0x80000002","location":1}}],"scale":0.5,"position_seq":1,"movement_seq":2,"state_seq":3,"vector_seq":4,"teleport_seq":5,"server_control_seq":6,"force_position_seq":7,"appearance_seq":8,"instance_seq":9"#),
        ),
        (
            "49f70000 01000050 02000080 01000000 03000000 0400 0500".into(),
            r#""s2c","type":"ParentEvent","object":"0x80000002","parent":"0x50000001","parent_location":1,"placement":3,"parent_instance_seq":4,"position_seq":5"#.into(),
        ),
        (
            format!("b1f70000 07000000 1cf60000 05050000 02000000 05000045 0e000065 0000003f {PLACE} {STAMPS} 03000000"),
            format!(r#""c2s","type":"MoveToState","action_seq":7,"hold_key":"Run","forward_command":"WalkForward","turn_command":"TurnLeft","turn_speed":0.5,{PLACE_JSON},{STAMPS_JSON},"contact":true,"standing_long_jump":true"#),
        ),
        (
            format!("b1f70000 07000000 53f70000 {PLACE} {STAMPS} 01000000"),
            format!(r#""c2s","type":"AutonomousPosition","action_seq":7,{PLACE_JSON},{STAMPS_JSON},"contact":true"#),
        ),
        (
            format!("b1f70000 07000000 1bf60000 0000003f 00000000 00008040 00000040 {PLACE} {STAMPS}"),
            format!(r#""c2s","type":"Jump","action_seq":7,"extent":0.5,"velocity":[0.0,4.0,2.0],{PLACE_JSON},{STAMPS_JSON}"#),
        ),
    ];
    for (hex, line) in cases {
        let message = Message::decode(&bytes(&hex)).unwrap().unwrap();
        assert_eq!(json(&message), format!(r#"{{"dir":{line}}}"#));
        assert_eq!(message.encode().unwrap(), bytes(&hex), "{line}");
    }
}

#[test]
fn every_type_round_trips() {
    let mut random = Random::new(1);
    for &message_type in MessageType::ALL {
        for _ in 0..300 {
            let message = random.message(message_type);
            let bytes = message.encode().unwrap();
            let back = Message::decode(&bytes).unwrap().unwrap();
            assert_eq!(back, message);
            assert_eq!(back.encode().unwrap(), bytes);
        }
    }
}

#[test]
fn an_appearance_and_a_tail_are_skipped() {
    let physics = "01000000 08040000 01000002 0100 0200 0300 0400 0500 0600 0700 0800 0900 0000";
    let plain = bytes(&format!("45f70000 01000080 11000000 {physics}"));
    // One palette, texture and part, with ids of both lengths, then a name.
    let appearance = "11010101 7e00 0180 0200 1018 05 0300 0480 0500 06 0700 0000";
    let dressed = bytes(&format!("45f70000 01000080 {appearance} {physics} 0300 426f62"));
    assert_eq!(Message::decode(&dressed).unwrap().unwrap().encode().unwrap(), plain);
}

#[test]
fn a_message_cut_anywhere_before_its_padding_is_refused_with_the_place() {
    let mut random = Random::new(2);
    for _ in 0..100 {
        let message = random.any_message();
        let bytes = message.encode().unwrap();
        // Cut after a height of exactly 0, a jump has the very bytes of the shorter form.
        let is_whole = |length| {
            matches!(message, Message::Jump { report, .. } if report.position.origin.z.to_bits() == 0)
                && length == 44
        };
        for length in (0..bytes.len() - 3).filter(|&length| !is_whole(length)) {
            let error = Message::decode(&bytes[..length]).unwrap_err();
            assert_eq!(error.offset, length);
        }
    }
}

#[test]
fn errors_name_the_type_the_cause_and_the_byte() {
    let error = Message::decode(&bytes("4cf70000 01000050 0100 0200 0300 0000 05003d00"));
    let text = "UpdateMotion has an unknown kind of movement at byte 16";
    assert_eq!(error.unwrap_err().to_string(), text);
}

#[test]
fn chat_and_other_game_actions_are_not_ours() {
    for hex in ["bb020000 0200 6869", "b1f70000 01000000 15000000 0200 6869", "1cf60000"] {
        assert_eq!(Message::decode(&bytes(hex)), Ok(None));
    }
}

#[test]
fn damaged_bytes_give_an_error_or_valid_json() {
    let mut random = Random { wild: true, ..Random::new(3) };
    for _ in 0..3000 {
        let mut bytes = random.any_message().encode().unwrap();
        let at = random.rng.usize(4..bytes.len());
        bytes[at] = random.rng.u8(..);
        if let Ok(Some(message)) = Message::decode(&bytes) {
            let line: serde_json::Value = serde_json::from_str(&json(&message)).unwrap();
            assert_eq!(line["type"], message.message_type().name());
        }
    }
}

#[test]
fn actions_that_do_not_fit_the_wire_are_refused() {
    let encode = |count, seq| {
        let mut message = Random::new(4).message(MessageType::MoveToState);
        let Message::MoveToState { state, .. } = &mut message else { unreachable!() };
        let action = WireAction { command: MotionIndex(0x87), seq, autonomous: true, speed: 1.0 };
        state.actions = vec![action; count];
        message.encode().map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(encode(31, 0x7FFF), Ok(()));
    assert_eq!(encode(32, 0), Err("cannot encode more than 31 actions in one message".into()));
    assert_eq!(
        encode(1, 0x8000),
        Err("cannot encode an action whose stamp is over 15 bits".into())
    );
}

#[test]
fn sequence_numbers_wrap() {
    assert!(Seq(0).is_after(Seq(0xFFFF)) && Seq(0x7FFF).is_after(Seq(0)));
    assert!(!Seq(5).is_after(Seq(5)) && !Seq(0xFFFF).is_after(Seq(0)));
}

#[test]
fn object_ids_are_read_as_people_write_them() {
    for text in ["0x5000000A", "0X5000000a", "5000000A", " 1342177290 "] {
        assert_eq!(text.parse(), Ok(ObjectId(0x5000_000A)));
    }
    assert!("0x150000001".parse::<ObjectId>().is_err());
}
