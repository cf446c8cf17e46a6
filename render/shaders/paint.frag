// Paints the landscape into a cached page. It runs once a page rather than once a frame, so it may be lavish.

uniform sampler2D soils;     // shares of grass, dirt, sand and rock
uniform sampler2D barriers;  // tiles into water, cliff, forest and hazards; negative outside
uniform sampler2D swell;
uniform sampler2D trees, ground_cover;  // rows of square frames
uniform vec2 map_size;
in vec2 place;
flat in float pixel;  // in tiles
out vec4 colour;

const vec3 sun = vec3(-0.52, -0.54, 0.66);
const vec3 shade = vec3(0.5, 0.55, 0.68);
// How much of the screen a cliff's south wall takes, in tiles.
const float wall_height = 1.5;

// Four values from 0 to 1.
vec4 hash(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell) + 4096);
  uint h = (bits.x * 0x9e3779b1u) ^ (bits.y * 0x85ebca77u);
  h = (h ^ (h >> 15)) * 0x2c1b3c6du;
  h ^= h >> 13;
  return vec4(ivec4((uvec4(h) >> uvec4(0, 8, 16, 24)) & 255u)) / 255.0;
}

// Four smooth noises from -1 to 1, with bumps `size` tiles wide. Bumps too small to draw fade out.
vec4 noise(vec2 at, float size, float angle, out vec2 first_slope) {
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  vec2 p = turn * at / size, cell = floor(p), f = p - cell, u = f * f * (3.0 - 2.0 * f);
  vec4 a = hash(cell), b = hash(cell + vec2(1, 0)), c = hash(cell + vec2(0, 1)), d = hash(cell + 1.0);
  float shown = ease(0.6, 1.8, size / pixel);
  first_slope = shown * (6.0 * f * (1.0 - f) * (vec2(b.x, c.x) - a.x + (a.x - b.x - c.x + d.x) * u.yx)) * turn;
  return shown * (mix(mix(a, b, u.x), mix(c, d, u.x), u.y) * 2.0 - 1.0);
}

// 1 where `depth` is positive, with an edge one pixel wide.
float inside(float depth) { return ease(-pixel, pixel, depth); }
// 1 while something `size` tiles wide is large enough to draw.
float visible(float size) { return ease(size * 0.5, size * 0.15, pixel); }
float lit(vec2 slope) { return max(dot(normalize(vec3(-slope, 1.0)), sun), 0.0) / sun.z; }
vec4 barriers_at(vec2 p) { return textureLod(barriers, p / map_size, 0.0); }
float clumps_at(vec2 p) { return textureLod(swell, p / 256.0, 0.0).r; }

// Lays a frame of a sheet over `under`. The frame is `side` tiles wide, and `off` is measured from its middle.
vec4 stamp(vec4 under, sampler2D sheet, float frame, vec2 off, float side) {
  vec2 pixels = vec2(textureSize(sheet, 0)), within = off / side + 0.5;
  vec4 art = textureLod(sheet, (within + vec2(frame, 0.0)) * pixels.y / pixels, log2(pixel * pixels.y / side));
  if (max(abs(off.x), abs(off.y)) > side * 0.49) return under;
  return vec4(art.rgb, 0.0) + under * (1.0 - art.a);
}

vec4 vast, broad, patchy, rough, fine, grain;
vec2 vast_slope, broad_slope, patchy_slope, rough_slope, fine_slope, grain_slope;

vec3 grass(float dryness) {
  // Ragged bands of tone, like strokes of a brush.
  float tone = broad.w * 0.45 + patchy.y * 0.4 + rough.x * 0.25 + fine.y * 0.2 + grain.y * 0.22;
  float bands = ease(-0.42, -0.22, tone) + ease(0.2, 0.4, tone) - 1.0;
  vec3 green = mix(vec3(0.25, 0.385, 0.2), vec3(0.47, 0.51, 0.26), clamp(dryness + bands * 0.15, 0.0, 1.2));
  return green * (1.0 + fine.z * 0.03 + grain.y * 0.06 + grain_slope.y * 0.035);
}

vec3 dirt(float dryness) {
  vec3 earth = mix(vec3(0.41, 0.33, 0.235), vec3(0.56, 0.47, 0.33), dryness + rough.z * 0.13 + patchy.x * 0.15);
  float gravel = ease(0.55, 0.8, grain.w + rough.y * 0.25) - ease(0.55, 0.8, grain.x + rough.y * 0.25);
  return earth * (1.0 + gravel * 0.13) * (0.78 + 0.22 * lit(rough_slope * 0.2 + fine_slope * 0.16 + grain_slope * 0.16));
}

