//! A small copy of a picture or of a film's frame, drawn without holding up the window.

use std::cell::Cell;
use std::io::{self, Write};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker};

use glam::{U64Vec3, UVec2};
use web_time::{Duration, Instant};

use super::{Film, FramedView};
use crate::picture::Pixels;
use crate::simulation::{Halt, Monitor};

/// A look depends on the size of a cell in pixels, so a picture is drawn at its true size if it has at most so many.
const MOST_DRAWN_PIXELS: f64 = 1e7;
/// Without threads, each poll draws for this long, or for as long as one band takes.
const SLICE: Duration = Duration::from_millis(8);

/// What a preview shows. It must be opaque.
pub enum Subject {
    Picture(Box<FramedView<'static>>),
    /// A film, and the number of a frame.
    Frame(Box<Film>, u32),
}

/// The RGB pixels of a preview.
pub struct PreviewImage {
    pub size: UVec2,
    pub pixels: Pixels,
}

/// A preview that is being drawn: first at its own size, and then shrunk from the true size. Dropping it stops the work.
pub struct Preview {
    images: Receiver<anyhow::Result<PreviewImage>>,
    /// The work, if it has no thread of its own and is not done.
    task: Option<Pin<Box<dyn Future<Output = ()>>>>,
    slice_start: Rc<Cell<Instant>>,
    /// The thread goes on while this lives.
    is_wanted: Arc<()>,
    is_done: bool,
}

impl Preview {
    /// Starts a preview that fits into `room` pixels.
    pub fn start(subject: Subject, room: UVec2) -> Preview {
        Preview::start_with(subject, room, !cfg!(target_family = "wasm"))
    }

    fn start_with(subject: Subject, room: UVec2, has_threads: bool) -> Preview {
        let (sender, images) = mpsc::channel();
        let slice_start = Rc::new(Cell::new(Instant::now()));
        let mut preview = Preview { images, task: None, slice_start, is_wanted: Arc::new(()), is_done: false };
        if has_threads {
            let is_wanted = Arc::downgrade(&preview.is_wanted);
            std::thread::spawn(move || pollster::block_on(work(subject, room, sender, stopping(is_wanted))));
        } else {
            preview.task = Some(Box::pin(work(subject, room, sender, yielding(preview.slice_start.clone()))));
        }
        preview
    }

    /// Returns the next image, if one is ready. Call it in each frame until the preview is done.
    pub fn poll(&mut self) -> Option<anyhow::Result<PreviewImage>> {
        self.slice_start.set(Instant::now());
        self.task.take_if(|task| task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        let image = self.images.try_recv();
        self.is_done = matches!(image, Err(TryRecvError::Disconnected));
        image.ok()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }
}

fn stopping(is_wanted: Weak<()>) -> impl Monitor {
    async move |_| is_wanted.upgrade().map(drop).ok_or(Halt::Stopped)
}

fn yielding(slice_start: Rc<Cell<Instant>>) -> impl Monitor {
    async move |_| {
        std::future::poll_fn(|_| if slice_start.get().elapsed() < SLICE { Poll::Ready(Ok(())) } else { Poll::Pending })
            .await
    }
}

async fn work(subject: Subject, room: UVec2, images: Sender<anyhow::Result<PreviewImage>>, mut monitor: impl Monitor) {
    if let Err(error) = draw(subject, room, |image| _ = images.send(Ok(image)), &mut monitor).await {
        _ = images.send(Err(error));
    }
}

async fn draw(
    subject: Subject,
    room: UVec2,
    show: impl Fn(PreviewImage),
    monitor: &mut impl Monitor,
) -> anyhow::Result<()> {
    let view = match subject {
        Subject::Picture(view) => *view,
        Subject::Frame(mut film, frame) => film.frame(frame, monitor).await?,
    };
    let true_size = view.camera.size.as_dvec2();
    let scaled = |factor: f64| (true_size * factor.min(1.0)).round().as_uvec2().max(UVec2::ONE);
    let size = scaled((room.as_dvec2() / true_size).min_element());
    let mut drawn_sizes = vec![size, scaled((MOST_DRAWN_PIXELS / true_size.element_product()).sqrt()).max(size)];
    drawn_sizes.dedup();
    for drawn_size in drawn_sizes {
        let mut shrinker = Shrinker::new(drawn_size, size);
        view.resized(drawn_size).draw(&mut shrinker, monitor).await?;
        show(shrinker.finish());
    }
    Ok(())
}

/// A writer that takes whole rows of RGB pixels, and averages them into a smaller picture. It averages their squares,
/// which are close to linear light.
struct Shrinker {
    from: UVec2,
    to: UVec2,
    /// The row that comes next.
    y: u32,
    /// Each small pixel's sum of squared colors, and how many pixels it has.
    sums: Vec<(U64Vec3, u64)>,
}

impl Shrinker {
    fn new(from: UVec2, to: UVec2) -> Shrinker {
        Shrinker { from, to, y: 0, sums: vec![(U64Vec3::ZERO, 0); to.element_product() as usize] }
    }

    fn finish(self) -> PreviewImage {
        let mean = |(sum, count): (U64Vec3, u64)| (sum / count).to_array().map(|square| square.isqrt() as u8);
        PreviewImage { size: self.to, pixels: self.sums.into_iter().flat_map(mean).collect() }
    }
}

impl Write for Shrinker {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        for row in rows.chunks(3 * self.from.x as usize) {
            for (x, &pixel) in (0..).zip(row.as_chunks::<3>().0) {
                let small = UVec2::new(x, self.y) * self.to / self.from;
                let (sum, count) = &mut self.sums[(small.y * self.to.x + small.x) as usize];
                *sum += U64Vec3::from(pixel.map(|channel| u64::from(channel).pow(2)));
                *count += 1;
            }
            self.y += 1;
        }
        Ok(rows.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::board::Board;
    use crate::formats::scene::Scene;
    use crate::game::Rules;
    use crate::geometry::Lattice;
    use crate::picture::Camera;

    #[test]
    fn with_threads_or_without_a_preview_ends_as_the_true_picture_shrunk() {
        let scene = Scene { has_labels: true, has_figures: true, ..Rules::default().into() };
        let camera = Camera { center: DVec2::X, scale: 20.0, size: UVec2::new(200, 120), lattice: Lattice::Square };
        let view = || FramedView::of_board(scene.clone(), camera, Board::played(&scene.rules, 100));
        let whole = view().pixels().unwrap();
        let mean = |index: usize| {
            let first = index / 300 * 1200 + index % 300 / 3 * 6 + index % 3;
            let sum: u32 = [0, 3, 600, 603].iter().map(|offset| u32::from(whole[first + offset]).pow(2)).sum();
            (sum / 4).isqrt() as u8
        };
        for has_threads in [false, true] {
            let mut preview = Preview::start_with(Subject::Picture(view().into()), UVec2::splat(100), has_threads);
            let mut images = Vec::new();
            while !preview.is_done() {
                images.extend(preview.poll().map(Result::unwrap));
            }
            assert_eq!(Vec::from_iter(images.iter().map(|image| image.size)), [UVec2::new(100, 60); 2]);
            assert!(images[1].pixels == Vec::from_iter((0..18_000).map(mean)));
        }
    }
}
