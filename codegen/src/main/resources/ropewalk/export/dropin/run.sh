#!/usr/bin/env bash
# run.sh N [SOURCE...] [ARGUMENT...] builds these files with any further sources, and runs the program. See README.md.
[ -n "$BASH_VERSION" ] || exec bash "$0" "$@"
here=$(CDPATH='' cd "$(dirname "$0")" && pwd)

units=({{units}})
needed=({{flags}})
has_main={{main}}
parallel={{parallel}}
read -ra compiler <<<"${{{variable}}:-{{compiler}}}"
read -ra flags <<<"${{flagsVariable}}"

fail() {
    printf 'run.sh: error: %s\n' "$1" >&2
    exit "${2:-1}"
}

count=$1
[[ $count =~ ^[1-9][0-9]*$ ]] || fail "give the number of $parallel: run.sh N [SOURCE...] [ARGUMENT...]" 2
shift
sources=("${units[@]/#/../}")
while [[ $1 =~ \.([cC]|[fF]|for|[fF]9[05]|[fF]0[38])$ ]]; do
    [[ $1 == /* ]] && sources+=("$1") || sources+=("$PWD/$1")
    has_main=yes
    shift
done
[ "$has_main" = yes ] || fail "there is no main program here, so name the file that has one: run.sh $count FILE" 2
command -v "${compiler[0]}" >/dev/null || fail "there is no ${compiler[0]}: install it, or name another compiler in {{variable}}"

# In build/, so that Fortran's module files land there too.
(
    mkdir -p "$here/build" && cd "$here/build" &&
        "${compiler[@]}" -O3 -ffp-contract=off -I.. -o "program.$$" "${sources[@]}" "${needed[@]}" "${flags[@]}" -lm &&
        mv -f "program.$$" program
) </dev/null >&2 || fail 'the program does not compile or link'

if [ "$parallel" = threads ]; then
    # With OpenMP, gfortran puts local and private arrays on the stack.
    ulimit -s hard
    OMP_STACKSIZE=${OMP_STACKSIZE:-256M} OMP_NUM_THREADS=$count exec "$here/build/program" "$@"
fi
read -ra launcher <<<"${MPIRUN:-mpirun}"
export OMPI_MCA_rmaps_base_oversubscribe=${OMPI_MCA_rmaps_base_oversubscribe:-1}
export PRTE_MCA_rmaps_default_mapping_policy=${PRTE_MCA_rmaps_default_mapping_policy:-:oversubscribe}
if ((EUID == 0)); then export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1; fi
exec "${launcher[@]}" -n "$count" "$here/build/program" "$@"
