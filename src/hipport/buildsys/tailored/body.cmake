set(HIPPORT_RECORD [=[@RECORD@]=])
if(COMMAND hipport_finish_directory)  # Another port in this build has brought the general glue.
  hipport_start()
#if add_library|_add_module
  # That of an earlier release would install a script which this folder may lack.
  cmake_language(DEFER CALL set_property GLOBAL PROPERTY "hipport installs ${HIPPORT_DIR}" "include/${PROJECT_NAME}/@NAME@")
#endif
  cmake_language(DEFER CALL install DIRECTORY "${HIPPORT_DIR}" DESTINATION "include/${PROJECT_NAME}" USE_SOURCE_PERMISSIONS)  #if @installs-library
  install(SCRIPT "${HIPPORT_DIR}/glue/install.cmake" ALL_COMPONENTS)  #if (?s)@installs-library.*@package-file
  return()
elseif(HIPPORT_TAILORED STREQUAL HIPPORT_DIR)  # An inner project includes this file too.
  return()
endif()
set(HIPPORT_TAILORED "${HIPPORT_DIR}")
#if cmake_minimum_required\(VERSION (2\.|3\.[0-4]\b)|@other-projects|@other-packages
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # CMake 4 refuses a project that asks for less.
#endif
cmake_policy(PUSH)
cmake_policy(VERSION 3.24)

# The rest serves what `hipport convert` found in the build files. Anything else stops the configure.
function(hipport_lacks what)
  message(FATAL_ERROR "hipport: the glue lacks ${what}. Run `hipport convert`. "
    "If that does not help, set glue = \"whole\" in hipport.toml first.")
endfunction()

# Where the project asks for the CUDA language, it gets HIP. A command may be wrapped only once.
if(NOT COMMAND _project)
  macro(project)
    hipport_without_cuda(hipport_arguments "${ARGV}" AFTER_NAME)
    cmake_language(EVAL CODE "_project(${hipport_arguments})")
    hipport_start()
  endmacro()
endif()
#if enable_language\([^)]*(\bCUDA\b|\$)
if(NOT COMMAND _enable_language)
  macro(enable_language)
    hipport_without_cuda(hipport_arguments "${ARGV}")
    cmake_language(EVAL CODE "_enable_language(${hipport_arguments})")
    hipport_start_cuda_flags()
  endmacro()
endif()
#endif

# Sets `out` to the arguments as CMake code, with C++ in place of CUDA. A third argument says that a name comes first.
function(hipport_without_cuda out arguments)
  string(REPLACE ";" "]=] [=[" code " [=[${arguments}]=]")
  string(REPLACE "]=] [=[ " "; " code "${code}")  # A semicolon before a space belongs to a description.  #if project\(.*;
  if(ARGC EQUAL 3)
    string(STRIP "${code}" code)
  endif()
  if(HIPPORT_DIR AND "CXX" IN_LIST arguments)
    string(REPLACE " [=[CUDA]=]" "" code "${code}")
  elseif(HIPPORT_DIR)
    string(REPLACE " [=[CUDA]=]" " CXX" code "${code}")
  endif()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

#if (project|enable_language)\([^)]*(\bCUDA\b|\$)
# Gives the language's flags their first values, as enabling it would.
function(hipport_start_cuda_flags)
  set(CMAKE_CUDA_FLAGS "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS_INIT}" CACHE STRING "nvcc's flags")
  set(names DEBUG MINSIZEREL RELEASE RELWITHDEBINFO)
  set(defaults -g "-O1 -DNDEBUG" "-O3 -DNDEBUG" "-O2 -g -DNDEBUG")
  foreach(name flags IN ZIP_LISTS names defaults)
    set(CMAKE_CUDA_FLAGS_${name} "${CMAKE_CUDA_FLAGS_${name}_INIT} ${flags}" CACHE STRING "nvcc's flags")
  endforeach()
endfunction()

