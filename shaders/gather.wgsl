// Each pixel averages the blocks of the mosaic that it covers: about 3 x 3 at most, unless the picture is tiny.

@group(0) @binding(3) var mosaic: texture_2d<u32>;

@fragment
fn gather(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let low = pixel_low(position.xy);
    let high = low + frame.blocks_per_pixel;
    let first_row = max(i32(floor((low.y - overhang()) / row_step().y)), 0);
    let end_row = min(i32(ceil((high.y + overhang()) / row_step().y)), frame.blocks.y);
    var sum = vec4f(0.0);
    for (var y = first_row; y < end_row; y++) {
        let shift = block_low(vec2f(0.0, f32(y))).x;
        let end = min(i32(ceil(high.x - shift)), frame.blocks.x);
        for (var x = max(i32(floor(low.x - shift)), 0); x < end; x++) {
            let block = vec2i(x, y);
            let texel = textureLoad(mosaic, block, 0).r;
            sum += contribution(texel, vec2f(block), low);
        }
    }
    return pixel_color(sum, frame.scale, position.xy);
}
