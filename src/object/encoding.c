/* Every encoding that CRuby names, each with the form that its characters take.
 *
 * A form is defined once, by `measure`, which says how long a character is and how much of it is there. */
#include "object/encoding.h"

#include <stdio.h>
#include <strings.h>

#include "base/arena.h"
#include "object/unicode.h"

/* The predicates below rely on this order. */
typedef enum {
  FORM_DUMMY,
  FORM_SINGLE_BYTE,
  FORM_ASCII,
  FORM_EUC_JP,
  FORM_EUC_KR,
  FORM_SHIFT_JIS,
  FORM_EUC_TW,
  FORM_BIG5,
  FORM_GBK,
  FORM_GB18030,
  FORM_CP949,
  FORM_MULE,
  FORM_CESU_8,
  FORM_UTF_8,
  FORM_UTF_16BE,
  FORM_UTF_16LE,
  FORM_UTF_32BE,
  FORM_UTF_32LE,
} Form;

typedef struct {
  const char *name, *aliases;
  Form form;
} EncodingRow;

enum { BUILTIN_ENCODINGS = 103 };

/* In the order of Encoding.list, which the ENCODING_ constants index. */
static EncodingRow rows[ENCODING_NONE] = {
    {"ASCII-8BIT", "BINARY ", FORM_SINGLE_BYTE},
    {"UTF-8", "CP65001 ", FORM_UTF_8},
    {"US-ASCII", "ASCII ANSI_X3.4-1968 646 ", FORM_ASCII},
    {"UTF-16BE", "UCS-2BE ", FORM_UTF_16BE},
    {"UTF-16LE", "", FORM_UTF_16LE},
    {"UTF-32BE", "UCS-4BE ", FORM_UTF_32BE},
    {"UTF-32LE", "UCS-4LE ", FORM_UTF_32LE},
    {"UTF-16", "", FORM_DUMMY},
    {"UTF-32", "", FORM_DUMMY},
    {"UTF8-MAC", "UTF-8-MAC UTF-8-HFS ", FORM_UTF_8},
    {"EUC-JP", "eucJP ", FORM_EUC_JP},
    {"Windows-31J", "CP932 csWindows31J SJIS PCK ", FORM_SHIFT_JIS},
    {"Big5", "", FORM_BIG5},
    {"Big5-HKSCS", "Big5-HKSCS:2008 ", FORM_BIG5},
    {"Big5-UAO", "", FORM_BIG5},
    {"CESU-8", "", FORM_CESU_8},
    {"CP949", "", FORM_CP949},
    {"Emacs-Mule", "", FORM_MULE},
    {"EUC-KR", "eucKR ", FORM_EUC_KR},
    {"EUC-TW", "eucTW ", FORM_EUC_TW},
    {"GB18030", "", FORM_GB18030},
    {"GBK", "CP936 ", FORM_GBK},
    {"ISO-8859-1", "ISO8859-1 ", FORM_SINGLE_BYTE},
    {"ISO-8859-2", "ISO8859-2 ", FORM_SINGLE_BYTE},
    {"ISO-8859-3", "ISO8859-3 ", FORM_SINGLE_BYTE},
    {"ISO-8859-4", "ISO8859-4 ", FORM_SINGLE_BYTE},
    {"ISO-8859-5", "ISO8859-5 ", FORM_SINGLE_BYTE},
    {"ISO-8859-6", "ISO8859-6 ", FORM_SINGLE_BYTE},
    {"ISO-8859-7", "ISO8859-7 ", FORM_SINGLE_BYTE},
    {"ISO-8859-8", "ISO8859-8 ", FORM_SINGLE_BYTE},
    {"ISO-8859-9", "ISO8859-9 ", FORM_SINGLE_BYTE},
    {"ISO-8859-10", "ISO8859-10 ", FORM_SINGLE_BYTE},
    {"ISO-8859-11", "ISO8859-11 ", FORM_SINGLE_BYTE},
    {"ISO-8859-13", "ISO8859-13 ", FORM_SINGLE_BYTE},
    {"ISO-8859-14", "ISO8859-14 ", FORM_SINGLE_BYTE},
    {"ISO-8859-15", "ISO8859-15 ", FORM_SINGLE_BYTE},
    {"ISO-8859-16", "ISO8859-16 ", FORM_SINGLE_BYTE},
    {"KOI8-R", "CP878 ", FORM_SINGLE_BYTE},
    {"KOI8-U", "", FORM_SINGLE_BYTE},
    {"Shift_JIS", "", FORM_SHIFT_JIS},
    {"Windows-1250", "CP1250 ", FORM_SINGLE_BYTE},
    {"Windows-1251", "CP1251 ", FORM_SINGLE_BYTE},
    {"Windows-1252", "CP1252 ", FORM_SINGLE_BYTE},
    {"Windows-1253", "CP1253 ", FORM_SINGLE_BYTE},
    {"Windows-1254", "CP1254 ", FORM_SINGLE_BYTE},
    {"Windows-1257", "CP1257 ", FORM_SINGLE_BYTE},
    {"IBM437", "CP437 ", FORM_SINGLE_BYTE},
    {"IBM720", "CP720 ", FORM_SINGLE_BYTE},
    {"IBM737", "CP737 ", FORM_SINGLE_BYTE},
    {"IBM775", "CP775 ", FORM_SINGLE_BYTE},
    {"CP850", "IBM850 ", FORM_SINGLE_BYTE},
    {"IBM852", "", FORM_SINGLE_BYTE},
    {"CP852", "", FORM_SINGLE_BYTE},
    {"IBM855", "", FORM_SINGLE_BYTE},
    {"CP855", "", FORM_SINGLE_BYTE},
    {"IBM857", "CP857 ", FORM_SINGLE_BYTE},
    {"IBM860", "CP860 ", FORM_SINGLE_BYTE},
    {"IBM861", "CP861 ", FORM_SINGLE_BYTE},
    {"IBM862", "CP862 ", FORM_SINGLE_BYTE},
    {"IBM863", "CP863 ", FORM_SINGLE_BYTE},
    {"IBM864", "CP864 ", FORM_SINGLE_BYTE},
    {"IBM865", "CP865 ", FORM_SINGLE_BYTE},
    {"IBM866", "CP866 ", FORM_SINGLE_BYTE},
    {"IBM869", "CP869 ", FORM_SINGLE_BYTE},
    {"Windows-1258", "CP1258 ", FORM_SINGLE_BYTE},
    {"GB1988", "", FORM_SINGLE_BYTE},
    {"macCentEuro", "", FORM_SINGLE_BYTE},
    {"macCroatian", "", FORM_SINGLE_BYTE},
    {"macCyrillic", "", FORM_SINGLE_BYTE},
    {"macGreek", "", FORM_SINGLE_BYTE},
    {"macIceland", "", FORM_SINGLE_BYTE},
    {"macRoman", "", FORM_SINGLE_BYTE},
    {"macRomania", "", FORM_SINGLE_BYTE},
    {"macThai", "", FORM_SINGLE_BYTE},
    {"macTurkish", "", FORM_SINGLE_BYTE},
    {"macUkraine", "", FORM_SINGLE_BYTE},
    {"CP950", "", FORM_BIG5},
    {"CP951", "", FORM_BIG5},
    {"IBM037", "ebcdic-cp-us ", FORM_DUMMY},
    {"stateless-ISO-2022-JP", "", FORM_MULE},
    {"eucJP-ms", "euc-jp-ms ", FORM_EUC_JP},
    {"CP51932", "", FORM_EUC_JP},
    {"EUC-JIS-2004", "EUC-JISX0213 ", FORM_EUC_JP},
    {"GB2312", "EUC-CN eucCN ", FORM_EUC_KR},
    {"GB12345", "", FORM_EUC_KR},
    {"ISO-2022-JP", "ISO2022-JP ", FORM_DUMMY},
    {"ISO-2022-JP-2", "ISO2022-JP2 ", FORM_DUMMY},
    {"CP50220", "", FORM_DUMMY},
    {"CP50221", "", FORM_DUMMY},
    {"Windows-1256", "CP1256 ", FORM_SINGLE_BYTE},
    {"Windows-1255", "CP1255 ", FORM_SINGLE_BYTE},
    {"TIS-620", "", FORM_SINGLE_BYTE},
    {"Windows-874", "CP874 ", FORM_SINGLE_BYTE},
    {"MacJapanese", "MacJapan ", FORM_SHIFT_JIS},
    {"UTF-7", "CP65000 ", FORM_DUMMY},
    {"UTF8-DoCoMo", "", FORM_UTF_8},
    {"SJIS-DoCoMo", "", FORM_SHIFT_JIS},
    {"UTF8-KDDI", "", FORM_UTF_8},
    {"SJIS-KDDI", "", FORM_SHIFT_JIS},
    {"ISO-2022-JP-KDDI", "", FORM_DUMMY},
    {"stateless-ISO-2022-JP-KDDI", "", FORM_MULE},
    {"UTF8-SoftBank", "", FORM_UTF_8},
    [BUILTIN_ENCODINGS - 1] = {"SJIS-SoftBank", "", FORM_SHIFT_JIS},
};

