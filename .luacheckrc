std = "lua54"
max_line_length = 100
exclude_files = { "build*" }

-- rules() and its like are written with all their arguments, so that a copy can use any of them.
for _, folder in ipairs { "rulesets", "examples", "src/rules/luals" } do
  files[folder] = { unused_args = false }
end
