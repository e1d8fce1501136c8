// Uses each part of the C ABI rightly and wrongly. `.ci/c` runs it under Valgrind.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "acmotion.h"

static int checks;

static void expect(bool holds, const char *what, int line) {
    checks++;
    if (holds) return;
    fprintf(stderr, "checks.c:%d: not so: %s\nlast error: %s\n", line, what, acm_last_error());
    exit(1);
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == ACM_STATUS_OK)
#define FAILS(call, status, words) \
    EXPECT((call) == ACM_STATUS_##status && strstr(acm_last_error(), words))

static AcmAssets *assets;
static AcmBodyDef human;
static AcmPosition start, hall, cellar;

static AcmWorld *world_with(uint64_t *body) {
    AcmWorld *world;
    OK(acm_world_new(assets, &world));
    OK(acm_world_spawn(world, human, start, body));
    return world;
}

static void wait_ticks(AcmWorld *world, int ticks) {
    while (ticks--) OK(acm_world_tick(world, 1.0f / 30));
}

// Programs that were built with an earlier header depend on these.
static void layouts_stay_as_released(void) {
    EXPECT(acm_abi_version() == ACM_ABI_VERSION && strchr(acm_version(), '.'));
    EXPECT(sizeof(AcmStatus) == 4 && sizeof(AcmFrame) == 28 && sizeof(AcmPosition) == 32);
    EXPECT(sizeof(AcmBodyDef) == 56 && sizeof(AcmMoveParams) == 40 && sizeof(AcmKeyState) == 44);
    EXPECT(sizeof(AcmBodyState) == 136 - (_Alignof(double) == 4 ? 4 : 0));
    EXPECT(sizeof(AcmEvent) == 128 && sizeof(AcmHit) == 72 - (_Alignof(uint64_t) == 4 ? 4 : 0));
}

static bool was_told(AcmWorld *world, uint64_t body, AcmEventKind kind, uint64_t other) {
    AcmEvent events[16];
    size_t count;
    OK(acm_world_events(world, events, 16, &count));
    while (count--)
        if (events[count].body == body && events[count].kind == kind && events[count].other == other) return true;
    return false;
}

static void a_server_is_told_who_is_near_seen_and_touched(void) {
    uint64_t player, portal;
    AcmWorld *world = world_with(&player);
    AcmBodyDef def = human;
    def.kind = ACM_BODY_KIND_OBJECT, def.is_ethereal = true;
    OK(acm_world_spawn(world, def, hall, &portal));

    AcmNearby near[2];
    size_t count;
    OK(acm_world_bodies_near(world, hall, 50, ACM_KIND_FLAGS_ANY, near, 2, &count));
    EXPECT(count == 2 && near[0].body == portal && near[1].body == player && near[1].distance > 40);
    OK(acm_world_bodies_near(world, hall, 50, ACM_KIND_FLAGS_PLAYERS, near, 1, &count));
    EXPECT(count == 1 && near[0].body == player);
    FAILS(acm_world_bodies_near(world, hall, 50, 0, near, 1, &count), SHORT_BUFFER, "2 are needed");
    FAILS(acm_world_bodies_near(world, hall, NAN, 0, near, 2, &count), INVALID_ARGUMENT, "metres");
    FAILS(acm_world_bodies_near(world, hall, 1, 16, near, 2, &count), INVALID_ARGUMENT, "kinds");

    FAILS(acm_body_set_observer(world, player, true, INFINITY), INVALID_ARGUMENT, "range");
    OK(acm_body_set_observer(world, player, true, 112.5f));
    OK(acm_body_set_reports_touches(world, portal, true));
    OK(acm_body_teleport(world, player, hall));
    wait_ticks(world, 1);
    EXPECT(was_told(world, player, ACM_EVENT_KIND_SAW, portal));
    EXPECT(was_told(world, portal, ACM_EVENT_KIND_TOUCH_BEGAN, player));
    AcmSighting seen;
    OK(acm_body_observers(world, portal, &seen, 1, &count));
    EXPECT(count == 1 && seen.body == player && seen.is_in_sight);
    OK(acm_world_remove(world, portal));
    OK(acm_body_known(world, player, &seen, 1, &count));
    EXPECT(count == 0);
    FAILS(acm_body_can_see(world, player, portal, NULL), STALE_BODY, "not in the world");

    uint32_t house;
    OK(acm_world_house_at(world, hall.cell, &house));
    OK(acm_world_set_house_guests(world, house, true, &player, 1));
    FAILS(acm_world_set_house_guests(world, house, true, NULL, 1), INVALID_ARGUMENT, "guests");

    bool found;
    AcmShot shot;
    AcmVec3 still = {0, 0, 0};
    OK(acm_shot_solve(ACM_TRAJECTORY_ARC, 30, start, hall, still, &found, &shot));
    EXPECT(found && shot.velocity.z > 0 && fabsf(shot.velocity.y * shot.seconds - 40) < 0.01f);
    FAILS(acm_shot_solve(3, 30, start, hall, still, &found, &shot), INVALID_ARGUMENT, "trajectory");

    float seconds;
    AcmTimedHook hooks[8];
    OK(acm_assets_time_motion(assets, ACM_HUMAN_MOTION_TABLE, ACM_MOTION_NON_COMBAT, ACM_MOTION_READY,
                              ACM_MOTION_WAVE, 1, &found, &seconds, hooks, 8, &count));
    EXPECT(found && count > 0 && hooks[count - 1].seconds == seconds);
    OK(acm_world_free(world));
}

static void bad_handles_give_errors(void) {
    uint64_t body;
    AcmWorld *freed = world_with(&body);
    OK(acm_world_free(freed));
    AcmWorld *later = world_with(NULL);

    FAILS(acm_world_tick(NULL, 0), BAD_HANDLE, "AcmWorld handle is null");
    FAILS(acm_world_tick(freed, 0), BAD_HANDLE, "was freed");
    FAILS(acm_body_state(freed, body, NULL), BAD_HANDLE, "was freed");
    FAILS(acm_world_free(freed), BAD_HANDLE, "was freed");
    FAILS(acm_world_tick((AcmWorld *)&body, 0), BAD_HANDLE, "never made");
    FAILS(acm_world_tick((AcmWorld *)assets, 0), BAD_HANDLE, "another type");
    FAILS(acm_world_free((AcmWorld *)assets), BAD_HANDLE, "another type");
    FAILS(acm_mirror_log_out(later), BAD_HANDLE, "no mirror");
    FAILS(acm_world_resolve(later, NULL, start, start.origin, NULL), BAD_HANDLE, "AcmMover");
    FAILS(acm_world_new(assets, NULL), INVALID_ARGUMENT, "new handle is null");
    AcmWorld *copy = later;
    FAILS(acm_world_clone(freed, &copy), BAD_HANDLE, "was freed");
    EXPECT(copy == NULL);
    OK(acm_world_free(NULL));

    OK(acm_world_remove(later, body));
    OK(acm_world_spawn(later, human, start, NULL));
    FAILS(acm_body_jump(later, body, 1, NULL), STALE_BODY, "not in the world");
    FAILS(acm_body_state(later, 0, NULL), STALE_BODY, "not in the world");
    OK(acm_world_free(later));
}

static void bad_values_give_errors(void) {
    uint64_t body;
    AcmWorld *world = world_with(&body);
    AcmAssets *none;
    char long_name[3000] = "";
    for (int i = 0; i < 1400; i++) strcat(long_name, "\xC3\xA9");

    FAILS(acm_assets_open("no such folder", &none), BAD_FILE, "no such folder");
    FAILS(acm_assets_open(NULL, &none), INVALID_ARGUMENT, "folder is null");
    FAILS(acm_assets_open("caf\xE9", &none), INVALID_ARGUMENT, "not UTF-8");
    FAILS(acm_assets_open(long_name, &none), BAD_FILE, "\xC3\xA9");
    EXPECT(strlen(acm_last_error()) < 1024 && strchr(acm_last_error(), 0)[-1] == '\xA9');
    FAILS(acm_world_tick(world, NAN), INVALID_ARGUMENT, "dt");
    FAILS(acm_world_locate(world, "the moon", NULL), INVALID_ARGUMENT, "location");
    FAILS(acm_body_press(world, body, ACM_MOTION_WAVE, 9, 1, NULL), INVALID_ARGUMENT, "9 is not");
    FAILS(acm_body_apply_state(world, body, (AcmMotionState){0}, NULL, 2), INVALID_ARGUMENT, "null");
    FAILS(acm_world_spawn(world, (AcmBodyDef){0}, start, NULL), INVALID_ARGUMENT, "scale");
    FAILS(acm_world_spawn(world, human, (AcmPosition){0}, NULL), INVALID_ARGUMENT, "");
    AcmBodyDef unknown = human;
    unknown.setup = 0x0200FFFF;
    FAILS(acm_world_spawn(world, unknown, start, NULL), MISSING_RECORD, "0x0200FFFF");
    OK(acm_world_free(world));
}

static void buffers_are_filled_whole_or_not_at_all(void) {
    uint64_t body;
    AcmWorld *world = world_with(&body);
    size_t count;

    FAILS(acm_body_pose(world, body, true, NULL, 0, &count), SHORT_BUFFER, "15 are needed");
    AcmFrame *parts = calloc(count, sizeof *parts);
    FAILS(acm_body_pose(world, body, true, parts, count - 1, NULL), SHORT_BUFFER, "holds 14");
    EXPECT(parts[0].origin.z == 0);
    FAILS(acm_body_pose(world, body, true, NULL, count, NULL), INVALID_ARGUMENT, "null");
    FAILS(acm_body_pose(world, body, true, parts, SIZE_MAX, NULL), INVALID_ARGUMENT, "longer");
    OK(acm_body_pose(world, body, true, parts, count, NULL));
    EXPECT(parts[0].origin.z > 0.5f);
    free(parts);

    char *name = malloc(5);
    FAILS(acm_motion_format(ACM_MOTION_WAVE, name, 4, &count), SHORT_BUFFER, "5 are needed");
    OK(acm_motion_format(ACM_MOTION_WAVE, name, 5, NULL));
    EXPECT(strcmp(name, "Wave") == 0);
    free(name);
    OK(acm_world_free(world));
}

static void a_sequencer_runs_with_no_world(void) {
    AcmSequencer *figure;
    AcmSequencerState state;
    bool accepted;
    float ahead = 0;
    OK(acm_sequencer_new(assets, ACM_HUMAN_SETUP, ACM_HUMAN_MOTION_TABLE, &figure));
    OK(acm_sequencer_set_cycle(figure, ACM_MOTION_NON_COMBAT, ACM_MOTION_RUN_FORWARD, 1, &accepted));
    for (int tick = 0; tick < 60; tick++) {
        OK(acm_sequencer_advance(figure, 1.0f / 30));
        OK(acm_sequencer_state(figure, &state));
        ahead += state.root_motion.origin.y;
    }
    EXPECT(accepted && state.cycle == ACM_MOTION_RUN_FORWARD && ahead > 7 && ahead < 8.5f);
    OK(acm_sequencer_free(figure));
}

static void resolve_may_write_over_its_input(void) {
    AcmWorld *world = world_with(NULL);
    AcmMover *mover;
    AcmResolved end = {.position = hall};
    OK(acm_mover_human(&mover));
    for (int step = 0; step < 20; step++)
        OK(acm_world_resolve(world, mover, end.position, (AcmVec3){-1, 0, 0}, &end));
    EXPECT(end.on_ground && end.obstacle.surface == ACM_SURFACE_ROOM);
    EXPECT(end.obstacle.normal.x == 1 && end.position.origin.x > 102 && end.position.origin.x < 103);
    OK(acm_mover_free(mover));
    OK(acm_world_free(world));
}

static void a_mirror_reports_its_players_jump(void) {
    const uint32_t player = 0x50000001, create[] = {0xF746, player};
    struct {
        uint32_t opcode, object, flags, cell;
        AcmVec3 origin;
        float rotation[4];
        uint16_t seqs[4];
    } place = {0xF748, player, 4, start.cell, start.origin, {1, 0, 0, 0}, {0, 1, 0, 0}};
    AcmWorld *mirror;
    AcmOutcome outcome;
    uint64_t body;
    uint32_t sent[64];
    size_t count, jumps = 0;
    bool is_due;

    OK(acm_mirror_new(assets, &mirror));
    OK(acm_assets_set_memory_budget(assets, 64 << 20));
    AcmNumbering numbering = ACM_NUMBERING_JANUARY2002;
    OK(acm_assets_numbering(assets, &numbering));
    EXPECT(numbering == ACM_NUMBERING_LAST);
    FAILS(acm_mirror_set_numbering(mirror, 3), INVALID_ARGUMENT, "numbering");
    OK(acm_mirror_set_numbering(mirror, ACM_NUMBERING_BEFORE2014));
    FAILS(acm_mirror_perform(mirror, ACM_MOTION_WAVE, NULL), NO_PLAYER, "player");
    FAILS(acm_mirror_receive(mirror, (uint8_t *)&place, 20, NULL), BAD_MESSAGE, "UpdatePosition");
    OK(acm_mirror_receive(mirror, (const uint8_t *)create, sizeof create, NULL));
    OK(acm_mirror_receive(mirror, (uint8_t *)&place, sizeof place, &outcome));
    EXPECT(outcome == ACM_OUTCOME_APPLIED);
    OK(acm_mirror_body_of(mirror, player, &body));
    OK(acm_body_set_placement(mirror, body, 0));
    OK(acm_mirror_is_login_complete_due(mirror, &is_due));
    EXPECT(is_due);
    FAILS(acm_mirror_take_login_complete(mirror, (uint8_t *)sent, 4, &count), SHORT_BUFFER, "12");
    OK(acm_mirror_take_login_complete(mirror, (uint8_t *)sent, sizeof sent, &count));
    EXPECT(count == 12 && sent[0] == 0xF7B1 && sent[2] == 0xA1);
    OK(acm_mirror_take_login_complete(mirror, (uint8_t *)sent, sizeof sent, &count));
    EXPECT(count == 0);
    wait_ticks(mirror, 3);
    do OK(acm_mirror_take_outgoing(mirror, (uint8_t *)sent, sizeof sent, &count));
    while (count > 0);

    OK(acm_body_jump(mirror, body, 1, NULL));
    FAILS(acm_mirror_take_outgoing(mirror, (uint8_t *)sent, 4, &count), SHORT_BUFFER, "holds 4");
    while (acm_mirror_take_outgoing(mirror, (uint8_t *)sent, sizeof sent, &count) == 0 && count)
        jumps += sent[0] == 0xF7B1 && sent[2] == 0xF61B;
    EXPECT(jumps == 1);
    OK(acm_world_free(mirror));
}

static void a_found_route_is_saved_read_and_walked(void) {
    AcmWorld *world = world_with(NULL);
    AcmNavigator *navigator;
    AcmSearch search;
    AcmWaypoint waypoints[32];
    AcmPosition positions[32];
    AcmRoute *found, *read;
    AcmLeg legs[64];
    char file[4096];
    size_t count, length;

    OK(acm_navigator_new(world, human, NULL, 0, &navigator));
    OK(acm_world_free(world));
    OK(acm_navigator_find(navigator, hall, cellar, &search, waypoints, 32, &count));
    EXPECT(search == ACM_SEARCH_FOUND && count > 2);
    for (size_t i = 0; i < count; i++) positions[i] = waypoints[i].position;
    OK(acm_route_through(positions, count, &found));
    OK(acm_route_format(found, ACM_ROUTE_FORMAT_NAV, file, sizeof file, &length));

    FAILS(acm_route_parse((uint8_t *)file, 30, &read, 1, NULL), BAD_FILE, "line");
    FAILS(acm_route_parse((uint8_t *)file, length - 1, NULL, 0, &count), SHORT_BUFFER, "1 are");
    OK(acm_route_parse((uint8_t *)file, length - 1, &read, 1, NULL));
    OK(acm_navigator_check(navigator, read, legs, 64, &count));
    EXPECT(count > 1);
    for (size_t i = 0; i < count; i++) EXPECT(legs[i].stuck == ACM_STUCK_NO);
    OK(acm_route_unjudged(read, NULL, 0, &count));
    EXPECT(count == 0);
    OK(acm_route_free(found));
    OK(acm_route_free(read));
    OK(acm_navigator_free(navigator));
}

static void a_runner_is_drawn_evenly_with_what_it_holds(void) {
    uint64_t runner, held, holder;
    AcmWorld *world = world_with(&runner);
    AcmPoses *poses;
    AcmPose bodies[2];
    AcmFrame parts[30];
    size_t count;
    float last = 0, first_move = 0;

    OK(acm_world_spawn(world, human, hall, &held));
    OK(acm_body_attach(world, held, runner, 1, 0));
    FAILS(acm_body_attach(world, runner, held, 1, 0), INVALID_ARGUMENT, "loop");
    OK(acm_body_holder(world, held, &holder, NULL));
    EXPECT(holder == runner);
    OK(acm_body_press(world, runner, ACM_MOTION_WALK_FORWARD, ACM_HOLD_RUN, 1, NULL));
    OK(acm_poses_new(&poses));
    FAILS(acm_poses_update(poses, world, NAN), INVALID_ARGUMENT, "delay");
    FAILS(acm_poses_update(poses, (AcmWorld *)poses, 0), BAD_HANDLE, "another type");
    for (int frame = 0; frame < 150; frame++) {
        OK(acm_world_advance(world, 1.0 / 144));
        OK(acm_poses_update(poses, world, acm_poses_advance_delay()));
        OK(acm_poses_bodies(poses, bodies, 2, &count));
        float move = bodies[0].position.origin.y - last;
        last += move;
        if (frame == 100) first_move = move;
        if (frame > 100) EXPECT(move > 0.98f * first_move && move < 1.02f * first_move);
    }
    EXPECT(count == 2 && bodies[1].first_part == 15 && bodies[1].position.cell == bodies[0].position.cell);
    FAILS(acm_poses_parts(poses, parts, 29, &count), SHORT_BUFFER, "30 are");
    OK(acm_poses_parts(poses, parts, 30, &count));
    OK(acm_body_detach(world, held));
    OK(acm_poses_free(poses));
    OK(acm_world_free(world));
}

static void a_follower_takes_a_body_indoors(void) {
    uint64_t body;
    AcmWorld *world = world_with(&body);
    AcmNavigator *navigator;
    AcmFollowers *followers;
    AcmFollowEvent event;
    AcmBodyState state;
    char words[64];
    size_t count = 0;

    OK(acm_navigator_new(world, human, NULL, 0, &navigator));
    OK(acm_followers_new(&followers));
    FAILS(acm_followers_go_to(followers, body, hall, NAN), INVALID_ARGUMENT, "distance");
    FAILS(acm_navigator_remove_fixture(navigator, 3), INVALID_ARGUMENT, "no fixture 3");
    OK(acm_followers_go_to(followers, body, hall, 0));
    for (int tick = 0; tick < 600 && count == 0; tick++) {
        wait_ticks(world, 1);
        OK(acm_followers_update(followers, navigator, world));
        OK(acm_followers_events(followers, &event, 1, &count));
    }
    EXPECT(count == 1 && event.body == body && event.kind == ACM_FOLLOW_EVENT_KIND_ARRIVED);
    OK(acm_followers_event_text(followers, body, words, sizeof words, NULL));
    OK(acm_body_state(world, body, &state));
    EXPECT(strcmp(words, "arrived") == 0 && state.position.cell == hall.cell);
    OK(acm_followers_free(followers));
    OK(acm_navigator_free(navigator));
    OK(acm_world_free(world));
}

static void a_message_is_written_and_read_back(void) {
    AcmWireMessage sent = {.kind = ACM_MESSAGE_KIND_MOVE_TO_STATE, .position = start}, read;
    AcmMotionAction bow = {.motion = ACM_MOTION_BOW_DEEP, .speed = 1, .stamp = 5}, action;
    AcmKeyState keys;
    uint8_t bytes[1024];
    size_t length;

    sent.keys.turn = (AcmHeldKey){.motion = ACM_MOTION_TURN_LEFT, .speed = 1};
    OK(acm_message_encode(sent, ACM_NUMBERING_LAST, &bow, 1, NULL, 0, bytes, sizeof bytes, &length));
    OK(acm_message_decode(bytes, length, ACM_NUMBERING_LAST, &read));
    OK(acm_message_decode_actions(bytes, length, ACM_NUMBERING_LAST, &action, 1, NULL));
    OK(acm_message_keys(read, &keys));
    EXPECT(read.position.cell == start.cell && action.motion == ACM_MOTION_BOW_DEEP);
    EXPECT(keys.turn.motion == ACM_MOTION_TURN_LEFT && keys.forward.motion == ACM_MOTION_READY);
    FAILS(acm_message_decode(bytes, 20, ACM_NUMBERING_LAST, &read), BAD_MESSAGE, "cut short");
}

static void an_account_names_what_stopped_a_move(void) {
    AcmWorld *world = world_with(NULL);
    AcmMover *mover;
    AcmAccount *account;
    AcmSweepStep steps[256];
    char words[256];
    size_t count;

    OK(acm_mover_human(&mover));
    OK(acm_world_explain(world, mover, hall, (AcmVec3){-8, 0, 0}, NULL, &account));
    OK(acm_account_steps(account, steps, 256, &count));
    OK(acm_account_step_text(account, (uint32_t)count - 1, words, sizeof words, NULL));
    EXPECT(steps[count - 1].obstacle.surface == ACM_SURFACE_ROOM && strstr(words, "polygon"));
    FAILS(acm_account_step_outline(account, 999, NULL, 0, NULL), INVALID_ARGUMENT, "no step 999");
    OK(acm_account_free(account));
    OK(acm_mover_free(mover));
    OK(acm_world_free(world));
}

static void a_world_and_its_followers_go_on_from_bytes(void) {
    static uint8_t saved[2][4096];
    size_t lengths[2];
    uint64_t body, hashes[2];
    AcmWorld *worlds[2] = {world_with(&body)};
    AcmFollowers *followers[2];
    OK(acm_world_new(assets, &worlds[1]));
    for (int run = 0; run < 2; run++) OK(acm_followers_new(&followers[run]));
    OK(acm_followers_go_to(followers[0], body, hall, 0));
    OK(acm_body_jump(worlds[0], body, 1, NULL));
    wait_ticks(worlds[0], 5);
    FAILS(acm_world_save(worlds[0], NULL, 0, &lengths[0]), SHORT_BUFFER, "needed");
    OK(acm_world_save(worlds[0], saved[0], lengths[0], NULL));
    OK(acm_followers_save(followers[0], saved[1], sizeof saved[1], &lengths[1]));

    FAILS(acm_world_load(worlds[1], saved[0], lengths[0] - 1), BAD_SAVE, "cut short");
    FAILS(acm_world_load(worlds[1], NULL, 0), BAD_SAVE, "cut short");
    FAILS(acm_followers_load(followers[1], saved[0], lengths[0]), BAD_SAVE, "that of a world");
    OK(acm_world_load(worlds[1], saved[0], lengths[0]));
    OK(acm_followers_load(followers[1], saved[1], lengths[1]));
    for (int run = 0; run < 2; run++) {
        bool has;
        OK(acm_followers_has(followers[run], body, &has));
        EXPECT(has);
        wait_ticks(worlds[run], 10);
        OK(acm_world_hash(worlds[run], &hashes[run]));
        OK(acm_followers_free(followers[run]));
        OK(acm_world_free(worlds[run]));
    }
    EXPECT(hashes[0] == hashes[1]);
}

int main(void) {
    AcmWorld *world;
    OK(acm_assets_demo(&assets));
    OK(acm_body_def_human(&human));
    OK(acm_world_new(assets, &world));
    OK(acm_world_locate(world, "0xA9B40023 [100 66 50.005]", &start));
    OK(acm_world_locate(world, "0xA9B40101 [108 106 50.105]", &hall));
    OK(acm_world_locate(world, "0xA9B4010A [108 107 46.805]", &cellar));
    OK(acm_world_free(world));

    layouts_stay_as_released();
    bad_handles_give_errors();
    bad_values_give_errors();
    a_server_is_told_who_is_near_seen_and_touched();
    buffers_are_filled_whole_or_not_at_all();
    a_message_is_written_and_read_back();
    an_account_names_what_stopped_a_move();
    a_sequencer_runs_with_no_world();
    resolve_may_write_over_its_input();
    a_mirror_reports_its_players_jump();
    a_found_route_is_saved_read_and_walked();
    a_runner_is_drawn_evenly_with_what_it_holds();
    a_follower_takes_a_body_indoors();
    a_world_and_its_followers_go_on_from_bytes();

    OK(acm_assets_free(assets));
    printf("%d checks passed\n", checks);
    return 0;
}
