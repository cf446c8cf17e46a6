uniform sampler2D atlas;
in vec2 uv;
flat in vec4 tint;
flat in vec3 team;  // less magenta
flat in vec3 relief;
out vec4 colour;

void main() {
  vec4 art = texture(atlas, uv);
  float magenta = max(min(art.r, art.b) - art.g, 0.0);
  vec3 paint = art.rgb + magenta * team;
  float sunward = dot(texture(atlas, uv + vec2(0.0, relief.z)).rg * 2.0 - 1.0, relief.xy);
  // Dark outlines and tyres take no gleam.
  float gleam = max(sunward - 0.08, 0.0) * 0.75 * max(art.r, art.g);
  colour = vec4(paint * (1.0 + 0.8 * min(sunward, 0.15)) + gleam, art.a) * tint;
}
