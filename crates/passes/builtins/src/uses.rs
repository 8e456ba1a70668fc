//! Finds the values of a body that are the address of a builtin, and checks that each is only called or loaded.

use std::num::NonZeroU32;

use pointee_ir::{Body, DefinitionKind, Header, Op, Place, Symbol, Value};
use pointee_pass::{Context, View};

use crate::table::Builtin;
use crate::variables::{Variable, is_address_step};
use crate::{overloads, report};

#[derive(Clone, Copy)]
pub(crate) enum Use<'db> {
    Function(Builtin, &'db Header),
    Variable(Variable),
}

impl<'db> Use<'db> {
    /// The builtin that a header declares.
    pub(crate) fn of(header: &'db Header) -> Option<Self> {
        match header.kind {
            _ if header.is_defined => None,
            DefinitionKind::Function => Builtin::of(header.name).map(|builtin| Self::Function(builtin, header)),
            DefinitionKind::Variable => Variable::of(header).map(Self::Variable),
            DefinitionKind::Alias | DefinitionKind::IFunc => None,
        }
    }

    /// Whether it only has the name of a builtin. Finding out takes a trial, so a call is first lowered as a builtin's.
    pub(crate) fn is_programs_own(self, view: View<'_>) -> bool {
        matches!(self, Self::Function(builtin, header) if overloads::is_programs_own(view, builtin, header))
    }
}

pub(crate) struct Uses<'db> {
    builtins: Vec<Use<'db>>,
    /// For each value, the number from 1 of the builtin whose address it is or is computed from.
    indices: Vec<Option<NonZeroU32>>,
}

impl<'db> Uses<'db> {
    /// `None` if the body names no builtin.
    pub(crate) fn find(ctx: &Context<'db>, body: &Body) -> Option<Self> {
        let mut uses = Self { builtins: Vec::new(), indices: Vec::new() };
        for (constant, node) in body.constants() {
            let index = match node.op {
                Op::Global(symbol) => uses.add(ctx, symbol),
                _ => body.operands(constant).iter().find_map(|&operand| uses.index(operand)),
            };
            if index.is_some() {
                uses.indices.resize(body.value_count(), None);
                uses.indices[constant.index()] = index;
            }
        }
        if uses.builtins.iter().any(|builtin| matches!(builtin, Use::Variable(_))) {
            for value in body.instructions().filter(|&value| is_address_step(body.op(value))) {
                uses.indices[value.index()] = uses.index(body.operands(value)[0]);
            }
        }
        (!uses.builtins.is_empty()).then_some(uses)
    }

    fn add(&mut self, ctx: &Context<'db>, symbol: Symbol) -> Option<NonZeroU32> {
        // The name comes first, so that the pass depends on the headers of builtins alone.
        Builtin::of(symbol)?;
        self.builtins.push(Use::of(ctx.header(symbol)?)?);
        NonZeroU32::new(self.builtins.len() as u32)
    }

    fn index(&self, value: Value) -> Option<NonZeroU32> {
        *self.indices.get(value.index())?
    }

    fn get(&self, value: Value) -> Option<&Use<'db>> {
        self.index(value).map(|number| &self.builtins[number.get() as usize - 1])
    }

    /// The builtin that an instruction calls, loads or steps into.
    #[inline]
    pub(crate) fn behind(&self, body: &Body, value: Value) -> Option<&Use<'db>> {
        self.get(*body.operands(value).first()?)
    }

    /// Reports each use that cannot be lowered, and says whether there was none.
    pub(crate) fn check(&self, ctx: &mut Context<'_>, body: &Body) -> bool {
        let mut faults: Vec<(Place, &Use<'_>)> = Vec::new();
        faults.extend(body.initializer.and_then(|value| Some((ctx.place(body, value), self.get(value)?))));
        body.instructions().for_each(|value| {
            for (at, &operand) in body.operands(value).iter().enumerate() {
                if let Some(builtin) = self.get(operand)
                    && !(at == 0 && can_lower(body, value, builtin))
                {
                    faults.push((ctx.place(body, value), builtin));
                }
            }
        });
        faults.retain(|(_, builtin)| !builtin.is_programs_own(ctx.view()));
        let is_sound = faults.is_empty();
        for (place, builtin) in faults {
            ctx.report(match builtin {
                Use::Function(builtin, _) => report::function_address(place, builtin.prototype.name),
                Use::Variable(variable) => report::variable_address(place, variable.name),
            });
        }
        is_sound
    }
}

fn can_lower(body: &Body, value: Value, builtin: &Use<'_>) -> bool {
    match builtin {
        Use::Function(..) => body.callee(value).is_some(),
        Use::Variable(_) => matches!(body.op(value), Op::Load(_)) || is_address_step(body.op(value)),
    }
}
