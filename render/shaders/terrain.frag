#version 330 core

uniform sampler2D pages;
uniform sampler2D fog;
in vec2 page_uv;
in vec2 fog_uv;
out vec4 colour;

void main() {
  vec3 land = texture(pages, page_uv).rgb;
  float light = texture(fog, fog_uv).r;
  vec3 dusk = vec3(0.02, 0.03, 0.05) + land.g * vec3(0.05, 0.07, 0.13);
  colour = vec4(mix(dusk, land, light), 1.0);
}
