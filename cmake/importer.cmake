# Tells each program that links the engine where the helper program is. The installed package reads this file too,
# so the path is right wherever the package has been moved.
function(diorama_locate_importer engine importer)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/diorama_importer_path$<CONFIG>.cpp)
    file(GENERATE OUTPUT ${source} CONTENT "namespace dio { void set_importer_path(const char* path); }
[[maybe_unused]] static const bool importer_is_located = (dio::set_importer_path(R\"path($<TARGET_FILE:${importer}>)path\"), true);
")
    set_property(TARGET ${engine} APPEND PROPERTY INTERFACE_SOURCES $<BUILD_INTERFACE:${source}>)
endfunction()
