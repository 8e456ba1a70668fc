//! The legal types that stand for illegal ones, as values and in memory.

mod layouts;
mod storage;
mod wide;

use std::cell::RefCell;
use std::sync::Arc;

pub(crate) use pointee_ir::DataLayout;
use pointee_ir::{Align, Db, Flags, FloatKind, PointerWidth, Type, TypeKind};
use pointee_target::extensions::INTEL_VECTOR_COMPUTE;
use pointee_target::{integer_width_for, is_integer_width, is_lane_count};
use rustc_hash::FxHashMap;

pub use self::layouts::Layouts;
use self::storage::Storage;
use crate::needs::Needs;
use crate::refusal;

pub(crate) const LIMB_BITS: u32 = 64;

/// Whether the module is for the compiler of vector code. DPC++ names the extension for every module, but the other
/// compilers of Intel lack the builtins that they make of many instructions on long vectors.
#[salsa::tracked(returns(copy))]
fn is_esimd(db: &dyn Db) -> bool {
    let headers = || pointee_ir::items(db).iter().filter_map(|item| pointee_ir::header(db, item.name(db)));
    pointee_ir::target(db).requests(&INTEL_VECTOR_COMPUTE)
        && headers().any(|it| it.attributes.string("VCFunction").is_some())
}

/// Answers about types. It remembers them, because a type can hold exponentially many paths to its members.
pub(crate) struct Types<'a> {
    db: &'a dyn Db,
    layout: &'a DataLayout,
    needs: RefCell<FxHashMap<Type, Needs>>,
    replacements: RefCell<FxHashMap<(Type, Needs), Type>>,
    storage: RefCell<FxHashMap<Type, Arc<Storage>>>,
}

impl<'a> Types<'a> {
    pub(crate) fn new(db: &'a dyn Db, layout: &'a DataLayout) -> Self {
        Self { db, layout, needs: RefCell::default(), replacements: RefCell::default(), storage: RefCell::default() }
    }

    pub(crate) fn width(&self) -> PointerWidth {
        self.layout.width
    }

    pub(crate) fn contradicts_triple(&self) -> bool {
        self.layout.contradicts_triple()
    }

    /// Whether a driver could assume another alignment than the layout gives.
    #[inline]
    pub(crate) fn must_state(&self, align: Align) -> bool {
        !self.layout.has_natural_alignments && align == Align::UNSTATED
    }

    /// The integer in which a `getelementptr` that gives `ty` wraps its offset, if it may and SPIR-V's would not.
    #[inline]
    pub(crate) fn wrapping_index(&self, ty: Type, flags: Flags) -> Option<Type> {
        if !self.layout.has_narrow_indices || flags.intersects(Flags::INBOUNDS | Flags::NUSW) {
            return None;
        }
        self.layout.narrow_index(ty.scalar().space()?).map(Type::int)
    }

    /// The width of a number or a pointer, or of each lane of a vector.
    pub(crate) fn scalar_bits(&self, ty: Type) -> u32 {
        ty.scalar().bits().unwrap_or(self.width().bits())
    }

    /// The width of a scalar, or of all the lanes of a vector.
    pub(crate) fn total_bits(&self, ty: Type) -> u32 {
        self.scalar_bits(ty) * ty.lanes().unwrap_or(1)
    }

    /// The steps that a value of this type needs.
    #[inline(always)]
    pub(crate) fn needs(&self, ty: Type) -> Needs {
        if ty.is_basic() { Needs::empty() } else { self.needs_of_rare(ty) }
    }

    #[inline(never)]
    fn needs_of_rare(&self, ty: Type) -> Needs {
        let refused = || Needs::REFUSAL.only_if(refusal::of_type(ty).is_some());
        match *ty.kind() {
            TypeKind::Int(_) if !self.is_legal_scalar(ty) => return Needs::INTEGERS,
            TypeKind::Float(FloatKind::BFloat) => return Needs::BFLOAT,
            TypeKind::Vector { element, .. } => {
                return Needs::VECTORS.only_if(!self.is_legal_vector(ty)) | self.needs(element) | refused();
            }
            TypeKind::Array { .. } | TypeKind::Struct { .. } | TypeKind::Function { .. } => {}
            _ => return refused(),
        }
        let known = self.needs.borrow().get(&ty).copied();
        known.unwrap_or_else(|| {
            let needs = if ty.is_wide() { wide::needs(self.db, ty) } else { self.needs_of_members(ty) };
            self.needs.borrow_mut().insert(ty, needs);
            needs
        })
    }

    fn is_legal_scalar(&self, ty: Type) -> bool {
        let is_named = || ty.bits().is_some_and(|bits| pointee_ir::target(self.db).has_integer_width(bits));
        is_native_int(ty) || ty.is_float() || ty == Type::I1 || is_named()
    }

    pub(crate) fn is_legal_vector(&self, ty: Type) -> bool {
        let is_legal = |lanes| is_lane_count(lanes) || pointee_ir::target(self.db).has_lane_count(lanes);
        ty.lanes().is_some_and(|lanes| is_legal(lanes) || lanes > 1 && is_esimd(self.db))
            && self.is_legal_scalar(ty.scalar())
    }

    /// Whether `OpenCL.std` takes a vector. Only ESIMD adds to the lengths of OpenCL.
    pub(crate) fn has_builtins_for(&self, ty: Type) -> bool {
        self.is_legal_vector(ty) && (ty.lanes().is_some_and(is_lane_count) || is_esimd(self.db))
    }

    fn needs_of_members(&self, ty: Type) -> Needs {
        let own = Needs::VECTORS.only_if(matches!(ty.kind(), TypeKind::Array { length: 0, .. }));
        ty.children().fold(own, |needs, child| needs | self.needs(child))
    }

    fn members_after(&self, step: Needs, ty: Type) -> Type {
        ty.map_children(|child| self.after(step, child))
    }

    /// The type of a value after `step`. [`Needs::VECTORS`] turns an illegal vector into an array of its lanes, and an
    /// array without elements into an empty struct. [`Needs::INTEGERS`] turns an illegal integer into the next wider
    /// legal one, or into an array of limbs with the lowest first.
    pub(crate) fn after(&self, step: Needs, ty: Type) -> Type {
        if !self.needs(ty).intersects(step) {
            return ty;
        }
        match *ty.kind() {
            TypeKind::Float(_) | TypeKind::Vector { .. } if step == Needs::BFLOAT => ty.with_scalar(Type::I16),
            TypeKind::Vector { element, length } => Type::array(element, length.into()),
            TypeKind::Array { length: 0, .. } if step != Needs::BFLOAT => Type::tuple(&[]),
            TypeKind::Int(bits) if let Some(width) = integer_width_for(bits) => Type::int(width),
            TypeKind::Int(bits) => Type::array(Type::I64, bits.div_ceil(LIMB_BITS).into()),
            _ => {
                let known = self.replacements.borrow().get(&(ty, step)).copied();
                known.unwrap_or_else(|| {
                    let new = if ty.is_wide() { wide::after(self.db, step, ty) } else { self.members_after(step, ty) };
                    self.replacements.borrow_mut().insert((ty, step), new);
                    new
                })
            }
        }
    }
}

/// Whether the lanes of a type are integers that SPIR-V computes with.
pub(crate) fn is_native_int(ty: Type) -> bool {
    matches!(*ty.scalar().kind(), TypeKind::Int(bits) if is_integer_width(bits))
}

pub(crate) fn is_wide_int(ty: Type) -> bool {
    matches!(*ty.scalar().kind(), TypeKind::Int(bits) if bits > LIMB_BITS)
}
