-- Puts a statement into words. Each line starts with words of the checker's own, so that no name
-- from a proof can pass for a verdict.
local params = require "check.params"
local sha256 = require "check.sha256"
local tables = require "check.tables"
local text = require "check.text"

local append, quantity, word = tables.append, text.quantity, text.word

local describe = {}

---@param graph CheckedGraph
---@return string[] lines such as "edge 0 -- 1", or "edge 0 -> 1 bus"
local function edge_lines(graph)
  local lines = {}
  for _, u in ipairs(graph.vertices) do
    for _, v in ipairs(graph.out[u]) do
      local edge = { "edge", word(u), graph.directed and "->" or "--", word(v) }
      for _, label in ipairs(graph.labels[u][v]) do edge[#edge + 1] = word(label) end
      local is_listed = graph.directed or graph.order[u] <= graph.order[v]
      lines[#lines + 1] = is_listed and table.concat(edge, " ") or nil
    end
  end
  return lines
end

---All that a ruleset can learn of a graph. The graph's digest is that of these lines.
---@param graph CheckedGraph
---@return string[]
local function graph_lines(graph)
  local lines = { graph.directed and "directed" or "undirected" }
  for _, v in ipairs(graph.vertices) do
    local cell = graph.coords[v] and " at " .. table.concat(graph.coords[v], ",") or ""
    lines[#lines + 1] = "vertex " .. word(v) .. cell
  end
  return append(lines, edge_lines(graph))
end

---@param statement Statement
---@return string
function describe.graph(statement)
  return "graph: sha256 " .. sha256(table.concat(graph_lines(statement.game.graph), "\n") .. "\n")
end

---@param statement Statement
---@return string[] lines one for each file
function describe.rules(statement)
  local lines = {}
  for i, file in ipairs(statement.files) do
    lines[i] = ("%s: %s, sha256 %s %s"):format(i == 1 and "rules" or "loads",
      file.is_bundled and "bundled" or "not bundled", file.digest, word(file.name))
  end
  return lines
end

---@param statement Statement
---@return string text such as 'game: "Cops and Robbers" with cops=2, on 5 vertices and 5 edges'
function describe.game(statement)
  local given, graph, settings = statement.header.params, statement.game.graph, {}
  for i, name in ipairs(tables.sorted_keys(given)) do
    settings[i] = params.setting(name, given[name])
  end
  local edge = graph.directed and "one-way edge" or "edge"
  return ("game: %s%s, on %s and %s%s"):format(
    text.quote(statement.title),
    settings[1] and " with " .. table.concat(settings, " ") or "",
    quantity(#graph.vertices, "vertex", "vertices"),
    quantity(#edge_lines(graph), edge, edge .. "s"),
    statement.replaces_board and ", in place of its own board" or "")
end

---@param statement Statement
---@return string
function describe.claim(statement)
  local claim = statement.claim
  if claim.winner == "draw" then return "a draw, since neither player can force a win" end
  local is_exact = statement.header.format == nil -- as a saved solution's is
  local plies = claim.plies and quantity(claim.plies, "ply", "plies")
  return ("%s can force a win%s%s"):format(word(claim.winner),
    plies and (is_exact and " in exactly " or " within ") .. plies or "",
    claim.cost and " at a cost of " .. (is_exact and "exactly " or "at most ") .. claim.cost or "")
end

---@param statement Statement
---@return string[] lines the rules and the graph in full, for a person to read
function describe.in_full(statement)
  local lines = append(describe.rules(statement),
    { describe.graph(statement), describe.game(statement), "claim: " .. describe.claim(statement) })
  append(lines, graph_lines(statement.game.graph))
  for i, file in ipairs(statement.header.files) do
    lines[#lines + 1] = "file " .. word(statement.files[i].name)
    -- Lua ends a comment at a lone carriage return too, so what follows one is shown as a new line.
    local source = file.text:gsub("\r\n?", "\n"):gsub("\n$", "")
    for line in (source .. "\n"):gmatch "(.-)\n" do lines[#lines + 1] = "  " .. line end
  end
  return lines
end

return describe
