# Reads what `hipport convert` recorded about the project, and the tables beside this file.

# Sets `out` to the list that project.jsonc has under `key`.
function(hipport_recorded_list out key)
  set(items "")
  string(JSON count LENGTH "${HIPPORT_RECORD}" ${key})
  while(count GREATER 0)
    math(EXPR count "${count} - 1")
    string(JSON item GET "${HIPPORT_RECORD}" ${key} ${count})
    string(REPLACE ";" "\\;" item "${item}")
    list(PREPEND items "${item}")
  endwhile()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# The same for files, as absolute paths.
function(hipport_recorded_files out key)
  string(JSON root GET "${HIPPORT_RECORD}" root)
  get_filename_component(root "${HIPPORT_DIR}/${root}" ABSOLUTE)
  hipport_recorded_list(paths ${key})
  set(files "")
  foreach(path IN LISTS paths)
    list(APPEND files "${root}/${path}")
  endforeach()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# Stores each row's other cells in the global property "hipport TABLE NAME", for each of the row's
# names. The property "hipport TABLE" lists the names.
function(hipport_read_table file table)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${file}" text)
  string(REGEX REPLACE "(^|\n)#[^\n]*" "" text "${text}")
  string(REPLACE ";" "," text "${text}")
  string(REGEX MATCHALL "[^\r\n]+" rows "${text}")
  foreach(row IN LISTS rows)
    if(row STREQUAL "[host]")
      set(table host)
      continue()
    endif()
    string(REGEX REPLACE " *\\| *" ";" cells "${row}|||")
    list(POP_FRONT cells names)
    separate_arguments(names)
    set_property(GLOBAL APPEND PROPERTY "hipport ${table}" ${names})
    foreach(name IN LISTS names)
      set_property(GLOBAL PROPERTY "hipport ${table} ${name}" "${cells}")
    endforeach()
  endforeach()
endfunction()

# Sets `out` to a row's cells, or to nothing if there is no such row.
function(hipport_row out table name)
  get_property(cells GLOBAL PROPERTY "hipport ${table} ${name}")
  set(${out} "${cells}" PARENT_SCOPE)
endfunction()

hipport_read_table(nvcc-flags.txt nvcc)
hipport_read_table(libraries.txt library)
