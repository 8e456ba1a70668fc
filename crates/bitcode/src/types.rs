//! The table of types. As in text, a typed pointer loses its pointee, unless that makes it a handle of OpenCL.

use pointee_ir::reading::{can_be_lane, can_be_member, can_be_result, handle_type, type_limit};
use pointee_ir::{FloatKind, Symbol, Type, TypeKind, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fault::{Result, damage, ensure, past_limit, unknown};
use crate::format::{space, ty};
use crate::stream::{Fields, Span, Stream, Visited};

const BYTES_OF_A_KEYWORD: usize = 8;

pub(crate) struct Types {
    all: Vec<Type>,
    pub(crate) named: FxHashMap<Symbol, Type>,
    /// About the bytes of each spelling that is long. A message about any use may have it, as the text would.
    pub(crate) long: FxHashMap<Type, usize>,
}

impl Types {
    pub(crate) fn read(stream: &Stream, span: Option<Span>, is_spir: bool) -> Result<Self> {
        let (mut drafts, mut name) = (Vec::new(), None);
        let block = stream.each(span, |record| {
            match record.code {
                ty::COUNT => {}
                ty::NAME => name = Some(Symbol::new(&record.fields().text())),
                code => {
                    let name = name.take_if(|_| matches!(code, ty::STRUCT | ty::OPAQUE | ty::TARGET));
                    drafts.push(Draft { at: record.at, code, name, resolved: None });
                }
            }
            Ok(())
        })?;
        number_nameless(&mut drafts);
        let mut resolver = Resolver { stream, block, drafts, is_spir, named: FxHashMap::default() };
        let all = (0..resolver.drafts.len() as u64).map(|id| Ok(resolver.resolve(id, 0)?.ty)).collect::<Result<_>>()?;
        const LONG_BYTES: usize = 1024;
        let long = resolver.drafts.iter().filter_map(|draft| draft.resolved).filter(|it| it.spelled > LONG_BYTES);
        Ok(Self { all, long: long.map(|it| (it.ty, it.spelled)).collect(), named: resolver.named })
    }

    #[inline]
    pub(crate) fn get(&self, id: u64) -> Result<Type> {
        self.all.get(id as usize).copied().ok_or_else(|| damage("a type is not defined"))
    }

    /// The type of a constant or of an instruction's result.
    #[inline]
    pub(crate) fn of_value(&self, id: u64) -> Result<Type> {
        let ty = self.get(id)?;
        let is_special =
            matches!(ty.kind(), TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Function { .. });
        ensure!(!is_special, "a value has the type `{}`", ty.brief());
        Ok(ty)
    }
}

struct Draft {
    at: usize,
    code: u64,
    name: Option<Symbol>,
    resolved: Option<Resolved>,
}

#[derive(Clone, Copy)]
struct Resolved {
    ty: Type,
    /// At any depth, and with an array as one element.
    members: u64,
    /// About the bytes of its spelling, which stops at the name of a struct.
    spelled: usize,
}

/// The text calls such structs `%0`, `%1` and so on.
fn number_nameless(drafts: &mut [Draft]) {
    let taken: FxHashSet<Symbol> = drafts.iter().filter_map(|draft| draft.name).collect();
    let mut free = (0u64..).map(|number| Symbol::new(&number.to_string())).filter(|name| !taken.contains(name));
    for draft in drafts.iter_mut().filter(|it| it.name.is_none() && matches!(it.code, ty::STRUCT | ty::OPAQUE)) {
        draft.name = free.next();
    }
}

/// With typed pointers, a type may use a struct that comes after it.
struct Resolver<'a> {
    stream: &'a Stream,
    block: Visited,
    drafts: Vec<Draft>,
    is_spir: bool,
    named: FxHashMap<Symbol, Type>,
}

