//! The test after a call, and the reporting form of a function.

use pointee_ir::{
    Annotation, AttributeFlags, Body, Builder, Cast, Code, Definition, Diagnostic, Flags, Header, IntPredicate,
    Linkage, Op, Rewrite, Space, Symbol, Type, TypeKind, Value, Values,
};
use pointee_pass::{Context, View};

use super::plan::{Part, Reporters};
use super::summary::{call_type, callee, is_indirect};
use crate::intrinsics;
use crate::traps::following_a_call;

/// An indirect call compares its pointer with each.
const MAX_TARGETS: usize = 256;

/// The result of a reporting form. The flag is true after a trap.
fn reported(result: Type) -> Type {
    if result == Type::VOID { Type::I1 } else { Type::tuple(&[result, Type::I1]) }
}

/// The definition with a trap of its own after each call that reports one; `None` if it has no such call.
pub(super) fn test_calls(ctx: &mut Context<'_>, definition: &Definition, part: &Part) -> Option<Definition> {
    if part.callees.is_empty() && part.targets.is_empty() {
        return None;
    }
    let (view, mut definition) = (ctx.view(), definition.clone());
    let ends = following_a_call(&definition.body);
    let is_wanted = |body: &Body, value| body.op(value) == Op::Call || ends.contains(&value);
    definition.body.rewrite_where(is_wanted, |builder, call| {
        // The test will stand between this `unreachable` and its call.
        if ends.contains(&call) {
            trap(builder);
            return Rewrite::Keep;
        }
        let direct = callee(view, builder, call).and_then(|it| Some((it, *part.callees.get(&it.name)?)));
        let targets = is_indirect(builder, call).then(|| part.targets.get(&call_type(builder, call))).flatten();
        let ty = builder.ty(call);
        let result = match (direct, targets) {
            (Some((callee, _)), _) if ty != Type::VOID && ty != result_of(callee) => {
                let message =
                    format!("`@{}` may trap, and is called with another result type than its own", callee.name);
                ctx.unsupported(builder, call, message, "declare the function as it is defined");
                return Rewrite::Keep;
            }
            (_, Some(targets)) if targets.len() > MAX_TARGETS => {
                let message = format!("this call may reach more than {MAX_TARGETS} functions that trap");
                let error = Diagnostic::new(&Code::LIMIT, ctx.place(builder, call), message);
                ctx.report(error.with_help("call them by name"));
                return Rewrite::Keep;
            }
            (Some((callee, reporter)), _) => tested_call(builder, call, callee, reporter),
            (_, Some(targets)) => chosen_call(view, builder, call, targets),
            _ => return Rewrite::Keep,
        };
        if ty == Type::VOID { Rewrite::Remove } else { Rewrite::Replace(result) }
    });
    Some(definition)
}

fn result_of(function: &Header) -> Type {
    function.signature().map_or(Type::VOID, |(result, _)| result)
}

fn address(builder: &mut Builder<'_>, name: Symbol, like: &Header) -> Value {
    builder.constant(Op::Global(name), Type::pointer(like.space), &[])
}

fn trap(builder: &mut Builder<'_>) {
    let trap = builder.constant(Op::Global(Symbol::new("llvm.trap")), Type::pointer(Space::PRIVATE), &[]);
    builder.push(Op::Call, Type::VOID, &[trap]);
}

/// Another call with the arguments and attributes of `call`.
fn call_again(builder: &mut Builder<'_>, call: Value, callee: Value, ty: Type) -> Value {
    let mut operands = Values::from_slice(builder.operands(call));
    operands[0] = callee;
    let new = builder.push_with(Op::Call, ty, builder[call].flags - Flags::FAST, &operands);
    let is_kept = |annotation: &&_| !matches!(annotation, Annotation::CalleeType(_));
    let annotations: Vec<_> = builder.annotations(call).filter(is_kept).cloned().collect();
    annotations.into_iter().for_each(|annotation| builder.annotate(new, annotation));
    new
}