int encoding_count = BUILTIN_ENCODINGS;
EncodingId encoding_of_locale = ENCODING_UTF_8;
EncodingId encoding_default_external = ENCODING_UTF_8;
EncodingId encoding_default_internal = ENCODING_NONE;

static Form form_of(EncodingId encoding) { return rows[encoding].form; }

const char *encoding_name(EncodingId encoding) { return rows[encoding].name; }
const char *encoding_aliases(EncodingId encoding) { return rows[encoding].aliases; }

EncodingId encoding_add_dummy(const char *name) {
  if (encoding_count == COUNT_OF(rows)) return ENCODING_NONE;
  rows[encoding_count] = (EncodingRow){memory_copy(name, strlen(name) + 1), "", FORM_DUMMY};
  return (EncodingId)encoding_count++;
}

void encoding_add_alias(EncodingId encoding, const char *alias) {
  static Arena lists;
  size_t size = strlen(rows[encoding].aliases) + strlen(alias) + sizeof " ";
  char *list = arena_allocate(&lists, size);
  snprintf(list, size, "%s%s ", rows[encoding].aliases, alias);
  rows[encoding].aliases = list;
}

const char *encoding_display_name(EncodingId encoding) {
  return encoding == ENCODING_BINARY ? "BINARY (ASCII-8BIT)" : encoding_name(encoding);
}