vec3 sand(float dryness) {
  float ripple = fract((place.x * 0.8 + place.y * 1.9) + patchy.y * 1.3 + rough.y * 0.3 + broad.x * 2.0);
  float relief = (ripple - ease(0.7, 1.0, ripple) - 0.35) * visible(0.6) * ease(-0.5, 0.6, patchy.w + broad.y);
  return vec3(0.72, 0.64, 0.46) * (0.92 + dryness * 0.12 + relief * 0.09 + grain.w * 0.025);
}

vec3 bedrock(float dryness) {
  // Thin beds of stone, each lit at its edge.
  float level = (patchy.x + rough.x * 0.3 + fine.x * 0.06) * 2.2;
  float edge = ease(0.16, 0.0, fract(level)) * visible(0.35);
  vec3 stone = mix(vec3(0.45, 0.44, 0.41), vec3(0.55, 0.52, 0.46), dryness * 0.6 + fract(floor(level) * 0.37) * 0.5);
  return stone * (1.0 + grain.z * 0.04 + fine.w * 0.03 + edge * (lit(patchy_slope + rough_slope) * 0.3 - 0.36));
}

vec4 soil_shares(vec4 depth) {
  vec4 share = textureLod(soils, (place + patchy.yz * 0.6 + rough.yz * 0.35) / map_size, 0.0);
  // Worn patches, beaches and scree, so that a map of one soil still has a landscape.
  share.y += 1.5 * ease(0.35, 1.05, vast.y * 0.7 + broad.y * 0.5 + patchy.w * 0.3) * share.x;
  share.y += 1.3 * ease(-2.2, 0.0, depth.y + patchy.y);
  share.z += 2.5 * ease(-2.4, -0.2, max(depth.x, depth.w) + patchy.z * 0.8);
  share = max(share + (rough * 0.2 + fine * 0.22 + grain * 0.14) * min(share * 4.0, 1.0), 0.0);
  share *= share * share;
  share.x *= share.x * 2.0;
  return share / (dot(share, vec4(1.0)) + 1e-6);
}

// A plant or a few stones in some cells of a grid, more of them in drifts.
vec3 with_cover(vec3 ground, float side, float salt) {
  vec2 cell = floor(place / side + salt), middle = (cell + 0.5 - salt) * side;
  vec4 h = hash(cell + salt * 900.0);
  float size = side * (0.62 + 0.3 * h.w), drift = clumps_at(middle * 2.3 + salt * 200.0);
  vec4 depth = barriers_at(middle);
  bool grassy = textureLod(soils, middle / map_size, 0.0).r > 0.7 && depth.y < -1.5 && depth.x < -2.5;
  float frame = grassy ? floor(h.w * h.w * (3.0 + 3.0 * step(0.56, drift))) : 6.0 + floor(h.w * 3.99);
  float chance = (grassy ? 1.0 : 0.3) * drift * drift * 1.3 + 0.5 * ease(-1.8, -0.6, depth.y);
  vec2 off = place - middle - (h.xy - 0.5) * (side - size);
  vec3 covered = stamp(vec4(ground, 0.0), ground_cover, frame, off, size).rgb;
  return mix(ground, covered, step(h.z, chance) * step(max(depth.x, depth.w), -0.8) * visible(0.4));
}

vec3 open_ground(vec4 depth) {
  vec4 share = soil_shares(depth);
  float dryness = 0.5 + vast.z * 0.35 + broad.z * 0.22;
  vec3 ground = mat4x3(grass(dryness), dirt(dryness), sand(dryness), bedrock(dryness)) * share;
  // Turf stands a little above bare ground.
  ground *= 1.0 - 0.6 * share.x * (1.0 - share.x);
  ground *= mix(1.0, lit(vast_slope * 0.22 + broad_slope * 0.15 + patchy_slope * 0.05), 0.8);
  return with_cover(with_cover(ground, 1.0, 0.0), 1.45, 0.37);
}

vec3 with_quicksand(vec3 ground, float depth) {
  float terraces = floor(depth * 1.5) + ease(0.0, 0.25, fract(depth * 1.5));
  vec3 mire = mix(vec3(0.6, 0.46, 0.25), vec3(0.33, 0.22, 0.11), ease(0.0, 7.0, terraces + rough.x * 0.4));
  mire *= (1.0 + grain.w * 0.04 + fine.w * 0.04) * (0.7 + 0.3 * ease(0.0, 0.4, depth));
  return mix(ground * (1.0 + 0.12 * ease(-0.5, 0.0, depth)), mire, inside(depth));
}