#endif
#use hipport_choose_compiler
#use hipport_choose_architectures
#if @hidden-sources
#use hipport_claim_suffix
variable_watch(CMAKE_HIP_SOURCE_FILE_EXTENSIONS hipport_claim_suffix)

#endif
macro(hipport_start)
  if(HIPPORT_DIR AND NOT HIPPORT_DIR STREQUAL "${HIPPORT_TAILORED}")
    message(FATAL_ERROR "hipport: an earlier release made ${HIPPORT_DIR}. Convert that port again, or add it first.")
  elseif(HIPPORT_DIR AND NOT HIPPORT_DIR STREQUAL "${HIPPORT_STARTED_FOR}")
    set(HIPPORT_STARTED_FOR "${HIPPORT_DIR}")
    hipport_choose_compiler()
    hipport_choose_architectures()
#if project\([^)]*(\bCUDA\b|\$)
    hipport_start_cuda_flags()
#endif
    enable_language(CXX HIP)
#if (?i)precompile_headers
    string(REPLACE "pragma clang" "pragma GCC" CMAKE_PCH_PROLOGUE "${CMAKE_PCH_PROLOGUE}")  # g++ reads it too.
#endif
    set(HIPPORT_ROCM_INCLUDE_DIR "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include")
    list(REMOVE_ITEM HIPPORT_ROCM_INCLUDE_DIR ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} "/include")
    # The project is told that nvcc is there. Nothing may run it.
    set(CMAKE_CUDA_COMPILER no-nvcc-in-the-rocm-build)
    set(CMAKE_CUDA_COMPILER_ID NVIDIA)
    set(CMAKE_CUDA_COMPILER_VERSION @VERSION@)
    set(CMAKE_CUDA_COMPILER_LOADED TRUE)  #if _COMPILER_LOADED
    set(CMAKE_CUDA_COMPILER_WORKS TRUE)  #if _COMPILER_WORKS
    set(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION @VERSION@)  #if _TOOLKIT_VERSION
    set(CMAKE_CUDA_COMPILE_FEATURES cuda_std_03 cuda_std_11 cuda_std_14 cuda_std_17 cuda_std_20)  #if cuda_std_|_COMPILE_FEATURES|@other-projects
    set(CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include")  #if _TOOLKIT_INCLUDE_DIRECTORIES
#if CUDA_ARCHITECTURES
    if(NOT CMAKE_CUDA_ARCHITECTURES)
      set(CMAKE_CUDA_ARCHITECTURES 80)
    endif()
#endif
#if OpenMP
    # FindOpenMP would otherwise try the CUDA language.
    set(OpenMP_CUDA_FLAGS -fopenmp)
    set(OpenMP_CUDA_LIB_NAMES "")
    set(OpenMP_CUDA_SPEC_DATE 201511)
#endif
    set(CMAKE_HIP_COMPILE_OPTIONS_WARNING_AS_ERROR "")  # clang's warnings are not nvcc's.
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)  # clang cannot link what GCC compiles for that.
    foreach(hipport_name MINSIZEREL RELEASE RELWITHDEBINFO)  # The project's own flags decide on assertions.
      string(REPLACE " -DNDEBUG" "" CMAKE_HIP_FLAGS_${hipport_name} "${CMAKE_HIP_FLAGS_${hipport_name}}")
    endforeach()
    string(APPEND CMAKE_HIP_FLAGS " -DUSE_ROCM -I\"${HIPPORT_DIR}\" -include \"${HIPPORT_DIR}/@HEADER@\""
      " @HIP_FLAGS@")
    @LIBRARIES@
    # Twice deferred, to come after the calls that the project defers itself.
    cmake_language(DEFER CALL cmake_language DEFER CALL hipport_finish_tree .)
  endif()
endmacro()

