//! Passes of both kinds behind one type, so that a list can hold them.

use std::any::Any;
use std::sync::Arc;

use pointee_ir::{Definition, Symbol, Value};
use pointee_types::EvidenceStep;
use smallvec::SmallVec;

use crate::{Context, InPlacePass, Link, ModulePass, Stage, Summary, View};

/// A [`Pass`](crate::Pass) or a [`ModulePass`].
#[derive(Clone)]
pub struct AnyPass {
    pub name: &'static str,
    pub stage: Stage,
    pub is_required: bool,
    pub(crate) kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Item(Arc<dyn InPlacePass>),
    Module(Arc<dyn AnyModulePass>),
}

impl AnyPass {
    pub fn is_module_pass(&self) -> bool {
        self.as_module_pass().is_some()
    }

    pub(crate) fn as_module_pass(&self) -> Option<&dyn AnyModulePass> {
        if let Kind::Module(pass) = &self.kind { Some(&**pass) } else { None }
    }
}

/// What every [`Pass`](crate::Pass) and every [`ModulePass`] is. `Marker` only tells the two apart, and is inferred.
pub trait IntoPass<Marker> {
    fn into_pass(self: Arc<Self>) -> AnyPass;
}

pub struct OfItem;

impl<P: InPlacePass> IntoPass<OfItem> for P {
    fn into_pass(self: Arc<Self>) -> AnyPass {
        AnyPass { name: self.name(), stage: self.stage(), is_required: self.is_required(), kind: Kind::Item(self) }
    }
}

pub struct OfModule;

impl<P: ModulePass> IntoPass<OfModule> for P {
    fn into_pass(self: Arc<Self>) -> AnyPass {
        AnyPass { name: self.name(), stage: self.stage(), is_required: self.is_required(), kind: Kind::Module(self) }
    }
}

/// A fragment or a part of any pass.
#[derive(Clone)]
pub(crate) struct Erased(Arc<dyn Comparable>);

trait Comparable: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: PartialEq + Any + Send + Sync> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for Erased {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (*self.0).equals(&*other.0)
    }
}

impl Eq for Erased {}

impl Erased {
    fn new(value: impl Comparable) -> Self {
        Self(Arc::new(value))
    }

    fn get<T: Any>(&self) -> &T {
        (&*self.0 as &dyn Any).downcast_ref().expect("a pass gets only its own fragments and parts")
    }
}

pub(crate) type AnyNotes = Box<dyn Any + Send + Sync>;
pub(crate) type Links = SmallVec<[Link; 2]>;

/// [`ModulePass`] without its types.
pub(crate) trait AnyModulePass: Send + Sync {
    fn has_additions(&self) -> bool;
    fn needs(&self, view: View<'_>, definition: &Definition) -> bool;
    fn layout_after(&self, received: Symbol) -> Symbol;
    fn reasons(&self, view: View<'_>, definition: &Definition, value: Option<Value>) -> Vec<EvidenceStep>;
    fn any_summary(&self, view: View<'_>, definition: &Definition) -> Summary<Erased, AnyNotes>;
    fn any_links(&self, fragment: &Erased) -> Links;
    fn any_plan(&self, view: View<'_>, fragments: &[(Symbol, &Erased)]) -> Vec<Erased>;
    fn any_edit(&self, ctx: &mut Context<'_>, definition: &mut Arc<Definition>, notes: &AnyNotes, parts: &[Erased]);
}

impl<P: ModulePass> AnyModulePass for P {
    fn has_additions(&self) -> bool {
        self.adds_items()
    }

    fn needs(&self, view: View<'_>, definition: &Definition) -> bool {
        self.is_needed_for(view, definition)
    }

    fn reasons(&self, view: View<'_>, definition: &Definition, value: Option<Value>) -> Vec<EvidenceStep> {
        self.explain(view, definition, value)
    }

    fn layout_after(&self, received: Symbol) -> Symbol {
        self.data_layout(received)
    }

    fn any_summary(&self, view: View<'_>, definition: &Definition) -> Summary<Erased, AnyNotes> {
        let Summary { fragments, notes } = self.summarize(view, definition);
        Summary { fragments: fragments.into_iter().map(Erased::new).collect(), notes: Box::new(notes) }
    }

    fn any_links(&self, fragment: &Erased) -> Links {
        self.links(fragment.get()).into_iter().collect()
    }

    fn any_plan(&self, view: View<'_>, fragments: &[(Symbol, &Erased)]) -> Vec<Erased> {
        let fragments: SmallVec<[_; 4]> = fragments.iter().map(|&(name, fragment)| (name, fragment.get())).collect();
        let parts = self.plan(view, &fragments);
        assert_eq!(parts.len(), fragments.len(), "the plan of `{}` must have a part for each fragment", self.name());
        parts.into_iter().map(Erased::new).collect()
    }

    fn any_edit(&self, ctx: &mut Context<'_>, definition: &mut Arc<Definition>, notes: &AnyNotes, parts: &[Erased]) {
        let notes = (**notes).downcast_ref().expect("a pass gets only its own notes");
        self.edit(ctx, definition, notes, &parts.iter().map(Erased::get).collect::<SmallVec<[_; 8]>>());
    }
}
