//! A body against its header, and its uses of other items.

use smallvec::SmallVec;

use super::{Rule, Verifier, headers, require, same};
use crate::{
    Db, Definition, DefinitionKind, Diagnostic, Key, Linkage, Op, Place, Symbol, Type, TypeKind, Value, codes,
    find_item, header,
};

/// Checks a parsed definition, also against the other items. One that is not whole lacks statements.
pub(super) fn in_module(db: &dyn Db, definition: &Definition, is_whole: bool) -> Vec<Diagnostic> {
    let (mut verifier, body) = (Verifier::new(definition), &definition.body);
    verifier.header();
    // The declared type of each intrinsic, by the value of its address.
    let mut intrinsics = SmallVec::<[_; 8]>::new();
    for (constant, node) in body.constants() {
        match node.op {
            Op::Global(name) => intrinsics.extend(verifier.symbol_use(db, constant, name).map(|ty| (constant, ty))),
            // The parser has made these of their types.
            Op::Int(_) | Op::Float(_) => {}
            _ => verifier.operation(constant),
        }
    }
    for &block in &body.layout {
        for &value in &body[block].instructions {
            verifier.operation(value);
            if body.callee(value).is_some()
                && let Ok(at) = intrinsics.binary_search_by_key(&body.operands(value)[0], |&(address, _)| address)
            {
                verifier.intrinsic_call(value, intrinsics[at].1);
            }
        }
    }
    if is_whole {
        verifier.flow();
        verifier.alias_target(db);
    }
    verifier.diagnostics
}

impl Verifier<'_> {
    pub(super) fn header(&mut self) {
        let rule = headers::check(self.header).and_then(|()| match self.header.kind {
            DefinitionKind::Function => self.parameter_values(),
            DefinitionKind::Variable => self.initializer(),
            DefinitionKind::Alias | DefinitionKind::IFunc => Ok(()),
        });
        self.header_rule(rule);
    }

    fn header_rule(&mut self, rule: Rule) {
        if let Err(message) = rule {
            self.diagnostics.push(Diagnostic::new(&codes::INVALID, Place::Definition(self.header.name), message));
        }
    }

    fn parameter_values(&self) -> Rule {
        let (_, parameters) = self.header.signature().unwrap_or((Type::VOID, &[]));
        require!(parameters.len() <= self.body.value_count(), "the parameters must be the first values");
        let mut parameters = parameters.iter().enumerate();
        parameters.try_for_each(|(index, &ty)| same("a parameter's value", self.body.ty(Value::new(index)), ty))
    }

    fn initializer(&self) -> Rule {
        let (header, Some(initializer)) = (self.header, self.body.initializer) else { return Ok(()) };
        if header.linkage == Linkage::Common {
            require!(!header.is_constant && self.is_zero(initializer), "a `common` variable must be `global` and zero");
        }
        same("the initializer", self.body.ty(initializer), header.ty)
    }

    fn is_zero(&self, constant: Value) -> bool {
        match self.body.op(constant) {
            Op::Aggregate => self.body.operands(constant).iter().all(|&member| self.is_zero(member)),
            Op::Bytes(blob) => self.body[blob].iter().all(|&byte| byte == 0),
            op => matches!(op, Op::Null | Op::Int(0) | Op::Float(0)),
        }
    }

    /// Gives the symbol's type if it is a declared intrinsic.
    fn symbol_use(&mut self, db: &dyn Db, value: Value, name: Symbol) -> Option<Type> {
        let (key, ty, is_intrinsic) = (Key::Item(name), self.body.ty(value), name.as_str().starts_with("llvm."));
        let header = header(db, name);
        match header {
            Some(header) if ty.space() != Some(header.space) => {
                let message = format!("`{key}` has the type `{}`, but is used as `{ty}`", Type::pointer(header.space));
                self.report(&codes::TYPE, value, message);
            }
            // LLVM declares an intrinsic at its first call.
            None if find_item(db, name).is_none() && !is_intrinsic => {
                self.report(&codes::UNDEFINED, value, format!("`{key}` is not defined or declared"));
            }
            _ => {}
        }
        header.filter(|_| is_intrinsic).map(|header| header.ty)
    }

    /// Any other function may be called with a type that is not its own.
    fn intrinsic_call(&mut self, value: Value, declared: Type) {
        let body = self.body;
        let Some(name) = body.callee(value) else { return };
        let TypeKind::Function { result, parameters, variadic } = *declared.kind() else { return };
        let arguments = body.operands(value)[1..].iter().map(|&argument| body.ty(argument));
        let fixed = arguments.take(if variadic { parameters.len() } else { usize::MAX });
        if result != body.ty(value) || !fixed.eq(parameters.iter().copied()) {
            let message = format!("`{}` is declared as `{declared}`, and must be called so", Key::Item(name));
            self.check(&codes::TYPE, value, Err(message));
        }
    }

    fn alias_target(&mut self, db: &dyn Db) {
        if self.header.kind != DefinitionKind::Alias {
            return;
        }
        let mut targets = self.body.symbols().peekable();
        let is_expression = self.body.initializer.is_some_and(|target| !self.body.operands(target).is_empty());
        if targets.peek().is_none() && !is_expression
            || targets.any(|name| header(db, name).is_some_and(|target| !target.is_defined))
        {
            self.header_rule(Err("an alias must point to a definition".into()));
        }
    }
}
