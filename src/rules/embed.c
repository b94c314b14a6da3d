/* A build tool: embed MODULES RULESETS OUTPUT DEPFILE writes the lists of embedded.h. */
#include <glib.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

G_NORETURN static void give_up(const char *message) {
  g_printerr("embed: %s\n", message);
  exit(EXIT_FAILURE);
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *list_stems(const char *folder) {
  GError *error = NULL;
  g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
  if (!entries) give_up(error->message);
  GPtrArray *stems = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(entries));)
    if (name[0] != '.' && g_str_has_suffix(name, ".lua"))
      g_ptr_array_add(stems, g_strndup(name, strlen(name) - strlen(".lua")));
  g_ptr_array_sort(stems, compare_names);
  return stems;
}

static int write_bytes(G_GNUC_UNUSED lua_State *lua, const void *bytes, size_t size, void *code) {
  for (size_t i = 0; i < size; i++)
    g_string_append_printf(code, "%u,%s", ((const guint8 *)bytes)[i], i % 32 == 31 ? "\n" : "");
  return 0;
}

static void write_file(GString *code, const char *path, gboolean as_bytecode) {
  GError *error = NULL;
  g_autofree char *text = NULL;
  gsize size = 0;
  if (!g_file_get_contents(path, &text, &size, &error)) give_up(error->message);
  if (!as_bytecode) {
    write_bytes(NULL, text, size, code);
    return;
  }
  g_autofree char *chunk_name = g_strconcat("@", path, NULL);
  lua_State *lua = luaL_newstate();
  if (luaL_loadbuffer(lua, text, size, chunk_name) != LUA_OK) give_up(lua_tostring(lua, -1));
  /* Stripped, it loads faster, and errors pass over its frames to the ruleset's own. */
  lua_dump(lua, write_bytes, code, TRUE);
  lua_close(lua);
}

static void depend_on(GString *depfile, const char *path) {
  g_string_append_c(depfile, ' ');
  for (const char *c = path; *c; c++) {
    if (strchr(" #$", *c)) g_string_append_c(depfile, *c == '$' ? '$' : '\\');
    g_string_append_c(depfile, *c);
  }
}

static void write_list(GString *code, GString *depfile, const char *list, const char *folder,
                       gboolean as_bytecode) {
  g_autoptr(GPtrArray) stems = list_stems(folder);
  g_autoptr(GString) entries = g_string_new(NULL);
  depend_on(depfile, folder);
  for (guint i = 0; i < stems->len; i++) {
    const char *stem = stems->pdata[i];
    g_autofree char *path = g_strdup_printf("%s/%s.lua", folder, stem);
    g_autofree char *escaped = g_strescape(stem, NULL);
    depend_on(depfile, path);
    g_string_append_printf(code, "static const unsigned char %s_%u[] = {\n", list, i);
    write_file(code, path, as_bytecode);
    g_string_append(code, "0};\n");
    g_string_append_printf(entries, "{\"%s\", %s_%u, sizeof %s_%u - 1},\n", escaped, list, i, list,
                           i);
  }
  g_string_append_printf(code, "const Embedded %s[] = {\n%s{NULL, NULL, 0}};\n", list,
                         entries->str);
}

int main(int argc, char **argv) {
  if (argc != 5) give_up("usage: embed MODULES RULESETS OUTPUT DEPFILE");
  g_autoptr(GString) code = g_string_new("#include \"rules/embedded.h\"\n");
  g_autoptr(GString) depfile = g_string_new(argv[3]);
  g_string_append_c(depfile, ':');
  write_list(code, depfile, "embedded_modules", argv[1], TRUE);
  write_list(code, depfile, "embedded_rulesets", argv[2], FALSE);
  g_string_append_c(depfile, '\n');

  GError *error = NULL;
  if (!g_file_set_contents(argv[3], code->str, -1, &error) ||
      !g_file_set_contents(argv[4], depfile->str, -1, &error))
    give_up(error->message);
  return EXIT_SUCCESS;
}
