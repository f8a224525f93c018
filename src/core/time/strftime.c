/* Time#strftime. Ruby's flags, widths and years differ from the C library's, which supplies only names and week
 * numbers: the process never leaves the C locale. */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/ascii.h"
#include "core/numeric/rational.h"
#include "core/time/time.h"

enum { MAX_WIDTH = 1 << 20, LONGEST_NAME = 32 };

typedef struct {
  Value out;
  const Time *time;
  int width, colons;
  char padding; /* 0 for the conversion's own. */
  bool unpadded, upcase, swaps_case;
} Directive;

static void put_padding(const Directive *d, char padding, int64_t count) {
  string_append_repeated(d->out, padding, count);
}

static void put_text(const Directive *d, const char *text) {
  if (!d->unpadded) put_padding(d, d->padding == '0' ? '0' : ' ', d->width - (int64_t)strlen(text));
  for (; *text; text++) string_append_bytes(d->out, &(char){(char)(d->upcase ? toupper(*text) : *text)}, 1);
}

static void put_number(const Directive *d, int64_t number, int usual_width, char usual_padding) {
  int width = d->unpadded ? 0 : d->width ? d->width : usual_width;
  bool uses_zeros = (d->padding ? d->padding : usual_padding) == '0';
  if (number < 0) {
    string_append_printf(d->out, uses_zeros ? "%0*lld" : "%*lld", width, (long long)number);
    return;
  }
  Value digits = integer_to_string(integer_from_int64(number), 10);
  put_padding(d, uses_zeros ? '0' : ' ', width - string_bytesize(digits));
  string_append_bytes(d->out, string_bytes(digits), string_bytesize(digits));
}

static void put_year(const Directive *d, int64_t year) { put_number(d, year, year < 0 ? 5 : 4, '0'); }

static const char *from_library(const Directive *d, char conversion, char text[LONGEST_NAME]) {
  strftime(text, LONGEST_NAME, (char[]){'%', conversion, 0}, &d->time->fields);
  return text;
}

static int64_t number_from_library(const Directive *d, char conversion) {
  return strtoll(from_library(d, conversion, (char[LONGEST_NAME]){0}), NULL, 10);
}

static void put_name(Directive *d, const char *name, bool swaps_to_lower) {
  char lower[LONGEST_NAME] = {0};
  for (int i = 0; name[i] && i < LONGEST_NAME - 1; i++) lower[i] = (char)tolower(name[i]);
  if (d->swaps_case) d->upcase = !swaps_to_lower;
  put_text(d, d->swaps_case && swaps_to_lower ? lower : name);
}

static void put_fraction(const Directive *d, int usual_digits) {
  int digits = d->width ? d->width : usual_digits;
  Value all = string_printf("%09ld", d->time->instant.tv_nsec);
  if (d->time->excess && digits > string_bytesize(all)) {
    Value scale = integer_power(value_from_int(10), value_from_int(digits));
    all = integer_to_string(exact_floor(exact_multiply(time_fraction(d->time), scale)), 10);
    put_padding(d, '0', digits - string_bytesize(all));
    digits = (int)string_bytesize(all);
  }
  string_append_bytes(d->out, string_bytes(all), min_int(digits, string_bytesize(all)));
  put_padding(d, '0', digits - string_bytesize(all));
}

static void put_zone_name(Directive *d) {
  const char *name = zone_abbreviation(d->time);
  if (name) put_name(d, name, true);
}

static void put_offset(const Directive *d) {
  Value exact = d->time->zone.exact_offset;
  long east = exact ? fixnum_value(exact_round(exact)) : d->time->fields.tm_gmtoff, hours = labs(east) / 3600,
       minutes = labs(east) / 60 % 60, seconds = labs(east) % 60;
  Value rest = string_from_text("");
  if (d->colons < 3 || minutes || seconds) string_append_printf(rest, d->colons ? ":%02ld" : "%02ld", minutes);
  if (d->colons == 2 || (d->colons == 3 && seconds)) string_append_printf(rest, ":%02ld", seconds);
  bool is_unknown_zone = d->unpadded && d->time->zone.kind == ZONE_UTC; /* RFC 3339's "-00:00". */
  int digits = (int)max_int(d->width - string_bytesize(rest) - 1, 2);
  if (d->padding == ' ') put_padding(d, ' ', digits - (hours < 10 ? 1 : 2));
  string_append_printf(d->out, "%c%0*ld%s", east < 0 || is_unknown_zone ? '-' : '+', d->padding == ' ' ? 1 : digits,
                       hours, string_bytes(rest));
}

