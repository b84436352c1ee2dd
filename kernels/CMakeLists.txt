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

# The portable loops run anywhere, with the same results. Beside them a build has those that are
# fastest on this processor.
option(SPECIALOPS_EVERY_PROCESSOR "Build the fast loops of other processors too" OFF)
set(avx2_features avx2 fma)
set(avx512_features avx512f avx512dq avx512bw avx512vl)
set(fast_sets)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  include(CheckSourceRuns)
  foreach(name avx2 avx512)
    list(TRANSFORM ${name}_features REPLACE ".+" "__builtin_cpu_supports(\"\\0\")" OUTPUT_VARIABLE tests)
    list(JOIN tests " && " test)
    if(SPECIALOPS_EVERY_PROCESSOR OR CMAKE_CROSSCOMPILING)
      list(APPEND fast_sets ${name})
      continue()
    endif()
    check_source_runs(CXX "int main() { return !(${test}); }" RUNS_${name})
    if(RUNS_${name})
      set(fast_sets ${name})
    endif()
  endforeach()
  set(portable_flags -O2)
endif()
set(avx2_flags -mavx2 -mfma -mf16c -mtune=skylake)
list(TRANSFORM avx512_features PREPEND -m OUTPUT_VARIABLE avx512_flags)
list(PREPEND avx512_flags ${avx2_flags} -mprefer-vector-width=512)

add_library(cpu_driver OBJECT runtime/cpu/driver.cc runtime/cpu/gathering.cc
  runtime/cpu/instruction_sets.cc runtime/cpu/sequences.cc)
set(cpu_libraries cpu_driver)
foreach(name portable ${fast_sets})
  add_for_each_table(${name}_loops runtime/cpu/loops.cc runtime/cpu/conversions.cc
    runtime/cpu/lookup_loops.cc runtime/cpu/sequence_loops.cc fuse/machine_loops.cc)
  target_compile_options(${name}_loops PRIVATE ${${name}_flags})
  target_compile_definitions(${name}_loops PRIVATE SPECIALOPS_INSTRUCTION_SET=${name})
  string(TOUPPER ${name} upper)
  target_compile_definitions(cpu_driver PRIVATE SPECIALOPS_HAS_${upper})
  list(APPEND cpu_libraries ${name}_loops)
endforeach()
if(fast_sets STREQUAL "avx2;avx512")
  target_compile_definitions(avx512_loops PRIVATE SPECIALOPS_BORROWS_SCALAR_LOOPS)
endif()
set(cpu_libraries ${cpu_libraries} PARENT_SCOPE)
