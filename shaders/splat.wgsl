// A splat for each piece or block adds its true coverage to every pixel that it touches.
// `resolve` then puts the sums over the background. Pieces with figures share no pixel, so they need no sums.

@group(0) @binding(3) var sums: texture_2d<f32>;
@group(0) @binding(4) var<storage, read> splats: array<Splat>;
// The start of `Draws` in expand.wgsl. The second word is how many splats there are.
@group(0) @binding(5) var<storage, read> draws: vec2u;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) block: vec2f,
    @location(1) @interpolate(flat, either) texel: u32,
}

struct FigureCorner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) middle: vec2f,
    @location(1) @interpolate(flat, either) player: vec4f,
}

// The rectangle around a splat, in pixels. Its corners are rounded before they are drawn, so that no rasterizer
// misses a pixel.
struct Footprint {
    low: vec2f,
    high: vec2f,
}

fn footprint(splat: Splat) -> Footprint {
    let from_corner = block_low(block_of(splat)) + vec2f(0.0, row_step().y + overhang()) - frame.corner;
    let size = vec2f(1.0, row_step().y + 2.0 * overhang());
    let top_left = from_corner * vec2f(1.0, -1.0) * frame.pixels_per_block;
    return Footprint(top_left, top_left + size * frame.pixels_per_block);
}

fn clip_position(pixel: vec2f) -> vec4f {
    let unit = pixel / frame.target_size;
    return vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0);
}

fn corner_at(pixel: vec2f, splat: Splat) -> Corner {
    return Corner(clip_position(pixel), block_of(splat), splat.texel);
}

// One of the four corners of a rectangle of pixels, in the order of a triangle strip.
fn strip_corner(vertex: u32, low: vec2f, high: vec2f) -> vec2f {
    let far = vec2((vertex & 1u) != 0u, (vertex & 2u) != 0u);
    return clamp(select(low, high, far), vec2f(0.0), frame.target_size);
}

// An instance is one splat.
@vertex
fn quad_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let splat = splats[instance];
    let pixels = footprint(splat);
    return corner_at(strip_corner(vertex, floor(pixels.low), ceil(pixels.high)), splat);
}

// An instance is one piece, which gets the pixels whose middles lie in its footprint.
@vertex
fn figure_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> FigureCorner {
    let splat = splats[instance];
    let pixels = footprint(splat);
    let corner = strip_corner(vertex, floor(pixels.low + 0.5), floor(pixels.high + 0.5));
    return FigureCorner(clip_position(corner), cell_middle(block_of(splat)), frame.colors[splat.texel]);
}

// An instance is a batch of splats. Each splat is a right triangle around the middles of its pixels.
@vertex
fn triangle_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) batch: u32) -> Corner {
    let in_batch = vertex / 3u;
    let index = batch * BATCH_SPLATS + in_batch;
    let splat = splats[index];
    let pixels = footprint(splat);
    let low = floor(pixels.low);
    let legs = 2.0 * (ceil(pixels.high) - low) - 0.75;
    // The splats beyond the list's end get no area.
    let corner = select(0u, vertex - in_batch * 3u, index < draws.y);
    return corner_at(low + select(vec2f(0.0), legs, vec2(corner == 1u, corner == 2u)), splat);
}

@fragment
fn splat(corner: Corner) -> @location(0) vec4f {
    return contribution(unpack4x8unorm(corner.texel), corner.block, pixel_low(corner.position.xy));
}

@fragment
fn figure(corner: FigureCorner) -> @location(0) vec4f {
    let point = pixel_low(corner.position.xy) + 0.5 * frame.blocks_per_pixel - corner.middle;
    let light = piece(corner.player, point);
    // A hexagon's footprint reaches into its neighbors.
    if LATTICE == HEX && light.a == 0.0 {
        discard;
    }
    return over_background(light);
}

@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let sum = textureLoad(sums, vec2i(position.xy), 0);
    // Half floats miss full coverage by a little, which would let the background shimmer through black.
    let is_covered = sum.a > 0.997;
    return pixel_color(sum / select(1.0, sum.a, is_covered), frame.scale, position.xy);
}
