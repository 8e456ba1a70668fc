//! The decorations of one id, and which of those that metadata spells out it may have.

use std::ops::RangeInclusive;

use pointee_ir::{Align, AttributeFlags, Metadata, ParameterAttributes, Type};
use pointee_target::extensions;
use smallvec::SmallVec;
use spirv::{Decoration, FunctionParameterAttribute as Attribute, Op as Spv};

use crate::selector::Selected;
use crate::{Refusal, string_words};

pub(crate) type Literals = SmallVec<[u32; 4]>;

const POINTER_ATTRIBUTES: &[(AttributeFlags, Attribute)] = &[
    (AttributeFlags::BYVAL, Attribute::ByVal),
    (AttributeFlags::SRET, Attribute::Sret),
    (AttributeFlags::NOALIAS, Attribute::NoAlias),
    (AttributeFlags::NOCAPTURE, Attribute::NoCapture),
    (AttributeFlags::READONLY, Attribute::NoWrite),
    (AttributeFlags::READNONE, Attribute::NoReadWrite),
];

const INTEGER_ATTRIBUTES: &[(AttributeFlags, Attribute)] =
    &[(AttributeFlags::ZEROEXT, Attribute::Zext), (AttributeFlags::SIGNEXT, Attribute::Sext)];

const FOR_SHADERS: [RangeInclusive<Decoration>; 6] = [
    Decoration::RelaxedPrecision..=Decoration::RelaxedPrecision,
    Decoration::Block..=Decoration::GLSLPacked,
    Decoration::NoPerspective..=Decoration::Invariant,
    Decoration::Uniform..=Decoration::UniformId,
    Decoration::Stream..=Decoration::XfbStride,
    Decoration::NoContraction..=Decoration::InputAttachmentIndex,
];

/// The decorations that only promise something or give a licence. `FuncParamAttr` is one where it cannot apply.
const HINTS: &[Decoration] = &[
    Decoration::Alignment,
    Decoration::MaxByteOffset,
    Decoration::Restrict,
    Decoration::Constant,
    Decoration::NonWritable,
    Decoration::NonReadable,
    Decoration::FuncParamAttr,
    Decoration::NoSignedWrap,
    Decoration::NoUnsignedWrap,
    Decoration::FPFastMathMode,
    Decoration::UserSemantic,
    Decoration::AliasScopeINTEL,
    Decoration::NoAliasINTEL,
    Decoration::CacheControlLoadINTEL,
    Decoration::CacheControlStoreINTEL,
];

const PER_WIDTH: [Decoration; 3] = [
    Decoration::FunctionDenormModeINTEL,
    Decoration::FunctionRoundingModeINTEL,
    Decoration::FunctionFloatingPointModeINTEL,
];

pub(crate) fn is_control(decoration: Decoration) -> bool {
    matches!(decoration, Decoration::CacheControlLoadINTEL | Decoration::CacheControlStoreINTEL)
}

/// Whether a decoration only tunes the circuit that an FPGA makes of the code.
pub(crate) fn is_for_fpgas(decoration: Decoration) -> bool {
    decoration != Decoration::IOPipeStorageALTERA && decoration.row().and_then(extensions::left_out).is_some()
}

/// Whether a decoration comes once for each level of cache, or for each width of float.
pub(crate) fn is_keyed(decoration: Decoration) -> bool {
    is_control(decoration) || PER_WIDTH.contains(&decoration)
}

/// The decorations of one id. Most may be there only once, so a later one replaces an earlier one of its kind.
pub(crate) struct Decorations {
    /// The opcode that defines the id, and its type.
    target: (Spv, Type),
    pub(crate) list: SmallVec<[(Decoration, Literals); 4]>,
    /// Those of the metadata that have no effect on this id.
    pub(crate) ignored: Vec<Decoration>,
}

impl Decorations {
    pub(crate) fn new(opcode: Spv, ty: Type) -> Self {
        Self { target: (opcode, ty), list: SmallVec::new(), ignored: Vec::new() }
    }

    pub(crate) fn add(&mut self, decoration: Decoration, literals: &[u32]) {
        let may_repeat = matches!(decoration, Decoration::FuncParamAttr | Decoration::UserSemantic);
        let is_keyed = is_keyed(decoration);
        let differs =
            |with: &Literals| may_repeat && **with != *literals || is_keyed && with.first() != literals.first();
        self.list.retain(|(other, with)| *other != decoration || differs(with));
        self.list.push((decoration, literals.into()));
    }

    pub(crate) fn add_alignment(&mut self, align: Align) {
        if let Some(bytes) = alignment(align) {
            self.add(Decoration::Alignment, &[bytes]);
        }
    }

    /// Adds the attributes of a parameter or of a function's result, whose type is `ty`.
    pub(crate) fn add_attributes(&mut self, ty: Type, attributes: ParameterAttributes) {
        let is_pointer_parameter = ty.is_pointer() && self.target.0 == Spv::FunctionParameter;
        let table = match (is_pointer_parameter, ty.is_int()) {
            (true, _) => POINTER_ATTRIBUTES,
            (_, true) => INTEGER_ATTRIBUTES,
            _ => &[],
        };
        for &(_, attribute) in table.iter().filter(|row| attributes.flags.contains(row.0)) {
            self.add(Decoration::FuncParamAttr, &[attribute.0]);
        }
        if is_pointer_parameter {
            self.add_alignment(attributes.align);
        }
    }

