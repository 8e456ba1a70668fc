//! Operands, and the constants among them. Equal constants without operands are one value.

use super::{Operation, Parse, Parser, floats, numbers};
use crate::lexer::unescape;
use crate::mapping::Part;
use crate::{Flags, FloatKind, Foreign, Op, Symbol, Token, TokenKind, Type, TypeKind, Value, codes};

impl Parser<'_> {
    /// A value of a type that is already known.
    #[inline]
    pub(super) fn value(&mut self, ty: Type) -> Parse<Value> {
        if self.first() == b'%' { self.use_local(ty) } else { self.constant(ty) }
    }

    #[inline]
    pub(super) fn push_value(&mut self, ty: Type) -> Parse<()> {
        self.value(ty).map(|value| self.operands.push(value))
    }

    /// Pushes an operand that is written with its type, and gives that.
    #[inline]
    pub(super) fn push_typed(&mut self) -> Parse<Type> {
        let ty = self.ty()?;
        self.push_value(ty).map(|()| ty)
    }

    /// Like [`Parser::push_typed`], after a comma.
    #[inline]
    pub(super) fn push_next(&mut self) -> Parse<Type> {
        self.expect(b',')?;
        self.push_typed()
    }

    pub(super) fn typed_constant(&mut self) -> Parse<Value> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: Type) -> Parse<Value> {
        let start = self.start();
        if (ty == Type::I32 || ty == Type::I64)
            && let Some(number) = self.eat_small_integer()
        {
            return Ok(self.shared_constant(Op::Int(number.into()), ty, start));
        }
        if self.at(b'<') && ty.lanes().is_some() {
            return self.vector(ty);
        }
        let token = self.token();
        let op = match (token.kind, *ty.kind()) {
            (_, TypeKind::Label) => return self.expected("the name of a block"),
            (_, TypeKind::Metadata | TypeKind::Function { .. }) => {
                return self.fail(&codes::TYPE, self.token().range(), format!("no constant has the type `{ty}`"));
            }
            (TokenKind::Int, TypeKind::Int(bits)) => self.integer(token, bits),
            (TokenKind::Float, TypeKind::Float(kind)) => self.float(token, kind)?,
            (TokenKind::Global, TypeKind::Pointer { .. }) => Op::Global(Symbol::new(&self.take(token).name(self.text))),
            (TokenKind::Int, TypeKind::Float(_)) => return self.misfit("a number without a decimal point", ty),
            (TokenKind::Int, _) => return self.misfit("an integer", ty),
            (TokenKind::Float, _) => return self.misfit("a floating-point number", ty),
            (TokenKind::Global, _) => return self.misfit("the address of a symbol", ty),
            (TokenKind::Word, _) => match self.keyword_constant(token, ty)? {
                Some(op) => op,
                None => return self.nested(|parser| parser.compound_constant(ty)),
            },
            (TokenKind::Punctuation(b'[' | b'{' | b'<'), _) => return self.nested(|parser| parser.aggregate(ty)),
            (TokenKind::Local, _) => return self.expected("a constant"),
            _ => return self.expected("a value"),
        };
        Ok(self.shared_constant(op, ty, start))
    }

    #[inline]
    pub(super) fn shared_constant(&mut self, op: Op, ty: Type, start: usize) -> Value {
        let next = Value::new(self.body.value_count());
        let value = *self.constants.entry((op, ty)).or_insert(next);
        if value == next {
            self.body.add(op, ty, Flags::CONSTANT, &[]);
            self.place(value, self.since(start));
        }
        value
    }

    /// Makes a constant of the operands from `base` on.
    pub(super) fn finish_constant(&mut self, operation: Operation, base: usize, start: usize) -> Value {
        let Operation { op, ty, flags } = operation;
        let value = self.body.add(op, ty, flags | Flags::CONSTANT, &self.operands[base..]);
        self.operands.truncate(base);
        self.place(value, self.since(start));
        value
    }

    #[cold]
    fn misfit<T>(&mut self, what: &str, ty: Type) -> Parse<T> {
        self.fail(&codes::TYPE, self.token().range(), format!("{what} cannot have the type `{ty}`"))
    }

    fn integer(&mut self, token: Token, bits: u32) -> Op {
        self.take(token);
        match &numbers::integer(self.spelling(token), bits)[..] {
            [low, high @ ..] if high.iter().all(|&word| word == 0) => Op::Int(*low),
            words => {
                let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take(bits.div_ceil(8) as usize);
                Op::Bytes(self.body.add_blob(bytes.collect::<Vec<_>>()))
            }
        }
    }

    fn float(&mut self, token: Token, kind: FloatKind) -> Parse<Op> {
        self.take(token);
        match floats::bits(self.spelling(token), kind) {
            Some(bits) if kind.bits() <= 64 || bits == 0 => Ok(Op::Float(bits as u64)),
            Some(bits) => Ok(Op::Bytes(self.body.add_blob(&bits.to_le_bytes()[..kind.bits() as usize / 8]))),
            None => {
                let message = format!("`{}` cannot hold this number", kind.keyword());
                self.fail_previous(&codes::TYPE, message)
            }
        }
    }

    fn keyword_constant(&mut self, token: Token, ty: Type) -> Parse<Option<Op>> {
        let (op, fits) = match (self.spelling(token), ty.kind()) {
            ("poison", _) => (Op::Poison, true),
            ("undef", _) => (Op::Undef, true),
            ("true", _) => (Op::Int(1), ty == Type::I1),
            ("false", _) => (Op::Int(0), ty == Type::I1),
            ("zeroinitializer", TypeKind::Int(_)) => (Op::Int(0), true),
            ("zeroinitializer", TypeKind::Float(_)) => (Op::Float(0), true),
            ("zeroinitializer", kind) => (Op::Null, !matches!(kind, TypeKind::OpaqueStruct(_) | TypeKind::X86Amx)),
            // A typed pointer to an OpenCL struct has become a target type.
            ("null", TypeKind::Target { .. }) => (Op::Null, true),
            ("null", _) => (Op::Null, ty.is_pointer()),
            ("none", kind) => (Op::Null, *kind == TypeKind::Token),
            _ => return Ok(None),
        };
        if !fits {
            return self.misfit(&format!("`{}`", self.spelling(token)), ty);
        }
        self.take(token);
        Ok(Some(op))
    }

    /// A vector in angle brackets. One of plain numbers is parsed once for each text.
    fn vector(&mut self, ty: Type) -> Parse<Value> {
        const LONGEST: usize = 512;
        let text = &self.rest[..self.rest.len().min(LONGEST)];
        let text = &text[..memchr::memchr(b'>', text).map_or(0, |last| last + 1)];
        if let Some(&known) = self.spelled_vectors.get(text).filter(|&&known| self.body.ty(known) == ty) {
            self.step(text.len());
            return Ok(known);
        }
        let start = self.start();
        let value = self.nested(|parser| parser.aggregate(ty))?;
        let is_plain = |&lane: &Value| matches!(self.body.op(lane), Op::Int(_) | Op::Float(_) | Op::Poison | Op::Undef);
        if self.since(start).len() == text.len() && self.body.operands(value).iter().all(is_plain) {
            self.spelled_vectors.insert(text, value);
        }
        Ok(value)
    }

    fn aggregate(&mut self, ty: Type) -> Parse<Value> {
        let (start, base) = (self.start(), self.operands.len());
        let (brackets, length, packed) = match *ty.kind() {
            TypeKind::Array { length, .. } if self.at(b'[') => (b"[]", length, false),
            TypeKind::Vector { length, .. } if self.at(b'<') => (b"<>", length.into(), false),
            TypeKind::Struct { fields, packed, .. } if self.at(if packed { b'<' } else { b'{' }) => {
                (b"{}", fields.len() as u64, packed)
            }
            _ => return self.misfit(&format!("a constant that starts with `{}`", self.spelling(self.token())), ty),
        };
        self.eat_if(packed);
        self.list(brackets, |parser| {
            let member_start = parser.start();
            let member = parser.typed_constant()?;
            if let Some(wanted) = ty.member((parser.operands.len() - base) as u64) {
                parser.require_type(parser.body.ty(member), wanted, member_start)?;
            }
            parser.operands.push(member);
            Ok(())
        })?;
        if packed {
            self.expect(b'>')?;
        }
        let count = self.operands.len() - base;
        if count as u64 != length {
            let message = format!("`{ty}` needs {length} members, but this has {count}");
            return self.fail(&codes::TYPE, self.since(start), message);
        }
        Ok(self.finish_constant(Operation::new(Op::Aggregate, ty), base, start))
    }

    pub(super) fn require_type(&mut self, found: Type, wanted: Type, start: usize) -> Parse<()> {
        if found == wanted {
            return Ok(());
        }
        self.fail(&codes::TYPE, self.since(start), format!("this has the type `{found}`, but `{wanted}` is required"))
    }

    fn compound_constant(&mut self, ty: Type) -> Parse<Value> {
        let (start, base) = (self.start(), self.operands.len());
        let operation = match self.word() {
            "splat" => return self.splat(ty),
            "c" => self.byte_string()?,
            "dso_local_equivalent" | "no_cfi" => {
                self.advance();
                self.retain(Part::Whole, start);
                return if self.token().kind == TokenKind::Global {
                    self.constant(ty)
                } else {
                    self.expected("a function")
                };
            }
            "blockaddress" | "ptrauth" => self.foreign_constant(ty)?,
            _ => self.constant_expression()?,
        };
        self.require_type(operation.ty, ty, start)?;
        if !self.operands[base..].iter().all(|&operand| self.body.is_constant(operand)) {
            return self.fail(&codes::INVALID, self.since(start), "a constant cannot use a value of the function");
        }
        Ok(self.finish_constant(operation, base, start))
    }

    fn byte_string(&mut self) -> Parse<Operation> {
        self.advance();
        let range = self.expect_kind(TokenKind::String, "a string")?.range();
        let bytes = unescape(&self.text[range.start + 1..range.end - 1]);
        let ty = Type::array(Type::I8, bytes.len() as u64);
        Ok(Operation::new(Op::Bytes(self.body.add_blob(bytes)), ty))
    }

    fn splat(&mut self, ty: Type) -> Parse<Value> {
        let (start, base) = (self.start(), self.operands.len());
        if ty.scalar() == ty {
            return self.misfit("a splat", ty);
        }
        self.advance();
        let lane = self.parenthesized(Self::typed_constant)?;
        self.require_type(self.body.ty(lane), ty.scalar(), start)?;
        if let Some(&known) = self.splats.get(&(lane, ty)) {
            return Ok(known);
        }
        let op = if ty.lanes().is_some() { Op::Aggregate } else { Op::Foreign(Foreign::ScalableSplat) };
        self.operands.resize(base + ty.lanes().unwrap_or(1) as usize, lane);
        let value = self.finish_constant(Operation::new(op, ty), base, start);
        self.splats.insert((lane, ty), value);
        Ok(value)
    }

    fn foreign_constant(&mut self, ty: Type) -> Parse<Operation> {
        let start = self.start();
        let foreign = self.expect_keyword("a value", Foreign::from_keyword)?;
        if foreign == Foreign::BlockAddress {
            self.parenthesized(|parser| {
                parser.push_value(ty)?;
                parser.expect(b',')?;
                parser.expect_kind(TokenKind::Local, "the name of a block")
            })?;
        } else {
            self.list(b"()", |parser| parser.push_typed().map(drop))?;
        }
        self.retain(Part::Whole, start);
        Ok(Operation::new(Op::Foreign(foreign), ty))
    }
}
