//! Functions, variables and aliases, apart from a function's body.

use std::sync::Arc;

use memchr::memmem;

use super::attributes::Site;
use super::types::Types;
use super::{Parse, Parser, TextError};
use crate::{
    Body, Definition, DefinitionKind, FunctionAttributes, Header, Key, Linkage, Op, Properties, SourceMap, Symbol,
    TokenKind, Type, TypeKind, codes,
};

#[derive(Debug)]
pub(crate) struct ParsedItem {
    /// `None` if the header has an error. The body lacks the statements that have one.
    pub(crate) definition: Option<Arc<Definition>>,
    /// Whether it has no error. Stray text after its end is reported, but does not count.
    pub(crate) is_whole: bool,
    pub(crate) errors: Vec<TextError>,
    pub(crate) references: Vec<Key>,
}

const SANITIZER_PROPERTIES: &[&str] =
    &["no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit"];

fn blank_header(kind: DefinitionKind) -> Header {
    Header::new(Symbol::new(""), kind, Type::VOID)
}

impl Parser<'_> {
    pub(crate) fn item(mut self) -> ParsedItem {
        let (header, is_whole) = self.whole_item();
        self.name_values();
        self.annotations.sort_by_key(|(value, _)| *value);
        self.annotations.into_iter().for_each(|(value, annotation)| self.body.annotate(value, annotation));
        self.references.shrink_to_fit();
        self.errors.sort_by_key(|error| error.range.start);
        let definition = header.map(|header| Arc::new(Definition { header: Arc::new(header), body: self.body }));
        ParsedItem { definition, is_whole, errors: self.errors, references: self.references }
    }

    pub(crate) fn source_map(mut self) -> SourceMap {
        self.map = Some(Box::default());
        self.whole_item();
        let mut map = *self.map.unwrap_or_default();
        map.occurrences.sort_by_key(|occurrence| occurrence.range.start);
        map
    }

    /// As much of the header as has no error, the comdat, and whether the item is [suspect](crate::Heading).
    pub(crate) fn heading(mut self) -> (Header, Option<Symbol>, bool) {
        let is_function = self.token().kind != TokenKind::Global;
        let mut header = blank_header(if is_function { DefinitionKind::Function } else { DefinitionKind::Variable });
        let outcome = if is_function { self.function_heading(&mut header) } else { self.global_heading(&mut header) };
        let comdat =
            self.references.iter().find_map(|key| if let Key::Comdat(name) = *key { Some(name) } else { None });
        (header, comdat, !matches!(outcome, Ok(true)) || !self.errors.is_empty())
    }

    /// Says whether the text plainly holds nothing but the item. The scan leaves what starts no entity with the last one.
    fn function_heading(&mut self, header: &mut Header) -> Parse<bool> {
        self.function_header(header)?;
        let is_one_body = || self.at(b'{') && memmem::find(self.rest, b"\n}") == self.rest.len().checked_sub(2);
        Ok(if header.is_defined { is_one_body() } else { self.at_end() })
    }

    /// Likewise. An initializer is parsed only if what follows it may matter to a linker.
    fn global_heading(&mut self, header: &mut Header) -> Parse<bool> {
        if self.global_start(header)? {
            self.alias(header)?;
        } else {
            self.variable_type(header)?;
            let has = |text: &str| memmem::find(self.rest, text.as_bytes()).is_some();
            if header.is_defined && header.linkage != Linkage::Common && !has("comdat") && !has("!spirv.") {
                return Ok(!has("\n"));
            }
            self.variable_value(header)?;
        }
        self.global_properties(header)?;
        Ok(self.at_end())
    }

    fn whole_item(&mut self) -> (Option<Header>, bool) {
        let mut header = None;
        let outcome =
            if self.token().kind == TokenKind::Global { self.global(&mut header) } else { self.function(&mut header) };
        let is_whole = outcome.is_ok() && self.errors.is_empty();
        if outcome.is_ok() {
            self.end_entity();
        }
        (header, is_whole)
    }

    /// The linkage, if it is stated, and the words about visibility that follow it.
    fn linkage(&mut self) -> Parse<Option<Linkage>> {
        let linkage = self.eat_keyword(Linkage::from_keyword);
        self.eat_if(matches!(self.word(), "dso_local" | "dso_preemptable"));
        let is_restricted = !self.at_word("default") && self.eat_if(matches!(self.word(), "hidden" | "protected"));
        self.eat_word("default");
        if (is_restricted | self.eat_if(matches!(self.word(), "dllimport" | "dllexport")))
            && linkage.is_some_and(Linkage::is_local)
        {
            return self.fail_previous(&codes::INVALID, "a private or internal symbol has no visibility to state");
        }
        Ok(linkage)
    }

    fn unnamed_address(&mut self) {
        self.eat_if(matches!(self.word(), "unnamed_addr" | "local_unnamed_addr"));
    }

    /// Sets `parsed` as soon as the header is complete.
    pub(super) fn function(&mut self, parsed: &mut Option<Header>) -> Parse<()> {
        let mut header = blank_header(DefinitionKind::Function);
        self.function_header(&mut header)?;
        if !parsed.insert(header).is_defined {
            return Ok(());
        }
        self.pending_parts.clear();
        self.mapping_body(Self::function_body)
    }

    fn function_header(&mut self, header: &mut Header) -> Parse<()> {
        header.is_defined = self.at_word("define");
        self.advance();
        while !header.is_defined && self.token().kind == TokenKind::MetadataName {
            self.header_attachment(&mut header.metadata)?;
        }
        // The parameters must be the first values, whatever constants those attachments had.
        if self.body.value_count() > 0 {
            self.body = Body::default();
            self.constants.clear();
            self.splats.clear();
            self.spelled_vectors.clear();
        }
        self.signature(header)?;
        self.function_properties(header)?;
        while header.is_defined && self.token().kind == TokenKind::MetadataName {
            self.header_attachment(&mut header.metadata)?;
        }
        Ok(())
    }

    fn mapping_body(&mut self, inner: impl FnOnce(&mut Self) -> Parse<()>) -> Parse<()> {
        let start = self.start();
        let outcome = inner(self);
        let range = self.since(start);
        if let Some(map) = &mut self.map {
            map.body = Some(range);
        }
        outcome
    }

    fn signature(&mut self, header: &mut Header) -> Parse<()> {
        header.linkage = self.linkage()?.unwrap_or(Linkage::External);
        header.set_convention(self.convention()?);
        let start = self.start();
        let attributes = self.attributes(Site::Result)?;
        let result = self.type_or_void()?;
        self.check_result_type(result, start)?;
        header.result = self.fit_attributes(&attributes, result, start);
        header.name = Symbol::new(&self.expect_kind(TokenKind::Global, "the name of the function")?.name(self.text));

        let mut parameters = Types::new();
        let variadic = self.parameter_list(|parser| {
            let start = parser.start();
            let ty = parser.parameter_type()?;
            if ty == Type::LABEL {
                return parser.fail_previous(&codes::TYPE, "a parameter cannot have the type `label`");
            }
            header.parameters.push(parser.parameter_attributes(ty, start)?);
            let name = parser.eat_local();
            let value = parser.define_local(name, ty, parser.since(start));
            parser.body[value].op = Op::Parameter(parameters.len() as u32);
            parameters.push(ty);
            Ok(())
        })?;
        header.ty = Type::new(TypeKind::Function { result, parameters: &parameters, variadic });
        Ok(())
    }

    fn function_properties(&mut self, header: &mut Header) -> Parse<()> {
        self.unnamed_address();
        header.space = self.address_space()?.unwrap_or(self.dialect.program_space);
        let attributes = self.attributes(Site::Function)?;
        header.align = attributes.kept.align;
        header.attributes = FunctionAttributes { flags: attributes.kept.flags, strings: attributes.strings };
        while self.common_property(header)? {}
        if self.eat_word("gc") {
            self.string()?;
        }
        let constants =
            [("prefix", Properties::PREFIX), ("prologue", Properties::PROLOGUE), ("personality", Properties::empty())];
        for (keyword, property) in constants {
            if self.eat_word(keyword) {
                header.properties |= property;
                self.typed_constant()?;
            }
        }
        Ok(())
    }

    /// Takes a property that both functions and variables have, if one is next.
    fn common_property(&mut self, header: &mut Header) -> Parse<bool> {
        if self.eat_word("section") {
            header.section = Some(self.string()?);
        } else if self.eat_word("partition") {
            self.string()?;
        } else if self.eat_word("align") {
            header.align = self.alignment()?;
        } else if header.kind == DefinitionKind::Function && self.eat_word("prefalign") {
            self.parenthesized(Self::alignment)?;
        } else if self.eat_word("comdat") {
            let token =
                self.at(b'(').then(|| self.parenthesized(|parser| parser.expect_kind(TokenKind::Comdat, "a comdat")));
            let named = token.transpose()?.and_then(|token| Key::of_token(token, self.text));
            self.references.push(named.unwrap_or(Key::Comdat(header.name)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// What variables and aliases start with alike. Says whether it is an alias.
    fn global_start(&mut self, header: &mut Header) -> Parse<bool> {
        header.name = Symbol::new(&self.advance().name(self.text));
        self.expect(b'=')?;
        let linkage = self.linkage()?;
        header.linkage = linkage.unwrap_or(Linkage::External);
        header.properties.set(Properties::THREAD_LOCAL, self.eat_word("thread_local"));
        if header.properties.contains(Properties::THREAD_LOCAL) && self.at(b'(') {
            let models = ["localdynamic", "initialexec", "localexec"];
            self.parenthesized(|parser| parser.expect_one_of("a model of thread-local storage", &models))?;
        }
        self.unnamed_address();
        let is_alias = matches!(self.word(), "alias" | "ifunc");
        header.is_defined = is_alias || !matches!(linkage, Some(Linkage::External | Linkage::ExternWeak));
        Ok(is_alias)
    }

    fn global(&mut self, parsed: &mut Option<Header>) -> Parse<()> {
        let mut header = blank_header(DefinitionKind::Variable);
        let outcome = if self.global_start(&mut header)? {
            self.alias(&mut header)
        } else {
            self.variable_type(&mut header).and_then(|()| self.variable_value(&header))
        };
        let outcome = outcome.and_then(|()| self.global_properties(&mut header));
        // An error in an initializer leaves a header that others can use.
        if outcome.is_ok() || header.kind == DefinitionKind::Variable && header.ty != Type::VOID {
            *parsed = Some(header);
        }
        outcome
    }

    fn variable_type(&mut self, header: &mut Header) -> Parse<()> {
        header.space = self.address_space()?.unwrap_or_default();
        header.properties.set(Properties::EXTERNALLY_INITIALIZED, self.eat_word("externally_initialized"));
        header.is_constant = self.at_word("constant");
        self.expect_one_of("`global` or `constant`", &["global", "constant"])?;
        header.ty = self.ty()?;
        Ok(())
    }

    fn variable_value(&mut self, header: &Header) -> Parse<()> {
        let ty = header.ty;
        if header.is_defined { self.initializer(|parser| parser.constant(ty)) } else { Ok(()) }
    }

    fn initializer(&mut self, constant: impl FnOnce(&mut Self) -> Parse<crate::Value>) -> Parse<()> {
        self.mapping_body(|parser| {
            let value = constant(parser)?;
            parser.body.initializer = Some(value);
            parser.map_instruction(value, None);
            Ok(())
        })
    }

    fn alias(&mut self, header: &mut Header) -> Parse<()> {
        header.kind = if self.at_word("alias") { DefinitionKind::Alias } else { DefinitionKind::IFunc };
        self.advance();
        header.ty = self.ty()?;
        self.expect(b',')?;
        let start = self.start();
        if matches!(self.word(), "bitcast" | "getelementptr" | "addrspacecast" | "inttoptr") {
            self.initializer(|parser| {
                let operation = parser.constant_expression()?;
                Ok(parser.finish_constant(operation, 0, start))
            })?;
        } else {
            let ty = self.ty()?;
            self.initializer(|parser| parser.constant(ty))?;
        }
        let space = self.body.initializer.and_then(|target| self.body.ty(target).space());
        header.space =
            space.map_or_else(|| self.fail(&codes::TYPE, self.since(start), "the target must be a pointer"), Ok)?;
        Ok(())
    }

    fn global_properties(&mut self, header: &mut Header) -> Parse<()> {
        while self.eat(b',') {
            if self.token().kind == TokenKind::MetadataName {
                self.header_attachment(&mut header.metadata)?;
            } else if self.eat_word("code_model") {
                self.string()?;
            } else if !self.common_property(header)? {
                self.expect_one_of("a property such as `align`", SANITIZER_PROPERTIES)?;
            }
        }
        if !self.at_end() {
            header.attributes.strings = self.attributes(Site::Function)?.strings;
        }
        Ok(())
    }
}
