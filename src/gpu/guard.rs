//! Tells a failing device from a bug in Knights. The first becomes an error to recover from, and the second a panic.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, Once, OnceLock};

use wgpu::wgc::present::{ConfigureSurfaceError, SurfaceError};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// Whether the device in use has failed. wgpu says so on the thread that meets the failure, before it panics.
    static HAS_DEVICE_FAILED: Cell<bool> = const { Cell::new(false) };
    /// Whether a failing device caused the latest panic.
    static IS_DEVICE_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// The first failure that wgpu has reported of a device or its driver. Clones share it.
#[derive(Clone, Default)]
pub struct DeviceFailure(Arc<OnceLock<String>>);

impl DeviceFailure {
    /// Listens to a new device. From now on, an invalid call on it panics.
    pub fn watch(device: &wgpu::Device) -> DeviceFailure {
        HAS_DEVICE_FAILED.set(false);
        let failure = DeviceFailure::default();
        let on_error = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error| on_error.handle(&error)));
        let on_loss = failure.clone();
        device.set_device_lost_callback(move |_, why| on_loss.record(format!("the device was lost {why}").trim()));
        failure
    }

    pub fn get(&self) -> Option<&String> {
        self.0.get()
    }

    fn handle(&self, error: &wgpu::Error) {
        // Whatever is made on a failed device is invalid, so the calls that follow a failure are too.
        if self.get().is_none() && is_invalid_call(error) && !std::thread::panicking() {
            panic!("an invalid call to the graphics device, which is a bug in Knights: {error}");
        }
        self.record(&error.to_string());
    }

    fn record(&self, reason: &str) {
        HAS_DEVICE_FAILED.set(true);
        self.0.get_or_init(|| reason.into());
    }
}

/// Whether an error is the caller's fault. A surface that the driver refuses is not, though wgpu calls it invalid too.
fn is_invalid_call(error: &wgpu::Error) -> bool {
    use ConfigureSurfaceError::{InvalidViewFormat, PreviousOutputExists, TooLarge, ZeroArea};
    let is_refused_surface = anyhow::Chain::new(error).any(|cause| match cause.downcast_ref() {
        Some(InvalidViewFormat(..) | PreviousOutputExists | TooLarge { .. } | ZeroArea) => false,
        Some(_) => true,
        None => matches!(cause.downcast_ref(), Some(SurfaceError::Invalid)),
    });
    matches!(error, wgpu::Error::Validation { .. }) && !is_refused_surface
}

/// Whether a failing device caused a panic. wgpu and egui-wgpu panic on a device that has failed. wgpu-hal gets only
/// validated calls, and panics with no earlier report when the driver refuses one.
fn is_caused_by_device(panic: &PanicHookInfo) -> bool {
    let file = panic.location().map_or("", |location| location.file());
    file.contains("wgpu-hal") || (file.contains("wgpu") && HAS_DEVICE_FAILED.get())
}

/// Runs work on a device, and turns a panic that a failing device causes into an error. Any other panic goes on.
pub fn guarded<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    // In a browser a panic cannot be caught, and the page's own hook reports it.
    if cfg!(panic = "abort") {
        return work();
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            IS_DEVICE_PANIC.set(IS_GUARDED.get() && is_caused_by_device(panic));
            if IS_DEVICE_PANIC.get() { log::warn!("{panic}") } else { usual_hook(panic) }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    match outcome {
        Ok(result) => result,
        Err(_) if IS_DEVICE_PANIC.take() => Err(anyhow::anyhow!("the graphics device was lost")),
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// Drops what was made on a device that may have failed.
pub fn discard<T>(made: T) {
    let _ = guarded(|| {
        drop(made);
        Ok(())
    });
}
