# Moves the arm64 executable aside, and builds launcher.c in its place with this machine's own compiler.
set(launcher ${CMAKE_CURRENT_LIST_DIR}/launcher.c)
set_target_properties(rutile PROPERTIES SUFFIX .arm64 LINK_DEPENDS ${launcher})
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "\",\"" emulator)
add_custom_command(TARGET rutile POST_BUILD VERBATIM
  COMMAND cc -Wall -Wextra -D_GNU_SOURCE "-DEMULATOR=\"${emulator}\"" "-DEXECUTABLE=\"$<TARGET_FILE:rutile>\""
    "-DCROSS_TOOLS=\"${CMAKE_CURRENT_LIST_DIR}/bin\"" ${launcher} -o bin/rutile)
