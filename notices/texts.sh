# shellcheck shell=bash
# Sourced by the scripts that collect notices, from the project's root.

set -euo pipefail
export LC_ALL=C

platform=x86_64-unknown-linux-gnu

# Each crate's "name version" and its folder.
declare -A folders
while IFS=$'\t' read -r package manifest; do
  folders[$package]=${manifest%/*}
done < <(cargo metadata --locked --format-version 1 --filter-platform "$platform" |
  jq -r '.packages[] | ["\(.name) v\(.version)", .manifest_path] | @tsv')

# The source of the Swagger UI that the binary holds.
swagger_zip=$(echo "$(printf '%s\n' "${folders[@]}" | grep swagger-ui-vendored)"/res/v*.zip)
swagger_version=$(basename "$swagger_zip" .zip | cut -c 2-)

swagger_file() {
  unzip -p "$swagger_zip" "swagger-ui-$swagger_version/$1"
}

heading() {
  local rule
  printf -v rule '=%.0s' {1..80}
  printf '\n%s\n%s\n%s\n\n' "$rule" "$(fold -s -w 80 <<<"$1" | sed 's/ $//')" "$rule"
}

declare -A holders texts
digests=()

add_text() {
  local digest
  [[ $2 == *[![:space:]]* ]] || return 0
  digest=$(tr -d '[:space:]' <<<"$2" | sha256sum)
  [[ -v texts[$digest] ]] || { texts[$digest]=$2; digests+=("$digest"); }
  [[ "${holders[$digest]:-}," == *" $1,"* ]] || holders[$digest]+=", $1"
}

# Notes the licence files of a package, by its name and its folder. Fails if it has none.
add_texts() {
  local found file
  mapfile -t found < <(find "$2" -maxdepth 1 -type f -regextype egrep \
    -iregex '.*/(licen[sc]e|unlicense|copying|copyright|notice)[^/]*' | sort)
  for file in "${found[@]}"; do
    # Copies of the Apache licence mostly differ only in what follows its terms.
    add_text "$1" "$(sed '/END OF TERMS AND CONDITIONS/q' "$file")"
    add_text "$1" "$(sed '1,/END OF TERMS AND CONDITIONS/d' "$file")"
  done
  ((${#found[@]}))
}

# Packages that share a text, but for its spacing, are listed above one copy of it.
print_texts() {
  local digest
  for digest in "${digests[@]}"; do
    heading "${holders[$digest]#, }"
    tr -d '\r' <<<"${texts[$digest]}"
  done
}
