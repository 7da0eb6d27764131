// Each pixel averages the blocks of the mosaic that it covers: about 3 x 3 at most, unless the picture is tiny.

@group(0) @binding(3) var mosaic: texture_2d<f32>;

fn texel_at(block: vec2i) -> vec4f {
    return textureLoad(mosaic, vec2i(frame.in_mosaic) + block, 0);
}

// The sum for the pixel at `low`, of any number of blocks on either lattice.
fn sum_of_blocks(low: vec2f) -> vec4f {
    let high = low + frame.blocks_per_pixel;
    let first_row = max(i32(floor((low.y - overhang()) / row_step().y)), 0);
    let end_row = min(i32(ceil((high.y + overhang()) / row_step().y)), frame.blocks.y);
    var sum = vec4f(0.0);
    for (var y = first_row; y < end_row; y++) {
        let shift = block_low(vec2f(0.0, f32(y))).x;
        let end = min(i32(ceil(high.x - shift)), frame.blocks.x);
        for (var x = max(i32(floor(low.x - shift)), 0); x < end; x++) {
            sum += contribution(texel_at(vec2i(x, y)), vec2f(vec2i(x, y)), low);
        }
    }
    return sum;
}

// The lengths that three blocks in a line, from `first` on, have in common with the range from `start` to `end`.
fn overlaps(first: f32, start: f32, end: f32) -> vec3f {
    let lows = first + vec3f(0.0, 1.0, 2.0);
    return max(min(lows + 1.0, vec3f(end)) - max(lows, vec3f(start)), vec3f(0.0));
}

fn tap(block: vec2i, share: f32, low: vec2f) -> vec4f {
    return weighted(texel_at(block), share, low - vec2f(block));
}

fn row_of_taps(first: vec2i, shares: vec3f, low: vec2f) -> vec4f {
    let sum = tap(first, shares.x, low) + tap(first + vec2i(1, 0), shares.y, low);
    if TAPS == 2u {
        return sum;
    }
    return sum + tap(first + vec2i(2, 0), shares.z, low);
}

// The twin of `sum_of_blocks` for TAPS x TAPS squares, with no loop. A block outside the region gets no share.
fn sum_of_taps(low: vec2f) -> vec4f {
    // Only a level that stands in for a coarser one has more blocks to a pixel than there are taps.
    let width = min(frame.blocks_per_pixel, f32(TAPS) - 1.0);
    let start = max(low, vec2f(0.0));
    let end = min(low + width, vec2f(frame.blocks));
    let corner = floor(start);
    let across = overlaps(corner.x, start.x, end.x) * (1.0 / (width * width));
    let up = overlaps(corner.y, start.y, end.y);
    let first = vec2i(corner);
    let sum = row_of_taps(first, across * up.x, low) + row_of_taps(first + vec2i(0, 1), across * up.y, low);
    if TAPS == 2u {
        return sum;
    }
    return sum + row_of_taps(first + vec2i(0, 2), across * up.z, low);
}

// The color of a pixel in a close-up with figures, where only the cell under its middle shows.
fn gather_figure(middle: vec2f) -> vec4f {
    let cell = cell_at(middle);
    let is_in_region = all(cell >= vec2f(0.0)) && all(cell < vec2f(frame.blocks));
    let code = select(0u, u32(texel_at(vec2i(cell)).r * 255.0 + 0.5), is_in_region);
    let color = piece(frame.colors[code], middle - cell_middle(cell));
    return over_background(select(vec4f(0.0), color, code != 0u));
}

@fragment
fn gather(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let low = pixel_low(position.xy);
    if TEXEL_FORMAT == CELL_CODE {
        return gather_figure(low + 0.5 * frame.blocks_per_pixel);
    }
    if TAPS == 0u {
        return pixel_color(sum_of_blocks(low), frame.scale, position.xy);
    }
    return pixel_color(sum_of_taps(low), frame.scale, position.xy);
}
