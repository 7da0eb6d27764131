// How a block looks in a pixel. Splats and the gathering pass both use this, so they agree.

// This equals `frame.texel_format`, and as a constant it keeps each pipeline free of the other formats' work.
override TEXEL_FORMAT: u32;
// Whether the weave's layer shows.
override IS_WOVEN: bool;
// The lattice is HEX on hexagons. Pixels are then counted in blocks as they are drawn.
override LATTICE: u32;
const HEX = 1u;
const HEX_ROW = 0.8660254;
// The distance from a hexagon's middle to a corner.
const HEX_CORNER = 0.57735027;
// From this many pixels a cell on, cells are hexagons. Further out, blocks are bricks, as in src/picture/hexagons.rs.
const HEXAGON_SCALE = 2.0;

// Distance fields side by side, from src/picture/glyph.rs: 0.5 on the edge, and 2 more per cell.
@group(0) @binding(1) var figures: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
const FIGURES = 6.0;

// The weave look's layer, from src/picture/weave.rs. A texel is clear outside the magnified territories.
@group(0) @binding(6) var weave: texture_2d<f32>;

const DISC_RADIUS = 0.46;
const HEXAGON_RADIUS = 0.47;

// How far each row of blocks lies to the right of the row below, and how far above it.
fn row_step() -> vec2f {
    return select(vec2f(0.0, 1.0), vec2f(0.5, HEX_ROW), LATTICE == HEX);
}

// The lower left corner of a block, or of its brick.
fn block_low(block: vec2f) -> vec2f {
    return vec2f(block.x + (block.y + 0.5) * row_step().x, block.y * row_step().y);
}

fn has_hexagons() -> bool {
    return LATTICE == HEX && frame.level == 0u && frame.pixels_per_block >= HEXAGON_SCALE;
}

// How far a block sticks out of its row, above and below.
fn overhang() -> f32 {
    return select(0.0, HEX_CORNER - 0.5 * HEX_ROW, has_hexagons());
}

// The lower left corner of the pixel whose middle is `position`, in blocks.
fn pixel_low(position: vec2f) -> vec2f {
    return frame.corner + vec2f(position.x - 0.5, -position.y - 0.5) * frame.blocks_per_pixel;
}

// How much of the pixel lies inside an edge that is `distance` cells outside its middle.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance * frame.pixels_per_block);
}

// How far `point`, from its cell's middle, lies outside the cell's hexagon.
fn hexagon_distance(point: vec2f) -> f32 {
    return max(abs(point.x), dot(abs(point), vec2f(0.5, HEX_ROW))) - 0.5;
}

// How far `point` lies outside a piece: a square that is rounding into a disc, or a hexagon that is shrinking.
fn outline_distance(point: vec2f) -> f32 {
    if LATTICE == HEX {
        return hexagon_distance(point) + (0.5 - HEXAGON_RADIUS) * frame.roundness;
    }
    let half = mix(0.5, DISC_RADIUS, frame.roundness);
    let radius = half * frame.roundness;
    let past = abs(point) - (half - radius);
    let outside = length(max(past, vec2f(0.0)));
    let within = min(max(past.x, past.y), 0.0);
    return outside + within - radius;
}

// How far `point` lies outside one of the figures.
fn figure_distance(figure: f32, point: vec2f) -> f32 {
    // The margin keeps the sampler from reaching the next figure.
    let within = clamp(vec2f(point.x, -point.y) + 0.5, vec2f(0.02), vec2f(0.98));
    let field = textureSampleLevel(figures, bilinear, vec2f((figure + within.x) / FIGURES, within.y), 0.0).r;
    return (field - 0.5) / 2.0;
}

// A piece at `point` from its cell's middle: its color, and how much of it shows.
fn piece(code: u32, point: vec2f) -> vec4f {
    let player = frame.colors[code];
    let cover = mix(1.0, inside(outline_distance(point)), saturate(frame.roundness * 3.0));

    let bright = dot(player.rgb, vec3f(0.2126, 0.7152, 0.0722)) > 0.4;
    let ink = select(vec3f(0.93, 0.9, 0.84), vec3f(0.01), bright);
    let inked = inside(figure_distance(player.w, point)) * frame.figures;
    // Fading in the square root makes the figure appear evenly to the eye.
    let root = mix(sqrt(player.rgb), sqrt(ink), inked);
    return vec4f(root * root, cover);
}

