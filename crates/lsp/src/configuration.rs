//! Getting the settings from the client, and applying them to the open documents.

use std::io::Write;

use lsp_types::request::{Request, WorkspaceConfiguration};
use lsp_types::{MessageType, Uri};
use serde_json::{Value, json};

use crate::server::Server;
use crate::settings::{self, SECTION};

impl<W: Write> Server<W> {
    pub(crate) fn take_response(&mut self, id: Value, result: &Value) {
        if self.configuration_request == Some(id) {
            self.configure(&result[0]);
        }
    }

    /// A client sends the settings themselves, or only the news that they changed.
    pub(crate) fn change_configuration(&mut self, settings: &Value) {
        if self.client.answers_configuration && settings.get(SECTION).is_none() {
            self.ask_for_configuration();
        } else {
            self.configuration_request = None;
            self.configure(settings);
        }
    }

    pub(crate) fn ask_for_configuration(&mut self) {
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
