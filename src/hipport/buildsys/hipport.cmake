# Builds this CUDA project for AMD GPUs. Include it before project(), and configure with
#
#   cmake -D@OPTION@=ON -DCMAKE_HIP_ARCHITECTURES="gfx90a;gfx1100" ...
#
# With the option off, it does nothing.
if(NOT DEFINED @OPTION@)
  # with-rocm switches it on, for a makefile or a setup.py that runs CMake.
  if(DEFINED ENV{HIPPORT_TOOLKIT})
    option(@OPTION@ "Build for AMD GPUs with HIP" ON)
  endif()
  option(@OPTION@ "Build for AMD GPUs with HIP" OFF)
endif()
if(NOT @OPTION@)
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "The ROCm build needs CMake 3.24 or later, and this is ${CMAKE_VERSION}")
endif()

# CMake 4 refuses a project that asks for less, such as an old submodule or download.
if(NOT DEFINED CMAKE_POLICY_VERSION_MINIMUM)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
endif()

# Subdirectories inherit these, and a subproject with a port of its own sets them anew.
set(HIPPORT_DIR "${CMAKE_CURRENT_LIST_DIR}")
file(READ "${HIPPORT_DIR}/glue/project.jsonc" HIPPORT_RECORD)
string(REGEX REPLACE "^(//[^\n]*\n)+" "" HIPPORT_RECORD "${HIPPORT_RECORD}")

# A command may be wrapped only once.
if(NOT COMMAND hipport_start)
  cmake_policy(PUSH)
  cmake_policy(VERSION 3.24)
  foreach(hipport_part record flags expressions toolkit find_cuda checks sources torch targets language)
    include("${HIPPORT_DIR}/glue/${hipport_part}.cmake")
  endforeach()
  cmake_policy(POP)
endif()

# Inside another project, this one's project() may be skipped.
if(DEFINED PROJECT_NAME)
  hipport_start()
endif()