// A block's color, and how much of the block it covers.
fn unpack(texel: u32, scale: f32) -> vec4f {
    if TEXEL_FORMAT == VIVID {
        let block = unpack_vivid(texel);
        return vec4f(vivid_encode(block.rgb, scale), block.a);
    }
    return vec4f(unpack_color(texel), select(0.0, 1.0, texel != 0u));
}

// The hexagon's area between the axes through its middle and a point.
fn hexagon_up_to(point: vec2f) -> f32 {
    let width = min(abs(point.x), 0.5);
    let knee = clamp(1.0 - abs(point.y) / HEX_CORNER, 0.0, width);
    let under_the_edge = HEX_CORNER * (width - knee) * (1.0 - 0.5 * (width + knee));
    return (knee * abs(point.y) + under_the_edge) * sign(point.x) * sign(point.y);
}

// How much a block covers of a pixel whose lower left corner lies at `low` from its own.
fn share_of(low: vec2f) -> f32 {
    let size = vec2f(1.0, row_step().y);
    if !has_hexagons() {
        let overlap = min(low + frame.blocks_per_pixel, size) - max(low, vec2f(0.0));
        let share = max(overlap, vec2f(0.0)) * frame.pixels_per_block;
        return share.x * share.y;
    }
    let a = low - 0.5 * size;
    let b = a + frame.blocks_per_pixel;
    // So small a pixel would be lost in the rounding of four areas.
    if frame.pixels_per_block > 32.0 {
        let middle = 0.5 * (a + b);
        let across = abs(vec3f(middle.x, dot(middle, vec2f(0.5, HEX_ROW)), dot(middle, vec2f(-0.5, HEX_ROW)))) - 0.5;
        let within = vec3f(inside(across.x), inside(across.y), inside(across.z));
        // This gives a third to each of the hexagons at a corner.
        return mix(within.x * within.y * within.z, min(within.x, min(within.y, within.z)), 1.0 / 3.0);
    }
    let area = hexagon_up_to(b) - hexagon_up_to(vec2f(a.x, b.y)) - hexagon_up_to(vec2f(b.x, a.y)) + hexagon_up_to(a);
    return saturate(area * frame.pixels_per_block * frame.pixels_per_block);
}

// What the block at `block` adds to the pixel at `low`: premultiplied color, and coverage.
fn contribution(texel: u32, block: vec2f, low: vec2f) -> vec4f {
    let from_block = low - block_low(block);
    var color: vec4f;
    if TEXEL_FORMAT == CELL_CODE {
        color = piece(texel, from_block + 0.5 * (frame.blocks_per_pixel - vec2f(1.0, row_step().y)));
    } else {
        color = unpack(texel, frame.scale);
    }
    let coverage = select(0.0, color.a * share_of(from_block), texel != 0u);
    return vec4f(color.rgb, 1.0) * coverage;
}

// Puts the weave's layer over premultiplied light. The sampler mixes two texels only where the pixel touches both.
fn composite(light: vec4f, position: vec2f) -> vec4f {
    let low = frame.weave_corner + vec2f(position.x - 0.5, -position.y - 0.5) / frame.weave_pixels_per_texel;
    let first = floor(low);
    let in_first = min((first + 1.0 - low) * frame.weave_pixels_per_texel, vec2f(1.0));
    let place = (first + 1.5 - in_first) / vec2f(textureDimensions(weave));
    let layer = textureSampleLevel(weave, bilinear, place, 0.0) * frame.weave_strength;
    return layer + light * (1.0 - layer.a);
}

// Premultiplied light over the background, as sRGB. The twin is in src/picture/srgb.rs.
fn over_background(light: vec4f) -> vec4f {
    let color = saturate(light.rgb + frame.colors[0].rgb * (1.0 - light.a));
    let curved = 1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curved, color * 12.92, color < vec3f(0.0031308)), 1.0);
}

// The final color of the pixel at `position`, from the sum of its blocks' contributions.
fn pixel_color(sum: vec4f, scale: f32, position: vec2f) -> vec4f {
    var light = sum;
    if TEXEL_FORMAT == VIVID {
        light = vec4f(vivid_light(sum, scale), 1.0);
        if IS_WOVEN {
            light = composite(light, position);
        }
    }
    return over_background(light);
}

// One triangle that covers the target.
@vertex
fn cover_target(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    return vec4f(corner * 4.0 - 1.0, 0.0, 1.0);
}
