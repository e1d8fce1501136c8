//! Worlds that would go on differently have different hashes.

use acmotion::{BodyDef, BodyId, BodyKind, MoveParams, Pk, SetupId, Vec3, World};

use crate::ground::{human, on_plain, plain, world_of};

/// The hash of a world with two humans and a third body, once `change` has been made.
fn hash_with(
    third: impl Fn([BodyId; 2]) -> BodyDef,
    change: impl Fn(&mut World, [BodyId; 2]),
) -> u64 {
    let mut world = world_of(&[plain()]);
    let ids = [100.0, 102.0].map(|x| human(&mut world, on_plain(x, 100.0)));
    world.spawn(third(ids).at(on_plain(110.0, 100.0).into())).unwrap();
    change(&mut world, ids);
    world.hash()
}

#[test]
fn the_hash_sees_what_a_body_was_made_as() {
    let missile = || BodyDef::new(BodyKind::Missile, SetupId::HUMAN);
    let mut hashes = vec![
        hash_with(|_| BodyDef::human(), |_, _| {}),
        hash_with(|_| BodyDef::human().friction(0.5), |_, _| {}),
        hash_with(|_| BodyDef::human().elasticity(0.1), |_, _| {}),
        hash_with(|_| BodyDef::human().sledding(true), |_, _| {}),
        hash_with(|_| BodyDef::human().pk(Pk::Killer), |_, _| {}),
        hash_with(|_| missile(), |_, _| {}),
        hash_with(|ids| missile().aimed_at(ids[0]), |_, _| {}),
        hash_with(|ids| missile().aimed_at(ids[1]), |_, _| {}),
    ];
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), 8);
}

#[test]
fn the_hash_sees_the_order_of_bodies_in_a_cell() {
    let [one_way, other_way] = [[0, 1], [1, 0]].map(|order| {
        hash_with(
            |_| BodyDef::human(),
            |world, ids| {
                for id in order.map(|index| ids[index]) {
                    assert!(world.body_mut(id).unwrap().sweep(Vec3::Y * 0.1).unwrap());
                }
            },
        )
    });
    assert_ne!(one_way, other_way);
}

#[test]
fn the_hash_sees_since_when_a_move_to_has_been_judged() {
    let [early, late] = [0.01, 0.02].map(|wait| {
        hash_with(
            |_| BodyDef::human(),
            |world, [id, _]| {
                // Neither wait is long enough for a step.
                world.advance(wait).unwrap();
                let goal = on_plain(100.0, 120.0);
                world.body_mut(id).unwrap().move_to(goal, MoveParams::default()).unwrap();
                world.advance(0.03 - wait).unwrap();
            },
        )
    });
    assert_ne!(early, late);
}