vec3 with_water(vec3 ground, float depth) {
  ground *= mix(vec3(1.0), vec3(0.74, 0.75, 0.76), ease(-0.75, -0.35, depth + rough.w * 0.15));
  vec3 water = mix(vec3(0.24, 0.56, 0.55), vec3(0.11, 0.36, 0.46), ease(0.3, 3.2, depth + patchy.x * 0.5));
  water = mix(water, vec3(0.06, 0.2, 0.33), ease(1.5, 12.0, depth + broad.x * 2.0));
  water = mix(ground * vec3(0.75, 1.05, 1.2), water, ease(-0.3, 0.9, depth));
  float foam = ease(0.14, 0.02, depth + fine.x * 0.07 + grain.x * 0.03) * visible(0.8);
  return mix(ground, mix(water, vec3(0.9, 0.96, 0.95), foam * 0.65), inside(depth));
}

// A wall is made of the cells of a tall Voronoi pattern, each a facet with its own tilt.
struct Crag {
  vec4 traits;
  vec2 to_middle;
  float to_crack;
};

Crag crag_at(vec2 at) {
  const vec2 size = vec2(0.62, 1.15);
  vec2 p = at / size;
  Crag crag = Crag(vec4(0.0), vec2(0.0), 0.0);
  float nearest = 9.0, second = 9.0;
  for (int i = 0; i < 9; ++i) {
    vec2 cell = floor(p) + vec2(i % 3 - 1, i / 3 - 1);
    vec4 h = hash(cell);
    vec2 off = cell + h.xy - p;
    float d = length(off);
    second = min(second, max(d, nearest));
    if (d < nearest) {
      nearest = d;
      crag = Crag(h, off * size, 0.0);
    }
  }
  crag.to_crack = second - nearest;
  return crag;
}

// Broken slabs, with moss between and over them: plainly no ground to drive on.
vec3 plateau(float height, Crag slab) {
  float shown = visible(1.4);
  vec3 stone = vec3(0.52, 0.47, 0.41) * (0.96 + min(height, 30.0) * 0.005 + (slab.traits.x - 0.5) * 0.12 * shown + grain.z * 0.04);
  vec2 tilt = ((slab.traits.zw - 0.5) * 0.45 + slab.to_middle * ease(0.25, 0.0, slab.to_crack) * 1.1) * shown;
  stone *= (0.4 + 0.6 * lit(tilt + fine_slope * 0.07)) * (1.0 - (0.22 + 0.2 * rough.y) * ease(0.06 + pixel, 0.0, slab.to_crack) * visible(0.6));
  float damp = patchy.z * 0.45 + broad.w * 0.45 + fine.y * 0.12 + grain.y * 0.1 + (0.3 - min(slab.to_crack, 0.4)) * shown * 0.9;
  stone = mix(stone, grass(0.2) * vec3(1.0, 0.88, 0.92), ease(0.04, 0.2, damp - height * 0.01));
  stone = mix(stone, vec3(0.84, 0.87, 0.92), ease(30.0, 34.0, height + patchy.y * 3.0 + rough.y * 1.5));
  return stone * (0.5 + 0.5 * lit(broad_slope * 0.3 + patchy_slope * 0.2));
}

// The land is seen a little from the south, so a cliff shows a wall on that side and a narrow rim on the others.
// Further in, terraces rise one above another.
vec3 with_cliff(vec3 ground, vec2 p, float depth, vec2 uphill) {
  const float terrace_width = 7.0;
  Crag crag = crag_at(place + fine.zw * 0.03);
  float jagged = (dot(uphill, crag.to_middle) * 0.22 + (crag.traits.x - 0.5) * 0.16) * visible(1.2);
  float wander = ease(1.5, 5.0, depth) * (broad.x * 2.0 + patchy.x * 0.6);
  float height = depth + wander + jagged, terrace = max(floor(height / terrace_width), 0.0) * terrace_width;
  float foot = height - terrace;
  float south = barriers_at(p + vec2(0.0, wall_height)).y + wander + jagged - terrace;
  float lip = min(foot - 0.32, south - 0.6);
  float climbed = clamp(foot / max(foot - lip, 1e-3), 0.0, 1.0);

  vec2 facing = -uphill + ((crag.traits.zw - 0.5) * 0.9 - crag.to_middle * vec2(1.6, 0.3)) * visible(1.0);
  vec3 wall = mix(vec3(0.43, 0.36, 0.3), vec3(0.55, 0.48, 0.4), crag.traits.y * visible(1.0) + grain.x * 0.15);
  wall *= mix(shade * 0.85, vec3(1.25, 1.18, 1.05), ease(-0.9, 0.9, dot(facing, vec2(-0.85, -0.1)) + fine_slope.y * 0.15));
  wall *= 1.0 + 0.07 * sin(climbed * 19.0 + rough.x * 2.5) * visible(0.5);
  wall *= 1.0 - 0.5 * ease(0.1 + pixel, 0.0, crag.to_crack) * visible(0.6);
  wall *= 0.52 + 0.6 * climbed;

  vec3 top = plateau(terrace + min(foot, 3.0), crag_at(place * vec2(0.5, 1.15) + fine.zw * 0.04 + rough.xy * 0.1));
  top = mix(top, vec3(0.72, 0.66, 0.55), 0.7 * ease(0.2 + pixel, 0.03, lip + fine.x * 0.05));
  float beyond = barriers_at(p - vec2(0.9, 0.5)).y + wander + jagged - terrace - terrace_width;
  top *= mix(vec3(1.0), shade, ease(-0.35, 0.1, max(beyond, foot - terrace_width)));
  return mix(ground, mix(wall, top, inside(lip)), inside(height));
}

