//! The header's promise that any thread may make any call.

use std::ptr::without_provenance_mut;
use std::sync::Barrier;
use std::thread;

use acmotion_ffi::*;

use crate::{demo_world, get, place};

#[test]
fn a_world_can_be_freed_while_other_threads_use_it() {
    let (world, def) = (demo_world(), get(|out| acm_body_def_human(out)));
    let body = get(|out| acm_world_spawn(world, def, place("start").into(), out));
    let (number, all_started) = (world.addr(), Barrier::new(4));
    let calls: [&(dyn Fn(*mut AcmWorld) -> AcmStatus + Sync); 3] = [
        &|world| acm_world_tick(world, 0.03),
        &|world| acm_body_state(world, body, None),
        &|world| acm_world_restore(world, world),
    ];

    thread::scope(|scope| {
        let users = calls.map(|call| {
            let all_started = &all_started;
            scope.spawn(move || {
                let mut statuses = std::iter::repeat_with(|| call(without_provenance_mut(number)));
                let worked = statuses.by_ref().take(200).all(|status| status == AcmStatus::Ok);
                all_started.wait();
                (worked, statuses.find(|&status| status != AcmStatus::Ok))
            })
        });
        all_started.wait();
        assert_eq!(acm_world_free(world), AcmStatus::Ok);
        for user in users {
            assert_eq!(user.join().unwrap(), (true, Some(AcmStatus::BadHandle)));
        }
    });
}

#[test]
fn each_thread_has_its_own_last_error() {
    // SAFETY: the message is this thread's, and ends in a zero.
    let message = || unsafe { std::ffi::CStr::from_ptr(acm_last_error()) }.to_owned();
    acm_world_tick(std::ptr::null_mut(), 0.0);

    let elsewhere = thread::spawn(message).join().unwrap();

    assert_eq!((&*message(), &*elsewhere), (c"the AcmWorld handle is null", c""));
}
