# Run through build/native.ts, which finds the tools and chooses the options.
cmake_minimum_required(VERSION 3.22)
# The oldest that Electron runs on. Without this, the addon would need the builder's own macOS.
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.0 CACHE STRING "The oldest macOS to run on")
project(warpscope LANGUAGES CXX)
include(cmake/ccache.cmake)

set(WARPSCOPE_ARCHITECTURES "" CACHE STRING "CUDA architectures; empty for a build without CUDA")
set(WARPSCOPE_CUDA_INCLUDE "" CACHE PATH "Another folder that may hold cuRAND's headers")
option(WARPSCOPE_RELEASE "For other machines: every variant, and no need of their C++ library" OFF)
option(WARPSCOPE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS addon/*.cpp checking/*.cpp core/*.cpp cpu/*.cpp
  emulator/*.cpp gpu/*.cpp gpu/*.cu runs/*.cpp tuned/*.cpp tuned/*.cu)
# These are compiled with each checked program, by clang or nvcc.
list(FILTER sources EXCLUDE REGEX "/emulator/runtime/(library|on_gpu)/")
file(GLOB test_sources CONFIGURE_DEPENDS tests/*.cpp tests/*.cu)
set(simd_sources ${sources})
list(FILTER simd_sources INCLUDE REGEX "\\.simd\\.cpp$")
list(REMOVE_ITEM sources ${simd_sources})

if(WARPSCOPE_ARCHITECTURES)
  include(cmake/cuda.cmake)
  list(FILTER sources EXCLUDE REGEX "/gpu_absent\\.cpp$")
  string(REPLACE ";" " " architectures "${WARPSCOPE_ARCHITECTURES}")
  add_compile_definitions(WS_WITH_CUDA)
  set_source_files_properties(gpu/cuda/device.cpp PROPERTIES
    COMPILE_DEFINITIONS "WS_CUDA_ARCHITECTURES=\"${architectures}\"")
  include_directories(SYSTEM ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  list(FILTER sources EXCLUDE REGEX "/gpu/cuda/")
  list(FILTER test_sources EXCLUDE REGEX "\\.cu$")
endif()

# A .cu file's includes say what it needs.
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "\\.cu$")
foreach(kernel IN LISTS kernels)
  file(STRINGS "${kernel}" uses_curand REGEX "#include <curand")
  if(uses_curand AND NOT (WARPSCOPE_ARCHITECTURES AND WARPSCOPE_CURAND_INCLUDE))
    list(REMOVE_ITEM sources "${kernel}")
  elseif(uses_curand)
    set_source_files_properties("${kernel}" PROPERTIES COMPILE_OPTIONS "-isystem;${WARPSCOPE_CURAND_INCLUDE}")
  elseif(NOT WARPSCOPE_ARCHITECTURES)
    list(REMOVE_ITEM sources "${kernel}")
  endif()
endforeach()

# Contraction is off because results are defined to the bit: a*b+c fuses only where we write fma.
if(MSVC)
  # From CUDA 13.2 on, CUB refuses the traditional preprocessor.
  set(host_flags /W3 /utf-8 /EHsc /Zc:preprocessor $<$<BOOL:${WARPSCOPE_WERROR}>:/WX>)
  set(cxx_flags /std:c++20)
  set(flags_avx2 /arch:AVX2)
  set(flags_avx512 /arch:AVX512)
else()
  set(host_flags -Wall -Wextra -Wshadow -ffp-contract=off $<$<BOOL:${WARPSCOPE_WERROR}>:-Werror>)
  set(cxx_flags -std=c++20 -Wconversion -Wno-sign-conversion)
  set(flags_avx2 -mavx2 -mfma)
  set(flags_avx512 -mavx512f -mavx2 -mfma)
endif()
foreach(flag IN LISTS host_flags)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${flag}>"
    "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<BOOL:${flag}>>:-Xcompiler=${flag}>")
endforeach()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>")
add_compile_definitions(NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NOMINMAX
  _CRT_NONSTDC_NO_WARNINGS _CRT_SECURE_NO_WARNINGS)
include_directories("${PROJECT_SOURCE_DIR}")
# nvcc takes these in a form that ccache cannot make relative, and no kernel needs them.
foreach(folder IN LISTS CMAKE_JS_INC)
  include_directories(SYSTEM "$<$<COMPILE_LANGUAGE:CXX>:${folder}>")
endforeach()

set(simd_levels portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  list(APPEND simd_levels avx2 avx512)
  add_compile_definitions(WS_X86_SIMD)
elseif(NOT MSVC AND "${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_OSX_ARCHITECTURES}" MATCHES "(aarch64|arm64) ?$")
  list(APPEND simd_levels neon)
  add_compile_definitions(WS_ARM_SIMD)
endif()

# The window shows the experiments' sources, and exported programs are put together from them.
file(GLOB_RECURSE shown_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  tuned/* gpu/standalone/* gpu/cuda/staging*.cpp)
list(APPEND shown_sources core/range.h core/philox.h core/random_cell.h gpu/kernel/counter.h
     gpu/kernel/background_copy.cuh)
add_custom_command(OUTPUT sources.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DOUTPUT=sources.cpp "-DPATHS=${shown_sources}"
    -P "${PROJECT_SOURCE_DIR}/cmake/embed_sources.cmake"
  DEPENDS ${shown_sources} cmake/embed_sources.cmake VERBATIM)
add_library(core OBJECT ${sources} "${PROJECT_BINARY_DIR}/sources.cpp")

# The linker keeps the first copy of an inline function that it meets. So the objects go from the
# narrowest instruction set to the widest, and portable code never calls an AVX copy.
set(objects $<TARGET_OBJECTS:core>)
foreach(level IN LISTS simd_levels)
  string(TOUPPER "${level}" upper)
  add_library(simd_${level} OBJECT ${simd_sources})
  target_compile_definitions(simd_${level} PRIVATE WS_SIMD_LEVEL=${level} WS_SIMD_${upper})
  target_compile_options(simd_${level} PRIVATE ${flags_${level}})
  list(APPEND objects $<TARGET_OBJECTS:simd_${level}>)
endforeach()

if(WARPSCOPE_RELEASE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_link_options(-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL -s)
endif()

if(MINGW)
  # Windows has none of GCC's libraries.
  add_link_options(-static)
endif()

function(add_addon name)
  add_library(${name} SHARED ${ARGN} ${objects} ${CMAKE_JS_SRC})
  set_target_properties(${name} PROPERTIES PREFIX "" SUFFIX ".node")
  target_link_libraries(${name} PRIVATE ${CMAKE_JS_LIB} Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

add_addon(warpscope)
# The same objects, and variants that are wrong on purpose.
add_addon(warpscope-test ${test_sources})

if(MSVC AND CMAKE_JS_NODELIB_DEF AND CMAKE_JS_NODELIB_TARGET)
  execute_process(COMMAND "${CMAKE_AR}" "/def:${CMAKE_JS_NODELIB_DEF}"
    "/out:${CMAKE_JS_NODELIB_TARGET}" ${CMAKE_STATIC_LINKER_FLAGS})
endif()
