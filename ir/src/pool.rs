//! Reusing costly state, such as caches, across the tasks of a parallel job.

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
