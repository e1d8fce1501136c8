// Positions are in metres from the south-west corner of the landblock in view: x east, y north, z up.
// Colours stay in the files' own gamma space, as they do in the game.

struct Lamp {
    place: vec3f,
    reach: f32,
    color: vec3f,
    intensity: f32,
}

struct Globals {
    eye: vec3f,
    seconds: f32,
    // `right` and `up` are scaled so that the screen's edges lie at 1.
    right: vec3f,
    near: f32,
    up: vec3f,
    // 1 under the sky and 0 in a dungeon.
    daylight: f32,
    forward: vec3f,
    fog_end: f32,
    focus: vec3f,
    shadow_reach: f32,
    pixels: vec2f,
    line_width: f32,
    lamp_count: u32,
    lamps: array<Lamp, 16>,
    // The repeats of each ground texture along a square's side, in x.
    tiling: array<vec4f, 33>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var repeat: sampler;
@group(0) @binding(2) var grounds: texture_2d_array<f32>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var nearer: sampler_comparison;

const SUN = normalize(vec3f(-0.45, -0.4, 0.8));
const SUN_RIGHT = normalize(vec3f(0.4, -0.45, 0.0));
const SUN_UP = cross(SUN, SUN_RIGHT);
const SHADOW_PIXELS = 2048.0;
const SHADOW_DEPTH = 200.0;
const HAZE = vec3f(0.78, 0.85, 0.92);
const ZENITH = vec3f(0.33, 0.54, 0.86);
const DARK = vec3f(0.03, 0.03, 0.04);
const SQUARE = 24.0;
const ROAD = 32u;
const ROAD_HALF_WIDTH = 5.0;

// Depth is 1 at the near plane and 0 at infinity, which is the way round that floats resolve best.
fn project(place: vec3f) -> vec4f {
    let ray = place - globals.eye;
    return vec4f(dot(ray, globals.right), dot(ray, globals.up), globals.near, dot(ray, globals.forward));
}

// The map follows the focus in whole pixels, so that the edges of shadows do not crawl.
fn seen_from_sun(place: vec3f) -> vec3f {
    let pixel = 2.0 * globals.shadow_reach / SHADOW_PIXELS;
    let middle = round(vec2f(dot(globals.focus, SUN_RIGHT), dot(globals.focus, SUN_UP)) / pixel) * pixel;
    let across = (vec2f(dot(place, SUN_RIGHT), dot(place, SUN_UP)) - middle) / globals.shadow_reach;
    return vec3f(across, 0.5 + dot(place - globals.focus, SUN) / SHADOW_DEPTH);
}

fn sunlit(place: vec3f, normal: vec3f) -> f32 {
    let at = seen_from_sun(place + normal * 0.05 + SUN * 0.02);
    let edge = max(abs(at.x), abs(at.y));
    if edge >= 1.0 || at.z <= 0.0 {
        return 1.0;
    }
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    let d = 0.6 / SHADOW_PIXELS;
    let lit = textureSampleCompareLevel(shadow_map, nearer, uv + vec2f(d, d), at.z)
        + textureSampleCompareLevel(shadow_map, nearer, uv + vec2f(-d, d), at.z)
        + textureSampleCompareLevel(shadow_map, nearer, uv + vec2f(d, -d), at.z)
        + textureSampleCompareLevel(shadow_map, nearer, uv - vec2f(d, d), at.z);
    return mix(lit / 4.0, 1.0, smoothstep(0.8, 1.0, edge));
}

// As in the game, the files' lights cast no shadows, and none is brighter than its own colour.
fn lamplight(place: vec3f, normal: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    for (var i = 0u; i < globals.lamp_count; i++) {
        let lamp = globals.lamps[i];
        let way = lamp.place - place;
        let metres = length(way);
        if metres < lamp.reach {
            let facing = saturate(0.3 + 0.7 * dot(normal, way) / max(metres, 0.01));
            let strength = min(lamp.intensity / (1.0 + metres * metres), 1.5);
            sum += lamp.color * min(strength * facing * (1.0 - metres / lamp.reach), 1.0);
        }
    }
    return sum;
}

fn light(place: vec3f, normal: vec3f, indoors: f32) -> vec3f {
    // Each direction gets its own shade, so that corners show where no sun reaches.
    let around = 0.5 + dot(normal, vec3f(0.05, -0.09, 0.1));
    if indoors > 0.5 {
        let to_lamp = mix(globals.focus, globals.eye, 0.5) + vec3f(0.0, 0.0, 0.3) - place;
        let facing = 0.35 + 0.65 * max(dot(normal, normalize(to_lamp)), 0.0);
        let carried = vec3f(around) + vec3f(0.62, 0.54, 0.42) * facing / (1.0 + dot(to_lamp, to_lamp) / 40.0);
        // A dungeon that has lights of its own is dark between them.
        let is_lit = globals.lamp_count > 0u && globals.daylight < 0.5;
        return carried * select(vec3f(1.0), vec3f(0.42, 0.46, 0.58), is_lit) + 1.25 * lamplight(place, normal);
    }
    let sun = max(dot(normal, SUN), 0.0) * sunlit(place, normal);
    return vec3f(1.04, 1.1, 1.22) * around + vec3f(0.56, 0.51, 0.4) * sun;
}

fn clearness(place: vec3f) -> f32 {
    return 1.0 - smoothstep(0.25 * globals.fog_end, globals.fog_end, length((place - globals.eye).xy));
}

fn fogged(color: vec3f, place: vec3f) -> vec3f {
    return mix(mix(DARK, HAZE, globals.daylight), color, clearness(place));
}

// Meshes

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4u,
    @location(4) glow: f32,
}

