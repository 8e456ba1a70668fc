//! Which function answers which request, and whether it can wait.

use lsp_types::request::{self as method, Request};
use serde::Deserialize;
use serde_json::Value;

use crate::fault::Answer;
use crate::features::{self, Context};
use crate::spirv_view::{self, SpirvRequest};
use crate::transport::Json;

/// What a request is about.
pub(crate) enum Scope {
    /// A position or range, which an edit would move.
    Place,
    /// The whole file, so it can be asked again after an edit.
    File,
}

pub(crate) type Handler = fn(&Context, &Value) -> Answer<Json>;

macro_rules! routes {
    ($($scope:ident $request:ty => $function:path,)*) => {
        pub(crate) fn find(method: &str) -> Option<(Scope, Handler)> {
            match method {
                $(<$request>::METHOD => Some((Scope::$scope, |context, params| {
                    let params = <$request as Request>::Params::deserialize(params)?;
                    let result: <$request as Request>::Result = $function(context, params)?.into();
                    Ok(Json::of(&result))
                })),)*
                _ => None,
            }
        }
    };
}

routes! {
    Place method::HoverRequest => features::hover,
    Place method::InlayHintRequest => features::inlay_hints,
    Place method::GotoDefinition => features::definition,
    Place method::References => features::references,
    Place method::DocumentHighlightRequest => features::highlights,
    Place method::PrepareRenameRequest => features::prepare_rename,
    Place method::Rename => features::rename,
    Place method::Completion => features::completion,
    Place method::SemanticTokensRangeRequest => features::tokens_in_range,
    Place method::CodeActionRequest => features::code_actions,
    File method::DocumentDiagnosticRequest => features::pulled_diagnostics,
    File method::DocumentSymbolRequest => features::symbols,
    File method::FoldingRangeRequest => features::folds,
    File method::SemanticTokensFullRequest => features::all_tokens,
    File method::CodeLensRequest => features::code_lenses,
    File SpirvRequest => spirv_view::assembly,
}