static bool is_named(const EncodingRow *row, const char *name, size_t size) {
  if (strlen(row->name) == size && strncasecmp(row->name, name, size) == 0) return true;
  for (const char *alias = row->aliases; *alias; alias = strchr(alias, ' ') + 1)
    if (strcspn(alias, " ") == size && strncasecmp(alias, name, size) == 0) return true;
  return false;
}

bool encoding_find(const char *name, size_t size, EncodingId *found) {
  for (int id = 0; id < encoding_count; id++) {
    if (!is_named(&rows[id], name, size)) continue;
    *found = (EncodingId)id;
    return true;
  }
  return false;
}

bool encoding_is_dummy(EncodingId encoding) { return form_of(encoding) == FORM_DUMMY; }
bool encoding_is_single_byte(EncodingId encoding) { return form_of(encoding) <= FORM_ASCII; }
bool encoding_is_unicode(EncodingId encoding) { return form_of(encoding) >= FORM_CESU_8; }

bool encoding_form_has_ascii(EncodingId encoding) {
  return !encoding_is_dummy(encoding) && form_of(encoding) <= FORM_UTF_8;
}

int encoding_unit_size(EncodingId encoding) {
  if (form_of(encoding) >= FORM_UTF_32BE) return 4;
  return form_of(encoding) >= FORM_UTF_16BE ? 2 : 1;
}

/* The character at some place is valid when `present` reaches `needed`. */
typedef struct {
  int needed, present;
} Extent;

static const Extent NO_CHARACTER = {1, 0};
static const Extent ONE_BYTE = {1, 1};

static bool within(uint32_t n, uint32_t low, uint32_t high) { return n - low <= high - low; }
static bool is_surrogate(uint32_t code_point) { return within(code_point, 0xD800, 0xDFFF); }
static bool is_scalar(uint32_t code_point) { return code_point <= UNICODE_MAX && !is_surrogate(code_point); }

/* A lead byte that must be followed by `needed - 1` bytes from `low` to `high`. */
static Extent measure_trail(const uint8_t *bytes, ptrdiff_t room, int needed, uint8_t low, uint8_t high) {
  int present = 1;
  while (present < needed && present < room && within(bytes[present], low, high)) present++;
  return (Extent){needed, present};
}