# Serves CUDA's library `name` with ROCm's. Any further argument is the library that holds its kernels.
function(hipport_library name rocm_name)
  set(places HINTS "${CMAKE_HIP_COMPILER_ROCM_ROOT}" ENV ROCM_PATH PATH_SUFFIXES lib lib64 NO_CACHE)
  find_library(hipport_file "${rocm_name}" ${places})
  # Only a target that links a missing library should fail, and then under that library's name.
  string(REGEX REPLACE ".*-NOTFOUND$" "-l${rocm_name}" items "${hipport_file}")
  list(REMOVE_ITEM items -l)  #if @library-without-equivalent
#if @math-library
  if(ARGN AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    find_library(hipport_kernels ${ARGN} ${places})
    if(NOT hipport_kernels)  # A machine that only builds may lack these gigabytes.
      list(APPEND items "-Wl,--allow-shlib-undefined")
    endif()
  endif()
#endif
  foreach(each ${name} ${name}_static)
    set(CUDA_${each}_LIBRARY "${items}" PARENT_SCOPE)
    if(NOT TARGET CUDA::${each})
      add_library(CUDA::${each} INTERFACE IMPORTED GLOBAL)
      set_property(TARGET CUDA::${each} PROPERTY INTERFACE_LINK_LIBRARIES ${items})
    endif()
  endforeach()
endfunction()

# Has find_package() run `code` for a package.
function(hipport_answer package version code)
  set(file "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config")
  file(WRITE "${file}.cmake" "${code}\n")
  file(WRITE "${file}-version.cmake" "set(PACKAGE_VERSION ${version})\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\nset(PACKAGE_VERSION_EXACT TRUE)\n")
endfunction()
foreach(hipport_name cuda cccl cub thrust libcudacxx torch)
  hipport_answer(${hipport_name} @VERSION@ "hipport_lacks(\"find_package(${hipport_name})\")")
endforeach()
hipport_answer(cudatoolkit @VERSION@ [[set(CUDAToolkit_INCLUDE_DIRS "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include")]])
#if @cccl

# rocThrust, hipCUB and the stand-ins for libcu++ are headers that every target already finds.
function(thrust_create_target name)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    set_property(TARGET ${name} PROPERTY HIPPORT_HEADERS TRUE)
  endif()
endfunction()
#use hipport_found_CCCL
foreach(hipport_name cccl cub thrust libcudacxx)
  hipport_answer(${hipport_name} 2.7.0 "hipport_found_CCCL()")
endforeach()
#endif

# Appends to `flags` what one of nvcc's flags becomes. The first row whose pattern matches decides.
function(hipport_append_flag flag)
  set(rows
    @ROWS@
  )
  while(rows)
    list(POP_FRONT rows pattern becomes)
    if(flag MATCHES "^${pattern}$")
      string(REGEX REPLACE "^${pattern}$" "${becomes}" flag "${flag}")
      string(REPLACE " + " ";" flag "${flag}")
      set(flags ${flags} ${flag} PARENT_SCOPE)
      return()
    endif()
  endwhile()
  hipport_lacks("a translation of nvcc's flag ${flag}")
endfunction()

# Sets `out` to the list `options` with nvcc's flags translated, inside generator expressions too.
function(hipport_translate_runs out options)
  set(result "")
  set(open "")  # A flag that waits for its argument.
  foreach(option IN LISTS options)
    set(head "${option}")
    set(words "")
    set(tail "")
    if(option MATCHES "^(.*>:|.*_INTERFACE:|.*\\$<[01]:|)([^<>]*)(>*)$")
      set(head "${CMAKE_MATCH_1}")
      set(words "${CMAKE_MATCH_2}")
      set(tail "${CMAKE_MATCH_3}")
    endif()
    if(head MATCHES "(^|[:, ])-[^DI]" OR (head AND open AND NOT open STREQUAL "-Werror="))
      hipport_lacks("a translation of ${option}")
    elseif(words MATCHES "^SHELL:(.*)")
      separate_arguments(words UNIX_COMMAND "${CMAKE_MATCH_1}")
    endif()
    set(flags "")
    foreach(word IN LISTS words)
#if -Werror
      if(open STREQUAL "-Werror=" AND word MATCHES "^-")  # A host compiler's takes no argument.
        set(open "")
      endif()
#endif
      string(PREPEND word "${open}")
      set(open "")
      if(word MATCHES "^(@WITH_ARGUMENT@)$")
        set(open "${word}=")
#if -Xcompiler|--compiler-options
      elseif(word MATCHES "^(-Xcompiler|--compiler-options)=[\"']*(.*[^\"']|)")
        string(REGEX REPLACE "[ ,]+([-/])" ";\\1" for_host "${CMAKE_MATCH_2}")
        foreach(word IN LISTS for_host)
          hipport_append_flag("${word}")
        endforeach()
#endif
      elseif(NOT word IN_LIST HIPPORT_DROP_FLAGS)
        hipport_append_flag("${word}")
      endif()
    endforeach()
    list(APPEND result "${head}${flags}${tail}")
  endforeach()
  set(${out} "${result}" PARENT_SCOPE)
endfunction()

# Sets `out` to `text`, in which the generator expressions that ask for CUDA now ask for HIP.
function(hipport_retarget out text)
  string(REGEX REPLACE "_LANG_AND_ID:CUDA,[A-Za-z,]*NVIDIA[A-Za-z,]*>" "_LANGUAGE:HIP>" text "${text}")
  string(REGEX REPLACE "(_LANGUAGE:([A-Za-z_]+,)*|_LANGUAGE>,)CUDA" "\\1HIP" text "${text}")
  string(REGEX REPLACE "\\$<CUDA_COMPILER_ID:[A-Za-z,]*NVIDIA[A-Za-z,]*>" "$<BOOL:1>" text "${text}")  #if <CUDA_COMPILER_ID:
  string(REPLACE "$<CUDA_COMPILER_ID>" NVIDIA text "${text}")  #if <CUDA_COMPILER_ID>
  string(REPLACE "$<CUDA_COMPILER_VERSION>" @VERSION@ text "${text}")  #if <CUDA_COMPILER_VERSION>
  string(REGEX REPLACE "cuda_std_(03|11|14)" hip_std_17 text "${text}")  #if cuda_std_
  string(REPLACE cuda_std_ hip_std_ text "${text}")  #if cuda_std_
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

#use hipport_as_source_options  #if @sources|@find-cuda
#if @sources
#use hipport_retarget_property
#use hipport_source_files
#use hipport_finish_source
#endif
#if @host-as-hip|@native-warp
#use hipport_recorded_list
#use hipport_recorded_files
#endif
#if @sources|@links-runtime
#use hipport_need_when_linking
#endif
# Once the project's files have been read, turns the CUDA settings of each target below `directory` into HIP's.
function(hipport_finish_tree directory)
  get_directory_property(port DIRECTORY "${directory}" DEFINITION HIPPORT_DIR)
  if(NOT port STREQUAL HIPPORT_DIR)
    hipport_lacks("what the inner port ${port} needs")
  endif()
  get_directory_property(macros DIRECTORY "${directory}" COMPILE_DEFINITIONS)
  hipport_retarget(macros "${macros}")
  set_property(DIRECTORY "${directory}" PROPERTY COMPILE_DEFINITIONS "${macros}")
  set(cuda_options "")
  foreach(configuration ALL ${CMAKE_CONFIGURATION_TYPES} ${CMAKE_BUILD_TYPE})
    string(REPLACE _ALL "" suffix "_${configuration}")
    string(TOUPPER "${suffix}" suffix)
    get_directory_property(flags DIRECTORY "${directory}" DEFINITION CMAKE_CUDA_FLAGS${suffix})
    hipport_translate_runs(flags "SHELL:${flags}")
    string(REPLACE "$<CONFIG:ALL>" 1 condition "$<CONFIG:${configuration}>")
    list(APPEND cuda_options "$<${condition}:${flags}>")
#if @host-as-hip
    get_directory_property(flags DIRECTORY "${directory}" DEFINITION CMAKE_CXX_FLAGS${suffix})
    hipport_translate_runs(flags "SHELL:${flags}")
    list(APPEND for_host "$<${condition}:${flags}>")
#endif
  endforeach()
  set(cxx_options "${for_host}")  #if @host-as-hip
  unset(for_host)  #if @host-as-hip
  hipport_recorded_files(files_host-as-hip host-as-hip)  #if @host-as-hip
  hipport_recorded_files(files_native-warp native-warp)  #if @native-warp
#if @links-runtime
  get_directory_property(flags DIRECTORY "${directory}" DEFINITION CMAKE_CXX_FLAGS)
  hipport_need_when_linking("${flags}")
#endif
#if @other-packages
  get_directory_property(imported DIRECTORY "${directory}" IMPORTED_TARGETS)
  foreach(target IN LISTS imported)
    if(TARGET ${target} AND NOT target MATCHES "^(Threads|MPI)::")  # These two suit every compiler.
      get_property(options TARGET ${target} PROPERTY INTERFACE_COMPILE_OPTIONS)
      get_property(macros TARGET ${target} PROPERTY INTERFACE_COMPILE_DEFINITIONS)
      if("${options}${macros}" MATCHES "[:,]CUDA[,>]")
        hipport_translate_properties(${target})
      endif()
    endif()
  endforeach()
#endif
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    hipport_finish_target(${target})
  endforeach()
  get_directory_property(below DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(each IN LISTS below)
    hipport_finish_tree("${each}")
  endforeach()
  if(directory STREQUAL ".")
    hipport_finish_port()
  endif()
endfunction()

function(hipport_translate_properties target)
  foreach(name @PROPERTIES@)
    foreach(name ${name} INTERFACE_${name})
      get_property(old TARGET ${target} PROPERTY ${name})
      hipport_retarget(new "${old}")
      if(name MATCHES COMPILE_OPTIONS)
        hipport_translate_runs(for_hip "${new}")
        hipport_need_when_linking("${for_hip}")  #if @sources|@links-runtime
        if(NOT for_hip STREQUAL new)
          set(new "$<$<NOT:$<COMPILE_LANGUAGE:HIP>>:${new}>;$<$<COMPILE_LANGUAGE:HIP>:${for_hip}>")
        endif()
      elseif(name MATCHES LINK_LIBRARIES)  # An exported target then names ROCm's files, and needs no CUDA package.
        set(items "${new}")
        set(new "")
        foreach(item IN LISTS items)
          set(library "")
          if(item MATCHES "^(.*>:|\\$<(LINK_ONLY|BUILD_INTERFACE|1):)?(CUDA::)?([^<>]+)>*$")
            set(library "${CMAKE_MATCH_4}")
          endif()
          if(TARGET CUDA::${library} AND (item MATCHES CUDA:: OR NOT TARGET ${library}))
            get_property(files TARGET CUDA::${library} PROPERTY INTERFACE_LINK_LIBRARIES)
            string(REPLACE "," "$<COMMA>" files "${files}")  #if @math-library
            string(REGEX REPLACE "(CUDA::)?${library}(>*)$" "${files}\\2" item "${item}")
#if @cccl
          elseif(TARGET ${library})
            get_property(has_headers_alone TARGET ${library} PROPERTY HIPPORT_HEADERS)
            if(has_headers_alone)
              string(REGEX REPLACE "${library}(>*)$" "\\1" item "${item}")
            endif()
#endif
          endif()
          list(APPEND new ${item})
        endforeach()
      endif()
      if(NOT "${new}" STREQUAL "${old}")
        set_property(TARGET ${target} PROPERTY ${name} "${new}")
      endif()
    endforeach()
  endforeach()
endfunction()

function(hipport_finish_target target)
#if COMPILE_FLAGS
  get_property(flags TARGET ${target} PROPERTY COMPILE_FLAGS)
  separate_arguments(flags NATIVE_COMMAND "${flags}")
  set_property(TARGET ${target} PROPERTY COMPILE_FLAGS)
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags})
#endif
  hipport_translate_properties(${target})
  foreach(name TYPE SOURCE_DIR SOURCES CXX_STANDARD CUDA_STANDARD CUDA_SEPARABLE_COMPILATION COMPILE_OPTIONS)
    get_property(${name} TARGET ${target} PROPERTY ${name})
  endforeach()
