//! Framed JSON-RPC with a child process. The benchmark uses it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

/// How long to wait for something that must come. It is reached only when a test fails.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Wire {
    pub child: Child,
    inbox: Receiver<Value>,
}

impl Wire {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let (sender, inbox) = channel();
        std::thread::spawn(move || {
            let (mut line, mut length) = (String::new(), 0);
            while output.read_line(&mut line).is_ok_and(|read| read > 0) {
                if let Some(value) = line.strip_prefix("Content-Length: ") {
                    length = value.trim().parse().unwrap();
                } else if line.trim().is_empty() {
                    let mut body = vec![0; length];
                    if output.read_exact(&mut body).is_err()
                        || sender.send(serde_json::from_slice(&body).unwrap()).is_err()
                    {
                        break;
                    }
                }
                line.clear();
            }
        });
        Self { child, inbox }
    }

    pub fn frame(body: impl AsRef<[u8]>) -> Vec<u8> {
        [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
    }

    /// The frame of a message, which gets its `jsonrpc` key here.
    pub fn message(mut message: Value) -> Vec<u8> {
        message["jsonrpc"] = "2.0".into();
        Self::frame(message.to_string())
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn receive(&self) -> Value {
        self.inbox.recv_timeout(PATIENCE).expect("the server should say more")
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
