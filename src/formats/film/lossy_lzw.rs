//! GIF's compression, made lossy: a known string of pixels may stand for one that only looks like it.
//!
//! A board at about a pixel a cell is noise, which exact compression cannot shrink.

use glam::IVec3;

const MAX_CODES: usize = 1 << 12;

/// An edge of the dictionary's tree: the pixel that extends a string, and the longer string's code.
#[derive(Clone, Copy)]
struct Suffix {
    pixel: u8,
    code: u16,
}

/// Compresses a frame into what `gif::Encoder::write_lzw_pre_encoded_frame` takes: the minimum code size, and then the codes.
/// `tolerance_at` tells how far the pixel of an index may be from its color.
pub fn encode(pixels: &[u8], colors: &[IVec3], tolerance_at: impl Fn(usize) -> i32) -> Vec<u8> {
    let root_bits = colors.len().next_power_of_two().ilog2().max(2);
    let clear = 1u16 << root_bits;
    let end = clear + 1;
    let mut out = BitWriter { bytes: vec![root_bits as u8], pending: 0, count: 0 };
    // The known extensions of each code's string. The codes up to `end` always exist.
    let mut strings: Vec<Vec<Suffix>> = vec![Vec::new(); usize::from(end) + 1];
    let width = |strings: &Vec<_>| ((strings.len() - 1).ilog2() + 1).min(12);
    out.push(clear, width(&strings));

    let mut rest = pixels;
    while !rest.is_empty() {
        let start = pixels.len() - rest.len();
        let (code, length) = longest_match(rest, &strings, colors, |offset| tolerance_at(start + offset));
        out.push(code, width(&strings));
        rest = &rest[length..];
        if strings.len() == MAX_CODES {
            out.push(clear, 12);
            strings.truncate(usize::from(end) + 1);
            strings.iter_mut().for_each(Vec::clear);
        } else {
            let suffix = rest.first().map(|&pixel| Suffix { pixel, code: strings.len() as u16 });
            strings[usize::from(code)].extend(suffix);
            strings.push(Vec::new());
        }
    }
    out.push(end, width(&strings));
    out.push(0, (8 - out.count) % 8);
    out.bytes
}

/// The code and length of the longest known string that looks like the start of `pixels`.
/// The first pixel is exact, and the error of each later one is diffused into the next.
fn longest_match(
    pixels: &[u8],
    strings: &[Vec<Suffix>],
    colors: &[IVec3],
    tolerance_at: impl Fn(usize) -> i32,
) -> (u16, usize) {
    let mut code = u16::from(pixels[0]);
    let mut carried_error = IVec3::ZERO;
    for (length, &pixel) in pixels.iter().enumerate().skip(1) {
        let tolerance = tolerance_at(length);
        let wanted = colors[usize::from(pixel)] + if tolerance == 0 { IVec3::ZERO } else { carried_error };
        let error = |suffix: &Suffix| wanted - colors[usize::from(suffix.pixel)];
        let best = strings[usize::from(code)].iter().min_by_key(|suffix| error(suffix).length_squared());
        let Some(best) = best.filter(|best| error(best).length_squared() <= tolerance.pow(2)) else {
            return (code, length);
        };
        carried_error = error(best) * 3 / 4;
        code = best.code;
    }
    (code, pixels.len())
}

struct BitWriter {
    bytes: Vec<u8>,
    /// The low `count` bits, fewer than eight, are not yet in a byte.
    pending: u32,
    count: u32,
}

impl BitWriter {
    fn push(&mut self, code: u16, width: u32) {
        self.pending |= u32::from(code) << self.count;
        self.count += width;
        while self.count >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.count -= 8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(encoded: Vec<u8>, pixels: usize) -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), pixels as u16, 1, &[0; 768]).unwrap();
        let frame = gif::Frame { width: pixels as u16, height: 1, buffer: encoded.into(), ..Default::default() };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = encoder.into_inner().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        options.read_info(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    #[test]
    fn with_no_tolerance_any_length_comes_back_exactly_and_with_some_it_is_smaller_and_near() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in [2, 5, 45, 256] {
            let grays: Vec<_> = (0..count).map(|index| IVec3::splat(index * 255 / (count - 1))).collect();
            let noise: Vec<_> = (0..60_000).map(|_| rng.i32(0..count) as u8).collect();
            for length in (1..300).chain([60_000]) {
                assert!(
                    decoded(encode(&noise[..length], &grays, |_| 0), length) == noise[..length],
                    "{count}, {length}"
                );
            }
            if count == 45 {
                let [exact, lossy] = [0, 100].map(|tolerance| encode(&noise, &grays, |_| tolerance));
                assert!(lossy.len() * 3 < exact.len() * 2);
                let near = |(&a, &b): (&u8, &u8)| {
                    (grays[usize::from(a)] - grays[usize::from(b)]).length_squared() <= 175 * 175
                };
                assert!(decoded(lossy, noise.len()).iter().zip(&noise).all(near));
                let partly_exact = encode(&noise, &grays, |index| if index % 100 < 10 { 0 } else { 100 });
                let pixels = decoded(partly_exact, noise.len());
                assert!(pixels.chunks(100).zip(noise.chunks(100)).all(|(a, b)| a[..10] == b[..10]));
            }
        }
    }
}
