//! What a real server has in its database.

use acmotion::{MotionTableId, SetupId, Vec3};

pub const MONSTER: (SetupId, MotionTableId) = (SetupId(0x0200_0002), MotionTableId(0x0900_0002));
pub const DOOR: (SetupId, MotionTableId) = (SetupId(0x0200_0005), MotionTableId(0x0900_0005));
pub const ARROW: SetupId = SetupId(0x0200_0006);

pub struct House {
    pub door: &'static str,
    /// A place outside the door, and one inside.
    pub ends: [&'static str; 2],
    /// The corner of the yard where its monsters stand.
    pub yard: Vec3,
}

pub const HOUSES: [House; 3] = [
    House {
        door: "0xA9B40100 [60.7177 55.3598 100.025] 1 0 0 0",
        ends: ["0xA9B40012 [60.7 43.4 100.005]", "0xA9B40101 [60.7 60.5 100.025]"],
        yard: Vec3::new(52.0, 28.0, 100.0),
    },
    House {
        door: "0xA9B4010C [126.7669 58.2286 100.025] 0.822641 0 0 -0.568562",
        ends: ["0xA9B40023 [115.5 54 100.005]", "0xA9B4010D [131.8 60.1 100.025]"],
        yard: Vec3::new(100.0, 44.0, 100.0),
    },
    House {
        door: "0xA9B40118 [64.4808 132.2441 100.225] 0.707107 0 0 0.707107",
        ends: ["0xA9B4001E [76.5 132.2 100.005]", "0xA9B40119 [59.6 132.2 100.225]"],
        yard: Vec3::new(73.0, 122.0, 100.0),
    },
];
