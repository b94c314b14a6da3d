# Writes a graph as "N M" and its edges: awk -f graphs.awk SEED FAMILY N [M]
# Labels above 0 are shuffled, so that the input's order helps no solver.
function edge(u, v) {
  if (u == v || (u, v) in known || (v, u) in known) return
  known[u, v]
  tail[++m] = u
  head[m] = v
}

function below(limit) { return int(rand() * limit) }

function path(first, last, v) { for (v = first; v < last; v++) edge(v, v + 1) }

function ring(first, last) {
  path(first, last)
  edge(last, first)
}

function clique(first, u, v) { for (u = first; u < n; u++) for (v = first; v < u; v++) edge(u, v) }

BEGIN {
  srand(ARGV[1]); family = ARGV[2]; n = ARGV[3] + 0; extra = ARGV[4] + 0
  if (family == "random") {
    for (v = 1; v < n; v++) edge(below(v), v)
    while (m < extra) edge(below(n), below(n))
  } else if (family == "grid") {
    side = n; n *= n
    for (v = 0; v < n; v += side) path(v, v + side - 1)
    for (v = side; v < n; v++) edge(v - side, v)
  } else if (family == "maze") {
    # A depth-first walk carves a tree in a grid, and then a few more walls fall.
    side = n; n *= n; trail[depth = 0] = 0; seen[0]
    while (depth >= 0) {
      v = trail[depth]; count = 0
      if (v % side > 0 && !((v - 1) in seen)) ways[count++] = v - 1
      if (v % side < side - 1 && !((v + 1) in seen)) ways[count++] = v + 1
      if (v >= side && !((v - side) in seen)) ways[count++] = v - side
      if (v + side < n && !((v + side) in seen)) ways[count++] = v + side
      if (count == 0) { depth--; continue }
      edge(v, trail[++depth] = ways[below(count)]); seen[trail[depth]]
    }
    while (m < n - 1 + extra) { v = below(n - side); edge(v, v + side) }
  } else if (family == "lollipop") { path(0, n - 1); clique(n - extra) }
  else if (family == "path") path(0, n - 1)
  else if (family == "cycle") ring(0, n - 1)
  else if (family == "star") for (v = 0; v < n - 1; v++) edge(v, n - 1)
  else if (family == "tournament") clique(0)
  else if (family == "rings") {
    # Directed. A chaser circles the second until its one way into the first meets the runner.
    ring(1, extra); ring(extra + 1, n - 1); edge(extra + 1, 1)
  }

  for (v = 0; v < n; v++) label[v] = v
  for (v = n - 1; v > 1; v--) { u = 1 + below(v); kept = label[u]; label[u] = label[v]; label[v] = kept }
  print n, m
  for (i = 1; i <= m; i++) print label[tail[i]], label[head[i]]
}
