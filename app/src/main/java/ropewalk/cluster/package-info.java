/** Named clusters, of SSH hosts or under Slurm: their profiles, runs on them, the jobs left there, and their check-up. */
package ropewalk.cluster;
