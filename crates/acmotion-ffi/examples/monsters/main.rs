//! The loop of the C# sample in `bindings/dotnet/Server`, in Rust. It prints the same hash, and is the
//! measure of what the C# layer costs. It saves nothing.
//!
//! `cargo run --release -p acmotion-ffi --example monsters -- tests/conformance/world 1800`

mod clients;
mod server;
mod town;

use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The ticks that the C# sample leaves out of its time.
const WARM_UP: usize = 150;

fn main() -> Result<()> {
    let [_, folder, last_tick] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: monsters FOLDER LAST_TICK".into());
    };
    let last_tick: usize = last_tick.parse()?;
    let mut server = server::Server::new(acmotion::Assets::open(folder)?)?;

    server.run_until(WARM_UP.min(last_tick))?;
    let start = Instant::now();
    server.run_until(last_tick)?;
    let microseconds = start.elapsed().as_secs_f64() * 1e6;

    println!("{server}");
    if last_tick > WARM_UP {
        println!("a tick took {:.1} microseconds", microseconds / (last_tick - WARM_UP) as f64);
    }
    Ok(())
}
