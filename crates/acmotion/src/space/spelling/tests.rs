use crate::LocationError::*;
use crate::{CellId, LandblockId, Location, Position, Quat, SetupId, Vec3};

#[test]
fn every_spelling_gives_the_same_place() {
    for text in [
        "0xA9B40019 [84 12 94]",
        "10:03:29 Your location is: 0xA9B40019 [84.0 12.0 94.0] 1.0 0.0 0.0 0.0.",
        "/* @teleloc a9b40019 84, 12., 9.4E+01 2 0 0 0 */;",
        "couldn't spawn 0x80001234 [7 - Creature] in 5 s at 0xA9B40000 [84 12 94] 10:03",
        "0xA8B40000 [276 12 94]",
        "@telexyz 2847146009 84 12 94 0 0 0 1",
        "Position: [Cell: 0xA9B4 | Offset: 84, 12, 94 | Facing: 0, 0, 0, 1]",
        "42.1N 33.6E",
        "33.6e,42.1n",
        "The well...42.1 N, 33.6 E.",
        "42.1N33.6E",
        "0xA9B40019 [84 12 94] 1 0 0 0 65536",
        "0xA9B40019 [84 12 94] 1 0 0 0, v:2",
        r#"{"cell":"0xA9B40019","pos":[84.0,12.0,94.0],"rot":[1,0,0,0],"placed":"0x01D90100 [1 2 3]"}"#,
        r#"{"cell":"0xA9B40019","pos":[84.0,12.0,null],"east":33.6,"north":42.1}"#,
        r#"{"node": 1, "east": 33.6, "north": 42.1, "z": 94}"#,
        "Well,37,-1447821287,33.6,42.1",
        "Portal (84.7S, 12.8E),14,-1447821287,33.6,42.1\r\n",
    ] {
        let place: Location = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        let position = place.position().unwrap_or(place.at_height(94.0));
        assert_eq!(position.to_string(), "0xA9B40019 [84 12 94] 1 0 0 0", "{text}");
        assert_eq!((place.east(), place.north()), (33.6, 42.1), "{text}");
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    for (text, error) in [
        ("", NotFound),
        ("42.1 33.6", NotFound),
        ("42.1N", Hemispheres),
        ("42.1N 33.6S", Hemispheres),
        ("-42.1N 33.6E", Signed),
        ("42.1N \u{2212}33.6E", Signed),
        ("42,1N 33,6E", DecimalComma),
        ("142.1N 33.6E", OffTheMap),
        ("0xFF000001 [1 1 1]", OffTheMap),
        ("0x00000001 [-1 1 1]", OffTheMap),
        ("42.1N 33.6E to 0xA9B40019 [84 12 94]", Several),
        ("0xA9B40019", WrongCount(0)),
        ("0xA9B40019 [84 12] 94", WrongCount(2)),
        ("0xA9B40019 [84 12 94] 94 1 0 0 0", WrongCount(8)),
        ("0xA9B40019 [84 12 94] 0 0 0 0", ZeroRotation),
        ("0xA9B40019 [NaN 12 94]", BadNumber("NaN".into())),
        ("0xA9B40019 [84 1e40 94]", BadNumber("1e40".into())),
        ("0xA9B40019 [84 1x2 94]", BadNumber("1x2".into())),
        ("0xA9B40050 [84 12 94]", BadCellIndex(CellId(0xA9B4_0050))),
        ("0x1A9B40019 [84 12 94]", BadCell("0x1A9B40019".into())),
    ] {
        assert_eq!(text.parse::<Location>(), Err(error), "{text}");
    }
    assert_eq!("42.1N 33.6E".parse::<Position>(), Err(NoHeight));
}

#[test]
fn a_point_on_a_border_is_in_the_cell_beyond_it() {
    for east in [33.25, 33.249_999_99] {
        let place = Location::from_map(east, 42.05, None).unwrap();
        assert_eq!((place.cell(), place.x(), place.y()), (CellId(0xA9B4_0001), 0.0, 0.0));
    }
}

#[test]
fn a_printed_position_reads_back_to_the_same_bits() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let cell = LandblockId::new(random.u8(2..250), random.u8(2..250)).cell(random.u16(0x100..));
        let mut number = || (random.f32() - 0.5) * [1e-9, 1.0, 400.0][random.usize(..3)];
        let origin = Vec3::new(number(), number(), number());
        let rotation = Quat::new(number(), number(), number(), number()).normalize();
        let position = Position { cell, origin, rotation };
        assert_eq!(position.to_string().parse(), Ok(position));
    }
}

