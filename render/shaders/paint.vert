#version 330 core

layout(location = 0) in vec4 area;  // in tiles: left, top, right, bottom
out vec2 place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = mix(area.xy, area.zw, corner);
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