/// Calls the reporting form of `callee`, and gives its result if it has one.
fn tested_call(builder: &mut Builder<'_>, call: Value, callee: &Header, reporter: Symbol) -> Value {
    let (reporter, is_void) = (address(builder, reporter, callee), result_of(callee) == Type::VOID);
    let report = call_again(builder, call, reporter, reported(result_of(callee)));
    let has_trapped = if is_void { report } else { builder.extract(report, 1) };
    let [stop, go_on] = [(); 2].map(|()| builder.new_block());
    builder.branch(has_trapped, stop, go_on);
    builder.start_block(stop);
    trap(builder);
    builder.push(Op::Unreachable, Type::VOID, &[]);
    builder.start_block(go_on);
    if is_void { report } else { builder.extract(report, 0) }
}

/// Calls by name whichever of the targets the pointer is, so that no function pointer needs another type.
fn chosen_call(view: View<'_>, builder: &mut Builder<'_>, call: Value, targets: &Reporters) -> Value {
    let (pointer, ty, join) = (builder.operands(call)[0], builder.ty(call), builder.new_block());
    let mut incoming = Values::new();
    let mut leave = |builder: &mut Builder<'_>, result| {
        incoming.extend([result, builder.label(builder.block())]);
        builder.jump(join);
    };
    for (target, &reporter) in targets.iter().filter_map(|(&name, reporter)| Some((view.header(name)?, reporter))) {
        let mut candidate = address(builder, target.name, target);
        if builder.ty(candidate) != builder.ty(pointer) {
            candidate = builder.cast(Cast::AddrSpace, candidate, builder.ty(pointer));
        }
        let is_it = builder.icmp(IntPredicate::Eq, pointer, candidate);
        let [hit, miss] = [(); 2].map(|()| builder.new_block());
        builder.branch(is_it, hit, miss);
        builder.start_block(hit);
        let result = tested_call(builder, call, target, reporter);
        leave(builder, result);
        builder.start_block(miss);
    }
    let other = call_again(builder, call, pointer, ty);
    leave(builder, other);
    builder.start_block(join);
    if ty == Type::VOID { other } else { builder.push(Op::Phi, ty, &incoming) }
}

/// The function under this name, with a result that also says whether it trapped.
pub(super) fn reporting(definition: &Definition, name: Symbol) -> Definition {
    let mut definition = definition.clone();
    let result = result_of(&definition.header);
    let header = definition.header_mut();
    if let TypeKind::Function { parameters, variadic, .. } = *header.ty.kind() {
        header.ty = Type::new(TypeKind::Function { result: reported(result), parameters, variadic });
    }
    if header.name != name {
        (header.name, header.linkage, header.is_kernel) = (name, Linkage::Internal, false);
        header.metadata.clear();
    }
    header.result = Default::default();
    for parameter in header.parameters.iter_mut().filter(|it| it.flags.contains(AttributeFlags::SRET)) {
        (parameter.flags, parameter.pointee) = (parameter.flags - AttributeFlags::SRET, None);
    }

    let body = &mut definition.body;
    let ends = following_a_call(body);
    let is_exit = |body: &Body, value| {
        body.op(value) == Op::Return || ends.contains(&value) || body.callee(value).is_some_and(intrinsics::is_trap)
    };
    body.rewrite_where(is_exit, |builder, exit| {
        let is_return = builder.op(exit) == Op::Return;
        let mut report = builder.int(Type::I1, (!is_return).into());
        if result != Type::VOID {
            let value = if is_return { builder.operands(exit)[0] } else { builder.undef(result) };
            report = builder.compose(reported(result), &[value, report]);
        }
        builder.push(Op::Return, Type::VOID, &[report]);
        if builder.op(exit) == Op::Call {
            let rest = builder.new_block();
            builder.start_block(rest);
        }
        Rewrite::Remove
    });
    body.keep_reachable_blocks();
    definition
}
