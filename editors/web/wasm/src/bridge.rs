//! The module's imports and exports. Only one string goes each way, which needs no generated bindings.

use std::cell::RefCell;

use crate::files::Files;
use crate::requests;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static FILES: RefCell<Files> = RefCell::default();
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Both take UTF-8, and copy it before they return.
    safe fn answered(start: *const u8, length: usize);
    safe fn panicked(start: *const u8, length: usize);
}

/// Makes room for a request, for the caller to fill.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Answers that request. A panic cannot unwind here: it ends in a trap, after which the instance is unfit for use.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    let message = serde_json::from_slice(&BUFFER.take()).expect("the page sends requests as JSON");
    let reply = FILES.with_borrow_mut(|files| requests::reply(files, message)).to_string();
    answered(reply.as_ptr(), reply.len());
}
