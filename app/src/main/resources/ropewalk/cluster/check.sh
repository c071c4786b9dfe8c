# Prints "ropewalk KEY yes|no DETAIL" for each thing that a host needs. Takes the compiler and the launcher.

report() {
    local key=$1 answer=yes detail
    shift
    detail=$("$@" 2>&1 </dev/null) || answer=no
    printf '\nropewalk %s %s %s\n' "$key" "$answer" "${detail%%$'\n'*}"
}

jdk() {
    local version
    version=$("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>/dev/null) || return
    echo "$version"
    [[ $version =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17))
}

mpj() {
    echo "${MPJ_HOME:-/usr/share/mpj}"
    [ -f "${MPJ_HOME:-/usr/share/mpj}/lib/mpj.jar" ]
}

# MPJ Express looks up the host's own name. Not every system has getent to try that with.
own_name() {
    echo "$HOSTNAME"
    ! command -v getent >/dev/null || getent ahosts "$HOSTNAME" >/dev/null
}

slurm() {
    command -v sbatch && command -v squeue && command -v scancel && command -v srun
}

report JDK jdk
report MPJ mpj
report OWN_NAME own_name
report COMPILER command -v "$1"
report LAUNCHER command -v "$2"
report SLURM slurm
report TAR command -v tar
