//! Named types. Each is parsed to a shape, in which other names are placeholders, and the shapes are then filled in
//! from the innermost. That needs no recursion through names, and only a cycle that passes no pointer is an error.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::inputs::{Lookup, SectionKind, contents};
use super::settings::dialect;
use crate::parse::{Parser, TextError, type_limit};
use crate::{Code, Db, Entity, Key, Lexer, Symbol, Type, TypeKind, codes, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedType {
    Undefined,
    /// Its definition has the error, so a use reports none.
    Broken,
    Resolved(Type),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct TypeTable {
    types: FxHashMap<Symbol, NamedType>,
    pub(crate) errors: Vec<TextError>,
}

#[salsa::tracked(returns(copy))]
pub(crate) fn lookup_type<'db>(db: &'db dyn Db, lookup: Lookup<'db>) -> NamedType {
    let Key::Type(name) = lookup.key(db) else { return NamedType::Undefined };
    type_table(db).types.get(&name).copied().unwrap_or(NamedType::Undefined)
}

#[salsa::tracked]
pub(crate) fn type_table(db: &dyn Db) -> TypeTable {
    let contents = contents(db, SectionKind::Types);
    let mut parser = Parser::new(db, &contents.text, dialect(db));
    let names = || contents.entities.iter().filter_map(|entity| Some((type_name(entity.key)?, *entity)));
    parser.use_placeholders(names().map(|(name, _)| name));
    let mut resolver = Resolver { text: &contents.text, ..Resolver::default() };
    for (name, entity) in names() {
        let mut shape = Shape::Broken;
        parser.each(&[entity], |parser, _| {
            shape = parser.type_definition()?.map_or(Shape::Opaque, Shape::Body);
            Ok(())
        });
        resolver.shapes.entry(name).or_insert((shape, entity));
    }
    resolver.table.errors = parser.into_errors();
    names().for_each(|(name, _)| resolver.resolve(name));
    resolver.table
}

fn type_name(key: Key) -> Option<Symbol> {
    if let Key::Type(name) = key { Some(name) } else { None }
}

#[derive(Clone, Copy)]
enum Shape {
    Broken,
    Opaque,
    Body(Type),
}

#[derive(Default)]
struct Resolver<'a> {
    text: &'a str,
    shapes: FxHashMap<Symbol, (Shape, Entity)>,
    /// A type that has been entered and is not in the table yet is on the current path.
    member_counts: FxHashMap<Symbol, u64>,
    table: TypeTable,
}

impl Resolver<'_> {
    fn resolve(&mut self, root: Symbol) {
        let mut pending = vec![(root, false)];
        while let Some((name, is_entered)) = pending.pop() {
            if is_entered {
                let ty = self.complete(name);
                self.table.types.insert(name, ty.map_or(NamedType::Broken, NamedType::Resolved));
            } else if let Entry::Vacant(count) = self.member_counts.entry(name) {
                count.insert(1);
                pending.push((name, true));
                if let (Shape::Body(shape), _) = self.shapes[&name] {
                    placeholders(shape, &mut |inner| pending.push((inner, false)));
                }
            }
        }
    }

    fn complete(&mut self, name: Symbol) -> Option<Type> {
        let shape = match self.shapes[&name].0 {
            Shape::Broken => return None,
            Shape::Opaque => return Some(Type::new(TypeKind::OpaqueStruct(name))),
            Shape::Body(shape) => shape,
        };
        let (mut is_recursive, mut is_broken) = (false, false);
        placeholders(shape, &mut |inner| {
            is_recursive |= !self.table.types.contains_key(&inner);
            is_broken |= self.table.types.get(&inner) == Some(&NamedType::Broken);
        });
        if is_recursive {
            let message = format!("`{}` contains itself; only a pointer may lead back to it", Key::Type(name));
            return self.fail(name, &codes::TYPE, message);
        }
        if is_broken {
            return None;
        }
        let mut count = 0;
        let filled = self.fill(shape, &mut count);
        self.member_counts.insert(name, count);
        let too_many = || format!("the type has more than {} members in all", limits::TYPE_MEMBERS);
        if let Some(message) = type_limit(filled).or_else(|| (count > limits::TYPE_MEMBERS).then(too_many)) {
            return self.fail(name, &Code::LIMIT, message);
        }
        Some(match (shape.kind(), *filled.kind()) {
            (TypeKind::Struct { .. }, TypeKind::Struct { packed, fields, .. }) => {
                Type::new(TypeKind::Struct { name: Some(name), packed, fields })
            }
            _ => filled,
        })
    }

    fn fill(&self, shape: Type, count: &mut u64) -> Type {
        if let TypeKind::OpaqueStruct(name) = shape.kind()
            && let Some(&NamedType::Resolved(ty)) = self.table.types.get(name)
        {
            *count += self.member_counts[name];
            return ty;
        }
        *count += 1;
        shape.map_children(|child| self.fill(child, count))
    }

    fn fail(&mut self, name: Symbol, code: &'static Code, message: String) -> Option<Type> {
        let token = Lexer::new(self.text, self.shapes[&name].1.start as usize).next_token();
        self.table.errors.push(TextError { code, range: token.range(), message });
        None
    }
}

fn placeholders(shape: Type, visit: &mut impl FnMut(Symbol)) {
    match *shape.kind() {
        TypeKind::OpaqueStruct(name) => visit(name),
        _ => shape.children().for_each(|child| placeholders(child, visit)),
    }
}
