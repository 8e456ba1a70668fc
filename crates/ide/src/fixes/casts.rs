//! The remedies for a cast that are mechanical.
//!
//! Each candidate keeps the module's meaning. Whether it helps is up to deduction, so it is tried on a copy, and offered
//! only if fewer casts remain.

use std::ops::Range;

use pointee_bitcasts::{RemainingCast, Root, remaining_casts, root_of};
use pointee_compiler::{Compiler, Pipeline, Report};
use pointee_ir::{Definition, Entity, Identifier, Item, Key, Lexer, Linkage, Op, Symbol, TokenKind, Type, Value};

use crate::renewal::Renewal;
use crate::snapshot::within;
use crate::{Cancellable, Edit, Fix, Snapshot};

/// A function of the text.
#[derive(Clone, Copy)]
struct Function<'a> {
    entity: Entity,
    item: Item,
    definition: &'a Definition,
}

impl Snapshot {
    /// The fixes of the first cast whose instruction touches a range. If there may be any, it compiles a copy of the module.
    pub fn cast_fixes(&self, range: Range<usize>) -> Cancellable<Vec<Fix>> {
        self.answer(|| self.fixes_of_cast(&range))
    }

    fn fixes_of_cast(&self, range: &Range<usize>) -> Vec<Fix> {
        let function = self.entity_at(range.start).and_then(|entity| self.function_of(entity.key));
        let Some(function) = function.filter(|_| !self.is_foreign()) else { return Vec::new() };
        let map = pointee_ir::source_map(self.db(), function.item);
        let casts = self.planned_db().into_iter().flat_map(|db| remaining_casts(db, function.item));
        let placed = casts.filter_map(|cast| Some((cast, within(function.entity, &map.range(cast.user)?))));
        let mut touched = placed.filter(|(_, own)| own.start <= range.end && range.start <= own.end);
        let Some((cast, range)) = touched.next() else { return Vec::new() };

        let mut trial = None;
        let candidates = self.remedies(function, cast).into_iter();
        let helpful =
            candidates.filter(|(_, edits)| trial.get_or_insert_with(|| Trial::of(self)).helps(self.text(), edits));
        helpful.map(|(title, edits)| Fix { title, code: "cast", range: range.clone(), edits }).collect()
    }

    fn function_of(&self, key: Key) -> Option<Function<'_>> {
        let entity = self.entity_of(key)?;
        let item = self.item_of(entity)?;
        let definition = pointee_ir::definition(self.db(), item).filter(|it| !it.body.layout.is_empty())?;
        Some(Function { entity, item, definition })
    }

    fn remedies(&self, function: Function<'_>, cast: &RemainingCast) -> Vec<(String, Vec<Edit>)> {
        let body = &function.definition.body;
        let callee = body.callee(cast.user).and_then(|name| self.function_of(Key::Item(name)));
        let mut candidates = Vec::new();
        if let [Some(from), Some(to)] = [cast.from, cast.to].map(number_behind)
            && from != to
            && bits(from) == bits(to)
        {
            let mut retype = |function: Function<'_>, root, old, new| {
                let name = Identifier(function.definition.name().as_str());
                let title = format!("Access the memory as `{new}` in @{name}, and convert the values");
                candidates.extend(self.retyped_accesses(function, root, old, new).map(|edits| (title, edits)));
            };
            retype(function, cast.root, to, from);
            let mut arguments = body.operands(cast.user).iter().skip(1);
            if let Some((callee, at)) = callee.zip(arguments.position(|&it| root_of(body, it) == cast.root)) {
                retype(callee, Root::Value(Value::new(at)), to, from);
            }
            retype(function, cast.root, from, to);
        }
        candidates.extend(callee.and_then(|callee| self.own_copy(function, cast.user, callee)));
        candidates
    }

    /// Makes each plain load and store of `old` through a pointer one of `new`, beside a `bitcast` of the value.
    fn retyped_accesses(&self, function: Function<'_>, root: Root, old: Type, new: Type) -> Option<Vec<Edit>> {
        let (body, map) = (&function.definition.body, pointee_ir::source_map(self.db(), function.item));
        // Without an `align`, an access has that of its type.
        let width = pointee_ir::pointer_width(self.db());
        let is_aligned_alike = old.layout(width) == new.layout(width);
        let stem = unused("bits", |name| self.text()[function.entity.range()].contains(&format!("%{name}")));
        let mut edits = Vec::new();
        for value in body.instructions() {
            let (access, held, pointer) = match (body.op(value), body.operands(value)) {
                (Op::Load(access), &[pointer]) => (access, value, pointer),
                (Op::Store(access), &[held, pointer]) => (access, held, pointer),
                _ => continue,
            };
            if body.ty(held) == old && access.ordering.is_none() && root_of(body, pointer) == root {
                let range = within(function.entity, &map.range(value)?);
                let name =
                    format!("%{stem}{}", if edits.is_empty() { String::new() } else { format!(".{}", edits.len()) });
                let text = retyped_access(self.text(), range.clone(), &name, old, new);
                edits.push(Edit { range, text: text.filter(|_| is_aligned_alike || access.align.bytes().is_some())? });
            }
        }
        Some(edits).filter(|edits| !edits.is_empty())
    }

    /// Points a call at a copy of its callee, which then takes the type of that call's pointer.
    fn own_copy(&self, caller: Function<'_>, call: Value, callee: Function<'_>) -> Option<(String, Vec<Edit>)> {
        let (text, header, old) = (self.text(), &callee.definition.header, callee.definition.name());
        // Another module may replace a weak function, and two functions cannot share their debug information.
        let is_final = matches!(header.linkage, Linkage::External | Linkage::Internal | Linkage::Private);
        if !is_final || header.is_kernel || !pointee_ir::item_debug(self.db(), callee.item).nodes.is_empty() {
            return None;
        }
        let is_taken = |name: &str| self.entity_of(Key::Item(Symbol::new(name))).is_some();
        let new = format!("@{}", Identifier(&unused(&format!("{old}.copy"), is_taken)));
        let call = within(caller.entity, &pointee_ir::source_map(self.db(), caller.item).range(call)?);
        let mut tokens = Lexer::new(&text[..call.end], call.start);
        let mention = tokens.find(|&token| Key::of_token(token, text) == Some(Key::Item(old)))?.range();

        let (whole, name) = (callee.entity.range(), self.name_token(callee.entity)?.range());
        let words = text[whole.start..name.start].split_whitespace();
        // A function that no other module sees has no visibility.
        let is_for_linker =
            |word: &&str| ["define", "external", "internal", "private", "hidden", "protected"].contains(word);
        let words: Vec<_> = words.filter(|word| !is_for_linker(word)).collect();
        let gap = line_break(text).repeat(2);
        let copy = format!("{gap}define internal {} {new}{}", words.join(" "), &text[name.end..whole.end]);
        let mut edits = vec![Edit { range: mention, text: new }, Edit { range: whole.end..whole.end, text: copy }];
        edits.sort_by_key(|edit| edit.range.start);
        Some((format!("Call a copy of @{} here", Identifier(old.as_str())), edits))
    }
}

