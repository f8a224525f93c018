# Compiles the Ruby half of the core library, in the order that lib/core/load_order.txt gives.
set(core ${PROJECT_SOURCE_DIR}/lib/core)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${core}/load_order.txt)
file(STRINGS ${core}/load_order.txt listed REGEX "^[^#]")
file(GLOB_RECURSE unlisted CONFIGURE_DEPENDS RELATIVE ${core} ${core}/*.rb)
list(REMOVE_ITEM unlisted ${listed})
if(unlisted)
  message(FATAL_ERROR "lib/core/load_order.txt must also list: ${unlisted}")
endif()

list(TRANSFORM listed PREPEND ${core}/ OUTPUT_VARIABLE core_files)
list(TRANSFORM listed REPLACE "\\.rb$" "" OUTPUT_VARIABLE core_names)
add_custom_command(OUTPUT core_images.c COMMAND precompiler core_images.c ${core} ${core_names}
  DEPENDS precompiler ${core_files})
