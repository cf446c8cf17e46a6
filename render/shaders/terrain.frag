uniform sampler2D pages;  // alpha is a quarter of the depth of water, in tiles from the shore
uniform sampler2D fog;
in vec2 place;
in vec2 page_uv;
in vec2 fog_uv;
out vec4 colour;

#ifdef WAVES
uniform sampler2D swell;
uniform float seconds;
uniform float pixel;  // in tiles

vec3 with_waves(vec3 water, float depth) {
  // Sheets of ripples slide across each other.
  float a = texture(swell, place * vec2(0.031, 0.052) + fract(seconds * vec2(0.006, 0.011))).r - 0.5;
  float b = texture(swell, place.yx * vec2(0.113, 0.061) + a * 0.03 - fract(seconds * vec2(0.012, 0.015))).r - 0.5;
  float near = clamp(1.25 - pixel * 7.0, 0.0, 1.0), wet = min(depth * 8.0, 1.0) * near;
  float c = texture(swell, place * vec2(0.11, 0.3) + vec2(a, b) * 0.07 + fract(seconds * vec2(0.01, 0.03))).r - 0.5;
  float glint = ease(0.25, 0.6, c + (a + b) * 0.45);
  float caustic = max(1.0 - abs(a + b) * 9.0, 0.0) * max(1.0 - depth * 0.3, 0.0);
  // Breakers roll in, and grow as they near the shore.
  float roll = fract(depth * 0.9 + seconds * 0.22 + a * 0.45);
  float breaker = min(roll * 14.0, 1.0) * ease(0.45, 0.0, roll + b * 0.3) * ease(1.7, 0.2, depth);
  water *= 1.0 + wet * (a * 0.14 + b * 0.12 + c * 0.13);
  return mix(water, vec3(0.88, 0.97, 0.98), wet * (glint * 0.24 + caustic * 0.13 + breaker * 0.55));
}
#endif

void main() {
  vec4 page = texture(pages, page_uv);
  vec3 land = page.rgb;
#ifdef WAVES
  land = with_waves(land, page.a * 4.0);
#endif
  float light = texture(fog, fog_uv).r;
  vec3 dusk = vec3(0.015, 0.025, 0.045) + land.g * vec3(0.05, 0.07, 0.14);
  colour = vec4(mix(dusk, land, light), 1.0);
}
