# Builds bin/rutile. The Makefile fetches the gems and configures one folder for each value of RUTILE_CONFIG.
cmake_minimum_required(VERSION 3.18)
project(Rutile C ASM)

set(RUTILE_CONFIG release CACHE STRING "release, dev or sanitize")
set(RUTILE_GEMS ${PROJECT_SOURCE_DIR}/build/gems CACHE PATH "Where tools/fetch-gems unpacked gems.lock")
option(RUTILE_WERROR "Treat warnings as errors" OFF)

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

include(cmake/prism.cmake)

file(GLOB_RECURSE core_ruby CONFIGURE_DEPENDS lib/core/*.rb)
add_custom_command(OUTPUT core_sources.c
  COMMAND ${RUBY} --disable-gems ${PROJECT_SOURCE_DIR}/tools/embed-core ${PROJECT_SOURCE_DIR}/lib/core core_sources.c
  DEPENDS tools/embed-core lib/core/load_order.txt ${core_ruby})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.S)
add_executable(rutile ${sources} core_sources.c)
set_target_properties(rutile PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
target_include_directories(rutile PRIVATE src)
target_include_directories(rutile SYSTEM PRIVATE ${capstone_INCLUDE_DIRS})
target_compile_definitions(rutile PRIVATE RUTILE_CAPSTONE_LIBRARY="libcapstone.so.${capstone_major}")
target_compile_options(rutile PRIVATE -g -fno-strict-aliasing -Wall -Wextra $<$<BOOL:${RUTILE_WERROR}>:-Werror>)
target_link_libraries(rutile PRIVATE prism PkgConfig::libraries Threads::Threads m ${CMAKE_DL_LIBS})

if(RUTILE_CONFIG STREQUAL release)
  target_compile_options(rutile PRIVATE -O2)
elseif(RUTILE_CONFIG STREQUAL dev)
  target_compile_options(rutile PRIVATE -O1 -DRUTILE_DEBUG=1)
elseif(RUTILE_CONFIG STREQUAL sanitize)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(rutile PRIVATE -O1 -DRUTILE_DEBUG=1 -fno-omit-frame-pointer ${sanitizers})
  target_link_options(rutile PRIVATE ${sanitizers})
else()
  message(FATAL_ERROR "RUTILE_CONFIG must be release, dev or sanitize, not ${RUTILE_CONFIG}")
endif()

include(cmake/library.cmake)
