//! The only way to the state: events for the loop that owns it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tokio::sync::{mpsc, oneshot};

type StateEvent<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Events are handled in the order in which they are sent. Each must be quick, and do no I/O.
pub struct Events<S>(mpsc::UnboundedSender<StateEvent<S>>);

pub struct EventLoop<S>(mpsc::UnboundedReceiver<StateEvent<S>>);

pub fn channel<S>() -> (Events<S>, EventLoop<S>) {
    let (sender, receiver) = mpsc::unbounded_channel();
    (Events(sender), EventLoop(receiver))
}

impl<S> EventLoop<S> {
    pub async fn run(mut self, mut state: S) {
        while let Some(event) = self.0.recv().await {
            // A panic costs one event, and the panic hook has logged it.
            let _ = catch_unwind(AssertUnwindSafe(|| event(&mut state)));
        }
    }
}

impl<S> Events<S> {
    pub fn post(&self, event: impl FnOnce(&mut S) + Send + 'static) {
        let _ = self.0.send(Box::new(event));
    }

    /// Posts an event when first polled, and waits for its result.
    pub async fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut S) -> T + Send + 'static) -> T {
        let (sender, answer) = oneshot::channel();
        self.post(|state| drop(sender.send(question(state))));
        answer.await.expect("the loop answers unless the event panicked")
    }
}

impl<S> Clone for Events<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