impl Resolver<'_> {
    fn resolve(&mut self, id: u64, depth: u32) -> Result<Resolved> {
        let &Draft { at, code, name, resolved } =
            self.drafts.get(id as usize).ok_or_else(|| damage("a type is not defined"))?;
        if let Some(resolved) = resolved {
            return Ok(resolved);
        }
        ensure!(depth <= limits::NESTING, "a type contains itself");
        let record = self.stream.reread(&self.block, at)?;
        let own_bytes = BYTES_OF_A_KEYWORD + name.map_or(0, |name| name.as_str().len());
        let (mut members, mut spelled) = (1, own_bytes);
        let mut children = Vec::new();
        for &child in child_ids(code, record.fields())? {
            let child = self.resolve(child, depth + 1)?;
            (members, spelled) = (members + child.members, spelled.saturating_add(child.spelled));
            children.push(child.ty);
        }
        let ty = self.build(code, name, record.fields(), &children)?;
        if let Some(message) = type_limit(ty) {
            return Err(past_limit(message));
        }
        if members > limits::TYPE_MEMBERS {
            return Err(past_limit(format!("a type has more than {} members in all", limits::TYPE_MEMBERS)));
        }
        if spelled / BYTES_OF_A_KEYWORD > self.stream.bits() {
            return Err(past_limit("the spelling of a type is out of proportion to the file"));
        }
        if let (ty::STRUCT | ty::OPAQUE, Some(name)) = (code, name) {
            ensure!(self.named.insert(name, ty).is_none(), "two structs have one name");
            spelled = own_bytes;
        }
        Ok(*self.drafts[id as usize].resolved.insert(Resolved { ty, members, spelled }))
    }

    fn build(&self, code: u64, name: Option<Symbol>, mut fields: Fields<'_>, children: &[Type]) -> Result<Type> {
        let name_or_fault = || name.ok_or_else(|| damage("a target type has no name"));
        let integers: Vec<u32>;
        if matches!(code, ty::ARRAY | ty::TUPLE | ty::STRUCT) {
            ensure!(children.iter().all(|&child| can_be_member(child)), "an aggregate has a member that is no data");
        }
        Ok(Type::new(match code {
            ty::VOID => TypeKind::Void,
            ty::LABEL => TypeKind::Label,
            ty::METADATA => TypeKind::Metadata,
            ty::TOKEN => TypeKind::Token,
            ty::X86_AMX => TypeKind::X86Amx,
            ty::X86_MMX => TypeKind::Vector { element: Type::I64, length: 1 },
            ty::HALF => TypeKind::Float(FloatKind::Half),
            ty::BFLOAT => TypeKind::Float(FloatKind::BFloat),
            ty::FLOAT => TypeKind::Float(FloatKind::Single),
            ty::DOUBLE => TypeKind::Float(FloatKind::Double),
            ty::X86_FP80 => TypeKind::Float(FloatKind::X86Fp80),
            ty::FP128 => TypeKind::Float(FloatKind::Fp128),
            ty::PPC_FP128 => TypeKind::Float(FloatKind::PpcFp128),
            ty::INTEGER | ty::BYTE => TypeKind::Int(count(fields.next()?, limits::INTEGER_BITS, "an integer", "bits")?),
            ty::POINTER => return Ok(Type::pointer(space(fields.next()?)?)),
            ty::TYPED_POINTER => {
                let pointee =
                    self.drafts.get(fields.next()? as usize).ok_or_else(|| damage("a type is not defined"))?;
                let opaque = pointee.name.filter(|_| self.is_spir && pointee.code == ty::OPAQUE);
                let space = space(fields.optional())?;
                return Ok(opaque.and_then(|name| handle_type(name.as_str())).unwrap_or_else(|| Type::pointer(space)));
            }
            ty::ARRAY => TypeKind::Array { element: children[0], length: fields.next()? },
            ty::VECTOR => {
                let (element, length) =
                    (children[0], count(fields.next()?, limits::VECTOR_LANES, "a vector", "elements")?);
                ensure!(can_be_lane(element), "a vector's element has the type `{}`", element.brief());
                let is_scalable = fields.get(1) != 0;
                if is_scalable {
                    TypeKind::ScalableVector { element, length }
                } else {
                    TypeKind::Vector { element, length }
                }
            }
            ty::TUPLE | ty::STRUCT => {
                TypeKind::Struct { name: name.map(Into::into), packed: fields.next()? != 0, fields: children }
            }
            ty::OPAQUE => TypeKind::OpaqueStruct(name_or_fault()?),
            ty::FUNCTION => {
                let (&result, parameters) = children.split_first().ok_or_else(|| damage("a function has no result"))?;
                let is_passed =
                    |ty: &Type| !matches!(ty.kind(), TypeKind::Void | TypeKind::Label | TypeKind::Function { .. });
                ensure!(can_be_result(result) && parameters.iter().all(is_passed), "a function type is impossible");
                TypeKind::Function { result, parameters, variadic: fields.next()? != 0 }
            }
            ty::TARGET => {
                let narrow = fields.0[1 + children.len()..].iter().map(|&field| u32::try_from(field).ok());
                integers =
                    narrow.collect::<Option<_>>().ok_or_else(|| damage("a target type's number is too large"))?;
                TypeKind::Target { name: name_or_fault()?, types: children, integers: &integers }
            }
            _ => return Err(unknown("a kind of type", code)),
        }))
    }
}

/// The types directly inside one, a pointee excepted. They follow the first field.
fn child_ids(code: u64, mut fields: Fields<'_>) -> Result<&[u64]> {
    match code {
        ty::ARRAY | ty::VECTOR => fields.next().and_then(|_| fields.take(1)),
        ty::TUPLE | ty::STRUCT | ty::FUNCTION => fields.next().map(|_| fields.0),
        ty::TARGET => fields.next().and_then(|count| fields.take(count)),
        _ => Ok(&[]),
    }
}

fn count(field: u64, limit: u64, what: &str, units: &str) -> Result<u32> {
    ensure!(field > 0, "{what} has no {units}");
    if field <= limit { Ok(field as u32) } else { Err(past_limit(format!("{what} has more than {limit} {units}"))) }
}
