//! Reads and writes `Content-Length` frames. A bad one costs only itself.

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

use super::middleware::build_request;

/// A file at the size limit fits, even with every character escaped twice over.
const MAX_BYTES: u64 = 4 * crate::text::limits::FILE_BYTES as u64;

pub enum Incoming {
    Request(Request),
    Response(Response),
    /// Holds the error response to send.
    Undecodable(Response),
}

/// Blocks until the message is written. A client that does not read holds up the
/// server, but cannot deadlock it, since input is taken on another thread.
pub fn write(message: &impl Serialize) {
    let Ok(body) = serde_json::to_vec(message) else { return };
    let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
    let mut output = io::stdout().lock();
    // A client that has closed its end will close ours too.
    let _ = output.write_all(&frame).and_then(|()| output.flush());
}

/// None at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    if length > MAX_BYTES {
        io::copy(&mut input.take(length), &mut io::sink())?;
        return Ok(Some(refusal(Error::invalid_request())));
    }
    let mut body = Vec::with_capacity(length as usize);
    let is_whole = input.take(length).read_to_end(&mut body)? as u64 == length;
    Ok(is_whole.then(|| decode(body)))
}

/// Skips to the next block of headers that has a length.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    const NAME: &[u8] = b"content-length:";
    let (mut line, mut length) = (Vec::new(), None);
    loop {
        line.clear();
        if input.take(MAX_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        line.make_ascii_lowercase();
        // The body of a frame with no usable length runs straight into the next header.
        if let Some(at) = memchr::memmem::rfind(&line, NAME) {
            length = String::from_utf8_lossy(&line[at + NAME.len()..]).trim().parse().ok();
        } else if line.trim_ascii().is_empty() && length.is_some() {
            return Ok(length);
        }
    }
}

fn decode(body: Vec<u8>) -> Incoming {
    // Dropping a message would lose an edit, so bad text is repaired instead.
    let parsed = serde_json::from_slice(&body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(&body))));
    drop(body);
    let mut message = match parsed {
        Ok(Value::Object(message)) => message,
        Ok(_) => return refusal(Error::invalid_request()),
        Err(_) => return refusal(Error::parse_error()),
    };
    let Some(Value::String(method)) = message.remove("method") else {
        let response = serde_json::from_value(Value::Object(message));
        return response.map_or_else(|_| refusal(Error::invalid_request()), Incoming::Response);
    };
    match message.remove("id").map(serde_json::from_value).transpose() {
        Ok(id) => Incoming::Request(build_request(method, id, message.remove("params"))),
        Err(_) => refusal(Error::invalid_request()),
    }
}

fn refusal(error: Error) -> Incoming {
    Incoming::Undecodable(Response::from_error(Id::Null, error))
}

/// Replaces each `\uD83D` that lacks its other half with U+FFFD, which is as long in UTF-16.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut result, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        result.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, is_lone) = match unit(rest) {
            Some(0xD800..0xDC00) if matches!(unit(&rest[6..]), Some(0xDC00..0xE000)) => (12, false),
            Some(0xD800..0xE000) => (6, true),
            _ => (rest.ceil_char_boundary(2), false),
        };
        result.push_str(if is_lone { "\\ufffd" } else { &rest[..length] });
        rest = &rest[length..];
    }
    result + rest
}
