//! The process that talks to the OpenCL driver.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fs, ptr, thread};

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device};
use opencl3::kernel::{ExecuteKernel, Kernel};
use opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR, CL_MEM_READ_WRITE};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use super::{INPUT, MODULE, OUTPUT, PLATFORM, REFUSAL, RESULT};

/// After this long, a launch is taken to hang.
const PATIENCE: Duration = Duration::from_secs(300);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Answers the launch in each folder, on the first device of the first platform.
pub fn serve(folders: &[PathBuf]) -> ExitCode {
    if let Err(error) = answer_all(folders) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn answer_all(folders: &[PathBuf]) -> Result<()> {
    let platform = *opencl3::platform::get_platforms()?.first().ok_or("there is no OpenCL platform")?;
    let device = *platform.get_devices(CL_DEVICE_TYPE_ALL)?.first().ok_or("the platform has no device")?;
    let context = Context::from_device(&Device::new(device))?;
    let queue = CommandQueue::create_default(&context, 0)?;
    let heartbeat = start_watchdog();
    for folder in folders {
        fs::write(folder.join(PLATFORM), platform.name()?)?;
        match launch(&context, &queue, folder) {
            Ok(output) => fs::write(folder.join(RESULT), output)?,
            Err(error) => fs::write(folder.join(REFUSAL), error.to_string())?,
        }
        heartbeat.send(())?;
    }
    Ok(())
}

fn start_watchdog() -> Sender<()> {
    let (heartbeat, beats) = mpsc::channel();
    thread::spawn(move || {
        let silence = std::iter::repeat_with(|| beats.recv_timeout(PATIENCE)).find_map(|beat| beat.err());
        if silence == Some(RecvTimeoutError::Timeout) {
            eprintln!("no answer in {PATIENCE:?}");
            process::abort();
        }
    });
    heartbeat
}

#[expect(unsafe_code, reason = "OpenCL's calls take raw pointers")]
fn launch(context: &Context, queue: &CommandQueue, folder: &Path) -> Result<Vec<u8>> {
    let mut program = Program::create_from_il(context, &fs::read(folder.join(MODULE))?)?;
    if let Err(error) = program.build(context.devices(), "-cl-std=CL3.0") {
        return Err(format!("{error}: {}", program.get_build_log(context.default_device())?).into());
    }
    let kernel = Kernel::create(&program, "test")?;
    let (mut input, mut output) = (fs::read(folder.join(INPUT))?, fs::read(folder.join(OUTPUT))?);
    // SAFETY: each buffer copies as many bytes as its vector has, and the read blocks until `output` is filled. What the
    // kernel itself may do to this process is why it is a child.
    unsafe {
        let buffer = |bytes: &mut [u8]| {
            let flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
            Buffer::<u8>::create(context, flags, bytes.len(), ptr::from_mut(bytes).cast())
        };
        let (from, to) = (buffer(&mut input)?, buffer(&mut output)?);
        ExecuteKernel::new(&kernel).set_arg(&from).set_arg(&to).set_global_work_size(1).enqueue_nd_range(queue)?;
        queue.enqueue_read_buffer(&to, CL_BLOCKING, 0, &mut output, &[])?;
    }
    Ok(output)
}
