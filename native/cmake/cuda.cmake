# Turns CUDA on, and sets WARPSCOPE_CURAND_INCLUDE if cuRAND's headers are to be had.

# "89" is machine code and PTX for one architecture; "89-real" is machine code alone.
set(CMAKE_CUDA_ARCHITECTURES "${WARPSCOPE_ARCHITECTURES}")
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)

# The C++20 flag is spelt out for CMake before 3.25.2.
string(APPEND CMAKE_CUDA_FLAGS " -std=c++20 --threads=0 -Wno-deprecated-gpu-targets")
if(WARPSCOPE_WERROR)
  string(APPEND CMAKE_CUDA_FLAGS " --Werror=all-warnings")
endif()

find_path(WARPSCOPE_CURAND_INCLUDE curand_kernel.h
  HINTS ${WARPSCOPE_CUDA_INCLUDE} ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
