//! Results that a worker hands back among its messages, each as a marked line of JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// ASCII's record separator.
const MARK: char = '\x1E';

pub(super) fn send(record: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{MARK}{}", serde_json::to_string(record)?)
}

/// The records among a task's messages, and the rest of those.
pub(super) fn receive<T: DeserializeOwned>(messages: &str) -> (Vec<T>, String) {
    let (mut records, mut others) = (Vec::new(), String::new());
    for line in messages.split_inclusive('\n') {
        match line.strip_prefix(MARK).and_then(|json| serde_json::from_str(json).ok()) {
            Some(record) => records.push(record),
            None => others += line,
        }
    }
    (records, others)
}
