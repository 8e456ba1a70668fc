//! Headers, and the uses of other items.

use smallvec::SmallVec;

use super::{Rule, Verifier, require, same};
use crate::{
    AttributeFlags, Db, Definition, DefinitionKind, Diagnostic, Header, Key, Linkage, Op, ParameterAttributes, Place,
    Symbol, Type, TypeKind, Value, codes, find_item, header,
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
        let rule = linkage(self.header).and_then(|()| match self.header.kind {
            DefinitionKind::Function => self.function(),
            DefinitionKind::Variable => self.variable(),
            DefinitionKind::Alias | DefinitionKind::IFunc => Ok(()),
        });
        self.header_rule(rule);
        if self.header.name.as_str().contains('\0') {
            self.header_rule(Err("a name cannot hold a NUL character".into()));
        }
    }

    fn header_rule(&mut self, rule: Rule) {
        if let Err(message) = rule {
            self.diagnostics.push(Diagnostic::new(&codes::INVALID, Place::Definition(self.header.name), message));
        }
    }

    fn function(&self) -> Rule {
        let header = self.header;
        let TypeKind::Function { result, parameters, variadic } = *header.ty.kind() else {
            return Err("a function needs a function type".into());
        };
        let is_intrinsic = header.name.as_str().starts_with("llvm.");
        require!(!(is_intrinsic && header.is_defined), "a name that starts with `llvm.` cannot be defined");
        require!(!header.is_kernel || result == Type::VOID, "a kernel must return `void`");
        require!(!header.is_kernel || !variadic, "a kernel cannot be variadic");
        for ty in header.ty.children() {
            let is_special = matches!(ty.kind(), TypeKind::Metadata | TypeKind::Token | TypeKind::X86Amx);
            require!(is_intrinsic || !is_special, "only an intrinsic can take or return `{ty}`");
        }
        let has = |flags| header.attributes.flags.contains(flags);
        require!(
            !has(AttributeFlags::NOINLINE | AttributeFlags::ALWAYSINLINE),
            "`noinline` contradicts `alwaysinline`"
        );
        require!(!has(AttributeFlags::OPTNONE) || has(AttributeFlags::NOINLINE), "`optnone` needs `noinline`");

        require!(header.parameters.len() == parameters.len(), "each parameter needs its attributes");
        require!(parameters.len() <= self.body.value_count(), "the parameters must be the first values");
        for (index, (&ty, attributes)) in parameters.iter().zip(&header.parameters).enumerate() {
            same("a parameter's value", self.body.ty(Value::new(index)), ty)?;
            parameter(attributes)?;
            let is_result = attributes.flags.contains(AttributeFlags::SRET);
            require!(!is_result || index < 2, "only the first or second parameter can be `sret`");
            require!(!is_result || result == Type::VOID, "a function with an `sret` parameter must return `void`");
        }
        parameter(&header.result)
    }

    fn variable(&self) -> Rule {
        let (header, ty) = (self.header, self.header.ty);
        let is_storable = ty.is_sized()
            || !header.is_defined && (ty.is_aggregate() || matches!(ty.kind(), TypeKind::OpaqueStruct(_)));
        require!(
            is_storable && !matches!(ty.kind(), TypeKind::ScalableVector { .. }),
            "a variable cannot have the type `{ty}`"
        );
        let is_array = matches!(ty.kind(), TypeKind::Array { .. });
        require!(header.linkage != Linkage::Appending || is_array, "only an array can have `appending` linkage");
        let Some(initializer) = self.body.initializer else { return Ok(()) };
        if header.linkage == Linkage::Common {
            require!(!header.is_constant && self.is_zero(initializer), "a `common` variable must be `global` and zero");
        }
        same("the initializer", self.body.ty(initializer), ty)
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

fn linkage(header: &Header) -> Rule {
    let is_allowed = match header.linkage {
        Linkage::External => true,
        Linkage::ExternWeak => !header.is_defined,
        Linkage::Appending | Linkage::Common => header.kind == DefinitionKind::Variable,
        _ => header.is_defined,
    };
    let what = if header.is_defined { "definition" } else { "declaration" };
    require!(is_allowed, "this {what} cannot have `{}` linkage", header.linkage.keyword());
    Ok(())
}

fn parameter(attributes: &ParameterAttributes) -> Rule {
    const PASSING: AttributeFlags = AttributeFlags::BYVAL.union(AttributeFlags::BYREF).union(AttributeFlags::SRET);
    let at_most_one = |flags: AttributeFlags| (attributes.flags & flags).bits().count_ones() <= 1;
    require!(at_most_one(PASSING), "a parameter can have only one of `byval`, `byref` and `sret`");
    require!(at_most_one(AttributeFlags::ZEROEXT | AttributeFlags::SIGNEXT), "`zeroext` contradicts `signext`");
    require!(at_most_one(AttributeFlags::READONLY | AttributeFlags::READNONE), "`readonly` contradicts `readnone`");
    if let Some(pointee) = attributes.pointee.filter(|_| attributes.flags.intersects(PASSING)) {
        require!(pointee.is_sized(), "`{pointee}` has no size, so it cannot be passed in memory");
    }
    Ok(())
}
