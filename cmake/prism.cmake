# Prism, the parser, from the C sources of its gem. It is optimised in every configuration.
file(GLOB prism_sources CONFIGURE_DEPENDS ${RUTILE_GEMS}/prism/src/*.c)
if(NOT prism_sources)
  message(FATAL_ERROR "Prism is not in ${RUTILE_GEMS}. Build with `make`, or run tools/fetch-gems first.")
endif()

add_library(prism STATIC ${prism_sources})
target_include_directories(prism SYSTEM PUBLIC ${RUTILE_GEMS}/prism/include)
target_compile_definitions(prism
  PUBLIC PRISM_EXCLUDE_JSON PRISM_EXCLUDE_PRETTYPRINT PRISM_EXCLUDE_SERIALIZATION
  PRIVATE NDEBUG PRISM_XALLOCATOR)
target_include_directories(prism PRIVATE src/bytecode/prism)
target_compile_options(prism PRIVATE -O2)
