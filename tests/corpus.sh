#!/usr/bin/env bash
# Usage: corpus.sh BUILD-DIRECTORY
#
# Checks real maze files against MANIFEST.tsv in $MAZESOLVE_CORPUS. A file may be refused, up to a
# limit, but never misread.
set -uf
[[ -f ${MAZESOLVE_CORPUS:-}/MANIFEST.tsv ]] || exit 77
max_refused=0
right=0 refused=0 wrong=0
while IFS=$'\t' read -r file _ rows cols start goals shortest needs _; do
    [[ $needs == - ]] && needs=
    # shellcheck disable=SC2086
    json=$("$1/mazesolve" "$MAZESOLVE_CORPUS/$file" $needs --format=json)
    if (($? == 2)) && [[ -z $json ]]; then
        refused=$((refused + 1))
        continue
    fi
    pattern='^[^}]*"rows":([0-9]+),"cols":([0-9]+),.*"shortest":([0-9a-z]+),.*"start":\[([0-9,]+)\],"goal":\[([0-9,]+)\][^{]*$'
    [[ $json =~ $pattern ]]
    found=("${BASH_REMATCH[@]:1}" '' '' '' '' '')
    found[2]=${found[2]/null/none}
    if [[ $rows == - && ($shortest == "${found[2]}" || ($shortest == solvable && ${found[2]} == [0-9]*)) ]] ||
        [[ "$rows $cols $shortest $start" == "${found[*]:0:4}" && ";$goals;" == *";${found[4]};"* ]]; then
        right=$((right + 1))
    else
        wrong=$((wrong + 1))
        echo "$file: expected $rows $cols $shortest $start $goals, found ${found[*]}"
    fi
done < <(tail -n +2 "$MAZESOLVE_CORPUS/MANIFEST.tsv")
# Twelve of the lengths published for battleground are shorter than any legal route.
set +f
for queries in "$MAZESOLVE_CORPUS"/movingai/*.scen; do
    total=$(($(wc -l <"$queries") - 1)) wrongly_published=0
    [[ $queries == */battleground.* ]] && wrongly_published=12
    said=$("$1/mazesolve" "${queries%.scen}" --queries="$queries" --diagonal 2>&1 >/dev/null)
    [[ $said == *": $((total - wrongly_published)) of $total queries match"* ]] && continue
    wrong=$((wrong + 1))
    echo "$queries: $said"
done
echo "$right right, $refused refused, $wrong misread"
((right > 0 && wrong == 0 && refused <= max_refused))
