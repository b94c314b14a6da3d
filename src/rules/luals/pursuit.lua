---@meta pursuit
-- Definitions for lua-language-server, so that an editor completes `P.` and checks a ruleset.

---A vertex's label in the input.
---@alias Vertex integer|string

---Its two ends. In an undirected graph either order names the same edge.
---@alias Edge Vertex[]

---@class (exact) Param
---@class (exact) Field
---@class (exact) Choice
---@class (exact) Chase
---@class (exact) Route
---@class (exact) Relative
---@class (exact) Off
---@class (exact) Turn
---@class (exact) Action: Turn
---@class (exact) Ending
---@class (exact) Condition
---@class (exact) Signal
---@class (exact) Game

---@class Graph
---@field n integer how many vertices there are
---@field directed boolean
---@field vertices fun(): Vertex[] all of them, in label order
---@field out fun(v: Vertex): Vertex[] where the edges from `v` lead
---@field into fun(v: Vertex): Vertex[] where the edges to `v` come from
---@field dist fun(u: Vertex, v: Vertex): number the fewest edges from `u` to `v`, or math.huge
---@field ball fun(v: Vertex, r: number): Vertex[] those within `r` edges of `v`, with `v`
---@field name fun(v: Vertex): string the label as text
---@field coords fun(v: Vertex): integer?, integer? row and column, from 0 at the top left
---@field step fun(v: Vertex, drow: integer, dcol: integer): Vertex? the cell at that offset
---@field label fun(u: Vertex, v: Vertex): string? the edge's one label; an error if it has several
---@field labels fun(u: Vertex, v: Vertex): string[] all the labels of the edge

---The value of a P.flags. It never changes, and `#flags` counts those that are set.
---@class Flags
---@field has fun(self: Flags, flag: integer): boolean
---@field with fun(self: Flags, flag: integer): Flags
---@field without fun(self: Flags, flag: integer): Flags
---@field list fun(self: Flags): integer[]
---@operator len: integer

---The value of a P.set. It never changes, and `#set` counts its members. The ends of an edge may
---also be two arguments.
---@class Set
---@field has fun(self: Set, member: Vertex|Edge, to: Vertex?): boolean
---@field with fun(self: Set, member: Vertex|Edge, to: Vertex?): Set
---@field without fun(self: Set, member: Vertex|Edge, to: Vertex?): Set
---@field list fun(self: Set): Vertex[]|Edge[] in label order
---@operator len: integer

---By name: a piece's Vertex or P.off, a team's sorted list of the copies on the board, a variable's
---integer, Flags, or a Set.
---@alias State table<string, any>

---The parameters' values, by name.
---@alias Values table<string, any>

---A step that also changes any other fields by name, to a value or by a Relative.
---@class Step
---@field to Vertex|Off
---@field when? Condition the step exists only where this holds before the move
---@field cost? integer
---@field weight? number
---@field [string] any

---@alias Move Vertex|Off|false|Step

---What one step of a piece is.
---@alias Steps Chase|Route|fun(v: Vertex, state: State): Move[]

---What an action does: it changes any fields by name, and may have a `cost` and a guard in `when`.
---@alias Change table<string, any>

---@class Piece: Field
---@field [1] string its name
---@field start Vertex|Off|(Vertex|Off)[]|Choice
---@field player? string default: its name
---@field count? integer makes it a team of identical copies
---@field forbid? Vertex|Vertex[] where it may never be
---@field stay? boolean whether it may pass its move
---@field speed? integer the most steps in one move
---@field avoid? string[] pieces, and sets of vertices or edges, that bar its steps
---@field takes? string[] a move that ends on copies of these takes one of them off the board
---@field moves? Steps|(Steps|false)[] a list is the union of its entries; default: along the edges
---@field sees? string[] the pieces and variables that `moves` finds in `state`
---@field hidden? boolean whether the other player cannot see this lone piece
---@field seen? Condition|Signal what that player learns of it after each turn

---@class Variable: Field
---@field [1] string its name
---@field max integer
---@field min? integer default: 0
---@field start? integer default: `min`

---@class FlagSet: Field
---@field [1] string its name
---@field size integer the flags are numbered from 1 to this
---@field start? integer[] those that are set at first

---@class GraphSet: Field
---@field [1] string its name
---@field of? "vertices"|"edges" default: "vertices"
---@field start? Vertex|Vertex[]|Edge[] its members at first

