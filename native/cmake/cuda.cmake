# Turns CUDA on, and sets WARPSCOPE_CURAND_INCLUDE if cuRAND's headers are to be had.

# The architectures are passed as flags below, since older CMakes do not know of sm_90a.
set(CMAKE_CUDA_ARCHITECTURES OFF)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)

# The C++20 flag is spelt out for CMake before 3.25.2.
string(APPEND CMAKE_CUDA_FLAGS " -std=c++20 --threads=0 -Xfatbin=-compress-all -Wno-deprecated-gpu-targets")
# "89" is machine code and PTX for one architecture; "89-real" is machine code alone.
foreach(architecture IN LISTS WARPSCOPE_ARCHITECTURES)
  string(REPLACE "-real" "" sm "${architecture}")
  # Only code for sm_90a may use wgmma. It runs on the same cards as code for sm_90.
  string(REGEX REPLACE "^90$" "90a" real "${sm}")
  string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_${real},code=sm_${real}")
  if(sm STREQUAL architecture)
    string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_${sm},code=compute_${sm}")
  endif()
endforeach()
# CUB puts every architecture into a namespace's name, which in CUDA 12.9 breaks for a long list.
add_compile_definitions(CUB_DISABLE_NAMESPACE_MAGIC CUB_IGNORE_NAMESPACE_MAGIC_ERROR
  THRUST_DISABLE_ABI_NAMESPACE THRUST_IGNORE_ABI_NAMESPACE_ERROR)
# CUB includes this header of CUDA 12's and never uses it. It takes a long for 64 bits, so it does not
# compile on Windows for sm_100 and later (NVIDIA/cccl#5165). Defining its guard leaves it out.
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
  string(APPEND CMAKE_CUDA_FLAGS " -D_CUDA_PTX_CLUSTERLAUNCHCONTROL_H_")
endif()
if(WARPSCOPE_WERROR)
  string(APPEND CMAKE_CUDA_FLAGS " --Werror=all-warnings")
endif()

# NVIDIA's installers keep CUPTI apart from the rest.
list(TRANSFORM CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES APPEND "/../extras/CUPTI/include" OUTPUT_VARIABLE extras)
find_path(WARPSCOPE_CUPTI_INCLUDE cupti.h NO_DEFAULT_PATH
  HINTS ${extras} "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/extras/CUPTI/include")
if(WARPSCOPE_CUPTI_INCLUDE)
  include_directories(SYSTEM "$<$<COMPILE_LANGUAGE:CXX>:${WARPSCOPE_CUPTI_INCLUDE}>")
endif()

find_path(WARPSCOPE_CURAND_INCLUDE curand_kernel.h
  HINTS ${WARPSCOPE_CUDA_INCLUDE} ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
if(WARPSCOPE_RELEASE AND NOT WARPSCOPE_CURAND_INCLUDE)
  message(FATAL_ERROR "A release has the cuRAND variants: install cuRAND's headers (libcurand-dev).")
endif()
