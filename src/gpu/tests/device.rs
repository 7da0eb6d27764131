//! What depends on the device: the way that is picked for it, and its faults.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::gpu::guarded;
use crate::gpu::resource::buffer;

#[test]
fn a_card_splats_at_every_zoom_and_software_gathers_where_splats_are_many() {
    let subject = Subject::played(LOPSIDED, 200_000);
    on_each_device(|mut gpu| {
        let cases = [
            (AdapterClass::Discrete, 0.02, Way::Splats(ShadedBy::Device)),
            (AdapterClass::Discrete, 1.0, Way::Splats(ShadedBy::Device)),
            (AdapterClass::Discrete, 25.0, Way::Splats(ShadedBy::Device)),
            (AdapterClass::Software, 1.0, Way::Gather(ShadedBy::Cpu)),
            (AdapterClass::Software, 25.0, Way::Splats(ShadedBy::Cpu)),
        ];
        for (class, scale, way) in cases {
            gpu.limits.class = class;
            let screen = &mut Offscreen::adaptive(&gpu);
            let way = if gpu.limits.compute { way } else { Way::Gather(ShadedBy::Cpu) };
            let camera = camera((0.0, 0.0), scale, (375, 375));
            let pixels = subject.drawn_by(way, screen, camera, Style::default());
            assert_close(&pixels, &subject.on_cpu(camera), camera, Draw::Splats);
        }
    });
}

#[test]
fn a_single_picture_is_gathered() {
    on_each_device(|mut gpu| {
        let subject = Subject::played(LOPSIDED, 1000);
        for class in [AdapterClass::Discrete, AdapterClass::Software] {
            gpu.limits.class = class;
            let by = if gpu.limits.is_software() || !gpu.limits.compute { ShadedBy::Cpu } else { ShadedBy::Device };
            let camera = camera((0.0, 0.0), 3.0, (15, 15));
            let pixels = subject.drawn_by(Way::Gather(by), &mut Offscreen::new(&gpu), camera, Style::default());
            assert!(pixels == subject.on_cpu(camera));
        }
    });
}

/// A failure is for good, so these tests need devices of their own. On OpenGL those would share a context.
fn on_each_new_device(test: impl Fn(Gpu)) {
    on_each_device(|shared| {
        if shared.adapter.get_info().backend != wgpu::Backend::Gl {
            test(pollster::block_on(Gpu::on(shared.adapter, &AdapterChoice::default())).unwrap());
        }
    });
}

/// The message of the panic that must get past the guard.
fn panic_of<T>(work: impl FnOnce() -> T) -> String {
    let guarded_work = AssertUnwindSafe(|| guarded(|| Ok(work())).is_ok());
    let payload = catch_unwind(guarded_work).unwrap_err();
    let formatted = payload.downcast_ref::<String>().cloned();
    formatted.unwrap_or_else(|| payload.downcast_ref::<&str>().unwrap().to_string())
}

fn make_oversized_buffer(gpu: &Gpu) {
    buffer(gpu, "too large", 1 << 60, wgpu::BufferUsages::STORAGE);
}

/// Makes egui-wgpu panic, on any device.
fn update_unknown_texture(gpu: &Gpu) -> anyhow::Result<()> {
    let mut panels = egui_wgpu::Renderer::new(&gpu.device, wgpu::TextureFormat::Rgba8Unorm, Default::default());
    let patch = egui::epaint::ImageDelta::partial([0, 0], egui::ColorImage::example(), Default::default());
    panels.update_texture(&gpu.device, &gpu.queue, egui::TextureId::Managed(7), &patch);
    Ok(())
}

#[test]
fn on_a_working_device_a_panic_or_an_invalid_call_is_a_fault_in_knights() {
    on_each_new_device(|gpu| {
        assert_eq!(panic_of(|| panic!("our own")), "our own");
        assert!(panic_of(|| update_unknown_texture(&gpu)).contains("not been allocated"));
        let message = panic_of(|| make_oversized_buffer(&gpu));
        assert!(message.contains("a bug in Knights") && message.contains("too large"), "{message}");
        assert!(gpu.check().is_ok());
    });
}

#[test]
fn on_a_lost_device_only_a_panic_of_our_own_is_a_fault_in_knights() {
    on_each_new_device(|gpu| {
        gpu.device.destroy();
        assert!(gpu.finish().unwrap_err().to_string().contains("the device was lost"));
        make_oversized_buffer(&gpu);
        let error = guarded(|| update_unknown_texture(&gpu)).unwrap_err();
        assert_eq!(error.to_string(), "the graphics device was lost");
        assert_eq!(panic_of(|| panic!("our own")), "our own");
    });
}
