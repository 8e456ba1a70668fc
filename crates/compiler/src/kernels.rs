//! What a host must know to launch each kernel. Drivers tell little of it for SPIR-V.

use std::collections::BTreeMap;

use pointee_ir::{AttributeFlags, Db, Definition, Layout, Metadata, PointerWidth, Space, Type, TypeKind, Value};
use pointee_pass::View;
use pointee_select::{Fragment, Program, Shared, Unit, Word};
use pointee_target::handles;
use rustc_hash::FxHashSet;
use spirv::{ExecutionMode, Op};

use crate::Compiler;

/// An entry point of the output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelInfo {
    /// As `clCreateKernel` takes it.
    pub name: String,
    /// In the order of their indices.
    pub parameters: Vec<ParameterInfo>,
    /// The only size of a work-group with which it can be launched.
    pub required_work_group_size: Option<[u32; 3]>,
    /// The size that it expects.
    pub work_group_size_hint: Option<[u32; 3]>,
    /// The only size of a sub-group with which it can run.
    pub required_sub_group_size: Option<u32>,
    /// The bytes of the variables in local memory that it reaches, without padding between them. What the host gives to
    /// parameters comes on top.
    pub local_memory: u64,
    /// Those that it reaches, by rising id.
    pub specialization_constants: Vec<SpecializationConstant>,
    /// Whether it is an `Initializer` or a `Finalizer`, which the driver starts.
    pub is_automatic: bool,
}

/// A parameter of a kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParameterInfo {
    /// That of the source, which clang gives with `-cl-kernel-arg-info`, or else that of the IR.
    pub name: Option<String>,
    /// `global`, `constant`, `local` or `generic`, and `private` for a value.
    pub address_space: &'static str,
    /// As the front end wrote it, such as `real*`.
    pub source_type: Option<String>,
    /// In LLVM's spelling of typed pointers, such as `float addrspace(1)*`. That of a struct by value is the struct.
    pub deduced_type: String,
    /// Of `read_only`, `write_only`, `read_write`, `const`, `restrict`, `volatile` and `pipe`.
    pub qualifiers: Vec<String>,
    /// The size that `clSetKernelArg` takes. `None` for a pointer to local memory, whose size the host chooses.
    pub size: Option<u64>,
}

/// A value that the host may set before the driver builds the module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpecializationConstant {
    /// As `clSetProgramSpecializationConstant` takes it.
    pub id: u32,
    /// In LLVM's spelling, such as `i32`.
    pub ty: String,
    /// In bytes. A boolean has one.
    pub size: u64,
    /// The bits of the value that it has otherwise.
    pub default_bits: u64,
}

impl Compiler {
    /// The kernels of the output, in its order. One that has an error is left out, and one that uses such code may lack
    /// some local memory or constants.
    pub fn kernels(&self) -> Vec<KernelInfo> {
        let Ok(()) = self.compile_items() else { return Vec::new() };
        let (db, program) = (self.db(), Program::new(self.db()));
        let (width, resources) = (pointee_ir::pointer_width(db), Resources::new(&program));
        let kernels = program.units.iter().enumerate().filter(|(_, unit)| unit.fragment.is_entry_point());
        let describe = |(index, unit): (usize, &Unit<'_>)| {
            let (fragment, reached) = (unit.fragment, resources.reached_from(index));
            let definition = View::finished(db).definition_of(unit.item)?;
            let mode = |mode: ExecutionMode| {
                let mut all = fragment.modes.instructions().map(|instruction| &instruction.words[2..]);
                all.find_map(|words| words.strip_prefix(&[mode.0]))
            };
            let constants = reached.iter().flat_map(|&it| constants(it, width)).map(|constant| (constant.id, constant));
            Some(KernelInfo {
                name: fragment.header.name.to_string(),
                parameters: (0..definition.header.parameters.len()).map(|at| parameter(db, definition, at)).collect(),
                required_work_group_size: mode(ExecutionMode::LocalSize).and_then(|it| it.try_into().ok()),
                work_group_size_hint: mode(ExecutionMode::LocalSizeHint).and_then(|it| it.try_into().ok()),
                required_sub_group_size: mode(ExecutionMode::SubgroupSize).and_then(|it| it.first().copied()),
                local_memory: reached.iter().map(|&it| local_bytes(it, width)).fold(0, u64::saturating_add),
                specialization_constants: BTreeMap::from_iter(constants).into_values().collect(),
                is_automatic: mode(ExecutionMode::Initializer).or(mode(ExecutionMode::Finalizer)).is_some(),
            })
        };
        kernels.filter_map(describe).collect()
    }
}

