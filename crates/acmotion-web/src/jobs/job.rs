//! Work that is done in slices, so that the page can draw between them.
//!
//! A job is written as an `async` function, and each `await` of its [`Pace`] ends a slice.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::Serialize;

use super::Report;

/// Work under way. Drop it to cancel.
pub struct Job {
    /// `None` once it is done.
    work: Option<Pin<Box<dyn Future<Output = Vec<Report>>>>>,
    pace: Pace,
}

/// What a step of a job gives.
pub enum Step {
    /// There is more to do.
    Working(Progress),
    /// The results. Any later step gives none.
    Done(Vec<Report>),
}

/// How far a job has come in its present stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Progress {
    /// The stage, in plain words.
    pub doing: String,
    /// From 0 to 1. `None` if that is not known.
    pub fraction: Option<f32>,
    /// Whether the stage has just begun. Its first slice may be long, so show this progress first.
    #[serde(skip)]
    pub is_new: bool,
}

impl Job {
    pub(super) fn new(work: impl AsyncFnOnce(&Pace) -> Vec<Report> + 'static) -> Self {
        let pace = Pace::default();
        let own = pace.clone();
        Self { work: Some(Box::pin(async move { work(&own).await })), pace }
    }

    /// A job with one report, which has this title if the work fails.
    pub(super) fn single(
        title: &'static str,
        work: impl AsyncFnOnce(&Pace) -> anyhow::Result<Report> + 'static,
    ) -> Self {
        Self::new(async move |pace| vec![Report::or_failure(title, work(pace).await)])
    }

    /// Does one slice. Most take well under a millisecond, so call it until the frame's time is up.
    pub fn step(&mut self) -> Step {
        let Some(work) = &mut self.work else { return Step::Done(Vec::new()) };
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => Step::Working(self.pace.0.borrow().clone()),
            Poll::Ready(reports) => {
                self.work = None;
                Step::Done(reports)
            }
        }
    }
}

/// How a job tells of its progress, and lets the page go on.
#[derive(Clone, Default)]
pub(super) struct Pace(Rc<RefCell<Progress>>);

impl Pace {
    /// Starts a stage, and ends the slice.
    pub async fn begin(&self, doing: impl Into<String>) {
        *self.0.borrow_mut() = Progress { doing: doing.into(), fraction: None, is_new: true };
        self.pause().await;
        self.0.borrow_mut().is_new = false;
    }

    /// Ends the slice, with so much of the stage done.
    pub async fn reach(&self, done: usize, total: usize) {
        self.0.borrow_mut().fraction = Some((done as f32 / total.max(1) as f32).min(1.0));
        self.pause().await;
    }

    /// Ends the slice.
    pub async fn pause(&self) {
        let mut is_first = true;
        poll_fn(|_| if std::mem::take(&mut is_first) { Poll::Pending } else { Poll::Ready(()) })
            .await;
    }
}