/// The number or vector that a pointer points to, also in an array.
fn number_behind(pointer: Type) -> Option<Type> {
    let inner = |ty: &Type| ty.member(0).filter(|_| ty.is_aggregate() && !ty.is_struct());
    std::iter::successors(pointer.pointee(), inner).last().filter(|ty| ty.scalar().is_int() || ty.scalar().is_float())
}

fn bits(number: Type) -> Option<u32> {
    Some(number.scalar().bits()? * number.lanes().unwrap_or(1))
}

fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn line_break(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// The two instructions that replace a load or a store. `name` is for the value as `new`.
fn retyped_access(text: &str, range: Range<usize>, name: &str, old: Type, new: Type) -> Option<String> {
    let (mut depth, mut commas) = (0, Vec::new());
    let tokens: Vec<_> = Lexer::new(&text[..range.end], range.start).collect();
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Punctuation(b'(' | b'<' | b'[' | b'{') => depth += 1,
            TokenKind::Punctuation(b')' | b'>' | b']' | b'}') => depth -= 1,
            TokenKind::Punctuation(b',') if depth == 0 => commas.push(at),
            _ => {}
        }
    }
    let word = |at: usize| tokens.get(at).map_or("", |token| &text[token.range()]);
    let start = |at: usize| tokens.get(at).map_or(range.end, |token| token.range().start);
    let keyword = (0..tokens.len()).find(|&at| matches!(word(at), "load" | "store"))?;
    let operand = keyword + 1 + usize::from(word(keyword + 1) == "volatile");
    // What the metadata says of the old type's values need not hold for the new one's.
    let parts = commas.iter().zip(commas.iter().copied().skip(1).chain([tokens.len()]));
    let parts: Vec<_> = parts.map(|(&comma, next)| (word(comma + 1), &text[start(comma)..start(next)])).collect();
    let rest: String = parts.iter().filter(|it| !matches!(it.0, "!range" | "!nofpclass")).map(|it| it.1).collect();
    let location = parts.iter().find(|it| it.0 == "!dbg").map_or("", |it| it.1);

    let before = &text[..range.start];
    let indentation = &before[before.trim_end_matches([' ', '\t']).len()..];
    let (opening, gap) = (&text[start(keyword)..start(operand)], line_break(text).to_owned() + indentation);
    Some(if word(keyword) == "load" {
        let result = &text[range.start..start(keyword)];
        format!("{name} = {opening}{new}{rest}{gap}{result}bitcast {new} {name} to {old}{location}")
    } else {
        let value = text[start(operand)..start(*commas.first()?)].trim_end();
        format!("{name} = bitcast {value} to {new}{location}{gap}{opening}{new} {name}{rest}")
    })
}

/// A compiler of its own, and the numbers of errors and casts to beat.
struct Trial {
    compiler: Compiler,
    before: (usize, usize),
}

impl Trial {
    fn of(snapshot: &Snapshot) -> Self {
        let mut compiler = Renewal::new(Pipeline::default()).compiler();
        compiler.set_target(pointee_ir::target(snapshot.db()).clone());
        let before = measure(&mut compiler, snapshot.text().to_owned());
        Self { compiler, before }
    }

    fn helps(&mut self, text: &str, edits: &[Edit]) -> bool {
        let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
        for Edit { range, text: new } in edits {
            edited.extend([&text[done..range.start], new]);
            done = range.end;
        }
        let (errors, casts) = measure(&mut self.compiler, edited + &text[done..]);
        errors <= self.before.0 && casts < self.before.1
    }
}

/// What the target lacks does not count, since a new line may lack it too.
fn measure(compiler: &mut Compiler, text: String) -> (usize, usize) {
    compiler.set_text(text);
    let is_fault = |report: &&Report| report.is_error() && report.code.name != "target";
    (compiler.diagnostics().iter().filter(is_fault).count(), compiler.casts().len())
}
