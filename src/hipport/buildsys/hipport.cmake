# Builds this CUDA project for AMD GPUs. Include it before project(), and configure with
# -D@OPTION@=ON -DCMAKE_HIP_ARCHITECTURES="gfx90a;gfx1100". With the option off, it does nothing.
if(NOT DEFINED @OPTION@ AND DEFINED ENV{HIPPORT_TOOLKIT})  # Set by with-rocm.
  option(@OPTION@ "Build for AMD GPUs with HIP" ON)
elseif(NOT DEFINED @OPTION@)
  option(@OPTION@ "Build for AMD GPUs with HIP" OFF)
endif()
if(NOT @OPTION@)
  return()
elseif(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "The ROCm build needs CMake 3.24 or later, and this is ${CMAKE_VERSION}")
elseif(CMAKE_VERSION VERSION_GREATER @NEWEST_CMAKE@.99 AND NOT "$ENV{HIPPORT_UNTRIED}")
  message(@IF_UNTRIED@ "hipport: this glue wraps commands of CMake's, and was tried up to CMake @NEWEST_CMAKE@. "
    "Convert with a newer hipport, or set HIPPORT_UNTRIED=1 in the environment to go on without this message.")
endif()
if((COMMAND _project OR COMMAND _enable_language) AND NOT COMMAND hipport_start)
  message(FATAL_ERROR "hipport: project() or enable_language() is wrapped already, and CMake allows only one wrapper")
endif()
# Subdirectories inherit this, and a subproject with a port of its own sets it anew.
set(HIPPORT_DIR "${CMAKE_CURRENT_LIST_DIR}")
