//! Bodies are drawn evenly at any frame rate, and drawing changes nothing.

use acmotion::{BodyId, Frame, Hold, Motion, MotionState, Poses, Position, Skills, Vec3, World};
use allocation_counter::measure;

use crate::ground::{assert_near, human, on_plain, plain, world_of};

/// A client's loop.
struct Client {
    world: World,
    poses: Poses,
    me: BodyId,
    /// With a fixed tick, its length and the seconds since the last.
    ticks: Option<(f64, f64)>,
}

impl Client {
    fn new(tick: Option<f64>) -> Self {
        let mut world = world_of(&[plain()]);
        let me = human(&mut world, on_plain(96.0, 10.0));
        Self { world, poses: Poses::new(), me, ticks: tick.map(|dt| (dt, 0.0)) }
    }

    fn tell(&mut self, state: MotionState) {
        self.world.body_mut(self.me).unwrap().apply_state(&state).unwrap();
    }

    fn frame(&mut self, seconds: f64) -> Position {
        let mut delay = Poses::ADVANCE_DELAY;
        if let Some((dt, since)) = &mut self.ticks {
            *since += seconds;
            while *since >= *dt {
                self.world.tick(*dt as f32).unwrap();
                *since -= *dt;
            }
            delay = *dt - *since;
        } else {
            self.world.advance(seconds).unwrap();
        }
        self.poses.update(&self.world, delay).unwrap();
        self.poses.get(self.me).unwrap().position
    }

    fn play(&mut self, frames: usize, seconds: f64) -> Position {
        (0..frames).map(|_| self.frame(seconds)).last().unwrap()
    }

    fn parts(&self) -> Vec<Frame> {
        let pose = self.poses.get(self.me).unwrap();
        pose.parts.iter().map(|part| pose.position.frame().compose(part)).collect()
    }

    /// How fast `change` says that it goes, in each of these frames.
    fn rates(&mut self, frames: &[f64], change: fn(&Position, &Position) -> f32) -> Vec<f32> {
        let mut last = self.frame(0.0);
        let rate = |&seconds: &f64| {
            let now = self.frame(seconds);
            change(&std::mem::replace(&mut last, now), &now) / seconds as f32
        };
        frames.iter().map(rate).collect()
    }
}

fn running(speed: f32) -> MotionState {
    MotionState::default().with_forward(Motion::RUN_FORWARD, speed)
}

/// Some seconds at 60 Hz, at 144 Hz, and at anything from 20 to 500 Hz.
fn frame_rates() -> [Vec<f64>; 3] {
    let mut random = fastrand::Rng::with_seed(15);
    let uneven = (0..150).map(|_| 0.002 + 0.048 * random.f64()).collect();
    [vec![1.0 / 60.0; 240], vec![1.0 / 144.0; 576], uneven]
}

const PACES: [Option<f64>; 4] = [None, Some(1.0 / 30.0), Some(1.0 / 120.0), Some(0.1)];

#[track_caller]
fn assert_even(rates: &[f32], expected: f32, case: &str) {
    let mean = rates.iter().sum::<f32>() / rates.len() as f32;
    assert!((mean / expected - 1.0).abs() < 0.01, "{case}: the mean is {mean}, not {expected}");
    let worst = rates.iter().map(|rate| (rate / mean - 1.0).abs()).fold(0.0, f32::max);
    assert!(worst < 0.05, "{case}: a frame is {:.1}% from the mean", 100.0 * worst);
}

#[test]
fn a_steady_runner_is_drawn_at_a_steady_speed() {
    for (frames, tick) in frame_rates().iter().flat_map(|it| PACES.map(|tick| (it, tick))) {
        for speed in [0.4, 1.0, 1.6, 2.37, 4.5] {
            let mut client = Client::new(tick);
            client.tell(running(speed));
            client.play(100, 1.0 / 60.0);
            let case = format!("speed {speed}, tick {tick:?}, frames of {}", frames[0]);
            assert_even(&client.rates(frames, Position::distance_to), 4.0 * speed, &case);
        }
    }
}

#[test]
fn a_runner_in_a_bend_turns_evenly() {
    let turned = |from: &Position, to: &Position| {
        let turn = from.rotation.inverse() * to.rotation;
        2.0 * turn.z.abs()
    };
    for frames in frame_rates() {
        let mut client = Client::new(None);
        client.world.body_mut(client.me).unwrap().set_position(on_plain(96.0, 96.0)).unwrap();
        client.tell(running(1.6).with_turn(1.0));
        client.play(100, 1.0 / 60.0);
        assert_even(&client.rates(&frames, turned), 1.5, "turning");
        assert_even(&client.rates(&frames, Position::distance_to), 6.4, "running");
    }
}

