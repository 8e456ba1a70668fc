//! Programs that know one address space. Their pointers lead to the stack, to variables and to the buffers, and travel
//! by every way that such a language has.

use fastrand::Rng;

use super::types::pick;
use super::{BUFFERS, Program, input};

/// The first words of the output, which the program may write through its pointers.
const SCRATCH_WORDS: usize = 4;

/// The table holds only constants, since PoCL crashes on some other addresses in an initializer.
const PRELUDE: &str = "\
@test.words = internal global [4 x i64] [i64 11, i64 12, i64 13, i64 14]
@test.fixed = private constant [4 x i64] [i64 21, i64 22, i64 23, i64 24]
@test.record = internal global { i64, ptr, [2 x ptr] } zeroinitializer
@test.other = private constant [4 x i64] [i64 41, i64 42, i64 43, i64 44]
@test.table = private constant [2 x ptr] [ptr @test.fixed, ptr @test.other]
@test.choosers = private constant [2 x ptr] [ptr @test.first, ptr @test.second]

define internal ptr @test.first(ptr %a, ptr %b) noinline {
  %slot = alloca ptr
  store ptr %a, ptr %slot
  %kept = load ptr, ptr %slot
  ret ptr %kept
}

define internal ptr @test.second(ptr %a, ptr %b) noinline {
  ret ptr %b
}

define internal { i32, ptr } @test.wrap(ptr %a) noinline {
  %pair = insertvalue { i32, ptr } { i32 1, ptr poison }, ptr %a, 1
  ret { i32, ptr } %pair
}

define internal ptr @test.member(ptr byval({ i64, ptr, [2 x ptr] }) %record) noinline {
  %field = getelementptr i8, ptr %record, i64 8
  %held = load ptr, ptr %field
  store ptr null, ptr %field
  ret ptr %held
}

define internal void @test.copy(ptr %to, ptr %from) noinline {
entry:
  br label %loop
loop:
  %at = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i8, ptr %from, i64 %at
  %target = getelementptr i8, ptr %to, i64 %at
  %byte = load i8, ptr %source
  store i8 %byte, ptr %target
  %next = add i64 %at, 1
  %more = icmp ult i64 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret void
}
";

const RECORD: &str = "{ i64, ptr, [2 x ptr] }";

/// It points to an `i64`.
#[derive(Clone)]
struct Pointer {
    name: String,
    is_writable: bool,
}

struct Writer {
    rng: Rng,
    lines: Vec<String>,
    pointers: Vec<Pointer>,
    observed: Vec<String>,
    /// The `alloca`s so far.
    records: usize,
}

/// Each makes a pointer that is one of two others.
const WAYS: &[fn(&mut Writer, &str, &str) -> String] = &[
    |w, a, b| {
        let condition = w.condition();
        w.value(format!("select i1 {condition}, ptr {a}, ptr {b}"))
    },
    Writer::phi,
    |w, a, b| {
        let callee = pick(&mut w.rng, &["first", "second"]);
        w.value(format!("call ptr @test.{callee}(ptr {a}, ptr {b})"))
    },
    |w, a, b| {
        let callee = w.element("@test.choosers");
        w.value(format!("call ptr {callee}(ptr {a}, ptr {b})"))
    },
    |w, a, _| {
        let pair = w.value(format!("call {{ i32, ptr }} @test.wrap(ptr {a})"));
        w.value(format!("extractvalue {{ i32, ptr }} {pair}, 1"))
    },
    |w, a, b| {
        let record = w.record(a, b);
        let array = w.value(format!("getelementptr {RECORD}, ptr {record}, i64 0, i32 2"));
        w.element(&array)
    },
    |w, a, b| {
        let record = w.record(a, b);
        w.value(format!("call ptr @test.member(ptr byval({RECORD}) {record})"))
    },
    Writer::copied,
    |w, a, b| {
        let field = w.field(a, a);
        let old = w.value(format!("atomicrmw xchg ptr {field}, ptr {b} seq_cst"));
        let pair = w.value(format!("cmpxchg ptr {field}, ptr {b}, ptr {old} seq_cst seq_cst"));
        w.value(format!("extractvalue {{ ptr, i1 }} {pair}, 0"))
    },
    |w, a, _| {
        let address = w.value(format!("ptrtoint ptr {a} to i64"));
        let tagged = w.value(format!("or i64 {address}, 1"));
        let plain = w.value(format!("and i64 {tagged}, -2"));
        w.value(format!("inttoptr i64 {plain} to ptr"))
    },
    |w, a, b| {
        let (condition, [a, b]) = (w.condition(), [a, b].map(|it| w.value(format!("ptrtoint ptr {it} to i64"))));
        let address = w.value(format!("select i1 {condition}, i64 {a}, i64 {b}"));
        w.value(format!("inttoptr i64 {address} to ptr"))
    },
];

