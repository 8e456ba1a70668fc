//! The main loop, and the life of a session.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use lsp_types::notification::{LogMessage, Notification, ShowMessage};
use lsp_types::request::{ExecuteCommand, Initialize, Request as _, Shutdown};
use lsp_types::{MessageType, ShowMessageParams, Uri};
use pointee_ide::{Host, Pipeline, Target};
use serde::Deserialize;
use serde_json::Value;

use crate::Ending;
use crate::capabilities::Client;
use crate::fault::{self, Answer, Fault, contain};
use crate::features::Context;
use crate::jobs::Jobs;
use crate::routes::{self, Scope};
use crate::spirv_view::Folder;
use crate::transport::{Json, Message, Outbox, Request};

pub(crate) enum Event {
    Read(io::Result<Option<Message>>),
    JobEnded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub(crate) struct Document {
    pub(crate) host: Host,
    pub(crate) version: i32,
}

pub(crate) struct Server<W> {
    phase: Phase,
    pub(crate) jobs: Jobs,
    pub(crate) outbox: Outbox<W>,
    pub(crate) client: Arc<Client>,
    pub(crate) documents: BTreeMap<String, Document>,
    pub(crate) pipeline: Pipeline,
    pub(crate) target: Target,
    /// The section in `initializationOptions`, on which later ones are laid.
    pub(crate) initial_settings: Value,
    /// The id of the last `workspace/configuration`. Answers to earlier ones are out of date.
    pub(crate) configuration_request: Option<Value>,
    pub(crate) spirv_folder: Folder,
}

impl<W: Write> Server<W> {
    pub(crate) fn new(output: W, events: Sender<Event>, pipeline: Pipeline) -> io::Result<Self> {
        Ok(Self {
            phase: Phase::Starting,
            jobs: Jobs::new(events)?,
            outbox: Outbox::new(output),
            client: Arc::new(Client::new(&Value::Null)),
            documents: BTreeMap::new(),
            pipeline,
            target: Target::default(),
            initial_settings: Value::Null,
            configuration_request: None,
            spirv_folder: Folder::default(),
        })
    }

    pub(crate) fn run(mut self, events: &Receiver<Event>) -> io::Result<Ending> {
        // Jobs start only when no message waits, so a burst of edits is compiled once.
        while let Ok(event) = events.try_recv().or_else(|_| {
            self.start_jobs();
            events.recv()
        }) {
            match event {
                Event::JobEnded => self.take_ended_job(),
                Event::Read(message) => match message? {
                    Some(Message::Notification { method, .. }) if method == "exit" => break,
                    Some(message) => self.receive(message),
                    None => break,
                },
            }
            self.outbox.check()?;
        }
        Ok(if self.phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Request(request) => {
                if let Some(answer) = contain(|| self.answer(&request)).transpose() {
                    self.outbox.respond(&request.id, answer);
                }
            }
            Message::Malformed { id, fault } => self.outbox.respond(&id, Err(fault)),
            _ if self.phase != Phase::Running => {}
            Message::Notification { method, params } => {
                if let Err(fault) = contain(|| self.take_notification(&method, params)) {
                    self.log(format!("{method}: {}", fault.message));
                }
            }
            Message::Response { id, result } => self.take_response(id, &result),
        }
    }

    /// `None` if the answer comes later.
    fn answer(&mut self, request: &Request) -> Answer<Option<Json>> {
        let result = match (self.phase, request.method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => self.initialize(&request.params),
            (Phase::Starting, _) => return Err(Fault::new(fault::SERVER_NOT_INITIALIZED, "send `initialize` first")),
            (Phase::ShutDown, _) => return Err(Fault::new(fault::INVALID_REQUEST, "the server has shut down")),
            (_, Initialize::METHOD) => return Err(Fault::new(fault::INVALID_REQUEST, "the server is initialized")),
            (_, Shutdown::METHOD) => self.shut_down(),
            (_, ExecuteCommand::METHOD) => self.execute_command(&request.params)?,
            (_, method) => match routes::find(method) {
                None => return Err(Fault::new(fault::METHOD_NOT_FOUND, format!("there is no method `{method}`"))),
                Some((Scope::Place, handler)) => {
                    self.start_jobs();
                    handler(&self.context_of(request)?, &request.params)?
                }
                Some((Scope::File, handler)) => {
                    self.answer_later(request.clone(), handler);
                    return Ok(None);
                }
            },
        };
        Ok(Some(result))
    }

    fn initialize(&mut self, params: &Value) -> Json {
        self.client = Arc::new(Client::new(params));
        self.phase = Phase::Running;
        self.take_initial_settings(&params["initializationOptions"]);
        Json::of(&self.client.offer())
    }

    fn shut_down(&mut self) -> Json {
        self.finish_jobs();
        // Some clients kill the server as soon as they have this answer.
        self.spirv_folder = Folder::default();
        self.phase = Phase::ShutDown;
        Json::of(&())
    }

    pub(crate) fn context(&self, uri: Uri) -> Answer<Context> {
        let document = self.documents.get(uri.as_str()).ok_or_else(|| Fault::not_open(&uri))?;
        Ok(Context { snapshot: document.host.snapshot(), version: document.version, uri, client: self.client.clone() })
    }

    pub(crate) fn context_of(&self, request: &Request) -> Answer<Context> {
        self.context(Uri::deserialize(&request.params["textDocument"]["uri"])?)
    }

    pub(crate) fn show(&mut self, typ: MessageType, message: String) {
        self.outbox.notify(ShowMessage::METHOD, Json::of(&ShowMessageParams { typ, message }));
    }

    pub(crate) fn log(&mut self, message: String) {
        self.outbox.notify(LogMessage::METHOD, Json::of(&ShowMessageParams { typ: MessageType::ERROR, message }));
    }
}
