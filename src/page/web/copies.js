// A position says only where a team's copies stand. These work out which went where.

/**
 * @param {Content} content
 * @returns {number[]} none for a variable or a set, or for a piece that is not yet placed
 */
export function verticesOf(content) {
  if (!Array.isArray(content)) return [];
  return mayBeOff(content) ? content.slice(0, -1) : content;
}

/** @param {Content} content of a hidden piece */
export function mayBeOff(content) {
  return Array.isArray(content) && content.at(-1) === -1;
}

/**
 * The difference of two multisets.
 * @param {number[]} vertices
 * @param {number[]} removed
 */
export function without(vertices, removed) {
  const rest = [...vertices];
  for (const vertex of removed) {
    const index = rest.indexOf(vertex);
    if (index >= 0) rest.splice(index, 1);
  }
  return rest;
}

/**
 * A perfect matching of copies to vertices, by augmenting paths.
 * @param {number[][]} allowed by copy: where it may go
 * @param {number[]} vertices
 * @returns {number[] | null} by copy: its vertex
 */
export function matchCopies(allowed, vertices) {
  if (allowed.length !== vertices.length) return null;
  const holders = vertices.map(() => -1);
  /** @type {(copy: number, tried: Set<number>) => boolean} */
  const seat = (copy, tried) =>
    allowed[copy].some((wanted) =>
      vertices.some((vertex, i) => {
        if (vertex !== wanted || tried.has(i)) return false;
        tried.add(i);
        if (holders[i] >= 0 && !seat(holders[i], tried)) return false;
        holders[i] = copy;
        return true;
      }),
    );
  if (!allowed.every((_, copy) => seat(copy, new Set()))) return null;
  return allowed.map((_, copy) => vertices[holders.indexOf(copy)]);
}

/**
 * Where each copy of a team that moves at once may go, in order to end on these vertices. A copy
 * that cannot move stays, so staying is allowed where nothing else explains the move.
 * @param {Mover[]} movers
 * @param {number[]} vertices
 */
export function allowedFor(movers, vertices) {
  const strict = movers.map(({ from, destinations }) =>
    destinations.length ? destinations : [from],
  );
  return matchCopies(strict, vertices)
    ? strict
    : movers.map((mover, i) => [...strict[i], mover.from]);
}

/**
 * An action has no movers. But if each of its changes shifts at most one copy, as with a token that
 * both players push, the reader can play it like a move.
 * @param {Field[]} fields
 * @param {Content[]} before
 * @param {Content[][]} afters by move
 * @returns {Mover[]}
 */
export function moversOfAction(fields, before, afters) {
  /** @type {Map<string, Mover>} */
  const movers = new Map();
  for (const after of afters) {
    const shifts = after.flatMap((content, field) => {
      if (fields[field].kind !== "piece") return [];
      const [old, now] = [verticesOf(before[field]), verticesOf(content)];
      return without(now, old).map((to) => ({ field, from: without(old, now)[0], to }));
    });
    if (shifts.length > 1 || shifts.some(({ from }) => from === undefined)) return [];
    for (const { field, from, to } of shifts) {
      const mover = movers.get(`${field} ${from}`) ?? { field, from, destinations: [] };
      movers.set(`${field} ${from}`, mover);
      mover.destinations.push(to);
    }
  }
  return [...movers.values()];
}

/**
 * The copies that change vertex in a move.
 * @param {Field[]} fields
 * @param {Position} before
 * @param {Content[]} after
 * @returns {Step[]}
 */
export function stepsBetween(fields, before, after) {
  return fields.flatMap(({ kind }, field) => {
    if (kind !== "piece") return [];
    const [old, now] = [verticesOf(before.contents[field]), verticesOf(after[field])];
    const [left, reached] = [without(old, now), without(now, old)];
    const movers = before.movers.filter((mover) => mover.field === field);
    if (before.kind !== "one" && movers.length && reached.length) {
      // Prefer the account in which the fewest copies move.
      const leavers = left.map(
        (from) => movers.find((mover) => mover.from === from)?.destinations ?? [],
      );
      const few = matchCopies(leavers, reached);
      if (few) return few.map((to, i) => ({ field, from: left[i], to }));
      const all = matchCopies(allowedFor(movers, now), now);
      if (all)
        return all
          .map((to, i) => ({ field, from: old[i], to }))
          .filter(({ from, to }) => from !== to);
    }
    return left.slice(0, reached.length).map((from, i) => ({ field, from, to: reached[i] }));
  });
}
