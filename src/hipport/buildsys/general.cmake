file(READ "${HIPPORT_DIR}/glue/project.jsonc" HIPPORT_RECORD)
string(REGEX REPLACE "^(//[^\n]*\n)+" "" HIPPORT_RECORD "${HIPPORT_RECORD}")

# CMake 4 refuses a project that asks for less, such as an old submodule or download.
if(NOT DEFINED CMAKE_POLICY_VERSION_MINIMUM)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
endif()

# Each part is read once, whichever of a build's ports has it. Earlier releases read all parts at once.
get_property(hipport_parts GLOBAL PROPERTY "hipport parts")
if(hipport_parts OR NOT COMMAND hipport_finish_directory)
  cmake_policy(PUSH)
  cmake_policy(VERSION 3.24)
  foreach(hipport_part @PARTS@)
    if(NOT hipport_part IN_LIST hipport_parts)
      set_property(GLOBAL APPEND PROPERTY "hipport parts" ${hipport_part})
      include("${HIPPORT_DIR}/glue/${hipport_part}.cmake")
    endif()
  endforeach()
  cmake_policy(POP)
endif()

# Inside another project, this one's project() may be skipped.
if(DEFINED PROJECT_NAME)
  hipport_start()
endif()
