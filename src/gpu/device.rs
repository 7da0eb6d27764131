//! Finds an adapter and opens it.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow, bail};

use super::limits::Limits;
use crate::game::{InputError, quoted};
use crate::picture::{AdapterChoice, Backend};

const DRIVER_ADVICE: &str = if cfg!(target_os = "windows") {
    "Install the current driver from the maker of your graphics card (AMD, Intel or NVIDIA); DirectX 12 or Vulkan is needed."
} else if cfg!(target_os = "macos") {
    "Metal is needed: update macOS, or in a virtual machine switch on graphics acceleration."
} else {
    "Install a Vulkan driver: your card's own, or Mesa's, which also works without a card:\n  \
     Debian, Ubuntu: sudo apt install mesa-vulkan-drivers libvulkan1\n  \
     Fedora:         sudo dnf install mesa-vulkan-drivers vulkan-loader\n  \
     Arch:           sudo pacman -S vulkan-swrast vulkan-icd-loader"
};

/// Starts wgpu on the chosen back ends. A window's display must be given now, for OpenGL's sake.
pub fn instance(choice: &AdapterChoice, display: Option<winit::event_loop::OwnedDisplayHandle>) -> wgpu::Instance {
    let mut descriptor = match display {
        Some(display) => wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        None => wgpu::InstanceDescriptor::new_without_display_handle_from_env(),
    };
    descriptor.backends = match choice.backend {
        Some(Backend::Vulkan) => wgpu::Backends::VULKAN,
        Some(Backend::Metal) => wgpu::Backends::METAL,
        Some(Backend::Dx12) => wgpu::Backends::DX12,
        Some(Backend::Gl) => wgpu::Backends::GL,
        None => descriptor.backends,
    };
    wgpu::Instance::new(descriptor)
}

/// The adapters that can run the renderer and match the choice, best first.
pub async fn adapters(instance: &wgpu::Instance, choice: &AdapterChoice) -> anyhow::Result<Vec<wgpu::Adapter>> {
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.retain(Limits::suffice);
    if adapters.is_empty() {
        let api = choice.backend.map(|backend| format!(" for {backend:?}")).unwrap_or_default();
        bail!("found no graphics adapter{api} that can run compute shaders.\n{DRIVER_ADVICE}");
    }
    adapters.sort_by_key(|adapter| {
        use wgpu::DeviceType::*;
        let info = adapter.get_info();
        let rank =
            [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu].iter().position(|&kind| kind == info.device_type);
        (rank, info.backend == wgpu::Backend::Gl)
    });
    if let Some(wanted) = &choice.adapter {
        let names: Vec<_> = adapters.iter().map(|adapter| describe(&adapter.get_info())).collect();
        adapters.retain(|adapter| describe(&adapter.get_info()).to_lowercase().contains(&wanted.trim().to_lowercase()));
        if adapters.is_empty() {
            bail!(InputError::new(format!("no adapter is called {}: there is {}", quoted(wanted), names.join("; "))));
        }
    }
    Ok(adapters)
}

/// "llvmpipe (Vulkan, software)".
pub fn describe(info: &wgpu::AdapterInfo) -> String {
    let software = if info.device_type == wgpu::DeviceType::Cpu { ", software" } else { "" };
    format!("{} ({:?}{software})", info.name, info.backend)
}

pub fn driver(info: &wgpu::AdapterInfo) -> String {
    format!("{} {}", info.driver, info.driver_info).trim().into()
}

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: Limits,
    /// The first thing that went wrong. wgpu would otherwise panic.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub async fn headless(choice: &AdapterChoice) -> anyhow::Result<Gpu> {
        Gpu::open(&instance(choice, None), choice, None).await
    }

    /// Opens the best adapter that works and, if there is a surface, can draw on it.
    pub async fn open(
        instance: &wgpu::Instance,
        choice: &AdapterChoice,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> anyhow::Result<Gpu> {
        let mut failure = anyhow!("found no graphics adapter that can draw in this window.\n{DRIVER_ADVICE}");
        for adapter in adapters(instance, choice).await? {
            if surface.is_none_or(|surface| adapter.is_surface_supported(surface)) {
                match Gpu::on(adapter).await {
                    Ok(gpu) => return Ok(gpu),
                    Err(error) => failure = error,
                }
            }
        }
        Err(failure)
    }

    async fn on(adapter: wgpu::Adapter) -> anyhow::Result<Gpu> {
        let optional = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::FLOAT32_BLENDABLE;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & optional,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened.with_context(|| format!("cannot open {}", describe(&adapter.get_info())))?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, why| _ = on_loss.set(format!("the device was lost: {why}")));
        Ok(Gpu { limits: Limits::of(&adapter, &device), adapter, device, queue, fault })
    }

    pub fn name(&self) -> String {
        describe(&self.adapter.get_info())
    }

    /// Fails if anything has gone wrong on the device so far.
    pub fn check(&self) -> anyhow::Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(anyhow!("{} failed: {fault}", self.name())))
    }

    /// Blocks until the device has done all that it was given.
    pub fn finish(&self) -> anyhow::Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        self.check()
    }
}
