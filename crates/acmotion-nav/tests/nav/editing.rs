//! A route within a file is read, and is changed with no change to the rest.

use acmotion_nav::{Action, Format, MapPoint, Mode, Node, Route, RouteFile};

const NAV: &str = include_str!("samples/errands.nav");
const AF: &str = include_str!("samples/errands.af");
const STATE: &str = "STATE: {Café} ~~ {\r\n\tIF: Always\r\n\t\tDO: EmbedNav errands {a}\r\n";

fn nav_data(nav: &str) -> String {
    format!("{STATE}NAVDATA: errands {} ~~ {{\r\n{nav}~~ }}\r\n", nav.lines().count())
}

fn met(nav: &str, nodes: usize) -> String {
    let held = format!("errands.nav\r\n{nodes}\r\n{nav}");
    format!("1\r\nCondAct\r\n5\r\nba\r\n{}\r\n{held}s\r\nDefault\r\n", held.chars().count())
}

fn file(text: &str) -> RouteFile {
    RouteFile::parse(text).unwrap()
}

fn point(east: f64) -> Node {
    Node::new(MapPoint { east, north: 1.0, height: 0.5 }, Action::Point)
}

#[test]
fn a_navdata_block_holds_a_whole_nav_file() {
    let meta = file(&nav_data(NAV));
    assert_eq!(meta.routes()[0].nodes, file(NAV).routes()[0].nodes);
    assert_eq!((meta.routes()[0].name.as_deref(), meta.skipped()), (Some("errands"), &[][..]));
}

#[test]
fn any_change_to_a_route_gives_the_file_that_would_have_been_written() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let mut route = file(NAV).routes()[0].clone();
        route.mode = random.choice([Mode::Circular, Mode::Once]).unwrap();
        for _ in 0..random.u8(..12) {
            match random.usize(..=route.nodes.len()) {
                at if at < route.nodes.len() && random.bool() => drop(route.nodes.remove(at)),
                at => route.nodes.insert(at, point(random.f64())),
            }
        }
        route.name = Some("errands".into());
        let (count, routes) = (route.nodes.len(), [route]);
        let [nav, af] = [Format::Nav, Format::Af].map(|format| format.write(&routes).unwrap());
        for (old, new) in [
            (NAV.into(), nav.clone()),
            (format!("{STATE}{AF}~~ end"), format!("{STATE}{af}~~ end")),
            (nav_data(NAV), nav_data(&nav)),
            (met(NAV, 10), met(&nav, count)),
        ] {
            let end = random.choice(["\r\n", "\n"]).unwrap();
            let changed = file(&old.replace("\r\n", end)).with_routes(&routes).unwrap();
            assert_eq!(String::from_utf8(changed).unwrap(), new.replace("\r\n", end));
        }
    }
}

#[test]
fn comments_spellings_and_the_encoding_stay() {
    let old = "NAV: a ONCE ~~ {\npnt 1,0 1 .5 ~~ Café\n~~ the door\n  PNT 3 1 5E-1";
    let new = old.replace("é\n", "é\n\tpnt 2 1 0.5\n") + "\nNAV: nav1 once\n\tpnt 4 1 0.5\n";
    let utf16: fn(&str) -> Vec<u8> =
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for encode in [utf16, |text: &str| text.chars().map(|c| c as u8).collect()] {
        let routes = [
            Route::new(Mode::Once, [1.0, 2.0, 3.0].map(point)),
            Route::new(Mode::Once, [point(4.0)]),
        ];
        assert_eq!(
            RouteFile::parse(encode(old)).unwrap().with_routes(&routes).unwrap(),
            encode(&new)
        );
        assert!(file(NAV).with_routes(&routes).is_err());
    }
}

#[test]
fn what_may_hold_or_alter_a_route_and_is_not_understood_is_listed() {
    for (text, line, cause) in [
        (format!("My route\r\nby me\r\n{AF}"), 1, "text from `My` on is in no route"),
        (format!("{STATE}\tpnt 1 2 3\r\n{AF}"), 4, "`pnt` is not part of a state"),
        (format!("{STATE}ROUTE: x\r\n{AF}"), 4, "`ROUTE:` is not part of a state"),
        (STATE.into(), 3, "EmbedNav names `errands`, which the file lacks"),
        (STATE.replace("{a}", "{a} {1 0 0 1 5 0 0}") + AF, 3, "EmbedNav moves or turns `errands`"),
        (met(&NAV.replace("uTank2", "Other"), 10), 8, "the route `errands.nav` does not start"),
    ] {
        let file = file(&text);
        let [skipped] = file.skipped() else { panic!("{text}: {:?}", file.skipped()) };
        assert!(skipped.line == line && skipped.cause.starts_with(cause), "{skipped:?}");
    }
}