#if add_library|_add_module
  if(TYPE MATCHES LIBRARY)  # Its headers need the port too.
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS USE_ROCM __HIP_PLATFORM_AMD__=1)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${HIPPORT_DIR}>"
      "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/include/${PROJECT_NAME}/@NAME@>" ${HIPPORT_ROCM_INCLUDE_DIR})
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
      "$<INSTALL_INTERFACE:$<$<COMPILE_LANGUAGE:HIP>:SHELL:-include @HEADER@>>")
  endif()
#endif
  if(TYPE MATCHES "INTERFACE|UTILITY")
    return()
  endif()
  foreach(source IN LISTS SOURCES)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${SOURCE_DIR}" NORMALIZE)
    if(source MATCHES "\\.cu($|[>,])")
      set_property(GLOBAL PROPERTY "hipport has GPU code" TRUE)
      if(EXISTS "${source}")
        set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY LANGUAGE HIP)
      elseif(NOT "cu" IN_LIST CMAKE_HIP_SOURCE_FILE_EXTENSIONS)
        hipport_lacks("a way to compile ${source}")
      endif()
    endif()
  endforeach()
  set_property(GLOBAL APPEND PROPERTY "hipport targets" ${target})  #if @sources|@links-runtime
#if @host-as-hip
  get_property(cxx_macros TARGET ${target} PROPERTY COMPILE_DEFINITIONS)
  list(FILTER cxx_macros INCLUDE REGEX "^\\$<\\$<COMPILE_LANGUAGE:CXX>:[^<>]*>$")
  list(TRANSFORM cxx_macros REPLACE ":CXX>" ":HIP>")
