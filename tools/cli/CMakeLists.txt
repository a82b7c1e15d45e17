find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(diorama_cli ${sources})
diorama_configure(diorama_cli)
set_target_properties(diorama_cli PROPERTIES OUTPUT_NAME diorama INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
target_link_libraries(diorama_cli PRIVATE Diorama::diorama CLI11::CLI11 fmt::fmt)
install(TARGETS diorama_cli)
target_compile_definitions(diorama_cli PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
