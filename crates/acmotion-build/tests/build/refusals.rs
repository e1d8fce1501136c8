//! Bad input gets a typed error that names its place.

use acmotion_build::{Building, Error, Flaw, Landblock, Leads, Mesh, Model, Point, Room, Side};

use crate::scenes::two_rooms;

fn ground() -> Landblock {
    Landblock::flat(0xA9B4, 0.0)
}

#[track_caller]
fn flaw(landblock: Landblock) -> Flaw {
    match landblock.build() {
        Err(Error::Invalid { flaw, .. }) => flaw,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_error_names_its_place() {
    let [west, east] = two_rooms();
    let hut = Building::new([west, east.with_portal(&[[0.0; 3]; 3], Leads::Outside)]);
    let error = ground().with_building(hut, [1.0; 3]).build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "landblock 0xA9B4, building 0, room 1, portal 0: the polygon has no area"
    );
}

#[test]
fn bad_polygons() {
    let polygon = |points: &[Point]| flaw(ground().with_static(Mesh::new([points]), [0.0; 3]));
    let (origin, east, north) = ([0.0; 3], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0]);
    assert_eq!(polygon(&[origin, east]), Flaw::PointCount(2));
    assert_eq!(polygon(&[origin; 65]), Flaw::PointCount(65));
    assert_eq!(polygon(&[origin, east, [2.0, 0.0, 0.0]]), Flaw::NoArea);
    assert_eq!(polygon(&[origin, east, [4.0, 4.0, 1.0], north]), Flaw::NotFlat);
    assert_eq!(polygon(&[origin, east, [1.0, 1.0, 0.0], north]), Flaw::NotConvex);
    assert_eq!(polygon(&[origin, east, [1e30; 3]]), Flaw::OutOfRange(1e30));
}

#[test]
fn bad_rooms() {
    let [west, east] = two_rooms();
    let with = |room: Room| flaw(ground().with_rooms([room, east.clone()]));
    let door = |side, leads| west.clone().with_door(side, 2.0, 2.5, leads);
    assert_eq!(with(west.clone()), Flaw::NoPortal);
    assert_eq!(with(door(Side::East, Leads::ToRoom(0))), Flaw::NoSuchRoom(0));
    assert_eq!(with(door(Side::East, Leads::ToRoom(2))), Flaw::NoSuchRoom(2));
    assert_eq!(with(door(Side::West, Leads::ToRoom(1))), Flaw::RoomsApart(1));
    assert_eq!(with(door(Side::West, Leads::Outside).open()), Flaw::DoorWithoutBuilding);
    assert_eq!(with(Room::new(Mesh::cuboid([0.0; 3], [8.0; 3]))), Flaw::InsideOut);
    assert_eq!(with(Room::new(Mesh::default())), Flaw::NoVolume);
    assert_eq!(
        with(Room::new(Mesh::new([[[0.0; 3], [4.0, 0.0, 1.0], [0.0, 4.0, 2.0]]]))),
        Flaw::NoVolume
    );
    let midway = [[4.0, 1.0, 0.0], [4.0, 3.0, 0.0], [4.0, 2.0, 2.0]];
    assert_eq!(with(west.with_portal(&midway, Leads::ToRoom(1))), Flaw::PortalInsideRoom);
}

#[test]
fn bad_places() {
    let hut = || Building::new(two_rooms().map(Room::open));
    assert_eq!(flaw(Landblock::flat(0xFF00, 0.0)), Flaw::OffTheMap);
    assert_eq!(
        flaw(ground().with_static(Model::sphere(1.0), [192.0, 0.0, 0.0])),
        Flaw::OutsideLandblock
    );
    assert_eq!(flaw(ground().with_static(Model::sphere(0.0), [0.0; 3])), Flaw::NotPositive(0.0));
    let [west, east] = two_rooms();
    let hall = Building::new([west.open(), east.with_door(Side::East, 2.0, 2.5, Leads::Outside)]);
    assert_eq!(flaw(ground().with_building(hall, [12.0; 3])), Flaw::BuildingLeavesCell);
    assert_eq!(
        flaw(ground().with_building(hut(), [1.0; 3]).with_building(hut(), [2.0; 3])),
        Flaw::CellTaken
    );
    assert!(matches!(
        acmotion_build::world(&[ground(), ground()]),
        Err(Error::Invalid { flaw: Flaw::Repeated, .. })
    ));
}

#[test]
fn limits() {
    let limit = |landblock| match flaw(landblock) {
        Flaw::TooMany { limit, .. } => limit,
        other => panic!("{other}"),
    };
    let [room, other] = two_rooms();
    let triangle = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let sheet = |z: u16| Model::decoration(Mesh::new([triangle.map(|[x, y, _]| [x, y, z.into()])]));
    assert_eq!(limit(ground().with_solid(Mesh::new(vec![triangle; 4097]))), 4096);
    assert_eq!(limit((0..257).fold(ground(), |all, z| all.with_static(sheet(z), [0.0; 3]))), 256);
    assert_eq!(
        limit((0..10_001).fold(ground(), |all, _| all.with_static(sheet(0), [0.0; 3]))),
        10_000
    );
    assert_eq!(limit(ground().with_rooms(vec![room.clone(); 8193])), 8192);
    let crowded = (0..256).fold(room.clone(), |room, _| room.with_static(sheet(0), [0.0; 3]));
    assert_eq!(limit(ground().with_rooms([crowded, other.open()])), 255);
    assert_eq!(
        limit(ground().with_rooms([
            (0..256).fold(room, |room, _| room.with_portal(&triangle, Leads::Outside))
        ])),
        255
    );

    let rough: Vec<_> =
        (0..4).map(|id| Landblock::shaped(id, |x, y| x + y / 200.0 + f32::from(id))).collect();
    assert!(
        acmotion_build::world(&rough)
            .unwrap_err()
            .to_string()
            .contains("more than 256 different heights")
    );
}

#[test]
fn no_number_causes_a_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut outcomes = [0; 2];
    for _ in 0..300 {
        let odd = [0.0, -3.0, 1e-6, 1e-3, 9999.0, 1e30, f32::NAN, f32::INFINITY];
        let mut number =
            || if rng.u8(..16) == 0 { odd[rng.usize(..odd.len())] } else { rng.f32() * 8.0 };
        let [a, b, c] = [(); 3].map(|()| [number(), number(), number()]);
        let room =
            Room::ramp(a, b, Side::East, c[0]).with_door(Side::West, c[1], c[2], Leads::Outside);
        for landblock in [
            ground().with_solid(Mesh::stairs(a, b, Side::North, 3).and(Mesh::ramp(
                b,
                c,
                Side::South,
            ))),
            ground()
                .with_static(Model::cylinder(a[0], a[1]), b)
                .with_static(Model::sphere(a[2]), c),
            ground().with_building(Building::new([room]), [8.0; 3]),
        ] {
            outcomes[usize::from(landblock.build().is_ok())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
