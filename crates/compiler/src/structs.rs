//! The definitions of the named structs that a type leads to, for people to read.
//!
//! Many pointers share a type, and a struct can have thousands of members. So each type is described once, and briefly.

use std::io::{Cursor, Write};

use pointee_ir::{Type, TypeKind};
use rustc_hash::FxHashMap;

/// A type can lead to every struct of a module.
const MAX_STRUCTS: usize = 8;
const MAX_DEFINITION_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct Structs {
    nearest: FxHashMap<Type, Vec<Type>>,
    definitions: FxHashMap<Type, String>,
}

impl Structs {
    /// Each as `%name = type { … }`.
    pub(crate) fn reached_from(&mut self, ty: Type) -> Vec<String> {
        let (mut named, mut pending) = (Vec::new(), vec![ty]);
        while let Some(ty) = pending.pop().filter(|_| named.len() < MAX_STRUCTS) {
            if !named.contains(&ty) {
                named.extend(is_named(ty).then_some(ty));
                pending.extend(self.nearest(ty).iter().rev());
            }
        }
        named.into_iter().map(|ty| self.definitions.entry(ty).or_insert_with(|| definition(ty)).clone()).collect()
    }

    /// The first named structs that the parts of a type are, or lead to by way of types without a name.
    fn nearest(&mut self, ty: Type) -> &[Type] {
        if !self.nearest.contains_key(&ty) {
            let mut nearest = Vec::new();
            for part in ty.children().chain(ty.pointee()) {
                for &named in if is_named(part) { std::slice::from_ref(&part) } else { self.nearest(part) } {
                    if nearest.len() < MAX_STRUCTS && !nearest.contains(&named) {
                        nearest.push(named);
                    }
                }
            }
            self.nearest.insert(ty, nearest);
        }
        &self.nearest[&ty]
    }
}

fn is_named(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Struct { name: Some(_), .. })
}

fn definition(ty: Type) -> String {
    let mut start = Cursor::new([0; MAX_DEFINITION_BYTES]);
    let ending = if write!(start, "{ty} = type {ty:#}").is_ok() { "" } else { " …" };
    format!("{}{ending}", String::from_utf8_lossy(&start.get_ref()[..start.position() as usize]))
}
