//! Tests through the outside: the binary, and framed JSON-RPC over its stdio.

mod cli;
mod corpus;
mod lints;
mod lsp;
mod mapped;
mod play;
mod playtest;
mod support;
