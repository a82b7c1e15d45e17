diorama_library(engine core asset formats gfx world render input scene)
target_link_libraries(diorama_engine
    PUBLIC glm::glm tl::expected
    PRIVATE Threads::Threads spdlog::spdlog FastFloat::fast_float nlohmann_json::nlohmann_json tsl::robin_map hwy::hwy
            TBB::tbb meshoptimizer::meshoptimizer tinyexr::tinyexr PkgConfig::diorama_codecs PkgConfig::diorama_epoxy)
target_link_libraries(diorama_engine PRIVATE PkgConfig::diorama_archives)

target_link_libraries(diorama_engine PRIVATE pugixml::pugixml)

# Only the headers: formats/image_svg.cpp loads the library when it is first needed.
pkg_check_modules(diorama_svg REQUIRED QUIET librsvg-2.0)
target_include_directories(diorama_engine SYSTEM PRIVATE ${diorama_svg_INCLUDE_DIRS})

diorama_library(shapes shapes)
target_link_libraries(diorama_shapes PUBLIC diorama_engine
    PRIVATE tsl::robin_map meshoptimizer::meshoptimizer PkgConfig::diorama_glu)

diorama_library(text text)
target_link_libraries(diorama_text PUBLIC diorama_shapes PRIVATE PkgConfig::diorama_fonts utf8cpp)

diorama_library(actor actor)
target_link_libraries(diorama_actor PUBLIC diorama_engine PRIVATE tsl::robin_map PkgConfig::diorama_osc)

diorama_library(mascot mascot)
target_link_libraries(diorama_mascot PUBLIC diorama_actor diorama_shapes)

diorama_library(trace trace)
target_link_libraries(diorama_trace PUBLIC diorama_engine PRIVATE embree tsl::robin_map meshoptimizer::meshoptimizer)

diorama_library(shading shading)
target_link_libraries(diorama_shading PUBLIC diorama_shapes)

diorama_library(nature nature)
target_link_libraries(diorama_nature PUBLIC diorama_shading)

diorama_library(terrain terrain)
target_link_libraries(diorama_terrain PUBLIC diorama_engine PRIVATE Threads::Threads)

diorama_library(plants plants)
target_link_libraries(diorama_plants PUBLIC diorama_nature diorama_terrain)

diorama_library(gpu gpu)
target_link_libraries(diorama_gpu PUBLIC diorama_engine PRIVATE tsl::robin_map)
diorama_library(particles particles)
target_link_libraries(diorama_particles PUBLIC diorama_engine)
target_compile_options(diorama_particles PRIVATE -fopenmp-simd)

diorama_library(app app)
target_link_libraries(diorama_app PUBLIC diorama_engine PRIVATE PkgConfig::diorama_sdl)

add_library(diorama_all INTERFACE)
add_library(Diorama::diorama ALIAS diorama_all)
set_target_properties(diorama_all PROPERTIES EXPORT_NAME diorama)
target_link_libraries(diorama_all INTERFACE diorama_plants)
target_link_libraries(diorama_all INTERFACE diorama_terrain diorama_trace)
target_link_libraries(diorama_all INTERFACE diorama_actor diorama_app diorama_mascot diorama_shading diorama_shapes diorama_text)
target_link_libraries(diorama_all INTERFACE diorama_nature)
target_link_libraries(diorama_all INTERFACE diorama_gpu)
target_link_libraries(diorama_all INTERFACE diorama_particles)
install(TARGETS diorama_all EXPORT Diorama)
