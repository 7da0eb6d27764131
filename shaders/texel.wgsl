// Counts in, color out: how the pieces of a block become a texel of the mosaic.
// The twins are in src/picture/mixer.rs and src/picture/mosaic.rs.

const MIXED = 0u;
const VIVID = 1u;
const CELL_CODE = 2u;

// The sum of `count` cells that hold `code`: their total color, or code if texels hold codes, and their number.
fn weigh(code: u32, count: f32) -> vec4f {
    return vec4f(select(frame.colors[code].rgb, vec3f(f32(code)), frame.texel_format == CELL_CODE), 1.0) * count;
}

// A texel is four bytes, which shaders see as fractions of 255. Software adapters read no other format as quickly.
// An empty block's bytes are 0.
//
// A mixed texel has ten bits for the square root of each channel, which gives every sRGB byte back. The last byte has
// the lowest two bits of each, and one that keeps black from being 0.
fn pack_color(color: vec3f) -> vec4f {
    let steps = vec3u(sqrt(max(color, vec3f(0.0))) * 1020.0 + 0.5);
    let low = steps & vec3u(3u);
    return vec4f(vec4u(steps >> vec3u(2u), low.r | (low.g << 2u) | (low.b << 4u) | 64u)) / 255.0;
}

// A mixed texel's color, and 1 if its block has a piece.
fn unpack_color(texel: vec4f) -> vec4f {
    let last = texel.a * 255.5;
    let low = vec3f(vec3i(i32(last)) & vec3i(3, 12, 48));
    let root = texel.rgb + low * (1.0 / (1020.0 * vec3f(1.0, 4.0, 16.0)));
    return vec4f(root * root, min(last, 1.0));
}

// A vivid texel has a byte for each channel of the root of its pieces' color, and one for the root of their share.
fn pack_vivid(root: vec3f, share: f32) -> vec4f {
    let bytes = floor(vec4f(root, sqrt(share)) * 255.0 + 0.5);
    return vec4f(bytes.rgb, max(bytes.a, 1.0)) / 255.0;
}

fn unpack_vivid(texel: vec4f) -> vec4f {
    return vec4f(texel.rgb, texel.a * texel.a);
}

// The texel of a block with this sum. The block must have a piece.
fn texel_of(sum: vec4f) -> vec4f {
    let cells = select(f32(1u << (2u * frame.level)), sum.a, frame.bold != 0u);
    if frame.texel_format == VIVID {
        return pack_vivid(sum.rgb / sum.a, sum.a / cells);
    }
    let background = frame.colors[0].rgb * (cells - sum.a);
    let code = vec4f(sum.r / 255.0, 0.0, 0.0, 0.0);
    return select(pack_color((sum.rgb + background) / cells), code, frame.texel_format == CELL_CODE);
}
