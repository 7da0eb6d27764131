//! The intro, which plays at the start and for "Watch it grow": single moves first, and then ever more pieces.

/// Times in seconds, with the count of pieces at each. Between two keyframes the count grows exponentially.
const KEYFRAMES: [(f64, f64); 10] = [
    (0.0, 1.0),
    (2.5, 2.0),
    (4.5, 3.0),
    (5.3, 4.0),
    (6.1, 5.0),
    (8.3, 6.0),
    (10.0, 100.0),
    (11.5, 3e3),
    (16.5, 3e5),
    (19.5, 1e7),
];
/// How many moves the captions describe one by one.
pub const NARRATED_MOVES: u64 = 5;

#[derive(Clone, Copy)]
pub struct Intro {
    seconds: f64,
    pub is_captioned: bool,
    /// Whether the user has stepped to the present count, so that its move is narrated.
    pub is_stepped: bool,
}

impl Intro {
    pub const START: Intro = Intro { seconds: 0.0, is_captioned: true, is_stepped: false };

    /// The intro at the time when it reaches `pieces`, to which the user has stepped.
    pub fn stepped_to(self, pieces: u64) -> Intro {
        let pieces = pieces.max(1) as f64;
        let [(start, first), (end, last)] = segment(|(_, count)| count <= pieces);
        Intro { seconds: start + (end - start) * (pieces / first).log(last / first), is_stepped: true, ..self }
    }

    /// Turns the captions off, and skips the first moves, which without captions would only seem slow.
    pub fn skip_captions(&mut self) {
        let (after_narration, _) = KEYFRAMES[NARRATED_MOVES as usize];
        self.seconds = self.seconds.max(after_narration);
        self.is_captioned = false;
    }

    pub fn after(self, seconds: f64) -> Intro {
        Intro { seconds: self.seconds + seconds, is_stepped: false, ..self }
    }

    /// Whether the last keyframe has passed. The count can grow on at the same rate.
    pub fn is_over(self) -> bool {
        let [.., (last, _)] = KEYFRAMES;
        self.seconds >= last
    }

    pub fn pieces(self) -> u64 {
        let [(start, first), (end, last)] = segment(|(time, _)| time <= self.seconds);
        (first * (last / first).powf((self.seconds - start) / (end - start))) as u64
    }
}

/// The last keyframe that has been reached, and the next. Beyond the end these are the last two.
fn segment(is_reached: impl Fn((f64, f64)) -> bool) -> [(f64, f64); 2] {
    let index = KEYFRAMES.into_iter().rposition(is_reached).unwrap_or(0).min(KEYFRAMES.len() - 2);
    [KEYFRAMES[index], KEYFRAMES[index + 1]]
}