#endif
#if @sources
  hipport_source_files(files "${SOURCES}" "${SOURCE_DIR}")
  foreach(source IN LISTS files)
    hipport_finish_source(${target} "${source}")
  endforeach()
#endif
  # rocThrust, hipCUB and the generated headers need C++17. As a flag too, to come after any in add_definitions().
  set(standard 17)
  foreach(asked ${CXX_STANDARD} ${CUDA_STANDARD})
    string(REGEX REPLACE "^(98|03|11|14)$" 17 standard ${asked})
  endforeach()
  set(dialect "$<IF:$<STREQUAL:$<TARGET_PROPERTY:CUDA_EXTENSIONS>,OFF>,c,gnu>")
  set(asks_for_more "$<BOOL:$<FILTER:$<TARGET_PROPERTY:COMPILE_FEATURES>,INCLUDE,hip_std_2>>")
  # nvcc optimises device code at every -O level. Its -G, which comes later, overrides this.
  set(options "SHELL:-Xarch_device -O3" "$<$<NOT:${asks_for_more}>:-std=${dialect}++${standard}>"
    -Wno-unknown-warning-option ${cuda_options} "$<$<BOOL:${CUDA_SEPARABLE_COMPILATION}>:-fgpu-rdc>")
#if @sources|@links-runtime
  if(CUDA_SEPARABLE_COMPILATION)
    hipport_need_when_linking(-fgpu-rdc)
  endif()
  hipport_need_when_linking("${cuda_options}")
