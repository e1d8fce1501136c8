//! Serves the built page to this computer alone.

use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use tiny_http::{Header, Response, Server};

pub fn run(folder: &Path, port: u16) -> Result<()> {
    let is_built = folder.join("index.html").is_file();
    ensure!(is_built, "{} has no page: run `cargo page build` first", folder.display());
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}"))?;
    println!("the page is at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        // A browser that hangs up is no reason to stop.
        _ = match find(folder, request.url()) {
            Some(response) => request.respond(response),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

/// Only a name that the folder lists is served, so no address leads out of it.
fn find(folder: &Path, url: &str) -> Option<Response<File>> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let name = if name.is_empty() { "index.html" } else { name };
    let entry = fs::read_dir(folder).ok()?.flatten().find(|entry| entry.file_name() == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    };
    let header = Header::from_bytes("Content-Type", kind).ok()?;
    Some(Response::from_file(File::open(entry.path()).ok()?).with_header(header))
}
