#include "tables/entry.h"

#include "base/error.h"
#include "game/state.h"

/* Guards save work only if an entry has mostly the same arcs wherever the watched piece stands. */
#define MOST_ARCS_PER_OPTION 64

/* The first entry begins at arc 0, and no effect may begin at 0. */
static gboolean entries_begin(Entries *entries, GError **error) {
  Region *memory = &entries->memory;
  return entries->first.count || (list_append(&entries->effects, 0, memory, error) &&
                                  list_append(&entries->first, 0, memory, error));
}

static gboolean entries_fit(const Entries *entries, GError **error) {
  return (entries->arcs.count < G_MAXINT32 && entries->effects.count < G_MAXINT32) ||
         fail_with(error, PURSUIT_ERROR_LIMIT, "a piece has over %d moves", G_MAXINT32);
}

gboolean entries_append(Entries *entries, const Entries *more, const PursuitGame *game,
                        GError **error) {
  Region *memory = &entries->memory;
  if (!entries_begin(entries, error) ||
      !list_reserve(&entries->first, more->first.count, memory, error) ||
      !list_reserve(&entries->arcs, more->arcs.count, memory, error) ||
      !list_reserve(&entries->effects, more->effects.count, memory, error) ||
      !list_reserve(&entries->guard_of, more->guard_of.count, memory, error) ||
      !list_reserve(&entries->guards, more->guards.count, memory, error))
    return FALSE;
  for (gsize i = 1; i < more->first.count; i++)
    list_push(&entries->first, entries->arcs.count + more->first.items[i]);
  for (gsize i = 0; i < more->arcs.count; i++) {
    Arc arc = more->arcs.items[i];
    list_push(&entries->arcs, (Arc){arc.to, arc.effect ? arc.effect + entries->effects.count : 0});
  }
  for (gsize i = 0; i < more->effects.count; i++)
    list_push(&entries->effects, more->effects.items[i]);
  gsize guards = entries->guards.count / guard_words(game);
  for (gsize i = 0; i < more->guard_of.count; i++)
    list_push(&entries->guard_of, guards + more->guard_of.items[i]);
  for (gsize i = 0; i < more->guards.count; i++) list_push(&entries->guards, more->guards.items[i]);
  entries->writes |= more->writes;
  entries->takes_off |= more->takes_off;
  return entries_fit(entries, error);
}

/* A mistake in the ruleset becomes one option, a fault. Any other failure is passed on. */
static gboolean ask(EntryWriter *writer, const State *state, Vertex from, GError **error) {
  static const Option fault = {.to = ARC_FAULT, .weight = 1};
  Mover mover = {writer->step->piece, from, writer->step->turn};
  gboolean is_fault;
  if (!options_try(writer->options, writer->game, state, mover, &is_fault, error)) return FALSE;
  if (is_fault) g_array_append_val(writer->options->list, fault);
  return game_findings(writer->game) == writer->step->findings ||
         fail_with(error, PURSUIT_ERROR_CANCELLED,
                   "the tables must be made again, as guards read more than was known");
}

/* Writes the option's effect just past the end of the effects, and gives its length in words. A
 * variable that is set to the value that it was read with is left out. */
static gboolean draft_effect(EntryWriter *writer, const Option *option, const State *state,
                             gsize *length, GError **error) {
  Entries *entries = writer->entries;
  const Rules *rules = writer->game->rules;
  *length = 0;
  if (!option->write_count && !writer->step->priced) return TRUE;
  if (!list_reserve(&entries->effects, 1 + PRICE_WORDS + 2 * (gsize)option->write_count,
                    &entries->memory, error))
    return FALSE;
  guint32 *words = entries->effects.items + entries->effects.count, *end = words + 1;
  if (writer->step->priced) {
    memcpy(end, &option->cost, sizeof option->cost);
    memcpy(end + PRICE_WORDS / 2, &option->weight, sizeof option->weight);
    end += PRICE_WORDS;
  }
  words[0] = 0;
  for (guint32 i = 0; i < option->write_count; i++) {
    Write write = g_array_index(writer->options->writes, Write, option->first_write + i);
    guint field = field_of_slot(rules, write.slot);
    if (has_field(writer->step->reads, field) && state->slots[write.slot] == write.value) continue;
    entries->writes |= bit_of(field);
    if (field < rules->piece_count && write.value == VERTEX_OFF)
      entries->takes_off |= bit_of(field);
    *end++ = write.slot;
    *end++ = write.value;
    words[0]++;
  }
  if (words[0] || option->cost || option->weight != 1) *length = end - words;
  return TRUE;
}

