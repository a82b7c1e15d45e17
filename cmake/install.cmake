include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Diorama)
install(DIRECTORY src/diorama DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
        FILES_MATCHING PATTERN "*.h" PATTERN "link.cpp" PATTERN "shaders" EXCLUDE)
install(EXPORT Diorama NAMESPACE Diorama:: FILE targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(DioramaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/DioramaConfig.cmake cmake/dependencies.cmake cmake/importer.cmake ${PROJECT_BINARY_DIR}/DioramaConfigVersion.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