fn parameter(db: &dyn Db, Definition { header, body }: &Definition, index: usize) -> ParameterInfo {
    let stated = |kind| header.attachment(kind)?.members().get(index).and_then(Metadata::as_str);
    let (own, flags) = (body.ty(Value::new(index)), header.parameters[index].flags);
    let ty = own.pointee().filter(|_| flags.contains(AttributeFlags::BYVAL)).unwrap_or(own);
    let access = access(ty);
    let address_space = match ty.space() {
        None if access.is_some() => "global",
        None | Some(Space::PRIVATE) => "private",
        Some(Space::CONSTANT) => "constant",
        Some(Space::LOCAL) => "local",
        Some(Space::GENERIC) => "generic",
        Some(_) => "global",
    };
    let implied = if flags.contains(AttributeFlags::NOALIAS) && ty.is_pointer() { "restrict" } else { "" };
    let qualifiers = access.into_iter().chain(stated("kernel_arg_type_qual").unwrap_or(implied).split_whitespace());
    let Layout { size, .. } = ty.layout(pointee_ir::pointer_width(db));
    ParameterInfo {
        name: stated("kernel_arg_name").or(body.name(Value::new(index))).map(str::to_owned),
        address_space,
        source_type: stated("kernel_arg_type").map(str::to_owned),
        deduced_type: ty.to_string(),
        qualifiers: qualifiers.map(str::to_owned).collect(),
        size: (ty.space() != Some(Space::LOCAL)).then_some(size),
    }
}

/// That of an image or a pipe.
fn access(ty: Type) -> Option<&'static str> {
    let TypeKind::Target { name, integers, .. } = *ty.kind() else { return None };
    handles::named(name.as_str()).filter(|handle| matches!(handle.opcode, Op::TypeImage | Op::TypePipe))?;
    ["read_only", "write_only", "read_write"].get(*integers.last()? as usize).copied()
}

fn is_local_variable(fragment: &Fragment) -> bool {
    !fragment.is_function() && fragment.header.space == Space::LOCAL
}

/// Selection may have padded the variable.
fn local_bytes(fragment: &Fragment, width: PointerWidth) -> u64 {
    let held = fragment.types[Fragment::SELF.index()].pointee().filter(|_| is_local_variable(fragment));
    held.map_or(0, |ty| ty.size(width))
}

fn constants(fragment: &Fragment, width: PointerWidth) -> impl Iterator<Item = SpecializationConstant> {
    fragment.references.iter().filter_map(move |reference| {
        let Shared::Constant(constant) = &reference.to else { return None };
        let (id, ty) = (constant.spec_id?, fragment.types[reference.id.index()]);
        let literal = |word: &Word| if let Word::Literal(word) = *word { u64::from(word) } else { 0 };
        let start = u64::from(constant.opcode == Op::SpecConstantTrue);
        let default_bits = constant.operands.iter().rev().fold(start, |bits, word| bits << 32 | literal(word));
        Some(SpecializationConstant { id, ty: ty.to_string(), size: ty.size(width), default_bits })
    })
}

/// The units that have local memory or specialisation constants, and the ways to them.
struct Resources<'a, 'db> {
    program: &'a Program<'db>,
    /// For each unit, whether it leads to one. A kernel's search visits no other.
    leads_to_one: Vec<bool>,
}

impl<'a, 'db> Resources<'a, 'db> {
    fn new(program: &'a Program<'db>) -> Self {
        let has_one = |it: &Unit<'_>| {
            is_local_variable(it.fragment) || constants(it.fragment, PointerWidth::Bits64).next().is_some()
        };
        Self { program, leads_to_one: program.reaching(has_one) }
    }

    fn reached_from(&self, kernel: usize) -> Vec<&'db Fragment> {
        let (mut units, mut seen) = (vec![kernel], FxHashSet::from_iter([kernel]));
        let mut next = 0;
        while let Some(&unit) = units.get(next) {
            let used = self.program.units[unit].uses.iter().copied();
            units.extend(used.filter(|&it| self.leads_to_one.get(it) == Some(&true) && seen.insert(it)));
            next += 1;
        }
        units.into_iter().map(|unit| self.program.units[unit].fragment).collect()
    }
}