#[test]
fn any_text_gives_a_finite_place_or_an_error() {
    let pieces = [
        "0xA9B40019",
        " ",
        " ",
        "[",
        "]",
        ",",
        "1",
        "42.",
        "N",
        "e",
        "-",
        "é",
        ".",
        "@telexyz",
        "teleloc",
        "Cell:",
        "|Offset:",
        "inf",
        "\n",
        "123456",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let text: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
        if let Ok(place) = text.parse::<Location>() {
            assert!(place.at_height(0.0).origin.is_finite(), "{text}");
        }
    }
}

#[test]
fn ids_are_hexadecimal() {
    assert_eq!("0x02000001".parse(), Ok(SetupId::HUMAN));
    assert_eq!(" a9b4".parse(), Ok(LandblockId(0xA9B4)));
    assert!("0xA9B40019".parse::<LandblockId>().is_err());
    assert!("0x".parse::<CellId>().is_err() && "+1".parse::<CellId>().is_err());
}

#[test]
fn a_vloc_row_may_come_from_a_spreadsheet() {
    let plain: Location = "Shop,37,-114359889,97.1407,-63.9375".parse().unwrap();
    for row in [
        "Shop\t37\t-114359889\t97.1407\t-63.9375",
        "Shop, upstairs;37;-114359889;97,1407;-63,9375",
        r#""Shop","37","-114359889","97.1407","-63.9375""#,
    ] {
        assert_eq!(row.parse(), Ok(plain), "{row}");
    }
}

#[test]
fn a_location_without_a_height_prints_as_one_in_the_same_cell() {
    for text in [
        "Shop,37,-114359889,97.1407,-63.9375",
        "Beyond the edge,37,00256,-101.9,-102.1",
        "102.0499999N 102.0499999E",
    ] {
        let location: Location = text.parse().unwrap();
        let printed: Location = location.to_string().parse().unwrap();
        assert_eq!(printed.cell(), location.cell(), "{text}");
        assert!((printed.y() - location.y()).abs() < 1e-3, "{text}");
    }
}

#[test]
fn a_height_after_map_coordinates_is_used_and_prints_back() {
    for (rest, z) in [
        (", 0.432Z", Some(103.68)),
        (",-0.025z)", Some(-6.0)),
        ("    53.405  500 ms", Some(53.405)),
        (" -8", Some(-8.0)),
        (" 53m up", Some(53.0)),
        (", z = 53 or so", Some(53.0)),
        (", 5 drudges", None),
        (" 10:03", None),
        (" 2024-01-01", None),
        (" 0x7A9B4001", None),
        ("\n53.405", None),
    ] {
        let place: Location = format!("42.1N 33.6E{rest}").parse().unwrap();
        assert_eq!(place.z(), z, "{rest}");
        assert_eq!(place.to_string().parse(), Ok(place), "{rest}");
    }
}

#[test]
fn a_name_stands_for_its_place() {
    let places = [("well", "42.1N 33.6E")];
    assert_eq!(Location::parse_with(" Well\n", &places), "42.1N 33.6E".parse());
    assert_eq!(Location::parse_with("0N 0E", &places), "0N 0E".parse());
    assert_eq!(Location::parse_with("well", &[]), Err(NotFound));
}
