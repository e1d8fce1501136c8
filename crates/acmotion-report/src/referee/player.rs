//! Follows one player through a record, in which nobody was put back after a refusal.

use acmotion::{MoveCheck, Mover, Position, Referee, World};
use anyhow::Result;

use super::Report;

/// A report that comes after so many seconds of silence may have a wrong time.
const SUSPECT_SILENCE: f64 = 10.0;

#[derive(Default)]
pub struct Player {
    referee: Option<Referee>,
    /// One that believed the last refused report. If it accepts what the first refuses, it takes
    /// over, so that a player who stays beyond a wall is not refused for the rest of the record.
    believer: Option<Referee>,
    /// The referee as it was before the last long silence.
    before_silence: Option<Referee>,
    time: f64,
}

/// How reports are judged.
pub struct Rules<'a> {
    pub world: Option<&'a World>,
    pub lateness: f32,
}

impl Player {
    /// The verdict, and for a refusal the last good place if there is one.
    pub fn judge(
        &mut self,
        report: &Report,
        rules: &Rules,
    ) -> Result<(MoveCheck, Option<Position>)> {
        let verdict = self.verdict(report, rules)?;
        if verdict.is_possible() {
            (self.believer, self.time) = (None, report.time);
        }
        Ok((verdict, self.referee.as_ref().map(Referee::last_good)))
    }

    fn verdict(&mut self, report: &Report, rules: &Rules) -> Result<MoveCheck> {
        let Some(fresh) = rules.trusting(report) else { return Ok(MoveCheck::Absurd) };
        let Some(referee) = &mut self.referee else {
            self.referee = Some(fresh);
            return Ok(MoveCheck::Possible);
        };
        let earlier = (report.time - self.time > SUSPECT_SILENCE).then(|| referee.clone());
        let verdict = match report.is_teleport {
            true if report.time < self.time => MoveCheck::OutOfOrder,
            true => {
                *referee = fresh.clone();
                MoveCheck::Possible
            }
            false => rules.judge(referee, report)?,
        };
        match verdict {
            MoveCheck::Possible => self.before_silence = earlier,
            MoveCheck::OutOfOrder => {
                if let Some(mut earlier) = self.before_silence.take()
                    && rules.judge(&mut earlier, report)?.is_possible()
                {
                    (*referee, self.time) = (earlier, report.time);
                }
            }
            _ => {
                if let Some(mut believer) = self.believer.replace(fresh)
                    && rules.judge(&mut believer, report)?.is_possible()
                {
                    *referee = believer;
                    return Ok(MoveCheck::Possible);
                }
            }
        }
        Ok(verdict)
    }
}

impl Rules<'_> {
    /// A referee that starts with `report`. `None` if a number in it is absurd.
    fn trusting(&self, report: &Report) -> Option<Referee> {
        let Report { time, position, skills, .. } = *report;
        let mut referee = Referee::new(&Mover::HUMAN, skills?, time, position).ok()?;
        if report.is_teleport {
            referee.teleport(time, position).ok()?;
        }
        referee.with_lateness(self.lateness).ok()
    }

    fn judge(&self, referee: &mut Referee, report: &Report) -> Result<MoveCheck> {
        let Report { time, position, on_ground, .. } = *report;
        // A report that is refused changes no skill.
        let mut changed = referee.clone();
        report.skills.map(|skills| changed.set_skills(time, skills)).transpose()?;
        let ruling = match self.world {
            Some(world) => changed.judge(world, time, position)?,
            None => changed.judge_without_map(time, position, on_ground),
        };
        if ruling.is_accepted() {
            *referee = changed;
        }
        Ok(ruling.verdict)
    }
}
