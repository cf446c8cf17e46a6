#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <string_view>
#include <utility>

#include "render/image.hpp"

// The only door to OpenGL. Everything here needs a current 3.3 core context, and `load_gl` before it.
namespace muster::render {

using GlFunction = void (*)();
/// False if the context is older than 3.3.
bool load_gl(GlFunction (*find)(const char* name));

/// Directs drawing to the window.
void draw_to_screen(PixelSize size);
/// What has been drawn to the window and not yet swapped.
Image read_screen(PixelSize size);
/// Fills the area being drawn to.
void clear(Colour colour);

enum class Blending : u8 { replace, premultiplied };
void set_blending(Blending blending);

/// Owns one OpenGL object.
class GlObject {
 public:
  GlObject(u32 id, void (*destroy)(u32)) : id_(id), destroy_(destroy) {}
  GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
  ~GlObject() { destroy_(id_); }

  u32 id() const { return id_; }

 private:
  u32 id_;
  void (*destroy_)(u32);
};

enum class Texel : u8 {
  grey,    ///< one byte
  colour,  ///< four bytes
  floats,  ///< four floats
};

/// Filtered, and clamped at its edges.
class Texture {
 public:
  /// `texels` may be null.
  Texture(Texel format, PixelSize size, const void* texels);

  u32 id() const { return object_.id(); }
  void bind(i32 unit) const;
  /// Copies `area` from `texels`, which is as large as the texture.
  void update(const sim::TileRect& area, const void* texels);
  void make_mipmaps(i32 last_level) const;
  /// Makes it repeat beyond its edges.
  void tile() const;

 private:
  GlObject object_;
  Texel format_;
  PixelSize size_;
};

/// A part of a texture, for the interface to draw. `area` is in fractions, from its top left to its bottom right.
struct TextureArea {
  u32 texture = 0;
  Rect area;
};

/// A texture that can be drawn into. As on the screen, its first row is the bottom one.
class Canvas {
 public:
  explicit Canvas(PixelSize size);

  const Texture& texture() const { return texture_; }
  /// Directs drawing to a part of it.
  void draw_to(PixelSize at, PixelSize size) const;

 private:
  Texture texture_;
  GlObject framebuffer_;
};

/// The setters act on the program in use, and their names are literals.
class Program {
 public:
  /// Builds shaders/NAME.vert and shaders/NAME.frag, with the line `definition` before each.
  explicit Program(std::string_view name, std::string_view definition = {});

  void use() const;
  void set(const char* name, float value) const;
  void set(const char* name, Point value) const;
  void set(const char* name, std::span<const glm::vec4> values) const;
  void set(const char* name, const Viewport& viewport) const;
  void set(const char* name, const Texture& texture, i32 unit) const;

 private:
  i32 location(const char* name) const;

  GlObject object_;
  /// By the address of the name, which spares the driver a search each frame.
  mutable std::vector<std::pair<const char*, i32>> locations_;
};

/// A field of an instance, which reaches the shader as floats.
struct Attribute {
  enum class Type : u8 { floats, shorts, bytes };

  Type type = Type::floats;
  i32 count = 0;
  std::size_t offset = 0;
};

/// For an instance that is two `Rect`s.
inline constexpr std::array<Attribute, 2> two_rects{
    {{Attribute::Type::floats, 4, 0}, {Attribute::Type::floats, 4, sizeof(Rect)}}};

/// What frames have cost since the count was last taken.
struct DrawCost {
  u32 draw_calls = 0;
  u64 bytes_uploaded = 0;
};

/// Instances of a quad, whose corners the vertex shader finds from `gl_VertexID`.
class Quads {
 public:
  Quads(std::span<const Attribute> layout, std::size_t instance_size, DrawCost& cost);

  void upload(std::span<const std::byte> instances);
  /// The same in parts: makes room for them all, which `append` then fills.
  void reserve(std::size_t instances);
  void append(std::span<const std::byte> instances);
  bool empty() const { return count_ == 0; }
  void draw() const;

 private:
  GlObject array_;
  GlObject buffer_;
  std::size_t instance_size_;
  i32 count_ = 0;
  DrawCost* cost_;
};

}  // namespace muster::render
