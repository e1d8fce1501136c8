//! Runs the loader on a thread of its own, so that no frame waits.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;

use super::loader::{Loaded, Loader, Request};

pub struct Driver {
    /// `None` only while it is dropped.
    thread: Option<(Sender<Request>, JoinHandle<()>)>,
    results: Receiver<Loaded>,
}

impl Driver {
    pub fn new(loader: Loader) -> Self {
        let ((requests, inbox), (outbox, results)) = (channel(), channel());
        let thread = std::thread::spawn(move || _ = serve(loader, &inbox, &outbox));
        Self { thread: Some((requests, thread)), results }
    }

    pub fn ask(&mut self, request: Request) {
        if let Some((requests, _)) = &self.thread {
            _ = requests.send(request);
        }
    }

    pub fn take_ready(&mut self) -> Vec<Loaded> {
        self.results.try_iter().collect()
    }

    /// Call it only while something is outstanding.
    pub fn wait(&mut self) -> Option<Loaded> {
        self.results.recv().ok()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.thread.take() {
            drop(requests);
            _ = thread.join();
        }
    }
}

/// Serves requests until the driver goes away.
fn serve(mut loader: Loader, inbox: &Receiver<Request>, outbox: &Sender<Loaded>) -> Option<()> {
    loop {
        match inbox.try_recv() {
            Ok(request) => loader.ask(request),
            Err(TryRecvError::Disconnected) => return None,
            Err(TryRecvError::Empty) => match loader.load_next() {
                Some(loaded) => outbox.send(loaded).ok()?,
                None => loader.ask(inbox.recv().ok()?),
            },
        }
    }
}
