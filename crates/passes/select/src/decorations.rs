//! Writes names and decorations: linkage, alignment, parameter attributes, hints, and those that metadata spells out.

use pointee_ir::{
    Annotation, Code, DECORATIONS, Flags, Header, Linkage, Metadata, Op, Properties, Type, Value, Version,
};
use pointee_target::extensions::KHR_LINKONCE_ODR;
use smallvec::smallvec;
use spirv::{Decoration, FPFastMathMode, LinkageType, Op as Spv, OpenclStd100Op};

use crate::decoration_list::{Decorations, Literals, can_wrap, is_hint, is_keyed, parse_entry};
use crate::selector::{Selected, Selector, append};
use crate::{Fragment, Id, Limit, Refusal, Section, Shared, Word, Words, is_variable, string_words};

const FAST_MATH: &[(Flags, FPFastMathMode)] = &[
    (Flags::NNAN, FPFastMathMode::NOT_NAN),
    (Flags::NINF, FPFastMathMode::NOT_INF),
    (Flags::NSZ, FPFastMathMode::NSZ),
    (Flags::ARCP, FPFastMathMode::ALLOW_RECIP),
    (Flags::FAST, FPFastMathMode::FAST),
];

const WRAP_HINTS: [(Flags, Decoration); 2] =
    [(Flags::NSW, Decoration::NoSignedWrap), (Flags::NUW, Decoration::NoUnsignedWrap)];

/// The numbers below this belong to the core specification.
const FIRST_OF_EXTENSIONS: u32 = 4096;

pub(crate) const IGNORED: Code =
    Code::warning("ignored-decoration", "A decoration in metadata that has no effect where it is.");

/// The `OpDecorate` that emission makes of the operands of an `OpDecorationGroup`, with a stand-in for its target.
pub fn decoration_of_group(operands: &[Word]) -> Result<Section, Refusal> {
    let mut section = Section::default();
    append(&mut section, Spv::Decorate, &[Fragment::SELF], operands).map(|()| section)
}

/// The first version in which an instruction can have `FPFastMathMode`.
fn fast_math_version(opcode: Spv, op: Op) -> Option<Version> {
    let compares = (Spv::FOrdEqual..=Spv::FUnordGreaterThanEqual).contains(&opcode);
    let is_math = matches!(op, Op::OpenCl(number) if number <= OpenclStd100Op::native_tan);
    match opcode {
        Spv::FAdd | Spv::FSub | Spv::FMul | Spv::FDiv | Spv::FRem => Some(Version(0)),
        Spv::FNegate | Spv::Ordered | Spv::Unordered => Some(Version(6)),
        _ => (compares || is_math).then_some(Version(6)),
    }
}

impl<'db> Selector<'db> {
    pub(crate) fn decorate(&mut self, id: Id, decorations: &Decorations) -> Selected<()> {
        for &decoration in &decorations.ignored {
            match decoration {
                // A kernel says this for all its code at once.
                Decoration::NoContraction => self.fragment.forbids_contraction = true,
                _ => self.warn(&IGNORED, format!("the decoration {decoration:?} has no effect here"), "remove it"),
            }
        }
        decorations.list.iter().enumerate().try_for_each(|(at, (decoration, literals))| {
            let fitted;
            let (decoration, literals) = if decoration.0 < FIRST_OF_EXTENSIONS {
                (decoration, literals)
            } else {
                fitted = self.fit_decoration(*decoration, literals)?;
                let Some((decoration, literals)) = &fitted else { return Ok(()) };
                (decoration, literals)
            };
            let mut words: Words = smallvec![Word::Literal(decoration.0)];
            words.extend(literals.iter().copied().map(Word::Literal));
            // spirv-val refuses a second one of these on an id, though their extensions allow it. It takes it from a group.
            if is_keyed(*decoration) && decorations.list[..at].iter().any(|earlier| earlier.0 == *decoration) {
                let group = Shared::Own { opcode: Spv::DecorationGroup, ty: None, operands: words[..].into() };
                let group = self.refer(group, Type::METADATA);
                return append(&mut self.fragment.decorations, Spv::GroupDecorate, &[group, id], &[]);
            }
            append(&mut self.fragment.decorations, Spv::Decorate, &[id], &words)
        })
    }

