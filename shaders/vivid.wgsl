// The vivid look's average at `scale` pixels a cell. src/picture/vivid.rs explains it, and has the twins of these steps.

// Up to one pixel a cell this is false, which spares a pipeline the fade into the mix.
override IS_FADING: bool;

const TRUE_CELLS_SCALE = 2.0;
const FIRST_PIECE_SHARE = 0.3;
const MAX_GAIN = 1024.0;
const CHROMA_BOOST = 1.25;
const LUMA = vec3f(0.3, 0.55, 0.15);

fn vivid_strength(scale: f32) -> f32 {
    return select(1.0, saturate(TRUE_CELLS_SCALE - scale), IS_FADING);
}

fn vivid_encode(root: vec3f, scale: f32) -> vec3f {
    let strength = vivid_strength(scale);
    return select(root, root * (strength + (1.0 - strength) * root), IS_FADING);
}

// The root of an encoded color.
fn vivid_decode(encoded: vec3f, scale: f32) -> vec3f {
    if !IS_FADING {
        return encoded;
    }
    let strength = vivid_strength(scale);
    let discriminant = strength * strength + 4.0 * (1.0 - strength) * encoded;
    return 2.0 * encoded / max(strength + sqrt(discriminant), vec3f(1e-9));
}

// Turns a pixel's premultiplied, encoded color into the root of its light, with the background in it.
fn vivid_root(sum: vec4f, scale: f32) -> vec3f {
    let pieces = sum.rgb / max(sum.a, 1e-9);
    let coverage = saturate(sum.a);
    let gain = clamp(1.0 / (scale * scale), 1.0, MAX_GAIN);
    let share = mix(coverage, min(coverage * gain, 1.0), FIRST_PIECE_SHARE);
    let average = mix(vivid_encode(sqrt(frame.colors[0].rgb), scale), pieces, share);
    let chroma = pieces - dot(pieces, LUMA);
    let boost = CHROMA_BOOST * vivid_strength(scale) * share * (1.0 - share);
    return vivid_decode(saturate(average + chroma * boost), scale);
}
