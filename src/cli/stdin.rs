//! Standard input, kept so that `check --fix -` can always give it back.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use super::output;
use crate::format::Bytes;
use crate::project::{describe, read_limited};

/// What has been read so far. None once something has been printed in its place.
static OWED: Mutex<Option<Vec<u8>>> = Mutex::new(Some(Vec::new()));

fn replace_owed(bytes: Option<Vec<u8>>) -> Option<Vec<u8>> {
    std::mem::replace(&mut OWED.lock().unwrap_or_else(PoisonError::into_inner), bytes)
}

pub fn read() -> io::Result<Bytes> {
    let bytes = read_limited(io::stdin().lock(), 0)?;
    let (Bytes::Whole(read) | Bytes::TooLarge(read)) = &bytes;
    replace_owed(Some(read.clone()));
    Ok(bytes)
}

/// Prints `bytes` in place of the input.
pub fn answer(bytes: &[u8]) -> Result<(), String> {
    replace_owed(None);
    output::print(bytes)
}

/// Prints the input as it came, unless it has been answered. An editor would otherwise empty its file.
pub fn give_back() -> Result<(), String> {
    let Some(mut bytes) = replace_owed(None) else { return Ok(()) };
    loop {
        output::print(&bytes)?;
        bytes.clear();
        let read = io::stdin().take(1 << 20).read_to_end(&mut bytes);
        if read.map_err(|error| format!("cannot read standard input: {}", describe(&error)))? == 0
            || output::is_closed()
        {
            return Ok(());
        }
    }
}