#[test]
fn a_glide_to_a_correction_is_even_too() {
    let mut client = Client::new(None);
    client.play(10, 1.0 / 60.0);
    let mut body = client.world.body_mut(client.me).unwrap();
    body.set_skills(Skills::default().with_run_rate(1.0)).unwrap();
    body.apply_state(&running(0.7)).unwrap();
    body.correct(on_plain(96.0, 25.0)).unwrap();
    client.play(30, 1.0 / 60.0);
    let rates = client.rates(&[1.0 / 144.0; 100], Position::distance_to);
    assert!(rates[0] > 5.0);
    assert_even(&rates, rates[0], "gliding");
}

/// The longest move of any part in one frame at 144 Hz, over a second.
fn longest_move(client: &mut Client) -> f32 {
    let mut longest = 0.0_f32;
    for _ in 0..144 {
        let before = client.parts();
        client.frame(1.0 / 144.0);
        for (from, to) in before.iter().zip(client.parts()) {
            // A point off the joint shows a turn as well.
            let tip = Vec3::new(0.1, 0.1, -0.3);
            longest = longest.max((to.to_outer(tip) - from.to_outer(tip)).length());
        }
    }
    longest
}

#[test]
fn a_change_of_speed_in_mid_stride_makes_no_jump_in_any_part() {
    for (tick, wait) in PACES.into_iter().flat_map(|tick| [150, 163, 177, 199].map(|it| (tick, it)))
    {
        for (old, new) in [(1.5_f32, 2.5), (2.5, 1.1)] {
            let mut steady = Client::new(tick);
            steady.tell(running(old.max(new)));
            steady.play(wait, 1.0 / 144.0);
            let usual = longest_move(&mut steady).max(longest_move(&mut steady));

            let mut client = Client::new(tick);
            client.tell(running(old));
            client.play(wait, 1.0 / 144.0);
            client.tell(running(new));
            let longest = longest_move(&mut client);
            assert!(longest < 1.03 * usual, "{longest} m against {usual} m, tick {tick:?}");
        }
    }
}

#[test]
fn a_cut_to_another_clip_is_spread_over_a_step() {
    let mut client = Client::new(None);
    client.tell(running(1.0));
    client.play(170, 1.0 / 144.0);
    let mut cut = client.world.clone();
    let mut poses = [[Frame::IDENTITY; 15]; 2];
    cut.body(client.me).unwrap().pose(&mut poses[0]);
    cut.body_mut(client.me).unwrap().apply_state(&MotionState::default()).unwrap();
    cut.body(client.me).unwrap().pose(&mut poses[1]);
    let gaps = poses[0].iter().zip(&poses[1]).map(|(a, b)| (a.origin - b.origin).length());
    let gap = gaps.fold(0.0, f32::max);

    client.tell(MotionState::default());
    let longest = longest_move(&mut client);
    assert!(gap > 0.5 && longest < gap / 2.5, "{longest} m of {gap} m");
}

#[test]
fn a_body_that_stops_is_drawn_where_it_is() {
    let mut client = Client::new(None);
    client.tell(running(1.6));
    client.play(50, 1.0 / 60.0);
    client.world.body_mut(client.me).unwrap().jump(0.3).unwrap();
    client.tell(MotionState::default());
    let drawn = client.play(600, 1.0 / 60.0);
    assert_eq!(drawn, client.world.position(client.me).unwrap());
}

#[test]
fn a_teleport_a_rollback_and_a_new_body_are_not_drawn_on_the_way() {
    let mut client = Client::new(None);
    let snapshot = client.world.clone();
    client.tell(running(1.0));
    client.play(30, 1.0 / 60.0);
    client.world = snapshot;
    assert_near(client.frame(0.001).origin, on_plain(96.0, 10.0).origin);

    let far = on_plain(96.0, 20.0);
    client.world.body_mut(client.me).unwrap().teleport(far.into()).unwrap();
    assert_near(client.frame(0.001).origin, far.origin);

    let old = client.me;
    client.world.remove(old).unwrap();
    client.poses.update(&client.world, 0.0).unwrap();
    assert_eq!((client.poses.get(old), client.poses.iter().count()), (None, 0));
    client.me = human(&mut client.world, on_plain(97.0, 20.0));
    assert_near(client.frame(0.04).origin, on_plain(97.0, 20.0).origin);
    assert_eq!(client.poses.get(old), None);
}

#[test]
fn with_no_delay_the_parts_are_the_bodys_own() {
    let mut client = Client::new(Some(0.05));
    let mut body = client.world.body_mut(client.me).unwrap();
    body.set_scale(1.5).unwrap();
    body.press(Motion::WALK_BACKWARDS, Hold::Run).unwrap();
    for _ in 0..40 {
        client.world.tick(0.05).unwrap();
        client.poses.update(&client.world, 0.0).unwrap();
        let mut own = [Frame::IDENTITY; 15];
        client.world.body(client.me).unwrap().pose(&mut own);
        assert_eq!(client.poses.get(client.me).unwrap().parts, own);
    }
    assert!(client.poses.update(&client.world, f64::NAN).is_err());
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut client = Client::new(None);
    client.tell(running(1.6));
    client.play(120, 1.0 / 60.0);
    assert_eq!(measure(|| _ = client.play(60, 1.0 / 60.0)).count_total, 0);
}
