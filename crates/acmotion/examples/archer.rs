//! A server's part: an archer notices a player who runs by, and leads a shot at them.

use acmotion::{
    Assets, BodyDef, BodyKind, EventKind, Hold, Motion, MotionTableId, Position, Result, SetupId,
    Shot, Trajectory, Vec3, World,
};

fn main() -> Result<()> {
    let mut world = World::new(Assets::new(acmotion_build::demo::world()));
    let archer =
        BodyDef::new(BodyKind::Creature, SetupId::HUMAN).motion_table(MotionTableId::HUMAN);
    let archer = world.spawn(archer.at("0xA9B40024 [97 88 50]".parse()?))?;
    let player = world.spawn(BodyDef::human().at("0xA9B40023 [100 66 50]".parse()?))?;
    world.body_mut(player)?.press(Motion::WALK_FORWARD, Hold::Run)?;

    let mut body = world.body_mut(player)?;
    body.set_observer(Some(112.5))?; // Saw, LostSight, SawAgain and Forgot
    body.set_reports_touches(true)?; // TouchBegan and TouchEnded
    body.measure_velocity(Some(0.25))?;

    let (mut near, mut arrow, mut was_hit) = (Vec::new(), None, false);
    while !was_hit && world.time() < 10.0 {
        world.tick(1.0 / 30.0)?;
        for event in world.events() {
            match event.kind {
                EventKind::Saw { other, .. } => println!("tell {} of {other}", event.body),
                EventKind::TouchBegan { other, .. } => was_hit |= Some(other) == arrow,
                _ => {}
            }
        }

        let bow = raised(world.position(archer)?);
        world.bodies_near(bow, 18.0, |body| body.kind() == BodyKind::Player, &mut near)?;
        if let (None, Some(target)) = (arrow, near.first().map(|nearest| nearest.body)) {
            let chest = raised(world.position(target)?);
            let velocity = world.real_velocity(target)?.unwrap_or_default();
            if let Some(shot) = Shot::solve(Trajectory::Arc, 25.0, bow, chest, velocity)? {
                // The demo world has one figure, which stands in for an arrow.
                let def = BodyDef::new(BodyKind::Missile, SetupId::HUMAN).scale(0.1);
                let id = world.spawn(def.aimed_at(target).at(bow.into()).fixed())?;
                world.body_mut(id)?.set_velocity(shot.velocity)?;
                arrow = Some(id);
            }
        }
    }
    assert!(was_hit);
    println!("{player} is hit after {:.1} s", world.time());
    Ok(())
}

fn raised(feet: Position) -> Position {
    Position { origin: feet.origin + Vec3::Z * 1.2, ..feet }
}
