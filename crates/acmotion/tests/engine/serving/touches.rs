use acmotion::{BodyId, BodyKind, EventKind, Hold, Motion, Position, Vec3};

use crate::field::{DT, Field, aloft, puppet, spot};

/// Each touch that begins (`true`) or ends within some seconds: whom it is told to, and the other.
fn touches(field: &mut Field, seconds: f32) -> Vec<(BodyId, BodyId, bool)> {
    let mut told = Vec::new();
    for _ in 0..(seconds / DT).round() as u32 {
        field.tick();
        told.extend(field.world.events().iter().filter_map(|event| match event.kind {
            EventKind::TouchBegan { other, .. } => Some((event.body, other, true)),
            EventKind::TouchEnded { other, .. } => Some((event.body, other, false)),
            _ => None,
        }));
    }
    told
}

fn portal(field: &mut Field, at: Position) -> BodyId {
    let id = field.world.spawn(puppet(BodyKind::Object, at).ethereal(true).fixed()).unwrap();
    field.other(id).set_reports_touches(true).unwrap();
    id
}

#[test]
fn a_walk_through_a_portal_tells_those_who_asked_once_each_way() {
    for walker_asks in [false, true] {
        let mut field = Field::new();
        let (me, portal) = (field.me, portal(&mut field, spot(100.0, 53.0)));
        field.me().set_reports_touches(walker_asks).unwrap();
        field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();

        let mut expected =
            vec![(me, portal, true), (portal, me, true), (me, portal, false), (portal, me, false)];
        expected.retain(|told| walker_asks || told.0 == portal);
        assert_eq!(touches(&mut field, 3.0), expected);
    }
}

#[test]
fn a_body_that_is_placed_in_a_portal_touches_it_until_it_is_taken_away() {
    let mut field = Field::new();
    let (me, place) = (field.me, spot(120.0, 50.0));
    let portal = portal(&mut field, place);

    field.me().teleport(place.into()).unwrap();
    assert_eq!(touches(&mut field, 3.0), [(portal, me, true)]);
    assert!(field.world.overlaps(me, portal).unwrap() && !field.world.overlaps(me, me).unwrap());
    field.me().set_position(spot(121.5, 50.0)).unwrap();
    assert_eq!(touches(&mut field, DT), [(portal, me, false)]);
    assert!(!field.world.overlaps(portal, me).unwrap());
    field.me().set_position(place).unwrap();
    assert_eq!(touches(&mut field, DT), [(portal, me, true)]);

    let newcomer = field.add(BodyKind::Player, place);
    assert_eq!(touches(&mut field, DT), [(portal, newcomer, true)]);
    field.world.remove(newcomer).unwrap();
    assert_eq!(touches(&mut field, DT), [(portal, newcomer, false)]);
}

#[test]
fn a_body_in_portal_space_touches_nothing_until_it_comes_out() {
    let mut field = Field::new();
    let (me, portal) = (field.me, portal(&mut field, spot(120.0, 50.0)));
    field.me().set_hidden(true).unwrap();
    field.me().teleport(spot(120.0, 50.0).into()).unwrap();
    assert_eq!(touches(&mut field, 1.0), []);
    field.me().set_hidden(false).unwrap();
    assert_eq!(touches(&mut field, DT), [(portal, me, true)]);
}

#[test]
fn a_touch_of_a_solid_body_lasts_until_the_walker_backs_off() {
    let mut field = Field::new();
    let (me, guard) = (field.me, field.add(BodyKind::Creature, spot(100.0, 53.0)));
    field.other(guard).set_reports_touches(true).unwrap();
    field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    assert_eq!(touches(&mut field, 4.0), [(guard, me, true)]);
    field.me().stop_all().unwrap();
    assert_eq!(touches(&mut field, 3.0), []);
    field.me().press(Motion::WALK_BACKWARDS, Hold::Walk).unwrap();
    assert_eq!(touches(&mut field, 1.0), [(guard, me, false)]);
}

#[test]
fn the_target_of_a_missile_is_told_of_the_hit() {
    let mut field = Field::new();
    let me = field.me;
    field.me().set_reports_touches(true).unwrap();
    let def = puppet(BodyKind::Missile, aloft(100.0, 40.0, 1.0)).scale(0.1).gravity(false);
    let arrow = field.world.spawn(def).unwrap();
    field.other(arrow).set_velocity(Vec3::Y * 30.0).unwrap();
    assert_eq!(touches(&mut field, 0.5), [(me, arrow, true)]);
    field.world.remove(arrow).unwrap();
    assert_eq!(touches(&mut field, DT), [(me, arrow, false)]);
}

#[test]
fn peaceful_players_overlap_but_do_not_touch() {
    let mut field = Field::new();
    let other = field.add(BodyKind::Player, spot(100.2, 50.0));
    field.me().set_reports_touches(true).unwrap();
    assert_eq!(touches(&mut field, 0.5), []);
    assert!(field.world.overlaps(field.me, other).unwrap());
}
