//! GDLE's and Lifestoned's JSON, which is read, judged and corrected.

#![no_main]

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    acmotion_fuzz::numbers::mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("json", seeds()), |bytes: &[u8]| {
    acmotion_fuzz::content::audit("json", bytes);
});

fn seeds() -> [String; 4] {
    let place = r#"{"objcell_id": 2830368796, "frame": {"origin": {"x": 80, "y": "90", "z": 105.5},
        "angles": {"w": 1, "x": 0, "y": 0, "z": 0}}}"#;
    let map = format!(
        r#"{{"key": 1, "value": {{"weenies": [{{"id": 7, "wcid": 1, "pos": {place}}}]}}}}"#
    );
    let weenie = format!(
        r#"{{"wcid": 1, "weenieType": 10, "didStats": [{{"key": 1, "value": 33554433}}],
        "stringStats": [{{"key": 1, "value": "Gu\u00e4rd"}}], "floatStats": [{{"key": 39, "value": 1.5}}],
        "boolStats": [{{"key": 13, "value": true}}], "intStats": [{{"key": 93, "value": 1032}}],
        "posStats": [{{"key": 2, "value": {place}}}]}}"#
    );
    [format!("[{weenie}, {map}]"), format!(r#"{{"landblocks": [{map}]}}"#), map, weenie]
}
