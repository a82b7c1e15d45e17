add_executable(diorama-bench diorama_bench.cpp)
diorama_configure(diorama-bench)
target_link_libraries(diorama-bench PRIVATE Diorama::diorama)
