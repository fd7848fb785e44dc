# Prints a `part` of the results: the header, the rows or the summary. It reads:
#   program NAME
#   launches TOOL COUNT
#   time TOOL SECONDS START
#   failed TOOL
#   end

# Sorts values[tool, 1..runs[tool]].
function median(values, tool,    n, i, j, value) {
  n = runs[tool]
  for (i = 2; i <= n; i++) {
    value = values[tool, i]
    for (j = i; j > 1 && values[tool, j - 1] > value; j--)
      values[tool, j] = values[tool, j - 1]
    values[tool, j] = value
  }
  return (values[tool, int((n + 1) / 2)] + values[tool, int(n / 2) + 1]) / 2
}

function row(tool, seconds, spread, speedup, relative, count, start, program) {
  if (part == "summary") return
  printf "%-10s %10s %7s %9s %10s %9s %8s  %s\n", \
    tool, seconds, spread, speedup, relative, count, start, program
}

function note(key, ratio) {
  logs[key] += log(ratio)
  terms[key]++
  return sprintf("%.2f", ratio)
}

function mean(key) {
  return sprintf("%.2f on %d programs", exp(logs[key] / terms[key]), terms[key])
}

function print_tool(tool,    time, spread, speedup, relative) {
  if (tool in failed) {
    failures[tool]++
    return row(tool, "failed", "-", "-", "-", "-", "-", name)
  }
  if (!(tool in middle)) {
    if (!(tool in launches) || launches[tool] > 0) return
    on_host[tool]++
    return row(tool, "no kernel", "-", "-", "-", 0, "-", name)
  }
  time = middle[tool]
  spread = sprintf("%.0f%%", 50 * (times[tool, runs[tool]] - times[tool, 1]) / time)
  if (tool == "sequential")
    return row(tool, sprintf("%.4g", time), spread, "-", "-", "-", "-", name)
  speedup = note(tool, middle["sequential"] / time)
  relative = "-"
  if (tool != "reference" && "reference" in middle)
    relative = note(tool "/reference", time / middle["reference"])
  row(tool, sprintf("%.4g", time), spread, speedup, relative, launches[tool], \
    sprintf("%.3f", median(starts, tool)), name)
}

BEGIN {
  count = split("sequential " tools, order)
  if (part == "header")
    row("tool", "seconds", "spread", "speedup", "/reference", "launches", "start", "program")
}

$1 == "program" {
  name = substr($0, 9)
  split("", runs); split("", middle); split("", launches); split("", failed)
}
$1 == "launches" { launches[$2] = $3 + 0 }
$1 == "failed" { failed[$2] = 1 }
$1 == "time" {
  times[$2, ++runs[$2]] = $3 + 0
  starts[$2, runs[$2]] = $4 + 0
}
$1 == "end" {
  for (tool in runs)
    if (!(tool in failed) && !("sequential" in failed)) middle[tool] = median(times, tool)
  for (t = 1; t <= count; t++) print_tool(order[t])
}

END {
  for (t = 2; part == "summary" && t <= count; t++) {
    tool = order[t]
    printf "%s: %s", tool, (tool in terms) ? "speedup " mean(tool) : "no program was timed"
    if ((tool "/reference") in terms) printf "; /reference %s", mean(tool "/reference")
    printf "; %d without a kernel; %d failed\n", on_host[tool], failures[tool]
  }
}
