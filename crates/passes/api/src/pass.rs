//! What the author of a pass implements.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use pointee_ir::{Definition, Symbol, Value};
use pointee_types::{Evidence, EvidenceStep};
use rustc_hash::FxBuildHasher;

use crate::{Context, View};

/// Whether a pass sees the IR before or after deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Pointers are opaque.
    Untyped,
    /// Every pointer type has a pointee, and every change of pointee is a `bitcast`.
    Typed,
}

/// A rewrite or check of one function, variable or alias.
///
/// It must be pure: its result may depend only on the definition and on what it reads through the [`Context`].
pub trait Pass: Send + Sync + 'static {
    /// The name in the pipeline, and for `--disable-pass`, `--print-after` and `--timings`.
    fn name(&self) -> &'static str;

    fn stage(&self) -> Stage;

    /// Whether the output would be invalid without this pass.
    fn is_required(&self) -> bool {
        false
    }

    /// The rewritten definition, or `None` to leave it as it is. After an error no later pass sees the definition.
    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition>;
}

/// A [`Pass`] that changes most definitions, and so wants no copy of each. [`Arc::make_mut`] makes one only if the
/// definition that the pass receives stays cached.
pub trait InPlacePass: Send + Sync + 'static {
    /// See [`Pass::name`].
    fn name(&self) -> &'static str;

    fn stage(&self) -> Stage;

    /// See [`Pass::is_required`].
    fn is_required(&self) -> bool {
        false
    }

    /// After an error it may leave the definition in any state.
    fn edit(&self, ctx: &mut Context<'_>, definition: &mut Arc<Definition>);
}

impl<P: Pass> InPlacePass for P {
    fn name(&self) -> &'static str {
        Pass::name(self)
    }

    fn stage(&self) -> Stage {
        Pass::stage(self)
    }

    fn is_required(&self) -> bool {
        Pass::is_required(self)
    }

    fn edit(&self, ctx: &mut Context<'_>, definition: &mut Arc<Definition>) {
        if let Some(rewritten) = self.run(ctx, definition) {
            *definition = Arc::new(rewritten);
        }
    }
}

/// A pass whose rewrite of one item depends on the bodies of others. It may change headers, and add items.
///
/// It *summarises* each item as fragments, *plans* each group of fragments that their links connect, and *rewrites* each
/// item from its parts of the plans. So an edit that leaves the fragments equal stops at its item, one that changes a
/// fragment plans one group again, and only the items whose parts then differ are rewritten. Each method must be pure.
pub trait ModulePass: Send + Sync + 'static {
    /// What a plan must know of an item. It should hold no [`Value`], since most edits renumber those.
    type Fragment: PartialEq + Send + Sync + 'static;
    /// What a plan decides for one fragment.
    type Part: PartialEq + Send + Sync + 'static;
    /// What the summary found out and only the rewrite needs.
    type Notes: Send + Sync + 'static;

    /// The name in the pipeline, and for `--disable-pass`, `--print-after` and `--timings`.
    fn name(&self) -> &'static str;

    fn stage(&self) -> Stage;

    /// Whether the output would be invalid or wrong without this pass.
    fn is_required(&self) -> bool {
        false
    }

    /// Whether [`rewrite`](Self::rewrite) may call [`Context::add`]. Later passes then wait for all its rewrites.
    fn adds_items(&self) -> bool {
        false
    }

    /// Whether this item is a reason to run the pass. In a module without one it costs no more than this test.
    /// It may also be asked, in vain, about an item that the module passes right before it have yet to rewrite.
    fn is_needed_for(&self, _view: View<'_>, _definition: &Definition) -> bool {
        true
    }

    /// The `target datalayout` that later passes see, and that printed IR has, if this pass is needed.
    fn data_layout(&self, received: Symbol) -> Symbol {
        received
    }

    fn summarize(&self, view: View<'_>, definition: &Definition) -> Summary<Self::Fragment, Self::Notes>;

    /// Fragments that share a link are planned together. One link for all gives a plan of the whole module.
    fn links(&self, fragment: &Self::Fragment) -> impl IntoIterator<Item = Link>;

    /// One part for each fragment. They come with the names of their items, and in the order of those.
    fn plan(&self, view: View<'_>, fragments: &[(Symbol, &Self::Fragment)]) -> Vec<Self::Part>;

    /// Like [`Pass::run`], with the part of each fragment of the item's summary.
    fn rewrite(
        &self,
        ctx: &mut Context<'_>,
        definition: &Definition,
        notes: &Self::Notes,
        parts: &[&Self::Part],
    ) -> Option<Definition>;

    /// The same [in place](InPlacePass), which is what the pipeline calls.
    fn edit(
        &self,
        ctx: &mut Context<'_>,
        definition: &mut Arc<Definition>,
        notes: &Self::Notes,
        parts: &[&Self::Part],
    ) {
        if let Some(rewritten) = self.rewrite(ctx, definition, notes, parts) {
            *definition = Arc::new(rewritten);
        }
    }

    /// Why the pass gives a parsed pointer the type that it does, or a variable if there is no value. Hovers and
    /// `pointee why` show each reason after the evidence of deduction.
    fn explain(&self, _view: View<'_>, _definition: &Definition, _value: Option<Value>) -> Vec<EvidenceStep> {
        Vec::new()
    }
}

/// What a [`ModulePass`] makes of one item.
pub struct Summary<Fragment, Notes = ()> {
    pub fragments: Vec<Fragment>,
    pub notes: Notes,
}

impl<Fragment> FromIterator<Fragment> for Summary<Fragment> {
    fn from_iter<T: IntoIterator<Item = Fragment>>(fragments: T) -> Self {
        Self { fragments: fragments.into_iter().collect(), notes: () }
    }
}

/// Something that fragments may have in common, such as a parameter that one takes and another passes.
///
/// It is a hash. A collision only joins two groups, which a plan must get right anyway.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link(u64);

impl Link {
    pub fn to(subject: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(subject))
    }
}

/// The pass between the two stages, which is also a [`Pass`] or a [`ModulePass`]. It gives every pointer type a pointee,
/// and casts wherever a use disagrees, except in phis. Hints, hovers and `pointee types` show the types that it leaves.
pub trait Deduction: Send + Sync + 'static {
    /// Why a parsed value has its type, or a variable if there is no value: the nearest evidence first. The view is the
    /// one that the pass has.
    fn explain(&self, _view: View<'_>, _definition: &Definition, _value: Option<Value>) -> Vec<Evidence> {
        Vec::new()
    }
}
