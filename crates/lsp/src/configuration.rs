//! Getting the settings from the client, and applying them to the open documents.

use std::io::Write;

use lsp_types::request::{Request, WorkspaceConfiguration};
use lsp_types::{MessageType, Uri};
use serde_json::{Value, json};

use crate::server::Server;
use crate::settings::{self, SECTION};

impl<W: Write> Server<W> {
    pub(crate) fn take_initial_settings(&mut self, options: &Value) {
        if let Some(section) = settings::section(options)
            && self.configure(section)
        {
            self.initial_settings = section.clone();
        }
    }

    pub(crate) fn take_response(&mut self, id: Value, result: &Value) {
        // An error has no result, and says nothing about the settings.
        if self.configuration_request == Some(id) && result.is_array() {
            self.configure(settings::section(&result[0]).unwrap_or(&Value::Null));
        }
    }

    /// A client sends the settings themselves, or only the news that they changed.
    pub(crate) fn change_configuration(&mut self, settings: &Value) {
        if self.client.answers_configuration && settings.get(SECTION).is_none() {
            self.ask_for_configuration();
        } else if let Some(section) = settings::section(settings) {
            self.configuration_request = None;
            self.configure(section);
        }
    }

    pub(crate) fn ask_for_configuration(&mut self) {
        if self.client.answers_configuration {
            let params = json!({ "items": [{ "section": SECTION }] });
            self.configuration_request = Some(self.outbox.ask(WorkspaceConfiguration::METHOD, Some(params)));
        }
    }

    /// Tells whether the section is sound. A faulty one leaves the target as it was.
    fn configure(&mut self, section: &Value) -> bool {
        match settings::target(&settings::laid_on(&self.initial_settings, section), &self.client.root) {
            Err(reason) => {
                self.show(MessageType::ERROR, format!("pointee keeps its earlier target: {reason}"));
                return false;
            }
            Ok(target) if target != self.target => {
                self.documents.values_mut().for_each(|document| document.host.set_target(&target));
                self.target = target;
                self.refresh();
            }
            Ok(_) => {}
        }
        true
    }

    fn refresh(&mut self) {
        let uris: Vec<Uri> = self.documents.keys().filter_map(|uri| uri.parse().ok()).collect();
        if !uris.is_empty() {
            self.client.refreshes.iter().for_each(|method| _ = self.outbox.ask(method, None));
        }
        uris.into_iter().for_each(|uri| self.publish(uri));
    }
}
