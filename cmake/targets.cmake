# Compiler settings for the project's own targets. None reaches a user's program.
function(diorama_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -fno-math-errno
                           $<$<BOOL:${DIORAMA_STRICT}>:-Werror>)
endfunction()

# diorama_library(NAME FOLDER...) builds the sources of folders under src/diorama as Diorama::NAME.
function(diorama_library name)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/link\\.cpp$")
    add_library(diorama_${name} ${sources})
    add_library(Diorama::${name} ALIAS diorama_${name})
    diorama_configure(diorama_${name})
    set_target_properties(diorama_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                          VERSION ${PROJECT_VERSION} INSTALL_RPATH "$ORIGIN")
    target_compile_options(diorama_${name} PRIVATE -fno-semantic-interposition)
    target_include_directories(diorama_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(diorama_${name} PRIVATE fmt::fmt)
    install(TARGETS diorama_${name} EXPORT Diorama)

    # Each GLSL file in a folder's shaders/ becomes a string literal, which its sources include as "NAME.glsl.inc".
    list(TRANSFORM ARGN APPEND "/shaders/*.glsl" OUTPUT_VARIABLE patterns)
    file(GLOB shaders CONFIGURE_DEPENDS ${patterns})
    foreach(shader IN LISTS shaders)
        cmake_path(GET shader FILENAME file)
        file(READ ${shader} text)
        file(CONFIGURE OUTPUT generated/${name}/${file}.inc CONTENT "R\"glsl(@text@)glsl\"\n" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
    endforeach()
    if(shaders)
        target_include_directories(diorama_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/${name})
    endif()

    # A linker drops library code that nothing calls. So a module's link.cpp, which registers its
    # types, is compiled into each program that links the module.
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/link.cpp)
        target_sources(diorama_${name} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${name}/link.cpp>
                       $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/diorama/${name}/link.cpp>)
    endif()
endfunction()