pub fn program(seed: u64, statements: usize) -> Program {
    let mut rng = Rng::with_seed(seed);
    let (input, observed) = (input(&mut rng), vec!["the scratch memory".to_owned(); SCRATCH_WORDS]);
    let mut writer = Writer { rng, lines: Vec::new(), pointers: Vec::new(), observed, records: 0 };
    // With few kinds of memory and few ways, more pointers have a named space.
    (0..writer.rng.usize(1..=4)).for_each(|_| writer.origin());
    let ways: Vec<_> = (0..writer.rng.usize(2..=WAYS.len())).map(|_| pick(&mut writer.rng, WAYS)).collect();
    for _ in 0..statements {
        let [a, b] = [(); 2].map(|()| writer.rng.choice(&writer.pointers).cloned().expect("there is an origin"));
        let name = pick(&mut writer.rng, &ways)(&mut writer, &a.name, &b.name);
        writer.publish(Pointer { name, is_writable: a.is_writable && b.is_writable }, &a.name);
    }
    let records: String = (0..writer.records).map(|at| format!("  %record{at} = alloca {RECORD}\n")).collect();
    let definitions = format!(
        "{PRELUDE}\ndefine spir_kernel void @test({BUFFERS}) {{\n{records}  %own = alloca [4 x i64]\n  \
         store [4 x i64] [i64 31, i64 32, i64 33, i64 34], ptr %own\n  {}\n  ret void\n}}\n",
        writer.lines.join("\n  ")
    );
    let declarations = vec!["declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)".to_owned()];
    Program { definitions, declarations, input, observed: writer.observed }
}

impl Writer {
    fn value(&mut self, expression: String) -> String {
        let name = format!("%v{}", self.lines.len());
        self.lines.push(format!("{name} = {expression}"));
        name
    }

    fn origin(&mut self) {
        let (base, is_writable) = match self.rng.u8(..6) {
            0 => ("%own".to_owned(), true),
            1 => ("@test.words".to_owned(), true),
            2 => ("@test.fixed".to_owned(), false),
            3 => (self.element("@test.table"), false),
            4 => (self.value("addrspacecast ptr addrspace(1) %in to ptr".into()), false),
            _ => (self.value("addrspacecast ptr addrspace(1) %out to ptr".into()), true),
        };
        for index in [0, 2] {
            let name = self.value(format!("getelementptr i64, ptr {base}, i64 {index}"));
            self.pointers.push(Pointer { name, is_writable });
        }
    }

    fn condition(&mut self) -> String {
        let at = self.rng.u8(..);
        let address = self.value(format!("getelementptr i8, ptr addrspace(1) %in, i64 {at}"));
        let byte = self.value(format!("load i8, ptr addrspace(1) {address}"));
        self.value(format!("trunc i8 {byte} to i1"))
    }

    /// One of the two pointers of an array.
    fn element(&mut self, array: &str) -> String {
        let condition = self.condition();
        let index = self.value(format!("zext i1 {condition} to i64"));
        let address = self.value(format!("getelementptr ptr, ptr {array}, i64 {index}"));
        self.value(format!("load ptr, ptr {address}"))
    }

    fn phi(&mut self, a: &str, b: &str) -> String {
        let (condition, id) = (self.condition(), self.lines.len());
        self.lines.push(format!("br i1 {condition}, label %a{id}, label %b{id}"));
        self.lines.extend(["a", "b"].map(|side| format!("{side}{id}: br label %join{id}")));
        self.lines.push(format!("join{id}:"));
        self.value(format!("phi ptr [ {a}, %a{id} ], [ {b}, %b{id} ]"))
    }

    /// A record on the stack or in a variable, whose pointers are `a`, `b` and `a`.
    fn record(&mut self, a: &str, b: &str) -> String {
        let is_own = self.rng.bool();
        let record = if is_own { format!("%record{}", self.records) } else { "@test.record".to_owned() };
        self.records += usize::from(is_own);
        for (offset, pointer) in [(8, a), (16, b), (24, a)] {
            let field = self.value(format!("getelementptr i8, ptr {record}, i64 {offset}"));
            self.lines.push(format!("store ptr {pointer}, ptr {field}"));
        }
        record
    }

    /// The address of a member that holds `a`.
    fn field(&mut self, a: &str, b: &str) -> String {
        let record = self.record(a, b);
        self.value(format!("getelementptr {RECORD}, ptr {record}, i64 0, i32 1"))
    }

    /// A pointer moves from one place to another as something else.
    fn copied(&mut self, a: &str, b: &str) -> String {
        let (from, record) = (self.field(a, b), self.record(b, a));
        let to = self.value(format!("getelementptr i8, ptr {record}, i64 16"));
        let line = match self.rng.u8(..3) {
            0 => format!("call void @llvm.memcpy.p0.p0.i64(ptr {to}, ptr {from}, i64 8, i1 false)"),
            1 => format!("call void @test.copy(ptr {to}, ptr {from})"),
            _ => format!("store i64 {}, ptr {to}", self.value(format!("load i64, ptr {from}"))),
        };
        self.lines.push(line);
        self.value(format!("load ptr, ptr {to}"))
    }

    /// Observes what the pointer points to and whether it is the `other`, and changes that word if it may.
    fn publish(&mut self, pointer: Pointer, other: &str) {
        let name = &pointer.name;
        let (word, is_same) =
            (self.value(format!("load i64, ptr {name}")), self.value(format!("icmp eq ptr {name}, {other}")));
        let (bit, doubled) =
            (self.value(format!("zext i1 {is_same} to i64")), self.value(format!("shl i64 {word}, 1")));
        let seen = self.value(format!("or i64 {doubled}, {bit}"));
        let slot = self.value(format!("getelementptr i64, ptr addrspace(1) %out, i64 {}", self.observed.len()));
        self.lines.push(format!("store i64 {seen}, ptr addrspace(1) {slot}"));
        self.lines.extend(pointer.is_writable.then(|| format!("store i64 {seen}, ptr {name}")));
        self.observed.push(name.clone());
        self.pointers.push(pointer);
    }
}