---@class Rules
---@field pieces Field[]|table<string, Piece> a list; `amend` may also index it by name
---@field turns (string|Turn)[] the cycle of plies
---@field endings? Ending[] the first that holds decides
---@field illegal? Condition where it holds there is no position, and no move leads there
---@field stuck? "lose"|"draw"|"pass" what befalls a player with no move
---@field endless? string who wins play that never ends: "draw", or a player
---@field limit? { plies?: integer, rounds?: integer } longer play counts as endless
---@field score? "plies"|"rounds"|"cost" what the winner minimises and the loser maximises
---@field marks? fun(state: State): table<Vertex, any>? text for pictures to show, by vertex
---@field seen? Condition|Signal in place of the hidden piece's own `seen`

---@class Board
---@field edges table[] each is { from, to }, or { from, to, label }
---@field vertices? Vertex[] any that no edge or coords name
---@field coords? table<Vertex, integer[]> { row, column } for each vertex
---@field directed? boolean

---Rows and columns count from 0, at the top left.
---@alias CellTest fun(row: integer, column: integer): boolean?

---@class GridOptions
---@field cells? CellTest which cells exist; default: all
---@field diagonals? boolean|CellTest which cells have diagonal edges; an edge needs both its ends
---@field label? fun(row: integer, column: integer): Vertex default: row * columns + column

---@class GameDefinition
---@field players string[] two names
---@field rules fun(graph: Graph, p: Values): Rules
---@field name? string
---@field about? string the rules in a few sentences, for --help and the web page
---@field codes? table<string, integer> a number for each player and for "draw"
---@field params? table<string, Param>
---@field board? Board|fun(p: Values): Board the game's own graph

---@class VariantDefinition
---@field name? string
---@field about? string the rules in a few sentences; the parent's are kept unless there is `amend`
---@field rename? table<string, string> new names for players, pieces, variables and parameters
---@field codes? table<string, integer>
---@field params? table<string, Param> added, or in place of the parent's
---@field defaults? Values new defaults for parameters
---@field board? Board|fun(p: Values): Board
---@field amend? fun(rules: Rules, graph: Graph, p: Values): Rules? changes the parent's rules

local P = {}

---Off the board: as a `start`, as `to`, or as the value of a lone piece.
---@type Off
P.off = nil

---@param definition GameDefinition
---@return Game
function P.game(definition) end

---A variant of a bundled ruleset, of a file beside this one, or of a game.
---@param parent string|Game
---@param definition VariantDefinition
---@return Game
function P.extend(parent, definition) end

---A `board` of cells, each joined to those beside, above and below it.
---@param rows integer
---@param columns integer
---@param options GridOptions?
---@return Board
function P.grid(rows, columns, options) end

---@param default Vertex?
---@param help string?
---@param options { mark: string }? the map letter that gives it
---@return Param
function P.vertex(default, help, options) end

---@param default Vertex[]?
---@param help string?
---@param options { mark: string }? the map letter that gives them
---@return Param
function P.vertices(default, help, options) end

---@param default integer?
---@param help string?
---@param options { min?: integer, max?: integer }?
---@return Param
function P.integer(default, help, options) end

---@param default boolean?
---@param help string?
---@return Param
function P.boolean(default, help) end

---@param choices string[] the first is the default
---@param help string?
---@return Param
function P.choice(choices, help) end

---@param piece Piece
---@return Field
function P.piece(piece) end

---A bounded integer that is part of the position.
---@param variable Variable
---@return Field
function P.var(variable) end

---A set of numbered flags that is part of the position.
---@param flags FlagSet
---@return Field
function P.flags(flags) end

---A set of the graph's vertices, or of its edges, that is part of the position.
---@param set GraphSet
---@return Field
function P.set(set) end

---A start that the piece's player chooses.
---@param vertices Vertex[]? default: any
---@return Choice
function P.choose(vertices) end

---A start that chance picks: each copy lands on a uniformly random allowed vertex.
---@param vertices Vertex[]? default: any
---@return Choice
function P.scatter(vertices) end

---Moves that step along a shortest path to the nearest copy of a piece.
---@param piece string
---@return Chase
function P.toward(piece) end

---Moves along the edges that have one of these labels; with no label, along any edge.
---@param ... string|number|(string|number)[]
---@return Route
function P.along(...) end

