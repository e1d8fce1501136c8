//! The game's data.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::Assets;

use crate::buffers::{self, Buffer};
use crate::handles;
use crate::status::{AcmStatus, run};

/// The game's data. Records are read by position when first needed, so no file is mapped or held in
/// memory. Any number of worlds and sequencers share it.
#[derive(Clone)]
pub struct AcmAssets(pub(crate) Assets);

/// Opens `client_portal.dat` and `client_cell_1.dat` in a folder. A running game can hold them too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_assets_open(
    folder: *const c_char,
    assets: Option<&mut MaybeUninit<*mut AcmAssets>>,
) -> AcmStatus {
    handles::create(assets, || {
        // SAFETY: the caller's contract.
        let folder = unsafe { buffers::text("folder", folder) }?;
        Ok(AcmAssets(Assets::open(folder)?))
    })
}

/// Builds the demo world, which needs no game files.
#[unsafe(no_mangle)]
pub extern "C" fn acm_assets_demo(assets: Option<&mut MaybeUninit<*mut AcmAssets>>) -> AcmStatus {
    handles::create(assets, || Ok(AcmAssets(Assets::new(acmotion_build::demo::world()))))
}

/// The bad records that have been met and left out so far, one on each line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_assets_faults(
    assets: *const AcmAssets,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| {
        let faults = handles::copy(assets)?.0.faults();
        text.fill_text(&faults.iter().map(|fault| format!("{fault}\n")).collect::<String>())
    })
}

/// Sets roughly how many bytes of landblocks stay baked when no body is near them. The default is
/// 96 MiB. What is dropped is baked again when it is needed, so no result changes.
#[unsafe(no_mangle)]
pub extern "C" fn acm_assets_set_memory_budget(assets: *const AcmAssets, bytes: u64) -> AcmStatus {
    run(|| {
        handles::copy(assets)?.0.set_memory_budget(bytes.try_into().unwrap_or(usize::MAX));
        Ok(())
    })
}

/// Frees the handle. Whatever was made from it keeps working.
#[unsafe(no_mangle)]
pub extern "C" fn acm_assets_free(assets: *mut AcmAssets) -> AcmStatus {
    handles::free(assets)
}
