cmake_minimum_required(VERSION 3.26)
project(jax_specialops LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "jax_specialops needs GCC or Clang, not ${CMAKE_CXX_COMPILER_ID}.")
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

# XLA's FFI headers ship in jaxlib.
execute_process(
  COMMAND "${Python_EXECUTABLE}" -c
          "import jaxlib; print(jaxlib.__path__[0], jaxlib.__version__, sep=';', end='')"
  OUTPUT_VARIABLE jaxlib COMMAND_ERROR_IS_FATAL ANY)
list(GET jaxlib 0 jaxlib_directory)
list(GET jaxlib 1 jaxlib_version)

# Each table in kernels/ops/ is a family, and is compiled on its own.
file(GLOB families CONFIGURE_DEPENDS kernels/ops/*.h)
list(TRANSFORM families REPLACE ".*/(.*)\\.h$" "\\1")
list(TRANSFORM families REPLACE ".+" "FAMILY(\\0)" OUTPUT_VARIABLE family_list)
list(JOIN family_list " " family_list)
configure_file(kernels/families.h.in generated/families.h @ONLY)

include_directories(kernels "${CMAKE_CURRENT_BINARY_DIR}/generated")
# Results must not depend on what the compiler chooses to fuse.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math;-Wall>")

function(add_backend_module name)
  nanobind_add_module(${name} STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${ARGN})
  target_include_directories(${name} SYSTEM PRIVATE "${jaxlib_directory}/include")
  target_compile_definitions(${name} PRIVATE
    SPECIALOPS_VERSION="${SKBUILD_PROJECT_VERSION_FULL}"
    SPECIALOPS_JAXLIB_HEADERS="${jaxlib_version}")
  install(TARGETS ${name} LIBRARY DESTINATION jax_specialops)
endfunction()

# A source file per family, which names the family and includes `source`. A further argument
# ends the files' names.
function(sources_per_family source result)
  set(sources "")
  cmake_path(GET source EXTENSION extension)
  foreach(family IN LISTS families)
    set(path "${CMAKE_CURRENT_BINARY_DIR}/generated/${family}${ARGN}${extension}")
    file(CONFIGURE OUTPUT "${path}" CONTENT "#define SPECIALOPS_FAMILY ${family}
#define SPECIALOPS_FAMILY_TABLE \"ops/${family}.h\"
#include \"${source}\"
")
    list(APPEND sources "${path}")
  endforeach()
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

function(add_cpu_loops name)
  sources_per_family(cpu/loops.cc sources)
  add_library(${name}_loops OBJECT kernels/cpu/conversions.cc ${sources})
  target_compile_options(${name}_loops PRIVATE ${ARGN})
  target_compile_definitions(${name}_loops PRIVATE SPECIALOPS_INSTRUCTION_SET=${name})
  target_link_libraries(_cpu PRIVATE ${name}_loops)
endfunction()

# The module carries the headers that `fuse` compiles, so they are always those of its own kernels.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS kernels/math/*.h kernels/ops/*.h kernels/fuse/*.h)
set(embedded_headers "${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_headers.inc")
add_custom_command(OUTPUT "${embedded_headers}" DEPENDS ${headers} VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-Dheaders=${headers}" "-Droot=${PROJECT_SOURCE_DIR}/kernels"
          "-Doutput=${embedded_headers}" -P "${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake")
sources_per_family(fuse/describe.cc descriptions _description)

add_backend_module(_cpu kernels/cpu/module.cc kernels/cpu/driver.cc kernels/cpu/instruction_sets.cc
  kernels/fuse/bindings.cc ${descriptions} "${embedded_headers}")
add_cpu_loops(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(avx2_flags -mavx2 -mfma -mf16c -mtune=skylake)
  add_cpu_loops(avx2 ${avx2_flags})
  add_cpu_loops(avx512 ${avx2_flags} -mavx512f -mavx512dq -mavx512bw -mavx512vl)
endif()

include(cmake/FindCudaCompiler.cmake)
if(build_cuda)
  enable_language(CUDA)
  sources_per_family(cuda/driver.cu cuda_sources)
  add_backend_module(_cuda kernels/cuda/module.cc kernels/cuda/fused.cc ${cuda_sources})
  target_link_libraries(_cuda PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(_cuda PROPERTIES
    CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Static CUDA_VISIBILITY_PRESET hidden)
  target_include_directories(_cuda SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  # nvcc only warns when device code calls a host function, and then emits wrong code.
  target_compile_options(_cuda PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--threads=0;--diag-error=20011,20013,20014>"
    "$<$<COMPILE_LANGUAGE:CUDA>:${extra_cuda_targets}>")
  target_compile_definitions(_cuda PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:SPECIALOPS_CUDA_ARCHITECTURES=\"${cuda_architectures}\">")
endif()
