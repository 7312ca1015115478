//! What the scanner hands to its callers.

use std::borrow::Cow;

use crate::format::Fault;
use crate::text::{Span, escape};

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// An opening brace; `Scanner::members` reads on.
    Object,
    /// An opening bracket; `Scanner::items` reads on.
    Array,
    String(Cow<'a, str>),
    Number(&'a str),
    Bool(bool),
    Null,
    /// Damage, which has been reported.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub value: Value<'a>,
    /// Of the opening character alone, for an object or an array.
    pub span: Span,
    pub(super) in_list: bool,
}

impl Token<'_> {
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn describe(&self) -> String {
        self.value.describe()
    }

    /// The fault for a value of the wrong type. `expected` starts its message: `"x" must be a number`.
    pub fn mismatch(&self, expected: &str) -> Fault {
        Fault::shape(self.span, format!("{expected}, not {}", self.describe()))
    }

    /// As `mismatch`, but None for a damaged value, which the scanner has reported already.
    pub fn new_mismatch(&self, expected: &str) -> Option<Fault> {
        (self.value != Value::Broken).then(|| self.mismatch(expected))
    }
}

impl Value<'_> {
    /// What the value is, for "must be …, not …".
    pub fn describe(&self) -> String {
        match self {
            Value::Object => "an object".into(),
            Value::Array => "a list".into(),
            Value::String(text) => format!("the string \"{}\"", escape::name(text)),
            Value::Number(number) => escape::name(number).into_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Null | Value::Broken => "null".into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Key<'a> {
    /// Empty where the key is damaged and its value is not.
    pub name: Cow<'a, str>,
    pub span: Span,
}

/// An object or an array that has been read to its end.
#[derive(Clone, Copy, Debug)]
pub struct Closed {
    pub span: Span,
    pub intact: bool,
}
