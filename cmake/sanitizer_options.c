/* What ASan must be told about this program.
 *
 * The collector finds references by scanning the native stack, so locals have to stay on it. And the leak checker
 * cannot see into the collected heap, so it would report everything that only objects point to. */
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
  return "detect_stack_use_after_return=0:detect_leaks=0:allocator_may_return_null=1";
}
