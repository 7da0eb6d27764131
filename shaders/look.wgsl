// How a block looks in a pixel. Splats and the gathering pass both use this, so they agree.

// This equals `frame.texel_format`, and as a constant it keeps each pipeline free of the other formats' work.
override TEXEL_FORMAT: u32;
// Whether the weave's layer shows.
override IS_WOVEN: bool;
// Whether squares have begun to round into discs, or hexagons to shrink.
override IS_ROUNDED: bool;
// The blocks that a gathered pixel reads along each axis: 2, 3, or 0 for as many as it covers.
override TAPS: u32;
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

fn cell_middle(cell: vec2f) -> vec2f {
    return block_low(cell) + 0.5 * vec2f(1.0, row_step().y);
}

// The cell whose square or hexagon holds a point.
fn cell_at(point: vec2f) -> vec2f {
    if LATTICE != HEX {
        return floor(point);
    }
    let rows = floor(point.y / HEX_ROW - 0.5) + vec2f(0.0, 1.0);
    let columns = floor(point.x - 0.5 * (rows + 0.5));
    let below = vec2f(columns.x, rows.x);
    let above = vec2f(columns.y, rows.y);
    return select(above, below, distance(point, cell_middle(below)) < distance(point, cell_middle(above)));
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
fn figure_distance(number: f32, point: vec2f) -> f32 {
    // The margin keeps the sampler from reaching the next figure.
    let within = clamp(vec2f(point.x, -point.y) + 0.5, vec2f(0.02), vec2f(0.98));
    let field = textureSampleLevel(figures, bilinear, vec2f((number + within.x) / FIGURES, within.y), 0.0).r;
    return (field - 0.5) / 2.0;
}

// A player's piece with its figure, at `point` from its cell's middle, as premultiplied light.
// The gaps between such pieces are about a pixel wide, so no pixel shows two of them.
fn piece(player: vec4f, point: vec2f) -> vec4f {
    let bright = dot(player.rgb, vec3f(0.2126, 0.7152, 0.0722)) > 0.4;
    let ink = select(sqrt(vec3f(0.93, 0.9, 0.84)), sqrt(vec3f(0.01)), bright);
    let inked = inside(figure_distance(player.w, point)) * frame.figures;
    // Fading in the square root makes the figure appear evenly to the eye.
    let root = mix(sqrt(player.rgb), ink, inked);
    return vec4f(root * root, 1.0) * inside(outline_distance(point));
}

// A block's color, and how much of the block it covers.
fn unpack(texel: vec4f, scale: f32) -> vec4f {
    if TEXEL_FORMAT == VIVID {
        let block = unpack_vivid(texel);
        return vec4f(vivid_encode(block.rgb, scale), block.a);
    }
    return unpack_color(texel);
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

// What a block adds to a pixel that has `share` of its area in the block, and its lower left corner at `low` from
// the block's own: premultiplied color, and coverage.
fn weighted(texel: vec4f, share: f32, low: vec2f) -> vec4f {
    let color = unpack(texel, frame.scale);
    var coverage = color.a * share;
    if IS_ROUNDED {
        let point = low + 0.5 * (frame.blocks_per_pixel - vec2f(1.0, row_step().y));
        coverage *= mix(1.0, inside(outline_distance(point)), saturate(frame.roundness * 3.0));
    }
    return vec4f(color.rgb, 1.0) * coverage;
}

// What the block at `block` adds to the pixel at `low`.
fn contribution(texel: vec4f, block: vec2f, low: vec2f) -> vec4f {
    let from_block = low - block_low(block);
    return weighted(texel, share_of(from_block), from_block);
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

// The sRGB value of a color that is given by its square root. The polynomial is within a tenth of a byte of the curve.
fn srgb_of_root(root: vec3f) -> vec4f {
    let high_terms = 2.03100982 + root * (-1.62294732 + root * 0.51698947);
    let curved = -0.040109 + root * (1.51792849 + root * (-1.40255136 + root * high_terms));
    return vec4f(select(curved, root * root * 12.92, root < sqrt(vec3f(0.0031308))), 1.0);
}

// Premultiplied light over the background, as sRGB. The twin is in src/picture/srgb.rs.
fn over_background(light: vec4f) -> vec4f {
    return srgb_of_root(sqrt(saturate(light.rgb + frame.colors[0].rgb * (1.0 - light.a))));
}

// The final color of the pixel at `position`, from the sum of its blocks' contributions.
fn pixel_color(sum: vec4f, scale: f32, position: vec2f) -> vec4f {
    if TEXEL_FORMAT != VIVID {
        return over_background(sum);
    }
    let root = vivid_root(sum, scale);
    if IS_WOVEN {
        return over_background(composite(vec4f(root * root, 1.0), position));
    }
    return srgb_of_root(root);
}

// One triangle that covers the target.
@vertex
fn cover_target(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    return vec4f(corner * 4.0 - 1.0, 0.0, 1.0);
}
