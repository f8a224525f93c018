/* ASCII's character classes, whatever the locale. */
#ifndef RUBY_API_CTYPE_H
#define RUBY_API_CTYPE_H

static inline int rb_isascii(int c) { return (unsigned)c < 0x80; }
static inline int rb_isupper(int c) { return (unsigned)c - 'A' < 26; }
static inline int rb_islower(int c) { return (unsigned)c - 'a' < 26; }
static inline int rb_isdigit(int c) { return (unsigned)c - '0' < 10; }
static inline int rb_isalpha(int c) { return rb_islower(c | 0x20); }
static inline int rb_isalnum(int c) { return rb_isalpha(c) || rb_isdigit(c); }
static inline int rb_isxdigit(int c) { return rb_isdigit(c) || (unsigned)(c | 0x20) - 'a' < 6; }
static inline int rb_isblank(int c) { return c == ' ' || c == '\t'; }
static inline int rb_isspace(int c) { return c == ' ' || (unsigned)c - '\t' < 5; }
static inline int rb_isprint(int c) { return (unsigned)c - ' ' < 0x7F - ' '; }
static inline int rb_iscntrl(int c) { return rb_isascii(c) && !rb_isprint(c); }
static inline int rb_isgraph(int c) { return rb_isprint(c) && c != ' '; }
static inline int rb_ispunct(int c) { return rb_isgraph(c) && !rb_isalnum(c); }
static inline int rb_tolower(int c) { return rb_isupper(c) ? c + ('a' - 'A') : c; }
static inline int rb_toupper(int c) { return rb_islower(c) ? c - ('a' - 'A') : c; }

#ifndef ISPRINT
#define ISASCII rb_isascii
#define ISUPPER rb_isupper
#define ISLOWER rb_islower
#define ISDIGIT rb_isdigit
#define ISALPHA rb_isalpha
#define ISALNUM rb_isalnum
#define ISXDIGIT rb_isxdigit
#define ISBLANK rb_isblank
#define ISSPACE rb_isspace
#define ISPRINT rb_isprint
#define ISCNTRL rb_iscntrl
#define ISGRAPH rb_isgraph
#define ISPUNCT rb_ispunct
#endif
#define TOLOWER rb_tolower
#define TOUPPER rb_toupper
#define STRCASECMP st_locale_insensitive_strcasecmp
#define STRNCASECMP st_locale_insensitive_strncasecmp

unsigned long ruby_strtoul(const char *text, char **end, int base);
#define STRTOUL ruby_strtoul
#endif
