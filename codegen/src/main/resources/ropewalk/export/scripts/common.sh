# What run.sh does for any language. It sets $here first, and defines build and launch.

fail() {
    printf 'error: %s\n' "$1" >&2
    exit "${2:-1}"
}

# Prints its arguments as a command line that a POSIX shell reads back unchanged.
quoted() {
    local word mark="'\\''"
    for word in "$@"; do printf "'%s' " "${word//\'/$mark}"; done
}

# Runs a command on another host.
on() {
    "$here/scripts/ropewalk-ssh" "$1" "$(quoted "${@:2}")"
}

# A checksum of some words and of the files in $sources, which tells whether a build is current.
fingerprint() {
    (cd "$here" && { echo "$@" && cat "${sources[@]}"; } | cksum | tr ' ' -)
}

# Deals $ranks to the hosts in blocks, in proportion to their slots. Sets $used and $counts.
deal() {
    local host slots total=0 sum=0 dealt=0 upto
    for host in "${hosts[@]}"; do
        [[ $host =~ ^[[:alnum:]_][[:alnum:]_.-]*(:([1-9][0-9]*))?$ ]] || fail "'$host' is not NAME or NAME:SLOTS" 2
        slots+=("${BASH_REMATCH[2]:-1}")
        total=$((total + ${BASH_REMATCH[2]:-1}))
    done
    used=() counts=()
    for host in "${!hosts[@]}"; do
        sum=$((sum + slots[host]))
        upto=$(((ranks * sum + total - 1) / total))
        if ((upto > dealt)); then used+=("${hosts[host]%:*}") counts+=($((upto - dealt))); fi
        dealt=$upto
    done
}

# Makes sure that the other hosts answer, and without a shared file system builds a copy of the program on each.
prepare_hosts() {
    local host
    for host in "${used[@]:1}"; do
        "$here/scripts/ropewalk-ssh" --bare "$host" true </dev/null ||
            fail "cannot reach $host from $HOSTNAME with ssh, without a prompt"
        if [ "$shared" = yes ]; then
            on "$host" test -f "$here/run.sh" </dev/null || fail "$host does not see $here, so the file system is not shared"
        else
            copy_to "$host" || fail "cannot copy the program to $here on $host"
            on "$host" "$here/run.sh" --build </dev/null >&2 || fail "cannot build the program on $host"
        fi
    done
}

# Unpacks into a new folder, or into one that it made before; never over the host's own files.
copy_to() {
    local receive='
        if [ -e "$1" ] && [ ! -e "$1/.copy" ]; then
            if [ "$(cat "$1/.original" 2>/dev/null)" = "$2" ]; then cat >/dev/null; exit; fi
            echo "error: $1 is there already, and is not a copy that run.sh made" >&2; exit 1
        fi
        mkdir -p "$1" && cd "$1" && : >.copy && tar -xf -'
    # The mark shows a host that does share this folder that there is nothing to copy.
    echo "$HOSTNAME" >"$here/.original"
    tar -C "$here" -cf - run.sh scripts "${sources[@]}" |
        "$here/scripts/ropewalk-ssh" --bare "$1" "$(quoted sh -c "$receive" sh "$here" "$HOSTNAME")"
}

remove_copies() {
    local host
    for host in "${hosts[@]:1}"; do
        "$here/scripts/ropewalk-ssh" --bare "${host%:*}" \
            "$(quoted sh -c '[ ! -e "$1/.copy" ] || rm -rf "$1"' sh "$here")" </dev/null &
    done
    wait
}

main() {
    if [ -f "$here/scripts/setup.sh" ] && [ "$ROPEWALK_SET_UP" != "$here" ]; then
        exec "$here/scripts/with-setup" "$here/run.sh" "$@"
    fi
    case $here in *:*) fail "the path of this folder has a colon, which no search path can hold" ;; esac
    . "$here/scripts/settings.sh"
    if [ -n "${ROPEWALK_HOSTS+given}" ]; then read -ra hosts <<<"${ROPEWALK_HOSTS//,/ }"; fi
    shared=${ROPEWALK_SHARED:-$shared}
    case $1 in
        --build) only_building=yes build ;;
        --remove-copies) [ "$shared" = yes ] || remove_copies ;;
        --step) "step_$2" "${@:3}" ;;
        *)
            [[ $1 =~ ^[1-9][0-9]{0,5}$ ]] || fail "usage: run.sh RANKS [OPTION...], or run.sh --build. See README.md." 2
            ranks=$1
            shift
            build
            if ((${#hosts[@]} > 0)); then deal && prepare_hosts; fi
            launch --ranks "$ranks" "$@"
            ;;
    esac
}
