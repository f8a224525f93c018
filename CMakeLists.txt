# Builds bin/rutile. The Makefile fetches the gems and configures one folder for each value of RUTILE_CONFIG.
cmake_minimum_required(VERSION 3.18)
project(Rutile C ASM)

set(RUTILE_CONFIG release CACHE STRING "release, dev, sanitize, race or fuzz")
set(RUTILE_GEMS ${PROJECT_SOURCE_DIR}/build/gems CACHE PATH "Where tools/fetch-gems unpacked gems.lock")
option(RUTILE_WERROR "Treat warnings as errors" OFF)
option(RUTILE_JEMALLOC "Link jemalloc in place of the C library's malloc" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(CMAKE_C_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_C_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER "")
endif()

find_program(RUBY ruby REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET gmp libxxhash libpcre2-8)

# Capstone is opened only when machine code is printed: linking it would slow every start.
pkg_check_modules(capstone REQUIRED capstone)
string(REGEX MATCH "^[0-9]+" capstone_major ${capstone_VERSION})

# Fibers and unwinding switch stacks, which fortified longjmp and shadow stacks forbid.
add_compile_options(-U_FORTIFY_SOURCE -fno-stack-protector -fcf-protection=none)
add_compile_definitions(_GNU_SOURCE)

include(cmake/cpu.cmake)
include(cmake/prism.cmake)

# Everything but the two programs' own files. The precompiler turns lib/core into the bytecode that rutile embeds.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.S ext/*.c)
file(GLOB command_line CONFIGURE_DEPENDS src/cli/*.c)
list(REMOVE_ITEM sources ${command_line} ${PROJECT_SOURCE_DIR}/src/precompiler/main.c)
list(FILTER sources EXCLUDE REGEX "/src/[a-z]+/(${other_cpus})/[^/]+$")
add_library(engine OBJECT ${sources})
add_executable(precompiler src/precompiler/main.c)
add_executable(rutile ${command_line} core_images.c)
set_target_properties(rutile PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
target_link_libraries(precompiler PRIVATE engine)
target_link_libraries(rutile PRIVATE engine)
target_link_options(rutile PRIVATE LINKER:--build-id) # Stored bytecode names the build that wrote it.
include(cmake/core.cmake)

target_include_directories(engine PUBLIC src)
target_include_directories(engine SYSTEM PRIVATE ${capstone_INCLUDE_DIRS})
target_compile_definitions(engine PRIVATE RUTILE_CAPSTONE_LIBRARY="libcapstone.so.${capstone_major}")
target_compile_definitions(engine PUBLIC RUTILE_PLATFORM="${CMAKE_SYSTEM_PROCESSOR}-linux")
target_compile_options(engine PUBLIC -g -fno-strict-aliasing -Wall -Wextra $<$<BOOL:${RUTILE_WERROR}>:-Werror>)
target_link_libraries(engine PUBLIC prism PkgConfig::libraries Threads::Threads m ${CMAKE_DL_LIBS})

# The sanitizers bring a malloc of their own.
if(RUTILE_JEMALLOC AND NOT RUTILE_CONFIG MATCHES "^(sanitize|race)$")
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
  target_link_libraries(rutile PRIVATE PkgConfig::jemalloc)
endif()

target_compile_options(engine PUBLIC ${cpu_options})
if(RUTILE_CONFIG STREQUAL release)
  target_compile_options(engine PUBLIC -O2)
elseif(RUTILE_CONFIG STREQUAL dev)
  target_compile_options(engine PUBLIC -O1 -DRUTILE_DEBUG=1)
elseif(RUTILE_CONFIG MATCHES "^(sanitize|fuzz)$")
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(engine PUBLIC -O1 -DRUTILE_DEBUG=1 -fno-omit-frame-pointer ${sanitizers})
  target_link_options(engine PUBLIC ${sanitizers})
elseif(RUTILE_CONFIG STREQUAL race)
  # Unwinding to compiled code leaves C frames unseen, so the sanitizer's own record of calls would overflow.
  target_compile_options(engine PUBLIC -O1 -fsanitize=thread --param=tsan-instrument-func-entry-exit=0)
  target_link_options(engine PUBLIC -fsanitize=thread)
else()
  message(FATAL_ERROR "RUTILE_CONFIG must be release, dev, sanitize, race or fuzz, not ${RUTILE_CONFIG}")
endif()

include(cmake/capi.cmake)
if(RUTILE_CONFIG STREQUAL fuzz)
  include(cmake/fuzz.cmake)
endif()
if(RUTILE_LAUNCHER)
  include(${RUTILE_LAUNCHER})
endif()
