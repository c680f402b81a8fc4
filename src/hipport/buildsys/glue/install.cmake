# Runs during `cmake --install`. An installed ROCm build names ROCm's files, so its package files must not
# ask for CUDA, unless the project that reads them has a port that answers.

function(hipport_mend_package_file file)
  file(READ "${file}" text)
  set(packages "CUDAToolkit|CUDA|CCCL|CUB|Thrust|libcudacxx")
  set(gap "[ \t\r\n]")
  set(find "(find_dependency|find_package|FIND_DEPENDENCY|FIND_PACKAGE)[ \t]*\\(${gap}*\"?(${packages})\"?(${gap}[^()]*)?\\)")
  set(enable "(enable_language|ENABLE_LANGUAGE)[ \t]*\\(${gap}*CUDA${gap}*\\)")
  set(create "thrust_create_target[ \t]*\\([^()]*\\)")
  set(ported "if(COMMAND hipport_start)  # hipport\n")
  string(REGEX REPLACE "\n[ \t]*(${find})" "\n${ported}  \\1\nelse()\n  set(\\3_FOUND TRUE)\nendif()" new "\n${text}")
  string(REGEX REPLACE "\n[ \t]*(${enable})" "\n${ported}  \\1\nelse()\n  enable_language(HIP)\nendif()" new "${new}")
  string(REGEX REPLACE "\n[ \t]*(${create})" "\n${ported}  \\1\nendif()" new "${new}")
  if(NOT new STREQUAL "\n${text}" AND NOT text MATCHES "COMMAND hipport_start")
    string(SUBSTRING "${new}" 1 -1 new)
    file(REMOVE "${file}")  # It may be a link to the project's own.
    file(WRITE "${file}" "${new}")
  endif()
endfunction()

function(hipport_mend_package_files)
  set(files "${CMAKE_INSTALL_MANIFEST_FILES}")
  list(FILTER files INCLUDE REGEX "([Cc]onfig|[Dd]ependencies|[Dd]eps)\\.cmake$")
  foreach(file IN LISTS files)
    hipport_mend_package_file("$ENV{DESTDIR}${file}")
  endforeach()
endfunction()

hipport_mend_package_files()
# Under an old policy, subdirectories are installed after this. The manifest is always written last.
variable_watch(CMAKE_INSTALL_MANIFEST_CONTENT hipport_mend_package_files)
