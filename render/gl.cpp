#include "render/gl.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <stdexcept>

#include "sim/data/embedded.hpp"

namespace muster::render {

std::span<const sim::EmbeddedFile> embedded_shaders();

namespace {

GLuint generate(void (*generator)(GLsizei, GLuint*)) {
  GLuint id = 0;
  generator(1, &id);
  return id;
}

struct TexelFormat {
  GLint stored;
  GLenum channels;
  GLenum type;
};

TexelFormat describe(Texel texel) {
  static constexpr std::array<TexelFormat, 3> formats{
      {{GL_R8, GL_RED, GL_UNSIGNED_BYTE}, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, {GL_RGBA16F, GL_RGBA, GL_FLOAT}}};
  return formats[static_cast<u8>(texel)];
}

void draw_to_framebuffer(GLuint framebuffer, PixelSize at, PixelSize size) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(at.x, at.y, size.x, size.y);
  glScissor(at.x, at.y, size.x, size.y);
  glEnable(GL_SCISSOR_TEST);
}

std::string_view shader_text(std::string_view file) {
  return std::ranges::find(embedded_shaders(), file, &sim::EmbeddedFile::name)->bytes;
}

void attach_shader(GLuint program, GLenum stage, const std::string& file, std::string_view definition) {
  const GlObject shader{glCreateShader(stage), [](u32 id) { glDeleteShader(id); }};
  const std::string source =
      fmt::format("#version 330 core\n{}\n{}#line 1\n{}", definition, shader_text("prelude.glsl"), shader_text(file));
  const GLchar* begin = source.c_str();
  glShaderSource(shader.id(), 1, &begin, nullptr);
  glCompileShader(shader.id());
  GLint compiled = 0;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) {
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader.id(), log.size(), nullptr, log.data());
    throw std::runtime_error(fmt::format("the graphics driver cannot compile {}: {}", file, log.data()));
  }
  glAttachShader(program, shader.id());
}

}  // namespace

bool load_gl(GlFunction (*find)(const char* name)) { return gladLoadGL(find) >= GLAD_MAKE_VERSION(3, 3); }

void draw_to_screen(PixelSize size) { draw_to_framebuffer(0, {}, size); }

Image read_screen(PixelSize size) {
  Image image{size};
  draw_to_screen(size);
  for (i32 y = 0; y < size.y; ++y)
    glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
  for (Colour& pixel : image.pixels) pixel.a = 255;
  return image;
}

void clear(Colour colour) {
  const auto part = [](u8 byte) { return static_cast<float>(byte) / 255; };
  glClearColor(part(colour.r), part(colour.g), part(colour.b), part(colour.a));
  glClear(GL_COLOR_BUFFER_BIT);
}

void set_blending(Blending blending) {
  (blending == Blending::premultiplied ? glEnable : glDisable)(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

Texture::Texture(Texel format, PixelSize size, const void* texels)
    : object_(generate(glGenTextures), [](u32 id) { glDeleteTextures(1, &id); }), format_(format), size_(size) {
  const TexelFormat texel = describe(format);
  bind(0);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, texel.stored, size.x, size.y, 0, texel.channels, texel.type, texels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::bind(i32 unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, id());
}

void Texture::update(const sim::TileRect& area, const void* texels) {
  if (area.empty()) return;
  const auto set_source = [](i32 row_length, i32 left, i32 top) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, left);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, top);
  };
  const TexelFormat texel = describe(format_);
  bind(0);
  set_source(size_.x, area.left, area.top);
  glTexSubImage2D(GL_TEXTURE_2D, 0, area.left, area.top, area.width(), area.height(), texel.channels, texel.type,
                  texels);
  set_source(0, 0, 0);
}

void Texture::make_mipmaps(i32 last_level) const {
  bind(0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last_level);
  // One level, leaning to the sharper, costs a software rasteriser half as much as a blend of two.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.35F);
  glGenerateMipmap(GL_TEXTURE_2D);
}

void Texture::tile() const {
  bind(0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
}

Canvas::Canvas(PixelSize size)
    : texture_(Texel::colour, size, nullptr),
      framebuffer_(generate(glGenFramebuffers), [](u32 id) { glDeleteFramebuffers(1, &id); }) {
  draw_to({}, size);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
}

void Canvas::draw_to(PixelSize at, PixelSize size) const { draw_to_framebuffer(framebuffer_.id(), at, size); }

Program::Program(std::string_view name, std::string_view definition)
    : object_(glCreateProgram(), [](u32 id) { glDeleteProgram(id); }) {
  attach_shader(object_.id(), GL_VERTEX_SHADER, fmt::format("{}.vert", name), definition);
  attach_shader(object_.id(), GL_FRAGMENT_SHADER, fmt::format("{}.frag", name), definition);
  glLinkProgram(object_.id());
  GLint linked = 0;
  glGetProgramiv(object_.id(), GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error(fmt::format("the graphics driver cannot link the {} shaders", name));
}

void Program::use() const { glUseProgram(object_.id()); }

i32 Program::location(const char* name) const {
  for (const auto& [known, place] : locations_) {
    if (known == name) return place;
  }
  return locations_.emplace_back(name, glGetUniformLocation(object_.id(), name)).second;
}

void Program::set(const char* name, float value) const { glUniform1f(location(name), value); }
void Program::set(const char* name, Point value) const { glUniform2f(location(name), value.x, value.y); }

void Program::set(const char* name, std::span<const glm::vec4> values) const {
  glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values.front().x);
}

void Program::set(const char* name, const Viewport& viewport) const {
  const Point scale = 2 * viewport.zoom / viewport.size;
  glUniform4f(location(name), viewport.centre.x, viewport.centre.y, scale.x, -scale.y);
}

void Program::set(const char* name, const Texture& texture, i32 unit) const {
  texture.bind(unit);
  glUniform1i(location(name), unit);
}

Quads::Quads(std::span<const Attribute> layout, std::size_t instance_size, DrawCost& cost)
    : array_(generate(glGenVertexArrays), [](u32 id) { glDeleteVertexArrays(1, &id); }),
      buffer_(generate(glGenBuffers), [](u32 id) { glDeleteBuffers(1, &id); }),
      instance_size_(instance_size),
      cost_(&cost) {
  static constexpr std::array<GLenum, 3> types{GL_FLOAT, GL_SHORT, GL_UNSIGNED_BYTE};
  glBindVertexArray(array_.id());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
  for (GLuint index = 0; index < layout.size(); ++index) {
    const Attribute& field = layout[index];
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, field.count, types[static_cast<u8>(field.type)], GL_FALSE,
                          static_cast<GLsizei>(instance_size),
                          reinterpret_cast<const void*>(field.offset));  // NOLINT(performance-no-int-to-ptr)
    glVertexAttribDivisor(index, 1);
  }
}

void Quads::upload(std::span<const std::byte> instances) {
  reserve(instances.size() / instance_size_);
  append(instances);
}

void Quads::reserve(std::size_t instances) {
  count_ = 0;
  if (instances == 0) return;
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(instances * instance_size_), nullptr, GL_STREAM_DRAW);
}

void Quads::append(std::span<const std::byte> instances) {
  if (instances.empty()) return;
  glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(count_ * instance_size_),
                  static_cast<GLsizeiptr>(instances.size()), instances.data());
  count_ += static_cast<i32>(instances.size() / instance_size_);
  cost_->bytes_uploaded += instances.size();
}

void Quads::draw() const {
  if (empty()) return;
  glBindVertexArray(array_.id());
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
  ++cost_->draw_calls;
}

}  // namespace muster::render
