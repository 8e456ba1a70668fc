//! What a module keeps: its *roots*, and all that they use. No other body is read for a program.

use pointee_ir::{
    Bucket, DECORATIONS, Db, DefinitionKind, Diagnostic, Header, Heading, Identifier, Item, Linkage, Metadata, Module,
    Place, Properties, Symbol, reader_diagnostics, unverified,
};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Decoration;

use crate::appending::is_run;
use crate::codes::{KERNEL, NO_KERNEL};
use crate::heading::heading;
use crate::linked::Linked;
use crate::{Spread, nearest_defined, numbering};

/// What it costs to find a heading, in the unit of a [`Spread`].
const WORK_FOR_A_HEADING: usize = 256;

#[derive(PartialEq, Eq)]
struct Uses {
    /// Also those that its diagnostics point to.
    names: Vec<Symbol>,
    is_faulty: bool,
}

#[salsa::tracked]
fn uses(db: &dyn Db, item: Item) -> Uses {
    let diagnostics = reader_diagnostics(db, item);
    let related = diagnostics.iter().flat_map(|it| &it.related).filter_map(|(place, _)| place.definition());
    let mut names: Vec<_> = related.collect();
    if let Some(body) = unverified(db, item).map(|definition| &definition.body) {
        names.extend(body.symbols());
    }
    Uses { names, is_faulty: !diagnostics.is_empty() }
}

/// Whether a host can set or read this variable, by its name.
pub fn is_host_visible(header: &Header) -> bool {
    let accesses = [Decoration::HostAccessINTEL, Decoration::OldHostAccessINTEL].map(|it| Some(u64::from(it.0)));
    let is_access = |entry: &Metadata| accesses.contains(&entry.members().first().and_then(Metadata::as_number));
    let decorations = || header.attachment(DECORATIONS).map_or(&[][..], Metadata::members);
    header.kind == DefinitionKind::Variable
        && (header.properties.contains(Properties::EXTERNALLY_INITIALIZED) || decorations().iter().any(is_access))
}

struct Goal {
    is_program: bool,
    /// If there are any, no others are kernels.
    kernels: FxHashSet<Symbol>,
}

impl Goal {
    fn of(db: &dyn Db) -> Self {
        let target = Module::get(db).target(db);
        Self { is_program: target.is_program, kernels: target.kernels.iter().map(|name| Symbol::new(name)).collect() }
    }

    fn is_root(&self, name: Symbol, header: &Header) -> bool {
        use Linkage::*;
        match header.linkage {
            _ if self.kernels.contains(&name) => true,
            _ if !header.is_defined => false,
            _ if header.is_kernel => self.kernels.is_empty(),
            _ if is_host_visible(header) || is_run(name) => true,
            Private | Internal | AvailableExternally | LinkOnce | LinkOnceOdr => false,
            _ => !self.is_program,
        }
    }

    fn reached(&self, db: &dyn Db, spread: Spread<'_>) -> FxHashSet<Item> {
        let module = Module::get(db);
        let size = |item: &Item| item.source(db).map_or(0, |source| source.size());
        let all: Vec<Item> = module.supplied(db).map(|(_, item)| item).collect();
        // A library is read whole, since its errors count wherever they are.
        let is_read = |heading: &Heading| heading.is_suspect || !self.is_program;
        let work = |item| if self.is_program { WORK_FOR_A_HEADING + size(item) / 32 } else { size(item) };
        spread(&Vec::from_iter(all.iter().map(work)), &|db, at| {
            heading(db, all[at]).filter(|heading| is_read(heading)).into_iter().for_each(|_| _ = uses(db, all[at]));
        });

        let (mut wave, mut comdats) = (Vec::new(), FxHashMap::<Symbol, Vec<Item>>::default());
        for (item, heading) in all.iter().filter_map(|&item| Some((item, heading(db, item)?))) {
            if self.is_root(item.name(db), &heading.header) || is_read(heading) && uses(db, item).is_faulty {
                wave.push(item);
            }
            // As in LLVM, a library has all of a comdat or none.
            if let Some(comdat) = heading.comdat.filter(|_| !self.is_program && !heading.header.is_kernel) {
                comdats.entry(comdat.name).or_default().push(item);
            }
        }
        let (mut reached, mut has_witness) = (FxHashSet::from_iter(wave.iter().copied()), false);
        while !wave.is_empty() {
            spread(&Vec::from_iter(wave.iter().map(size)), &|db, at| _ = uses(db, wave[at]));
            let mut next = Vec::new();
            for &item in &wave {
                next.extend(uses(db, item).names.iter().filter_map(|&name| module.item(db, name)));
                let comdat = heading(db, item).and_then(|heading| comdats.remove(&heading.comdat?.name));
                next.extend(comdat.into_iter().flatten());
            }
            next.retain(|&item| reached.insert(item));
            if next.is_empty() && !std::mem::replace(&mut has_witness, true) {
                next.extend(numbering::witness(db, &reached, &all).filter(|&item| reached.insert(item)));
            }
            wave = next;
        }
        reached
    }
}

