//! A board's first cells as text, the way OEIS examples draw them.

use std::io::{self, Write};

use glam::I64Vec2;

use crate::board::Board;
use crate::geometry::Lattice;

/// Writes `#2` for a piece of player 2 and `*` for an empty cell, and links each cell to the next if they touch.
pub fn write(out: &mut dyn Write, board: &Board, cells: u64) -> io::Result<()> {
    let cell_order = board.cell_order();
    let label_width = format!("#{}", board.players()).len() as i64;
    let is_hex = cell_order.lattice() == Lattice::Hex;
    // Each row of hexagons is shifted by half a cell, which must be whole letters.
    let pitch = if is_hex { (label_width + 3) / 2 * 2 } else { label_width + 2 };
    // A cell's place in the text is the column of its label's last letter, and its line.
    let place_of =
        |point: I64Vec2| I64Vec2::new(point.x * pitch + i64::from(is_hex) * point.y * pitch / 2, -2 * point.y);
    let places = || (0..cells).map(|cell| place_of(cell_order.position(cell)));
    let top_left = places().fold(I64Vec2::MAX, I64Vec2::min) - I64Vec2::new(label_width - 1, 0);
    let size = places().fold(I64Vec2::MIN, I64Vec2::max) + 1 - top_left;

    let mut lines = vec![vec![b' '; size.x as usize]; size.y as usize];
    let mut put = |at: I64Vec2, letter: u8| lines[(at.y - top_left.y) as usize][(at.x - top_left.x) as usize] = letter;
    for point in (1..cells).map(|next| cell_order.position(next - 1)) {
        let Some(next) = cell_order.step_from(point) else { continue };
        let [from, to] = [point, next].map(place_of);
        match (to - from).signum().into() {
            (_, 0) => (from.x.min(to.x)..from.x.max(to.x)).for_each(|x| put(from.with_x(x), b'-')),
            (across, down) => put((from + to) >> 1, b"/|\\"[(across * down + 1) as usize]),
        }
    }
    for point in (0..cells).map(|cell| cell_order.position(cell)) {
        let label = board.owner(point).map_or("*".into(), |player| format!("#{}", player + 1));
        (0..).zip(label.bytes().rev()).for_each(|(back, letter)| put(place_of(point) - I64Vec2::X * back, letter));
    }
    lines.iter().try_for_each(|line| out.write_all(&[line.trim_ascii_end(), b"\n"].concat()))
}
