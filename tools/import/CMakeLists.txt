# The engine depends on this program, which therefore links none of it and compiles the little that it needs.
pkg_check_modules(diorama_import REQUIRED QUIET IMPORTED_TARGET assimp physfs pugixml)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(shared core/math.cpp core/text.cpp core/transform.cpp asset/clip.cpp asset/influences.cpp asset/shared_image.cpp)
list(TRANSFORM shared PREPEND ${PROJECT_SOURCE_DIR}/src/diorama/)
add_executable(diorama-import ${sources} ${shared})
diorama_configure(diorama-import)
target_include_directories(diorama-import PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(diorama-import PRIVATE PkgConfig::diorama_import glm::glm tl::expected fmt::fmt meshoptimizer::meshoptimizer)
# A sanitizer's shadow memory does not fit the program's limit on memory.
target_compile_options(diorama-import PRIVATE -fno-sanitize=all)
target_link_options(diorama-import PRIVATE -fno-sanitize=all)
set_target_properties(diorama-import PROPERTIES EXPORT_NAME import)
install(TARGETS diorama-import EXPORT Diorama)

add_dependencies(diorama_engine diorama-import)
# The project's own programs lie beside it.
if(NOT PROJECT_IS_TOP_LEVEL)
    include(${PROJECT_SOURCE_DIR}/cmake/importer.cmake)
    diorama_locate_importer(diorama_engine diorama-import)
endif()
