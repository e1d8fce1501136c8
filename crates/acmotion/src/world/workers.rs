//! Threads that are each handed a job, and hand it back done.
//!
//! A tick has two phases of some tens of microseconds, which is less than a sleeping thread takes to
//! wake. So a worker stays awake for a while after each job, and the caller does any job that its
//! worker has not begun. Rayon does neither, and allocates for each job. A thread that waits yields,
//! since spinning holds up the other whenever the two share a core.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, TryLockError};
use std::thread::{self, Thread};

/// How often a worker looks for a job before it sleeps. That takes about a third of a millisecond.
const LOOKS: u32 = 1000;

pub(super) trait Job: Send + 'static {
    fn run(&mut self);
}

pub(super) struct Worker<J> {
    mailbox: Arc<Mailbox<J>>,
    thread: Thread,
}

struct Mailbox<J> {
    /// A job, and whether it is done. The worker holds the lock while it runs the job.
    job: Mutex<Option<(Box<J>, bool)>>,
    has_news: AtomicBool,
    is_closed: AtomicBool,
}

impl<J: Job> Worker<J> {
    /// `None` where threads cannot be started, as in WebAssembly.
    pub(super) fn start(name: String) -> Option<Self> {
        let mailbox = Arc::new(Mailbox {
            job: Mutex::new(None),
            has_news: AtomicBool::new(false),
            is_closed: AtomicBool::new(false),
        });
        let own = Arc::clone(&mailbox);
        let handle = thread::Builder::new().name(name).spawn(move || own.serve()).ok()?;
        Some(Self { mailbox, thread: handle.thread().clone() })
    }

    pub(super) fn hand_over(&self, job: Box<J>) {
        *self.mailbox.job.lock().expect("a worker panicked") = Some((job, false));
        self.mailbox.has_news.store(true, Ordering::Release);
        self.thread.unpark();
    }

    /// The job that was handed over, done by one thread or the other.
    pub(super) fn take_back(&self) -> Box<J> {
        let (mut job, is_done) = loop {
            match self.mailbox.job.try_lock() {
                Ok(mut job) => break job.take().expect("a job was handed over"),
                Err(TryLockError::WouldBlock) => thread::yield_now(),
                Err(TryLockError::Poisoned(_)) => panic!("a worker panicked"),
            }
        };
        if !is_done {
            job.run();
        }
        job
    }
}

impl<J: Job> Mailbox<J> {
    fn serve(&self) {
        while !self.is_closed.load(Ordering::Acquire) {
            let has_news = (0..LOOKS).any(|_| {
                thread::yield_now();
                self.has_news.load(Ordering::Acquire)
            });
            if !has_news {
                thread::park();
                continue;
            }
            self.has_news.store(false, Ordering::Release);
            if let Ok(Some((job, is_done @ false))) = self.job.lock().as_deref_mut() {
                job.run();
                *is_done = true;
            }
        }
    }
}

impl<J> Drop for Worker<J> {
    fn drop(&mut self) {
        self.mailbox.is_closed.store(true, Ordering::Release);
        self.thread.unpark();
    }
}
