//! Draws a splat for each piece or block, and resolves their sums. The lists are kept while only the camera moves.

use wgpu::{BufferUsages, LoadOp, TextureFormat, TextureUsages};

use super::Gpu;
use super::frame::FrameInputs;
use super::pipeline::PassKind;
use super::plan::FrameRequest;
use super::recorder::PassRecorder;
use super::resource::{Readback, buffer, size_of_view, texture, texture_bytes};
use super::splat_list::{ExpandPasses, LENGTH, QUADS, SPLAT_BYTES, SplatList, SplatSource, TRIANGLES};
use super::splat_plan::{ListContents, Listing, SplatPlan};

pub struct Splats {
    expand: ExpandPasses,
    lists: Vec<SplatList>,
    /// What the lists hold and how many splats that is, unless the last frame's were too long to keep.
    kept: Option<(ListContents, Readback<u64>)>,
    /// The float target on which the splats are added up.
    sums: Option<wgpu::TextureView>,
    #[cfg(test)]
    pub(super) lists_filled: usize,
}

impl Splats {
    pub fn new(gpu: &Gpu) -> Splats {
        Splats {
            expand: ExpandPasses::new(gpu),
            lists: Vec::new(),
            kept: None,
            sums: None,
            #[cfg(test)]
            lists_filled: 0,
        }
    }

    pub fn memory(&self) -> u64 {
        let lists: u64 = self.lists.iter().map(|list| list.splats.size()).sum();
        lists + self.sums.as_ref().map_or(0, texture_bytes)
    }

    pub fn kept(&self) -> Option<&ListContents> {
        self.kept.as_ref().map(|(contents, _)| contents)
    }

    /// Submits a frame, each part on its own, and returns the number of its splats.
    pub fn draw(
        &mut self,
        recorder: &mut PassRecorder,
        frame: &FrameInputs,
        plan: &SplatPlan,
        source: SplatSource,
    ) -> Readback<u64> {
        let gpu = recorder.gpu;
        let sums = plan.sums.map(|format| self.sums(gpu, frame, format));
        let parts = &plan.lists.parts;
        let count = if let Some((_, count)) = self.kept.take().filter(|_| plan.listing == Listing::Reuse) {
            for (index, (&blocks, list)) in parts.iter().zip(&self.lists).enumerate() {
                frame.shared.write(gpu, &frame.uniforms(blocks));
                draw_list(recorder, frame, plan.kind, list, sums.as_ref(), index == 0);
            }
            count
        } else {
            self.make_room(gpu, frame, plan);
            let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
            let lengths = buffer(gpu, "splat counts", 4 * parts.len() as u64, usage);
            for (index, &blocks) in parts.iter().enumerate() {
                let list = &self.lists[index % self.lists.len()];
                self.expand.fill(recorder, frame, source, blocks, list);
                recorder.encoder.copy_buffer_to_buffer(&list.draws, LENGTH, &lengths, 4 * index as u64, 4);
                draw_list(recorder, frame, plan.kind, list, sums.as_ref(), index == 0);
            }
            #[cfg(test)]
            {
                self.lists_filled += parts.len();
            }
            Readback::start(lengths, sum_of_words)
        };
        self.kept = (plan.listing != Listing::Stream).then(|| (plan.lists.clone(), count.clone()));
        if let Some(sums) = &sums {
            frame.draw_target(recorder, PassKind::Resolve, sums);
        }
        count
    }

    /// Leaves one list for each of a plan's parts, or one for all of them if they are streamed.
    fn make_room(&mut self, gpu: &Gpu, frame: &FrameInputs, plan: &SplatPlan) {
        let FrameRequest { limits, camera, .. } = frame.request;
        let of_parts = plan.lists.parts.iter().map(|&part| frame.request.max_splats(part).max(1) * SPLAT_BYTES);
        let needed: Vec<_> = match plan.listing {
            Listing::Stream => of_parts.max().into_iter().collect(),
            _ => of_parts.collect(),
        };
        // Spare room saves making a list again in the next frames, so lists have it while they fit in the budget.
        let roomy_size = |(index, &bytes): (usize, &u64)| {
            let present = self.lists.get(index).map(|list| list.splats.size()).filter(|&size| size >= bytes);
            present.unwrap_or(limits.with_spare_room(bytes))
        };
        let roomy: Vec<_> = needed.iter().enumerate().map(roomy_size).collect();
        let budget = limits.mosaic_texels(camera.size) * SPLAT_BYTES;
        let sizes = if roomy.iter().sum::<u64>() <= budget { roomy } else { needed };

        let mut present = std::mem::take(&mut self.lists).into_iter();
        for bytes in sizes {
            let fitting = present.next().filter(|list| list.splats.size() == bytes);
            self.lists.push(fitting.unwrap_or_else(|| SplatList::new(gpu, bytes)));
        }
    }

    fn sums(&mut self, gpu: &Gpu, frame: &FrameInputs, format: TextureFormat) -> wgpu::TextureView {
        let size = frame.request.camera.size;
        self.sums.take_if(|sums| size_of_view(sums) != size || sums.texture().format() != format);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        self.sums.get_or_insert_with(|| texture(gpu, "sums", size, format, usage)).clone()
    }
}

/// Submits a pass that draws a list onto `sums`, or else onto the target. The uniforms must be set for its blocks.
fn draw_list(
    recorder: &mut PassRecorder,
    frame: &FrameInputs,
    kind: PassKind,
    list: &SplatList,
    sums: Option<&wgpu::TextureView>,
    is_first: bool,
) {
    let (target, clear) = match sums {
        Some(sums) => (sums, LoadOp::Clear(wgpu::Color::TRANSPARENT)),
        None => (frame.target, frame.clear_to_background()),
    };
    let load = if is_first { clear } else { LoadOp::Load };
    let bindings = [(4, list.splats.as_entire_binding()), (5, list.draws.as_entire_binding())];
    let (bindings, arguments) =
        if kind == PassKind::SplatTriangles { (&bindings[..], TRIANGLES) } else { (&bindings[..1], QUADS) };
    frame.begin_pass(recorder, kind, target, load, bindings).draw_indirect(&list.draws, arguments);
    recorder.submit();
}

fn sum_of_words(bytes: &[u8]) -> u64 {
    bytes.as_chunks().0.iter().map(|&word| u64::from(u32::from_le_bytes(word))).sum()
}
