#include "view/printable.h"

static gboolean is_plain_ascii(char c, const char *kept) {
  return g_ascii_isprint(c) || (c && strchr(kept, c));
}

/* Appends the character at `c`, or its escape, and returns the one after it. */
static const char *append_printable(GString *out, const char *c, const char *kept) {
  gunichar character = g_utf8_get_char_validated(c, -1);
  gboolean is_utf8 = g_unichar_validate(character);
  const char *next = is_utf8 ? g_utf8_next_char(c) : c + 1;
  if (is_plain_ascii(*c, kept) || (is_utf8 && !g_unichar_iscntrl(character)))
    g_string_append_len(out, c, next - c);
  else if (is_utf8 && character >= 0x7f) /* JSON may hold these raw, so use JSON's escape */
    g_string_append_printf(out, "\\u%04x", character);
  else
    g_string_append_printf(out, "\\x%02x", (guchar)*c);
  return next;
}

void make_printable(GString *text, const char *kept) {
  make_printable_from(text, 0, kept);
}

void make_printable_from(GString *text, gsize start, const char *kept) {
  gsize plain = start;
  while (is_plain_ascii(text->str[plain], kept)) plain++;
  if (plain == text->len) return;
  g_autoptr(GString) rest = g_string_new_len(text->str + plain, (gssize)(text->len - plain));
  g_string_truncate(text, plain);
  for (const char *c = rest->str; c < rest->str + rest->len;) c = append_printable(text, c, kept);
}

char *printable_name(const char *name) {
  GString *text = g_string_new(name);
  make_printable(text, "");
  return g_string_free(text, FALSE);
}

const char *colour_code(Colour colour) {
  static const char *const codes[] = {[COLOUR_PLAIN] = "\033[0m",
                                      [COLOUR_CYAN] = "\033[36m",
                                      [COLOUR_YELLOW] = "\033[33m",
                                      [COLOUR_FAINT] = "\033[2m"};
  return codes[colour];
}
