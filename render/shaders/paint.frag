#version 330 core

// Paints the landscape into a cached page. It runs once a page rather than once a frame, so it may be lavish.

uniform sampler2D soils;     // shares of grass, dirt, sand and rock
uniform sampler2D barriers;  // tiles into water, cliff and forest; negative outside
uniform vec2 map_size;
uniform float pixel;  // in tiles
in vec2 place;
out vec4 colour;

const vec3 sun = vec3(-0.46, -0.58, 0.67);
const vec2 shadow_offset = vec2(0.46, 0.58);
const vec3 sand_colour = vec3(0.76, 0.69, 0.51);

// Four values from 0 to 1.
vec4 hash(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell) + 4096);
  uint h = (bits.x * 0x9e3779b1u) ^ (bits.y * 0x85ebca77u);
  h = (h ^ (h >> 15)) * 0x2c1b3c6du;
  h ^= h >> 13;
  return vec4(ivec4((uvec4(h) >> uvec4(0, 8, 16, 24)) & 255u)) / 255.0;
}

// Four smooth noises from -1 to 1, with bumps `size` tiles wide. Bumps too small to draw fade out.
vec4 noise(float size, out vec2 first_slope) {
  mat2 turn = mat2(cos(size * 7.0), sin(size * 7.0), -sin(size * 7.0), cos(size * 7.0));
  vec2 p = turn * place / size, cell = floor(p), f = p - cell, u = f * f * (3.0 - 2.0 * f);
  vec4 a = hash(cell), b = hash(cell + vec2(1, 0)), c = hash(cell + vec2(0, 1)), d = hash(cell + 1.0);
  float shown = smoothstep(0.7, 2.0, size / pixel);
  first_slope = shown * (6.0 * f * (1.0 - f) * (vec2(b.x, c.x) - a.x + (a.x - b.x - c.x + d.x) * u.yx)) * turn;
  return shown * (mix(mix(a, b, u.x), mix(c, d, u.x), u.y) * 2.0 - 1.0);
}

// 1 where `depth` is positive, with an edge one pixel wide.
float inside(float depth) { return smoothstep(-pixel, pixel, depth); }
float lit(vec2 slope) { return max(dot(normalize(vec3(-slope, 1.0)), sun), 0.0) / sun.z; }
vec3 barriers_at(vec2 p) { return textureLod(barriers, p / map_size, 0.0).rgb; }

vec4 vast, broad, patchy, rough, fine, grain;
vec2 vast_slope, broad_slope, patchy_slope, rough_slope, fine_slope, grain_slope;

vec3 open_ground(vec3 depth) {
  vec4 share = textureLod(soils, (place + patchy.yz * 0.6 + rough.yz * 0.35) / map_size, 0.0);
  // Worn patches, beaches and scree, so that a map of one soil still has a landscape.
  share.y += 0.9 * smoothstep(0.3, 1.1, vast.y * 0.7 + broad.y * 0.5 + patchy.w * 0.25) * share.x;
  share.y += 1.2 * smoothstep(-2.2, 0.0, depth.y + patchy.y);
  share.z += 2.5 * smoothstep(-2.4, -0.2, depth.x + patchy.z * 0.8);
  share = max(share + (rough * 0.16 + fine * 0.2 + grain * 0.1) * min(share * 4.0, 1.0), 0.0);
  share *= share * share;
  share /= dot(share, vec4(1.0)) + 1e-5;

  float dryness = 0.5 + vast.z * 0.35 + broad.z * 0.25 + patchy.z * 0.15 + rough.w * 0.08;
  vec3 grass = mix(vec3(0.25, 0.38, 0.19), vec3(0.45, 0.51, 0.26), dryness) * (1.0 + fine.y * 0.035 + grain.y * 0.07);
  vec3 dirt = mix(vec3(0.42, 0.34, 0.24), vec3(0.54, 0.45, 0.31), dryness) * (1.0 + grain.z * 0.045);
  float dunes = sin((place.x + place.y * 1.7) * 4.0 + patchy.y * 6.0) * smoothstep(0.4, 0.1, pixel);
  vec3 sand = sand_colour * (0.93 + dryness * 0.1 + dunes * 0.018 + grain.w * 0.025);
  float crack = smoothstep(0.07, 0.0, abs(patchy.w + rough.z * 0.4 + fine.z * 0.1)) * smoothstep(0.3, 0.05, pixel);
  vec3 rock = vec3(0.52, 0.51, 0.48) * (0.92 + dryness * 0.14 + grain.z * 0.04 - crack * 0.13);
  vec3 ground = mat4x3(grass, dirt, sand, rock) * share;

  // A tuft or a pebble in some half-tile cells.
  vec4 speck = hash(floor(place * 2.0));
  vec2 off = (fract(place * 2.0) - 0.25 - speck.xy * 0.5) * 0.5;
  float size = (0.03 + speck.w * 0.05) * step(0.9 - broad.w * 0.12, speck.z), shown = smoothstep(0.09, 0.04, pixel);
  shown *= step(0.01, size);
  vec3 speck_colour = mix(ground * 0.6 + 0.26, ground * vec3(1.12, 1.14, 0.95), share.x);
  ground *= 1.0 - 0.25 * shown * inside(size - length(off - 0.025));
  ground = mix(ground, speck_colour, shown * inside(size - length(off)));

  return ground * mix(1.0, lit(vast_slope * 0.2 + broad_slope * 0.12 + patchy_slope * 0.05 + fine_slope * 0.04), 0.8);
}