    /// Adds a `spirv.Decorations` list: tuples of a decoration's number and its operands.
    pub(crate) fn add_metadata(&mut self, list: Option<&Metadata>) -> Selected<()> {
        for entry in list.map_or(&[][..], Metadata::members) {
            let (decoration, literals) = parse_entry(entry)?;
            self.add_from_metadata(decoration, &literals)?;
        }
        Ok(())
    }

    pub(crate) fn add_from_metadata(&mut self, decoration: Decoration, literals: &[u32]) -> Selected<()> {
        if self.admits(decoration, literals) {
            self.add(decoration, literals);
        } else if self.can_ignore(decoration) {
            self.ignored.push(decoration);
        } else {
            return Err(Refusal::unsupported(format!("the decoration {decoration:?} cannot apply here"), ENTRY_HELP));
        }
        Ok(())
    }

    /// Whether the code means the same without a decoration that it does not admit.
    fn can_ignore(&self, decoration: Decoration) -> bool {
        let (opcode, ty) = self.target;
        match decoration {
            Decoration::Aliased => !ty.is_pointer(),
            Decoration::Volatile
            | Decoration::Coherent
            | Decoration::FPRoundingMode
            | Decoration::SaturatedConversion => opcode == Spv::FunctionParameter,
            _ => is_hint(decoration),
        }
    }

    /// Metadata may give a symbol another name, but not turn an import into an export or the reverse.
    fn is_renamed_by(&self, linkage: &[u32]) -> bool {
        let own = self.list.iter().find(|(decoration, _)| *decoration == Decoration::LinkageAttributes);
        own.is_some_and(|(_, literals)| literals.last() == linkage.last())
    }

    fn admits(&self, decoration: Decoration, literals: &[u32]) -> bool {
        let (opcode, ty) = self.target;
        let has = |wanted| self.list.iter().any(|(other, _)| *other == wanted);
        match decoration {
            Decoration::Restrict if has(Decoration::Aliased) => false,
            Decoration::Aliased if has(Decoration::Restrict) => false,
            Decoration::Alignment => ty.is_pointer() && literals.first().is_some_and(|bytes| bytes.is_power_of_two()),
            Decoration::MaxByteOffset | Decoration::CacheControlLoadINTEL | Decoration::CacheControlStoreINTEL => {
                ty.is_pointer()
            }
            Decoration::Restrict | Decoration::Aliased | Decoration::Volatile | Decoration::Coherent => {
                ty.is_pointer() && matches!(opcode, Spv::Variable | Spv::FunctionParameter)
            }
            Decoration::Constant => opcode == Spv::Variable,
            Decoration::FuncParamAttr => matches!(opcode, Spv::Function | Spv::FunctionParameter),
            Decoration::NoSignedWrap | Decoration::NoUnsignedWrap => can_wrap(opcode),
            Decoration::FPRoundingMode | Decoration::SaturatedConversion => {
                (Spv::ConvertFToU..=Spv::FConvert).contains(&opcode)
            }
            Decoration::LinkageAttributes => self.is_renamed_by(literals),
            Decoration::SpecId
            | Decoration::CPacked
            | Decoration::BuiltIn
            | Decoration::NonWritable
            | Decoration::NonReadable => false,
            _ if FOR_SHADERS.iter().any(|range| range.contains(&decoration)) => false,
            _ => extensions::admits(decoration, opcode, ty.space()),
        }
    }
}

const ENTRY_HELP: &str = "each entry of `spirv.Decorations` is the number of a decoration, and then its operands";

pub(crate) fn parse_entry(entry: &Metadata) -> Selected<(Decoration, Literals)> {
    let words = metadata_literals(entry.members()).unwrap_or_default();
    match words.first().and_then(|&number| Decoration::from_u32(number)) {
        Some(decoration) => Ok((decoration, words[1..].into())),
        None => Err(Refusal::unsupported("this metadata names no SPIR-V decoration", ENTRY_HELP)),
    }
}

/// Whether a kernel computes the same without a decoration, wherever that is.
pub(crate) fn is_hint(decoration: Decoration) -> bool {
    HINTS.contains(&decoration)
        || FOR_SHADERS.iter().any(|range| range.contains(&decoration))
        || is_for_fpgas(decoration)
}

/// Numbers and strings of metadata as literal words.
pub(crate) fn metadata_literals(members: &[Metadata]) -> Option<Literals> {
    let mut words = Literals::new();
    for member in members {
        match *member {
            Metadata::Number(_, number) => words.push(u32::try_from(number).ok()?),
            Metadata::String(text) if !text.as_str().contains('\0') => words.extend(string_words(text.as_str())),
            _ => return None,
        }
    }
    Some(words)
}

/// An alignment as a literal, which has 32 bits.
pub(crate) fn alignment(align: Align) -> Option<u32> {
    align.bytes().map(|bytes| bytes.min(1 << 31) as u32)
}

pub(crate) fn can_wrap(opcode: Spv) -> bool {
    matches!(opcode, Spv::IAdd | Spv::ISub | Spv::IMul | Spv::ShiftLeftLogical | Spv::SNegate)
}
