//! A `.nav`, `.af` or `.met` file, whose routes are read and written back in both formats.

#![no_main]

use acmotion_nav::{Format, Route, parse};

const AF: &str = "~~ Every kind of node
NAV: tour circular
    pnt 33.6 42.1 0.41
    chk 33,61 42,1 0,41 ~~ a comment
    prt 33.6 42.1 0.4 7A9B4001
    rcl 0 0 0 {Lifestone Recall}
    pau 0 0 0 1500
    cht 0 0 0 {/say {{hello}}}
    vnd 0 0 0 80000001 {Shopkeeper}
    ptl 0 0 0 33.6 42.1 0.4 14 {Gateway}
    tlk 0 0 0 33.6 42.1 0.4 37 {Guard}
    jmp 0 0 0 90 {True} 500
NAV: behind follow
    flw 50000001 {Leader}
STATE: {Default}
";

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    acmotion_fuzz::numbers::mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("routes", seeds()), |bytes: &[u8]| {
    let Ok(routes) = parse(bytes) else { return };
    for format in [Format::Nav, Format::Af] {
        let Ok(text) = format.write(&routes) else { continue };
        let again = parse(text.as_bytes()).unwrap();
        assert_eq!(format.write(&again).unwrap(), text);
        assert_eq!(lengths(&again), lengths(&routes));
    }
});

fn lengths(routes: &[Route]) -> Vec<usize> {
    routes.iter().map(|route| route.nodes.len()).collect()
}

fn seeds() -> Vec<String> {
    let routes = parse(AF.as_bytes()).unwrap();
    let mut seeds: Vec<_> = routes.chunks(1).map(|one| Format::Nav.write(one).unwrap()).collect();
    let embedded = seeds.iter().map(|nav| format!("ba\n99\nname\n10\n{nav}"));
    seeds.extend([format!("1\nCondAct\n5\n{}", embedded.collect::<String>()), AF.into()]);
    seeds
}
