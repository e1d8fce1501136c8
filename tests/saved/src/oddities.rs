//! A world with one of each: a jump, a chase, a fight, a door, a missile, a held body and so on.

use acmotion::*;

use crate::{DT, Recipe, Result, Scene, empty_world, field, nth};

pub const RECIPE: Recipe = Recipe {
    name: "world",
    begin: || Box::new(Oddities(cast())),
    empty: || Box::new(Oddities(empty_world())),
    sampled: &[12, 30],
};

const DUNGEON: CellId = CellId(0x01D9_0100);

struct Oddities(World);

fn cast() -> World {
    use BodyKind::*;
    let mut world = empty_world();
    let figures = [
        (Player, 1, field(0.0, 0.0)),
        (Creature, 2, field(0.0, -12.0)),
        (Creature, 4, field(2.0, 0.0)),
        (Object, 5, field(10.0, 3.0)),
        (Player, 1, field(10.0, 0.0)),
        (Object, 8, field(-10.0, 0.0)),
        (Object, 7, field(-5.0, 5.0)),
        (Creature, 3, field(20.0, 20.0)),
        (Object, 9, field(-20.0, 0.0)),
        (Object, 7, field(-20.0, 9.0)),
    ];
    for (kind, figure, at) in figures {
        let def = BodyDef::new(kind, SetupId(0x0200_0000 + figure)).at(at.into());
        let has_table = ![7, 9].contains(&figure);
        let table = has_table.then_some(MotionTableId(0x0900_0000 + figure));
        world.spawn(table.into_iter().fold(def, BodyDef::motion_table)).unwrap();
    }
    world
}

impl Scene for Oddities {
    fn tick(&mut self, tick: u32) -> Result<String> {
        let world = &mut self.0;
        let [runner, hunter, fighter, door, jumper, totem, ball, stray, _, leaver] =
            std::array::from_fn(|count| nth(count as u64));
        world.advance(if tick.is_multiple_of(6) { 0.02 } else { f64::from(DT) })?;
        // Commands come last, so that what they set off is saved before any tick has seen it.
        match tick % 40 {
            1 => {
                let mut me = world.body_mut(runner)?;
                me.set_client_player(true);
                me.set_pk(Pk::Killer)?;
                me.leash_to(field(0.0, -9.0))?;
                for motion in [Motion::WALK_BACKWARDS, Motion::WALK_FORWARD, Motion::TURN_LEFT] {
                    me.press(motion, Hold::Run)?;
                }
                let chase = MoveParams::default().charging().sticking().with_final_heading(30.0);
                world.body_mut(hunter)?.move_to(runner, chase)?;
                world.body_mut(ball)?.attach(runner, HoldingLocation::RIGHT_HAND, 1)?;
                for id in [runner, fighter] {
                    let mut body = world.body_mut(id)?;
                    body.set_observer(Some(112.5))?;
                    body.set_reports_touches(true)?;
                    body.measure_velocity(Some(0.25))?;
                }
                world.body_mut(totem)?.press("Twitch2".parse()?, Hold::Default)?;
            }
            3 => _ = world.body_mut(jumper)?.charge_jump()?,
            5 => {
                world.body_mut(stray)?.set_asleep(true)?;
                world.set_landblock_asleep(DUNGEON.landblock(), tick < 40);
                world.set_house_guests(0x7A9B_4001, Some(&[jumper]))?;
                if tick < 40 {
                    let far = Position::new(DUNGEON, Vec3::new(10.0, -10.0, 0.5));
                    world.body_mut(nth(8))?.set_position(far)?;
                }
            }
            14 => world.body_mut(stray)?.set_asleep(false)?,
            8 => world.body_mut(fighter)?.stick_to(runner)?,
            10 if tick < 40 => {
                world.remove(leaver)?;
                world.remove_landblock(LandblockId(0xA7B4));
                let at = field(20.0, 5.0);
                let at = Position { origin: at.origin + Vec3::Z, ..at };
                let arrow = BodyDef::new(BodyKind::Missile, SetupId(0x0200_0006)).aimed_at(stray);
                let arrow = world.spawn(arrow.gravity(false).at(at.into()))?;
                world.body_mut(arrow)?.set_velocity(Vec3::Y * 12.0)?;
            }
            11 => {
                world.body_mut(stray)?.correct(field(24.0, 20.0))?;
                world.body_mut(stray)?.correct(field(24.0, 24.0))?;
                world.body_mut(totem)?.press("Twitch1".parse()?, Hold::Default)?;
            }
            12 => {
                world.body_mut(door)?.press(Motion::ON, Hold::Default)?;
                world.body_mut(fighter)?.move_to(field(9.0, 9.0), MoveParams::default())?;
                world.body_mut(fighter)?.stick_to(runner)?;
            }
            20 => {
                world.body_mut(jumper)?.press(Motion::WALK_FORWARD, Hold::Walk)?;
                world.body_mut(jumper)?.release_jump()?;
            }
            25 => {
                let wave = Action::new(Motion::WAVE, 1.5).stamped(tick as u16, false);
                world.body_mut(stray)?.apply_state(&MotionState::default().with_action(wave))?;
            }
            29 if tick < 40 => world.remove(nth(8))?,
            33 => {
                world.body_mut(runner)?.release(Motion::WALK_FORWARD)?;
                world.body_mut(ball)?.detach()?;
                world.body_mut(door)?.press(Motion::OFF, Hold::Default)?;
                world.spawn(BodyDef::human().at(field(-30.0, 0.0).into()))?;
            }
            _ => {}
        }
        let inputs =
            tick.is_multiple_of(35).then(|| world.body_mut(runner).map(|mut it| it.take_inputs()));
        Ok(format!("{inputs:?}"))
    }

    fn save(&self) -> Vec<Vec<u8>> {
        vec![self.0.save()]
    }

    fn load(&mut self, states: &[Vec<u8>]) -> Result {
        Ok(self.0.load(&states[0])?)
    }

    fn world(&self) -> &World {
        &self.0
    }
}