vec3 with_water(vec3 ground, float depth) {
  ground *= 1.0 - 0.22 * smoothstep(-0.6, 0.0, depth);
  vec3 water = mix(vec3(0.3, 0.6, 0.6), vec3(0.13, 0.39, 0.52), smoothstep(0.0, 2.5, depth));
  water = mix(water, vec3(0.07, 0.23, 0.39), smoothstep(1.0, 12.0, depth + broad.x * 2.0));
  float ripple = sin(place.y * 7.0 + place.x * 2.0 + rough.x * 3.0 + patchy.x * 6.0) * smoothstep(0.3, 0.08, pixel);
  water += 0.012 * ripple + 0.07 * smoothstep(0.75, 1.3, ripple * 0.7 + rough.w * 0.4 + fine.w * 0.3) + patchy.y * 0.01;
  float foam = smoothstep(0.2, 0.02, depth + fine.x * 0.08) + smoothstep(0.12, 0.0, abs(depth - 0.6 + rough.y * 0.2)) * 0.3;
  return mix(ground, mix(water, vec3(0.88, 0.95, 0.94), foam * 0.6 * smoothstep(0.6, 0.1, pixel)), inside(depth));
}

// Crags are the cells of a Voronoi pattern, each a facet with its own tilt.
vec3 with_cliff(vec3 ground, float depth, vec2 uphill) {
  const float crag_size = 1.1;
  vec2 p = (place + fine.zw * 0.035) / crag_size, to_middle;
  vec4 crag;
  float nearest = 9.0, second = 9.0;
  for (int i = 0; i < 9; ++i) {
    vec2 cell = floor(p) + vec2(i % 3 - 1, i / 3 - 1);
    vec4 h = hash(cell);
    vec2 off = cell + h.xy - p;
    float d = length(off);
    second = min(second, max(d, nearest));
    if (d < nearest) { nearest = d; crag = h; to_middle = off * crag_size; }
  }
  float shown = smoothstep(0.6, 0.2, pixel);
  depth += dot(uphill, to_middle) * 0.45 * shown;
  float face = smoothstep(1.5, 0.7, depth);
  float height = depth + broad.x * 2.2 + patchy.x * 0.9;
  float ledge = smoothstep(0.3, 0.12, abs(fract(height / 5.0) - 0.5)) * smoothstep(2.0, 3.5, depth);
  vec2 slope = uphill * (0.22 + face * 1.25 + ledge * 0.55) + (1.0 - face) * (broad_slope * 0.4 + patchy_slope * 0.25);
  slope += ((crag.zw - 0.5) * 0.5 + to_middle * 0.2) * shown * (0.45 + face + ledge * 0.7) + fine_slope * 0.09;

  vec3 rock = mix(vec3(0.36, 0.32, 0.29), vec3(0.5, 0.47, 0.44), smoothstep(0.0, 22.0, height) + crag.x * 0.2 * shown);
  float moss = smoothstep(0.1, 0.7, patchy.z * 0.6 + rough.z * 0.4 + fine.y * 0.25 + vast.w * 0.4 - height * 0.025);
  rock = mix(rock, vec3(0.27, 0.33, 0.2), moss * (1.0 - face) * (1.0 - ledge) * 0.8);
  rock *= vec3(0.36, 0.39, 0.47) + vec3(0.7, 0.66, 0.56) * lit(slope) + grain.x * 0.04;
  rock *= 1.0 - shown * (0.1 + 0.3 * max(face, ledge * 0.6)) * smoothstep(0.07 + pixel, 0.0, second - nearest);
  rock *= 0.6 + 0.4 * smoothstep(0.0, 0.3, depth);
  return mix(ground, rock, inside(depth));
}

