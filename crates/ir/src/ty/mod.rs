//! Interned types. Equal types are one handle, so a second copy of a type cannot be built.
//!
//! A named struct carries its members, which is possible because opaque pointers cannot form a cycle. Deduced types
//! can; [`intern_cycle`](crate::intern_cycle) closes those.
//!
//! The files here define one recursive thing: a type has a `kind` and a `home`, and both hold types.

pub(crate) mod cycle;
mod display;
pub(crate) mod home;
pub(crate) mod kind;
pub(crate) mod layout;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::OnceLock;

use pointee_target::is_lane_count;
use rustc_hash::FxBuildHasher;

use self::home::{Home, PROCESS};
use self::layout::NaturalLayout;
use crate::{FloatKind, Layout, PointerWidth, Space, Symbol, TypeKind};

/// A type. It hashes by its structure, so nothing depends on which thread met it first.
#[derive(Clone, Copy)]
pub struct Type(&'static TypeData);

pub(crate) struct TypeData {
    kind: TypeKind<'static>,
    /// Replaces `kind` in a recursive struct.
    tied: OnceLock<TypeKind<'static>>,
    home: &'static Home,
    hash: u64,
    /// `None` if the type has no pointee to erase.
    opaque: Option<Type>,
    depth: u32,
    /// These two count at any depth, and an array as one element. They saturate.
    members: u32,
    pointers: u32,
    has_target_types: bool,
    is_basic: bool,
    layouts: [NaturalLayout; 2],
}

/// Declares the commonest types as constants, which need no table.
macro_rules! predefined {
    ($($name:ident = $seed:literal, $bytes:literal, ($($kind:tt)+);)*) => {
        impl Type {
            $(pub const $name: Self = {
                static DATA: TypeData = TypeData {
                    kind: $($kind)+,
                    tied: OnceLock::new(),
                    home: &PROCESS,
                    hash: 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul($seed),
                    opaque: None,
                    depth: 0,
                    members: 0,
                    pointers: 0,
                    has_target_types: false,
                    is_basic: !matches!($($kind)+, TypeKind::Label | TypeKind::Metadata),
                    layouts: [NaturalLayout::scalar($bytes); 2],
                };
                Self(&DATA)
            };)*

            fn predefined(kind: &TypeKind<'_>) -> Option<Self> {
                match kind {
                    $($($kind)+ => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

predefined! {
    VOID = 1, 0, (TypeKind::Void);
    LABEL = 2, 0, (TypeKind::Label);
    METADATA = 3, 0, (TypeKind::Metadata);
    I1 = 4, 1, (TypeKind::Int(1));
    I8 = 5, 1, (TypeKind::Int(8));
    I16 = 6, 2, (TypeKind::Int(16));
    I32 = 7, 4, (TypeKind::Int(32));
    I64 = 8, 8, (TypeKind::Int(64));
    HALF = 9, 2, (TypeKind::Float(FloatKind::Half));
    FLOAT = 10, 4, (TypeKind::Float(FloatKind::Single));
    DOUBLE = 11, 8, (TypeKind::Float(FloatKind::Double));
}

impl Type {
    pub fn new(kind: TypeKind<'_>) -> Self {
        Self::predefined(&kind).unwrap_or_else(|| Self::in_home(kind, Home::of(&kind)))
    }

    /// In any home but that of its kind, it is a draft that equals no type from [`Type::new`].
    pub(crate) fn in_home(kind: TypeKind<'_>, home: &'static Home) -> Self {
        let hash = FxBuildHasher.hash_one(kind);
        Self(home.types.intern(hash, |data| data.kind == kind, || TypeData::new(kind, hash, home).keep()))
    }

    pub(crate) fn home(self) -> &'static Home {
        self.0.home
    }

    pub fn int(bits: u32) -> Self {
        Self::new(TypeKind::Int(bits))
    }

    /// An opaque pointer.
    pub fn pointer(space: Space) -> Self {
        Self::new(TypeKind::Pointer { space, pointee: None })
    }

    pub fn pointer_to(self, space: Space) -> Self {
        Self::new(TypeKind::Pointer { space, pointee: Some(self) })
    }

    pub fn vector(element: Self, length: u32) -> Self {
        Self::new(TypeKind::Vector { element, length })
    }

    pub fn array(element: Self, length: u64) -> Self {
        Self::new(TypeKind::Array { element, length })
    }

    /// A struct without a name or packing.
    pub fn tuple(fields: &[Self]) -> Self {
        Self::new(TypeKind::Struct { name: None, packed: false, fields })
    }

    pub fn function(result: Self, parameters: &[Self]) -> Self {
        Self::new(TypeKind::Function { result, parameters, variadic: false })
    }

    pub fn target(name: &str, types: &[Self], integers: &[u32]) -> Self {
        Self::new(TypeKind::Target { name: Symbol::new(name), types, integers })
    }

    /// A new struct, laid out as `opaque`, whose members will come from [`Type::tie`]. It equals no other type, so the
    /// caller interns it.
    pub(crate) fn untied(opaque: Self, hash: u64, home: &'static Home) -> Self {
        let data = TypeData { tied: OnceLock::new(), home, hash, opaque: Some(opaque), ..*opaque.0 };
        Self(data.keep())
    }

    /// Gives a struct from [`Type::untied`] its members, which may point back to it.
    pub(crate) fn tie(self, fields: Vec<Self>) {
        if let TypeKind::Struct { name, packed, .. } = self.0.kind {
            // It needs a name to refer to itself by.
            let name = name.or(Some(Symbol::new("recursive").into()));
            self.0.tied.get_or_init(|| TypeKind::Struct { name, packed, fields: self.home().keep(fields) });
        }
    }

    /// Whether this is a struct that its own members lead back to.
    pub fn is_recursive(self) -> bool {
        self.0.tied.get().is_some()
    }

    #[inline]
    pub fn kind(self) -> &'static TypeKind<'static> {
        self.0.tied.get().unwrap_or(&self.0.kind)
    }

    /// The type without its pointees.
    pub fn opaque(self) -> Self {
        self.0.opaque.unwrap_or(self)
    }

    /// How deeply types nest in this one, not counting pointees. The parser bounds it, so code may recurse over it.
    pub fn depth(self) -> u32 {
        self.0.depth
    }

    /// Whether the type is a pointer, holds one, or is a function that takes or returns one.
    pub fn has_pointers(self) -> bool {
        self.0.pointers > 0
    }

    /// The pointers in the type, where an array counts as one element.
    pub fn pointer_count(self) -> usize {
        self.0.pointers as usize
    }

    /// Whether the type is a target type, or holds one.
    pub fn has_target_types(self) -> bool {
        self.0.has_target_types
    }

    /// Whether every target has the type as it is: `void`, a pointer, or a boolean or number of OpenCL or a vector of those.
    #[inline]
    pub fn is_basic(self) -> bool {
        self.0.is_basic
    }

    /// Whether the type has so many members, at any depth, that a walk over them in each of its users would make the
    /// cost of a module quadratic.
    pub fn is_wide(self) -> bool {
        self.0.members > 32
    }

    /// Size and alignment as OpenCL has them. After legalisation they equal the module's data layout.
    pub fn layout(self, width: PointerWidth) -> Layout {
        self.0.layouts[width as usize].whole
    }

    /// The distance between array elements of this type.
    pub fn size(self, width: PointerWidth) -> u64 {
        self.layout(width).size
    }

    /// The offset of each member of a struct.
    pub fn offsets(self, width: PointerWidth) -> &'static [u64] {
        self.0.layouts[width as usize].offsets
    }

    /// Whether values of the type can be in memory.
    pub fn is_sized(self) -> bool {
        self.0.layouts[0].is_sized
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.0.kind, TypeKind::Pointer { .. })
    }

    pub fn is_int(self) -> bool {
        matches!(self.0.kind, TypeKind::Int(_))
    }

    pub fn is_float(self) -> bool {
        matches!(self.0.kind, TypeKind::Float(_))
    }

    pub fn is_struct(self) -> bool {
        matches!(self.0.kind, TypeKind::Struct { .. })
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self.0.kind, TypeKind::Struct { .. } | TypeKind::Array { .. })
    }

    pub fn space(self) -> Option<Space> {
        if let TypeKind::Pointer { space, .. } = self.0.kind { Some(space) } else { None }
    }

    pub fn pointee(self) -> Option<Self> {
        if let TypeKind::Pointer { pointee, .. } = self.0.kind { pointee } else { None }
    }

    /// The width of an integer or a float.
    pub fn bits(self) -> Option<u32> {
        match self.0.kind {
            TypeKind::Int(bits) => Some(bits),
            TypeKind::Float(kind) => Some(kind.bits()),
            _ => None,
        }
    }

    /// The length of a fixed vector.
    pub fn lanes(self) -> Option<u32> {
        if let TypeKind::Vector { length, .. } = self.0.kind { Some(length) } else { None }
    }

    /// The element of a vector, and any other type itself.
    pub fn scalar(self) -> Self {
        match self.0.kind {
            TypeKind::Vector { element, .. } | TypeKind::ScalableVector { element, .. } => element,
            _ => self,
        }
    }

    /// `element`, in a vector of the same length if this type is one.
    pub fn with_scalar(self, element: Self) -> Self {
        match self.0.kind {
            TypeKind::Vector { length, .. } => Self::vector(element, length),
            TypeKind::ScalableVector { length, .. } => Self::new(TypeKind::ScalableVector { element, length }),
            _ => element,
        }
    }

    /// The member of a struct at `index`, or the element of an array or vector whatever the index.
    pub fn member(self, index: u64) -> Option<Self> {
        match *self.kind() {
            TypeKind::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => Some(element),
            TypeKind::ScalableVector { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The types directly inside this one, a pointee excepted.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.kind().children()
    }

    /// The type with each of its [`children`](Self::children) mapped, in their order.
    pub fn map_children(self, map: impl FnMut(Self) -> Self) -> Self {
        self.kind().map_children(map)
    }

    /// A pointer with the first of `parts` as its pointee, or any other type with them as its first children.
    pub fn with_parts(self, mut parts: impl Iterator<Item = Self>) -> Self {
        match self.space() {
            Some(space) => parts.next().map_or(self, |pointee| pointee.pointer_to(space)),
            None => self.map_children(|child| parts.next().unwrap_or(child)),
        }
    }
}

impl TypeData {
    fn keep(self) -> &'static Self {
        &self.home.keep(vec![self])[0]
    }

    fn new(kind: TypeKind<'_>, hash: u64, home: &'static Home) -> Self {
        let children = home.keep(kind.children().collect());
        let opaque = match kind {
            TypeKind::Pointer { space, pointee } => pointee.map(|_| Type::pointer(space)),
            _ => children.iter().any(|child| child.0.opaque.is_some()).then(|| kind.map_children(Type::opaque)),
        };
        let sum = |count: fn(&TypeData) -> u32| children.iter().map(|ty| count(ty.0)).fold(0, u32::saturating_add);
        let is_target = matches!(kind, TypeKind::Target { .. });
        let lay_out =
            || [PointerWidth::Bits32, PointerWidth::Bits64].map(|width| NaturalLayout::of(&kind, width, home));
        Self {
            kind: kind.with_children(children, |integers| home.keep(integers.to_vec())),
            tied: OnceLock::new(),
            home,
            hash,
            opaque,
            depth: children.iter().map(|child| child.depth() + 1).max().unwrap_or(0),
            members: sum(|child| child.members.saturating_add(1)),
            pointers: match kind {
                TypeKind::Pointer { .. } => 1,
                _ if is_target => 0,
                _ => sum(|child| child.pointers),
            },
            has_target_types: is_target || children.iter().any(|ty| ty.has_target_types()),
            is_basic: match kind {
                TypeKind::Pointer { .. } => true,
                TypeKind::Vector { element, length } => {
                    element.is_basic() && element.bits().is_some() && is_lane_count(length)
                }
                _ => false,
            },
            layouts: opaque.map_or_else(lay_out, |opaque| opaque.0.layouts),
        }
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}
