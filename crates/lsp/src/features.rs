//! The requests about a document: one function for each.

use std::sync::Arc;

use lsp_types::{self as lsp, Uri};
use pointee_ide::{Completion, Kernel, Reference, Severity, Snapshot, TypeHint};

use crate::capabilities::Client;
use crate::convert::Converter;
use crate::fault::{Answer, Fault, REQUEST_FAILED};
use crate::transport::Json;
use crate::{markup, spirv_view};

/// Editors stall on more, and the whole list is sent after every edit.
const MAX_DIAGNOSTICS: usize = 1000;
/// The tokens of a longer text take hundreds of megabytes. Clients then ask for those of a range.
const MAX_BYTES_FOR_ALL_TOKENS: usize = 8 << 20;

/// A document at one version.
pub(crate) struct Context {
    pub(crate) snapshot: Snapshot,
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) client: Arc<Client>,
}

impl Context {
    pub(crate) fn converter(&self) -> Converter<'_> {
        Converter { uri: &self.uri, lines: self.snapshot.lines(self.client.encoding), client: &self.client }
    }

    fn offset(&self, place: &lsp::TextDocumentPositionParams) -> usize {
        self.converter().offset(place.position)
    }
}

fn diagnostics(context: &Context) -> Answer<Vec<lsp::Diagnostic>> {
    let (mut all, to) = (context.snapshot.diagnostics()?, context.converter());
    all.sort_by_key(|diagnostic| diagnostic.severity);
    let summary = all.get(MAX_DIAGNOSTICS).cloned().map(|mut first| {
        first.message = format!("{} more diagnostics are not shown", all.len() - MAX_DIAGNOSTICS);
        (first.code, first.severity) = ("limit", first.severity.max(Severity::Note));
        (first.help, first.related, first.source) = Default::default();
        first
    });
    Ok(all.into_iter().take(MAX_DIAGNOSTICS).chain(summary).map(|diagnostic| to.diagnostic(diagnostic)).collect())
}

pub(crate) fn published_diagnostics(context: &Context) -> Answer<Json> {
    Ok(Json::of(&lsp::PublishDiagnosticsParams::new(context.uri.clone(), diagnostics(context)?, Some(context.version))))
}

pub(crate) fn pulled_diagnostics(
    context: &Context,
    _: lsp::DocumentDiagnosticParams,
) -> Answer<lsp::DocumentDiagnosticReport> {
    let report = lsp::FullDocumentDiagnosticReport { result_id: None, items: diagnostics(context)? };
    let related_documents = None;
    Ok(lsp::RelatedFullDocumentDiagnosticReport { related_documents, full_document_diagnostic_report: report }.into())
}

pub(crate) fn hover(context: &Context, params: lsp::HoverParams) -> Answer<Option<lsp::Hover>> {
    let to = context.converter();
    Ok(context.snapshot.hover(context.offset(&params.text_document_position_params))?.map(|hover| {
        let content = markup::hover(&hover, &to.lines, context.client.hovers_in_markdown);
        lsp::Hover { contents: lsp::HoverContents::Markup(content), range: Some(to.range(&hover.range)) }
    }))
}

pub(crate) fn inlay_hints(context: &Context, params: lsp::InlayHintParams) -> Answer<Vec<lsp::InlayHint>> {
    let to = context.converter();
    let convert = |hint: TypeHint| lsp::InlayHint {
        position: to.position(hint.offset),
        label: format!(": {}", hint.ty).into(),
        kind: Some(lsp::InlayHintKind::TYPE),
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: None,
    };
    Ok(context.snapshot.type_hints(to.bytes(params.range))?.into_iter().map(convert).collect())
}

pub(crate) fn definition(
    context: &Context,
    params: lsp::GotoDefinitionParams,
) -> Answer<Option<lsp::GotoDefinitionResponse>> {
    let range = context.snapshot.definition(context.offset(&params.text_document_position_params))?;
    Ok(range.map(|range| context.converter().location(&range).into()))
}

pub(crate) fn references(context: &Context, params: lsp::ReferenceParams) -> Answer<Vec<lsp::Location>> {
    let (all, to) = (context.snapshot.references(context.offset(&params.text_document_position))?, context.converter());
    let wanted = all.iter().filter(|reference| params.context.include_declaration || !reference.is_definition);
    Ok(wanted.map(|reference| to.location(&reference.range)).collect())
}

pub(crate) fn highlights(
    context: &Context,
    params: lsp::DocumentHighlightParams,
) -> Answer<Vec<lsp::DocumentHighlight>> {
    use lsp::DocumentHighlightKind as Access;
    let to = context.converter();
    let convert = |reference: &Reference| lsp::DocumentHighlight {
        range: to.range(&reference.range),
        kind: Some(if reference.is_definition { Access::WRITE } else { Access::READ }),
    };
    let references = context.snapshot.references(context.offset(&params.text_document_position_params))?;
    Ok(references.iter().map(convert).collect())
}

