//! Which wave a sound hook plays.

use acmotion_dat::records::{HookKind, Setup, SoundTable};

use super::Assets;
use crate::SetupId;

impl Assets {
    /// The id of the wave (0x0A......) that a hook plays, if it plays one.
    ///
    /// A `SoundTable` hook looks in `table`, which a server gives with an object, or else in the
    /// setup's own. Of several waves for one sound this is the first. A table that is missing or bad
    /// is silent, and is listed in [`Self::faults`].
    pub fn wave(&self, hook: HookKind, setup: SetupId, table: Option<u32>) -> Option<u32> {
        let wave = match hook {
            HookKind::Sound { wave } | HookKind::SoundTweaked { wave, .. } => wave,
            HookKind::SoundTable { sound } => {
                let own = || Ok(self.required::<Setup>("setup", setup.0)?.default_sound_table);
                let id = match table.filter(|&id| id != 0) {
                    Some(id) => id,
                    None => *self.record_fault(self.0.default_sound_tables.get(setup.0, own))?,
                };
                let read = || self.required::<SoundTable>("sound table", id);
                let table =
                    self.record_fault((id != 0).then(|| self.0.sound_tables.get(id, read))?)?;
                table.sounds.iter().rfind(|it| it.key == sound)?.waves.first()?.wave
            }
            _ => return None,
        };
        (wave != 0).then_some(wave)
    }
}
