//! What valid text means, and how it prints.

use pointee_ir::{Metadata, Op, Symbol, Type, named_metadata, named_type, print_source, source_map, verify};

use crate::support::{Database, TOUR};

#[test]
fn the_source_prints_as_it_was_written() {
    let db = Database::new(TOUR);
    assert_eq!(db.errors(), [""; 0]);
    assert_eq!(print_source(&db), TOUR);
}

#[test]
fn a_printed_module_reads_back_as_itself() {
    let printed = Database::new(
        &TOUR[..TOUR.find("define void @unwinds").unwrap()]
            .replace("!llvm.loop !3", "!llvm.loop !{}")
            .replace("!1", "!{!\"int\"}")
            .replace("!2", "!{i32 1}"),
    )
    .print();
    assert!(
        printed.contains("%inner = type <{ i8, [2 x float] }>") && printed.contains("define spir_kernel void @kernel(")
    );
    assert_eq!(Database::new(&printed).print(), printed);
}

#[test]
fn layout_does_not_matter() {
    let expected = Database::new(TOUR).print();
    let layouts = [
        TOUR.replace('\n', " "),
        TOUR.replace('\n', "\r\n\t"),
        format!("\u{feff}{}", TOUR.trim_end()),
        TOUR.replace(", ", ",\n"),
        TOUR.replace('\n', " /* }\ndefine \" */\n"),
        TOUR.replace('\n', " ; } \" /*\n"),
    ];
    for text in layouts {
        assert_eq!(Database::new(&text).print(), expected, "{text}");
    }
}

#[test]
fn literals_have_their_bits() {
    let cases = [
        ("i8 -1", Op::Int(0xff)),
        ("i32 u0x10", Op::Int(16)),
        ("i8 s0xF", Op::Int(0xff)),
        ("i128 18446744073709551615", Op::Int(u64::MAX)),
        ("i32 zeroinitializer", Op::Int(0)),
        ("half 1.5", Op::Float(0x3e00)),
        ("half 0x3E70000000000000", Op::Float(1)),
        ("bfloat 0xR3F80", Op::Float(0x3f80)),
        ("float -0.0", Op::Float(0x8000_0000)),
        ("float 0x7FF8000000000000", Op::Float(0x7fc0_0000)),
        ("double +1.0e+1", Op::Float(10f64.to_bits())),
    ];
    for (constant, expected) in cases {
        let body = Database::new(&format!("@g = global {constant}")).definition("g").unwrap().body;
        assert_eq!(body.op(body.initializer.unwrap()), expected, "{constant}");
    }
}

#[test]
fn typed_pointers_read_as_opaque_ones_or_handles() {
    let db = Database::new(
        "%a = type { [2 x %b]*, void (%a)* }\n%b = type { %a }\n%opencl.image2d_array_wo_t = type opaque
         declare void @f(%opencl.image2d_array_wo_t addrspace(1)*, i8 addrspace(3)**)",
    );
    assert_eq!(format!("{:#}", named_type(&db, Symbol::new("a")).unwrap()), "{ ptr, ptr }");
    let expected = "void (target(\"spirv.Image\", void, 1, 0, 1, 0, 0, 0, 1), ptr)";
    assert_eq!(db.definition("f").unwrap().header.ty.to_string(), expected);
}

#[test]
fn metadata_is_resolved() {
    let db = Database::new(TOUR);
    let version = named_metadata(&db, Symbol::new("opencl.ocl.version")).unwrap();
    assert_eq!(version.members()[0].members(), [Metadata::Number(Type::I32, 2), Metadata::Number(Type::I32, 0)]);
}

#[test]
fn the_source_map_has_ranges_and_spellings() {
    let text = "define i32 @f(i32) {\n  add i32 %0, 1, !dbg !2\n  ret i32 %2\n}\n!2 = !{}";
    let db = Database::new(text);
    let map = source_map(&db, db.item("f"));
    let sum = map.find("%2").unwrap();
    assert_eq!(&text[map.range(sum).unwrap()], "add i32 %0, 1, !dbg !2");
    assert_eq!(map.spelling(sum).unwrap(), "%2");
}

#[test]
fn pointees_are_verified_and_printed() {
    let mut definition =
        Database::new("define void @f() {\n%p = alloca i32\nstore i32 1, ptr %p\nret void\n}").definition("f").unwrap();
    let pointer = definition.body.instructions().next().unwrap();
    definition.body[pointer].ty = Type::I32.pointer_to(Default::default());
    assert_eq!(verify(&definition), []);
    assert!(definition.to_string().contains("store i32 1, i32* %p"));
    definition.body[pointer].ty = Type::FLOAT.pointer_to(Default::default());
    assert_eq!(verify(&definition).len(), 2);
}
