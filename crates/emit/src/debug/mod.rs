//! Line tables and `OpenCL.DebugInfo.100`, from the debug metadata of the IR.
//!
//! No pass sees that metadata. It is read here, from the source maps, and joined to the finished code by the origin of
//! each instruction. It adds no capability and changes no code. What the instruction set cannot say is left out.

mod body;
mod composites;
pub(crate) mod enumerants;
mod scopes;
mod types;
mod values;
mod variables;
mod writer;

use pointee_ir::{Db, MetadataSyntax, SourceMap, Symbol};
use pointee_requirements::Requirements;
use pointee_select::Program;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Capability, grammar};

use crate::globals::Globals;
use crate::link::Placed;
use writer::Writer;

/// What debug information adds to each section of the module.
#[derive(Default)]
pub(crate) struct DebugInfo {
    pub(crate) import: Vec<u32>,
    pub(crate) strings: Vec<u32>,
    /// It follows the types, constants and variables.
    pub(crate) declarations: Vec<u32>,
    /// The code that replaces that of a function, by the function's id.
    pub(crate) functions: FxHashMap<u32, Vec<u32>>,
}

/// The debug information of the placed units; `None` if it is not asked for, or there is no compile unit.
pub(crate) fn describe(
    db: &dyn Db,
    program: &Program<'_>,
    requirements: &Requirements,
    placed: &[Placed<'_>],
    globals: &mut Globals,
) -> Option<DebugInfo> {
    if !pointee_ir::target(db).debug {
        return None;
    }
    let maps: Vec<_> = program.units.iter().map(|unit| pointee_ir::source_map(db, unit.item)).collect();
    let units = compile_units(db, &maps);
    if units.is_empty() {
        return None;
    }
    let mut writer = Writer::new(db, globals, has_generic_pointers(requirements));
    for (map, placed) in maps.iter().zip(placed) {
        writer.attach(map, placed);
    }
    writer.compile_units(&units);
    for ((unit, map), placed) in program.units.iter().zip(maps).zip(placed) {
        let links = map.debug_nodes.iter().copied().map(MetadataSyntax::Reference);
        match (unit.fragment.is_function(), unit.fragment.header.is_defined) {
            (true, true) => {
                let code = body::annotated(&mut writer, unit.item, placed);
                writer.output.functions.extend(code.map(|code| (placed.id(), code)));
            }
            (true, false) => links.for_each(|link| _ = writer.function_declaration(&link)),
            (false, _) => links.for_each(|link| writer.global_variable(&link)),
        }
    }
    Some(writer.finish())
}

/// The nodes that `llvm.dbg.cu` lists, then those that only a function names.
fn compile_units(db: &dyn Db, maps: &[&SourceMap]) -> Vec<u32> {
    let listed = pointee_ir::named_nodes(db, Symbol::new("llvm.dbg.cu")).unwrap_or_default();
    let mut attached = FxHashSet::default();
    let nodes = maps.iter().filter_map(|map| map.debug_nodes.first()).filter(|&&node| attached.insert(node));
    let functions = nodes.filter_map(|&node| pointee_ir::metadata_node(db, node));
    let named = functions.filter_map(|function| function.link("unit").as_reference());
    let mut seen = FxHashSet::default();
    let is_unit = |node| pointee_ir::metadata_node(db, node).is_some_and(|node| node.kind() == "DICompileUnit");
    let candidates = listed.iter().filter_map(MetadataSyntax::as_reference).chain(named);
    candidates.filter(|&node| seen.insert(node) && is_unit(node)).collect()
}

fn has_generic_pointers(requirements: &Requirements) -> bool {
    let mut declared = requirements.capabilities.iter().map(|capability| capability.what);
    declared.any(|it| it == Capability::GenericPointer || grammar::implied(it).contains(&Capability::GenericPointer))
}
