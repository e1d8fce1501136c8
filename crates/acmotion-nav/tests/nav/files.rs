//! Files read as people save them, and what is saved reads back the same.

use acmotion_nav::{Action, Format, Known, MapPoint, Mode, Node, Route, Sought, parse};

const NAV: &str = include_str!("samples/errands.nav");
const AF: &str = include_str!("samples/errands.af");

fn point(east: f64, north: f64, height: f64) -> MapPoint {
    MapPoint { east, north, height }
}

fn errands(name: Option<&str>, spell: &str) -> Vec<Route> {
    let here = |action| Node::new(point(1.0, 2.0, 3.0), action);
    let sought = |at, class, name: &str| Sought { at, class, name: name.into() };
    let nodes = [
        Node::new(point(33.6, 42.1, 0.25), Action::Point),
        Node::new(point(-1.5, -2.25, 1.25e-5), Action::Checkpoint),
        here(Action::Portal(0x8000_000A)),
        here(Action::Recall(spell.into())),
        here(Action::Pause(250.0)),
        here(Action::Chat("/say Café ~~ {1}".into())),
        here(Action::Vendor(Known { id: 16, name: "Baker".into() })),
        Node::new(MapPoint::default(), Action::Use(sought(point(4.0, 5.0, 6.0), 14, "Gate"))),
        Node::new(MapPoint::default(), Action::Talk(sought(point(7.0, 8.0, 9.0), 37, ""))),
        here(Action::Jump { heading: 90.5, shift: true, ms: 400.0 }),
    ];
    let mut route = Route::new(Mode::Circular, nodes);
    route.name = name.map(String::from);
    vec![route]
}

fn read(text: &str) -> Vec<Route> {
    parse(text.as_bytes()).unwrap()
}

#[test]
fn the_samples_hold_every_kind_of_node_and_are_written_back_to_the_byte() {
    let (nav, af) = (errands(None, "2941"), errands(Some("errands"), "Ulgrim's Recall"));
    assert_eq!((read(NAV), read(AF)), (nav.clone(), af.clone()));
    assert_eq!(Format::Nav.write(&af).unwrap(), NAV);
    assert_eq!(Format::Af.write(&nav).unwrap(), AF.replace("errands", "nav0"));
}

#[test]
fn every_way_of_saving_reads_the_same() {
    for sample in [NAV.replace("\r\n\r\n", "\r\nCrier\r\n"), AF.into()] {
        let utf16 = format!("\u{FEFF}{sample}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows_1252 = sample.chars().map(|c| c as u8).collect();
        let texts = [
            format!("\u{FEFF}{sample}"),
            format!("\n\n{sample}\n\n\u{1A}"),
            sample.trim_end().into(),
            sample.replace("\r\n", "\n"),
            sample.replace("\r\n", "\r"),
            sample.replace("\r\n", "\r\r\n"),
            sample.replace("\r\n", "\n \n"),
            sample.replace('.', ",").replace("1,2", "1.2").replace("-1.2", "-1,2"),
            sample.replace("0.0000125", "1.25E-05"),
            sample.replace("NAV", "nav").replace("True", "TRUE").replace("pnt", "Pnt"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, windows_1252]) {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(parse(&bytes).expect(&shown), read(&sample), "{shown}");
        }
    }
}

#[test]
fn a_meta_gives_its_routes_and_no_more() {
    let af =
        format!("~~ NAV: no\nSTATE: {{Default}}\n\tIF: Always\n{AF}NAV: none once ~~ {{\n~~ }}");
    let routes = read(&af);
    assert_eq!((&routes[0], routes[1].nodes.len()), (&read(AF)[0], 0));
    let met = format!("1\nCondAct\n5\nba\n300\nerrands.nav \n10\n{NAV}s\nDefault\n");
    assert_eq!(read(&met), errands(Some("errands.nav"), "2941"));
    assert_eq!((read("STATE: {Default}\n\tIF: Always"), read("~~ to do")), (vec![], vec![]));
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_the_cause() {
    let nav = |rest: &str| format!("uTank2 NAV 1.2\n{}", rest.replace(' ', "\n"));
    let af = |node: &str| format!("NAV: a once\n{node}");
    for (text, message) in [
        (String::new(), "the file is empty"),
        ("Dear diary".into(), "this is no route file"),
        ("uTank2 NAV 1.1\n4\n0".into(), "line 1: the header must be `uTank2 NAV 1.2`"),
        (nav("5"), "line 2: the mode must be from 1 to 4, not `5`"),
        (nav("4 9 0 1 2 3 0"), "line 8: node 2 of 9: the file ends before"),
        (nav("4 4000000000 0 1 2 3 0"), "line 3: a file can hold at most 100000 nodes"),
        (nav("4 1 0 1 2 3 0 0"), "line 9: `0` comes after the last node, of 1"),
        (nav("4 1 10 1 2 3 0"), "line 4: node 1 of 1: the type must be from 0 to 9"),
        (nav("4 1 0 1 NaN 3 0"), "line 6: node 1 of 1: the north coordinate must be a number"),
        (af("pnt 1 2"), "line 2: the line ends before the height"),
        (af("pnt 1 2 3 4"), "line 2: `4` is one word too many"),
        (af("cht 1 2 3 {hello"), "line 2: the chat text has no closing brace"),
        (af("\x1B[2J"), r"jmp or flw, not `\u{1b}[2J`"),
        (af("flw 1 {Me}"), "line 1: a once route cannot have a follow node"),
    ] {
        let error = parse(text.as_bytes()).expect_err(&text).to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn no_damage_makes_the_reader_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let refused = (0..4000).filter(|round| {
        let mut bytes = [NAV, AF][round % 2].as_bytes().to_vec();
        let at = random.usize(..bytes.len());
        bytes.splice(at..random.usize(at..=bytes.len().min(at + 9)), [random.u8(..)]);
        parse(&bytes).is_err()
    });
    assert!((2000..4000).contains(&refused.count()));
}

#[test]
fn any_numbers_and_names_read_back_the_same() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let [east, north, height, ms] =
            [(); 4].map(|()| (random.f64() - 0.5) * [1e-9, 1.0, 204.0][random.usize(..3)]);
        let letters = ['{', '}', '~', ' ', '\t', '0', ',', 'é', '日'];
        let name: String = (0..random.u8(..6)).filter_map(|_| random.choice(letters)).collect();
        let (at, known) = (point(east, north, height), Known { id: random.u32(..), name });
        let actions =
            [Action::Chat(known.name.clone()), Action::Pause(ms), Action::Vendor(known.clone())];
        for route in [
            Route::new(Mode::Linear, actions.map(|action| Node::new(at, action))),
            Route::new(Mode::Follow, [Node::new(MapPoint::default(), Action::Follow(known))]),
        ] {
            for format in [Format::Nav, Format::Af] {
                let back = read(&format.write(std::slice::from_ref(&route)).unwrap()).remove(0);
                assert_eq!((back.mode, &back.nodes), (route.mode, &route.nodes));
            }
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_not_written() {
    let route = |action| [Route::new(Mode::Once, [Node::new(MapPoint::default(), action)])];
    for format in [Format::Nav, Format::Af] {
        assert!(format.write(&route(Action::Chat("hi}\npnt 0 0 0".into()))).is_err());
        assert!(format.write(&route(Action::Pause(f64::NAN))).is_err());
        assert!(format.write(&[]).is_err());
    }
    assert!(Format::Nav.write(&route(Action::Recall("Homeward".into()))).is_err());
    assert!(Format::Af.write(&errands(Some("two words"), "48")).is_err());
}
