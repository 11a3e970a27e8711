find_package(benchmark REQUIRED)

add_executable(gpukit_bench cpu_bench.cpp gl_bench.cpp)
target_link_libraries(gpukit_bench PRIVATE gpukit benchmark::benchmark_main)
target_include_directories(gpukit_bench PRIVATE ../src ../tests)
gpukit_add_nvcc_source(gpukit_bench scan_bench.cu -O2 -DNDEBUG)
gpukit_add_nvcc_source(gpukit_bench access_bench.cu -O2 -DNDEBUG)
