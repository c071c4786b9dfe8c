#!/usr/bin/env bash
# run.sh RANKS [OPTION...] builds the program if it has to, and runs it. See README.md.
[ -n "$BASH_VERSION" ] || exec bash "$0" "$@"
here=$(CDPATH='' cd "$(dirname "$0")" && pwd)
. "$here/scripts/common.sh"

# Sets $engine, $classes and $java, which is the command up to the main class.
choose() {
    local jar libraries=''
    export MPJ_HOME=${MPJ_HOME:-/usr/share/mpj}
    engine=$ROPEWALK_ENGINE
    if ((${#hosts[@]} > 0)) || [ -n "$SLURM_JOB_ID" ] || [ -f "$MPJ_HOME/lib/mpj.jar" ]; then engine=${engine:-mpj}; fi
    case ${engine:=embedded} in
        embedded) ((${#hosts[@]} == 0)) || fail "the embedded engine runs on one machine only" 2 ;;
        mpj)
            [ -f "$MPJ_HOME/lib/mpj.jar" ] ||
                fail "MPJ Express is not in $MPJ_HOME on $HOSTNAME: set MPJ_HOME, or install Debian's libmpj-java"
            for jar in "$MPJ_HOME"/lib/{mpj,smpdev,log4j-1.2.11}.jar /usr/share/java/log4j-1.2.jar; do
                if [ -f "$jar" ]; then libraries+=:$jar; fi
            done
            sources+=("${mpj_sources[@]}")
            ;;
        *) fail "ROPEWALK_ENGINE is embedded or mpj, not '$engine'" 2 ;;
    esac
    classes=$here/build/$(fingerprint "$engine")
    class_path=$classes$libraries
    read -ra extra <<<"$JAVA_OPTS"
    java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" "${java_flags[@]}" "${extra[@]}"
        -Dropewalk.linkTimeout="$link_timeout" -cp "$class_path")
}

build() {
    choose
    [ ! -d "$classes" ] || return 0
    local javac=${JAVA_HOME:+$JAVA_HOME/bin/}javac partial
    command -v "$javac" >/dev/null || fail "there is no $javac on $HOSTNAME: install a JDK, 17 or later"
    mkdir -p "$here/build" && partial=$(mktemp -d "$here/build/partial.XXXXXX") || fail "cannot write to $here/build"
    if (cd "$here" && "$javac" -J-XX:TieredStopAtLevel=1 --release 17 -encoding UTF-8 -nowarn -proc:none \
        -cp "$class_path" -d "$partial" "${sources[@]}") </dev/null >&2; then
        [ -d "$classes" ] || mv "$partial" "$classes"
    fi
    rm -rf "$partial"
    [ -d "$classes" ] || fail "the program does not compile on $HOSTNAME"
}

launch() {
    local conductor=("${java[@]}" -Xmx64m -Xms16m ropewalk.mpj.Conductor "$ranks")
    if [ "$engine" = embedded ]; then
        exec "${java[@]}" ropewalk.runtime.Standalone ropewalk.runtime.EmbeddedEngine "$ranks" "$program" "$@"
    elif ((${#hosts[@]} > 0)); then
        exec "${conductor[@]}" "$here/run.sh" --step hosts "$ranks" "$@"
    elif [ -n "$SLURM_JOB_ID" ]; then
        [[ ${launcher[0]} == *srun ]] || launcher=(srun)
        export SLURM_EXPORT_ENV=ALL ROPEWALK_CONDUCTOR=${SLURMD_NODENAME:-$HOSTNAME}
        exec "${conductor[@]}" "${launcher[@]}" --ntasks="$ranks" --input=0 --kill-on-bad-exit \
            "$here/run.sh" --step task "$ranks" "$@"
    fi
    exec "${java[@]}" ropewalk.runtime.Standalone ropewalk.mpj.MpjEngine "$ranks" "$program" "$@"
}

# The conductor runs this to start each host's ranks.
step_hosts() {
    local host first
    ranks=$1
    deal
    first=${counts[0]}
    for ((host = 1; host < ${#used[@]}; host++)); do
        on "${used[host]}" env ROPEWALK_PORT="$ROPEWALK_PORT" ROPEWALK_RUN="$ROPEWALK_RUN" ROPEWALK_ENGINE=mpj \
            "$here/run.sh" --step guest "$PWD" "$first" "${counts[host]}" "$@" </dev/null >&2 || kill $$ 2>/dev/null &
        first=$((first + counts[host]))
    done
    start_ranks localhost 0 "${counts[0]}" "$@"
}

# The address that ssh came from is where the conductor is.
step_guest() {
    cd "$1" 2>/dev/null || cd "$here" || exit
    start_ranks "${SSH_CONNECTION%% *}" "${@:2}"
}

step_task() {
    start_ranks "$ROPEWALK_CONDUCTOR" "$SLURM_PROCID" 1 "$@"
}

# start_ranks CONDUCTOR FIRST COUNT RANKS OPTION...; the first rank keeps standard input.
start_ranks() {
    local rank status
    choose
    local member=("${java[@]}" -XX:MaxRAMPercentage=$((75 / $3 + 1)) ropewalk.mpj.Member "$1" "$ROPEWALK_PORT" "$ROPEWALK_RUN")
    for ((rank = $2 + 1; rank < $2 + $3; rank++)); do
        "${member[@]}" "$rank" "$4" "$mpj_main" "$program" "${@:5}" </dev/null &
    done
    # The conductor tells of a killed rank, and bash need not.
    { "${member[@]}" "$2" "$4" "$mpj_main" "$program" "${@:5}" 2>&3 3>&-; } 3>&2 2>/dev/null
    status=$?
    wait 2>/dev/null
    return $status
}

main "$@"
