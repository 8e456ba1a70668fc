//! The language server's memory over many edits. Each types a new name, and makes a new version of a wide struct.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use pointee_lsp_client::{Client, opening};
use serde_json::{Value, json};

use crate::Result;

const URI: &str = "file:///bench.ll";
/// The numbers of edits after which memory is compared.
const MEASURED_AFTER: [usize; 2] = [100, 5000];
const MEMBERS: usize = 100;
/// The members that the functions use: they make a legalised version, a deduced one and a recursive one.
const USED: [&str; 3] = ["i24", "ptr addrspace(1)", "ptr addrspace(1)"];
const OTHERS: [&str; 7] = ["i8", "i16", "i32", "i64", "float", "[3 x i32]", "ptr addrspace(1)"];

/// The rest of the function that has the new name, and the other users of the struct.
const USERS: &str = "
  %at = getelementptr %bench.wide, ptr addrspace(1) %wide, i64 0, i32 0
  store i24 1, ptr addrspace(1) %at
  ret void
}
define spir_func float @bench.read(ptr addrspace(1) %wide) {
  %at = getelementptr %bench.wide, ptr addrspace(1) %wide, i64 0, i32 1
  %data = load ptr addrspace(1), ptr addrspace(1) %at
  %value = load float, ptr addrspace(1) %data
  ret float %value
}
define spir_kernel void @bench.next(ptr addrspace(1) %wide, ptr addrspace(1) %out) {
  %at = getelementptr %bench.wide, ptr addrspace(1) %wide, i64 0, i32 2
  %next = load ptr addrspace(1), ptr addrspace(1) %at
  %value = call spir_func float @bench.read(ptr addrspace(1) %next)
  store float %value, ptr addrspace(1) %out
  ret void
}
";

/// Adds the struct and its users to the end of `module`, and edits them.
pub(crate) fn measure(pointee: &Path, module: &str) -> Result {
    let mut versions = Versions::new();
    let mut client = Client::start(Command::new(pointee), json!({}));
    let line = module.matches('\n').count() + 1;
    client.send_bytes(&opening(URI, &format!("{module}\n{}{USERS}", versions.next())));
    refuse_errors(&client.published(URI, 0))?;
    let mut first = None;
    for count in 1..=MEASURED_AFTER[1] {
        let version = client.edit(URI, (line, 0), (line + 2, 0), &(versions.next() + "\n"));
        refuse_errors(&client.published(URI, version))?;
        if MEASURED_AFTER.contains(&count) {
            let size = resident_megabytes(client.process_id())?;
            let growth = (size / *first.get_or_insert(size) - 1.0) * 100.0;
            println!("  after {count:>4} edits {size:>8.1} MB {growth:>+6.1}%");
        }
    }
    Ok(())
}

fn refuse_errors(diagnostics: &[Value]) -> Result {
    let error = diagnostics.iter().find(|each| each["severity"] == 1);
    error.map_or(Ok(()), |error| Err(format!("the module has an error: {}", error["message"]).into()))
}

struct Versions {
    random: fastrand::Rng,
    members: Vec<&'static str>,
    seen: HashSet<Vec<&'static str>>,
}

impl Versions {
    fn new() -> Self {
        let members = USED.into_iter().chain(OTHERS.into_iter().cycle()).take(MEMBERS).collect();
        Self { random: fastrand::Rng::with_seed(0), members, seen: HashSet::new() }
    }

    /// Two lines that there never were: the struct with one member changed, and the start of a function.
    fn next(&mut self) -> String {
        while !self.seen.insert(self.members.clone()) {
            self.members[self.random.usize(USED.len()..MEMBERS)] = OTHERS[self.random.usize(..OTHERS.len())];
        }
        format!(
            "%bench.wide = type {{ {} }}\ndefine spir_func void @bench.name{}(ptr addrspace(1) %wide) {{",
            self.members.join(", "),
            self.seen.len()
        )
    }
}

fn resident_megabytes(process: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("the process has no resident size")?;
    Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? * 1024.0 / 1e6)
}