static const char *expansion_of(char conversion) {
  switch (conversion) {
  case 'c': return "%a %b %e %H:%M:%S %Y";
  case 'D':
  case 'x': return "%m/%d/%y";
  case 'F': return "%Y-%m-%d";
  case 'T':
  case 'X': return "%H:%M:%S";
  case 'R': return "%H:%M";
  case 'r': return "%I:%M:%S %p";
  case 'v': return "%e-%^b-%Y";
  case 'n': return "\n";
  case 't': return "\t";
  default: return NULL;
  }
}

static int64_t modulo_100(int64_t year) { return (year % 100 + 100) % 100; }

/* False if there is no such conversion. */
static bool put_conversion(Directive *d, char conversion) {
  const struct tm *fields = &d->time->fields;
  int64_t year = time_year(d->time);
  const char *expansion = expansion_of(conversion);
  if (d->colons > (conversion == 'z' ? 3 : 0)) return false;
  switch (conversion) {
  case 'Y': put_year(d, year); break;
  case 'C': put_number(d, (year - modulo_100(year)) / 100, 2, '0'); break;
  case 'y': put_number(d, modulo_100(year), 2, '0'); break;
  case 'G': put_year(d, number_from_library(d, 'G')); break;
  case 'g': put_number(d, modulo_100(number_from_library(d, 'G')), 2, '0'); break;
  case 'm':
  case 'd':
  case 'H':
  case 'I':
  case 'M':
  case 'S':
  case 'U':
  case 'V':
  case 'W': put_number(d, number_from_library(d, conversion), 2, '0'); break;
  case 'e':
  case 'k':
  case 'l': put_number(d, number_from_library(d, conversion), 2, ' '); break;
  case 'u':
  case 'w': put_number(d, number_from_library(d, conversion), 1, '0'); break;
  case 'j': put_number(d, fields->tm_yday + 1, 3, '0'); break;
  case 's': put_number(d, d->time->instant.tv_sec, 1, '0'); break;
  case 'A':
  case 'a':
  case 'B':
  case 'b':
  case 'h':
  case 'P':
  case 'p': put_name(d, from_library(d, conversion, (char[LONGEST_NAME]){0}), conversion == 'p'); break;
  case 'Z': put_zone_name(d); break;
  case 'z': put_offset(d); break;
  case 'L': put_fraction(d, 3); break;
  case 'N': put_fraction(d, 9); break;
  case '%': put_text(d, "%"); break;
  default:
    if (!expansion) return false;
    put_text(d, string_bytes(time_format(d->time, expansion, strlen(expansion), ENCODING_US_ASCII)));
  }
  return true;
}

/* Returns where the conversion letter is. */
static const char *parse_flags(Directive *d, const char *at) {
  for (; *at && strchr("-0^#_", *at); at++) {
    if (*at == '0' || *at == '_') d->padding = *at == '0' ? '0' : ' ';
    d->unpadded |= *at == '-';
    d->upcase |= *at == '^';
    d->swaps_case |= *at == '#';
  }
  for (; ascii_is_digit(*at); at++)
    if ((d->width = d->width * 10 + *at - '0') > MAX_WIDTH) raise_errno(ERANGE, "strftime");
  for (; *at == ':'; at++) d->colons++;
  const char *modifiable = *at == 'E' ? "cCxXyY" : *at == 'O' ? "deHkIlmMSuUVwWy" : "";
  return *modifiable && at[1] && strchr(modifiable, at[1]) ? at + 1 : at;
}

Value time_format(const Time *time, const char *format, size_t size, EncodingId encoding) {
  Value out = string_with_capacity((int64_t)size * 2, encoding);
  for (const char *at = format; at < format + size; at++) {
    Directive directive = {.out = out, .time = time};
    const char *letter = *at == '%' ? parse_flags(&directive, at + 1) : NULL;
    if (letter == format + size && letter[-1] != ':') raise_error(classes.argument_error, "invalid format: %s", format);
    if (letter && put_conversion(&directive, *letter))
      at = letter;
    else
      string_append_bytes(out, at, 1);
  }
  return out;
}
