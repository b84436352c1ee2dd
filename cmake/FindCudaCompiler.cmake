# Sets build_cuda from the environment variable SPECIALOPS_CUDA and the compiler found, and chooses
# the architectures.
string(TOUPPER "$ENV{SPECIALOPS_CUDA}" cuda_switch)
if(cuda_switch STREQUAL "")
  set(cuda_switch AUTO)
elseif(NOT cuda_switch MATCHES "^(AUTO|ON|OFF)$")
  message(FATAL_ERROR "SPECIALOPS_CUDA must be AUTO, ON or OFF, not '$ENV{SPECIALOPS_CUDA}'.")
endif()

set(build_cuda OFF)
if(cuda_switch STREQUAL "OFF")
  return()
endif()

if(DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}")
endif()
find_program(CMAKE_CUDA_COMPILER nvcc
  HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(NOT CMAKE_CUDA_COMPILER)
  if(cuda_switch STREQUAL "ON")
    message(FATAL_ERROR "SPECIALOPS_CUDA is ON, but there is no nvcc. Put it on PATH, or set CUDACXX.")
  endif()
  return()
endif()
set(build_cuda ON)

if(DEFINED ENV{CMAKE_CUDA_ARCHITECTURES})
  set(CMAKE_CUDA_ARCHITECTURES "$ENV{CMAKE_CUDA_ARCHITECTURES}")
elseif(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
endif()
