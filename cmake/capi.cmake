# The C API. The executable exports what include/ruby declares and nothing else, since all other symbols are hidden.
target_include_directories(engine PRIVATE include)
set_target_properties(rutile PROPERTIES ENABLE_EXPORTS ON)

# No linker takes an executable as input, so mkmf's probes link with a library that has the same names and no code.
set(probe_library ${PROJECT_BINARY_DIR}/lib/librutile-probe.a)
add_custom_command(OUTPUT ${probe_library} DEPENDS rutile cmake/probe-library
  COMMAND ${PROJECT_SOURCE_DIR}/cmake/probe-library $<TARGET_FILE:rutile> ${probe_library} ${CMAKE_C_COMPILER})
add_custom_target(probe_library ALL DEPENDS ${probe_library})
