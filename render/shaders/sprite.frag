#version 330 core

uniform sampler2D atlas;
in vec2 uv;
flat in vec4 tint;
flat in vec3 team;  // less magenta
out vec4 colour;

void main() {
  vec4 art = texture(atlas, uv);
  float magenta = max(min(art.r, art.b) - art.g, 0.0);
  colour = vec4(art.rgb + magenta * team, art.a) * tint;
}
