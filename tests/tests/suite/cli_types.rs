//! `pointee types` and `pointee why`.

use serde_json::json;

use crate::sandbox::Sandbox;

const SOURCE: &str = "\
@flag = addrspace(1) global i16 0

define spir_func void @clear(ptr addrspace(1) %p) {
  store float 0.0, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @relay(ptr addrspace(1) %p, ptr addrspace(1) %words, ptr addrspace(1) %idle) {
  %second = getelementptr i8, ptr addrspace(1) %p, i64 4
  call spir_func void @clear(ptr addrspace(1) %second)
  store i32 1, ptr addrspace(1) %words
  call spir_func void @clear(ptr addrspace(1) %words)
  ret void
}
";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", SOURCE);
    sandbox
}

#[test]
fn types_lists_each_pointer() {
    let expected = "\
@flag: i16 addrspace(1)*
@clear
  %p: float addrspace(1)*
@relay
  %p: float addrspace(1)*
  %words: i32 addrspace(1)*
  %idle: i8 addrspace(1)*
  %second: float addrspace(1)*
";
    assert_eq!(sandbox().pointee("types a.ll").text(), expected);
    let expected = json!({
        "definition": "relay", "value": "%second", "type": "float addrspace(1)*", "pointee": "float", "structs": [],
        "file": "a.ll", "line": 9, "column": 3,
    });
    assert_eq!(sandbox().pointee("types a.ll --format json").json()["pointers"][5], expected);
}

#[test]
fn types_spells_out_a_recursive_struct() {
    let sandbox = sandbox();
    sandbox.write("list.ll", include_str!("../../cases/typing/linked-list.ll"));
    let head = &sandbox.pointee("types list.ll --format json").json()["pointers"][0];
    let node = head["pointee"].as_str().unwrap();
    assert_eq!(head["structs"], json!([format!("{node} = type {{ i32, {node} addrspace(1)* }}")]));
}

#[test]
fn a_huge_struct_is_cut_short() {
    let (sandbox, members) = (Sandbox::new(), ["i32"; 5000].join(", "));
    sandbox.write("a.ll", format!("%s = type {{ {members} }}\n@g = addrspace(1) global %s zeroinitializer"));
    let text = sandbox.pointee("types a.ll").text();
    assert!(text.contains("where %s = type { i32, i32, ") && text.ends_with(" …\n") && text.len() < 4200, "{text}");
}

#[test]
fn a_pointer_lists_its_first_eight_structs_once_each() {
    let leaves: String = (0..12).map(|at| format!("%leaf{at} = type {{ i8 }}\n")).collect();
    let members = Vec::from_iter((0..12).map(|at| format!("%leaf0, [2 x {{ %leaf{at} }}]"))).join(", ");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ll", format!("{leaves}%all = type {{ {members} }}\n@g = addrspace(1) global %all zeroinitializer"));
    let listed = sandbox.pointee("types a.ll --format json").json();
    let structs = listed["pointers"][0]["structs"].as_array().unwrap();
    let names = Vec::from_iter(structs.iter().map(|it| it.as_str().unwrap().split(' ').next().unwrap()));
    assert_eq!(names, ["%all", "%leaf0", "%leaf1", "%leaf2", "%leaf3", "%leaf4", "%leaf5", "%leaf6"]);
}

#[test]
fn types_lists_what_it_can_beside_an_error() {
    let sandbox = sandbox();
    sandbox.write("a.ll", format!("{SOURCE}define void @broken() {{\n  ret i32\n}}\n"));
    let ran = sandbox.pointee("types a.ll");
    ran.ends_with(1, "a.ll:1");
    assert!(String::from_utf8_lossy(&ran.stdout).contains("%words: i32"));
}

#[test]
fn why_follows_the_evidence_into_another_function() {
    let expected = "\
%p: float addrspace(1)*

Evidence:
- it is passed to `@clear`, at byte 4
      a.ll:10:3: call spir_func void @clear(ptr addrspace(1) %second)
  which is stored to as `float`
      a.ll:4:3: store float 0.0, ptr addrspace(1) %p
";
    let text = sandbox().pointee("why a.ll @relay %p").text();
    assert!(text.starts_with(expected), "{text}");
    assert!(sandbox().pointee("why a.ll idle").text().contains("Nothing says"));
    assert!(sandbox().pointee("why a.ll @flag").text().contains("is defined as `i16`"));
}

#[test]
fn why_names_the_two_uses_behind_a_cast() {
    let answer = sandbox().pointee("why a.ll %words --format json").json();
    let cast = &answer["explanation"]["casts"][0];
    assert_eq!((&cast["line"], &cast["to"]), (&json!(12), &json!("float addrspace(1)*")));
    let lines = |side: &str| {
        cast[side]["steps"].as_array().unwrap().iter().map(|step| step["line"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(lines("served"), [11]);
    assert_eq!(lines("unserved"), [12, 4]);
    assert!(sandbox().pointee("why a.ll %words").text().contains("These uses disagree"));
}

#[test]
fn why_takes_a_function_with_or_without_its_quotes() {
    let sandbox = sandbox();
    sandbox.write("a.ll", SOURCE.replace("@relay", "@\"the relay\""));
    for function in ["'@\"the relay\"'", "@\"the relay\"", "'the relay'"] {
        let text = sandbox.shell(&format!("$pointee why a.ll {function} %p")).text();
        assert!(text.contains("is passed to `@clear`"), "{text}");
    }
}

#[test]
fn why_needs_one_pointer() {
    sandbox().pointee("why a.ll %p").ends_with(2, "such as `@clear` or `@relay`");
    sandbox().pointee("why a.ll @clear %words").ends_with(2, "is not a pointer");
}