struct Instance {
    @location(5) origin: vec3f,
    // w, x, y, z
    @location(6) rotation: vec4f,
    @location(7) scale: vec3f,
    @location(8) indoors: f32,
    @location(9) tint: vec4f,
    @location(10) opacity: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat) color: vec4u,
    @location(4) @interpolate(flat) glow: f32,
    @location(5) @interpolate(flat) indoors: f32,
    @location(6) @interpolate(flat) tint: vec4f,
    @location(7) @interpolate(flat) opacity: f32,
}

fn turn(rotation: vec4f, v: vec3f) -> vec3f {
    let twice = 2.0 * cross(rotation.yzw, v);
    return v + twice * rotation.x + cross(rotation.yzw, twice);
}

fn placed(corner: Corner, instance: Instance) -> Fragment {
    let place = instance.origin + turn(instance.rotation, corner.position * instance.scale);
    let normal = turn(instance.rotation, corner.normal / instance.scale);
    return Fragment(
        project(place), place, normal, corner.uv, corner.color, corner.glow,
        instance.indoors, instance.tint, instance.opacity,
    );
}

@vertex
fn mesh_vertex(corner: Corner, instance: Instance) -> Fragment {
    return placed(corner, instance);
}

@vertex
fn shadow_vertex(corner: Corner, instance: Instance) -> Fragment {
    var out = placed(corner, instance);
    out.clip = vec4f(seen_from_sun(out.place), 1.0);
    return out;
}

@fragment
fn shadow_fragment(in: Fragment) {
    if textureSample(picture, picture_sampler, in.uv).a < 0.5 {
        discard;
    }
}

fn shaded(in: Fragment) -> vec4f {
    let paint = textureSample(picture, picture_sampler, in.uv) * vec4f(in.color) / 255.0;
    let lit = max(light(in.place, normalize(in.normal), in.indoors), vec3f(in.glow));
    return vec4f(mix(paint.rgb, in.tint.rgb, in.tint.a) * lit, paint.a * in.opacity);
}

@fragment
fn solid_fragment(in: Fragment) -> @location(0) vec4f {
    let color = shaded(in);
    if color.a < 0.5 {
        discard;
    }
    return vec4f(fogged(color.rgb, in.place), 1.0);
}

@fragment
fn translucent_fragment(in: Fragment) -> @location(0) vec4f {
    let color = shaded(in);
    return vec4f(fogged(color.rgb, in.place) * color.a, color.a);
}

@fragment
fn additive_fragment(in: Fragment) -> @location(0) vec4f {
    let color = shaded(in);
    return vec4f(color.rgb * color.a * clearness(in.place), 0.0);
}

// Terrain. `uv` runs from 0 to 1 over a square, and `color` has a byte for each of the square's
// corners (south-west, south-east, north-west, north-east): its ground type, plus 128 for a road.

fn scatter(point: vec2f) -> f32 {
    // Repeats with the landblock, whose corner is the origin.
    let whole = vec2u(vec2i(point) & vec2i(63));
    var bits = whole.x * 0x9E3779B1u + whole.y * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    return f32((bits ^ (bits >> 13u)) & 255u) / 255.0 - 0.5;
}

fn noise(at: vec2f) -> f32 {
    let low = floor(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), at - low);
    let south = mix(scatter(low), scatter(low + vec2f(1.0, 0.0)), t.x);
    return mix(south, mix(scatter(low + vec2f(0.0, 1.0)), scatter(low + 1.0), t.x), t.y);
}

fn ground(kind: u32, uv: vec2f, slopes: vec4f) -> vec3f {
    let tiling = globals.tiling[kind].x;
    return textureSampleGrad(grounds, repeat, uv * tiling, kind, slopes.xy * tiling, slopes.zw * tiling).rgb;
}

