//! Global constructors and destructors.
//!
//! SPIR-V has kernels for them, but a driver may ignore those without a word. So the constructors run here, as far as
//! they can, and leave their results as the initializers of variables. The rest become a kernel only if the target runs it.

mod arithmetic;
mod data;
mod lists;
mod machine;
mod memory;

use pointee_ir::{Body, Code, Definition, DefinitionKind, Diagnostic, Header, Linkage, Place, Symbol};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::Stop;
use crate::lists::{List, caller, entries, in_order};

/// The module pass that folds constructors, and makes kernels of those that remain.
pub struct Constructors;

#[derive(PartialEq)]
pub struct Uses {
    list: Option<List>,
    /// A function that no other module can miss.
    is_removable: bool,
    used: Vec<Symbol>,
}

/// What becomes of an item.
#[derive(PartialEq)]
pub enum Fate {
    Kept,
    Removed,
    /// A variable gets this initializer.
    Initialized(Body),
    /// A kernel is all that remains of a list.
    Marked(List),
    /// A kernel that only a list named is now called by another.
    Called,
    /// A list gives way to a new kernel, which calls these.
    Replaced(List, Vec<Symbol>),
    Refused(Diagnostic),
}

impl ModulePass for Constructors {
    type Fragment = Uses;
    type Part = Fate;
    type Notes = ();

    fn name(&self) -> &'static str {
        "constructors"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn adds_items(&self) -> bool {
        true
    }

    fn is_needed_for(&self, _: View<'_>, Definition { header, body }: &Definition) -> bool {
        header.kind == DefinitionKind::Variable && List::of(header).is_some() && !entries(body).is_empty()
    }

    fn summarize(&self, view: View<'_>, Definition { header, body }: &Definition) -> Summary<Uses> {
        let is_private = header.linkage.is_local()
            || (!header.is_kernel && (header.linkage == Linkage::LinkOnceOdr || view.target().is_program));
        Summary::from_iter([Uses {
            list: List::of(header).filter(|_| header.kind == DefinitionKind::Variable),
            is_removable: header.kind == DefinitionKind::Function && is_private,
            used: body.symbols().collect(),
        }])
    }

    fn links(&self, _: &Uses) -> impl IntoIterator<Item = Link> {
        [Link::to(())]
    }

    fn plan(&self, view: View<'_>, items: &[(Symbol, &Uses)]) -> Vec<Fate> {
        let mut fates = FxHashMap::default();
        let (mut listed, mut remaining) = (Vec::new(), Vec::new());
        for (name, uses) in items {
            let Some(list) = uses.list else { continue };
            listed.extend(&uses.used);
            let fate = plan_list(view, *name, list, &mut fates, &mut remaining);
            fates.insert(*name, fate.unwrap_or_else(Fate::Refused));
        }
        for &name in &listed {
            if view.header(name).is_some_and(|header| header.is_kernel && header.linkage.is_local()) {
                fates.entry(name).or_insert(Fate::Called);
            }
        }
        // What only the folded constructors used would otherwise stay in the output.
        let uses: FxHashMap<Symbol, &Uses> = items.iter().copied().collect();
        let mut doomed = reached(&uses, listed);
        doomed.retain(|name| uses.get(name).is_some_and(|it| it.is_removable));
        remaining.extend(items.iter().filter(|(name, it)| it.list.is_none() && !doomed.contains(name)).map(|it| it.0));
        for fate in fates.values() {
            remaining.extend(if let Fate::Initialized(body) = fate { body.symbols().collect() } else { Vec::new() });
        }
        fates.extend(doomed.difference(&reached(&uses, remaining)).map(|&name| (name, Fate::Removed)));
        items.iter().map(|(name, _)| fates.remove(name).unwrap_or(Fate::Kept)).collect()
    }

    fn rewrite(&self, ctx: &mut Context<'_>, source: &Definition, (): &(), parts: &[&Fate]) -> Option<Definition> {
        let changed = |change: &dyn Fn(&mut Header)| {
            let mut definition = source.clone();
            change(definition.header_mut());
            Some(definition)
        };
        match parts[0] {
            Fate::Kept => {}
            Fate::Removed => ctx.discard(),
            Fate::Initialized(body) => return Some(Definition { header: source.header.clone(), body: body.clone() }),
            Fate::Marked(list) => return changed(&|header| list.mark(header)),
            Fate::Called => return changed(&|header| header.is_kernel = false),
            Fate::Replaced(list, functions) => {
                ctx.add(caller(ctx.view(), *list, functions));
                ctx.discard();
            }
            Fate::Refused(error) => ctx.report(error.clone()),
        }
        None
    }
}

/// The fate of a list. It adds those of the items that it changes, and the functions that must still run.
fn plan_list(
    view: View<'_>,
    name: Symbol,
    list: List,
    fates: &mut FxHashMap<Symbol, Fate>,
    remaining: &mut Vec<Symbol>,
) -> Result<Fate, Diagnostic> {
    let mut functions = in_order(view, name).ok_or_else(|| {
        let message = "each entry of this list must have a priority, and a function without parameters or result";
        Diagnostic::new(&Code::UNSUPPORTED, Place::Definition(name), message).with_help("give it the type `void ()`")
    })?;
    let mut stop = None;
    if list == List::Constructors {
        let folded = machine::fold(view, &functions);
        fates.extend(folded.initializers.into_iter().map(|(name, body)| (name, Fate::Initialized(body))));
        functions.drain(..folded.count);
        stop = folded.stop;
    } else {
        functions.reverse();
    }
    remaining.extend(&functions);
    match functions[..] {
        [] => Ok(Fate::Removed),
        _ if !view.target().runs_initializers() => Err(refusal(name, stop)),
        // It keeps its name, by which a host may also start it.
        [only] if view.header(only).is_some_and(|it| it.is_kernel && it.is_defined) && !fates.contains_key(&only) => {
            fates.insert(only, Fate::Marked(list));
            Ok(Fate::Removed)
        }
        _ => Ok(Fate::Replaced(list, functions)),
    }
}

fn refusal(list: Symbol, stop: Option<Stop>) -> Diagnostic {
    let flag = "pass `--initializers` if the driver runs such kernels, as Intel's CPU runtime does and PoCL does not";
    let Some(Stop { place, reason }) = stop else {
        let message = "a global destructor needs a `Finalizer` kernel, which a driver may ignore";
        let error = Diagnostic::new(&Code::UNSUPPORTED, Place::Definition(list), message);
        return error.with_help(format!("do without it, or {flag}"));
    };
    let message =
        format!("a global constructor {reason}, so it needs an `Initializer` kernel, which a driver may ignore");
    let help = match reason.contains("atexit") {
        true => "compile the source with `-fno-c++-static-destructors`".to_owned(),
        false => format!("set the variable in a kernel that the host runs first, or {flag}"),
    };
    Diagnostic::new(&Code::UNSUPPORTED, place.unwrap_or(Place::Definition(list)), message).with_help(help)
}

fn reached(uses: &FxHashMap<Symbol, &Uses>, mut pending: Vec<Symbol>) -> FxHashSet<Symbol> {
    let mut all = FxHashSet::default();
    while let Some(name) = pending.pop() {
        if all.insert(name) {
            pending.extend(uses.get(&name).into_iter().flat_map(|it| &it.used));
        }
    }
    all
}
