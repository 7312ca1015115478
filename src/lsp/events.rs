//! The only way to the state: events for the loop that owns it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tokio::sync::{mpsc, oneshot};

type Event<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Events are handled in the order in which they are sent. Each must be quick, and do no I/O but to the client.
pub struct Events<S>(mpsc::UnboundedSender<Event<S>>);

pub struct Queue<S>(mpsc::UnboundedReceiver<Event<S>>);

pub fn channel<S>() -> (Events<S>, Queue<S>) {
    let (sender, receiver) = mpsc::unbounded_channel();
    (Events(sender), Queue(receiver))
}

impl<S> Queue<S> {
    /// The loop.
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