// A road joins the corners that have one: along a side, or across if only two opposite corners do.
fn metres_to_road(uv: vec2f, roads: vec4u) -> f32 {
    let has = roads != vec4u(0u);
    if all(has) {
        return 0.0;
    }
    let rest = 1.0 - uv;
    let far = vec4f(1.0);
    let to_corners = vec4f(length(uv), length(vec2f(rest.x, uv.y)), length(vec2f(uv.x, rest.y)), length(rest));
    let to_sides = select(far, vec4f(uv.y, rest.x, uv.x, rest.y), (roads & roads.ywxz) != vec4u(0u));
    let gaps = min(select(far, to_corners, has), to_sides);
    var gap = min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
    if has.x == has.w && has.y == has.z && any(has) {
        gap = abs(select(uv.x - rest.y, uv.x - uv.y, has.x)) * sqrt(0.5);
    }
    return gap * SQUARE;
}

@fragment
fn terrain_fragment(in: Fragment) -> @location(0) vec4f {
    let slopes = vec4f(dpdx(in.uv), dpdy(in.uv));
    let patches = noise(in.place.xy / 3.0);
    let kinds = in.color & vec4u(31u);
    let t = smoothstep(vec2f(0.4), vec2f(0.6), in.uv + 0.08 * patches);
    let weights = vec4f((1.0 - t.x) * (1.0 - t.y), t.x * (1.0 - t.y), (1.0 - t.x) * t.y, t.x * t.y);
    var color = vec3f(0.0);
    var water = 0.0;
    for (var i = 0; i < 4; i++) {
        if weights[i] > 0.0 {
            color += weights[i] * ground(kinds[i], in.uv, slopes);
            water += select(0.0, weights[i], kinds[i] >= 16u && kinds[i] <= 20u);
        }
    }
    let to_road = metres_to_road(in.uv, in.color >> vec4u(7u)) + patches;
    let road = 1.0 - smoothstep(ROAD_HALF_WIDTH - 1.2, ROAD_HALF_WIDTH - 0.6, to_road);
    if road > 0.0 {
        color = mix(color, ground(ROAD, in.uv, slopes), road);
        water *= 1.0 - road;
    }
    // Mottling gives the eye something to judge speed by where the ground is one flat colour.
    color *= (1.0 + 0.09 * patches) * light(in.place, normalize(in.normal), 0.0);
    if water > 0.0 {
        let drift = globals.seconds * vec2f(0.4, 0.25);
        let ripple = vec2f(noise(in.place.xy + drift), noise(in.place.yx - drift));
        let glance = 1.0 - abs(dot(normalize(globals.eye - in.place), normalize(vec3f(0.2 * ripple, 1.0))));
        color = mix(color, HAZE, water * 0.55 * pow(max(glance, 0.001), 4.0));
    }
    return vec4f(fogged(color, in.place), 1.0);
}

// The sky: one triangle that covers the screen.

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let at = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let right = globals.right / dot(globals.right, globals.right);
    let up = globals.up / dot(globals.up, globals.up);
    return Sky(vec4f(at, 0.0, 1.0), globals.forward + at.x * right + at.y * up);
}

@fragment
fn sky_fragment(in: Sky) -> @location(0) vec4f {
    let day = mix(HAZE, ZENITH, smoothstep(0.02, 0.6, normalize(in.ray).z));
    return vec4f(mix(DARK, day, globals.daylight), 1.0);
}

// Overlays

struct Ink {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

// Moved a little toward the eye, to show on the surface that it lies in.
fn lifted(place: vec3f) -> vec4f {
    return project(mix(place, globals.eye, 0.004));
}

@vertex
fn fill_vertex(@location(0) place: vec3f, @location(1) color: vec4f) -> Ink {
    return Ink(lifted(place), color);
}

// Four corners of a strip, `line_width` pixels wide at any distance.
@vertex
fn line_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) start: vec3f,
    @location(1) color: vec4f,
    @location(2) end: vec3f,
) -> Ink {
    var a = lifted(start);
    var b = lifted(end);
    if max(a.w, b.w) <= globals.near {
        return Ink(vec4f(2.0, 2.0, 0.0, 1.0), color);
    }
    if a.w < globals.near {
        a = mix(a, b, (globals.near - a.w) / (b.w - a.w));
    } else if b.w < globals.near {
        b = mix(b, a, (globals.near - b.w) / (a.w - b.w));
    }
    let along = normalize((b.xy / b.w - a.xy / a.w) * globals.pixels + vec2f(1e-6, 0.0));
    let aside = vec2f(-along.y, along.x) * globals.line_width / globals.pixels;
    let tip = select(a, b, index >= 2u);
    return Ink(vec4f(tip.xy + aside * tip.w * (f32(index & 1u) * 2.0 - 1.0), tip.z * 1.003, tip.w), color);
}

@fragment
fn ink_fragment(in: Ink) -> @location(0) vec4f {
    return vec4f(in.color.rgb * in.color.a, in.color.a);
}