static Extent measure_utf8(const uint8_t *bytes, ptrdiff_t room) {
  uint8_t lead = bytes[0];
  if (!within(lead, 0xC2, 0xF4)) return NO_CHARACTER;
  Extent extent = measure_trail(bytes, room, 2 + (lead >= 0xE0) + (lead >= 0xF0), 0x80, 0xBF);
  if (extent.present == 1) return extent;
  bool overlong = (lead == 0xE0 && bytes[1] < 0xA0) || (lead == 0xF0 && bytes[1] < 0x90);
  bool no_scalar = (lead == 0xED && bytes[1] > 0x9F) || (lead == 0xF4 && bytes[1] > 0x8F);
  if (overlong || no_scalar) extent.present = 1;
  return extent;
}

static bool is_big_endian(Form form) { return form != FORM_UTF_16LE && form != FORM_UTF_32LE; }

static uint32_t read_unit(Form form, const uint8_t *bytes, int size) {
  uint32_t unit = 0;
  for (int i = 0; i < size; i++) unit = unit << 8 | bytes[is_big_endian(form) ? i : size - 1 - i];
  return unit;
}

static int write_unit(Form form, uint32_t unit, int size, char *bytes) {
  for (int i = 0; i < size; i++) bytes[is_big_endian(form) ? size - 1 - i : i] = (char)(unit >> (8 * i));
  return size;
}

static Extent measure_utf16(Form form, const uint8_t *bytes, ptrdiff_t room) {
  if (room < 2) return (Extent){2, 1};
  uint32_t unit = read_unit(form, bytes, 2);
  if (!is_surrogate(unit)) return (Extent){2, 2};
  if (unit >= 0xDC00) return NO_CHARACTER;
  if (room == 3 && is_big_endian(form) && !within(bytes[2], 0xDC, 0xDF)) return (Extent){4, 2};
  if (room < 4) return (Extent){4, (int)room};
  return (Extent){4, within(read_unit(form, bytes + 2, 2), 0xDC00, 0xDFFF) ? 4 : 2};
}

static Extent measure_utf32(Form form, const uint8_t *bytes, ptrdiff_t room) {
  uint8_t padded[4] = {0};
  memcpy(padded, bytes, min_int(room, 4));
  bool could_be_scalar = is_scalar(read_unit(form, padded, 4)) || (room < 3 && !is_big_endian(form));
  return could_be_scalar ? (Extent){4, (int)min_int(room, 4)} : NO_CHARACTER;
}

static Extent measure_euc(Form form, const uint8_t *bytes, ptrdiff_t room) {
  bool is_shift = form == FORM_EUC_JP && within(bytes[0], 0x8E, 0x8F);
  if (!is_shift && !within(bytes[0], 0xA1, 0xFE)) return NO_CHARACTER;
  return measure_trail(bytes, room, bytes[0] == 0x8F ? 3 : 2, 0xA1, 0xFE);
}

/* A pair whose second byte is from 0x40 to 0x7E, or from `high_start` to `high_end`. */
static Extent measure_pair(const uint8_t *bytes, ptrdiff_t room, uint8_t high_start, uint8_t high_end) {
  return (Extent){2, 1 + (room > 1 && (within(bytes[1], 0x40, 0x7E) || within(bytes[1], high_start, high_end)))};
}

static Extent measure_shift_jis(const uint8_t *bytes, ptrdiff_t room) {
  if (within(bytes[0], 0xA1, 0xDF)) return ONE_BYTE;
  if (!within(bytes[0], 0x81, 0x9F) && !within(bytes[0], 0xE0, 0xFC)) return NO_CHARACTER;
  return measure_pair(bytes, room, 0x80, 0xFC);
}

/* As measure_trail, but the second byte has a narrower range than the rest. */
static Extent measure_prefixed(const uint8_t *bytes, ptrdiff_t room, int needed, CodeRange second, CodeRange rest) {
  if (room < 2 || !within(bytes[1], second.first, second.last)) return (Extent){needed, 1};
  return measure_trail(bytes, room, needed, rest.first, rest.last);
}

static Extent measure_euc_tw(const uint8_t *bytes, ptrdiff_t room) {
  if (bytes[0] != 0x8E) return measure_euc(FORM_EUC_TW, bytes, room);
  return measure_prefixed(bytes, room, 4, (CodeRange){0xA1, 0xB0}, (CodeRange){0xA1, 0xFE});
}

