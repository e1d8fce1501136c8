//! A bad state is refused by name and changes nothing. One that passes for sound does no harm.

use acmotion::{Error, LoadError, World};
use acmotion_saved::{ASSETS, RECIPES, reseal};

/// Loads into a world that has bodies, which must stay as they are.
struct Victim(World, Vec<u8>);

impl Victim {
    fn new() -> Self {
        let world = (RECIPES[0].begin)().world().clone();
        let state = world.save();
        Self(world, state)
    }

    fn refusal(&mut self, state: &[u8]) -> LoadError {
        let Err(Error::Load(error)) = self.0.load(state) else { panic!("it was not refused") };
        assert!(self.0.save() == self.1, "after {error}");
        error
    }
}

fn state() -> Vec<u8> {
    RECIPES[0].samples().remove(0).1.remove(0)
}

#[test]
fn a_state_that_ends_anywhere_early_is_cut_short() {
    let (mut victim, state) = (Victim::new(), state());
    for length in 0..state.len() {
        let error = victim.refusal(&state[..length]);
        assert!(matches!(error, LoadError::CutShort { .. }), "at {length}: {error}");
    }
}

#[test]
fn a_change_to_any_byte_is_refused() {
    let (mut victim, state) = (Victim::new(), state());
    for at in 0..state.len() {
        let mut changed = state.clone();
        changed[at] ^= 1 << (at % 8);
        match (at, victim.refusal(&changed)) {
            (..8, LoadError::NotAState) | (8.., LoadError::Damaged { .. }) => {}
            (16..24, LoadError::CutShort { .. }) => {}
            (_, error) => panic!("at {at}: {error}"),
        }
    }
}

#[test]
fn each_refusal_says_what_is_wrong() {
    let (mut victim, state) = (Victim::new(), state());
    let resealed = |change: fn(&mut Vec<u8>)| {
        let mut state = state.clone();
        change(&mut state);
        reseal(&mut state);
        state
    };
    for (state, words) in [
        (b"{\"dt\": 1}".to_vec(), "not a state that acmotion saved"),
        (resealed(|it| it[8] = 99), "of a later version, 99"),
        ([&state[..], b"\n"].concat(), "damaged: it should have"),
        (resealed(|it| it.push(0)), "damaged: bytes are left over"),
        (resealed(|it| it.truncate(it.len() - 1)), "damaged: its contents end too soon"),
        (acmotion_nav::Followers::default().save(), "that of a set of followers, not of a world"),
    ] {
        let error = victim.refusal(&state).to_string();
        assert!(error.contains(words), "{error}");
    }
    World::new(ASSETS.clone()).load(&state).unwrap();
}

/// `ROUNDS=100000 cargo test -p acmotion-saved checksum` goes on for longer.
#[test]
fn damage_under_a_true_checksum_causes_no_panic_then_or_later() {
    const NUMBERS: [f32; 12] =
        [0.0, -1.0, 1.0, 1e-30, 1e-4, 999.0, -9e4, 9e7, 1e15, f32::MAX, f32::INFINITY, f32::NAN];
    let rounds = std::env::var("ROUNDS").map_or(400, |text| text.parse().unwrap());
    for recipe in RECIPES {
        let (samples, mut taken) = (recipe.samples(), 0);
        for seed in 0..rounds {
            let mut random = fastrand::Rng::with_seed(seed);
            let (tick, mut states) = random.choice(&samples).unwrap().clone();
            let part = random.usize(..states.len());
            let state = &mut states[part];
            for _ in 0..random.u8(1..=2) {
                let at = random.usize(24..state.len() - 8);
                match random.u8(..4) {
                    0 => state[at] ^= 1 << random.u8(..8),
                    1 => state[at] = random.choice([0, 1, 2, 3, 0x7F, 0xFF]).unwrap(),
                    2 => state[at..at + 4].fill(random.choice([0, 0xFF]).unwrap()),
                    _ => state[at..at + 4]
                        .copy_from_slice(&random.choice(NUMBERS).unwrap().to_le_bytes()),
                }
            }
            reseal(state);
            let played = std::panic::catch_unwind(|| recipe.try_to_play(&states, tick, 30));
            taken += u64::from(played.unwrap_or_else(|_| panic!("{}, seed {seed}", recipe.name)));
        }
        assert!(taken > rounds / 10, "only {taken} states of {} were played", recipe.name);
    }
}
