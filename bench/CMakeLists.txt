add_executable(diorama-bench diorama_bench.cpp)
diorama_configure(diorama-bench)
target_link_libraries(diorama-bench PRIVATE Diorama::diorama)

# Each prints the milliseconds of one feature's work, as peers/osg_NAME.cpp does for OpenSceneGraph.
file(GLOB features CONFIGURE_DEPENDS features/*.cpp)
foreach(source IN LISTS features)
    cmake_path(GET source STEM name)
    add_executable(diorama-bench-${name} ${source})
    diorama_configure(diorama-bench-${name})
    target_link_libraries(diorama-bench-${name} PRIVATE Diorama::diorama)
    add_dependencies(diorama-bench diorama-bench-${name})
endforeach()
