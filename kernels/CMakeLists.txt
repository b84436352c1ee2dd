# The kernels. Nothing here depends on Python's, nanobind's or XLA's headers, whose paths change with
# every isolated build, so a second build in the same folder finds these up to date.

set(SPECIALOPS_TABLE_ROOT "" CACHE PATH "For tests: a folder whose families replace these")
set(root "${CMAKE_CURRENT_SOURCE_DIR}")
if(SPECIALOPS_TABLE_ROOT)
  set(root "${SPECIALOPS_TABLE_ROOT}")
  include_directories("${root}")
endif()

# A table functions/<family>/rows<part>.h is named <family><part>, and is compiled on its own.
file(GLOB table_headers CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/functions/*/rows*.h")
list(TRANSFORM table_headers REPLACE "functions/(.*)/rows(.*)\\.h" "\\1\\2" OUTPUT_VARIABLE table_names)
list(TRANSFORM table_names REPLACE ".+" "TABLE(\\0, Item)" OUTPUT_VARIABLE table_list)
list(JOIN table_list " " table_list)
configure_file(runtime/tables.h.in "${generated}/tables.h" @ONLY)

# An object library with a source for each table, which names the table and includes `source`.
function(add_for_each_table library source)
  cmake_path(GET source FILENAME file)
  add_library(${library} OBJECT ${ARGN})
  foreach(name header IN ZIP_LISTS table_names table_headers)
    file(CONFIGURE OUTPUT "${generated}/${name}_${file}" CONTENT "#define SPECIALOPS_TABLE ${name}
#define SPECIALOPS_TABLE_HEADER \"${header}\"
#include \"${source}\"
")
    target_sources(${library} PRIVATE "${generated}/${name}_${file}")
  endforeach()
endfunction()

add_for_each_table(targets runtime/describe.cc runtime/targets.cc "${root}/runtime/released.cc")

add_library(cpu_driver OBJECT runtime/cpu/driver.cc runtime/cpu/instruction_sets.cc)
set(cpu_libraries cpu_driver)
macro(add_cpu_loops name)
  add_for_each_table(${name}_loops runtime/cpu/loops.cc runtime/cpu/conversions.cc
    runtime/cpu/lookup_loops.cc)
  target_compile_options(${name}_loops PRIVATE ${ARGN})
  target_compile_definitions(${name}_loops PRIVATE SPECIALOPS_INSTRUCTION_SET=${name})
  list(APPEND cpu_libraries ${name}_loops)
endmacro()
add_cpu_loops(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_compile_options(portable_loops PRIVATE -O2)
  set(avx2_flags -mavx2 -mfma -mf16c -mtune=skylake)
  add_cpu_loops(avx2 ${avx2_flags})
  add_cpu_loops(avx512 ${avx2_flags} -mavx512f -mavx512dq -mavx512bw -mavx512vl)
endif()
set(cpu_libraries ${cpu_libraries} PARENT_SCOPE)
