// The least that moves a body: a player runs for a second.

#include <stdio.h>

#include "acmotion.h"

int main(void) {
    AcmAssets *assets = NULL;
    AcmWorld *world = NULL;
    AcmBodyDef def;
    AcmPosition start;
    AcmBodyState state;
    uint64_t player;

    int failed = acm_assets_demo(&assets) // or acm_assets_open(folder, &assets)
        || acm_world_new(assets, &world)
        || acm_world_locate(world, "42.1N 33.6E", &start)
        || acm_body_def_human(&def)
        || acm_world_spawn(world, def, start, &player)
        || acm_body_press(world, player, ACM_MOTION_WALK_FORWARD, ACM_HOLD_RUN, 1, NULL)
        || acm_world_advance(world, 1)
        || acm_body_state(world, player, &state);
    if (failed)
        puts(acm_last_error());
    else
        printf("ran %.1f m north\n", state.position.origin.y - start.origin.y);
    acm_world_free(world);
    acm_assets_free(assets);
    return failed;
}
