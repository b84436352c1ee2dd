# A script: writes `headers`, which are under `root`, to `output` as SO_HEADER(path, text) lines.
set(lines "")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  file(RELATIVE_PATH path "${root}" "${header}")
  string(APPEND lines "SO_HEADER(\"${path}\", R\"embedded(${text})embedded\")\n")
endforeach()
file(WRITE "${output}" "${lines}")
