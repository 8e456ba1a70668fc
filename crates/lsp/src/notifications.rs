//! The client's notifications, most of which open, change and close documents.

use std::io::Write;

use lsp_types::notification::{
    Cancel, DidChangeConfiguration, DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Initialized,
    Notification, PublishDiagnostics,
};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, PublishDiagnosticsParams,
};
use pointee_ide::{Change, Host};
use serde_json::{Value, from_value};

use crate::convert::position_from;
use crate::fault::{Answer, Fault};
use crate::server::{Document, Server};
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

    fn open(&mut self, DidOpenTextDocumentParams { text_document: opened }: DidOpenTextDocumentParams) {
        let mut host = Host::with_pipeline(&opened.text, self.pipeline.clone());
        host.set_target(&self.target);
        self.documents.insert(opened.uri.as_str().to_owned(), Document { host, version: opened.version });
        self.publish(opened.uri);
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> Answer<()> {
        let (uri, encoding) = (params.text_document.uri, self.client.encoding);
        let document = self.documents.get_mut(uri.as_str()).ok_or_else(|| Fault::not_open(&uri))?;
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
}
