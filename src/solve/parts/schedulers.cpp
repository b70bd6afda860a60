#include "solve/parts/schedulers.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <string_view>

#include "trusted/text/output_file.hpp"

namespace winproof::parts {
namespace {

constexpr std::string_view slurm_script = R"(#!/bin/sh
#SBATCH --job-name=winproof
#SBATCH --array=1-{0}
#SBATCH --output=part-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
# In this folder:  sbatch [--time=... --mem=... --cpus-per-task=...] slurm.sh [OPTIONS OF work]
# Submit it again to go on with the parts that ran out of time.
{1}
case " $* " in *" --threads"*) ;; *) set -- "$@" --threads "${{SLURM_CPUS_PER_TASK:-1}}" ;; esac
memory=${{SLURM_MEM_PER_NODE:-$((${{SLURM_MEM_PER_CPU:-0}} * ${{SLURM_CPUS_PER_TASK:-1}}))}}
# Slurm kills a job at its limit, so leave room to notice it and to save.
memory=$((memory * 4 / 5))
case " $* " in *" --memory"*) ;; *) [ "$memory" = 0 ] || set -- "$@" --memory "$memory" ;; esac
exec "$winproof" work . "$SLURM_ARRAY_TASK_ID" "$@"
)";

constexpr std::string_view parallel_script = R"sh(#!/bin/sh
# From anywhere:  [PARALLEL='--jobs 8'] sh parallel.sh [OPTIONS OF work]
{1}
cd -- "$(dirname -- "$0")" || exit 2
seq {0} | parallel --quote "$winproof" work . {{}} "$@"
)sh";

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-./").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

// The program is $WINPROOF, or else the one on the PATH, or else this one.
std::string line_to_find_winproof() {
  std::string own(4096, '\0');
  const ssize_t length = readlink("/proc/self/exe", own.data(), own.size());
  own = length > 0 ? own.substr(0, static_cast<std::size_t>(length)) : "winproof";
  return "winproof=${WINPROOF:-$(command -v winproof)} || winproof=" + shell_word(own);
}

void write_script(const std::string& path, const std::string& text) {
  write_file(path, text);
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  chmod(path.c_str(), status.st_mode | (status.st_mode & 0444U) >> 2U);
}

}  // namespace

Launchers write_launchers(const std::string& folder, std::size_t parts) {
  const std::string find = line_to_find_winproof();
  write_script(folder + "/slurm.sh", fmt::format(slurm_script, parts, find));
  write_script(folder + "/parallel.sh", fmt::format(parallel_script, parts, find));
  const std::string word = shell_word(folder.starts_with('-') ? "./" + folder : folder);
  return {fmt::format("(cd {} && sbatch slurm.sh)", word),
          fmt::format("(cd {} && seq {} | parallel winproof work . {{}})", word, parts),
          fmt::format("winproof merge {} --cert FILE", word)};
}

}  // namespace winproof::parts
