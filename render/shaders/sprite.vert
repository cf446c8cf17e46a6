// One instance is a `Sprite`; see sprite.hpp.
layout(location = 0) in vec4 path;  // where it ends, and how far it travels to get there
layout(location = 1) in vec2 half_size;
layout(location = 2) in vec2 span;     // the tick it begins at, and the ticks it lasts
layout(location = 3) in vec2 heading;  // where it ends, and how far it turns, in 65,536ths of a turn
layout(location = 4) in vec4 style;    // picture, frame, frames played, arc
layout(location = 5) in vec2 manner;   // life, cut
layout(location = 6) in vec4 own_tint;
layout(location = 7) in vec4 own_team;

uniform vec4 view;  // its middle, and the scale from tiles to clip space
uniform float now;
uniform vec4 sheets[240];  // see `Atlas::sheets`
uniform vec2 atlas_size;

out vec2 uv;
flat out vec4 tint;
flat out vec3 team;
flat out vec3 relief;  // the sun as the picture sees it, and how far below its slopes lie

const float steady = 0.0, bursting = 2.0, billowing = 3.0, fading = 4.0, lingering = 5.0;
const float frame_gap = 16.0;
const vec2 sun = vec2(-0.68, -0.73);

float opacity(float life, float t) {
  if (life == lingering) return min(5.0 * (1.0 - t), 1.0);
  if (life == billowing) return min(8.0 * t, 1.0) * (1.0 - t);
  return life == bursting || life == fading ? 1.0 - t * t : 1.0;
}

void main() {
  float age = (now - span.x) / span.y, t = clamp(age, 0.0, 1.0), life = manner.x;
  float left = life == bursting ? (1.0 - t) * (1.0 - t) : 1.0 - t;
  float scale = life != steady && age != t ? 0.0 : life == bursting || life == billowing ? 1.0 - 0.62 * left : 1.0;

  float angle = (heading.x - heading.y * left) * (6.2831853 / 65536.0), rise = style.w / 4.0;
  vec2 forward = vec2(cos(angle), sin(angle));
  if (rise > 0.0 && life != bursting) forward = normalize(path.zw - vec2(0.0, rise * (1.0 - 2.0 * t)));
  mat2 turned = mat2(forward, -forward.y, forward.x);

  vec2 corner = vec2(gl_VertexID & 1, max(float(gl_VertexID >> 1), manner.y / 255.0));
  vec2 place = path.xy - path.zw * left + turned * ((corner * 2.0 - 1.0) * half_size * scale);
  place.y -= rise * t * (1.0 - t);

  vec4 sheet = sheets[int(style.x)];
  float frame = style.y + floor(t * style.z * 0.999), pitch = sheet.z + frame_gap;
  uv = (sheet.xy + corner * sheet.z + vec2(frame * pitch, 0.0)) / atlas_size;
  relief = sheet.w * vec3(sun * turned, pitch / atlas_size.y);
  tint = own_tint / 255.0 * opacity(life, t);
  team = own_team.rgb / 255.0 - vec3(1.0, 0.0, 1.0);
  gl_Position = vec4((place - view.xy) * view.zw, 0.0, 1.0);
}
