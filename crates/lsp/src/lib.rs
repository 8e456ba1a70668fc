//! The Language Server Protocol for pointee, and nothing else: every answer comes from `pointee-ide`.
//!
//! One thread takes the messages in order, and at once answers each request about a place. What covers a whole file
//! goes to the background, where an edit cancels it and it starts again. So no request fails because of an edit.

mod background;
mod capabilities;
mod configuration;
mod convert;
mod fault;
mod features;
mod jobs;
mod loose_uri;
mod markup;
mod notifications;
mod routes;
mod server;
mod settings;
mod spirv_view;
mod transport;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;
use std::thread;

use pointee_ide::Pipeline;
use server::{Event, Server};

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The client asked for a shutdown first.
    Orderly,
    /// It did not, and the protocol wants the exit code 1.
    Abrupt,
}

/// Serves one client from a pipeline, until it sends `exit` or closes the input. An error is one of the two streams.
pub fn serve(input: impl Read + Send + 'static, output: impl Write, pipeline: Pipeline) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let server = Server::new(output, sender.clone(), pipeline)?;
    // It is never joined, because a client may leave the input open after `exit`.
    thread::Builder::new().name("reader".to_owned()).spawn(move || {
        let mut input = BufReader::new(input);
        loop {
            let message = transport::read(&mut input);
            let is_last = !matches!(message, Ok(Some(_)));
            if sender.send(Event::Read(message)).is_err() || is_last {
                break;
            }
        }
    })?;
    server.run(&events)
}