// A tree stands near the middle of each forest tile.
vec3 with_forest(vec3 ground, float depth) {
  ground = mix(ground, vec3(0.07, 0.14, 0.08), smoothstep(-0.3, 0.7, depth) * 0.85);
  vec3 leaves = vec3(0.0);
  float top = -1.0, cover = 0.0;
  for (int i = 0; i < 9; ++i) {
    vec2 tile = floor(place) + vec2(i % 3 - 1, i / 3 - 1);
    vec4 h = hash(tile + 77.0);
    float grows = texelFetch(barriers, ivec2(clamp(tile, vec2(0.0), map_size - 1.0)), 0).b;
    float radius = grows > 0.0 ? 0.52 + h.z * 0.36 : -1.0;
    vec2 off = place - (tile + 0.15 + h.xy * 0.7);
    float within = radius - length(off) + fine.x * 0.08 + grain.x * 0.03;
    float height = sqrt(max(within, 0.0)) + h.z * 0.6;
    cover = max(cover, inside(within));
    if (within > -pixel && height > top) {
      top = height;
      leaves = mix(vec3(0.12, 0.28, 0.15), vec3(0.29, 0.41, 0.16), h.w * 0.7 + broad.w * 0.3);
      leaves *= (0.4 + 0.7 * lit(-off / radius * 1.2 + fine_slope * 0.45)) * (0.5 + 0.5 * smoothstep(0.0, 0.3, within));
    }
  }
  vec3 from_afar = vec3(0.14, 0.26, 0.13) * (1.0 + patchy.x * 0.2 + broad.w * 0.15);
  return mix(mix(ground, from_afar, inside(depth)), mix(ground, leaves, cover), smoothstep(0.6, 0.25, pixel));
}

void main() {
  vast = noise(31.0, vast_slope);
  broad = noise(8.3, broad_slope);
  patchy = noise(2.6, patchy_slope);
  rough = noise(0.85, rough_slope);
  fine = noise(0.27, fine_slope);
  grain = noise(0.075, grain_slope);

  // Four samples round off the tiles' corners and give the slope. The bias keeps a lone tile in sight.
  vec2 p = place + patchy.zw * 0.16 + rough.zw * 0.1;
  float r = max(0.3, pixel * 0.5);
  vec3 a = barriers_at(p + vec2(-r, -r)), b = barriers_at(p + vec2(r, -r));
  vec3 c = barriers_at(p + vec2(-r, r)), d = barriers_at(p + vec2(r, r));
  vec3 depth = (a + b + c + d) / 4.0 + 0.17;
  vec2 uphill = vec2(b.y + d.y - a.y - c.y, c.y + d.y - a.y - b.y) / (4.0 * r);

  vec3 land = with_water(open_ground(depth), depth.x);
  float shade = max(smoothstep(-0.7, 0.2, barriers_at(p - shadow_offset * 1.2).y),
                    smoothstep(-0.6, 0.2, barriers_at(p - shadow_offset * 0.7).z + fine.x * 0.15));
  land *= mix(vec3(1.0), vec3(0.55, 0.58, 0.68), shade);
  colour = vec4(with_forest(with_cliff(land, depth.y, uphill), depth.z), 1.0);
}
