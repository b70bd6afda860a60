# Rewrites a GDL file in gringo's language. A name becomes a string and a compound term a tuple, so
# (legal white (mark 1 b)) is p_legal("white",("mark","1","b")).

function parse(  node, token) {
  token = tokens[++at]
  node = ++nodes
  size[node] = 0
  if (token != "(") word[node] = token
  else {
    while (tokens[at + 1] != ")" && at < count) { token = parse(); item[node, ++size[node]] = token }
    at++
  }
  return size[node] == 1 ? item[node, 1] : node
}

function plain(name) {
  if (name ~ /^[a-z]+$/) return name
  if (!(name in alias)) alias[name] = "_" (++aliases)
  return alias[name]
}

function terms(node, first,  i, text) {
  for (i = first; i <= size[node]; i++) text = text (i > first ? "," : "") term(item[node, i])
  return text
}

function term(node) {
  if (size[node] > 0) return "(" terms(node, 1) ")"
  return word[node] ~ /^\?/ ? "V" plain(substr(word[node], 2)) : "\"" word[node] "\""
}

function head(node) { return size[node] > 0 ? word[item[node, 1]] : word[node] }

function atom(node) { return "p_" plain(head(node)) (size[node] > 0 ? "(" terms(node, 2) ")" : "") }

# A disjunction of conjunctions has one on each line.
function product(left, right,  a, b, i, j, n, m, text) {
  n = split(left, a, "\n")
  m = split(right, b, "\n")
  for (i = 1; i <= n; i++) for (j = 1; j <= m; j++) text = text (text == "" ? "" : "\n") a[i] ", " b[j]
  return text
}

function alternatives(node, positive,  name, all, i, text, part) {
  name = head(node)
  if (name == "not") return alternatives(item[node, 2], !positive)
  if (name == "distinct") return term(item[node, 2]) (positive ? " != " : " = ") term(item[node, 3])
  if (name != "or" && name != "and") return (positive ? "" : "not ") atom(node)
  all = (name == "and") == positive
  text = all ? "#true" : "#false"
  for (i = 2; i <= size[node]; i++) {
    part = alternatives(item[node, i], positive)
    text = all ? product(text, part) : i == 2 ? part : text "\n" part
  }
  return text
}

function sentence(node,  bodies, body, i, n) {
  if (head(node) != "<=") { print atom(node) "."; return }
  bodies = "#true"
  for (i = 3; i <= size[node]; i++) bodies = product(bodies, alternatives(item[node, i], 1))
  n = split(bodies, body, "\n")
  for (i = 1; i <= n; i++) print atom(item[node, 2]) " :- " body[i] "."
}

{
  sub(/;.*/, "")
  gsub(/[()]/, " & ")
  gsub(/\r/, " ")
  $0 = tolower($0)
  for (i = 1; i <= NF; i++) tokens[++count] = $i
}

END { while (at < count) sentence(parse()) }
