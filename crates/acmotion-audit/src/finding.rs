use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use acmotion::{Position, World};
use rayon::prelude::*;

use crate::content::Content;
use crate::correction::correct;
use crate::error::{Error, Result};
use crate::placement::{Placement, PlacementKind};
use crate::site::Site;
use crate::verdict::{HIGHEST, Subject, Trial, Verdict, try_encounter, try_place};
use crate::warning::{Warning, WarningKind};
use crate::{lint, stacking};

/// A thing with no known body may be a sign or a lamp. Few of those hang higher, in metres.
const HIGHEST_FIXTURE: f32 = 3.0;

/// What the audit makes of one placement.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong, if anything. Unless [`Self::has_body`], it speaks only of the cell.
    pub verdict: Verdict,
    /// Whether it was judged with a body.
    pub has_body: bool,
    /// Its true cell and the map's floor. `None` if it has no true cell, or the written one is not there.
    pub site: Option<Site>,
    /// Where the engine puts it. `None` if nowhere.
    pub placed: Option<Position>,
    /// For a fault, a place close by whose verdict is `ok`, with the written rotation. `None` where
    /// any answer would be a guess, as for a point in solid rock.
    pub corrected: Option<Position>,
    /// Such a place, when new numbers in its row are not enough: the row would earn a
    /// [`Warning`] there, or an `UPDATE` gives its place. `corrected` is then `None`.
    pub suggested: Option<Position>,
    /// The spawn that holds it up, by its index among those given to [`judge_all`].
    pub stands_on: Option<usize>,
    /// Why its body could not be used, such as a Setup that the game files lack.
    pub body_left_out: Option<String>,
}

impl Finding {
    /// Whether it was judged in full, and nothing is wrong.
    pub fn is_sound(&self) -> bool {
        self.verdict == Verdict::Ok && self.has_body
    }

    /// Of one with no body and no fault, the metres above its floor if those earn a
    /// [warning](WarningKind::OddHeight).
    pub fn odd_height(&self) -> Option<f32> {
        let is_open = self.verdict == Verdict::Ok && !self.has_body && self.stands_on.is_none();
        let height = self.site.filter(|_| is_open)?.height()?;
        (!(-HIGHEST..=HIGHEST_FIXTURE).contains(&height)).then_some(height)
    }
}

/// Judges one placement alone, against the map. It fails only if the game files cannot be read.
pub fn judge(world: &World, placement: &Placement) -> Result<Finding> {
    judge_on(world, placement, None)
}

/// `stands_on` is the spawn that holds it up, if one does.
pub(crate) fn judge_on(
    world: &World,
    placement: &Placement,
    stands_on: Option<usize>,
) -> Result<Finding> {
    let subject = placement.body.map(|body| Subject::of(world, &body, placement.kind));
    let (mut subject, body_left_out) = match subject.transpose() {
        Ok(subject) => (subject, None),
        Err(cause) => (None, Some(cause)),
    };
    if let Some(subject) = &mut subject {
        subject.gravity &= stands_on.is_none();
    }
    let (subject, written) = (subject.as_ref(), placement.position);
    let examine = || -> acmotion::Result<_> {
        if placement.kind == PlacementKind::Encounter {
            return Ok((try_encounter(world, subject, written)?, None));
        }
        let trial = try_place(world, subject, written)?;
        // What is wrong with a creature on its side is its rotation, not its place.
        let is_tipped =
            lint::slips_at(placement, written).any(|it| it.0 == WarningKind::TippedOver);
        let stays = trial.verdict == Verdict::Ok || is_tipped;
        Ok((trial, if stays { None } else { correct(world, subject, written, trial)? }))
    };
    let (Trial { verdict, site, placed }, better) =
        examine().map_err(|cause| Error::new(&placement.file, Some(placement.line), cause))?;
    let can_be_written = |place: &Position| {
        placement.written.spans.is_some()
            && !placement.written.is_doubled
            && lint::slips_at(placement, *place).next().is_none()
    };
    let corrected = better.filter(can_be_written);
    let (suggested, has_body) = (better.filter(|_| corrected.is_none()), subject.is_some());
    Ok(Finding { verdict, has_body, site, placed, corrected, suggested, stands_on, body_left_out })
}

/// Judges placements on all cores, and gives their findings in the same order. One that stands on
/// another is not in the air. Now and then `progress` is told how many are done and how many there
/// are.
pub fn judge_all(
    world: &World,
    placements: &[Placement],
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Vec<Finding>> {
    // By landblock, so that each is baked once though the world keeps only some.
    let mut order: Vec<_> = (0..placements.len()).collect();
    order.sort_by_key(|&index| placements[index].position.cell.landblock());
    let (findings, done) = (Mutex::new(vec![None; placements.len()]), AtomicUsize::new(0));
    let judge_batch = |batch: &[usize]| {
        let judge = |&index: &usize| judge(world, &placements[index]);
        let judged: Vec<_> = batch.iter().map(judge).collect::<Result<_>>()?;
        let mut findings = findings.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        batch.iter().zip(judged).for_each(|(&index, finding)| findings[index] = Some(finding));
        progress(done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len(), placements.len());
        Ok(())
    };
    // The first error in this order, so that it is the same whichever thread is quickest.
    let batches = order.par_chunks(256).map(judge_batch);
    batches.find_first(Result::is_err).unwrap_or(Ok(()))?;

    let findings = findings.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
    // Unlike `flatten`, this reuses the list's memory.
    let mut findings: Vec<_> = findings.into_iter().map_while(|finding| finding).collect();
    stacking::judge_stacked(world, placements, &mut findings)?;
    Ok(findings)
}

/// The [warnings of the content](Content::warnings), and those that its placements' `findings` add.
pub fn warnings(content: &Content, findings: &[Finding]) -> Vec<Warning> {
    let judged = content.placements().iter().zip(findings).enumerate();
    let heights = judged.filter_map(|(index, (Placement { file, line, .. }, finding))| {
        let cause = match finding.odd_height()? {
            height @ 0.0.. => {
                format!("it has no body to judge, but is {height:.1} m above its floor")
            }
            depth => format!("it has no body to judge, but is {:.1} m under the ground", -depth),
        };
        let (kind, placement) = (WarningKind::OddHeight, Some(index));
        Some(Warning { kind, file: file.clone(), line: *line, placement, cause })
    });
    content.warnings().iter().cloned().chain(heights).collect()
}