#else
  if(CUDA_SEPARABLE_COMPILATION OR cuda_options MATCHES "-fopenmp")
    hipport_lacks("the link flags for separable compilation or OpenMP")
  endif()
#endif
  set_target_properties(${target} PROPERTIES HIP_STANDARD ${standard} INTERPROCEDURAL_OPTIMIZATION OFF COMPILE_OPTIONS
    "$<$<COMPILE_LANGUAGE:HIP>:${options}>;${COMPILE_OPTIONS};$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-lto>")
#if INTERPROCEDURAL_OPTIMIZATION_
  foreach(suffix RELEASE RELWITHDEBINFO MINSIZEREL)
    set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION_${suffix} OFF)
  endforeach()
#endif
#if _(EXTENSIONS|VISIBILITY_PRESET|COMPILER_LAUNCHER)\b
  foreach(name EXTENSIONS VISIBILITY_PRESET COMPILER_LAUNCHER)
    get_property(value TARGET ${target} PROPERTY CUDA_${name})
    if(NOT "${value}" STREQUAL "")
      set_property(TARGET ${target} PROPERTY HIP_${name} "${value}")
    endif()
  endforeach()
#endif
#if LINKER_LANGUAGE
  get_property(linker TARGET ${target} PROPERTY LINKER_LANGUAGE)
  if(linker STREQUAL "CUDA" OR (linker AND CUDA_SEPARABLE_COMPILATION))
    set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE HIP)
  endif()
