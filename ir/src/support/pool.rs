//! What parallel jobs need beyond rayon: state that tasks share by turns, and results in order.

use std::collections::VecDeque;
use std::sync::mpsc;

use parking_lot::Mutex;

/// Values to borrow. There are never more than tasks that ran at once, which is what lets the
/// caches in them fill; rayon's own `map_init` starts afresh at every split.
pub(crate) struct Pool<T, F> {
    idle: Mutex<Vec<Box<T>>>,
    make: F,
}

impl<T, F: Fn() -> T> Pool<T, F> {
    pub(crate) fn new(make: F) -> Self {
        Self { idle: Mutex::default(), make }
    }

    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = self.idle.lock().pop();
        let mut value = idle.unwrap_or_else(|| Box::new((self.make)()));
        let result = work(&mut value);
        self.idle.lock().push(value);
        result
    }
}

/// Has `make` work on the items in parallel, and gives `take` the results in order, on this thread.
/// Only a few are ever waiting, so a slow `take` holds the work back.
pub(crate) fn stream<T: Sync, R: Send, E>(
    items: &[T],
    make: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (make, ahead) = (&make, 6 * rayon::current_num_threads());
    rayon::in_place_scope_fifo(|scope| {
        let mut started = items.iter().map(|item| {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| drop(sender.send(make(item))));
            receiver
        });
        let mut waiting: VecDeque<_> = started.by_ref().take(ahead).collect();
        // A task that sends nothing has panicked, which the scope passes on.
        while let Some(result) = waiting.pop_front().and_then(|receiver| receive(&receiver)) {
            waiting.extend(started.next());
            take(result)?;
        }
        Ok(())
    })
}

/// A thread of the pool works while it waits, since it may be the only one.
fn receive<R>(receiver: &mpsc::Receiver<R>) -> Option<R> {
    loop {
        if let Ok(result) = receiver.try_recv() {
            return Some(result);
        }
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            return receiver.recv().ok();
        }
    }
}
