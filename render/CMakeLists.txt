find_package(glm REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_program(GLAD glad REQUIRED)
find_program(RSVG_CONVERT rsvg-convert REQUIRED)

set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
file(MAKE_DIRECTORY ${glad_dir}/include)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h VERBATIM
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug --out-path ${glad_dir} c)
add_custom_target(muster_glad_sources DEPENDS ${glad_dir}/src/gl.c)
add_dependencies(muster_generated muster_glad_sources)
add_library(muster_glad STATIC ${glad_dir}/src/gl.c)
add_dependencies(muster_glad muster_glad_sources)
target_include_directories(muster_glad SYSTEM PUBLIC ${glad_dir}/include)

# A tile is 64 units in the drawings and 128 pixels in the atlas.
file(GLOB drawings CONFIGURE_DEPENDS art/*.svg)
foreach(drawing IN LISTS drawings)
  cmake_path(GET drawing STEM name)
  set(picture ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
  add_custom_command(OUTPUT ${picture} DEPENDS ${drawing} art/parts.xml VERBATIM
    COMMAND ${RSVG_CONVERT} --zoom 2 --output ${picture} ${drawing})
  list(APPEND pictures ${picture})
endforeach()
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)

add_library(muster_render STATIC)
add_library(muster::render ALIAS muster_render)
muster_sources(muster_render)
target_link_libraries(muster_render PUBLIC muster::sim glm::glm PRIVATE muster_glad fmt::fmt PkgConfig::stb)
muster_embed(muster_render muster::render::embedded_art ${pictures})
muster_embed(muster_render muster::render::embedded_shaders ${shaders})
