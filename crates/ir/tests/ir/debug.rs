//! The debug model that text gives.

use pointee_ir::debug::{
    Bound, Encoding, Language, Link, Node, NodeFlags, NodeId, Operator, RecordKind, SubprogramFlags, Tag,
};
use pointee_ir::{Type, compile_units, debug_node, item_debug, source_map};

use crate::support::Database;

fn id(number: u32) -> Link {
    Some(NodeId::new(number))
}

fn node(db: &Database, link: Link) -> &Node {
    debug_node(db, link.unwrap()).unwrap()
}

#[test]
fn keywords_and_numbers_give_the_same_node() {
    let db = Database::new(
        "!0 = !DIDerivedType(tag: DW_TAG_member, flags: DIFlagPublic | DIFlagLValueReference)
         !1 = !DIDerivedType(tag: 13, flags: 8192 | DIFlagPublic)
         !2 = !DIBasicType(encoding: DW_ATE_UTF)
         !3 = !DIBasicType(tag: DW_TAG_base_type, encoding: 16)
         !4 = !DISubprogram(spFlags: DISPFlagLocalToUnit | DISPFlagDefinition)
         !5 = !DISubprogram(isLocal: true, isDefinition: true, isOptimized: false)
         !6 = !DICompileUnit(language: DW_LANG_OpenCL)
         !7 = !DICompileUnit(sourceLanguageName: DW_LNAME_OpenCL_C)
         !llvm.dbg.cu = !{!7, !6}",
    );
    let nodes = [0, 2, 4, 6].map(|number| node(&db, id(number)));
    assert_eq!(nodes, [1, 3, 5, 7].map(|number| node(&db, id(number))));
    let [Node::DerivedType(member), Node::BasicType(basic), Node::Subprogram(function), Node::CompileUnit(unit)] =
        nodes
    else {
        panic!("{nodes:?}")
    };
    assert_eq!((member.tag, member.flags), (Tag::MEMBER, NodeFlags::PUBLIC | NodeFlags::LVALUE_REFERENCE));
    assert_eq!((basic.encoding, unit.language), (Encoding::UTF, Language::OPENCL));
    assert_eq!(function.subprogram_flags, SubprogramFlags::LOCAL_TO_UNIT | SubprogramFlags::DEFINITION);
    assert_eq!(compile_units(&db), [7, 6].map(NodeId::new));
}

#[test]
fn a_node_that_is_written_in_place_has_an_id() {
    let db = Database::new(
        r#"!0 = !DICompositeType(elements: !{!DISubrange(count: !1, lowerBound: -2), null}, templateParams: !1)
           !1 = !{!DITemplateValueParameter(name: "N", type: !0, value: i32 7)}"#,
    );
    let members = |link| if let Node::List(members) = node(&db, link) { &members[..] } else { panic!() };
    let Node::CompositeType(array) = node(&db, id(0)) else { panic!() };
    let &[range, None] = members(array.elements) else { panic!() };
    let Node::Subrange(range) = node(&db, range) else { panic!() };
    assert_eq!([range.count, range.lower, range.upper], [id(1).map(Bound::Computed), Some(Bound::Constant(-2)), None]);
    let Node::TemplateParameter(parameter) = node(&db, members(array.template_parameters)[0]) else { panic!() };
    assert_eq!((parameter.tag, &*parameter.name, parameter.ty), (Tag::TEMPLATE_VALUE_PARAMETER, "N", id(0)));
    assert_eq!(node(&db, parameter.value), &Node::Constant(Type::I32, 7));
}

#[test]
fn an_item_has_its_nodes_locations_and_records() {
    let db = Database::new(
        "define i32 @f(i32) !dbg !1 {
           #dbg_declare(i32 %0, !2, !DIExpression(DW_OP_constu, 4096, DW_OP_minus, DW_OP_stack_value), !1)
           add i32 %0, 1, !dbg !2
           call void @llvm.dbg.value(metadata i32 %2, metadata !1, metadata !3), !dbg !2
           ret i32 %2
         }
         !1 = !{}
         !2 = !{}
         !3 = !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_signed)",
    );
    let (debug, map) = (item_debug(&db, db.item("f")), source_map(&db, db.item("f")));
    let (parameter, sum) = (map.find("%0").unwrap(), map.find("%2").unwrap());
    assert_eq!((&debug.nodes[..], debug.locations.get(&sum).copied()), (&[NodeId::new(1)][..], id(2)));
    let [first, second] = &debug.records[..] else { panic!("{debug:?}") };
    assert_eq!((first.kind, &first.values[..], first.before), (RecordKind::Declare, &[parameter][..], Some(sum)));
    assert_eq!((second.kind, &second.values[..], second.variable), (RecordKind::Value, &[sum][..], id(1)));
    // The operand is also the number of an operator.
    let steps = [(Operator::CONSTU, &[4096][..]), (Operator::MINUS, &[]), (Operator::STACK_VALUE, &[])];
    assert_eq!(Vec::from_iter(first.expression.operations()), steps);
    assert_eq!(Vec::from_iter(second.expression.operations()), [(Operator::LLVM_CONVERT, &[8, 5][..])]);
    assert_eq!(db.definition("f").unwrap().body.instructions().count(), 2);
}