/* Keeps the effect that was just drafted. */
static gboolean add_arc(EntryWriter *writer, Vertex to, gsize effect_length, GError **error) {
  Entries *entries = writer->entries;
  Arc arc = {to, effect_length ? entries->effects.count : 0};
  entries->effects.count += effect_length;
  if (to == VERTEX_OFF) entries->takes_off |= bit_of(writer->step->piece);
  return list_append(&entries->arcs, arc, &entries->memory, error);
}

static const Option *option_at(const EntryWriter *writer, guint i) {
  return &g_array_index(writer->options->list, Option, i);
}

static gboolean write_plain_entry(EntryWriter *writer, const State *state, Vertex from,
                                  GError **error) {
  if (!ask(writer, state, from, error)) return FALSE;
  for (guint i = 0; i < writer->options->list->len; i++) {
    gsize length;
    if (!draft_effect(writer, option_at(writer, i), state, &length, error) ||
        !add_arc(writer, option_at(writer, i)->to, length, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean has_drafted_effect(const Entries *entries, Arc arc, gsize length) {
  if (!arc.effect || !length) return !arc.effect && !length;
  const guint32 *kept = entries->effects.items + arc.effect;
  const guint32 *drafted = entries->effects.items + entries->effects.count;
  return kept[0] == drafted[0] && memcmp(kept, drafted, length * sizeof *kept) == 0;
}

/* Of the entry in hand. */
static guint32 first_arc(const Entries *entries) {
  return entries->first.items[entries->first.count - 1];
}

/* Finds the arc that is like the option. It is added if the entry has none yet. */
static gboolean find_arc(EntryWriter *writer, const Option *option, const State *state,
                         gsize *found, GError **error) {
  Entries *entries = writer->entries;
  gsize length, words = guard_words(writer->game), n = writer->game->graph->n;
  guint32 begin = first_arc(entries);
  if (!draft_effect(writer, option, state, &length, error)) return FALSE;
  guint32 *latest = &writer->latest[option->to < n ? option->to : n + (option->to == ARC_FAULT)];
  for (guint32 arc = *latest; arc > begin; arc = writer->earlier.items[arc - 1 - begin])
    if (has_drafted_effect(entries, entries->arcs.items[ *found = arc - 1], length)) return TRUE;

  *found = entries->arcs.count;
  if (!list_append(&writer->earlier, *latest, &writer->scratch, error) ||
      !list_reserve(&writer->guards, words, &writer->scratch, error) ||
      !add_arc(writer, option->to, length, error))
    return FALSE;
  *latest = entries->arcs.count;
  memset(writer->guards.items + writer->guards.count, 0, words * sizeof(Word));
  writer->guards.count += words;
  return TRUE;
}

/* Whether the option only moves the copy, just as this arc does. */
static gboolean is_plain_arc(const EntryWriter *writer, const Option *option, gsize arc) {
  const Entries *entries = writer->entries;
  return arc < entries->arcs.count && entries->arcs.items[arc].to == option->to &&
         !(entries->arcs.items[arc].effect | option->write_count | writer->step->priced);
}

/* Sets the bit of `place`, a vertex or n, in the guards of the arcs that exist there, and the bits
 * of its `class` unless that is NULL. Answers mostly repeat, so the arc after the last one found is
 * tried first. */
ALWAYS_INLINE gboolean watch_class(EntryWriter *writer, State *state, Vertex from, guint32 place,
                                   const Word *class, GError **error) {
  const Field *watched = &writer->game->rules->fields[writer->step->watched];
  gsize words = guard_words(writer->game), arc = writer->first_found;
  state->slots[watched->slot] = place < writer->game->graph->n ? place : VERTEX_OFF;
  if (!ask(writer, state, from, error)) return FALSE;
  for (guint i = 0; i < writer->options->list->len; i++, arc++) {
    const Option *option = option_at(writer, i);
    if (!is_plain_arc(writer, option, arc) && !find_arc(writer, option, state, &arc, error))
      return FALSE;
    if (i == 0) writer->first_found = arc;
    Word *guard = writer->guards.items + (arc - first_arc(writer->entries)) * words;
    set_bit(guard, place);
    for (gsize word = 0; class && word < words; word++) guard[word] |= class[word];
  }
  return TRUE;
}

static gboolean watch_place(EntryWriter *writer, State *state, Vertex from, guint32 place,
                            GError **error) {
  return watch_class(writer, state, from, place, NULL, error);
}

static gboolean write_by_classes(EntryWriter *writer, State *state, Vertex from, GError **error) {
  const PlaceClasses *classes = &writer->classes;
  gsize words = guard_words(writer->game);
  for (const Word *class = classes->classes; class < classes->classes + classes->count * words;
       class += words)
    if (!watch_class(writer, state, from, first_member(class, words), class, error)) return FALSE;
  EACH_MEMBER (place, classes->singles, words)
    if (!watch_place(writer, state, from, place, error)) return FALSE;
  return !writer->step->watches_off ||
         watch_place(writer, state, from, writer->game->graph->n, error);
}

/* Here the watched piece only blocks. So the entry is worked out once without it, and then again
 * only with it on each vertex that the walk reaches. */
static gboolean write_blocked_entry(EntryWriter *writer, State *state, Vertex from,
                                    GError **error) {
  Entries *entries = writer->entries;
  gsize begin = entries->arcs.count, words = guard_words(writer->game);
  if (!watch_place(writer, state, from, writer->game->graph->n, error)) return FALSE;
  gsize count = entries->arcs.count - begin;
  for (gsize word = 0; word < count * words; word++) writer->guards.items[word] = ALL_BITS;
  for (gsize i = 0; i < count; i++) {
    Vertex place = entries->arcs.items[begin + i].to;
    for (gsize arc = 0; arc < count; arc++)
      writer->guards.items[arc * words + place / WORD_BITS] &= ~bit_of(place);
    if (!watch_place(writer, state, from, place, error)) return FALSE;
  }
  return TRUE;
}

static gboolean write_watching_entry(EntryWriter *writer, State *state, Vertex from,
                                     GError **error) {
  const Step *step = writer->step;
  guint32 n = writer->game->graph->n;
  if (!writer->latest && !(writer->latest = region_new(&writer->scratch, guint32, n + 2, error)))
    return FALSE;
  writer->earlier.count = writer->guards.count = 0;
  writer->first_found = writer->entries->arcs.count;
  if (step->edges.first && step->target == NO_PIECE)
    return write_blocked_entry(writer, state, from, error);

  if (!place_classes_find(&writer->classes, step, writer->game, writer->options, state, from,
                          &writer->scratch, error))
    return FALSE;
  if (writer->classes.count) return write_by_classes(writer, state, from, error);

  VertexList forbid = writer->game->rules->fields[step->watched].forbid;
  gsize most_options = 1;
  for (guint32 place = 0; place < n + step->watches_off; place++) {
    if (vertex_list_has(forbid, place)) continue;
    if (!watch_place(writer, state, from, place, error)) return FALSE;
    most_options = MAX(most_options, writer->options->list->len);
    if (writer->earlier.count > (most_options + 4) * MOST_ARCS_PER_OPTION)
      return fail_with(error, PURSUIT_ERROR_LIMIT,
                       "%s: the moves of %s differ too much from one position to the next",
                       step->where, step->name);
  }
  return TRUE;
}

/* Moves the guards of the entry in hand to the entries, but for each that repeats the last. */
static gboolean keep_guards(EntryWriter *writer, GError **error) {
  Entries *entries = writer->entries;
  gsize words = guard_words(writer->game), bytes = words * sizeof(Word);
  for (gsize at = 0; at < writer->guards.count; at += words) {
    const Word *guard = writer->guards.items + at;
    gsize end = entries->guards.count;
    if (!end || memcmp(guard, entries->guards.items + end - words, bytes) != 0) {
      if (!list_reserve(&entries->guards, words, &entries->memory, error)) return FALSE;
      memcpy(entries->guards.items + end, guard, bytes);
      entries->guards.count += words;
    }
    if (!list_append(&entries->guard_of, entries->guards.count / words - 1, &entries->memory,
                     error))
      return FALSE;
  }
  return TRUE;
}

gboolean entry_write(EntryWriter *writer, guint32 number, GError **error) {
  const Step *step = writer->step;
  const Rules *rules = writer->game->rules;
  Entries *entries = writer->entries;

  /* The pieces that the step does not read are out of its way. */
  State state = rules->start;
  remove_pieces(rules, ~(FieldSet)0, &state);
  state_index_get(step->index, number, &state);
  Vertex from = state.turn;
  state.turn = step->turn;

  return entries_begin(entries, error) &&
         (step->watched == NO_PIECE
              ? write_plain_entry(writer, &state, from, error)
              : write_watching_entry(writer, &state, from, error) && keep_guards(writer, error)) &&
         entries_fit(entries, error) &&
         list_append(&entries->first, entries->arcs.count, &entries->memory, error);
}
