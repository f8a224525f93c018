# bin/rutile-fuzz: the engine under libFuzzer, which needs clang. docs/testing.md says how to run it.
set(harness ${PROJECT_SOURCE_DIR}/test/fuzz/support)
add_executable(rutile-fuzz ${harness}/main.c ${harness}/guarded_heap.c ${harness}/regexp_tiers.c core_images.c)
set_target_properties(rutile-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
set_target_properties(rutile probe_library PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_libraries(rutile-fuzz PRIVATE engine)
target_link_options(rutile-fuzz PRIVATE -fsanitize=fuzzer)
foreach(function heap_allocate_slowly heap_try_allocate heap_grow_payload heap_rounded_size pattern_search)
  target_link_options(rutile-fuzz PRIVATE LINKER:--wrap=${function})
endforeach()

# Only the parsers guide the fuzzer, so the interpreter and the collector neither slow it nor distract it.
set(parsers ${sources})
list(FILTER parsers INCLUDE REGEX
  "/src/(regexp/|core/(regexp|marshal|encoding|time)/|core/numeric/(pars|.*conv|float_p)|.*(pack|format|transcode)[a-z_]*\\.c$)")
set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

# Tracing the comparisons of these inner loops would take a third of the time, and suggest no new input.
list(FILTER parsers INCLUDE REGEX "/src/regexp/(matcher|control|text|search|charset|predict)\\.c$")
set_property(SOURCE ${parsers} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

# No input reaches these, so they are built the quickest way.
set(bystanders ${sources})
list(FILTER bystanders INCLUDE REGEX "/(ext/.*|src/(jit|capi|bytecode)/.*)\\.c$")
list(FILTER bystanders EXCLUDE REGEX "/src/(core|vm|object|regexp|gc|base)/")
set_source_files_properties(${bystanders} PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
