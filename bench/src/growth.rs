//! How time and memory grow when a module grows tenfold in one direction.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::processes::{build_pointee, succeed};
use crate::samples::Samples;
use crate::shapes::shape::Shape;
use crate::shapes::ways::{BUILD, Form, Way};
use crate::{Options, Result, linking, shapes};

/// Processor time, which another busy program disturbs less than it does the clock, and peak memory.
struct Cost {
    milliseconds: f64,
    bytes: f64,
}

pub(crate) fn run(options: &Options) -> Result {
    let pointee = options.pointee.clone().map_or_else(build_pointee, Ok)?;
    println!(
        "The median processor time of {} runs, and how it and peak memory grow at ten times the size.",
        options.runs
    );
    let (mut rows, mut most_time, mut most_memory) = (0, 0.0, 0.0);
    for shape in shapes::all().filter(|shape| options.shape.iter().all(|part| shape.name.contains(part))) {
        println!("{}, {} {}", shape.name, shape.size, shape.flags);
        for &way in [BUILD].iter().chain(shape.ways) {
            let [small, large] = measure(&pointee, shape, way, options)?;
            let (time, memory) = (large.milliseconds / small.milliseconds, large.bytes / small.bytes);
            let (name, milliseconds) = (format!("{:?}: {}", way.form, way.command), small.milliseconds);
            println!("  {name:<50}{milliseconds:>8.1} ms   time {time:>5.1}x   memory {memory:>4.1}x");
            (rows, most_time, most_memory) = (rows + 1, time.max(most_time), memory.max(most_memory));
        }
    }
    if rows == 0 {
        return Err("no shape has such a name".into());
    }
    println!("In {rows} measurements, at most {most_time:.1} times the time and {most_memory:.1} times the memory.");
    Ok(())
}

/// At the shape's size and at ten times that. The two take turns, so that a slow spell of the machine meets both.
fn measure(pointee: &Path, shape: &Shape, way: Way, options: &Options) -> Result<[Cost; 2]> {
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    let mut sizes = [
        (command(pointee, shape, shape.size, way, folders[0].path())?, Vec::new()),
        (command(pointee, shape, 10 * shape.size, way, folders[1].path())?, Vec::new()),
    ];
    for _ in 0..options.runs.get() {
        for (command, usages) in &mut sizes {
            let usage = command.spawn()?.wait4()?;
            if usage.status.code() != Some((shape.is_refused || way.is_refused).into()) {
                return Err(format!("`{}` ended with {} on {}", way.command, usage.status, shape.name).into());
            }
            usages.push(usage.rusage);
        }
    }
    Ok(sizes.map(|(_, usages)| Cost {
        milliseconds: Samples::from_iter(usages.iter().map(|it| it.utime + it.stime)).median(),
        bytes: usages.iter().map(|it| it.maxrss as f64).fold(0.0, f64::max),
    }))
}

fn command(pointee: &Path, shape: &Shape, size: usize, way: Way, folder: &Path) -> Result<Command> {
    let input = write_input(pointee, shape, size, way.form, folder)?;
    if way.form == Form::Document {
        // A child's cost includes that of the children that it has waited for.
        let mut client = Command::new(env::current_exe()?);
        client.arg("--browse").arg(pointee).arg(input);
        return Ok(client);
    }
    let mut command = Command::new(pointee);
    command.args(way.command.split(' ')).arg(input).stdout(Stdio::null()).stderr(Stdio::null());
    // A binary was built with them.
    command.args(shape.flags.split_whitespace().filter(|_| way.form != Form::Spirv));
    if way.command.starts_with("build") {
        command.arg("-o").arg(folder.join("output"));
    }
    Ok(command)
}

pub(crate) fn write_shape(name: &str, size: &str, folder: &Path) -> Result {
    let shape = shapes::all().find(|shape| shape.name == name).ok_or("no shape has that name")?;
    linking::write_inputs(folder, shape.inputs(size.parse()?).iter())
}

/// Gives the argument that names it.
fn write_input(pointee: &Path, shape: &Shape, size: usize, form: Form, folder: &Path) -> Result<PathBuf> {
    // The peak memory of a child is at least that of its parent, so this process must never hold the text.
    succeed(Command::new(env::current_exe()?).args(["--write-shape", shape.name, &size.to_string()]).arg(folder))?;
    let texts = linking::inputs_in(folder);
    let (program, arguments, name) = match form {
        Form::Text => return Ok(texts.into()),
        Form::Document => return Ok(folder.join("0.ll")),
        Form::Bitcode => ("llvm-as-22".as_ref(), "--disable-verify -o".to_owned(), "input.bc"),
        Form::Archive => ("llvm-ar-22".as_ref(), "qcS".to_owned(), "input.a"),
        Form::Spirv => (pointee, format!("build {} -o", shape.flags), "input.spv"),
    };
    succeed(Command::new(program).args(arguments.split_whitespace()).arg(folder.join(name)).arg(texts))?;
    Ok(folder.join(name))
}
