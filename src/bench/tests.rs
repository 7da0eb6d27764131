//! The timing of frames, against simulated devices whose true speed is known.

use pollster::block_on;

use super::batches::{FrameQueue, Pace, round_trip_ms, time_path};
use super::case::BenchCase;
use super::report::FrameRow;
use super::timings::{FramePasses, Timings};

const PACE: Pace = Pace { seconds: 0.5, min_frames: 3 };

/// A device and its driver.
#[derive(Clone, Copy)]
struct Device {
    /// When the CPU hears of work that ended at a given time.
    reports_at: fn(f64) -> f64,
    /// The timestamp that is written at a given time, if any is.
    stamp: Option<fn(f64) -> f64>,
    /// The time that showing a frame takes, as when a window waits for the display.
    show_ms: f64,
}

const CARD: Device = Device { reports_at: |end| end + 0.2, stamp: Some(|time| time + 5e6), show_ms: 0.0 };
const CARD_WITHOUT_TIMESTAMPS: Device = Device { stamp: None, ..CARD };
const LATE_CARD: Device = Device { reports_at: |end| end + 10.0, ..CARD };
const CARD_IN_A_WINDOW: Device = Device { show_ms: 16.0, ..CARD };
const BROWSER_WITH_A_TIMER: Device =
    Device { reports_at: |end| (end / 100.0).floor() * 100.0 + 100.0, stamp: None, show_ms: 7.0 };

/// The CPU's and the device's milliseconds for the frame of a given number.
type Cost<'a> = &'a dyn Fn(usize) -> [f64; 2];

struct SimulatedQueue<'a> {
    device: Device,
    cost: Cost<'a>,
    now: f64,
    busy_until: f64,
    stamps: Vec<FramePasses>,
    phases: Vec<f64>,
}

impl SimulatedQueue<'_> {
    fn new(device: Device, cost: Cost<'_>) -> SimulatedQueue<'_> {
        SimulatedQueue { device, cost, now: 37.0, busy_until: 0.0, stamps: Vec::new(), phases: Vec::new() }
    }

    fn row(&mut self, pace: Pace) -> FrameRow {
        let round_trip = block_on(round_trip_ms(&mut SimulatedQueue::new(self.device, &|_| [0.01, 0.01]))).unwrap();
        BenchCase::every_piece(1).row(&block_on(time_path(self, pace, round_trip)).unwrap())
    }
}

impl FrameQueue for SimulatedQueue<'_> {
    fn now_ms(&self) -> f64 {
        self.now
    }

    fn submit(&mut self, phase: f64) -> anyhow::Result<()> {
        let [cpu_ms, device_ms] = (self.cost)(self.phases.len());
        self.phases.push(phase);
        self.now += cpu_ms;
        let start = self.busy_until.max(self.now);
        self.busy_until = start + device_ms;
        self.stamps.extend(self.device.stamp.map(|stamp| vec![("draw", [start, self.busy_until].map(stamp))]));
        Ok(())
    }

    async fn wait(&mut self) -> anyhow::Result<()> {
        self.now = (self.device.reports_at)(self.busy_until.max(self.now));
        Ok(())
    }

    async fn timestamps(&mut self) -> anyhow::Result<Vec<FramePasses>> {
        Ok(self.stamps.drain(..).take(700).collect())
    }

    async fn show(&mut self, _: f64, _: &Timings) -> anyhow::Result<()> {
        self.now += self.device.show_ms;
        Ok(())
    }
}

fn row_on(device: Device, cost: Cost) -> FrameRow {
    SimulatedQueue::new(device, cost).row(PACE)
}

#[track_caller]
fn assert_within(share: f64, measured: f64, truth: f64) {
    assert!((measured / truth - 1.0).abs() <= share, "{measured} for {truth}");
}

#[test]
fn the_rate_is_that_of_the_slower_of_cpu_and_device_however_late_work_is_reported() {
    for device in [CARD, CARD_WITHOUT_TIMESTAMPS, LATE_CARD, CARD_IN_A_WINDOW, BROWSER_WITH_A_TIMER] {
        for cpu_ms in [0.02, 0.15] {
            for device_ms in (0..60).map(|step| 0.03 * 1.2f64.powi(step)) {
                let row = row_on(device, &|_| [cpu_ms, device_ms]);
                assert_within(0.06, row.rate(), 1e3 / device_ms.max(cpu_ms));
                assert_within(0.06, row.median_ms, device_ms.max(cpu_ms));
            }
        }
    }
}

#[test]
fn a_hitch_on_either_side_shows_in_the_99th_percentile_of_a_slow_adapter() {
    for hitch in [[300.0, 40.0], [0.0, 340.0]] {
        let row = row_on(CARD_WITHOUT_TIMESTAMPS, &|frame| if frame == 4 { hitch } else { [0.0, 40.0] });
        assert_within(0.01, row.median_ms, 40.0);
        assert_within(0.01, row.p99_ms, 340.0);
        assert_within(0.01, row.one_percent_low().unwrap(), 1e3 / 340.0);
    }
}

#[test]
fn timestamps_find_the_hitches_within_a_batch() {
    for hitch in [[4.0, 0.5], [0.5, 4.0]] {
        let row = row_on(CARD, &|frame| if frame % 40 == 39 { hitch } else { [0.5, 0.5] });
        assert_eq!(row.frames_per_sample, 1.0);
        assert_within(0.01, row.median_ms, 0.5);
        assert_within(0.01, row.one_percent_low().unwrap(), 250.0);
    }
    assert_within(0.001, row_on(CARD, &|_| [0.1, 0.5]).passes_ms["draw"], 0.5);
}

#[test]
fn without_real_timestamps_a_fast_card_has_means_and_no_one_percent_low() {
    let zero: fn(f64) -> f64 = |_| 0.0;
    let stuck = |_| 12_345.0;
    let too_fast = |time| time * 40.0;
    let too_slow = |time| time / 40.0;
    let coarse = |time: f64| time.ceil();
    for stamp in [None, Some(zero), Some(stuck), Some(too_fast), Some(too_slow), Some(coarse)] {
        let row = row_on(Device { stamp, ..CARD }, &|_| [0.1, 0.5]);
        assert_within(0.03, row.median_ms, 0.5);
        assert!(row.frames_per_sample > 20.0 && row.one_percent_low().is_none() && row.passes_ms.is_empty());
    }
}

#[test]
fn a_path_is_followed_to_its_end_in_about_its_time() {
    let pace = Pace { seconds: 2.5, min_frames: 24 };
    for (device, frame_ms, most_seconds) in
        [(CARD, 0.3, 2.6), (CARD_IN_A_WINDOW, 0.3, 2.6), (CARD, 200.0, 5.1), (BROWSER_WITH_A_TIMER, 0.3, 7.0)]
    {
        let cost = |_| [0.1, frame_ms];
        let mut queue = SimulatedQueue::new(device, &cost);
        queue.row(pace);
        assert!((2.4..most_seconds).contains(&(queue.now / 1e3)), "{} ms", queue.now);
        assert!(queue.phases.len() >= 24 && queue.phases.iter().all(|phase| (0.0..1.0).contains(phase)));
        assert!(queue.phases.last() > Some(&0.95));
    }
}
