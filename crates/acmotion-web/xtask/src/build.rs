//! Compiles the viewer to WebAssembly, and puts it in a folder with the page's own files.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

pub fn run(root: &Path, page: &Path, out: &Path) -> Result<()> {
    let built = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), Into::into);
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["rustc", "--package", "acmotion-web", "--lib", "--crate-type", "cdylib"])
        .args(["--profile", "web", "--target", TARGET, "--target-dir"])
        .arg(&built)
        .status()?;
    ensure!(status.success(), "the viewer did not compile for {TARGET}: see above");

    Bindgen::new()
        .input_path(built.join(TARGET).join("web/acmotion_web.wasm"))
        .out_name("acmotion")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(out)?;
    for entry in fs::read_dir(page)? {
        let entry = entry?;
        let copy = out.join(entry.file_name());
        fs::copy(entry.path(), &copy).with_context(|| copy.display().to_string())?;
    }
    println!("the page is in {}", out.display());
    Ok(())
}
