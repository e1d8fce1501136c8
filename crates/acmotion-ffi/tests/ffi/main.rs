//! The C ABI, called from Rust. `checks.c` calls it from C, and `.ci/c` runs that.

// Texts and arrays cross the ABI as raw pointers.
#![allow(unsafe_code)]

mod messages;
mod threads;
mod walk;

use std::mem::MaybeUninit;

use acmotion_ffi::*;

/// Makes a call that has one output, and gives that.
#[track_caller]
fn get<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> AcmStatus) -> T {
    let mut out = MaybeUninit::uninit();
    assert_eq!(call(Some(&mut out)), AcmStatus::Ok);
    // SAFETY: a call that works writes its output.
    unsafe { out.assume_init() }
}

fn demo_world() -> *mut AcmWorld {
    let assets = get(|out| acm_assets_demo(out));
    let world = get(|out| acm_world_new(assets, out));
    assert_eq!(acm_assets_free(assets), AcmStatus::Ok);
    world
}

fn place(name: &str) -> acmotion::Position {
    acmotion_build::demo::place(name).unwrap().parse().unwrap()
}
