//! Typing in one place after another, key by key, each until the diagnostics arrive.

use std::process::Command;

use pointee_lsp_client::{Client, position_of};
use serde_json::json;

use crate::Result;
use crate::samples::Samples;

const URI: &str = "file:///places.ll";

/// It goes into the middle of the module, so that any module has each kind of place, with few users.
const ADDITION: &str = "
%bench.cell = type { i32, ptr addrspace(1) }
@bench.limit = addrspace(1) global i32 7
define spir_func i32 @bench.read(ptr addrspace(1) %bench.p) #99999 {
  %at = getelementptr %bench.cell, ptr addrspace(1) %bench.p, i64 1, i32 0
  %bench.x = load i32, ptr addrspace(1) %at
  ret i32 %bench.x
}
define spir_kernel void @bench.kernel(ptr addrspace(1) %p) !reqd_work_group_size !9999999 {
  %x = call spir_func i32 @bench.read(ptr addrspace(1) %p)
  store i32 %x, ptr addrspace(1) @bench.limit
  ret void
}
attributes #99999 = { noinline }
!9999999 = !{i32 8}
";

/// `Binding` means nothing to a kernel.
const WARNED: &str = "@bench.warned = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 33, i32 0}}\n";

/// The name of a place, the text that it follows, and what is typed there.
const PLACES: [(&str, &str, &str); 7] = [
    ("body", "i64 1, i32 0\n  %bench.x = load i32, ptr addrspace(1) %at", "\n  store i32 0, ptr addrspace(1) %at"),
    ("signature", "@bench.read(ptr addrspace(1) %bench.p", ", float %scale, i64 %count"),
    ("variable", "@bench.limit = addrspace(1) global i32 7", "00000, align 16"),
    ("type", "%bench.cell = type { i32", ", float, [4 x i16], i64"),
    ("attributes", "#99999 = { noinline", " nounwind convergent"),
    ("metadata", "!9999999 = !{i32 8", ", i32 16, i32 2"),
    (
        "new function",
        "ret i32 %bench.x\n}\n",
        "define void @bench.new(ptr %p) {\n  store i8 0, ptr %p\n  ret void\n}\n",
    ),
];

/// `opening` is the time from opening the module to its diagnostics.
pub(crate) fn print(program: impl Fn() -> Command, module: &str, opening: f64) -> Result {
    let middle =
        module[..module.floor_char_boundary(module.len() / 2)].rfind("\n}\n").map_or(module.len(), |at| at + 3);
    for (beside, label, places) in [("", "", &PLACES[..]), (WARNED, ", warned", &PLACES[..1])] {
        let text = [&module[..middle], beside, ADDITION, &module[middle..]].concat();
        let mut client = Client::start(program(), json!({}));
        client.open(URI, &text);
        let warnings = client.published(URI, 0).iter().filter(|it| it["code"] == "ignored-decoration").count();
        if !beside.is_empty() && warnings == 0 {
            return Err("the warning is missing".into());
        }
        for (name, after, typed) in places {
            let start =
                position_of(&text, middle + text[middle..].find(after).ok_or("a place is missing")? + after.len());
            let (mut cursor, mut samples) = (start, Samples::default());
            for key in typed.chars() {
                samples.measure(|| {
                    let version = client.edit(URI, cursor, cursor, &key.to_string());
                    client.published(URI, version)
                });
                cursor = if key == '\n' { (cursor.0 + 1, 0) } else { (cursor.0, cursor.1 + 1) };
            }
            let version = client.edit(URI, start, cursor, "");
            client.published(URI, version);
            println!("  {:<14}{samples}1/{:.1} of opening", format!("{name}{label}"), opening / samples.median());
        }
    }
    Ok(())
}