pub(crate) fn prepare_rename(
    context: &Context,
    params: lsp::TextDocumentPositionParams,
) -> Answer<Option<lsp::PrepareRenameResponse>> {
    let range = context.snapshot.rename_range(context.offset(&params))?;
    Ok(range.map(|range| lsp::PrepareRenameResponse::Range(context.converter().range(&range))))
}

pub(crate) fn rename(context: &Context, params: lsp::RenameParams) -> Answer<lsp::WorkspaceEdit> {
    let edits = context.snapshot.rename(context.offset(&params.text_document_position), &params.new_name)?;
    let (edits, to) = (edits.map_err(|error| Fault::new(REQUEST_FAILED, error))?, context.converter());
    let edits = edits.into_iter().map(|edit| lsp::TextEdit::new(to.range(&edit.range), edit.text)).collect();
    Ok(lsp::WorkspaceEdit::new([(context.uri.clone(), edits)].into()))
}

pub(crate) fn completion(context: &Context, params: lsp::CompletionParams) -> Answer<lsp::CompletionResponse> {
    let found = context.snapshot.completions(context.offset(&params.text_document_position))?;
    let to = context.converter();
    let range = to.range(&found.range);
    let convert = |completion: Completion| lsp::CompletionItem {
        text_edit: Some(lsp::TextEdit::new(range, completion.text.clone()).into()),
        label: completion.text,
        kind: to.completion_kind(completion.kind),
        detail: completion.demangled,
        ..Default::default()
    };
    let items = found.items.into_iter().map(convert).collect();
    Ok(lsp::CompletionList { is_incomplete: found.is_incomplete, items }.into())
}

pub(crate) fn tokens_in_range(
    context: &Context,
    params: lsp::SemanticTokensRangeParams,
) -> Answer<lsp::SemanticTokensRangeResult> {
    let to = context.converter();
    Ok(to.tokens(&context.snapshot.tokens(to.bytes(params.range))?).into())
}

pub(crate) fn all_tokens(context: &Context, _: lsp::SemanticTokensParams) -> Answer<Option<lsp::SemanticTokensResult>> {
    let length = context.snapshot.text().len();
    let tokens = (length <= MAX_BYTES_FOR_ALL_TOKENS).then(|| context.snapshot.tokens(0..length)).transpose()?;
    Ok(tokens.map(|tokens| context.converter().tokens(&tokens).into()))
}

pub(crate) fn symbols(context: &Context, _: lsp::DocumentSymbolParams) -> Answer<lsp::DocumentSymbolResponse> {
    let (symbols, to) = (context.snapshot.symbols()?.into_iter(), context.converter());
    Ok(if context.client.nests_symbols {
        lsp::DocumentSymbolResponse::Nested(symbols.map(|symbol| to.nested_symbol(symbol)).collect())
    } else {
        lsp::DocumentSymbolResponse::Flat(symbols.map(|symbol| to.flat_symbol(symbol)).collect())
    })
}

pub(crate) fn folds(context: &Context, _: lsp::FoldingRangeParams) -> Answer<Vec<lsp::FoldingRange>> {
    let (folds, to) = (context.snapshot.folds()?, context.converter());
    let fold = |lsp::Range { start, end }| lsp::FoldingRange {
        start_line: start.line,
        end_line: end.line,
        ..Default::default()
    };
    Ok(folds.iter().map(|range| fold(to.range(range))).collect())
}

/// The actions have no kind, so a client that asks for certain kinds gets none.
pub(crate) fn code_actions(context: &Context, params: lsp::CodeActionParams) -> Answer<Vec<lsp::CodeActionOrCommand>> {
    if params.context.only.is_some_and(|kinds| !kinds.is_empty()) {
        return Ok(Vec::new());
    }
    let function = context.snapshot.function_at(context.converter().offset(params.range.start))?;
    let action = |function: Option<&str>| {
        let title = format!("Show the SPIR-V of {}", function.unwrap_or("the module"));
        let command = spirv_view::command(title.clone(), &context.uri, function);
        if context.client.takes_action_literals {
            lsp::CodeAction { title, command: Some(command), ..Default::default() }.into()
        } else {
            command.into()
        }
    };
    Ok(function.iter().map(|function| Some(function.name.as_str())).chain([None]).map(action).collect())
}

pub(crate) fn code_lenses(context: &Context, _: lsp::CodeLensParams) -> Answer<Vec<lsp::CodeLens>> {
    let to = context.converter();
    let lens = |Kernel { name_range, requirements, .. }| {
        let title = requirements.map_or("No SPIR-V until the errors are fixed".to_owned(), |it| it.to_string());
        let command = spirv_view::command(title, &context.uri, Some(&context.snapshot.text()[name_range.clone()]));
        lsp::CodeLens { range: to.range(&name_range), command: Some(command), data: None }
    };
    Ok(context.snapshot.kernels()?.into_iter().map(lens).collect())
}
