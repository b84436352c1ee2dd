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
include(cmake/FindCudaCompiler.cmake)
if(build_cuda)
  enable_language(CUDA)
endif()

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
include_directories(kernels "${generated}")
# Results must not depend on what the compiler chooses to fuse.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math;-Wall>")
# With this analysis, GCC 12 at -O1 miscompiles the third derivatives of hyp2f1.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 11)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-ipa-modref>")
endif()
add_subdirectory(kernels)

find_package(nanobind CONFIG REQUIRED)
# XLA's FFI headers ship in jaxlib.
execute_process(
  COMMAND "${Python_EXECUTABLE}" -c
          "import jaxlib; print(jaxlib.__path__[0], jaxlib.__version__, sep=';', end='')"
  OUTPUT_VARIABLE jaxlib COMMAND_ERROR_IS_FATAL ANY)
list(GET jaxlib 0 jaxlib_directory)
list(GET jaxlib 1 jaxlib_version)

function(add_backend_module name)
  # Each Python takes the one of the first two options that it has.
  nanobind_add_module(${name} STABLE_ABI FREE_THREADED NOMINSIZE NB_SUPPRESS_WARNINGS
    kernels/runtime/ffi_call.cc ${ARGN})
  target_link_libraries(${name} PRIVATE targets)
  target_include_directories(${name} SYSTEM PRIVATE "${jaxlib_directory}/include")
  target_compile_definitions(${name} PRIVATE
    SPECIALOPS_VERSION="${SKBUILD_PROJECT_VERSION_FULL}"
    SPECIALOPS_JAXLIB_HEADERS="${jaxlib_version}")
  install(TARGETS ${name} LIBRARY DESTINATION jax_specialops)
endfunction()

# The module carries the headers that `fuse` compiles, so they are always those of its own kernels.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS kernels/*.h)
add_custom_command(OUTPUT "${generated}/embedded_headers.inc" DEPENDS ${headers} VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-Dheaders=${headers}" "-Droot=${PROJECT_SOURCE_DIR}/kernels"
          "-Doutput=${generated}/embedded_headers.inc"
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake")

add_backend_module(_cpu kernels/runtime/bindings.cc kernels/runtime/cpu/module.cc
  kernels/runtime/cpu/lookup.cc kernels/runtime/cpu/sharing.cc "${generated}/embedded_headers.inc")
target_link_libraries(_cpu PRIVATE ${cpu_libraries})

if(build_cuda)
  add_backend_module(_cuda kernels/runtime/cuda/module.cc kernels/fuse/handler.cc)
  target_link_libraries(_cuda PRIVATE cuda_kernels ${CMAKE_DL_LIBS})
  set_target_properties(_cuda PROPERTIES CUDA_RUNTIME_LIBRARY Static)
  target_include_directories(_cuda SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_compile_definitions(_cuda PRIVATE SPECIALOPS_CUDA_ARCHITECTURES="${cuda_architectures}")
endif()
