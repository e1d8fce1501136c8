//! Writes the C header and the C# declarations from this crate's source.
//!
//! With `--check` it writes nothing, and fails if they are out of date.

mod csharp;
mod header;
mod motions;

use std::error::Error;
use std::fs;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let only_checks = match std::env::args().nth(1).as_deref() {
        None => false,
        Some("--check") => true,
        Some(other) => return Err(format!("{other} is not --check").into()),
    };
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(here.join("cbindgen.toml"))?;
    let mut unwrapped = config.clone();
    (unwrapped.line_length, unwrapped.style) = (usize::MAX / 2, cbindgen::Style::Both);
    let declared = header::Header::read(&generate(here, unwrapped)?);

    for (name, text) in [
        ("include/acmotion.h", motions::add_to(&generate(here, config)?, &declared)),
        ("bindings/dotnet/AcMotion/Generated/Native.cs", csharp::functions(&declared)),
        ("bindings/dotnet/AcMotion/Generated/Types.cs", csharp::types(&declared)),
    ] {
        let path = here.join("../..").join(name);
        if fs::read_to_string(&path).is_ok_and(|old| old.lines().eq(text.lines())) {
            continue;
        }
        if only_checks {
            let cure = "cargo run -p acmotion-ffi --example bindings";
            return Err(format!("{name} is out of date: run {cure}").into());
        }
        fs::write(path, text)?;
        println!("wrote {name}");
    }
    Ok(())
}

fn generate(folder: &Path, config: cbindgen::Config) -> Result<String, Box<dyn Error>> {
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate()?.write(&mut header);
    Ok(String::from_utf8(header)?)
}
