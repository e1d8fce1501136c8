//! Puts extreme numbers into text, which changes of single bytes hardly ever do.

const EXTREMES: &str = "0 -0 1 -1 0.01 100 1e-7 1e-40 24 191.99999 192 -192 3600 1e5 -1e5 1e6 -1e6 \
    3e38 1e300 65535 4294967295";

/// A mutator for libFuzzer. Half of the time it replaces one of the numbers in `data[..size]`.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    match random.bool().then(|| replace_one(&data[..size], &mut random)).flatten() {
        Some(text) if text.len() <= max_size => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn replace_one(text: &[u8], random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let is_numeric = |byte: &u8| byte.is_ascii_alphanumeric() || b".-".contains(byte);
    let mut words: Vec<_> = text.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).collect();
    let is_number = |word: &[u8]| str::from_utf8(word).is_ok_and(|it| it.parse::<f64>().is_ok());
    let numbers: Vec<_> = words.iter_mut().filter(|word| is_number(word)).collect();
    *random.choice(numbers)? = random.choice(EXTREMES.split(' ').collect::<Vec<_>>())?.as_bytes();
    Some(words.concat())
}
