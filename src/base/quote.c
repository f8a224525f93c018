#include "base/quote.h"

/* Writes the character's escape and returns true, if it needs one. */
typedef bool (*Escape)(FILE *stream, uint32_t code);

/* The size of the character at `bytes`, or 0 if it is not valid UTF-8. */
static size_t decode(const uint8_t *bytes, size_t available, uint32_t *code) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  *code = bytes[0];
  if (*code < 0x80) return 1;
  size_t size = *code < 0xC0 ? 0 : *code < 0xE0 ? 2 : *code < 0xF0 ? 3 : *code < 0xF8 ? 4 : 0;
  if (!size || size > available) return 0;
  *code &= 0x7Fu >> size;
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    *code = *code << 6 | (bytes[i] & 0x3F);
  }
  bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
  return *code >= smallest[size] && *code <= 0x10FFFF && !is_surrogate ? size : 0;
}

/* How many bytes from the start need no escape in any format. */
static size_t count_plain(const char *text, size_t size) {
  size_t count = 0;
  while (count < size && text[count] >= ' ' && text[count] <= '~' && text[count] != '"' && text[count] != '\\') count++;
  return count;
}

static void write_escaped(FILE *stream, const char *text, size_t size, Escape escape, const char *backslash) {
  for (size_t at = 0; at < size;) {
    size_t plain = count_plain(text + at, size - at);
    fwrite(text + at, 1, plain, stream);
    if ((at += plain) == size) return;
    uint32_t code;
    size_t length = decode((const uint8_t *)text + at, size - at, &code);
    if (!length)
      fprintf(stream, "%sx%02X", backslash, (uint8_t)text[at++]);
    else if (!escape(stream, code))
      fwrite(text + at, 1, length, stream);
    at += length;
  }
}

static bool is_control(uint32_t code) {
  return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
}

/* These escapes mean the same in JSON and in Ruby. */
static bool escape_control(FILE *stream, uint32_t code) {
  if (!is_control(code)) return false;
  if (code == '\n' || code == '\r' || code == '\t')
    fputs(code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t", stream);
  else
    fprintf(stream, "\\u%04X", code);
  return true;
}

static bool escape_for_json(FILE *stream, uint32_t code) {
  if (code == '"' || code == '\\') fputc('\\', stream);
  return escape_control(stream, code);
}

static bool escape_for_csv(FILE *stream, uint32_t code) {
  if (code == '"') fputc('"', stream);
  return code != '\n' && code != '\r' && code != '\t' && escape_control(stream, code);
}

void quote_json(FILE *stream, const char *text, size_t size) {
  fputc('"', stream);
  write_escaped(stream, text, size, escape_for_json, "\\\\");
  fputc('"', stream);
}

/* Some spreadsheets trim spaces first. */
static bool looks_like_formula(const char *text, size_t size) {
  size_t at = 0;
  while (at < size && text[at] == ' ') at++;
  return at < size && text[at] && strchr("=+-@\t\r\n", text[at]);
}

void quote_csv(FILE *stream, const char *text, size_t size) {
  fputs(looks_like_formula(text, size) ? "\"'" : "\"", stream);
  write_escaped(stream, text, size, escape_for_csv, "\\");
  fputc('"', stream);
}

void quote_line(FILE *stream, const char *text, size_t size) {
  write_escaped(stream, text, size, escape_control, "\\");
}
