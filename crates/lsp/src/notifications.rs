//! The messages that change the server's state: documents, settings and cancellations.

use std::io::Write;

use lsp_types::notification::{
    Cancel, DidChangeConfiguration, DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Initialized,
    Notification, PublishDiagnostics,
};
use lsp_types::request::{Request, WorkspaceConfiguration};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, MessageType,
    PublishDiagnosticsParams, Uri,
};
use pointee_ide::{Change, Host};
use serde_json::{Value, from_value, json};

use crate::convert::position_from;
use crate::fault::{Answer, Fault, INVALID_PARAMS, REQUEST_CANCELLED};
use crate::server::{Document, Job, Server};
use crate::settings::{self, SECTION};
use crate::transport::Json;

impl<W: Write> Server<W> {
    pub(crate) fn take_notification(&mut self, method: &str, params: Value) -> Answer<()> {
        match method {
            DidOpenTextDocument::METHOD => self.open(from_value(params)?),
            DidChangeTextDocument::METHOD => self.change(from_value(params)?)?,
            DidCloseTextDocument::METHOD => self.close(from_value(params)?),
            Initialized::METHOD => self.ask_for_configuration(),
            DidChangeConfiguration::METHOD => self.change_configuration(&params["settings"]),
            Cancel::METHOD => self.cancel(&params["id"]),
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn take_response(&mut self, id: Value, result: &Value) {
        if self.configuration_request == Some(id) {
            self.configure(&result[0]);
        }
    }

    fn open(&mut self, DidOpenTextDocumentParams { text_document: opened }: DidOpenTextDocumentParams) {
        let mut host = Host::new(&opened.text);
        host.set_target(&self.target);
        self.documents.insert(opened.uri.as_str().to_owned(), Document { host, version: opened.version });
        self.publish(opened.uri);
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> Answer<()> {
        let (uri, encoding) = (params.text_document.uri, self.client.encoding);
        let document = self.documents.get_mut(uri.as_str());
        let document = document.ok_or_else(|| Fault::new(INVALID_PARAMS, format!("{} is not open", uri.as_str())))?;
        document.version = params.text_document.version;
        document.host.apply(params.content_changes.iter().map(|change| match change.range {
            Some(it) => Change::positions(position_from(it.start)..position_from(it.end), encoding, &change.text),
            None => Change::whole(&change.text),
        }));
        self.publish(uri);
        Ok(())
    }

    fn close(&mut self, DidCloseTextDocumentParams { text_document: closed }: DidCloseTextDocumentParams) {
        if self.documents.remove(closed.uri.as_str()).is_some() && !self.client.pulls_diagnostics {
            let nothing = PublishDiagnosticsParams::new(closed.uri, Vec::new(), None);
            self.outbox.notify(PublishDiagnostics::METHOD, Json::of(&nothing));
        }
    }

    /// Only a request that still waits can be cancelled. The protocol lets any other end as usual.
    fn cancel(&mut self, id: &Value) {
        if let Some(at) = self.queue.iter().position(|job| matches!(job, Job::Answer(request, _) if request.id == *id))
        {
            self.queue.remove(at);
            self.outbox.respond(id, Err(Fault::new(REQUEST_CANCELLED, "cancelled by the client")));
        }
    }

    /// A client sends the settings themselves, or only the news that they changed.
    fn change_configuration(&mut self, settings: &Value) {
        if self.client.answers_configuration && settings.get(SECTION).is_none() {
            self.ask_for_configuration();
        } else {
            self.configuration_request = None;
            self.configure(settings);
        }
    }

    fn ask_for_configuration(&mut self) {
        if self.client.answers_configuration {
            let params = json!({ "items": [{ "section": SECTION }] });
            self.configuration_request = Some(self.outbox.ask(WorkspaceConfiguration::METHOD, Some(params)));
        }
    }

    /// Takes the section, or settings that hold it. Null and faulty settings leave the target as it was.
    pub(crate) fn configure(&mut self, settings: &Value) {
        let section = settings.get(SECTION).unwrap_or(settings);
        match section.is_object().then(|| settings::target(section, &self.client.root)) {
            Some(Err(reason)) => self.show(MessageType::ERROR, format!("pointee keeps its earlier target: {reason}")),
            Some(Ok(target)) if target != self.target => {
                self.documents.values_mut().for_each(|document| document.host.set_target(&target));
                self.target = target;
                self.refresh();
            }
            _ => {}
        }
    }

    fn refresh(&mut self) {
        let uris: Vec<Uri> = self.documents.keys().filter_map(|uri| uri.parse().ok()).collect();
        if !uris.is_empty() {
            self.client.refreshes.iter().for_each(|method| _ = self.outbox.ask(method, None));
        }
        uris.into_iter().for_each(|uri| self.publish(uri));
    }
}