    #[inline]
    pub(crate) fn attachment(&self, value: Value, kind: &str) -> Option<&'db Metadata> {
        if !self.is_annotated(value) {
            return None;
        }
        self.body.annotations(value).find_map(|annotation| match annotation {
            Annotation::Metadata(name, metadata) if name.as_str() == kind => Some(metadata),
            _ => None,
        })
    }

    #[inline(always)]
    pub(crate) fn note_contraction(&mut self, value: Value, opcode: Spv) {
        let can_fuse = matches!(opcode, Spv::FAdd | Spv::FSub | Spv::FMul);
        self.fragment.forbids_contraction |= can_fuse && !self.body[value].flags.contains(Flags::CONTRACT);
    }

    /// Notes that an instruction cannot carry the decorations of the one that it was made for. Another still may.
    #[inline(always)]
    pub(crate) fn note_unplaced_decorations(&mut self, value: Value) {
        let origin = self.body[value].origin;
        if self.attachment(origin, DECORATIONS).is_some() {
            self.are_decorations_placed.entry(origin).or_insert(false);
        }
    }

    /// Refuses the decorations that no result carries, such as those of a store or of a split vector, unless they are hints.
    pub(crate) fn check_unplaced_decorations(&mut self) {
        for (origin, _) in
            std::mem::take(&mut self.are_decorations_placed).into_iter().filter(|(_, is_placed)| !is_placed)
        {
            self.attempt(Some(origin), |this| {
                for entry in this.attachment(origin, DECORATIONS).map_or(&[][..], Metadata::members) {
                    match parse_entry(entry)?.0 {
                        Decoration::NoContraction => this.fragment.forbids_contraction = true,
                        decoration if is_hint(decoration) || this.is_carried_out(origin, decoration) => {}
                        decoration => {
                            let message =
                                format!("this instruction has no one result in SPIR-V to carry {decoration:?}");
                            return Err(Refusal::unsupported(message, "decorate a value of a type that SPIR-V has"));
                        }
                    }
                }
                Ok(())
            });
        }
    }

    /// Whether legalisation did what a decoration says, when it replaced the instruction `origin`.
    fn is_carried_out(&self, origin: Value, decoration: Decoration) -> bool {
        matches!(decoration, Decoration::FPRoundingMode | Decoration::SaturatedConversion)
            && matches!(self.body.op(origin), Op::Cast(_))
    }

    /// Names and decorates the result of an instruction.
    #[inline(always)]
    pub(crate) fn annotate(&mut self, value: Value, id: Id, opcode: Spv) -> Selected<()> {
        let (body, node) = (self.body, &self.body[value]);
        if let Some(name) = body.name(value) {
            self.name(id, name)?;
        }
        self.note_contraction(value, opcode);
        let is_plain = !node.flags.intersects(Flags::FAST | Flags::NSW | Flags::NUW)
            && !is_variable(opcode)
            && !self.is_annotated(value)
            && !self.is_annotated(node.origin);
        if is_plain { Ok(()) } else { self.decorate_result(value, id, opcode) }
    }

    #[inline(never)]
    fn decorate_result(&mut self, value: Value, id: Id, opcode: Spv) -> Selected<()> {
        let (body, node) = (self.body, &self.body[value]);
        let mut decorations = Decorations::new(if is_variable(opcode) { Spv::Variable } else { opcode }, node.ty);
        let modes = FAST_MATH.iter().filter(|row| node.flags.contains(row.0)).map(|row| row.1.bits());
        if let mode @ 1.. = modes.sum::<u32>() | self.extended_licences(node.flags)
            && let Some(version) = fast_math_version(opcode, node.op)
            && let version = if version > Version(0) && self.takes_all_licences() { Version(0) } else { version }
            && (version == Version(0) || self.target.offers_version(version))
        {
            self.fragment.fast_math_version = self.fragment.fast_math_version.max(version);
            decorations.add(Decoration::FPFastMathMode, &[mode]);
        }
        self.add_accuracy(value, opcode, &mut decorations);
        if self.has_scopes {
            self.decorate_with_scopes(value, id, opcode)?;
        }
        if let Op::Alloca { align, .. } = node.op {
            decorations.add_alignment(align);
        }
        for annotation in body.annotations(value) {
            if let Annotation::Decoration(decoration, literals) = annotation {
                decorations.add(*decoration, literals);
            }
        }
        // What gathers the pieces of a split value did not compute them.
        let is_replaced = node.origin != value;
        let gathers = is_replaced && opcode == Spv::CompositeInsert;
        match self.attachment(node.origin, DECORATIONS) {
            Some(list) if body.source_value(value).is_some() && !gathers => {
                self.are_decorations_placed.insert(node.origin, true);
                for entry in list.members() {
                    let (decoration, literals) = parse_entry(entry)?;
                    if !(is_replaced && self.is_carried_out(node.origin, decoration)) {
                        decorations.add_from_metadata(decoration, &literals)?;
                    }
                }
            }
            _ => self.note_unplaced_decorations(value),
        }
        for (flag, hint) in WRAP_HINTS {
            if node.flags.contains(flag) && can_wrap(opcode) && decorations.list.iter().all(|row| row.0 != hint) {
                append(&mut self.fragment.wrap_hints, Spv::Decorate, &[id], &[Word::Literal(hint.0)])?;
            }
        }
        self.decorate(id, &decorations)
    }

    /// Names and decorates the function or variable itself.
    pub(crate) fn describe_symbol(&mut self, header: &Header, mut decorations: Decorations) -> Selected<()> {
        self.name(Fragment::SELF, header.name.as_str())?;
        self.add_linkage(&mut decorations)?;
        decorations.add_metadata(header.attachment(DECORATIONS))?;
        self.decorate(Fragment::SELF, &decorations)
    }

    /// Adds the linkage of the function or variable. An entry point has none: it is found by its name.
    fn add_linkage(&self, decorations: &mut Decorations) -> Selected<()> {
        let header = &self.fragment.header;
        let linkage = match header.linkage {
            _ if !header.is_defined => Some(LinkageType::Import),
            _ if self.fragment.is_entry_point() => None,
            Linkage::AvailableExternally if !self.fragment.is_function() => Some(LinkageType::Import),
            // The host finds the variable by its name, and a driver folds a private one that no kernel writes.
            _ if header.properties.contains(Properties::EXTERNALLY_INITIALIZED) => Some(LinkageType::Export),
            Linkage::Private | Linkage::Internal | Linkage::AvailableExternally => return Ok(()),
            // Each module that calls an inline function has an equal body of it, so a copy needs no extension.
            Linkage::LinkOnceOdr if self.fragment.is_function() && !self.target.requests(&KHR_LINKONCE_ODR) => {
                return Ok(());
            }
            Linkage::LinkOnce | Linkage::LinkOnceOdr | Linkage::Weak | Linkage::WeakOdr | Linkage::Common
                if self.target.allows(&KHR_LINKONCE_ODR) =>
            {
                Some(LinkageType::LinkOnceODR)
            }
            _ => Some(LinkageType::Export),
        };
        let name = header.name.as_str();
        Limit::NAME.check(name.len())?;
        if name.contains('\0') {
            return Err(Refusal::unsupported("a name in SPIR-V cannot hold a NUL character", "rename the symbol"));
        }
        if let Some(linkage) = linkage {
            let literals: Literals = string_words(name).chain([linkage.0]).collect();
            decorations.add(Decoration::LinkageAttributes, &literals);
        }
        Ok(())
    }
}
