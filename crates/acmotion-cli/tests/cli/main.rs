//! The command, run as a user runs it.

mod audit;
mod audit_faults;
mod capture_files;
mod conventions;
mod decode;
mod demo;
mod export;
mod files;
mod help;
mod limits;
mod locate;
mod referee;
mod replay;
mod route;
mod route_files;
mod sim;
mod sim_state;
mod support;
#[cfg(unix)]
mod writing;
