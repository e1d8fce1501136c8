// Runs a player to the door of the demo world's house, with a jump on the way, and walks in.
//
//     cargo build --release -p acmotion-ffi
//     cc examples/c/walk.c -Iinclude -Ltarget/release -lacmotion_ffi -o walk
//     LD_LIBRARY_PATH=target/release ./walk
//
// Given a folder, it reads the DAT files there, such as those that `acmotion demo` writes.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "acmotion.h"

static void check(AcmStatus status) {
    if (status != ACM_STATUS_OK) {
        fprintf(stderr, "error: %s\n", acm_last_error());
        exit(1);
    }
}

static void say(const char *what, AcmPosition position) {
    char text[512];
    check(acm_position_format(position, text, sizeof text, NULL));
    printf("%s at %s\n", what, text);
}

int main(int argc, char **argv) {
    AcmAssets *assets;
    AcmWorld *world;
    check(argc > 1 ? acm_assets_open(argv[1], &assets) : acm_assets_demo(&assets));
    check(acm_world_new(assets, &world));

    AcmPosition start, door;
    check(acm_world_locate(world, "0xA9B40023 [100 66 50.005]", &start));
    check(acm_world_locate(world, "0xA9B40025 [108 100.5 50.005]", &door));

    AcmBodyDef def;
    uint64_t walker;
    check(acm_body_def_human(&def));
    def.skills.run = 200;
    check(acm_world_spawn(world, def, start, &walker));

    AcmMoveParams how;
    check(acm_move_params_default(&how));
    how.has_final_heading = true;
    how.final_heading = 0;
    check(acm_body_move_to(world, walker, door, how));

    AcmBodyState state;
    for (int tick = 0; tick < 450; tick++) {
        AcmEvent events[64];
        size_t count;
        check(acm_world_tick(world, 1.0f / 30));
        check(acm_world_events(world, events, 64, &count));
        check(acm_body_state(world, walker, &state));

        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == ACM_EVENT_KIND_LANDED) say("landed", state.position);
            if (events[i].kind == ACM_EVENT_KIND_ARRIVED) {
                say("arrived", state.position);
                check(acm_body_press(world, walker, ACM_MOTION_WALK_FORWARD, ACM_HOLD_WALK, 1, NULL));
            }
        }
        if (tick == 60) {
            // A jump cancels a move-to, so give the order again.
            check(acm_body_jump(world, walker, 0.5f, NULL));
            check(acm_body_move_to(world, walker, door, how));
        }
        bool is_indoors = (state.position.cell & 0xFFFF) >= 0x100;
        if (is_indoors) check(acm_body_stop_all(world, walker));
    }
    say("stopped", state.position);

    AcmFrame pose[64];
    size_t parts;
    uint64_t hash;
    check(acm_body_pose(world, walker, true, pose, 64, &parts));
    check(acm_world_hash(world, &hash));
    printf("%d parts, the first %.2f m up\n", (int)parts, pose[0].origin.z);
    printf("hash %016" PRIx64 "\n", hash);

    check(acm_world_free(world));
    check(acm_assets_free(assets));
    return 0;
}
