# Counts the results of fuzz/mutate by folder, and fails if a survivor is not argued to be harmless.
# usage: awk -f summary.awk harmless.tsv results.tsv
BEGIN { FS = "\t" }

NR == FNR {
  if (!/^#/ && NF == 4) { files[++rules] = $1; actions[rules] = $2; checks[rules] = $3 }
  next
}

{
  fate = $4
  for (i = 1; i <= rules && fate == "survived"; i++) {
    if (index($1, files[i]) == 1 && index($2, actions[i]) == 1 && index($3, checks[i])) fate = "harmless"
  }
  if (fate == "survived") { print "survived:", $1, $2, $3; open = 1 }
  split($1, path, "/")
  count[path[2], fate]++
}

END {
  for (i = 1; i <= split("kernel check games language text", folders, " "); i++) {
    f = folders[i]
    printf "%-8s %4d killed %4d harmless %4d survived\n", f, count[f, "killed"],
      count[f, "harmless"], count[f, "survived"]
  }
  exit open
}