---Moves any distance in a line, over empty vertices. It needs coordinates.
---@param directions "straight"|"diagonal"|integer[][] a list holds { drow, dcol } for each
---@return Route
function P.slide(directions) end

---Moves along two edges in a straight line, over a copy of the piece, which is taken, onto an empty
---vertex. It needs coordinates.
---@param piece string
---@param options { chain?: boolean }? with `chain`, any run of such jumps is one step
---@return Route
function P.jump(piece, options) end

---Moves along an edge onto a copy of the piece, which goes one edge further in a straight line. It
---needs coordinates.
---@param piece string
---@return Route
function P.push(piece) end

---As a field's value in a step or a change: a copy that is off comes on at each vertex, each flag
---is raised, each member joins a set, or one integer is added to a variable.
---@param ... Vertex|Vertex[]|Edge[]
---@return Relative
function P.add(...) end

---As a field's value in a step or a change: a copy on each vertex goes off, each flag is lowered,
---each member leaves a set, or one integer is subtracted from a variable.
---@param ... Vertex|Vertex[]|Edge[]
---@return Relative
function P.remove(...) end

---As a field's value in a step or a change: a copy goes from `v` to `w`, or flags or a set lose `v`
---and then gain `w`.
---@param v Vertex|Edge
---@param w Vertex|Edge
---@return Relative
---@overload fun(pair: Vertex[]): Relative
function P.shift(v, w) end

---A turn that belongs to no piece: the player picks one of the changes.
---@param player string
---@param names string[] the pieces and variables that `changes` finds in `state`
---@param changes fun(state: State): table a list of Changes
---@return Action
function P.act(player, names, changes) end

---A turn in which the player moves one copy of one of these pieces, or takes one of the changes of
---one of these actions.
---@param ... string|Action|(string|Action)[]
---@return Turn
function P.one(...) end

---A turn in which each copy of the piece takes one of its moves at random: uniformly, or in
---proportion to the steps' `weight`.
---@param piece string
---@return Turn
function P.random(piece) end

---@param player string
---@param condition Condition
---@param description string? such as "the king is mated"
---@return Ending
function P.win(player, condition, description) end

---@param condition Condition
---@param description string?
---@return Ending
function P.draw(condition, description) end

---A copy of the piece is on one of the vertices.
---@param piece string
---@param vertices Vertex|Vertex[]
---@return Condition
function P.at(piece, vertices) end

---A copy of `a` shares a vertex with a copy of `b`.
---@param a string
---@param b string
---@return Condition
function P.meet(a, b) end

---From a copy of `a`, a copy of `b` is at most `distance` edges away.
---@param a string
---@param b string
---@param distance integer
---@return Condition
function P.within(a, b, distance) end

---The player is to move.
---@param player string
---@return Condition
function P.turn(player) end

---The player is to move, and cannot.
---@param player string
---@return Condition
function P.stuck(player) end

---Fewer than `count` copies of the piece are on the board, or the set has fewer members.
---@param name string
---@param count integer
---@return Condition
function P.fewer(name, count) end

---No piece is on any of the vertices. In a guard, the piece that moves counts too.
---@param vertices Vertex|Vertex[]
---@return Condition
function P.empty(vertices) end

---The flags hold any of these numbers, or the set any of these vertices or edges.
---@param name string
---@param ... Vertex|Vertex[]|Edge[]
---@return Condition
function P.has(name, ...) end

---A copy of `a` could end a move on a vertex where a copy of `b` stands, whoever is to move and
---whatever `illegal` says.
---@param a string
---@param b string
---@return Condition
function P.attacks(a, b) end

---@param ... Condition|Condition[]
---@return Condition
function P.any(...) end

---@param ... Condition|Condition[]
---@return Condition
function P.all(...) end

---@param ... Condition|Condition[]
---@return Condition
function P.none(...) end

---The condition holds of each copy of the first piece that it names, or of `piece`.
---@param condition Condition
---@return Condition
---@overload fun(piece: string, condition: Condition): Condition
function P.every(condition) end

---Any Lua. It is asked once for each value of what it names.
---@param names string[]
---@param test fun(state: State): any
---@return Condition
function P.test(names, test) end

---As a hidden piece's `seen`: the other player learns what the function returns.
---@param names string[] the pieces and variables that `signal` finds in `state`
---@param signal fun(state: State): any a number, a string, a boolean, or a table of those
---@return Signal
function P.signal(names, signal) end

return P