static Extent measure_gbk(const uint8_t *bytes, ptrdiff_t room) {
  if (bytes[0] == 0x80) return ONE_BYTE;
  return bytes[0] == 0xFF ? NO_CHARACTER : measure_pair(bytes, room, 0x80, 0xFE);
}

static Extent measure_gb18030(const uint8_t *bytes, ptrdiff_t room) {
  if (!within(bytes[0], 0x81, 0xFE)) return NO_CHARACTER;
  if (room < 2 || !within(bytes[1], '0', '9')) return measure_gbk(bytes, room);
  if (room < 3 || !within(bytes[2], 0x81, 0xFE)) return (Extent){4, 2};
  return (Extent){4, 3 + (room > 3 && within(bytes[3], '0', '9'))};
}

static Extent measure_cp949(const uint8_t *bytes, ptrdiff_t room) {
  if (!within(bytes[0], 0x81, 0xFE)) return measure_gbk(bytes, room);
  return (Extent){2, 1 + (room > 1 && (within(bytes[1] | 0x20, 'a', 'z') || within(bytes[1], 0x81, 0xFE)))};
}

static Extent measure_mule(const uint8_t *bytes, ptrdiff_t room) {
  const CodeRange trail = {0xA0, 0xFF};
  if (!within(bytes[0], 0x81, 0x9D)) return NO_CHARACTER;
  if (bytes[0] < 0x9A) return measure_prefixed(bytes, room, bytes[0] < 0x90 ? 2 : 3, trail, trail);
  if (bytes[0] < 0x9C) return measure_prefixed(bytes, room, 3, (CodeRange){0xE0, 0xEF}, trail);
  return measure_prefixed(bytes, room, 4, bytes[0] == 0x9C ? (CodeRange){0xF0, 0xF4} : (CodeRange){0xF5, 0xFE}, trail);
}

/* UTF-8, except that a character beyond U+FFFF is its two surrogates, in three bytes each. */
static Extent measure_cesu8(const uint8_t *bytes, ptrdiff_t room) {
  static const CodeRange pair[] = {{0xED, 0xED}, {0xA0, 0xAF}, {0x80, 0xBF}, {0xED, 0xED}, {0xB0, 0xBF}, {0x80, 0xBF}};
  int present = 0;
  while (present < min_int(room, COUNT_OF(pair)) && within(bytes[present], pair[present].first, pair[present].last))
    present++;
  if (present > 1) return (Extent){COUNT_OF(pair), present};
  return bytes[0] < 0xF0 ? measure_utf8(bytes, room) : NO_CHARACTER;
}

static inline Extent measure(EncodingId encoding, const char *start, const char *end) {
  const uint8_t *bytes = (const uint8_t *)start;
  Form form = form_of(encoding);
  if (form <= FORM_UTF_8 && bytes[0] < 0x80) return ONE_BYTE;
  switch (form) {
  case FORM_DUMMY:
  case FORM_SINGLE_BYTE: return ONE_BYTE;
  case FORM_ASCII: return NO_CHARACTER;
  case FORM_EUC_JP:
  case FORM_EUC_KR: return measure_euc(form, bytes, end - start);
  case FORM_SHIFT_JIS: return measure_shift_jis(bytes, end - start);
  case FORM_EUC_TW: return measure_euc_tw(bytes, end - start);
  case FORM_BIG5: return within(bytes[0], 0xA1, 0xFE) ? measure_pair(bytes, end - start, 0xA1, 0xFE) : NO_CHARACTER;
  case FORM_GBK: return measure_gbk(bytes, end - start);
  case FORM_GB18030: return measure_gb18030(bytes, end - start);
  case FORM_CP949: return measure_cp949(bytes, end - start);
  case FORM_MULE: return measure_mule(bytes, end - start);
  case FORM_CESU_8: return measure_cesu8(bytes, end - start);
  case FORM_UTF_8: return measure_utf8(bytes, end - start);
  case FORM_UTF_16BE:
  case FORM_UTF_16LE: return measure_utf16(form, bytes, end - start);
  default: return measure_utf32(form, bytes, end - start);
  }
}

int encoding_character_size(EncodingId encoding, const char *bytes, const char *end) {
  if (encoding == ENCODING_UTF_8 && !(*bytes & 0x80)) return 1;
  Extent extent = measure(encoding, bytes, end);
  return extent.present == extent.needed ? extent.needed : 0;
}

int encoding_partial_size(EncodingId encoding, const char *bytes, const char *end) {
  return measure(encoding, bytes, end).present;
}

