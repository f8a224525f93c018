# What depends on the processor is in folders named for it, and only one processor's are compiled.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(other_cpus arm64)
  # The collector counts bits, as every x86-64 processor since 2008 can. The generic tuning clears a frame's struct with
  # `rep stos`, which takes longer to start than the rest of a call does.
  set(cpu_options -mpopcnt -mtune=skylake)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(other_cpus x64)
  # Results must be the same everywhere: here `char` would be unsigned, and a * b + c would be rounded only once.
  set(cpu_options -fsigned-char -ffp-contract=off)
else()
  message(FATAL_ERROR "Rutile runs on x86_64 and aarch64. docs/internals/processors.md says what "
    "${CMAKE_SYSTEM_PROCESSOR} would need.")
endif()