#endif
  target_include_directories(${target} BEFORE PRIVATE "${HIPPORT_DIR}")
  target_include_directories(${target} AFTER PRIVATE ${HIPPORT_ROCM_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE USE_ROCM __HIP_PLATFORM_AMD__=1)
endfunction()

function(hipport_finish_port)
#if @sources|@links-runtime
  get_property(flags GLOBAL PROPERTY "hipport link flags")
  get_property(targets GLOBAL PROPERTY "hipport targets")
  foreach(target IN LISTS targets)
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "$<$<LINK_LANGUAGE:HIP>:${flags}>")
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(flags AND type MATCHES "STATIC|OBJECT")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "$<$<LINK_LANGUAGE:HIP>:${flags}>")
    endif()
  endforeach()
#endif
#if @installs-library
  install(DIRECTORY "${HIPPORT_DIR}" DESTINATION "include/${PROJECT_NAME}" USE_SOURCE_PERMISSIONS)
  install(SCRIPT "${HIPPORT_DIR}/glue/install.cmake" ALL_COMPONENTS)  #if @package-file
#endif
  set(kind gpu)
#if @gpu-files
  get_property(has_gpu_code GLOBAL PROPERTY "hipport has GPU code")
  if(NOT has_gpu_code)
    set(kind host)
    message(WARNING "hipport: NO GPU FILE WILL BE COMPILED, since no target has a CUDA source. The project may "
      "need an option of its own, such as -DWITH_CUDA=ON. `hipport convert` prints those that it finds.")
  endif()
#endif
  if(EXISTS "$ENV{HIPPORT_TALLY}")  # with-rocm cannot see this build's GPU compiler.
    file(APPEND "$ENV{HIPPORT_TALLY}" "${kind} ${CMAKE_BINARY_DIR}/CMakeCache.txt\n")
  endif()
endfunction()
#if @find-cuda

# The variables and commands of the old FindCUDA module.
hipport_answer(cuda @VERSION@ [[
  set(CUDA_VERSION @MAJOR@.@MINOR@)
  set(CUDA_VERSION_STRING @MAJOR@.@MINOR@)  #if CUDA_VERSION_STRING
  set(CUDA_HAS_FP16 TRUE)  #if CUDA_HAS_FP16
  set(CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}" CACHE FILEPATH "Not used by the ROCm build")  #if CUDA_HOST_COMPILER
  set(CUDA_INCLUDE_DIRS "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include")
  set(CUDA_TOOLKIT_INCLUDE "${CUDA_INCLUDE_DIRS}")  #if CUDA_TOOLKIT_INCLUDE\b
  set(CUDA_LIBRARIES "${CUDA_cudart_LIBRARY}")
  set(CUDA_CUDART_LIBRARY "${CUDA_cudart_LIBRARY}")  #if CUDA_CUDART_LIBRARY
  set(CUDA_CUDA_LIBRARY "${CUDA_cudart_LIBRARY}")  #if CUDA_CUDA_LIBRARY
  set(CUDA_CUBLAS_LIBRARIES "${CUDA_cublas_LIBRARY}")  #if CUDA_CUBLAS_LIBRARIES
  set(CUDA_CUFFT_LIBRARIES "${CUDA_cufft_LIBRARY}")  #if CUDA_CUFFT_LIBRARIES
]])

