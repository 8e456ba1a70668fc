//! Defines the functions of the C library that compilers call by themselves, which no driver has.

mod math;
mod strings;

use pointee_ir::{AttributeFlags, Builder, Definition, Header, Linkage, Symbol, Type, TypeKind, Value};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};

/// The module pass that gives a body to each such function that the module declares and uses.
pub struct Library;

#[derive(PartialEq)]
pub struct Mention {
    name: Symbol,
    is_use: bool,
}

#[derive(Clone, Copy)]
enum Function {
    Math(math::Row),
    String(strings::Row),
}

impl Function {
    /// A declaration with a known name and other types is something else, and stays an import.
    fn declared_by(header: &Header) -> Option<Self> {
        let (result, parameters) = header.signature().filter(|_| !header.is_defined && !header.is_kernel)?;
        if matches!(header.ty.kind(), TypeKind::Function { variadic: true, .. }) {
            return None;
        }
        let name = header.name.as_str();
        let of_strings = strings::find(name, result, parameters).map(Self::String);
        of_strings.or_else(|| math::find(name, result, parameters).map(Self::Math))
    }
}

/// Whether each letter describes its type: `p` a pointer, `i` an integer, `f` the float, and `v` nothing.
fn fits(letters: &str, float: Type, types: impl Iterator<Item = Type> + Clone) -> bool {
    let describes = |(letter, ty): (char, Type)| match letter {
        'p' => ty.is_pointer(),
        'i' => ty.is_int(),
        'f' => ty == float,
        _ => ty == Type::VOID,
    };
    letters.len() == types.clone().count() && letters.chars().zip(types).all(describes)
}

impl ModulePass for Library {
    type Fragment = Mention;
    /// Whether the function is used.
    type Part = bool;
    type Notes = ();

    fn name(&self) -> &'static str {
        "library"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn is_needed_for(&self, _: View<'_>, definition: &Definition) -> bool {
        Function::declared_by(&definition.header).is_some()
    }

    fn summarize(&self, view: View<'_>, Definition { header, body }: &Definition) -> Summary<Mention> {
        let mut used: Vec<_> =
            body.symbols().filter(|&name| view.header(name).and_then(Function::declared_by).is_some()).collect();
        used.sort_unstable();
        used.dedup();
        let declared = Function::declared_by(header).map(|_| Mention { name: header.name, is_use: false });
        declared.into_iter().chain(used.into_iter().map(|name| Mention { name, is_use: true })).collect()
    }

    fn links(&self, mention: &Mention) -> impl IntoIterator<Item = Link> {
        [Link::to(mention.name)]
    }

    fn plan(&self, _: View<'_>, mentions: &[(Symbol, &Mention)]) -> Vec<bool> {
        vec![mentions.iter().any(|(_, mention)| mention.is_use); mentions.len()]
    }

    fn rewrite(&self, ctx: &mut Context<'_>, declaration: &Definition, (): &(), parts: &[&bool]) -> Option<Definition> {
        let function = Function::declared_by(&declaration.header).filter(|_| *parts[0])?;
        let (result, parameters) = declaration.header.signature()?;
        let mut definition = declaration.clone();
        let header = definition.header_mut();
        (header.is_defined, header.linkage) = (true, Linkage::Internal);
        header.attributes.flags = AttributeFlags::ALWAYSINLINE;

        let entry = definition.body.add_block();
        definition.body.layout.push(entry);
        let mut builder = Builder::new(&mut definition.body, entry, Value::new(0));
        let arguments: Vec<Value> = (0..parameters.len()).map(Value::new).collect();
        match function {
            Function::Math(row) => math::define(&mut builder, row, result, &arguments),
            Function::String(row) => strings::define(builder, row, ctx.pointer_width().int(), result, &arguments),
        }
        Some(definition)
    }
}
