# The standard library, which the executable looks for in ../lib/rutile: Rutile's own files in stdlib, and those of
# the default gems in gems. The gems share one folder, so that `require` has two places to search and not thirty.
set(library ${PROJECT_BINARY_DIR}/lib/rutile)
file(REMOVE_RECURSE ${library}/gems)
file(MAKE_DIRECTORY ${library}/gems)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/lib/stdlib ${library}/stdlib SYMBOLIC)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS gems.lock)
file(STRINGS gems.lock default_gems REGEX "^[^#]")
list(TRANSFORM default_gems REPLACE " .*" "")
list(REMOVE_ITEM default_gems prism)
foreach(gem IN LISTS default_gems)
  file(COPY ${RUTILE_GEMS}/${gem}/lib/ DESTINATION ${library}/gems)
endforeach()