# Gives the .cu files among a command's arguments the flags of this moment, as FindCUDA does, and sets
# `out` to the target's keywords and the sources.
function(hipport_wrap_sources out)
  # FindCUDA takes the target's keywords from anywhere, and add_library() wants its type first.
  set(keywords "^(STATIC|SHARED|MODULE|WIN32|MACOSX_BUNDLE|EXCLUDE_FROM_ALL)$")
  set(leading ${ARGN})
  list(FILTER leading INCLUDE REGEX "${keywords}")
  list(SORT leading ORDER DESCENDING)
  list(FILTER ARGN EXCLUDE REGEX "${keywords}")
  cmake_parse_arguments(given "" "" "OPTIONS;DEBUG;RELEASE;MINSIZEREL;RELWITHDEBINFO" ${ARGN})
  set(options "")
  foreach(configuration OPTIONS DEBUG RELEASE MINSIZEREL RELWITHDEBINFO)
    string(REPLACE _OPTIONS "" suffix _${configuration})
    set(words ${CUDA_NVCC_FLAGS${suffix}} ${given_${configuration}})
    # An element may hold several flags, or one with its argument.
    list(TRANSFORM words PREPEND SHELL: REGEX "^ *-[^ID].* |^ +-|^-.* -")
    if(NOT DEFINED CUDA_PROPAGATE_HOST_FLAGS OR CUDA_PROPAGATE_HOST_FLAGS)
      list(PREPEND words "SHELL:${CMAKE_CXX_FLAGS${suffix}}")
    endif()
    hipport_translate_runs(flags "${words}")
    string(REPLACE "$<CONFIG:OPTIONS>" 1 condition "$<CONFIG:${configuration}>")
    list(APPEND options "$<${condition}:${flags}>")
  endforeach()
#if CUDA_SEPARABLE_COMPILATION
  if(CUDA_SEPARABLE_COMPILATION)
    list(APPEND options -fgpu-rdc)
  endif()
#endif
  hipport_need_when_linking("${options}")  #if @sources|@links-runtime
  list(TRANSFORM HIPPORT_NVCC_INCLUDE_DIRS PREPEND -I)  #if cuda_include_directories
  list(APPEND options ${HIPPORT_NVCC_INCLUDE_DIRS})  #if cuda_include_directories
  hipport_as_source_options(options "${options}")
  set(sources ${given_UNPARSED_ARGUMENTS})
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  set_property(SOURCE ${sources} PROPERTY @SOURCE_FLAGS@ "${options}")
  set(${out} ${leading} ${given_UNPARSED_ARGUMENTS} PARENT_SCOPE)
endfunction()

#use hipport_add_target
# By properties, since target_link_libraries() refuses to mix its plain and keyword forms.
function(hipport_link target name)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES CUDA::${name})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES CUDA::${name})
endfunction()

#use cuda_add_executable  #if cuda_add_executable
#use cuda_add_library  #if cuda_add_library
#use cuda_add_cublas_to_target  #if cuda_add_cublas_to_target
#use cuda_add_cufft_to_target  #if cuda_add_cufft_to_target
#use cuda_compile  #if cuda_compile\(
#use cuda_include_directories  #if cuda_include_directories
#use cuda_select_nvcc_arch_flags  #if cuda_select_nvcc_arch_flags
#use cuda_detect_installed_gpus  #if cuda_detect_installed_gpus
#use cuda_build_clean_target  #if cuda_build_clean_target
#endif
cmake_policy(POP)

# Inside another project, this one's project() may be skipped.
if(DEFINED PROJECT_NAME)
  hipport_start()
endif()
