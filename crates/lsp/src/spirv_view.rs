//! Shows the SPIR-V of a function or a module: as a request for clients that have a view of their own, and as a
//! command that opens a file for all others.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::PathBuf;

use lsp_types::request::{Request, ShowDocument};
use lsp_types::{Command, ExecuteCommandParams, MessageType, Uri};
use pointee_ide::{Diagnostic, Severity};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::convert::{path_of, uri_of};
use crate::fault::{Answer, Fault, INVALID_PARAMS, REQUEST_FAILED};
use crate::features::Context;
use crate::loose_uri;
use crate::server::Server;
use crate::transport::Json;

pub(crate) const SHOW_SPIRV: &str = "pointee.showSpirv";
const MAX_ERRORS: usize = 20;

pub(crate) enum SpirvRequest {}

impl Request for SpirvRequest {
    type Params = SpirvParams;
    type Result = String;
    const METHOD: &str = "pointee/spirv";
}

/// Beside the usual `textDocument`.
#[derive(Deserialize, Serialize)]
pub(crate) struct SpirvParams {
    /// With its `@`; `None` for the module.
    function: Option<String>,
}

pub(crate) fn command(title: String, uri: &Uri, function: Option<&str>) -> Command {
    let arguments = [uri.as_str()].into_iter().chain(function).map(Value::from).collect();
    Command::new(title, SHOW_SPIRV.to_owned(), Some(arguments))
}

/// The assembly, or else comments that say why there is none.
pub(crate) fn assembly(context: &Context, SpirvParams { function }: SpirvParams) -> Answer<String> {
    let snapshot = &context.snapshot;
    if let Some(assembly) = function.as_ref().map(|name| snapshot.function_assembly(name)).transpose()?.flatten() {
        return Ok(assembly);
    }
    let output = snapshot.build()?;
    if let Some(assembly) = function.is_none().then(|| output.assembly()).flatten() {
        return Ok(assembly);
    }
    let lines = context.converter().lines;
    let describe = |error: &Diagnostic| match &error.range {
        Some(range) => format!("line {}: {}", lines.position(range.start).line + 1, error.message),
        None => error.message.clone(),
    };
    let errors = output.diagnostics.iter().filter(|each| each.severity == Severity::Error).take(MAX_ERRORS);
    let title = format!("There is no SPIR-V for {}.", function.as_deref().unwrap_or("the module"));
    let comment = |text: String| format!("; {}\n", text.replace(['\n', '\r'], " "));
    Ok([title].into_iter().chain(errors.map(describe)).map(comment).collect())
}

/// A private folder that is made on first use, and removed when the server ends.
#[derive(Default)]
pub(crate) struct Folder(Option<TempDir>);

impl Folder {
    /// Each document and function keeps one path, so showing it again updates the editor's buffer.
    fn write(&mut self, uri: &Uri, function: Option<&str>, text: &str) -> io::Result<PathBuf> {
        let root = self.0.take().map_or_else(|| TempDir::with_prefix("pointee-"), Ok)?;
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((uri.as_str(), function));
        let folder = self.0.insert(root).path().join(format!("{hash:016x}"));
        let source = path_of(uri.as_str()).unwrap_or_default();
        let path = folder.join(source.file_name().unwrap_or("module".as_ref())).with_extension("spvasm");
        fs::create_dir_all(folder)?;
        fs::write(&path, text)?;
        Ok(path)
    }
}

impl<W: Write> Server<W> {
    pub(crate) fn execute_command(&mut self, params: &Value) -> Answer<Json> {
        let ExecuteCommandParams { command, mut arguments, .. } = ExecuteCommandParams::deserialize(params)?;
        arguments.iter_mut().take(1).for_each(loose_uri::wrap);
        let (SHOW_SPIRV, [uri, function @ ..]) = (command.as_str(), &arguments[..]) else {
            return Err(Fault::new(INVALID_PARAMS, format!("the only command is `{SHOW_SPIRV}`, which takes a URI")));
        };
        let (context, function) = (self.context(Uri::deserialize(uri)?)?, function.first().and_then(Value::as_str));
        let text = assembly(&context, SpirvParams { function: function.map(str::to_owned) })?;
        let path = self.spirv_folder.write(&context.uri, function, &text);
        let path = path.map_err(|error| Fault::new(REQUEST_FAILED, format!("cannot write the SPIR-V: {error}")))?;
        if self.client.shows_documents {
            self.outbox.ask(ShowDocument::METHOD, Some(json!({ "uri": uri_of(&path), "takeFocus": true })));
        } else {
            self.show(MessageType::INFO, format!("The SPIR-V is in {}", path.display()));
        }
        Ok(Json::of(&text))
    }
}