int encoding_step(EncodingId encoding, const char *bytes, const char *end) {
  int size = encoding_character_size(encoding, bytes, end);
  return size ? size : (int)min_int(encoding_unit_size(encoding), end - bytes);
}

/* A place at or before `at` where a character surely begins. */
static const char *nearby_boundary(EncodingId encoding, const char *start, const char *at) {
  if (encoding_is_unicode(encoding)) {
    /* These resynchronise by themselves: reading from inside a character gives only invalid units. */
    int unit = encoding_unit_size(encoding);
    int longest = form_of(encoding) == FORM_CESU_8 ? ENCODING_MAX_CHARACTER_SIZE : 4;
    return at - min_int(at - start, (at - start) % unit + longest - unit);
  }
  while (at > start && (uint8_t)*at >= '0') at--; /* No trailing byte is below this. */
  return at;
}

const char *encoding_character_start(EncodingId encoding, const char *start, const char *at, const char *end) {
  if (encoding_is_single_byte(encoding) || (encoding == ENCODING_UTF_8 && (*at & 0xC0) != 0x80)) return at;
  for (const char *character = nearby_boundary(encoding, start, at);;) {
    const char *next = character + encoding_step(encoding, character, end);
    if (next > at) return character;
    character = next;
  }
}

static uint32_t decode_utf8(const uint8_t *bytes, int size) {
  uint32_t code_point = bytes[0] & (0x7F >> size);
  for (int i = 1; i < size; i++) code_point = code_point << 6 | (bytes[i] & 0x3F);
  return code_point;
}

static uint32_t join_surrogates(uint32_t high, uint32_t low) {
  return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}
static uint32_t high_surrogate(uint32_t code_point) { return 0xD800 | (code_point - 0x10000) >> 10; }
static uint32_t low_surrogate(uint32_t code_point) { return 0xDC00 | (code_point & 0x3FF); }

uint32_t encoding_decode(EncodingId encoding, const char *bytes, int size) {
  const uint8_t *units = (const uint8_t *)bytes;
  if (size == 1) return units[0];
  Form form = form_of(encoding);
  if (form == FORM_UTF_8) return decode_utf8(units, size);
  if (form == FORM_CESU_8)
    return size > 3 ? join_surrogates(decode_utf8(units, 3), decode_utf8(units + 3, 3)) : decode_utf8(units, size);
  if (size == 4 && encoding_unit_size(encoding) == 2)
    return join_surrogates(read_unit(form, units, 2), read_unit(form, units + 2, 2));
  return read_unit(form, units, size);
}

static int encode_utf8(uint32_t code_point, char *bytes) {
  int size = 2 + (code_point >= 0x800) + (code_point >= 0x10000);
  for (int i = size - 1; i > 0; i--, code_point >>= 6) bytes[i] = (char)(0x80 | (code_point & 0x3F));
  bytes[0] = (char)(0xFF00 >> size | code_point);
  return size;
}

static int encode_utf16(Form form, uint32_t code_point, char *bytes) {
  if (code_point < 0x10000) return write_unit(form, code_point, 2, bytes);
  write_unit(form, high_surrogate(code_point), 2, bytes);
  return 2 + write_unit(form, low_surrogate(code_point), 2, bytes + 2);
}

int encoding_encode(EncodingId encoding, uint32_t code_point, char bytes[ENCODING_MAX_CHARACTER_SIZE]) {
  Form form = form_of(encoding);
  if (form <= FORM_UTF_8 && code_point < 0x80) return write_unit(form, code_point, 1, bytes);
  if (!encoding_is_unicode(encoding)) {
    /* A code point is just the character's bytes. */
    int size = write_unit(form, code_point, 4 - __builtin_clz(code_point) / 8, bytes);
    return encoding_character_size(encoding, bytes, bytes + size) == size ? size : 0;
  }
  if (!is_scalar(code_point)) return 0;
  if (form == FORM_CESU_8 && code_point >= 0x10000)
    return encode_utf8(high_surrogate(code_point), bytes) + encode_utf8(low_surrogate(code_point), bytes + 3);
  if (form <= FORM_UTF_8) return encode_utf8(code_point, bytes);
  return form >= FORM_UTF_32BE ? write_unit(form, code_point, 4, bytes) : encode_utf16(form, code_point, bytes);
}
