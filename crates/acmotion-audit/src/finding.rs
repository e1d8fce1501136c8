use std::sync::atomic::{AtomicUsize, Ordering};

use acmotion::{Position, World};
use rayon::prelude::*;

use crate::correction::correct;
use crate::error::{Error, Result};
use crate::placement::Placement;
use crate::site::Site;
use crate::verdict::{Subject, Verdict, try_place};

/// What the audit makes of one placement, judged alone against the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong, if anything.
    pub verdict: Verdict,
    /// Its true cell and its floor. `None` if it has no true cell, or the written one is not there.
    pub site: Option<Site>,
    /// Where the engine puts it. `None` if nowhere.
    pub placed: Option<Position>,
    /// For a fault, a place close by whose verdict is `ok`, with the written rotation. `None` where
    /// any answer would be a guess, as for a point in solid rock.
    pub corrected: Option<Position>,
    /// Why its body could not be used, such as a Setup that the game files lack. Only its cell was
    /// judged then.
    pub body_left_out: Option<String>,
}

/// Judges one placement. It fails only if the game files cannot be read.
pub fn judge(world: &World, placement: &Placement) -> Result<Finding> {
    let subject = placement.body.map(|body| Subject::of(world, &body));
    let (subject, body_left_out) = match subject.transpose() {
        Ok(subject) => (subject, None),
        Err(cause) => (None, Some(cause)),
    };
    let failed = |cause| Error::new(&placement.file, Some(placement.line), cause);
    let trial = try_place(world, subject.as_ref(), placement.position).map_err(failed)?;
    let corrected = match trial.verdict {
        Verdict::Ok => None,
        _ => correct(world, subject.as_ref(), placement.position, trial).map_err(failed)?,
    };
    let (verdict, site, placed) = (trial.verdict, trial.site, trial.placed);
    Ok(Finding { verdict, site, placed, corrected, body_left_out })
}

/// Judges placements on all cores, and gives their findings in the same order. Now and then
/// `progress` is told how many are done and how many there are.
pub fn judge_all(
    world: &World,
    placements: &[Placement],
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Vec<Finding>> {
    let done = AtomicUsize::new(0);
    let judge_batch = |batch: &[Placement]| {
        let findings: Vec<_> = batch.iter().map(|placement| judge(world, placement)).collect();
        progress(done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len(), placements.len());
        findings
    };
    // Gathered whole first, so that the error is the same whichever thread is quickest.
    let batches: Vec<_> = placements.par_chunks(128).map(judge_batch).collect();
    batches.into_iter().flatten().collect()
}
