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

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
include_directories(kernels "${generated}")
# Results must not depend on what the compiler chooses to fuse.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -Wall)
# It deletes stores that are read: see cmake/gcc_modref_fault.cc.
add_compile_options($<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,11>>:-fno-ipa-modref>)
add_subdirectory(kernels)

find_package(nanobind CONFIG REQUIRED)
# XLA's FFI headers ship in jaxlib.
execute_process(
  COMMAND "${Python_EXECUTABLE}" -c
          "import jaxlib; print(jaxlib.__path__[0], jaxlib.__version__, sep=';', end='')"
  OUTPUT_VARIABLE jaxlib COMMAND_ERROR_IS_FATAL ANY)
list(GET jaxlib 0 jaxlib_directory)
list(GET jaxlib 1 jaxlib_version)

# The module carries the headers that NVRTC compiles, so they are always those of its own kernels.
set(roots "${PROJECT_SOURCE_DIR}/kernels" ${SPECIALOPS_TABLE_ROOT})
list(TRANSFORM roots APPEND "/*.h" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${patterns})
add_custom_command(OUTPUT "${generated}/embedded_headers.inc" DEPENDS ${headers} VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-Droots=${roots}" "-Doutput=${generated}/embedded_headers.inc"
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake")

set(bound bindings.cc ffi_call.cc module.cc cpu/lookup.cc cpu/machine_target.cc cpu/sharing.cc
  cpu/targets.cc cuda/driver.cc cuda/fused_targets.cc cuda/row_targets.cc)
list(TRANSFORM bound PREPEND kernels/runtime/)
# Each Python takes the one of the first two options that it has.
nanobind_add_module(_kernels STABLE_ABI FREE_THREADED NOMINSIZE NB_SUPPRESS_WARNINGS
  ${bound} "${generated}/embedded_headers.inc")
target_link_libraries(_kernels PRIVATE targets ${cpu_libraries} ${CMAKE_DL_LIBS})
target_include_directories(_kernels SYSTEM PRIVATE "${jaxlib_directory}/include")
target_compile_definitions(_kernels PRIVATE
  SPECIALOPS_VERSION="${SKBUILD_PROJECT_VERSION_FULL}"
  SPECIALOPS_JAXLIB_HEADERS="${jaxlib_version}")
install(TARGETS _kernels LIBRARY DESTINATION jax_specialops)