/// The supplied items that the target has no use for. One input that is compiled as a whole library keeps all.
pub fn left_out(db: &dyn Db, spread: Spread<'_>) -> FxHashSet<Item> {
    let goal = Goal::of(db);
    if !goal.is_program && goal.kernels.is_empty() && Linked::of(db).is_none() {
        return FxHashSet::default();
    }
    let reached = goal.reached(db, spread);
    Module::get(db).supplied(db).map(|(_, item)| item).filter(|item| !reached.contains(item)).collect()
}

#[derive(PartialEq, Eq)]
struct Node {
    name: Symbol,
    is_kernel: bool,
    is_root: bool,
    uses: Vec<Symbol>,
}

/// The items of a bucket, as a program sees them.
#[salsa::tracked(returns(deref))]
fn nodes(db: &dyn Db, bucket: Bucket) -> Vec<Node> {
    let goal = Goal { is_program: true, ..Goal::of(db) };
    let node = |&item: &Item| {
        let (name, header) = (item.name(db), &heading(db, item)?.header);
        let is_kernel = header.is_kernel && header.is_defined || goal.kernels.contains(&name);
        Some(Node { name, is_kernel, is_root: goal.is_root(name, header), uses: uses(db, item).names.clone() })
    };
    bucket.items(db).iter().filter_map(node).collect()
}

/// The names that the roots would reach if the module were a program; `None` if it has no kernel.
///
/// Diagnostics ask after each key, so it rests on the buckets and visits no item.
#[salsa::tracked(returns(as_ref))]
pub fn of_program(db: &dyn Db) -> Option<FxHashSet<Symbol>> {
    let all = pointee_ir::buckets(db).iter().flat_map(|&bucket| nodes(db, bucket));
    let by_name: FxHashMap<Symbol, &Node> = all.map(|node| (node.name, node)).collect();
    let mut pending: Vec<Symbol> = by_name.values().filter(|node| node.is_root).map(|node| node.name).collect();
    let mut reached = FxHashSet::from_iter(pending.iter().copied());
    while let Some(name) = pending.pop() {
        pending.extend(by_name.get(&name).iter().flat_map(|node| &node.uses).filter(|&&used| reached.insert(used)));
    }
    by_name.values().any(|node| node.is_kernel).then_some(reached)
}

/// The names of the items that the target keeps for their own sake, in the order of the module.
pub fn roots(db: &dyn Db) -> Vec<Symbol> {
    let goal = Goal::of(db);
    let is_root = |&&item: &&Item| heading(db, item).is_some_and(|it| goal.is_root(item.name(db), &it.header));
    pointee_ir::items(db).iter().filter(is_root).map(|item| item.name(db)).collect()
}

fn has_kernel(db: &dyn Db) -> bool {
    let mut headings = pointee_ir::items(db).iter().filter_map(|&item| heading(db, item));
    headings.any(|heading| heading.header.is_kernel && heading.header.is_defined)
}

pub(crate) fn missing_kernels(db: &dyn Db) -> Vec<Diagnostic> {
    let module = Module::get(db);
    let target = module.target(db);
    // An input that cannot be read may well have the kernels.
    let is_readable = || module.reader(db).diagnostics(db).iter().all(|diagnostic| !diagnostic.is_error());
    if target.is_program && target.kernels.is_empty() && !has_kernel(db) && is_readable() {
        let help = "pass an input that has one, or name a function with `--kernel`; a library needs no `--program`";
        return vec![Diagnostic::new(&NO_KERNEL, Place::Module, "the program has no kernel").with_help(help)];
    }
    let names = target.kernels.iter().map(|name| Symbol::new(name));
    let missing = |name: Symbol| {
        let nearest =
            nearest_defined(db, name).map(|it| format!("the nearest defined name is `@{}`; ", Identifier(it.as_str())));
        let help = "name the symbol as the IR has it; in Rust, mark the function `#[unsafe(no_mangle)]`";
        let message = format!("the module has no function `@{}` to make a kernel of", Identifier(name.as_str()));
        Diagnostic::new(&KERNEL, Place::Module, message).with_help(nearest.unwrap_or_default() + help)
    };
    let errors: Vec<_> = names.filter(|&name| module.item(db, name).is_none()).map(missing).collect();
    if errors.is_empty() || is_readable() { errors } else { Vec::new() }
}
