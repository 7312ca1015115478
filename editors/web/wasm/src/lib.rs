//! babalint's core for a browser: a request goes in as JSON, and its answer comes out as JSON.
//!
//! Start at `requests`. `files` stands in for the disk, and `bridge` is all that JavaScript sees.
//! `editors/web/src/core/protocol.ts` describes the requests.

// Elsewhere the crate is empty, so that commands on the whole workspace need no other target.
#![cfg(target_family = "wasm")]

mod bridge;
mod exchange;
mod files;
mod requests;
mod searches;
mod text;
