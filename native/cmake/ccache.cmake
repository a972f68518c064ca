# Compiles through ccache where it is installed. Paths inside the checkout are hashed as relative
# ones, so a fresh clone in another folder finds what an earlier one compiled.
find_program(WARPSCOPE_CCACHE ccache)
if(WARPSCOPE_CCACHE AND NOT MSVC)
  get_filename_component(checkout "${PROJECT_SOURCE_DIR}" DIRECTORY)
  foreach(language CXX CUDA)
    set(CMAKE_${language}_COMPILER_LAUNCHER
      "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${checkout}" CCACHE_NOHASHDIR=1 "${WARPSCOPE_CCACHE}")
  endforeach()
endif()