// A tree stands on each forest tile, and in clumps on the plateaus. Nearer rows cover further ones.
vec4 with_trees(vec4 land) {
  for (int i = 0; i < 9; ++i) {
    vec2 tile = floor(place) + vec2(i % 3 - 1, i / 3 - 1);
    vec4 h = hash(tile + 77.0), depth = barriers_at(tile + 0.5);
    float clump = clumps_at(tile);
    bool on_plateau = depth.y > 2.6 && depth.y < 26.0 && clump > 0.5 + h.x * 0.35;
    float frame = on_plateau ? floor(h.w * 2.0) : floor(clamp(clump * 7.0 - 1.0 + (h.w - 0.5) * 4.0, 0.0, 5.0) + step(0.975, h.w));
    vec4 grown = stamp(land, trees, frame, place - (tile + 0.2 + h.xy * 0.6), 1.6 + h.z * 0.9);
    if (depth.z > 0.0 || on_plateau) land = grown;
  }
  return land;
}

void main() {
  vast = noise(place, 31.0, 0.4, vast_slope);
  broad = noise(place, 8.3, 1.2, broad_slope);
  patchy = noise(place, 2.6, 2.1, patchy_slope);
  rough = noise(place, 0.85, 0.7, rough_slope);
  fine = noise(place, 0.27, 2.6, fine_slope);
  grain = noise(place * vec2(1.0, 0.55), 0.06, 0.3, grain_slope);

  // Four samples round off the tiles' corners and give the slope. The bias keeps a lone tile in sight.
  vec2 p = place + patchy.zw * 0.16 + rough.zw * 0.1;
  float r = max(0.3, pixel * 0.5);
  vec4 a = barriers_at(p + vec2(-r, -r)), b = barriers_at(p + vec2(r, -r));
  vec4 c = barriers_at(p + vec2(-r, r)), d = barriers_at(p + vec2(r, r));
  vec4 depth = (a + b + c + d) / 4.0 + 0.17;
  vec2 uphill = vec2(b.y + d.y - a.y - c.y, c.y + d.y - a.y - b.y) / (4.0 * r);

  vec3 ground = with_water(with_quicksand(open_ground(depth), depth.w + 0.15 + patchy.x * 0.55 + rough.w * 0.18), depth.x);
  vec4 sunward = barriers_at(p - vec2(1.05, 0.55)) + rough.x * 0.2 + fine.x * 0.08;
  ground *= mix(vec3(1.0), shade, max(ease(-0.3, 0.15, sunward.y), ease(-0.7, 0.1, depth.y)));
  ground *= mix(vec3(1.0), shade * 0.7, ease(-0.7, 0.6, max(sunward.z - 0.3, depth.z)));
  vec4 land = vec4(ground, clamp(depth.x / 4.0, 0.0, 1.0));
  if (depth.y > -0.6) land.rgb = with_cliff(ground, p, depth.y, uphill);

  vec4 from_afar = mix(land, vec4(vec3(0.17, 0.29, 0.15) * (1.0 + patchy.x * 0.25 + broad.w * 0.2), 0.0), inside(depth.z));
  if (depth.z > -1.8 || depth.y > 1.0) land = mix(from_afar, with_trees(land), ease(0.9, 0.45, pixel));

  vec2 to_edge = min(place, map_size - place);
  colour = land * vec4(vec3(0.35 + 0.65 * ease(0.0, 1.2, min(to_edge.x, to_edge.y))), 1.0);
}
