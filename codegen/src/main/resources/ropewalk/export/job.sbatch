#!/usr/bin/env bash
# From this folder: sbatch job.sbatch --input FILE --output FILE
{{directives}}

./run.sh "$SLURM_NTASKS" "$@"
status=$?
echo $status >"slurm-$SLURM_JOB_ID.status"
exit $status
