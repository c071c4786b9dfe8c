# The far end of a Shell. It obeys requests until its input ends or falls silent, and then ends what it started.
# A request ends with a NUL, and its reply with a line that holds $token and the status.

folder='' task='' job='' keep='' seen=0

# enter FOLDER: takes up a folder that an earlier session left, and will leave it again.
enter() {
    cd -- "$1" || return
    folder=$PWD keep=yes seen=0
}

# create PARENT NAME: makes a private folder. A relative parent is in the home folder.
create() {
    local parent=$1
    [[ $parent == /* ]] || parent=$HOME/$parent
    mkdir -p -- "$parent" && mkdir -m 700 -- "$parent/$2" && enter "$parent/$2" && keep='' && : >log && printf %s "$folder"
}

# Starts a command in a process group of its own. The subshell keeps bash's notice of a killed job out of the replies.
begin() {
    set -m
    (
        trap : TERM
        "$@" >>log 2>&1
        exit
    ) </dev/null >/dev/null 2>&1 3<&- &
    task=$!
    set +m
}

# Prints the exit status of the task or job, or an empty line if it has none yet, then what the log has gained.
progress() {
    local size status=''
    if [ -n "$job" ]; then
        # Listing the folder makes NFS look again.
        ls >/dev/null
        status=$(cat "slurm-${job%;*}.status" 2>/dev/null)
    elif ! kill -0 "$task" 2>/dev/null; then
        wait "$task" 2>/dev/null
        status=$?
        end_task
    fi
    echo "$status"
    size=$(($(wc -c <log)))
    if ((size > seen)); then tail -c +$((seen + 1)) log 2>/dev/null | head -c $((size - seen)); fi
    seen=$size
}

end_task() {
    local tries
    [ -n "$task" ] || return 0
    kill -TERM -- "-$task"
    for ((tries = 0; tries < 150; tries++)); do
        kill -0 "$task" || break
        sleep 0.1
    done
    kill -KILL -- "-$task"
    task=''
} 2>/dev/null

# Runs one of Slurm's commands, and shows its complaints only if it fails.
slurm() {
    local place=()
    if [[ $job == *\;* ]]; then place=(--clusters "${job#*;}"); fi
    scripts/with-setup "$1" "${place[@]}" "${@:2}" 2>complaints 3<&- || { cat complaints; return 1; }
}

submit() {
    local answer
    answer=$(slurm sbatch --parsable --chdir=. --output=log --error=log --open-mode=append job.sbatch "$@") ||
        { printf %s "$answer"; return 1; }
    job=${answer##*$'\n'}
    printf %s "$job"
}

# Prints the job's state and the reason for it, or nothing once Slurm has forgotten the job.
state() {
    local answer
    if answer=$(slurm squeue --noheader --states=all --jobs "${job%;*}" --format '%T %r'); then
        printf %s "${answer##*$'\n'}"
    elif [[ $answer != *'Invalid job id'* ]]; then
        printf %s "$answer"
        return 1
    fi
}

cancel() {
    local tries
    slurm scancel --quiet "${job%;*}" || return
    for ((tries = 0; tries < 40; tries++)); do
        [[ $(state) =~ ^(PENDING|RUNNING|COMPLETING) ]] || break
        sleep 1
    done
}

# Stops whatever runs, and removes the folder, unless that is to be kept or its job cannot be cancelled.
finish() {
    [ -n "$folder" ] || return 0
    end_task
    if [ -z "$keep" ]; then
        if [ -n "$job" ] && [ ! -s "slurm-${job%;*}.status" ]; then cancel || return; fi
        if [ -f .original ]; then ./run.sh --remove-copies >/dev/null 2>&1 3<&-; fi
        cd / && rm -rf -- "$folder"
    fi
    folder='' job=''
}

# A job outlives a lost link, which shows as silence. It does not outlive a caller that ends.
leave() {
    trap '' HUP INT TERM PIPE
    if [ -n "$job" ] && ((SECONDS - heard > patience / 2)); then keep=yes; fi
    finish >/dev/null 2>&1 </dev/null && [ -z "$keep" ]
    exit
}

serve() {
    local request
    token=$1 patience=$2 heard=$SECONDS
    exec 3<&0
    trap leave HUP INT TERM PIPE
    printf '\n%s 0\n' "$token"
    while IFS= read -r -d '' -t "$patience" request; do
        eval "$request" </dev/null 2>&1
        printf '\n%s %s\n' "$token" $?
        heard=$SECONDS
    done
    leave
}
