#version 330 core

// One instance is a `Sprite`; see sprite.hpp.
layout(location = 0) in vec4 path;  // where it ends, and how far it travels to get there
layout(location = 1) in vec2 half_size;
layout(location = 2) in vec2 span;     // the tick it begins at, and the ticks it lasts
layout(location = 3) in vec2 heading;  // where it ends, and how far it turns, in 65,536ths of a turn
layout(location = 4) in vec4 style;    // picture, height, arc, life
layout(location = 5) in vec4 own_tint;
layout(location = 6) in vec4 own_team;

uniform vec4 view;  // its middle, and the scale from tiles to clip space
uniform float now;
uniform float shadow;  // 1 draws the shadows instead
uniform vec4 pictures[128];

out vec2 uv;
flat out vec4 tint;
flat out vec3 team;

const float steady = 0.0, bursting = 2.0;

void main() {
  float age = (now - span.x) / span.y, t = clamp(age, 0.0, 1.0), life = style.w;
  bool hidden = (life != steady && age != t) || (shadow > 0.0 && style.y == 0.0);
  float left = life == bursting ? (1.0 - t) * (1.0 - t) : 1.0 - t;
  float scale = hidden ? 0.0 : life == bursting ? 1.0 - 0.6 * left : 1.0;

  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  float angle = (heading.x - heading.y * left) * (6.2831853 / 65536.0);
  vec2 forward = vec2(cos(angle), sin(angle));
  vec2 place = path.xy - path.zw * left + mat2(forward, -forward.y, forward.x) * ((corner * 2.0 - 1.0) * half_size * scale);
  place.y -= style.z / 16.0 * 4.0 * t * (1.0 - t);
  place += shadow * style.y / 64.0 * vec2(0.62, 0.78);

  vec4 picture = pictures[int(style.x)];
  uv = mix(picture.xy, picture.zw, corner);
  tint = own_tint / 255.0 * (life >= bursting ? 1.0 - t * t : 1.0);
  tint = mix(tint, vec4(0.0, 0.0, 0.0, 0.36 * tint.a), shadow);
  team = own_team.rgb / 255.0 - vec3(1.0, 0.0, 1.0);
  gl_Position = vec4((place - view.xy) * view.zw, 0.0, 1.0);
}
