#!/usr/bin/env bash
# run.sh RANKS [OPTION...] builds the program if it has to, and runs it. See README.md.
[ -n "$BASH_VERSION" ] || exec bash "$0" "$@"
here=$(CDPATH='' cd "$(dirname "$0")" && pwd)
. "$here/scripts/common.sh"

# Whether the program may run on a processor other than this one, as far as a script can tell.
may_run_elsewhere() {
    [ "$library" = yes ] || ((${#hosts[@]} > 1)) || [ -n "$SLURM_JOB_ID$PBS_JOBID$LSB_JOBID$PE_HOSTFILE" ] ||
        { [ "$only_building" = yes ] && command -v sbatch >/dev/null; } ||
        ! [[ ${MPIRUN:-${launcher[*]}} =~ ^([^ ]*/)?mpi(run|exec) ]] ||
        [[ ${MPIRUN:-${launcher[*]}} =~ \ --?(H|f|app|[a-z-]*hosts?|[a-z-]*file)([\ =]|$) ]]
}

# Fits the code to this processor, with the first flags that the compiler takes. Sets $processor to a checksum of it.
fit_to_processor() {
    local flags macros
    if may_run_elsewhere || [[ "${compiler[*]} ${c_flags[*]}" =~ -m(arch|cpu)= ]]; then return; fi
    for flags in '-march=native -mprefer-vector-width=512' -mcpu=native; do
        if macros=$("${compiler[@]}" $flags -Werror -dM -E -x c /dev/null 2>/dev/null </dev/null); then
            c_flags=($flags "${c_flags[@]}")
            processor=$(cksum <<<"$macros")
            return
        fi
    done
}

build() {
    local extra stamp objects file units=() support=() recipe processor product=$program
    if [ -n "$MPICC" ]; then read -ra compiler <<<"$MPICC"; fi
    read -ra extra <<<"$CFLAGS"
    c_flags+=(-Isupport "${extra[@]}")
    command -v "${compiler[0]}" >/dev/null ||
        fail "there is no ${compiler[0]} on $HOSTNAME: install Open MPI or MPICH, or load its module"
    fit_to_processor
    # The same name may come to stand for another MPI, which its account of itself shows.
    recipe="$(command -v "${compiler[0]}") $("${compiler[@]}" -show 2>/dev/null </dev/null) ${c_flags[*]} $processor"
    stamp=$(fingerprint "$recipe")
    if [ "$library" = yes ]; then product=lib$program.a; fi
    if [ -f "$here/build/$product" ] && [ "$(cat "$here/build/stamp" 2>/dev/null)" = "$stamp" ]; then return; fi
    for file in "${sources[@]}"; do
        case $file in
            support/*) support+=("$file") ;;
            *.c) units+=("$file") ;;
        esac
    done
    (
        cd "$here" && mkdir -p build || exit
        if ((${#support[@]} > 0)); then
            objects=${ROPEWALK_OBJECTS:-build}/support-$(sources=("${support[@]}") && fingerprint "$recipe")
            build_support || exit
        fi
        if [ "$library" = yes ]; then
            archive
        else
            # The flags come last, as they may name libraries.
            "${compiler[@]}" -o "build/partial.$$" "${units[@]}" "${c_flags[@]}" -lm
        fi && mv -f "build/partial.$$" "build/$product" && echo "$stamp" >build/stamp
    ) </dev/null >&2 || fail "the program does not compile or link on $HOSTNAME"
}

# Compiles what $objects lacks of the support library, four files at a time, and adds it all to $units.
build_support() {
    local object started=0
    mkdir -p "$objects" && touch "$objects" || return
    for file in "${support[@]}"; do
        [[ $file == *.c ]] || continue
        object=$objects/${file#support/}.o
        units+=("$object")
        [ ! -f "$object" ] || continue
        { "${compiler[@]}" -c -o "$object.$$" "$file" "${c_flags[@]}" && mv -f "$object.$$" "$object"; } &
        ((++started % 4)) || wait
    done
    wait
}

archive() {
    local k
    for k in "${!units[@]}"; do
        [[ ${units[k]} == *.c ]] || continue
        "${compiler[@]}" -c -o "build/unit$k.o" "${units[k]}" "${c_flags[@]}" || return
        units[k]=build/unit$k.o
    done
    ar rcs "build/partial.$$" "${units[@]}"
}

launch() {
    local host list=''
    if [ "$library" = yes ]; then
        [[ $3 == *.c ]] || fail "this is a library, so give the application: run.sh RANKS FILE.c [ARGUMENT...]" 2
        "${compiler[@]}" -o "$here/build/$program" -I"$here/src" "$3" "$here/build/lib$program.a" \
            "${c_flags[@]}" -lm </dev/null >&2 || fail "$3 does not compile or link"
        shift 3
    fi
    if [ -n "$MPIRUN" ]; then read -ra launcher <<<"$MPIRUN"; fi
    command -v "${launcher[0]}" >/dev/null ||
        fail "there is no ${launcher[0]} on $HOSTNAME: install Open MPI or MPICH, or load its module"

    # The heap then grows in large steps, and a freed message's pages stay for the next.
    export GLIBC_TUNABLES=${GLIBC_TUNABLES-glibc.malloc.arena_max=1:glibc.malloc.top_pad=16777216}
    # Each MPI reads its own variables and ignores the other's.
    export OMPI_MCA_rmaps_base_oversubscribe=${OMPI_MCA_rmaps_base_oversubscribe:-1}
    export PRTE_MCA_rmaps_default_mapping_policy=${PRTE_MCA_rmaps_default_mapping_policy:-:oversubscribe}
    export SLURM_EXPORT_ENV=ALL
    if ((EUID == 0)); then export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1; fi
    if ((${#used[@]} > 1)); then
        for host in "${!used[@]}"; do list+=,${used[host]}:${counts[host]}; done
        launcher+=(-host "${list#,}")
        # MPICH may not pass on what ropewalk-ssh has to say.
        exec 9>&2
        export PATH=$here/scripts:$PATH HYDRA_LAUNCHER=ssh HYDRA_LAUNCHER_EXEC=ropewalk-ssh
        export {OMPI_MCA_plm_rsh,PRTE_MCA_plm_ssh}_agent=ropewalk-ssh {OMPI_MCA_plm_rsh,PRTE_MCA_plm_ssh}_no_tree_spawn=1
        # A helper that left its ssh could fail unseen, and mpirun would wait for it for ever.
        export OMPI_MCA_orte_leave_session_attached=1
        export OMPI_MCA_oob_tcp_keepalive_{time,intvl}=$((link_timeout / 4 + 1)) OMPI_MCA_oob_tcp_keepalive_probes=3
    fi
    exec "${launcher[@]}" -n "$ranks" "$here/build/$program" "$@"
}

main "$@"
