//! Talks to `pointee lsp` over its pipes. A server that dies, hangs or breaks the protocol makes a method panic.

mod typing;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
pub use typing::type_and_compare;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// A line and a column, from 0.
pub type Position = (usize, usize);

pub struct Client {
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    /// Messages that were read while waiting for another.
    pub unread: Vec<Value>,
    /// The answer to `workspace/configuration`.
    pub configuration: Value,
    /// The result of `initialize`.
    pub offer: Value,
    /// The source of request ids and document versions.
    counter: i64,
}

impl Client {
    /// Starts `program lsp`, and sends nothing.
    pub fn spawn(mut program: Command) -> Self {
        let server = program.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut server = server.unwrap_or_else(|error| panic!("cannot start {program:?}: {error}"));
        let (input, stdout) = server.stdin.take().zip(server.stdout.take()).expect("both are pipes");
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read(&mut stdout)).try_for_each(|message| sender.send(message))
        });
        Self { server, input, output, unread: Vec::new(), configuration: Value::Null, offer: Value::Null, counter: 0 }
    }

    /// Starts a session with these parameters of `initialize`.
    pub fn start(program: Command, params: Value) -> Self {
        let mut client = Self::spawn(program);
        client.offer = client.ask("initialize", params);
        client.notify("initialized", json!({}));
        client
    }

    pub fn process_id(&self) -> u32 {
        self.server.id()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).expect("the server reads");
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_bytes(&notification(method, params));
    }

    /// Sends a request, and gives its id.
    pub fn send_request(&mut self, method: &str, params: Value) -> Value {
        self.counter += 1;
        self.send_bytes(&frame(json!({ "jsonrpc": "2.0", "id": self.counter, "method": method, "params": params })));
        self.counter.into()
    }

    /// The result of a request, or its error.
    pub fn response(&mut self, id: &Value) -> Result<Value, Value> {
        let mut response = self.wait_for(|message| message.get("id") == Some(id) && message["method"].is_null());
        response.get_mut("result").map(Value::take).ok_or_else(|| response["error"].take())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        let id = self.send_request(method, params);
        self.response(&id)
    }

    /// The result of a request that must succeed.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.request(method, params).unwrap_or_else(|error| panic!("{method} failed: {error}"))
    }

    /// Asks `textDocument/{feature}`, with [`params`].
    pub fn ask_at(&mut self, feature: &str, uri: &str, start: Position, end: Position) -> Value {
        self.ask(&format!("textDocument/{feature}"), params(uri, start, end))
    }

    /// The first message that passes a test. Requests of the server are answered on the way.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(at) = self.unread.iter().position(&is_wanted) {
            return self.unread.remove(at);
        }
        loop {
            let message = self.output.recv_timeout(PATIENCE).expect("the server lives and answers");
            if message["method"].is_string() && !message["id"].is_null() {
                let result = (message["method"] == "workspace/configuration").then_some([&self.configuration]);
                self.send_bytes(&frame(json!({ "jsonrpc": "2.0", "id": message["id"], "result": result })));
            }
            if is_wanted(&message) {
                return message;
            }
            self.unread.push(message);
        }
    }

    /// The parameters of the next notification or request of this method.
    pub fn next(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    /// Opens a document as version 0.
    pub fn open(&mut self, uri: &str, text: &str) {
        self.send_bytes(&opening(uri, text));
    }

    /// Replaces a range, and gives the new version.
    pub fn edit(&mut self, uri: &str, start: Position, end: Position, text: &str) -> i64 {
        self.change(uri, json!([{ "range": range(start, end), "text": text }]))
    }

    pub fn change(&mut self, uri: &str, changes: Value) -> i64 {
        self.counter += 1;
        let document = json!({ "uri": uri, "version": self.counter });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
        self.counter
    }

    /// The diagnostics that are pushed for a version. Those of earlier versions are dropped.
    pub fn published(&mut self, uri: &str, version: i64) -> Vec<Value> {
        let is_published = |it: &Value| it["method"] == "textDocument/publishDiagnostics" && it["params"]["uri"] == uri;
        let mut message = self.wait_for(|message| is_published(message) && message["params"]["version"] == version);
        self.unread.retain(|other| !is_published(other) || other["params"]["version"].as_i64() >= Some(version));
        serde_json::from_value(message["params"]["diagnostics"].take()).expect("diagnostics are a list")
    }

    /// Sends `exit`, and gives the exit code.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().expect("a child can be waited for").code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn range(start: Position, end: Position) -> Value {
    let [start, end] = [start, end].map(|(line, character)| json!({ "line": line, "character": character }));
    json!({ "start": start, "end": end })
}

/// Parameters that suit every request about a document, a position or a range.
pub fn params(uri: &str, start: Position, end: Position) -> Value {
    let (range, context) =
        (range(start, end), json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 }));
    json!({ "textDocument": { "uri": uri }, "position": range["start"], "range": range, "context": context })
}

/// The position of a byte offset in a text whose lines end with LF or CRLF, in UTF-16.
pub fn position_of(text: &str, offset: usize) -> Position {
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    (text[..offset].matches('\n').count(), line.encode_utf16().count())
}

pub fn frame(body: impl ToString) -> Vec<u8> {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

/// The frame of `textDocument/didOpen`.
pub fn opening(uri: &str, text: &str) -> Vec<u8> {
    let document = json!({ "uri": uri, "languageId": "llvm", "version": 0, "text": text });
    notification("textDocument/didOpen", json!({ "textDocument": document }))
}

fn notification(method: &str, params: Value) -> Vec<u8> {
    frame(json!({ "jsonrpc": "2.0", "method": method, "params": params }))
}

fn read(stream: &mut impl BufRead) -> Option<Value> {
    let [header, _] = [(); 2].map(|()| stream.lines().next().and_then(Result::ok));
    let length = header?.strip_prefix("Content-Length: ").and_then(|length| length.parse().ok());
    let mut body = vec![0; length.expect("a frame starts with its length")];
    stream.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).expect("a frame holds JSON"))
}
