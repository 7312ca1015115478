//! Stops work that nobody wants any more. Long loops call `checkpoint`, and need not know who waits.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static CURRENT: RefCell<Option<CancelFlag>> = const { RefCell::new(None) };
}

#[derive(Clone, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

struct Cancelled;

impl CancelFlag {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Does `work` on this thread. None if a checkpoint in it found the flag raised.
    pub fn supervise<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        let outcome = catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(outer);
        match outcome {
            Ok(result) => Some(result),
            Err(cause) if cause.is::<Cancelled>() => None,
            Err(cause) => resume_unwind(cause),
        }
    }
}

/// Unwinds, silently, if this thread's work is cancelled. Outside `supervise` it does nothing.
pub fn checkpoint() {
    if CURRENT.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.0.load(Ordering::Relaxed))) {
        resume_unwind(Box::new(Cancelled));
    }
}
