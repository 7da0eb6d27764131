//! The benchmark in the window. It draws at its own size, and stops after each batch for a frame to be shown.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::task::{Context, Waker};

use futures_channel::oneshot;
use winit::window::Window;

use super::GpuTask;
use super::platform::Platform;
use crate::bench::gpu::{Canceled, Observer, Progress, suite};
use crate::bench::report::GpuReport;
use crate::bench::{Report, Workload};
use crate::gpu::Gpu;

/// What the command line asks of the benchmark.
pub struct BenchOptions {
    pub workload: Workload,
    pub label: Option<String>,
    /// Receives the report of each finished run.
    pub reports: Sender<Report>,
}

/// The state that the benchmark shares with the window.
#[derive(Default)]
struct SharedState {
    progress: Progress,
    canvas: Option<wgpu::TextureView>,
    /// Wakes the benchmark once the window has shown `canvas`.
    shown: Option<oneshot::Sender<()>>,
    outcome: Option<anyhow::Result<Report>>,
}

/// A running benchmark, which is canceled when dropped.
pub struct BenchRun {
    state: Rc<RefCell<SharedState>>,
    /// The benchmark's work, unless it has ended or the platform runs it.
    task: Option<GpuTask>,
}

impl BenchRun {
    /// Starts the benchmark that the command line asks for, or else the quick one.
    pub fn start(gpu: &Gpu, options: Option<&BenchOptions>, window: &Arc<Window>, platform: &Platform) -> BenchRun {
        let workload = options.map_or(Workload { quick: true, size: Workload::USUAL_SIZE }, |options| options.workload);
        let label = options.and_then(|options| options.label.clone());
        let state = Rc::default();
        let observer = WindowObserver { state: Rc::downgrade(&state), window: window.clone() };
        let device = gpu.clone();
        let work = async move {
            let measured = suite::run_scored(&device, workload, &observer).await;
            let report = measured.map(|gpu| Report::new(workload, label, GpuReport { in_window: true, ..gpu }));
            if let Some(state) = observer.state.upgrade() {
                state.borrow_mut().outcome = Some(report);
                observer.window.request_redraw();
            }
        };
        BenchRun { state, task: platform.start_task(gpu, Box::pin(work)) }
    }

    pub fn progress(&self) -> Progress {
        self.state.borrow().progress.clone()
    }

    pub fn canvas(&self) -> Option<wgpu::TextureView> {
        self.state.borrow().canvas.clone()
    }

    /// Resumes the benchmark after a frame of the window, and returns its outcome once there is one.
    pub fn advance(&mut self) -> Option<anyhow::Result<Report>> {
        if let Some(shown) = self.state.borrow_mut().shown.take() {
            _ = shown.send(());
        }
        self.task.take_if(|task| task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        self.state.borrow_mut().outcome.take()
    }
}

struct WindowObserver {
    state: Weak<RefCell<SharedState>>,
    window: Arc<Window>,
}

impl Observer for WindowObserver {
    fn on_progress(&self, progress: &Progress) {
        if let Some(state) = self.state.upgrade() {
            state.borrow_mut().progress = progress.clone();
        }
    }

    fn on_frame(&self, canvas: &wgpu::TextureView) -> Result<Option<oneshot::Receiver<()>>, Canceled> {
        let state = self.state.upgrade().ok_or(Canceled)?;
        let mut state = state.borrow_mut();
        let (shown, signal) = oneshot::channel();
        state.canvas = Some(canvas.clone());
        state.shown = Some(shown);
        self.window.request_redraw();
        Ok(Some(signal))
    }
}
