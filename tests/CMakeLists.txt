find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED)
include(GoogleTest)

function(diorama_test_program name)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    diorama_configure(${name})
    target_include_directories(${name} PRIVATE .)
    target_link_libraries(${name} PRIVATE Diorama::diorama GTest::gmock GTest::gtest_main rapidcheck fmt::fmt)
    # Tests take longer to optimize than to run.
    target_compile_options(${name} PRIVATE -O0)
endfunction()

diorama_test_program(diorama-tests
                     plants/*.cpp
                     gpu/*.cpp
                     particles/*.cpp
                     support/*.cpp core/*.cpp asset/*.cpp formats/*.cpp render/*.cpp scene/*.cpp shapes/*.cpp text/*.cpp actor/*.cpp mascot/*.cpp app/*.cpp
                     nature/*.cpp shading/*.cpp terrain/*.cpp trace/*.cpp)
target_link_libraries(diorama-tests PRIVATE PkgConfig::diorama_epoxy)
diorama_test_program(diorama-allocation-tests allocation/*.cpp)
target_link_options(diorama-allocation-tests PRIVATE -Wl,--wrap=realloc)

set(environment RC_PARAMS=seed=1 LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/library_leaks.txt:print_suppressions=0)
set(no_display ${CMAKE_COMMAND} -E env --unset=DISPLAY --unset=WAYLAND_DISPLAY ${environment})
# Closing the display unloads the driver, and then no suppression can name what it leaves behind.
set(own_display ${no_display} ASAN_OPTIONS=detect_leaks=0 xvfb-run -a -s "-screen 0 1024x768x24" ${CMAKE_CURRENT_SOURCE_DIR}/support/with_window_manager)
set_target_properties(diorama-tests diorama-allocation-tests PROPERTIES CROSSCOMPILING_EMULATOR "${no_display}")
gtest_discover_tests(diorama-tests TEST_FILTER "-OnScreen.*" DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
gtest_discover_tests(diorama-allocation-tests DISCOVERY_TIMEOUT 60)

# The oldest drivers that the engine promises. Newer extensions stay advertised unless they are taken away.
set(newer "-GL_ARB_base_instance -GL_ARB_buffer_storage -GL_ARB_clip_control \
-GL_ARB_compute_shader -GL_ARB_shading_language_420pack -GL_ARB_gpu_shader5 -GL_ARB_ES2_compatibility -GL_ARB_ES3_compatibility \
-GL_ARB_texture_filter_anisotropic -GL_EXT_texture_filter_anisotropic -GL_OES_texture_float_linear")
set(gl33 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 MESA_EXTENSION_OVERRIDE=${newer})
set(es30 DIORAMA_GL=es MESA_GLES_VERSION_OVERRIDE=3.0 MESA_EXTENSION_OVERRIDE=${newer})
set(tests $<TARGET_FILE:diorama-tests>)
foreach(baseline gl33 es30)
    add_test(NAME ${baseline}.off_screen COMMAND ${no_display} ${${baseline}} ${tests} --gtest_filter=-OnScreen.*:*Deep*:*Random*)
    add_test(NAME ${baseline}.on_screen COMMAND ${own_display} env ${${baseline}} ${tests} --gtest_filter=OnScreen.*)
    set_tests_properties(${baseline}.off_screen ${baseline}.on_screen PROPERTIES TIMEOUT 900 RESOURCE_LOCK ${baseline})
endforeach()
set_tests_properties(gl33.on_screen es30.on_screen PROPERTIES RESOURCE_LOCK display)

set(python env DIORAMA=$<TARGET_FILE:diorama_cli> ${Python3_EXECUTABLE} -B)
add_test(NAME cli.commands COMMAND ${no_display} ${python} ${CMAKE_CURRENT_SOURCE_DIR}/cli/commands_test.py)
add_test(NAME cli.view COMMAND ${own_display} ${python} ${CMAKE_CURRENT_SOURCE_DIR}/cli/view_test.py)
set_tests_properties(cli.view PROPERTIES RESOURCE_LOCK display TIMEOUT 300)
add_test(NAME layers COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/tools/check_layers.py)
