/* Machine code as text. The side tables already say which Ruby line each call and exit is for, so that is shown too. */
#include <inttypes.h>

#include "base/options.h"
#include "base/quote.h"
#include "jit/instruments/decode.h"
#include "jit/instruments/instruments.h"
#include "jit/instruments/places.h"
#include "jit/sites.h"
#include "object/string.h"

enum { COMMENT_COLUMN = 56 };

static void print_site(const Unit *unit, const Site *site, FILE *out) {
  uint32_t depth;
  const uint8_t *cursor = site_frames(unit, site, &depth);
  DescribedFrame frame = frame_read(unit, &cursor);
  const Code *code = frame.routine->code;
  if (!site->is_call) fprintf(out, "exit (%s) at ", exit_reason_name(site->reason));
  quote_line(out, string_bytes(code->path), (size_t)string_bytesize(code->path));
  fprintf(out, ":%d", line_of_instruction(code, frame.pc));
}

void unit_disassemble(const Unit *unit, FILE *out) {
  if (decoder_load()) fprintf(out, "%s\n", decoder_load());
  uint32_t site = options.jit_cc ? unit->sites.count : 0; /* Where the C compiler put each is not known. */
  for (Decoder decoder = decoder_for(unit->code, unit->code_size); decoder_next(&decoder);) {
    int width = fprintf(out, "  %" PRIxPTR "  %s%s%s", (uintptr_t)decoder.address, decoder.mnemonic,
                        *decoder.operands ? " " : "", decoder.operands);
    if (site < unit->sites.count && unit->code + unit->sites.items[site].return_offset == decoder.next) {
      fprintf(out, "%*s ; ", (int)max_int(COMMENT_COLUMN - width, 0), "");
      print_site(unit, &unit->sites.items[site++], out);
    }
    fputc('\n', out);
  }
}

bool routine_disassemble(const Routine *routine, FILE *out) {
  if (!routine->jit) return false;
  TABLE_EACH (entry, &routine->jit->units) {
    const Unit *unit = (const Unit *)entry->value;

    SourcePlace place = place_of_unit(unit);
    place_print(place, out);
    place_free(place);
    fprintf(out, ": %u bytes\n", unit->code_size);
    unit_disassemble(unit, out);
  }
  return routine->jit->units.count;
}
