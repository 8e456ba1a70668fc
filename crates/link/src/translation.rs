//! From the names and structs of one input to those of the linked module.

use std::sync::Arc;

use pointee_ir::{Annotation, Definition, Metadata, Op, ParameterAttributes, Symbol, Type, TypeKind};
use rustc_hash::FxHashMap;

/// It holds only what changes.
#[derive(Default, PartialEq)]
pub(crate) struct Translation {
    pub(crate) names: FxHashMap<Symbol, Symbol>,
    pub(crate) structs: FxHashMap<Type, Type>,
}

/// The types that were translated so far. A type can hold exponentially many paths to its members.
pub(crate) type Known = FxHashMap<Type, Type>;

impl Translation {
    pub(crate) fn name(&self, name: Symbol) -> Symbol {
        self.names.get(&name).copied().unwrap_or(name)
    }

    pub(crate) fn ty(&self, ty: Type, known: &mut Known) -> Type {
        if self.structs.is_empty() || ty.depth() == 0 && !ty.is_struct() {
            return ty;
        }
        if struct_name(ty).is_some() {
            return self.structs.get(&ty).copied().unwrap_or(ty);
        }
        known.get(&ty).copied().unwrap_or_else(|| {
            let new = ty.map_children(|child| self.ty(child, known));
            known.insert(ty, new);
            new
        })
    }

    pub(crate) fn metadata(&self, metadata: &Metadata) -> Metadata {
        match metadata {
            _ if self.names.is_empty() => metadata.clone(),
            Metadata::Global(name) => Metadata::Global(self.name(*name)),
            Metadata::Tuple(members) => Metadata::Tuple(members.iter().map(|member| self.metadata(member)).collect()),
            _ => metadata.clone(),
        }
    }

    /// Values keep their numbers, and so their places. The definition keeps its own name.
    pub(crate) fn apply(&self, definition: &mut Arc<Definition>) {
        if self.names.is_empty() && self.structs.is_empty() {
            return;
        }
        let (definition, mut known) = (Arc::make_mut(definition), Known::default());
        let mut retype = |ty: &mut Type| *ty = self.ty(*ty, &mut known);
        let header = definition.header_mut();
        retype(&mut header.ty);
        let attributes = header.parameters.iter_mut().chain([&mut header.result]);
        attributes.filter_map(|it| it.pointee.as_mut()).for_each(&mut retype);
        header.metadata.iter_mut().for_each(|(_, metadata)| *metadata = self.metadata(metadata));

        let body = &mut definition.body;
        for value in body.values() {
            let mut node = body[value];
            retype(&mut node.ty);
            match &mut node.op {
                Op::Alloca { ty, .. } | Op::Gep(ty) => retype(ty),
                Op::Global(name) => *name = self.name(*name),
                _ => {}
            }
            if node != body[value] {
                body[value] = node;
            }
        }
        for (_, annotation) in body.annotations_mut() {
            match annotation {
                Annotation::Argument(_, ParameterAttributes { pointee: Some(ty), .. }) | Annotation::CalleeType(ty) => {
                    retype(ty);
                }
                Annotation::Metadata(_, metadata) => *metadata = self.metadata(metadata),
                _ => {}
            }
        }
    }
}

pub(crate) fn struct_name(ty: Type) -> Option<&'static str> {
    if let TypeKind::Struct { name, .. } = *ty.kind() { name.map(|name| name.as_str()) } else { None }
}
