//! The process that talks to the OpenCL driver.

use std::error::Error;
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fs, ptr, thread};

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device};
use opencl3::error_codes::ClError;
use opencl3::kernel::{ExecuteKernel, Kernel, create_kernel};
use opencl3::memory::{
    self, Buffer, CL_MEM_COPY_HOST_PTR, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_READ_WRITE, ClMem, Sampler,
};
use opencl3::program::{Program, link_program};
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format, cl_mem_flags};

use super::{Argument, Image, Launch, Outputs, PLATFORM, REFUSAL, REQUEST, RESULT, Setup};

/// After this long, a launch is taken to hang.
const PATIENCE: Duration = Duration::from_secs(300);
const COPIED: cl_mem_flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;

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
        match run(&context, &queue, &serde_json::from_slice(&fs::read(folder.join(REQUEST))?)?) {
            Ok(outputs) => fs::write(folder.join(RESULT), serde_json::to_vec(&outputs)?)?,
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
fn run(context: &Context, queue: &CommandQueue, launch: &Launch) -> Result<Outputs> {
    let kernel = kernel(context, &launch.binary, &launch.setup.libraries)?;
    let mut outputs = Outputs { buffer: vec![0; launch.output_length], images: Vec::new() };
    let (from, to) = (buffer(context, &launch.input)?, buffer(context, &outputs.buffer)?);
    let (mut samplers, mut images) = (Vec::new(), Vec::new());
    let Setup { global_size, local_size, global_offset, arguments, .. } = &launch.setup;
    // SAFETY: every argument lives to the end, and each read blocks until it has filled a vector of its source's size.
    // What the kernel itself may do to this process is why it is a child.
    unsafe {
        let mut execution = ExecuteKernel::new(&kernel);
        execution.set_arg(&from).set_arg(&to);
        for argument in arguments {
            match *argument {
                Argument::Local { bytes } => execution.set_arg_local_buffer(bytes),
                Argument::Sampler { is_normalized, addressing, filter } => {
                    let sampler = Sampler::create(context, is_normalized.into(), addressing, filter)?;
                    execution.set_arg(&samplers.push_mut(sampler).get())
                }
                Argument::Image(ref wanted) => {
                    execution.set_arg(&images.push_mut((image(context, wanted)?, wanted)).0.get())
                }
            };
        }
        execution.set_global_work_sizes(if global_size.is_empty() { &[1] } else { global_size });
        execution.set_local_work_sizes(local_size).set_global_work_offsets(global_offset).enqueue_nd_range(queue)?;
        if launch.output_length > 0 {
            queue.enqueue_read_buffer(&to, CL_BLOCKING, 0, &mut outputs.buffer, &[])?;
        }
        for (image, Image { region, pixels, .. }) in &images {
            let into = outputs.images.push_mut(pixels.clone()).as_mut_ptr().cast();
            queue.enqueue_read_image(image, CL_BLOCKING, [0; 3].as_ptr(), region.as_ptr(), 0, 0, into, &[])?;
        }
    }
    Ok(outputs)
}

#[expect(unsafe_code, reason = "OpenCL's calls take raw pointers")]
fn kernel(context: &Context, binary: &[u8], libraries: &[Vec<u8>]) -> Result<Kernel> {
    let (devices, options) = (context.devices(), "-cl-std=CL3.0");
    let mut programs = Vec::new();
    for binary in [binary].into_iter().chain(libraries.iter().map(Vec::as_slice)) {
        let program = programs.push_mut(Program::create_from_il(context, binary)?);
        let built = if libraries.is_empty() {
            program.build(devices, options)
        } else {
            program.compile(devices, options, &[], &[])
        };
        if let Err(error) = built {
            return Err(format!("{error}: {}", program.get_build_log(context.default_device())?).into());
        }
    }
    if libraries.is_empty() {
        return Ok(Kernel::create(&programs[0], "test")?);
    }
    let inputs = Vec::from_iter(programs.iter().map(Program::get));
    // `Program::link` passes a program where the context belongs.
    // SAFETY: the devices are those of the context, and there is no callback.
    let linked = unsafe { link_program(context.get(), devices, c"", &inputs, None, ptr::null_mut()) };
    Ok(Kernel::new(linked.and_then(|program| create_kernel(program, c"test")).map_err(ClError)?))
}

#[expect(unsafe_code, reason = "OpenCL's calls take raw pointers")]
fn buffer(context: &Context, bytes: &[u8]) -> Result<Buffer<u8>> {
    // OpenCL has no empty buffer.
    let bytes = if bytes.is_empty() { &[0; 8] } else { bytes };
    // SAFETY: the driver only copies the bytes, and as many as there are.
    Ok(unsafe { Buffer::create(context, COPIED, bytes.len(), bytes.as_ptr().cast_mut().cast()) }?)
}

#[expect(unsafe_code, reason = "OpenCL's calls take raw pointers")]
fn image(context: &Context, image: &Image) -> Result<memory::Image> {
    let backing = (image.kind == CL_MEM_OBJECT_IMAGE1D_BUFFER).then(|| buffer(context, &image.pixels)).transpose()?;
    let format = cl_image_format { image_channel_order: image.order, image_channel_data_type: image.channel };
    let description = cl_image_desc {
        image_type: image.kind,
        image_width: image.region[0],
        image_height: image.region[1],
        image_depth: image.region[2],
        image_array_size: image.layers(),
        image_row_pitch: 0,
        image_slice_pitch: 0,
        num_mip_levels: 0,
        num_samples: 0,
        buffer: backing.as_ref().map_or(ptr::null_mut(), Buffer::get),
    };
    let (flags, pixels) = if backing.is_some() { (0, ptr::null()) } else { (COPIED, image.pixels.as_ptr()) };
    // SAFETY: the driver only copies the pixels, which fill the image. An image retains its buffer.
    Ok(unsafe { memory::Image::create(context, flags, &format, &description, pixels.cast_mut().cast()) }?)
}
