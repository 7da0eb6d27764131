//! What a user may choose about drawing on a GPU, in terms that need no graphics crate.

/// A way of drawing on the GPU. All of them give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Draw {
    /// An instance for each piece, or for each block of the count pyramid
    Splats,
    /// Each pixel collects the blocks under it
    Gather,
    /// An instance for each piece at any zoom: the stress test
    EveryPiece,
}

/// How the GPU is to draw a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// None leaves it to the renderer, which picks the fastest.
    pub draw: Option<Draw>,
    /// Close up, squares turn into discs with chess figures.
    pub figures: bool,
    /// Zoomed out, a lone piece stays a visible dot instead of fading into the average.
    pub bold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    Vulkan,
    Metal,
    Dx12,
    Gl,
}

/// Which graphics adapter to use. What is left open goes to the most powerful one.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct AdapterChoice {
    /// Use only this graphics API
    #[arg(long, ignore_case = true, help_heading = "GPU")]
    pub backend: Option<Backend>,
    /// Use the adapter whose name contains this text (see `knights adapters`)
    #[arg(long, value_name = "NAME", help_heading = "GPU")]
    pub adapter: Option<String>,
}

impl AdapterChoice {
    /// Whether the user left the choice to us.
    pub fn is_open(&self) -> bool {
        self.backend.is_none() && self.adapter.is_none()
    }
}
