//! The whole module: its items, the declarations that their code needs, and its named metadata.

use std::sync::Arc;

use pointee_ir::debug::NodeId;
use pointee_ir::{Definitions, Metadata, PointerWidth, Symbol, Type};
use pointee_threads::Crew;
use pointee_validate::{Fault, MAX_FAULTS, Valid};
use rustc_hash::FxHashSet;
use spirv::{AddressingModel, MemoryModel, Op, SourceLanguage};

use crate::code::{Folder, words};
use crate::debug::Graph;
use crate::decorations::Decorations;
use crate::item;
use crate::refusal::Refusal;
use crate::tables::Tables;
use crate::{Builtins, Options, specialization};

const VECTOR_LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";

pub(crate) fn lift(valid: &Valid, options: &Options, crew: &Crew) -> Result<Definitions, Vec<Fault>> {
    let fail = |refusal: Box<Refusal>| vec![refusal.into_fault(valid)];
    let decorations = Decorations::of(valid).map_err(fail)?;
    let values = specialization::resolve(valid, &decorations, &options.specializations).map_err(|fault| vec![fault])?;
    let tables = Tables::new(valid, options, decorations, values, &Folder).map_err(fail)?;
    let graph = Graph::new(&tables);
    let parts = crew.map(valid.threads(), tables.items.len(), |at| item::lift(&tables, &graph, at));
    tables.budget.check().map_err(fail)?;

    let (mut module, mut faults, mut modes) = (Definitions::default(), Vec::new(), Vec::new());
    let (mut declared, mut declarations) = (FxHashSet::default(), Vec::new());
    for part in parts {
        let part = match part {
            Ok(part) => part,
            Err(refusal) => {
                faults.extend((faults.len() < MAX_FAULTS).then(|| refusal.into_fault(valid)));
                continue;
            }
        };
        declarations.extend(part.imports.into_iter().filter(|import| declared.insert(import.name)));
        modes.extend(part.modes);
        module.debug_nodes.extend(part.nodes);
        module.item_debug.extend(part.debug.map(|debug| (part.definition.name(), debug)));
        module.definitions.push(Arc::new(part.definition));
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    module.definitions.extend(declarations.into_iter().map(|import| Arc::new(import.declaration())));

    let (architecture, pointers) =
        if tables.width == PointerWidth::Bits32 { ("spir", "p:32:32-") } else { ("spir64", "") };
    module.settings.triple = Some(Symbol::new(&format!("{architecture}-unknown-unknown")));
    module.settings.data_layout = Some(Symbol::new(&format!("e-{pointers}{VECTOR_LAYOUT}")));
    let lists = named_metadata(&tables, &graph, modes).into_iter();
    module.named_metadata = lists.map(|(name, members)| (Symbol::new(name), Metadata::Tuple(members.into()))).collect();
    module.compile_units = graph.units;
    module.debug_nodes.extend((0..).map(NodeId::new).zip(graph.nodes));
    Ok(module)
}

/// What the translator writes. PoCL knows a module from SPIR-V by `spirv.Source`.
fn named_metadata(tables: &Tables<'_>, graph: &Graph, modes: Vec<Metadata>) -> Vec<(&'static str, Vec<Metadata>)> {
    let pair = |op| tables.globals().find(|it| it.op() == op).map(|it| [it.word(1), it.word(2)]);
    let model = pair(Op::MemoryModel).unwrap_or([AddressingModel::Physical64.0, MemoryModel::OpenCL.0]);
    let source @ [language, version] = pair(Op::Source).unwrap_or_default();
    // The version is 100000 × major + 1000 × minor + revision.
    let opencl = match tables.options.builtins {
        _ if language == SourceLanguage::OpenCL_C.0 && version >= 100_000 => [version / 100_000, version / 1000 % 100],
        Builtins::OpenCl12 => [1, 2],
        _ => [2, 0],
    };
    let mut all = vec![
        ("spirv.MemoryModel", vec![words(model)]),
        ("spirv.Source", vec![words(source)]),
        ("opencl.spir.version", vec![words(opencl.clamp([1, 2], [2, 0]))]),
        ("opencl.ocl.version", vec![words(opencl)]),
    ];
    all.extend(tables.allows_contraction.then(|| ("opencl.enable.FP_CONTRACT", Vec::new())));
    all.extend((!modes.is_empty()).then_some(("spirv.ExecutionMode", modes)));
    if !graph.units.is_empty() {
        const WARN: u64 = 2;
        const MAX: u64 = 7;
        let flag = |on_conflict, name, value| {
            let number = |number| Metadata::Number(Type::I32, number);
            Metadata::Tuple([number(on_conflict), Metadata::String(Symbol::new(name)), number(value)].into())
        };
        let flags = vec![flag(MAX, "Dwarf Version", graph.dwarf_version), flag(WARN, "Debug Info Version", 3)];
        all.push(("llvm.module.flags", flags));
    }
    all
}
