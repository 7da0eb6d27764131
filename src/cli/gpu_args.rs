//! The flags that choose a graphics adapter, and how it draws.

use crate::game::bytes::Bytes;
use crate::picture::{AdapterChoice, Backend, Draw, GpuLimits};

#[derive(clap::Args)]
pub struct AdapterFilterArgs {
    /// Use only this graphics API
    #[arg(long, ignore_case = true, help_heading = "GPU")]
    backend: Option<Backend>,
    /// Use the adapter whose name contains this text (see `knights adapters`)
    #[arg(long, value_name = "NAME", help_heading = "GPU")]
    adapter: Option<String>,
}

impl AdapterFilterArgs {
    pub fn choice(&self) -> AdapterChoice {
        AdapterChoice { backend: self.backend, adapter: self.adapter.clone(), ..AdapterChoice::default() }
    }
}

// clap leaves the group of a struct with a flattened field empty, and `bench --compare` conflicts with this group.
#[derive(clap::Args)]
#[group(args = ["backend", "adapter", "gpu_memory", "gpu_limits"])]
pub struct AdapterArgs {
    #[command(flatten)]
    filter: AdapterFilterArgs,
    /// The memory limit on the GPU, such as 256M [default: 512M]
    #[arg(long, value_name = "SIZE", help_heading = "GPU")]
    gpu_memory: Option<Bytes>,
    /// Use only the features and limits that this standard guarantees
    #[arg(long, value_name = "STANDARD", ignore_case = true, help_heading = "GPU")]
    gpu_limits: Option<GpuLimits>,
}

impl AdapterArgs {
    pub fn choice(&self) -> AdapterChoice {
        AdapterChoice { gpu_memory: self.gpu_memory, gpu_limits: self.gpu_limits, ..self.filter.choice() }
    }
}

#[derive(clap::Args)]
pub struct DrawArgs {
    /// Force one way of drawing on the GPU
    #[arg(long, value_name = "WAY", ignore_case = true, help_heading = "GPU")]
    pub draw: Option<Draw>,
    #[command(flatten)]
    pub adapter: AdapterArgs,
}

impl DrawArgs {
    pub fn asks_for_gpu(&self) -> bool {
        self.draw.is_some() || !self.adapter.choice().is_open()
    }
}

#[cfg(not(feature = "gpu"))]
pub fn built_without_gpu() -> anyhow::Error {
    anyhow::anyhow!("this build has no GPU support: build Knights with its default features")
}
